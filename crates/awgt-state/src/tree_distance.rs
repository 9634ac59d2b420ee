//! `tree-distance`: states by the edit distance between trees of tags.

use std::collections::BTreeMap;

use awgt_dom::{Outline, TagTree};

use crate::search::{States, closest, digest, part, share};
use crate::{Abstraction, StateId};

/// The most that a comparison's edits times its elements may be. It then takes 160 MB.
const MOST_CELLS: usize = 20_000_000;

/// A page joins the closest state whose [`TagTree::distance`], as a share of the larger tree, is at
/// most the threshold. That is the RTED comparator of Crawljax, on the rendered elements.
///
/// Only states of a fitting size are looked at, and only those with enough tags in common are
/// compared. At the default threshold, a page of over 22,000 elements is allowed fewer edits than
/// its share, to bound the memory.
#[derive(Clone, Debug)]
pub struct TreeDistance {
    threshold: f64,
    states: States,
    by_size: BTreeMap<(usize, StateId), TagTree>,
}

impl TreeDistance {
    /// With this share, from 0 to 1. At 0, only equal trees are one state.
    pub fn new(threshold: f64) -> Self {
        Self { threshold, states: States::default(), by_size: BTreeMap::new() }
    }
}

impl Default for TreeDistance {
    /// The cut between near-duplicate and distinct pages that Yandrapally et al. (ICSE 2020) found.
    fn default() -> Self {
        Self::new(0.041)
    }
}

impl Abstraction for TreeDistance {
    fn name(&self) -> &'static str {
        "tree-distance"
    }

    fn state_of(&mut self, page: &Outline) -> StateId {
        let tree = page.root().map(TagTree::new).unwrap_or_default();
        self.states.get_or_search(digest(&tree), |new| {
            let size = tree.size();
            let larger = |other: &TagTree| size.max(other.size());
            let smallest = size.saturating_sub(part(self.threshold, size));
            let bounds = self
                .by_size
                .range((smallest, StateId(0))..)
                .take_while(|(_, other)| {
                    share(larger(other) - size, larger(other)) <= self.threshold
                })
                .map(|it| (share(tree.least_distance(it.1), larger(it.1)), it));
            let found = closest(bounds, self.threshold, |(_, other), limit| {
                let edits = part(limit, larger(other)).min(MOST_CELLS / larger(other).max(1));
                Some(share(tree.distance_within(other, edits)?, larger(other)))
            });
            if let Some(((_, state), _)) = found {
                return *state;
            }
            self.by_size.insert((size, new), tree);
            new
        })
    }
}
