//! Styles, and making an app's text safe to show.

use std::fmt::Display;

use clap::builder::styling::{AnsiColor, Style};

pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const COMMAND: Style = AnsiColor::Cyan.on_default();
pub(super) const STRONG: Style = Style::new().bold();
pub(super) const FAINT: Style = Style::new().dimmed();

/// The text on one line, with everything that could steer a terminal spelt out.
pub(super) fn plain(text: impl Display) -> String {
    let mut line = String::new();
    for character in text.to_string().chars() {
        match character {
            '\n' | '\r' | '\t' => line.push(' '),
            _ if steers(character) => line.extend(character.escape_unicode()),
            _ => line.push(character),
        }
    }
    line
}

/// Like [`plain`], and cut to a few lines' worth. The summary file has the whole.
pub(super) fn brief(text: impl Display) -> String {
    cut(text, 240)
}

/// Like [`plain`], and cut after this many characters.
pub(super) fn cut(text: impl Display, longest: usize) -> String {
    let mut line = plain(text);
    if let Some((end, _)) = line.char_indices().nth(longest) {
        line.replace_range(end.., "…");
    }
    line
}

/// The same JSON, with the steering characters escaped that JSON itself allows.
pub(super) fn escaped_json(json: &str) -> String {
    let escape = |character: char| match character {
        _ if character != '\n' && steers(character) => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    json.chars().map(escape).collect()
}

/// `1 page`, `2 pages`.
pub(super) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Control characters, line separators, and the marks that reorder text.
fn steers(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
