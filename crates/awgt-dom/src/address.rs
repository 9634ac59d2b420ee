//! Which page an address stands for.

use percent_encoding::percent_decode_str;
use url::Url;

use crate::REDACTED;

/// The address's path with ids masked. It keeps a hash route, and drops queries and plain anchors.
///
/// ```
/// let url = "https://example.com/app#/users/17/edit?tab=2".parse()?;
/// assert_eq!(awgt_dom::page_pattern(&url), "/app#/users/:id/edit");
/// # Ok::<(), url::ParseError>(())
/// ```
pub fn page_pattern(url: &Url) -> String {
    let path = mask_ids(url.path());
    match hash_route(url) {
        Some((route, _)) => format!("{path}#{}", mask_ids(route)),
        None => path,
    }
}

/// Whether the fragment names a page (`#/users`, `#!users`, `#users/7`) and not a place in one.
pub fn is_hash_route(url: &Url) -> bool {
    hash_route(url).is_some()
}

/// The path and the query of a route in the fragment.
pub(crate) fn hash_route(url: &Url) -> Option<(&str, &str)> {
    let fragment = url.fragment()?;
    let (path, query) = fragment.split_once('?').unwrap_or((fragment, ""));
    // A bare `#!` is a common stand-in for `#`, and `#key=a/b` holds parameters.
    let is_route = path.starts_with('/')
        || (path.starts_with('!') && path.len() > 1)
        || (path.contains('/') && !path.contains('='));
    is_route.then_some((path, query))
}

/// A segment's name, and its file extension without the dot.
pub(crate) fn split_extension(segment: &str) -> (&str, Option<&str>) {
    match segment.rsplit_once('.') {
        Some((name, extension))
            if (1..=6).contains(&extension.len())
                && extension.bytes().all(|byte| byte.is_ascii_alphanumeric())
                && extension.starts_with(|letter: char| letter.is_ascii_alphabetic()) =>
        {
            (name, Some(extension))
        }
        _ => (segment, None),
    }
}

fn mask_ids(path: &str) -> String {
    let mask = |segment: &str| {
        // Servlets put `;jsessionid=...` here.
        let segment = segment.split(';').next().unwrap_or_default();
        let decoded = percent_decode_str(segment).decode_utf8_lossy();
        match split_extension(&decoded) {
            (name, _) if !is_id(name) => segment.to_owned(),
            (name, Some(extension)) if !name.contains('@') => format!(":id.{extension}"),
            _ => ":id".to_owned(),
        }
    };
    path.split('/').map(mask).collect::<Vec<_>>().join("/")
}

/// Whether the text names one record: a number, a date, a token, or a slug with a number in it.
/// `v2`, `oauth2` and `step-2` do not.
pub(crate) fn is_id(text: &str) -> bool {
    if text.contains(REDACTED) || text.find('@').is_some_and(|at| at > 0) {
        return true;
    }
    if !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let parts = text.split(|letter: char| !letter.is_alphanumeric());
    parts.enumerate().any(|(position, part)| {
        let digits = part.bytes().filter(u8::is_ascii_digit).count();
        let is_number = digits > 0 && digits == part.len();
        let changes = part.as_bytes().windows(2);
        let changes = changes.filter(|two| two[0].is_ascii_digit() != two[1].is_ascii_digit());
        (is_number && (position != 1 || digits > 1))
            || (digits >= 3 && part.len() >= 5)
            || (digits > 0 && part.len() >= 8 && part.bytes().all(|byte| byte.is_ascii_hexdigit()))
            || (part.len() >= 6 && changes.count() >= 3)
            || (digits > 0 && part.len() >= 20)
    })
}
