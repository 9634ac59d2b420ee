//! The arms on one app by one measure.

use std::collections::BTreeSet;

use super::overlap::overlap;
use super::reading::{Point, Reading};
use super::{ArmResult, Comparison, Measure, MeasureResults, Sample};
use crate::plan::Pairs;
use crate::stats::{self, Estimate, real};
use crate::{Budget, Plan};

/// The level below which a corrected p-value is significant.
pub(crate) const ALPHA: f64 = 0.05;
/// A curve has a point at the start, and after each of this many parts of the budget.
pub(crate) const CURVE_STEPS: u32 = 60;

/// `None` if there is nothing to compare.
pub(super) fn compare(plan: &Plan, measure: Measure, samples: &[Sample]) -> Option<MeasureResults> {
    let readings = || samples.iter().flat_map(|sample| &sample.readings);
    // No failure is a result. No statement means that the app has none to count.
    if measure != Measure::Failures && readings().all(|reading| reading.value == 0) {
        return None;
    }
    let known: BTreeSet<_> = readings().flat_map(|reading| &reading.known).collect();
    let arms: Vec<_> = samples.iter().filter_map(|it| arm_result(it, plan.budget)).collect();
    (!arms.is_empty()).then(|| MeasureResults {
        measure,
        total: Some(known.len()).filter(|total| *total > 0),
        comparisons: comparisons(plan, &arms),
        overlap: overlap(samples),
        arms,
    })
}

fn arm_result(sample: &Sample, budget: Budget) -> Option<ArmResult> {
    let values: Vec<_> = sample.readings.iter().map(|reading| real(reading.value)).collect();
    let estimate = stats::mean(&values)?;
    let grows = sample.readings.iter().any(|reading| !reading.growth.is_empty());
    let curve = if grows { curve(&sample.readings, budget)? } else { Vec::new() };
    Some(ArmResult { arm: sample.arm.to_owned(), values, estimate, curve })
}

fn curve(readings: &[&Reading], budget: Budget) -> Option<Vec<Estimate>> {
    let values_at = |step| readings.iter().map(|it| value_at(it, budget, step)).collect();
    let steps: Vec<Vec<u64>> = (0..=CURVE_STEPS).map(values_at).collect();
    let mut curve = Vec::new();
    // Most of a curve is flat, and resampling is the slow part.
    for flat in steps.chunk_by(|a, b| a == b) {
        let estimate = stats::mean(&flat[0].iter().copied().map(real).collect::<Vec<_>>())?;
        curve.extend(std::iter::repeat_n(estimate, flat.len()));
    }
    Some(curve)
}

/// A run that ended early keeps what it had, and one that ran a moment over ends at the last step.
fn value_at(reading: &Reading, budget: Budget, step: u32) -> u64 {
    if step == CURVE_STEPS {
        return reading.value;
    }
    let is_by_then = |point: &&Point| {
        let (used, whole) = match budget.max_actions {
            Some(most) => (point.actions, most.into()),
            None => (point.at_ms, budget.time.as_millis()),
        };
        u128::from(used) * u128::from(CURVE_STEPS) <= whole * u128::from(step)
    };
    reading.growth.iter().take_while(is_by_then).last().map_or(0, |point| point.value)
}

fn comparisons(plan: &Plan, arms: &[ArmResult]) -> Vec<Comparison> {
    let leads = |arm: &ArmResult| {
        plan.pairs == Pairs::All || plan.arms.first().is_some_and(|first| first.label == arm.arm)
    };
    let firsts = arms.iter().enumerate().filter(|(_, arm)| leads(arm));
    let pairs = firsts.flat_map(|(at, first)| arms[at + 1..].iter().map(move |it| (first, it)));
    let tested: Vec<_> = pairs
        // A single run would give an interval of no width, and always a large effect.
        .filter(|(first, second)| first.values.len() > 1 && second.values.len() > 1)
        .filter_map(|(first, second)| {
            let (a, b) = (&first.values, &second.values);
            Some((first, second, stats::difference(a, b)?, stats::mann_whitney(a, b)?))
        })
        .collect();
    let corrected = stats::holm(&tested.iter().map(|(.., test)| test.p).collect::<Vec<_>>());
    let rows = tested.into_iter().zip(corrected);
    rows.map(|((first, second, difference, test), p_holm)| Comparison {
        first: first.arm.clone(),
        second: second.arm.clone(),
        difference,
        test,
        p_holm,
        significant: p_holm < ALPHA,
    })
    .collect()
}

/// The fewest runs of each arm with which one of the plan's tests can be significant.
pub(super) fn fewest_useful_seeds(plan: &Plan) -> Option<u32> {
    let others = plan.arms.len().checked_sub(1).filter(|others| *others > 0)?;
    let tests = if plan.pairs == Pairs::All { others * (others + 1) / 2 } else { others };
    (1..30).find(|&runs| {
        // The best that can happen: each run of one arm beats each run of the other.
        let ranks: Vec<f64> = (0..2 * runs).map(f64::from).collect();
        let (low, high) = ranks.split_at(ranks.len() / 2);
        stats::mann_whitney(high, low).is_some_and(|test| test.p * real(tests) < ALPHA)
    })
}
