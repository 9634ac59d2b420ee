//! Bends a text to the limits on its characters.

use rand::{Rng, RngExt};

use super::limits::Limits;
use super::{MARKER, reserved};
use crate::rules::Class;

/// The text or a variant of it that meets the limits, else a text drawn from the pattern.
pub(super) fn fit(text: &str, limits: &Limits, rng: &mut impl Rng) -> String {
    let suits = |text: &str| limits.accepts(text) && reserved::reaches_nobody(text);
    let fitted = shape(text, limits);
    if suits(&fitted) {
        return fitted;
    }
    let keep = |keep: fn(&char) -> bool| text.chars().filter(keep).collect::<String>();
    let plain = keep(char::is_ascii_alphanumeric);
    let spelt: String = plain.chars().map(spell).collect();
    let variants = [
        plain.to_lowercase(),
        spelt.clone(),
        spelt.to_lowercase(),
        plain.to_uppercase(),
        spelt.to_uppercase(),
        keep(char::is_ascii_digit),
    ];
    // A password's pattern may allow a few symbols only, and bound the length.
    let strong = ["", "!", "@", "#", "$", "_"].map(|symbol| format!("{plain:.6}Q7{symbol}z"));
    let mut variants = variants.iter().chain(&strong).filter(|variant| !variant.is_empty());
    let found = variants.find_map(|it| Some(shape(it, limits)).filter(|it| suits(it)));
    let drawn = || limits.pattern.as_ref()?.draw(limits.length.low.unwrap_or(0), suits, rng);
    let safe = || if reserved::reaches_nobody(&fitted) { fitted } else { text.to_owned() };
    found.or_else(drawn).unwrap_or_else(safe)
}

/// An address whose middle alone is cut or padded, so that its domain stays a reserved one.
pub(super) fn around(before: &str, middle: &str, after: &str, limits: &Limits) -> String {
    let middle = resize(middle, before.len() + after.len(), limits);
    format!("{before}{}{after}", if middle.is_empty() { "a" } else { &middle })
}

/// A text like the example or mask, with digits of its own.
pub(super) fn like(mask: &str, variant: usize, rng: &mut impl Rng) -> String {
    let is_slot =
        |letter| matches!(letter, 'X' | 'x' | 'N') && mask.contains(&format!("{letter}{letter}"));
    let fill = |letter: char| match letter {
        // An X may stand for a digit or for a letter.
        'X' if is_slot(letter) && variant % 2 == 1 => rng.random_range('A'..='Z'),
        _ if is_slot(letter) || letter == '#' || letter.is_ascii_digit() => {
            rng.random_range('1'..='9')
        }
        _ => letter,
    };
    mask.chars().map(fill).collect()
}

/// The text with the allowed characters, the needed ones, the affixes and the right length.
fn shape(text: &str, limits: &Limits) -> String {
    let allowed = |letter: char| {
        let spelt = spell(letter);
        let forms = [letter, letter.to_ascii_uppercase(), letter.to_ascii_lowercase(), spelt];
        forms.into_iter().chain([spelt.to_ascii_uppercase()]).find(|form| limits.allows(*form))
    };
    let (prefix, suffix) = (&limits.prefix, &limits.suffix);
    let mut body: String = text.chars().filter_map(allowed).collect();
    let words = body.split_whitespace().count();
    body.extend(std::iter::repeat_n(" word", limits.words.saturating_sub(words)));
    let affixes = prefix.chars().count() + suffix.chars().count();
    let whole = format!("{prefix}{}{suffix}", resize(&body, affixes, limits));
    if limits.needed.is_empty() || limits.accepts(&whole) {
        return whole;
    }
    let needed = limits.needed.iter().flat_map(|(class, count)| {
        let samples = match class {
            Class::Letter | Class::Lower => "qzk",
            Class::Upper => "QZK",
            Class::Digit => "739",
            Class::Symbol => "!@#",
            Class::Space => " ",
        };
        samples.chars().cycle().take(*count)
    });
    let needed: String = needed.collect();
    format!("{prefix}{}{needed}{suffix}", resize(&body, affixes + needed.len(), limits))
}

/// Cuts or pads the text, leaving room for `others` more characters.
fn resize(text: &str, others: usize, limits: &Limits) -> String {
    let count = text.chars().count();
    let length = limits.length.clamp(count + others).saturating_sub(others);
    // Where the marker cannot last, the end of a name is what keeps it unique.
    let is_too_short = text.starts_with(MARKER) && length <= MARKER.len();
    let skip = if is_too_short { count.saturating_sub(length) } else { 0 };
    let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let pads = if is_digits { ['0', 'x', 'X'] } else { ['x', 'X', '1'] };
    let pad = pads.into_iter().find(|pad| limits.allows(*pad)).unwrap_or('x');
    let mut text: String =
        text.chars().skip(skip).chain(std::iter::repeat(pad)).take(length).collect();
    // Apps trim a value before they measure it.
    if text.ends_with(' ') {
        text.pop();
        text.push(pad);
    }
    text
}

/// A digit as a letter.
fn spell(letter: char) -> char {
    letter.to_digit(10).and_then(|digit| char::from_digit(digit + 10, 20)).unwrap_or(letter)
}
