//! The figure of a measure's growth over the budget.

use askama::Template;

use super::style::{Pen, Unit, text_width};
use crate::analysis::CURVE_STEPS;
use crate::stats::{Estimate, real};
use crate::{ArmResult, MeasureResults, Results};

const WIDTH: f64 = 340.0;
const LEFT: f64 = 54.0;
const RIGHT: f64 = WIDTH - 12.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 190.0;
const MIDDLE: (f64, f64) = (LEFT.midpoint(RIGHT), TOP.midpoint(BOTTOM));
const LEGEND_TOP: f64 = BOTTOM + 52.0;
const LEGEND_LINE: f64 = 16.0;
/// More bands than this would hide the lines.
pub(super) const MOST_BANDS: usize = 6;

#[derive(Template)]
#[template(path = "curves.svg")]
pub(super) struct Curves {
    height: f64,
    x_title: &'static str,
    y_title: String,
    x_ticks: Vec<Tick>,
    y_ticks: Vec<Tick>,
    lines: Vec<Line>,
}

struct Tick {
    at: f64,
    label: String,
}

struct Line {
    label: String,
    pen: Pen,
    mean: String,
    band: Option<String>,
    /// Where its entry in the legend starts.
    key: (f64, f64),
}

impl Curves {
    /// `None` if the measure's growth is not known.
    pub(super) fn new(measure: &MeasureResults, results: &Results) -> Option<Self> {
        let unit = Unit::of(measure);
        let arms: Vec<_> = measure.arms.iter().filter(|arm| !arm.curve.is_empty()).collect();
        let highest = arms.iter().flat_map(|arm| &arm.curve).map(|it| it.high).reduce(f64::max)?;
        let y_step = round_step(unit.scale(highest));
        let ceiling = (unit.scale(highest) / y_step - 1e-9).ceil().max(1.0) * y_step;
        let y = |value: f64| BOTTOM - (BOTTOM - TOP) * value / ceiling;
        let x = |share: f64| LEFT + (RIGHT - LEFT) * share;
        let seconds = results.budget.time.as_secs_f64();
        let (x_title, end) = match results.budget.max_actions {
            Some(actions) => ("Actions", real(actions)),
            None if seconds >= 600.0 => ("Time (min)", seconds / 60.0),
            None => ("Time (s)", seconds),
        };

        let points = |arm: &ArmResult, part: fn(&Estimate) -> f64| -> Vec<String> {
            let point = |(step, estimate): (usize, _)| {
                let across = x(real(step) / f64::from(CURVE_STEPS));
                format!("{across:.1},{:.1}", y(unit.scale(part(estimate))))
            };
            arm.curve.iter().enumerate().map(point).collect()
        };
        let line = |(arm, key): (&&ArmResult, _)| {
            let around = points(arm, |it| it.high).into_iter();
            let around = around.chain(points(arm, |it| it.low).into_iter().rev());
            Line {
                label: arm.arm.clone(),
                pen: Pen::of(&arm.arm, results),
                mean: points(arm, |it| it.mean).join(" "),
                band: (arms.len() <= MOST_BANDS).then(|| around.collect::<Vec<_>>().join(" ")),
                key,
            }
        };
        let lines: Vec<_> = arms.iter().zip(legend(&arms)).map(line).collect();
        Some(Self {
            height: lines.last()?.key.1 + LEGEND_LINE / 2.0 + 2.0,
            x_title,
            y_title: format!("{}{}", measure.measure.title(), unit.suffix),
            x_ticks: ticks(end, round_step(end), |value| x(value / end)),
            y_ticks: ticks(ceiling, y_step, y),
            lines,
        })
    }
}

/// 1, 2 or 5 times a power of ten, so that at most six steps reach `end`. Never less than 1.
fn round_step(end: f64) -> f64 {
    let least = (end / 6.0).max(1.0);
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|it| it * power).find(|it| *it >= least).unwrap_or(10.0 * power)
}

fn ticks(end: f64, step: f64, place: impl Fn(f64) -> f64) -> Vec<Tick> {
    let values = (0..=6).map(|index| f64::from(index) * step).filter(|value| *value <= end);
    values.map(|value| Tick { at: place(value), label: value.to_string() }).collect()
}

/// Where each entry starts, in one line if they fit, and else in columns.
fn legend(arms: &[&ArmResult]) -> Vec<(f64, f64)> {
    const MARGIN: f64 = 8.0;
    let widths: Vec<_> = arms.iter().map(|arm| text_width(&arm.arm) + 41.0).collect();
    let wraps = widths.iter().sum::<f64>() > WIDTH;
    let column = widths.iter().copied().reduce(f64::max).filter(|_| wraps);
    let (mut x, mut y) = (MARGIN, LEGEND_TOP);
    let place = |own: f64| {
        let width = column.unwrap_or(own);
        if x + width > WIDTH + MARGIN && x > MARGIN {
            (x, y) = (MARGIN, y + LEGEND_LINE);
        }
        x += width;
        (x - width, y)
    };
    widths.into_iter().map(place).collect()
}
