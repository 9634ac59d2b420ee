//! Dates and times. The clock is read only after the app has refused a date, so that a seed
//! repeats a run.

use rand::{Rng, RngExt};

use super::Recipe;
use super::limits::Span;
use super::moment::{DAY, Moment};
use crate::FieldKind;
use crate::rules::Format;
use crate::vocabulary::Remark;

/// The layouts that a text field is tried with, in order.
pub(super) const LAYOUTS: [&str; 5] =
    ["yyyy-mm-dd", "mm/dd/yyyy", "dd.mm.yyyy", "dd/mm/yyyy", "yyyy/mm/dd"];

/// The layout that an input's type prescribes.
pub(super) fn native_layout(kind: FieldKind) -> Option<&'static str> {
    Some(match kind {
        FieldKind::Date => "yyyy-mm-dd",
        FieldKind::Time => "hh:mm",
        FieldKind::DateTime => "yyyy-mm-ddthh:mm",
        FieldKind::Month => "yyyy-mm",
        FieldKind::Week => "yyyy-ww",
        _ => return None,
    })
}

pub(super) fn make(recipe: &Recipe<'_>, rng: &mut impl Rng) -> String {
    let limits = &recipe.limits;
    let is_time = recipe.format == Format::Time;
    let of_sort = |end: Option<Moment>| end.filter(|end| end.is_time() == is_time);
    let span = Span { low: of_sort(limits.moment.low), high: of_sort(limits.moment.high) };
    let wanted = if is_time { Moment(hour(recipe) * 60) } else { day(recipe, rng) };
    // Short of the latest moment, there is room for an end after this one.
    let is_late = span.high.filter(|high| wanted >= *high && !recipe.is_tied);
    let mut moment = span.clamp(is_late.map_or(wanted, |high| high.plus(-4 * high.unit())));
    if limits.on_weekday {
        let near = [0, 1, 2, -1, -2].map(|days| moment.plus(days * DAY));
        let mut weekdays = near.into_iter().filter(|day| !day.is_weekend());
        moment = weekdays.find(|day| span.contains(*day)).unwrap_or(moment);
    }
    on_step(recipe, moment, span).write(&layout(recipe))
}

pub(super) fn layout(recipe: &Recipe<'_>) -> String {
    let shown = native_layout(recipe.field.kind).or(recipe.limits.layout.as_deref());
    let date = LAYOUTS[recipe.variant % LAYOUTS.len()];
    match (shown, recipe.format, recipe.variant) {
        (Some(shown), Format::DateTime, _) if !shown.contains("hh") => format!("{shown} hh:mm"),
        (Some(shown), ..) => shown.to_owned(),
        (_, Format::Time, 1) => "hh:mm:ss".to_owned(),
        (_, Format::Time, _) => "hh:mm".to_owned(),
        (_, Format::DateTime, 1) => "yyyy-mm-ddthh:mm:ss".to_owned(),
        (_, Format::DateTime, 4) => "yyyy-mm-dd hh:mm:ss".to_owned(),
        (_, Format::DateTime, _) => format!("{date} hh:mm"),
        _ => date.to_owned(),
    }
}

fn hour(recipe: &Recipe<'_>) -> i64 {
    let first = if recipe.field.says(Remark::Future) { 16 } else { 10 };
    [first, 13, 19, 8, 22][recipe.variant % 5]
}

fn day(recipe: &Recipe<'_>, rng: &mut impl Rng) -> Moment {
    let Recipe { field, limits, .. } = recipe;
    let time = if recipe.format == Format::DateTime { hour(recipe) * 60 } else { 0 };
    if limits.days.low.or(limits.days.high).is_some() {
        let direction = if limits.is_ahead == Some(false) { -1 } else { 1 };
        let days = limits.days.clamp(limits.days.low.unwrap_or(0) + 2);
        return Moment::today().plus(direction * days * DAY + time);
    }
    // Where the layout is certain, another try is better spent on another date.
    let is_laid_out = native_layout(field.kind).is_some() || limits.layout.is_some();
    let start = match (if is_laid_out { recipe.variant } else { 0 }, limits.is_ahead) {
        (1, Some(false)) | (4, _) => return Moment::today().plus(-2 * DAY + time),
        (1, _) => return Moment::today().plus(7 * DAY + time),
        (2, _) | (0, Some(true)) => Moment::TO_COME,
        (3, _) => Moment::BIRTH,
        _ if field.says(Remark::Birth) => Moment::BIRTH,
        // An end lies soon after its start.
        _ if recipe.is_tied && limits.moment.low.is_some() => Moment::BIRTH,
        (_, None) if field.says(Remark::Future) => Moment::TO_COME,
        _ => Moment::GONE_BY,
    };
    // Early in a month, a date is valid whether the app reads the day or the month first.
    let month = [0, 31, 59, 90, 120, 151][rng.random_range(0..6)];
    start.plus((month + rng.random_range(0..9)) * DAY + time)
}

/// The nearest moment that is a whole number of steps from `min`.
fn on_step(recipe: &Recipe<'_>, moment: Moment, span: Span<Moment>) -> Moment {
    let Some(min) = Moment::read(recipe.node.attr("min"), false) else { return moment };
    let Ok(step @ 1..) = recipe.node.attr("step").parse::<u32>() else { return moment };
    let minutes = match (recipe.field.kind, i64::from(step)) {
        (FieldKind::Date, days) => days * DAY,
        (FieldKind::Week, weeks) => weeks * 7 * DAY,
        (FieldKind::Month, _) => return min,
        (_, seconds) if seconds % 60 == 0 => seconds / 60,
        // That many minutes are sixty steps.
        (_, seconds) => seconds,
    };
    let below = moment.plus(-(moment.0 - min.0).rem_euclid(minutes));
    [below, below.plus(minutes)].into_iter().find(|it| span.contains(*it)).unwrap_or(min)
}
