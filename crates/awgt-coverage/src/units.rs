//! What there is to cover in a script, in terms of the app's own files.

use std::sync::Arc;

use awgt_dom::{CodeUnit, Counters, Script};
use rustc_hash::FxHashSet;

use crate::SourceMap;
use crate::source_path::{is_library, tidy};
use crate::syntax::marks;
use crate::text::Text;

/// A unit with the path of its file.
pub(crate) type Located = (Arc<str>, CodeUnit);

/// A script's units, each with the offset that shows whether it has run, in the order of those.
pub(crate) fn of_script(script: &Script) -> Vec<(u32, Located)> {
    // Its own counters tell, and their code is not the app's.
    if script.text.contains("__coverage__") && script.text.contains("statementMap") {
        return Vec::new();
    }
    let name = tidy("", script.name.trim_start_matches('/'));
    let map = script.map.as_deref().and_then(|json| SourceMap::parse(json).ok());
    // webpack names a module after its loader, so there the map knows better.
    let goes_by_name = map.is_none() || script.name.starts_with('/');
    if (goes_by_name && is_library(&name)) || map.as_ref().is_some_and(|map| !map.has_own_source())
    {
        return Vec::new();
    }
    let text = Text::new(&script.text);
    let map = map.filter(|map| map.fits(&text)).map(|map| map.served_at(&format!("/{name}")));
    let mut sources = Sources { name, map, paths: FxHashSet::default() };
    let mut units = Vec::new();
    for mark in marks(&script.text) {
        let mut locate = |place| {
            let (line, column) = text.line_and_column(text.offset(place));
            sources.locate(CodeUnit { line, column, kind: mark.kind, arm: mark.arm })
        };
        let Some(unit) = locate(mark.place) else { continue };
        // A value with no place of its own is the bundler's, as its wrapper of a lazy import is.
        if mark.arrow.and_then(locate).as_ref() != Some(&unit) {
            units.push((text.offset(mark.witness), unit));
        }
    }
    units.sort_by_key(|(witness, _)| *witness);
    units
}

/// The unit of each of Istanbul's counters, if it is the app's own.
pub(crate) fn of_counters(counters: &Counters) -> Vec<Option<Located>> {
    let name = tidy("", &counters.file);
    if is_library(&name) {
        return Vec::new();
    }
    let map = counters.map.as_deref().and_then(|json| SourceMap::parse(json).ok());
    let map = map.map(|map| map.served_at(&name));
    let mut sources = Sources { name, map, paths: FxHashSet::default() };
    counters.units.iter().map(|unit| sources.locate(*unit)).collect()
}

/// The files that a script was built from, or else the script itself.
struct Sources {
    name: String,
    map: Option<SourceMap>,
    paths: FxHashSet<Arc<str>>,
}

impl Sources {
    fn locate(&mut self, unit: CodeUnit) -> Option<Located> {
        let (path, unit) = match &self.map {
            Some(map) => map.own_unit(unit)?,
            None => (self.name.as_str(), unit),
        };
        if !self.paths.contains(path) {
            self.paths.insert(path.into());
        }
        Some((Arc::clone(self.paths.get(path)?), unit))
    }
}
