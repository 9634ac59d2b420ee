//! Dates and times. None depends on the clock, so that a seed repeats a run.

use awgt_dom::NodeRef;
use rand::{Rng, RngExt};

use crate::vocabulary::Remark;
use crate::{Field, FieldKind};

/// A value for an input of a date or time type, within its `min` and `max`.
pub(super) fn typed(node: NodeRef<'_>, field: &Field, rng: &mut impl Rng) -> String {
    let (year, month, day) = pick(field, rng);
    let time = if field.says(Remark::Future) { "16:00" } else { "10:00" };
    let value = match field.kind {
        FieldKind::Time => time.to_owned(),
        FieldKind::DateTime => format!("{year}-{month:02}-{day:02}T{time}"),
        FieldKind::Month => format!("{year}-{month:02}"),
        FieldKind::Week => format!("{year}-W{day:02}"),
        _ => format!("{year}-{month:02}-{day:02}"),
    };
    // These forms sort as text. Steps count from `min`, so that is always on one.
    let (min, max) = (node.attr("min"), node.attr("max"));
    if !min.is_empty() && (*value < *min || node.has_attr("step")) {
        min.to_owned()
    } else if !max.is_empty() && *value > *max {
        max.to_owned()
    } else {
        value
    }
}

/// A date for a text field, in the form that its placeholder shows, or else as in ISO 8601.
pub(super) fn written(node: NodeRef<'_>, field: &Field, rng: &mut impl Rng) -> String {
    let (year, month, day) = pick(field, rng);
    let placeholder = node.attr("placeholder").to_lowercase();
    let is_form = |word: &&str| word.contains("mm") && word.contains(['-', '/', '.']);
    let form = placeholder.split([' ', '(', ')']).find(is_form).unwrap_or("yyyy-mm-dd");
    let fill = |text: String, (names, value): (&[&str], u32)| {
        names.iter().fold(text, |text, name| text.replace(name, &format!("{value:02}")))
    };
    let parts: [(&[&str], u32); 4] = [
        (&["yyyy", "jjjj", "aaaa"], year),
        (&["yy"], year % 100),
        (&["mm"], month),
        (&["dd", "tt", "jj"], day),
    ];
    parts.into_iter().fold(form.to_owned(), fill)
}

/// A year, a month and a day. An end comes after any start.
fn pick(field: &Field, rng: &mut impl Rng) -> (u32, u32, u32) {
    let year = if field.says(Remark::Birth) {
        1990
    } else if field.says(Remark::Future) {
        2035
    } else {
        2025
    };
    // A day up to 12 is valid whether the app reads the day or the month first.
    (year, rng.random_range(1..=12), rng.random_range(1..=12))
}
