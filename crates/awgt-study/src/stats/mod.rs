//! The statistics of a comparison: intervals, a rank test, an effect size and a correction.
//!
//! Runs are few and their results are skewed, so nothing here assumes a normal distribution.

mod bootstrap;
mod ranks;

pub(crate) use bootstrap::RESAMPLES;
pub use bootstrap::{Estimate, difference, mean};
pub use ranks::{RankTest, mann_whitney};

/// Holm's correction: the p-values of a family of tests, raised so that the chance of any false
/// finding among them stays below the level that they are compared with.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut ascending: Vec<_> = p_values.iter().copied().enumerate().collect();
    ascending.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut corrected = vec![1.0; p_values.len()];
    let mut highest = 0.0_f64;
    for (rank, (index, p)) in ascending.into_iter().enumerate() {
        highest = highest.max(p * real(p_values.len() - rank));
        corrected[index] = highest.min(1.0);
    }
    corrected
}

/// A count as a number to calculate with. No count here comes near the limit.
pub(crate) fn real(count: impl TryInto<u32>) -> f64 {
    count.try_into().unwrap_or(u32::MAX).into()
}
