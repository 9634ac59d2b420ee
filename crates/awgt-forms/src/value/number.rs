//! Numbers that meet their bounds and steps.

use rand::{Rng, RngExt};

use super::Recipe;
use super::limits::{Limits, Span};
use crate::Category;
use crate::rules::Format;
use crate::vocabulary::{Hint, Remark};

/// Absorbs the error of dividing by a step such as 0.1.
const SLACK: f64 = 1e-9;

pub(super) fn make(recipe: &Recipe<'_>, rng: &mut impl Rng) -> String {
    let field = recipe.field;
    let is_year =
        matches!((field.hint, field.category), (Some(Hint::Year), _) | (None, Category::Year));
    let usual = match (recipe.variant, field.hint) {
        (1, ..) => 100..900,
        (2, ..) => 1..2,
        (3, ..) => 20..60,
        (4.., ..) => 1000..9000,
        _ if recipe.is_unique => 1000..30_000,
        _ if is_year && field.says(Remark::Birth) => 1980..1995,
        _ if is_year => 2015..2025,
        (_, Some(Hint::Amount)) => 5..90,
        _ if field.label.eq_ignore_ascii_case("age") || field.key == "age" => 25..60,
        _ => 1..10,
    };
    let span = span(&recipe.limits);
    let wanted = f64::from(rng.random_range(usual));
    let wanted = match span.low.zip(span.high) {
        // The lower half leaves room for a maximum that has to lie above this value.
        Some((low, high)) if !span.contains(wanted) => {
            low + (high / 2.0 - low / 2.0) * rng.random::<f64>()
        }
        _ => wanted,
    };
    nearest(wanted, &recipe.limits, recipe.format == Format::Integer)
}

/// The allowed number that is nearest to the wanted one, and whole if it can be.
pub(super) fn nearest(wanted: f64, limits: &Limits, is_whole: bool) -> String {
    let span = span(limits);
    let on = |(step, base): (f64, f64)| {
        let steps = Span {
            low: span.low.map(|low| ((low - base) / step - SLACK).ceil()),
            high: span.high.map(|high| ((high - base) / step + SLACK).floor()),
        };
        let count = steps.clamp(((wanted - base) / step).round());
        let decimals = |number: f64| number.to_string().split('.').nth(1).map_or(0, str::len);
        let shown = limits.decimals.filter(|_| !is_whole && limits.grid.is_none()).unwrap_or(0);
        let places = decimals(step).max(decimals(base)).max(shown);
        // Adding zero turns -0 into 0.
        let text = format!("{:.places$}", base + count * step + 0.0);
        (text, steps.low.is_none_or(|low| count >= low))
    };
    let finer = [1.0, 0.1, 0.01, 0.001].map(|step| on(limits.grid.unwrap_or((step, 0.0))));
    let found = finer.iter().find(|(_, fits)| *fits).unwrap_or(&finer[0]);
    found.0.clone()
}

/// The bounds, with a limit on the length as one on the digits.
fn span(limits: &Limits) -> Span<f64> {
    let power = |digits: usize| 10_f64.powi(i32::try_from(digits.min(15)).unwrap_or_default());
    let mut span = Span {
        low: limits.length.low.filter(|digits| *digits > 1).map(|digits| power(digits - 1)),
        high: limits.length.high.filter(|digits| *digits < 10).map(|digits| power(digits) - 1.0),
    };
    limits.number.high.into_iter().for_each(|high| span.lower(high));
    limits.number.low.into_iter().for_each(|low| span.raise(low));
    span
}
