//! The type of file that an upload asks for.

use awgt_dom::words;

/// Extensions, the most wanted first, each with its media type and the words that ask for it.
const TYPES: [(&str, &str, &[&str]); 12] = [
    ("png", "image/png", &["image", "photo", "picture", "avatar", "logo", "bild", "图片", "头像"]),
    ("jpg", "image/jpeg", &["jpeg"]),
    ("pdf", "application/pdf", &["resume", "cv"]),
    ("txt", "text/plain", &[]),
    ("csv", "text/csv", &[]),
    ("json", "application/json", &[]),
    ("gif", "image/gif", &[]),
    ("svg", "image/svg+xml", &[]),
    ("webp", "image/webp", &[]),
    ("zip", "application/zip", &[]),
    ("xml", "application/xml", &[]),
    ("wav", "audio/wav", &[]),
];

/// The extensions to try, in order: those that `accept` allows, and first those that the text names.
pub(super) fn extensions(accept: &str, text: &str) -> Vec<String> {
    let accept = accept.to_lowercase();
    let accepted: Vec<_> = accept.split(',').map(str::trim).filter(|it| !it.is_empty()).collect();
    let allows = |extension: &str, media: &str| {
        accepted.is_empty()
            || accepted.iter().any(|item| match item.strip_suffix('*') {
                Some(family) => family == "*/" || media.starts_with(family),
                None => *item == media || item.strip_prefix('.') == Some(extension),
            })
    };
    let text = words(text);
    let says = |word: &str| {
        text.split(' ').any(|it| it == word || (!word.is_ascii() && it.contains(word)))
    };
    let mut known: Vec<_> = TYPES.iter().filter(|(it, media, _)| allows(it, media)).collect();
    known.sort_by_key(|(extension, _, names)| (!says(extension), !names.iter().any(|it| says(it))));
    let others = accepted.iter().filter_map(|item| item.rsplit(['.', '/']).next());
    let others =
        others.filter(|it| !it.is_empty() && it.bytes().all(|it| it.is_ascii_alphanumeric()));
    known.into_iter().map(|it| it.0).chain(others).chain(["txt"]).map(str::to_owned).collect()
}
