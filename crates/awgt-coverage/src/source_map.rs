//! From a place in a script to the place that it was built from.

use awgt_dom::CodeUnit;
use oxc_sourcemap::Token;

use crate::source_path::{complete, is_library, tidy};
use crate::text::Text;

/// A map that fits has no stray token, and one for a script that was then rewritten has about a third.
const MOST_STRAY_TOKENS_IN_100: usize = 5;

/// A script's source map.
#[derive(Debug)]
pub struct SourceMap {
    /// In the order of the script.
    tokens: Vec<Token>,
    sources: Vec<Source>,
    names: Vec<String>,
}

#[derive(Debug)]
struct Source {
    path: String,
    is_library: bool,
    /// Unless it is a library, or the map leaves it out.
    text: Option<Text>,
}

/// A place in an original source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The source's path, without a bundler's prefixes and suffixes.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in UTF-16 units.
    pub column: u32,
    /// The identifier that stands there, if the map names it.
    pub name: Option<String>,
}

/// Why a text could not be used as a source map.
#[derive(Debug, thiserror::Error)]
pub enum SourceMapError {
    /// It is not JSON, or breaks the format's rules.
    #[error("not a valid source map: {0}")]
    Invalid(String),
}

impl SourceMap {
    /// Reads a plain or an indexed map.
    pub fn parse(json: &str) -> Result<Self, SourceMapError> {
        let json = json.trim_start_matches('\u{feff}');
        // The format lets a server put a line before the JSON, so that it cannot run as a script.
        let guarded = json.strip_prefix(")]}").and_then(|rest| rest.split_once('\n'));
        let map = oxc_sourcemap::SourceMap::from_json_string(guarded.map_or(json, |(_, map)| map))
            .map_err(|error| SourceMapError::Invalid(error.to_string()))?;
        let root = map.get_source_root().unwrap_or_default();
        let ignored = map.get_ignore_list().unwrap_or_default();
        let source = |(index, source): (u32, Option<&str>)| {
            let path = tidy(root, source.unwrap_or_default());
            let is_library = path.is_empty() || is_library(&path) || ignored.contains(&index);
            let text = map.get_source_content(index).filter(|_| !is_library).map(Text::new);
            Source { path, is_library, text }
        };
        let mut tokens: Vec<_> = map.get_tokens().collect();
        tokens.sort_by_key(position);
        Ok(Self {
            tokens,
            sources: (0..).zip(map.get_sources()).map(source).collect(),
            names: map.get_names().map(str::to_owned).collect(),
        })
    }

    /// Gives a source that has only a name its folder, if the script is served under that name.
    #[must_use]
    pub fn served_at(mut self, script_path: &str) -> Self {
        for Source { path, .. } in &mut self.sources {
            *path = complete(std::mem::take(path), script_path);
        }
        self
    }

    /// Where a place in the script came from. Lines and columns count from 1, as in a stack.
    pub fn original(&self, line: u32, column: u32) -> Option<Place> {
        let token = self.token_at(line.checked_sub(1)?, column.checked_sub(1)?)?;
        Some(Place {
            file: self.source_of(token)?.path.clone(),
            line: token.get_src_line().saturating_add(1),
            column: token.get_src_col().saturating_add(1),
            name: token.get_name_id().and_then(|id| self.names.get(id as usize)).cloned(),
        })
    }

    /// A unit of the script as one of the app's own sources has it.
    pub(crate) fn own_unit(&self, unit: CodeUnit) -> Option<(&str, CodeUnit)> {
        let token = self.token_at(unit.line.checked_sub(1)?, unit.column.checked_sub(1)?)?;
        let source = self.source_of(token).filter(|source| !source.is_library)?;
        let (line, column) = (token.get_src_line(), token.get_src_col());
        // Code that a compiler adds, such as a component's render function, is mapped to the end of
        // whatever came before it.
        if source.text.as_ref().is_some_and(|text| text.is_at_an_end(line, column)) {
            return None;
        }
        let (line, column) = (line.saturating_add(1), column.saturating_add(1));
        Some((&source.path, CodeUnit { line, column, ..unit }))
    }

    pub(crate) fn has_own_source(&self) -> bool {
        self.sources.iter().any(|source| !source.is_library)
    }

    /// Whether the map was made for this text. A proxy may have rewritten the script since.
    pub(crate) fn fits(&self, text: &Text) -> bool {
        // Some tools write a token for every character.
        let is_stray = |[before, token]: &[Token; 2]| {
            let (line, column) = position(token);
            position(before) < (line, column.saturating_sub(1))
                && !text.may_start_token(line, column)
        };
        let strays = self.tokens.array_windows().filter(|pair| is_stray(pair)).count();
        strays * 100 <= self.tokens.len() * MOST_STRAY_TOKENS_IN_100
    }

    fn token_at(&self, line: u32, column: u32) -> Option<&Token> {
        let after = self.tokens.partition_point(|token| position(token) <= (line, column));
        self.tokens[..after].last().filter(|token| token.get_dst_line() == line)
    }

    fn source_of(&self, token: &Token) -> Option<&Source> {
        self.sources.get(token.get_source_id()? as usize)
    }
}

/// A token's line and column in the script, from 0.
fn position(token: &Token) -> (u32, u32) {
    (token.get_dst_line(), token.get_dst_col())
}
