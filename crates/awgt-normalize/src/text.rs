//! Just enough reading of selectors and conditions to leave their strings and brackets alone.

/// Where a character stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    /// In a string, its quotes included.
    Quoted,
    /// In brackets, those included.
    Nested,
    Top,
}

/// Each character with its offset and place.
pub(crate) fn scan(text: &str) -> impl Iterator<Item = (usize, char, Place)> {
    let (mut quote, mut escaped, mut depth) = (None, false, 0_usize);
    text.char_indices().map(move |(at, character)| {
        let (was_quoted, was_nested) = (quote.is_some(), depth > 0);
        match (character, quote) {
            _ if escaped => escaped = false,
            ('\\', _) => escaped = true,
            (_, Some(opening)) if character == opening => quote = None,
            ('"' | '\'' | '`', None) => quote = Some(character),
            ('(' | '[', None) => depth += 1,
            (')' | ']', None) => depth = depth.saturating_sub(1),
            _ => {}
        }
        let place = if was_quoted || quote.is_some() {
            Place::Quoted
        } else if was_nested || depth > 0 {
            Place::Nested
        } else {
            Place::Top
        };
        (at, character, place)
    })
}

/// The text between runs of white space, counting only the space in places that `splits`.
pub(crate) fn words(text: &str, splits: fn(Place) -> bool) -> Vec<&str> {
    let mut words = Vec::new();
    let mut start = 0;
    for (at, space, _) in scan(text).filter(|&(_, it, place)| it.is_whitespace() && splits(place)) {
        words.push(&text[start..at]);
        start = at + space.len_utf8();
    }
    words.push(&text[start..]);
    words.retain(|word| !word.is_empty());
    words
}
