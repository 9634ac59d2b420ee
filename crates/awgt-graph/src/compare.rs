//! How far one graph is from another.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{Edge, Graph};

/// How a graph differs from a reference: the truth, or an earlier version.
///
/// Only [transitions](Edge::is_transition) count. In the lists, the first edge of a pair or of a
/// trigger stands for it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// Over the pages' paths.
    pub pages: Score,
    /// Over the distinct (from, to). Menus dominate it.
    pub pairs: Score,
    /// Over the distinct (source file, to). It weighs a button as much as a menu item.
    pub triggers: Score,
    /// The graph edit distance: how many pairs must be inserted or deleted to get the reference.
    pub edit_distance: usize,
    /// Pages that the reference lacks.
    pub added_pages: Vec<String>,
    /// Pages that only the reference has.
    pub removed_pages: Vec<String>,
    /// Pairs that the reference lacks.
    pub added_edges: Vec<Edge>,
    /// Pairs that only the reference has.
    pub removed_edges: Vec<Edge>,
    /// Triggers that the reference lacks.
    pub added_triggers: Vec<Edge>,
    /// Triggers that only the reference has.
    pub removed_triggers: Vec<Edge>,
}

/// How well a set agrees with a reference, each from 0 to 1. Two empty sets agree fully.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Score {
    /// The share of the set that is in the reference.
    pub precision: f64,
    /// The share of the reference that is in the set.
    pub recall: f64,
    /// Their harmonic mean.
    pub f1: f64,
}

impl Graph {
    /// Scores this graph against `truth`, and lists the differences.
    pub fn compare(&self, truth: &Self) -> Comparison {
        let pages = Difference::between(&self.paths(), &truth.paths());
        let [pairs, triggers] = [pair, trigger]
            .map(|key| Difference::between(&self.transitions_by(key), &truth.transitions_by(key)));
        Comparison {
            pages: pages.score,
            pairs: pairs.score,
            triggers: triggers.score,
            edit_distance: pairs.added.len() + pairs.removed.len(),
            added_pages: pages.added,
            removed_pages: pages.removed,
            added_edges: pairs.added,
            removed_edges: pairs.removed,
            added_triggers: triggers.added,
            removed_triggers: triggers.removed,
        }
    }

    fn paths(&self) -> BTreeMap<&str, &String> {
        self.pages.iter().map(|page| (page.path.as_str(), &page.path)).collect()
    }

    fn transitions_by(&self, key: fn(&Edge) -> [&str; 2]) -> BTreeMap<[&str; 2], &Edge> {
        let transitions = self.edges.iter().filter(|edge| edge.is_transition());
        transitions.rev().map(|edge| (key(edge), edge)).collect()
    }
}

fn pair(edge: &Edge) -> [&str; 2] {
    [&edge.from, &edge.to]
}

fn trigger(edge: &Edge) -> [&str; 2] {
    [&edge.source.file, &edge.to]
}

struct Difference<T> {
    added: Vec<T>,
    removed: Vec<T>,
    score: Score,
}

impl<T: Clone> Difference<T> {
    fn between<K: Ord>(found: &BTreeMap<K, &T>, truth: &BTreeMap<K, &T>) -> Self {
        let only_in = |one: &BTreeMap<K, &T>, other: &BTreeMap<K, &T>| -> Vec<T> {
            let own = one.iter().filter(|(key, _)| !other.contains_key(key));
            own.map(|(_, &item)| item.clone()).collect()
        };
        let (added, removed) = (only_in(found, truth), only_in(truth, found));
        let shared = found.len() - added.len();
        let score = Score {
            precision: share(shared, found.len()),
            recall: share(shared, truth.len()),
            f1: share(2 * shared, found.len() + truth.len()),
        };
        Self { added, removed, score }
    }
}

#[expect(clippy::cast_precision_loss, reason = "counts are far below 2^52")]
fn share(part: usize, whole: usize) -> f64 {
    if whole == 0 { 1.0 } else { part as f64 / whole as f64 }
}
