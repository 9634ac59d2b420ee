//! Rules that choose among the edges between two pages.
//!
//! Edges compete only within one source file. The same selector in two files is two elements, and
//! a developer who asks what leads to a page wants to hear of both.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use awgt_graph::{Edge, EdgeKind};
use rustc_hash::FxHashMap;

use crate::conditions;
use crate::selectors::{Stability, control, stability, without_submenus};

/// Edges that differ only in their conditions become the first of them, under either condition.
pub(crate) fn merge_identical(mut edges: Vec<Edge>) -> Vec<Edge> {
    let mut seen = FxHashMap::default();
    let mut repeats = Vec::new();
    for (position, edge) in edges.iter().enumerate() {
        match seen.entry((interaction(edge), &edge.selector, &edge.via)) {
            Entry::Occupied(first) => repeats.push((*first.get(), position)),
            Entry::Vacant(slot) => drop(slot.insert(position)),
        }
    }
    let mut keep = vec![true; edges.len()];
    for (first, repeat) in repeats {
        let (condition, branch) = (edges[repeat].condition.take(), edges[repeat].branch);
        let first = &mut edges[first];
        first.condition = conditions::either(first.condition.as_deref(), condition.as_deref());
        first.branch = first.branch.filter(|_| first.branch == branch);
        keep[repeat] = false;
    }
    kept(edges, keep)
}

/// `button` goes if the same interaction also has a selector with a class, an id or a text.
pub(crate) fn drop_generic(edges: Vec<Edge>) -> Vec<Edge> {
    let is_specific = |edge: &Edge| stability(&edge.selector) > Stability::Generic;
    let keep = best(&edges, interaction, is_specific);
    kept(edges, keep)
}

/// Of `.el-submenu .item` and `.item`, a move keeps the second, which does not depend on how the
/// submenu is rendered. A self-loop keeps the first, which is more specific.
pub(crate) fn drop_submenu_variants(edges: Vec<Edge>) -> Vec<Edge> {
    let keep = best(
        &edges,
        |edge| (interaction(edge), without_submenus(&edge.selector)),
        |edge| (without_submenus(&edge.selector) == edge.selector) != (edge.from == edge.to),
    );
    kept(edges, keep)
}

/// Of the controls of one kind that do the same under the same condition, the most stable stay.
pub(crate) fn prefer_stable(edges: Vec<Edge>) -> Vec<Edge> {
    let keep = best(
        &edges,
        |edge| (interaction(edge), control(&edge.selector), &edge.condition),
        |edge| stability(&edge.selector),
    );
    kept(edges, keep)
}

fn interaction(edge: &Edge) -> (EdgeKind, [&str; 4]) {
    (edge.kind, [&edge.from, &edge.to, &edge.event, &edge.source.file])
}

/// For each edge, whether none in its group has more merit.
fn best<'a, G: Hash + Eq, M: Ord + Copy>(
    edges: &'a [Edge],
    group: impl Fn(&'a Edge) -> G,
    merit: impl Fn(&Edge) -> M,
) -> Vec<bool> {
    let rated: Vec<_> = edges.iter().map(|edge| (group(edge), merit(edge))).collect();
    let mut highest = FxHashMap::default();
    for (group, merit) in &rated {
        let known = highest.entry(group).or_insert(merit);
        *known = merit.max(known);
    }
    rated.iter().map(|(group, merit)| highest[group] == merit).collect()
}

pub(crate) fn kept(edges: Vec<Edge>, keep: Vec<bool>) -> Vec<Edge> {
    edges.into_iter().zip(keep).filter_map(|(edge, keep)| keep.then_some(edge)).collect()
}
