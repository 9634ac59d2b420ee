//! Moving about in a snapshot in constant time.

use std::ops::Deref;

use crate::{Node, NodeId, Traits};

/// Each node's parent and the end of its subtree.
///
/// It is a proper tree even for a malformed snapshot: a node with an impossible parent hangs under
/// the root.
#[derive(Clone, Debug)]
pub(crate) struct Index {
    parents: Vec<u32>,
    ends: Vec<u32>,
}

impl Index {
    pub(crate) fn new(nodes: &[Node]) -> Self {
        let count = u32::try_from(nodes.len()).unwrap_or(u32::MAX);
        let mut parents = Vec::with_capacity(nodes.len());
        let mut ends = vec![count; nodes.len()];
        let mut open: Vec<u32> = Vec::new();
        for (id, node) in (0..count).zip(nodes) {
            let is_over = |last: &mut u32| *last != 0 && node.parent != Some(NodeId(*last));
            while let Some(closed) = open.pop_if(is_over) {
                ends[closed as usize] = id;
            }
            parents.push(open.last().copied().unwrap_or(0));
            open.push(id);
        }
        Self { parents, ends }
    }

    /// The root of `nodes`, which must be those that the index was made from.
    pub(crate) fn root<'a>(&'a self, nodes: &'a [Node]) -> Option<NodeRef<'a>> {
        (!nodes.is_empty()).then_some(NodeRef { nodes, links: self, id: 0 })
    }
}

/// A node together with its place in the page. It dereferences to the [`Node`].
#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    nodes: &'a [Node],
    links: &'a Index,
    id: u32,
}

impl<'a> NodeRef<'a> {
    /// The node's id.
    pub fn id(self) -> NodeId {
        NodeId(self.id)
    }

    /// The node itself, for as long as the snapshot lives.
    pub fn node(self) -> &'a Node {
        &self.nodes[self.index()]
    }

    /// The tag in lower case.
    pub fn tag(self) -> &'a str {
        &self.node().tag
    }

    /// The attribute's value, or an empty text if there is none.
    pub fn attr(self, name: &str) -> &'a str {
        self.node().attribute(name).unwrap_or_default()
    }

    /// Whether the attribute is there, with any value.
    pub fn has_attr(self, name: &str) -> bool {
        self.attribute(name).is_some()
    }

    /// Whether it has any of these traits.
    pub fn has(self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }

    /// Whether this is an `input` of one of these types.
    pub fn is_input(self, types: &[&str]) -> bool {
        self.tag() == "input" && {
            let own = self.attr("type");
            types.iter().any(|other| own.eq_ignore_ascii_case(other))
        }
    }

    /// Whether this is `html` or `body`.
    pub fn is_page(self) -> bool {
        matches!(self.tag(), "html" | "body")
    }

    /// `None` for the root.
    pub fn parent(self) -> Option<Self> {
        (self.id != 0).then(|| self.at(self.links.parents[self.index()]))
    }

    /// The parent, its parent, and so on up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// The elements and runs of text right below it.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let inside = move |id: u32| (id < self.end()).then(|| self.at(id));
        std::iter::successors(inside(self.id + 1), move |child| inside(child.end()))
    }

    /// The node and everything below it, in document order.
    pub fn subtree(self) -> impl DoubleEndedIterator<Item = Self> {
        (self.id..self.end()).map(move |id| self.at(id))
    }

    /// Like [`subtree`](Self::subtree), but without what lies below a node that is `opaque`.
    pub fn walk(self, opaque: impl Fn(Self) -> bool) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |node| {
            let next = if opaque(*node) { node.end() } else { node.id + 1 };
            (next < self.end()).then(|| self.at(next))
        })
    }

    /// How many nodes its subtree has, itself included.
    pub fn size(self) -> usize {
        (self.end() - self.id) as usize
    }

    /// Whether the other node is this one or lies below it.
    pub fn contains(self, other: NodeId) -> bool {
        (self.id..self.end()).contains(&other.0)
    }

    /// Another node of the same snapshot.
    pub(crate) fn other(self, id: NodeId) -> Option<Self> {
        (id.index() < self.links.ends.len()).then(|| self.at(id.0))
    }

    pub(crate) fn index(self) -> usize {
        self.id as usize
    }

    fn end(self) -> u32 {
        self.links.ends[self.index()]
    }

    fn at(self, id: u32) -> Self {
        Self { id, ..self }
    }
}

impl Deref for NodeRef<'_> {
    type Target = Node;

    fn deref(&self) -> &Node {
        self.node()
    }
}

impl PartialEq for NodeRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for NodeRef<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "<{}> at {}", self.tag, self.id)
    }
}
