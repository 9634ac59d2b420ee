#![doc = include_str!("../README.md")]

mod conditions;
mod cross_group;
mod duplicates;
mod filters;
mod selectors;
mod text;

use awgt_graph::Graph;

/// What [`normalize`] may do beyond its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Drop the edges between pages of different roles, which are otherwise only marked
    /// `CROSS_ROLE`. A user who opens such a page by its address can take them.
    pub drop_cross_group: bool,
}

/// Applies every rule to a graph's edges. Those that remain keep their order.
pub fn normalize(mut graph: Graph, options: Options) -> Graph {
    let mut edges = std::mem::take(&mut graph.edges);
    for edge in &mut edges {
        selectors::render_router_links(edge);
        selectors::anchor_submenu(edge);
        edge.condition = edge.condition.as_deref().and_then(conditions::standard);
    }
    // Before duplicates are merged, since each of them may speak for another branch.
    edges = cross_group::mark(edges);
    if options.drop_cross_group {
        edges.retain(|edge| !cross_group::is_marked(edge));
    }
    edges = filters::drop_structural(edges, graph.router.flavor);
    edges = duplicates::merge_identical(edges);
    edges = duplicates::drop_generic(edges);
    edges = duplicates::drop_submenu_variants(edges);
    edges = duplicates::prefer_stable(edges);
    edges = filters::drop_self_loops(edges);
    Graph { edges, ..graph }
}
