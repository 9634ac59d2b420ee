//! The Mann–Whitney U test, and the effect size that follows from its statistic.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal};

use super::real;

/// Up to this many values in all, the p-value is exact.
const MOST_FOR_EXACT: usize = 60;

/// Whether one sample tends to be larger than another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RankTest {
    /// In how many pairs of values the first sample's is the larger. A tie counts half.
    pub u: f64,
    /// Vargha and Delaney's Â₁₂: that count as a share of all pairs. 0.5 is no effect.
    pub a12: f64,
    /// Two-sided, and not corrected for other tests.
    pub p: f64,
}

impl RankTest {
    /// The size of the effect in Vargha and Delaney's words, whichever way it points.
    pub fn magnitude(&self) -> &'static str {
        match self.a12.max(1.0 - self.a12) {
            0.71.. => "large",
            0.64.. => "medium",
            0.56.. => "small",
            _ => "negligible",
        }
    }
}

/// Tests two independent samples, unless one is empty.
///
/// Counts of pages and failures often tie, and tables of U do not allow for that. So up to 60 values
/// the p-value is that of the exact permutation test. Beyond, it is the normal approximation.
pub fn mann_whitney(first: &[f64], second: &[f64]) -> Option<RankTest> {
    if first.is_empty() || second.is_empty() {
        return None;
    }
    let ranks = doubled_ranks(&[first, second].concat());
    let observed: usize = ranks[..first.len()].iter().sum();
    let size = real(first.len());
    let u = (real(observed) - size * (size + 1.0)) / 2.0;
    let tail = if ranks.len() <= MOST_FOR_EXACT {
        exact_tail(&ranks, first.len(), observed)
    } else {
        normal_tail(&ranks, first.len(), observed)
    };
    Some(RankTest { u, a12: u / (size * real(second.len())), p: (2.0 * tail).min(1.0) })
}

/// Twice each value's rank, so that the mean rank that ties share is a whole number.
fn doubled_ranks(values: &[f64]) -> Vec<usize> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        sorted.partition_point(|other| other < value)
            + sorted.partition_point(|other| other <= value)
            + 1
    };
    values.iter().map(rank).collect()
}

/// The share of the ways to pick `size` ranks whose sum lies at `observed` or further out.
fn exact_tail(ranks: &[usize], size: usize, observed: usize) -> f64 {
    // `ways[picked][sum]` counts the picks among the ranks so far.
    let mut ways = vec![vec![0.0; ranks.iter().sum::<usize>() + 1]; size + 1];
    ways[0][0] = 1.0;
    for &rank in ranks {
        for picked in (1..=size).rev() {
            let (fewer, these) = ways.split_at_mut(picked);
            for (with, without) in these[0][rank..].iter_mut().zip(&fewer[picked - 1]) {
                *with += without;
            }
        }
    }
    let count = |sums: &[f64]| sums.iter().sum::<f64>();
    let sums = &ways[size];
    count(&sums[..=observed]).min(count(&sums[observed..])) / count(sums)
}

/// The same share by the normal curve. The ranks' own variance allows for ties.
fn normal_tail(ranks: &[usize], size: usize, observed: usize) -> f64 {
    let (all, size) = (real(ranks.len()), real(size));
    let centre = all + 1.0;
    let squares: f64 = ranks.iter().map(|&rank| (real(rank) - centre).powi(2)).sum();
    let deviation = (squares * size * (all - size) / (all * (all - 1.0))).sqrt();
    // The continuity correction is half a rank, which is 1 here. If all values tie, the tail is 1.
    let distance = (real(observed) - size * centre).abs() - 1.0;
    Normal::standard().sf(distance / deviation)
}
