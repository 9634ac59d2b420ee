//! Each rule on a small graph, and what holds for any graph.

#![cfg(test)]

mod properties;
mod rules;

use awgt_graph::{Edge, Graph, Source};
use awgt_normalize::{Options, normalize};

fn click(from: &str, to: &str, selector: &str) -> Edge {
    Edge::click(from, to, selector, Source::new("Menu.vue", 1))
}

fn normalized(edges: impl Into<Vec<Edge>>) -> Vec<Edge> {
    normalize(Graph { edges: edges.into(), ..Graph::default() }, Options::default()).edges
}
