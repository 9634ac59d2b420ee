//! Finding pages, and ways to them.

use petgraph::algo::astar;
use petgraph::graphmap::DiGraphMap;
use rustc_hash::FxHashSet;

use crate::{Edge, EdgeKind, Graph, Page, RouteTable};

impl Graph {
    /// The pages' patterns and aliases. A match's `index` is into [`Graph::pages`].
    pub fn route_table(&self) -> RouteTable {
        let patterns = self.pages.iter().enumerate().flat_map(|(index, page)| {
            std::iter::once(&page.path).chain(&page.aliases).map(move |path| (index, path))
        });
        RouteTable::numbered(self.router.flavor, patterns)
    }

    /// The page that matches a path, or else the first one that a redirect leads to from there.
    ///
    /// It builds a table for each call. For many paths, keep a [`Graph::route_table`].
    pub fn page_at(&self, path: &str) -> Option<&Page> {
        if let Some(found) = self.route_table().resolve(path) {
            return self.pages.get(found.index);
        }
        let redirects = self.redirects.iter().map(|redirect| &redirect.from);
        let found = RouteTable::new(self.router.flavor, redirects).resolve(path)?;
        let target = self.redirects.get(found.index)?.to.first()?;
        self.pages.iter().find(|page| page.path == *target)
    }

    /// The edges that take a user from one page to another in the fewest actions, submenus counted.
    ///
    /// Guards and steps back are left out, since a user cannot choose where they lead.
    pub fn shortest_path(&self, from: &str, to: &str) -> Option<Vec<&Edge>> {
        let mut ways = DiGraphMap::<&str, &Edge>::new();
        for page in &self.pages {
            ways.add_node(&page.path);
        }
        for edge in &self.edges {
            let Some(cost) = actions(edge) else { continue };
            let known = ways.edge_weight(&edge.from, &edge.to).and_then(|known| actions(known));
            if known.is_none_or(|known| cost < known) {
                ways.add_edge(&edge.from, &edge.to, edge);
            }
        }
        let start = ways.nodes().find(|page| *page == from)?;
        let (_, pages) = astar(
            &ways,
            start,
            |page| page == to,
            |(_, _, edge)| actions(edge).unwrap_or_default(),
            |_| 0,
        )?;
        pages.windows(2).map(|step| ways.edge_weight(step[0], step[1]).copied()).collect()
    }

    /// The pages that nothing leads to: no element on another page, no redirect and no guard.
    /// The page at `/` is where visitors come in, and is never among them.
    pub fn unreachable_pages(&self) -> Vec<&Page> {
        let leads_on = |edge: &&Edge| {
            edge.from != edge.to && edge.kind != EdgeKind::Back && !edge.is_structural()
        };
        let reached: FxHashSet<&String> = (self.edges.iter().filter(leads_on).map(|edge| &edge.to))
            .chain(self.redirects.iter().flat_map(|redirect| &redirect.to))
            .chain(self.page_at("/").map(|page| &page.path))
            .collect();
        self.pages.iter().filter(|page| !reached.contains(&page.path)).collect()
    }
}

/// How many actions an edge takes, if a user can take it at will.
fn actions(edge: &Edge) -> Option<usize> {
    match edge.kind {
        _ if edge.is_structural() => None,
        EdgeKind::Action => Some(1 + edge.via.len()),
        EdgeKind::Redirect => Some(0),
        EdgeKind::Guard | EdgeKind::Back => None,
    }
}
