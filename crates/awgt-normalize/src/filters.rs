//! Rules that drop edges which take a user nowhere.

use awgt_graph::{Edge, EdgeKind, Flavor, RoutePattern};
use rustc_hash::FxHashSet;

use crate::duplicates::kept;
use crate::selectors::opens_a_menu;

/// Drops the edges that say how routes nest, and those of a catch-all's redirect, which start on
/// no page. The graph's `redirects` still has the latter.
pub(crate) fn drop_structural(mut edges: Vec<Edge>, flavor: Flavor) -> Vec<Edge> {
    let is_catch_all = |pattern: &str| {
        ["*", "/*"].contains(&pattern)
            || RoutePattern::parse(pattern, flavor).is_ok_and(|pattern| pattern.is_catch_all())
    };
    let is_fallback = |edge: &Edge| edge.kind == EdgeKind::Redirect && is_catch_all(&edge.from);
    edges.retain(|edge| !edge.is_structural() && !is_fallback(edge));
    edges
}

/// Drops the edges from a page to itself, except those that open a submenu or a drop-down.
pub(crate) fn drop_self_loops(edges: Vec<Edge>) -> Vec<Edge> {
    let openers: FxHashSet<_> = edges.iter().flat_map(|edge| &edge.via).collect();
    let opens = |edge: &Edge| openers.contains(&edge.selector) || opens_a_menu(&edge.selector);
    let keep = edges.iter().map(|edge| edge.from != edge.to || opens(edge)).collect();
    kept(edges, keep)
}
