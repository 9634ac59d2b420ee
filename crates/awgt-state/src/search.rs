//! What the abstractions have in common: numbering states, and finding the closest.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

use crate::StateId;

/// Numbers the states, and remembers each page's by a hash, so that no page is compared twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct States {
    by_digest: FxHashMap<u64, StateId>,
    count: u32,
}

impl States {
    /// The state of the pages with this digest, and of no others.
    pub(crate) fn exact(&mut self, digest: u64) -> StateId {
        self.get_or_search(digest, |new| new)
    }

    /// The state that a page with this digest had before, or else the one that `search` gives.
    /// That is a known state, or the new one that it is offered.
    pub(crate) fn get_or_search(
        &mut self,
        digest: u64,
        search: impl FnOnce(StateId) -> StateId,
    ) -> StateId {
        *self.by_digest.entry(digest).or_insert_with(|| {
            let state = search(StateId(self.count));
            self.count = self.count.max(state.0.saturating_add(1));
            state
        })
    }
}

pub(crate) fn digest(value: impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The candidate with the least distance, of those within `limit`.
///
/// Each comes with a lower bound of its distance. `distance` is given the limit as it shrinks, and
/// is not asked about a candidate whose bound rules it out.
pub(crate) fn closest<T: Copy>(
    candidates: impl Iterator<Item = (f64, T)>,
    mut limit: f64,
    distance: impl Fn(T, f64) -> Option<f64>,
) -> Option<T> {
    let mut candidates: Vec<_> = candidates.filter(|(bound, _)| *bound <= limit).collect();
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut best = None;
    for (bound, candidate) in candidates {
        let is_better = |found: &f64| *found < limit || (best.is_none() && *found <= limit);
        if !is_better(&bound) {
            break;
        }
        if let Some(found) = distance(candidate, limit).filter(is_better) {
            (best, limit) = (Some(candidate), found);
        }
    }
    best
}

#[expect(clippy::cast_precision_loss, reason = "these count elements and pixels")]
pub(crate) fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// The largest part whose [`share`] of the whole is at most this.
#[expect(clippy::cast_precision_loss, clippy::cast_possible_truncation, clippy::cast_sign_loss)]
pub(crate) fn part(share: f64, whole: usize) -> usize {
    // 0.29 * 100.0 is just under 29.
    (share * whole as f64 + 1e-9) as usize
}
