//! Imports and exports. A module runs when one of its values is first used.

use globset::GlobBuilder;
use rustc_hash::FxHashMap;

use super::{Derived, FrameId, Machine, Native, Value, argument};
use crate::project::{extension, is_script};
use crate::sources::{File, FileId};
use crate::syntax::ir::Name;

/// Folders whose exports Nuxt and `unplugin-auto-import` make global.
const AUTO_IMPORTED: [&str; 5] = ["composables/", "utils/", "stores/", "store/", "hooks/"];

#[derive(Default)]
pub(super) struct Modules<'p> {
    frames: FxHashMap<FileId, FrameId>,
    auto_imports: Option<FxHashMap<&'p str, FileId>>,
}

impl<'p> Machine<'p> {
    /// Runs a module unless it has started already, and gives its scope.
    pub(crate) fn module(&mut self, id: FileId) -> FrameId {
        if let Some(frame) = self.modules.frames.get(&id) {
            return *frame;
        }
        let file = self.sources.get(id);
        self.load(|machine| {
            let frame = machine.root_frame(file);
            machine.modules.frames.insert(id, frame);
            machine.pin(frame);
            machine.block(&file.module.body, frame);
            // Last, since they tend to use what this module is yet to export.
            for import in file.module.bare_imports.iter().filter_map(|&it| file.imports[it]) {
                machine.step(|machine| Some(machine.module(import)));
            }
            frame
        })
    }

