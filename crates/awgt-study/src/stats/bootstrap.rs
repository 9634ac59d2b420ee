//! Percentile bootstrap intervals.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use serde::Serialize;

use super::real;

/// This and the seed are the LLMVue paper's.
pub(crate) const RESAMPLES: usize = 5000;
const SEED: u64 = 42;

/// A mean, or a difference of means, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// As it was observed.
    pub mean: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// The sample's mean, unless it is empty. The same sample always gives the same interval.
pub fn mean(sample: &[f64]) -> Option<Estimate> {
    let observed = average(sample)?;
    Some(estimate(observed, |rng| resampled_average(sample, rng)))
}

/// The mean of `first` less that of `second`, unless one is empty. Each is resampled by itself.
pub fn difference(first: &[f64], second: &[f64]) -> Option<Estimate> {
    let observed = average(first)? - average(second)?;
    Some(estimate(observed, |rng| resampled_average(first, rng) - resampled_average(second, rng)))
}

fn estimate(observed: f64, resample: impl Fn(&mut Xoshiro256PlusPlus) -> f64) -> Estimate {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(SEED);
    let mut resampled: Vec<f64> = (0..RESAMPLES).map(|_| resample(&mut rng)).collect();
    let mut nth = |index| *resampled.select_nth_unstable_by(index, f64::total_cmp).1;
    let tail = RESAMPLES / 40;
    Estimate { mean: observed, low: nth(tail), high: nth(RESAMPLES - 1 - tail) }
}

fn average(sample: &[f64]) -> Option<f64> {
    (!sample.is_empty()).then(|| sample.iter().sum::<f64>() / real(sample.len()))
}

fn resampled_average(sample: &[f64], rng: &mut Xoshiro256PlusPlus) -> f64 {
    sample.iter().filter_map(|_| sample.choose(rng)).sum::<f64>() / real(sample.len())
}
