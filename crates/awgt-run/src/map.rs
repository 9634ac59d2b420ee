//! The app's routes and the ways between them, as a run found them to be.

use std::collections::{BTreeMap, BTreeSet};

use awgt_dom::Step;
use awgt_graph::{Edge, EdgeKind, Graph};
use serde::{Deserialize, Serialize};

use crate::FORMAT;

/// What one step showed of the app's routes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct RouteRecord {
    /// Routes that the running app has and that were not known before.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub learnt: Vec<String>,
    /// The route that the tab has come to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reached: Option<String>,
    /// The graph's edges that led where they say, by index.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub confirmed: Vec<usize>,
    /// Those whose element was used and did not.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failed: Vec<usize>,
    /// A way between two routes that the graph does not have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub found: Option<FoundEdge>,
}

/// A way between two routes that only the running app showed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FoundEdge {
    /// The route that it starts from.
    pub from: String,
    /// The route that it led to.
    pub to: String,
    /// The step that did it.
    pub step: Step,
}

/// The content of `map.json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Map {
    /// See [`FORMAT`].
    pub format: u32,
    /// Every known route, sorted.
    pub pages: Vec<MapPage>,
    /// The graph's edges that an element causes, then those found at run time.
    pub edges: Vec<MapEdge>,
}

/// A route in a [`Map`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MapPage {
    /// Its pattern.
    pub path: String,
    /// Whether the run came to it.
    pub reached: bool,
    /// Whether the graph has it, and not only the running app.
    pub in_source: bool,
}

/// An edge in a [`Map`], with what the run made of it as its `status`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum MapEdge {
    /// Its element led where the graph says.
    Confirmed(Edge),
    /// Its element was used, and never led there.
    Failed(Edge),
    /// Its element was not used on that page.
    Untried(Edge),
    /// The graph does not have it.
    RunTime(FoundEdge),
}

/// How many of the app's routes a run reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RouteCount {
    /// How many are known, from the source or from the running app.
    pub total: usize,
    /// How many the run came to.
    pub reached: usize,
    /// The others, sorted.
    pub not_reached: Vec<String>,
}

/// The fold from journal entries to a map.
#[derive(Debug, Default)]
pub(crate) struct Routes {
    edges: Vec<Edge>,
    pages: BTreeMap<String, MapPage>,
    confirmed: BTreeSet<usize>,
    failed: BTreeSet<usize>,
    found: Vec<FoundEdge>,
}

impl Routes {
    pub(crate) fn add_graph(&mut self, graph: Graph) {
        for page in graph.pages {
            self.page(page.path).in_source = true;
        }
        self.edges = graph.edges;
    }

    pub(crate) fn add(&mut self, record: RouteRecord) {
        for path in record.learnt {
            self.page(path);
        }
        if let Some(path) = record.reached {
            self.page(path).reached = true;
        }
        self.confirmed.extend(record.confirmed);
        self.failed.extend(record.failed);
        self.found.extend(record.found);
    }

    fn page(&mut self, path: String) -> &mut MapPage {
        self.pages.entry(path.clone()).or_insert(MapPage { path, reached: false, in_source: false })
    }

    /// `None` if no route is known.
    pub(crate) fn count(&self) -> Option<RouteCount> {
        let not_reached = self.pages.values().filter(|page| !page.reached);
        let not_reached: Vec<_> = not_reached.map(|page| page.path.clone()).collect();
        let total = self.pages.len();
        (total > 0).then_some(RouteCount { total, reached: total - not_reached.len(), not_reached })
    }

    pub(crate) fn map(&self) -> Option<Map> {
        let actions = self
            .edges
            .iter()
            .cloned()
            .enumerate()
            .filter(|(_, edge)| edge.kind == EdgeKind::Action);
        let judged = actions.map(|(index, edge)| {
            if self.confirmed.contains(&index) {
                MapEdge::Confirmed(edge)
            } else if self.failed.contains(&index) {
                MapEdge::Failed(edge)
            } else {
                MapEdge::Untried(edge)
            }
        });
        (!self.pages.is_empty()).then(|| Map {
            format: FORMAT,
            pages: self.pages.values().cloned().collect(),
            edges: judged.chain(self.found.iter().cloned().map(MapEdge::RunTime)).collect(),
        })
    }
}
