//! Matching paths to routes, as vue-router does it with its default options.

mod index;
mod pattern;
mod table;
mod v3;
mod v4;

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

pub use pattern::{Param, Params, PatternError, RoutePattern};
pub use table::{Match, RouteTable};

/// Stands in a path for text that is known only at run time, like the `id` in `'/user/' + id`.
/// It satisfies any parameter, whatever its pattern.
pub const UNKNOWN: char = '\u{fffc}';

/// Where a link to `target` leads from the path `from`. The target's query and hash are kept.
///
/// ```
/// assert_eq!(awgt_graph::resolve_relative("/pets/7/edit", "../8?tab=2"), "/pets/8?tab=2");
/// ```
pub fn resolve_relative(from: &str, target: &str) -> String {
    let from = without_query(from);
    let (path, query) = target.split_at(without_query(target).len());
    if path.starts_with('/') {
        return target.to_owned();
    }
    if path.is_empty() {
        return format!("{from}{query}");
    }
    let mut segments: Vec<_> = from.trim_start_matches('/').split('/').collect();
    segments.pop();
    for segment in path.split('/') {
        match segment {
            "." => {}
            ".." => drop(segments.pop()),
            _ => segments.push(segment),
        }
    }
    format!("/{}{query}", segments.join("/"))
}

pub(crate) fn without_query(path: &str) -> &str {
    path.split(['?', '#']).next().unwrap_or(path)
}

/// Undoes what a browser's address does to spaces and to letters outside ASCII, so that the route
/// `/café` is found at `/caf%C3%A9`. Other escapes stay: `%2F` is not a slash.
fn readable(path: &str) -> Cow<'_, str> {
    if !path.contains('%') {
        return path.into();
    }
    let mut pieces = path.split('%');
    let mut guarded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let byte = piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        let decodes = byte.is_some_and(|byte| byte == b' ' || !byte.is_ascii());
        guarded.extend([if decodes { "%" } else { "%25" }, piece]);
    }
    percent_decode_str(&guarded).decode_utf8().map_or(path.into(), |it| it.into_owned().into())
}
