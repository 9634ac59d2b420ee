//! What a page shows at one moment.

use std::sync::Arc;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::{Node, NodeId};

/// The rendered part of a page, as a flat tree in document order.
///
/// Node 0 is the root. Open shadow roots are flattened as they are drawn, and a same-origin frame's
/// content hangs under its `iframe`. Subtrees that are not rendered are left out, but for
/// inputs that something else is drawn in place of, and see [`UNRENDERED`](crate::Traits::UNRENDERED).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The page's address.
    pub url: Url,
    /// The document's title.
    pub title: String,
    /// Every parent comes before its children, and every subtree is one run of nodes.
    pub nodes: Vec<Node>,
    /// The addresses of links that are in the document but not rendered, as in a closed menu.
    pub hidden_links: Vec<CompactString>,
}

impl Snapshot {
    /// A page that shows nothing.
    pub fn empty(url: Url) -> Arc<Self> {
        Arc::new(Self { url, title: String::new(), nodes: Vec::new(), hidden_links: Vec::new() })
    }

    /// The node with this id, if the snapshot has it.
    pub fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(id.index())
    }

    /// Every node with its id, in document order.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        (0..).map(NodeId).zip(&self.nodes)
    }

    /// The node's parent, its parent's parent, and so on up to the root.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = (NodeId, &Node)> {
        // `parent < child` ends the walk even on a malformed snapshot.
        let parent_of = |child: NodeId| {
            let parent = self.get(child)?.parent.filter(|parent| *parent < child)?;
            Some((parent, self.get(parent)?))
        };
        std::iter::successors(parent_of(id), move |(id, _)| parent_of(*id))
    }

    /// Everything below the node, in document order.
    pub fn descendants(&self, id: NodeId) -> impl Iterator<Item = (NodeId, &Node)> {
        let first = id.0.saturating_add(1);
        (first..=u32::MAX)
            .map(NodeId)
            .zip(self.nodes.get(first as usize..).unwrap_or_default())
            .take_while(move |(_, node)| node.parent.is_some_and(|parent| parent >= id))
    }
}
