//! Edges between the pages of different roles.
//!
//! A script that builds one menu `if (isAdmin)` and another `else` sorts pages into groups. The
//! menu is on every page, so the raw graph has each group's entries on the other's pages too.

use std::collections::BTreeMap;

use awgt_graph::Edge;
use rustc_hash::FxHashMap;

const MARK: &str = "CROSS_ROLE:";

/// The arms that have a menu entry for a page, each with that entry's condition.
type Arms<'a> = BTreeMap<u32, Option<&'a str>>;

/// Marks each menu entry whose two pages are both in branches of its chain, and never in the same.
pub(crate) fn mark(mut edges: Vec<Edge>) -> Vec<Edge> {
    let mut groups: FxHashMap<_, Arms> = FxHashMap::default();
    for edge in &edges {
        let Some(branch) = edge.branch else { continue };
        let arms = groups.entry((&edge.source.file, branch.group, &edge.to)).or_default();
        let condition = arms.entry(branch.arm).or_default();
        *condition = condition.or(edge.condition.as_deref().filter(|it| !is_mark(it)));
    }
    let mark_for = |edge: &Edge| {
        let group = edge.branch.filter(|_| !is_marked(edge))?.group;
        let arms = |page| groups.get(&(&edge.source.file, group, page));
        let (from, to) = (arms(&edge.from)?, arms(&edge.to)?);
        let is_shared = from.keys().any(|arm| to.contains_key(arm));
        (!is_shared).then(|| format!("{MARK} {} -> {}", describe(from), describe(to)))
    };
    let marks: Vec<_> = edges.iter().map(mark_for).collect();
    for (edge, mark) in edges.iter_mut().zip(marks) {
        edge.condition = mark.or(edge.condition.take());
    }
    edges
}

/// Whether an edge crosses groups, be it by [`mark`], by its routes' `meta` or by a model's word.
pub(crate) fn is_marked(edge: &Edge) -> bool {
    edge.condition.as_deref().is_some_and(is_mark)
}

pub(crate) fn is_mark(condition: &str) -> bool {
    condition.contains(MARK)
}

fn describe(arms: &Arms) -> String {
    let names = arms
        .iter()
        .map(|(arm, condition)| condition.map_or_else(|| format!("branch {arm}"), str::to_owned));
    names.collect::<Vec<_>>().join(" || ")
}
