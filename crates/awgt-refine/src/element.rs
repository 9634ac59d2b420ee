//! Edges grouped by their element, which gives one from every page that shows it.

use std::collections::{BTreeMap, BTreeSet};

use awgt_graph::{Edge, EdgeKind, Source};

#[derive(Debug)]
pub(crate) struct Element {
    pub source: Source,
    pub selector: String,
    pub event: String,
    pub destinations: BTreeSet<String>,
    pub is_built_by_script: bool,
    /// Indices into the graph's edges.
    pub edges: Vec<usize>,
}

/// A checked answer about an element. It has no way to name a page.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub selector: String,
    pub condition: Option<String>,
}

/// Each file's elements by line. The order is fixed, so that prompts repeat and the cache serves.
pub(crate) fn by_file(edges: &[Edge]) -> BTreeMap<String, Vec<Element>> {
    let mut elements = BTreeMap::new();
    for (index, edge) in edges.iter().enumerate().filter(|(_, edge)| has_element(edge)) {
        let identity = (&edge.source, &edge.selector, &edge.event);
        let element = elements.entry(identity).or_insert_with(|| Element {
            source: edge.source.clone(),
            selector: edge.selector.clone(),
            event: edge.event.clone(),
            destinations: BTreeSet::new(),
            is_built_by_script: false,
            edges: Vec::new(),
        });
        element.destinations.insert(edge.to.clone());
        element.is_built_by_script |= edge.branch.is_some();
        element.edges.push(index);
    }
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for element in elements.into_values() {
        files.entry(element.source.file.clone()).or_default().push(element);
    }
    files
}

fn has_element(edge: &Edge) -> bool {
    matches!(edge.kind, EdgeKind::Action | EdgeKind::Back)
        && edge.selector != Edge::NO_ELEMENT
        && !edge.is_structural()
}

impl Element {
    /// Returns how many edges changed.
    ///
    /// A static condition stays: it is exact, and may depend on the page, which the model never sees.
    pub(crate) fn apply(&self, change: &Change, edges: &mut [Edge]) -> usize {
        let mut changed = 0;
        for &index in &self.edges {
            let edge = &mut edges[index];
            let gains_condition = edge.condition.is_none() && change.condition.is_some();
            changed += usize::from(gains_condition || edge.selector != change.selector);
            edge.selector.clone_from(&change.selector);
            if gains_condition {
                edge.condition.clone_from(&change.condition);
            }
        }
        changed
    }
}
