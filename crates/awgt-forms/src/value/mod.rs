//! Made-up values that a field should accept, and that reach nobody.

mod agreement;
mod date;
mod edge;
mod file;
mod fit;
mod help;
mod ladder;
mod limits;
mod locale;
mod memory;
mod moment;
mod number;
mod pattern;
mod reserved;
mod text;

use std::collections::BTreeMap;

use awgt_dom::{NodeRef, Outline};

use self::limits::Limits;
use self::locale::Locale;
pub use self::memory::Values;
pub(crate) use self::memory::first_guess;
use crate::Field;
use crate::rules::Format;

const MARKER: &str = "awgt";

/// What a form's fields hold so far, by [`Field::key`].
pub type Entered = BTreeMap<String, String>;

/// Whether the text holds a value that this crate made up. Numbers and dates carry no marker.
pub fn is_made_up(text: &str) -> bool {
    let mut parts = text.as_bytes().windows(MARKER.len() + 1);
    parts.any(|part| {
        part.split_last().is_some_and(|(next, start)| {
            start.eq_ignore_ascii_case(MARKER.as_bytes()) && next.is_ascii_alphanumeric()
        })
    })
}

/// All that one value is made from.
struct Recipe<'a> {
    page: &'a Outline,
    node: NodeRef<'a>,
    field: &'a Field,
    locale: Locale,
    format: Format,
    /// Which way of writing the format this is: 0 is the likeliest.
    variant: usize,
    limits: Limits,
    /// Whether the app has asked for a value that it does not have yet.
    is_unique: bool,
    /// Whether another field's value bounds it.
    is_tied: bool,
}
