//! Values at the edge of what a field allows. All are input that a person might give.

use super::limits::LONGEST;
use super::moment::Moment;
use super::{MARKER, Recipe, date, fit, number};
use crate::FieldKind;
use crate::rules::Format;

/// Just past the 255 characters that many database columns hold.
const LONG: usize = 300;
/// Just past a signed 32-bit integer.
const LARGE: f64 = 2_147_483_648.0;

pub(super) fn cases(recipe: &Recipe<'_>) -> Vec<String> {
    let Recipe { field, limits, .. } = recipe;
    let usual = if field.kind == FieldKind::Multiline { LONGEST } else { LONG };
    let longest = limits.length.high.unwrap_or(usual).min(LONGEST);
    let long = |others: usize| format!("{MARKER:x<0$}", longest.saturating_sub(others));
    let mut cases = match recipe.format {
        Format::Number | Format::Integer => {
            let ends = [limits.number.low.unwrap_or(-1.0), limits.number.high.unwrap_or(LARGE)];
            let numbers = ends.into_iter().chain([0.0]);
            numbers.map(|it| number::nearest(it, limits, true)).collect()
        }
        Format::Date | Format::DateTime | Format::Time => {
            let texts = match recipe.format {
                Format::Time => &["00:00", "23:59"][..],
                _ => &["1900-01-01", "2024-02-29", "9999-12-31 23:59"],
            };
            let moments = texts.iter().filter_map(|text| Moment::read(text, false));
            moments.map(|it| limits.moment.clamp(it).write(&date::layout(recipe))).collect()
        }
        Format::Email => [format!("{MARKER}1.o+tag"), format!("{:.64}", long(12))]
            .map(|name| fit::around("", &name, "@example.com", limits))
            .into(),
        Format::Url => [format!("{MARKER}1/日本語?a=1&b=2"), long(20)]
            .map(|path| fit::around("https://example.com/", &path, "", limits))
            .into(),
        Format::Text | Format::Slug | Format::Letters => {
            let foreign = ["测试 Привет مرحبا 🙂", "Zoë O'Neil-Ström"];
            let foreign =
                foreign.map(|text| format!("{MARKER}1 {text}").chars().take(longest).collect());
            let texts = foreign.into_iter().chain([long(0)]);
            texts.filter(|text| limits.accepts(text)).collect()
        }
        _ => Vec::new(),
    };
    if !field.required && !matches!(field.kind, FieldKind::Range | FieldKind::Color) {
        cases.insert(0, String::new());
    }
    let mut seen = std::collections::BTreeSet::new();
    cases.retain(|case| seen.insert(case.clone()));
    cases
}