    /// The values of a module's variables.
    pub(crate) fn variables(&mut self, file: FileId) -> Vec<Value<'p>> {
        let frame = self.module(file);
        self.frame(frame).variables.iter().map(|(_, value)| value.clone()).collect()
    }

    pub(super) fn import(&mut self, importer: &'p File, request: usize, name: &str) -> Value<'p> {
        match (importer.imports[request], name) {
            (Some(file), "*") => Value::Module(file),
            (Some(file), _) => self.get(&Value::Module(file), name),
            (None, "*" | "default") => match importer.module.requests[request].as_str() {
                "vue" => Value::Native(Native::App),
                "vuex" => self.external("Vuex"),
                "vue-router" => self.external("VueRouter"),
                "vue-i18n" => self.external("VueI18n"),
                "lodash" | "lodash-es" => self.external("_"),
                "path-browserify" | "node:path" => self.external("path"),
                other => self.external(other.rsplit(['/', '.']).next().unwrap_or(other)),
            },
            (None, _) => self.external(name),
        }
    }

    pub(crate) fn export(&mut self, id: FileId, name: &str) -> Option<Value<'p>> {
        if name == "default" && extension(self.sources.path(id)) == "vue" {
            return Some(Value::Component(id));
        }
        self.declared_export(id, name, &mut Vec::new())
    }

    /// What a `.vue` file's plain script exports by default.
    pub(crate) fn options_of(&mut self, id: FileId) -> Value<'p> {
        self.declared_export(id, "default", &mut Vec::new()).unwrap_or(Value::Nullish)
    }

    fn declared_export(
        &mut self,
        id: FileId,
        name: &str,
        seen: &mut Vec<FileId>,
    ) -> Option<Value<'p>> {
        let file = self.sources.get(id);
        if let Some((_, value)) = file.module.exports.iter().find(|(key, _)| key == name) {
            let frame = self.module(id);
            return Some(self.eval(value, frame));
        } else if seen.contains(&id) || name == "default" {
            return None;
        }
        seen.push(id);
        let mut sources = file.module.star_exports.iter().filter_map(|&it| file.imports[it]);
        sources.find_map(|source| self.step(|machine| machine.declared_export(source, name, seen)))
    }

    pub(crate) fn exports(&mut self, id: FileId) -> Vec<(Name, Value<'p>)> {
        let names = self.sources.get(id).module.exports.iter().map(|(name, _)| name);
        names.filter_map(|name| Some((name.clone(), self.export(id, name)?))).collect()
    }

    /// `import()` of a computed specifier.
    pub(super) fn load_computed(&mut self, from: FileId, specifier: &Value<'p>) -> Value<'p> {
        let files = specifier.strings().filter_map(|it| self.sources.resolve(from, it));
        Value::any(files.map(Value::Module).chain([Value::Unknown]))
    }

    pub(super) fn auto_import(&mut self, name: &str) -> Option<Value<'p>> {
        let sources = self.sources;
        let index = self.modules.auto_imports.get_or_insert_with(|| {
            let project = sources.project;
            let is_on = project.is_nuxt() || project.dependency("unplugin-auto-import").is_some();
            let folders = AUTO_IMPORTED.iter().filter(|_| is_on);
            let files =
                folders.flat_map(|it| sources.under(&format!("{}{it}", project.source_folder())));
            let mut index = FxHashMap::default();
            for (id, path) in files.filter(|(_, path)| is_script(path)) {
                for (export, _) in &sources.get(id).module.exports {
                    let stem = crate::project::without_extension(path);
                    index.entry(if export == "default" { stem } else { export }).or_insert(id);
                }
            }
            index
        });
        let file = *index.get(name)?;
        self.export(file, name).or_else(|| self.export(file, "default"))
    }

    /// Vite's `import.meta.glob`.
    pub(super) fn glob(
        &mut self,
        patterns: &Value<'p>,
        options: &Value<'p>,
        is_eager: bool,
    ) -> Value<'p> {
        let (from, sources) = (self.run.site.file, self.sources);
        let is_eager = is_eager || self.get(options, "eager").truth() == Some(true);
        let picked = self.get(options, "import");
        let patterns = Value::any(self.items(patterns).0).or(patterns.clone());
        let compile = |pattern: &str| {
            let glob =
                GlobBuilder::new(&sources.locate(from, pattern)).literal_separator(true).build();
            Some(glob.ok()?.compile_matcher())
        };
        let excluded: Vec<_> =
            patterns.strings().filter_map(|it| compile(it.strip_prefix('!')?)).collect();
        let mut modules = Vec::new();
        for pattern in patterns.strings().filter(|pattern| !pattern.starts_with('!')) {
            let Some(matcher) = compile(pattern) else { continue };
            let fixed = pattern.split(['*', '{', '[']).next().unwrap_or_default();
            let written = fixed.rsplit_once('/').map_or(".", |(folder, _)| folder);
            let folder = sources.locate(from, written);
            let start =
                if written.starts_with('.') { written.to_owned() } else { format!("/{folder}") };
            for (file, rest) in sources.under(format!("{folder}/").trim_start_matches('/')) {
                let path = sources.path(file);
                if matcher.is_match(path) && !excluded.iter().any(|it| it.is_match(path)) {
                    let module = Value::Module(file);
                    let value =
                        picked.as_str().map_or(module.clone(), |name| self.get(&module, name));
                    let value = if is_eager { value } else { Derived::Constant(value).into() };
                    modules.push((format!("{start}/{rest}"), value));
                }
            }
        }
        self.object(modules)
    }

    /// webpack's `require.context(folder, isRecursive, filter)`.
    pub(super) fn require_context(&mut self, arguments: &[Value<'p>]) -> Option<Value<'p>> {
        let folder = self.sources.locate(self.run.site.file, argument(arguments, 0).as_str()?);
        let is_flat = *argument(arguments, 1) == Value::Bool(false);
        let mut modules = Vec::new();
        for (file, rest) in self.sources.under(&format!("{folder}/")) {
            let key = format!("./{rest}");
            let passes = match argument(arguments, 2) {
                Value::Regex(filter) => self.regex_test(filter.0, &Value::text(&key)).truth(),
                _ => None,
            };
            if passes != Some(false) && !(is_flat && rest.contains('/')) {
                modules.push((key, Value::Module(file)));
            }
        }
        self.object(modules).objects().next().map(|id| Value::Native(Native::Context(id)))
    }
}
