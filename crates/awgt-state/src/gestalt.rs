//! `gestalt`: states by address and by the likeness of the tags' order.

use std::cmp::Reverse;

use awgt_dom::{Outline, TagTree};
use rustc_hash::FxHashMap;

use crate::search::{States, closest, digest, share};
use crate::{Abstraction, StateId};

/// WebExplor's rule: a page joins the most similar state with the same address, if the
/// Ratcliff-Obershelp ratio of their sequences of tags is above the threshold.
///
/// The paper leaves the details open. Here a token is one rendered element's tag, and no token is
/// junk.
#[derive(Clone, Debug)]
pub struct Gestalt {
    threshold: f64,
    states: States,
    by_address: FxHashMap<u64, Vec<(StateId, TagTree)>>,
}

impl Gestalt {
    /// With this ratio, from 0 to 1, in place of WebExplor's 0.8.
    pub fn new(threshold: f64) -> Self {
        Self { threshold, states: States::default(), by_address: FxHashMap::default() }
    }
}

impl Default for Gestalt {
    fn default() -> Self {
        Self::new(0.8)
    }
}

impl Abstraction for Gestalt {
    fn name(&self) -> &'static str {
        "gestalt"
    }

    fn state_of(&mut self, page: &Outline) -> StateId {
        let address = digest(&page.snapshot().url);
        let tree = page.root().map(TagTree::new).unwrap_or_default();
        let tags: Vec<_> = tree.tags().collect();
        self.states.get_or_search(digest((address, &tags)), |new| {
            let known = self.by_address.entry(address).or_default();
            let ratio = |matched, other: &TagTree| share(2 * matched, tree.size() + other.size());
            // The larger the ratio, the closer, so its negative serves as the distance.
            let bounds = known.iter().map(|it| (-ratio(tree.shared_tags(&it.1), &it.1), it));
            let found = closest(bounds, (-self.threshold).next_down(), |(_, other), _| {
                Some(-ratio(matched(&other.tags().collect::<Vec<_>>(), &tags), other))
            });
            if let Some((state, _)) = found {
                return *state;
            }
            known.push((new, tree));
            new
        })
    }
}

/// The length of the longest common run, plus the same again to its left and to its right.
fn matched(a: &[u64], b: &[u64]) -> usize {
    let mut total = 0;
    let mut gaps = vec![(a, b)];
    while let Some((a, b)) = gaps.pop() {
        let (length, in_a, in_b) = longest_common_run(a, b);
        if length > 0 {
            total += length;
            gaps.extend([(&a[..in_a], &b[..in_b]), (&a[in_a + length..], &b[in_b + length..])]);
        }
    }
    total
}

/// Its length and its starts. Of equally long runs it is the first in `a`, then the first in `b`.
fn longest_common_run(a: &[u64], b: &[u64]) -> (usize, usize, usize) {
    let mut best = (0, Reverse((0, 0)));
    for (mut i, mut j) in (0..a.len()).map(|i| (i, 0)).chain((1..b.len()).map(|j| (0, j))) {
        // Reading a run of the best length from its end lets one mismatch skip all of it.
        let window = |start: usize, length: usize| start..start + length.max(1);
        while let (Some(ours), Some(theirs)) = (a.get(window(i, best.0)), b.get(window(j, best.0)))
        {
            let passed = ours.iter().zip(theirs).rposition(|(x, y)| x != y).unwrap_or_else(|| {
                let length = a[i..].iter().zip(&b[j..]).take_while(|(x, y)| x == y).count();
                best = best.max((length, Reverse((i, j))));
                length
            });
            (i, j) = (i + passed + 1, j + passed + 1);
        }
    }
    let (length, Reverse((in_a, in_b))) = best;
    (length, in_a, in_b)
}
