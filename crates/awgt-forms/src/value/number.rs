//! Numbers that meet `min`, `max` and `step`.

use awgt_dom::NodeRef;
use rand::{Rng, RngExt};

use crate::vocabulary::Hint;

/// Absorbs the error of dividing by a step such as 0.1.
const SLACK: f64 = 1e-9;

pub(super) fn make(node: NodeRef<'_>, hint: Option<Hint>, rng: &mut impl Rng) -> String {
    let read =
        |name| node.attr(name).trim().parse::<f64>().ok().filter(|number| number.is_finite());
    let is_range = node.is_input(&["range"]);
    let min = read("min").or(is_range.then_some(0.0));
    let max = read("max").or(is_range.then_some(100.0));
    let step = read("step").filter(|step| *step > 0.0).unwrap_or(1.0);
    // Steps count from `min`, or else from the initial value.
    let base = min.or_else(|| read("value")).unwrap_or(0.0);

    let wanted = match (hint, min.zip(max)) {
        (_, Some((min, max))) if max - min <= 100.0 => min + (max - min) * rng.random::<f64>(),
        (Some(Hint::Year), _) => f64::from(rng.random_range(2015..2025)),
        (Some(Hint::Amount), _) => f64::from(rng.random_range(5..90)),
        _ => f64::from(rng.random_range(1..10)),
    };
    let mut steps = ((wanted - base) / step).round();
    if let Some(max) = max {
        steps = steps.min(((max - base) / step + SLACK).floor());
    }
    if min.is_some() {
        steps = steps.max(0.0);
    }
    let decimals = |number: f64| number.to_string().split('.').nth(1).map_or(0, str::len);
    // Adding zero turns -0 into 0.
    format!("{:.*}", decimals(step).max(decimals(base)), base + steps * step + 0.0)
}
