//! The graph through its public interface.

#![cfg(test)]

mod addresses;
mod drawing;
mod json;
mod queries;
mod routes;

use awgt_graph::{Edge, Graph, Page, Source};

/// A graph with a link for each pair, in a file that is named after its start.
fn graph(pages: &[&str], links: &[(&str, &str)]) -> Graph {
    let link = |&(from, to): &(&str, &str)| Edge::click(from, to, "a", Source::new(from, 1));
    Graph {
        pages: pages.iter().copied().map(Page::new).collect(),
        edges: links.iter().map(link).collect(),
        ..Graph::default()
    }
}
