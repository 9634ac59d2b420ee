//! From a place in a script to the place that it was built from.

use crate::source_path::tidy;

/// A script's source map.
#[derive(Debug)]
pub struct SourceMap {
    map: oxc_sourcemap::SourceMap<'static>,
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
        Ok(Self { map: map.into_owned() })
    }

    /// Where a place in the script came from. Lines and columns count from 1, as in a stack.
    pub fn original(&self, line: u32, column: u32) -> Option<Place> {
        let (line, column) = (line.checked_sub(1)?, column.checked_sub(1)?);
        // A stack has few frames, so one pass for each costs less than building an index.
        let token = (self.map.get_tokens())
            .filter(|token| token.get_dst_line() == line && token.get_dst_col() <= column)
            .max_by_key(oxc_sourcemap::Token::get_dst_col)?;
        let source = self.map.get_source(token.get_source_id()?)?;
        Some(Place {
            file: tidy(self.map.get_source_root().unwrap_or_default(), source),
            line: token.get_src_line().saturating_add(1),
            column: token.get_src_col().saturating_add(1),
            name: token.get_name_id().and_then(|id| self.map.get_name(id)).map(str::to_owned),
        })
    }
}
