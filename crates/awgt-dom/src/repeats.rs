//! The repeated parts of a page: rows, cards, and the entries of lists and menus.

use crate::structure::Structure;
use crate::{NodeId, NodeRef, Traits, classes};

/// A plain list longer than this was not written entry by entry.
const LONG_LIST: u32 = 12;

/// One of several like siblings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    /// The part's root.
    pub node: NodeId,
    /// A hash of what it is made of. A row with an extra badge or button has another one.
    pub structure: u64,
    /// How many such siblings there are, itself included. A table's only row has 1.
    pub count: u32,
    /// Whether it shows a record of the app's data, as opposed to a menu's entry or a tab.
    pub is_record: bool,
}

/// The repeated parts of one snapshot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Repeats {
    /// For each node, the item that it is the root of.
    items: Vec<Option<Item>>,
    /// For each node, the innermost record around it, or else the innermost item.
    nearest: Vec<Option<NodeId>>,
    /// For each node, how many runs of text and widgets it shows.
    pieces: Vec<u32>,
}

impl Repeats {
    pub(crate) fn new(root: NodeRef<'_>, structure: &Structure) -> Self {
        let size = root.size();
        let mut repeats =
            Self { items: vec![None; size], nearest: vec![None; size], pieces: count_pieces(root) };
        let mut siblings = Vec::new();
        for parent in root.subtree() {
            repeats.inherit(parent);
            if parent.size() == 1 || matches!(parent.tag(), "select" | "svg") {
                continue;
            }
            siblings.clear();
            siblings.extend(parent.children().filter(|child| !child.is_text()));
            siblings.sort_by_key(|node| (structure.kind(*node), structure.subtree(*node)));
            for group in siblings.chunk_by(|a, b| structure.kind(*a) == structure.kind(*b)) {
                repeats.add_group(group, structure);
            }
        }
        repeats
    }

    /// The item that this node is the root of.
    pub(crate) fn at(&self, node: NodeRef<'_>) -> Option<Item> {
        self.items[node.index()]
    }

    /// The innermost record that holds the node, or else the innermost item.
    pub(crate) fn around(&self, node: NodeRef<'_>) -> Option<Item> {
        self.items[self.nearest[node.index()]?.index()]
    }

    /// How many runs of text and widgets the node shows. A button with one word counts once.
    pub(crate) fn pieces(&self, node: NodeRef<'_>) -> u32 {
        self.pieces[node.index()]
    }

    fn inherit(&mut self, node: NodeRef<'_>) {
        let outer = node.parent().and_then(|parent| self.around(parent));
        let nearest = match (self.at(node), outer) {
            (Some(own), Some(outer)) if outer.is_record && !own.is_record => Some(outer),
            (own, outer) => own.or(outer),
        };
        self.nearest[node.index()] = nearest.map(|item| item.node);
    }

    /// Takes siblings of one kind, sorted by their subtrees, as items if they are alike enough.
    fn add_group(&mut self, group: &[NodeRef<'_>], structure: &Structure) {
        let Some(&first) = group.first() else { return };
        if group.len() == 1 && first.tag() != "tr" {
            return;
        }
        let role = first.role();
        let is_row = role == Some("row");
        let is_entry = matches!(role, Some("listitem" | "article" | "option" | "treeitem"));
        let twins = group.chunk_by(|a, b| structure.subtree(*a) == structure.subtree(*b));
        let with_twin: usize = twins.map(<[_]>::len).filter(|count| *count > 1).sum();
        let is_column = matches!(role, Some("cell" | "gridcell" | "columnheader" | "rowheader"));
        if is_column || !(is_row || is_entry || with_twin * 2 > group.len()) {
            return;
        }
        let count = u32::try_from(group.len()).unwrap_or(u32::MAX);
        let rich = group.iter().filter(|node| self.pieces(**node) > 1).count() * 2 >= group.len();
        let is_record = if is_row {
            !is_header_row(first)
        } else {
            role == Some("option")
                || ((count > LONG_LIST || (rich && (is_entry || count > 2))) && !is_in_menu(first))
        };
        for node in group {
            let structure = structure.subtree(*node);
            self.items[node.index()] = Some(Item { node: node.id(), structure, count, is_record });
        }
    }
}

fn count_pieces(root: NodeRef<'_>) -> Vec<u32> {
    let mut pieces = vec![0; root.size()];
    for node in root.subtree().rev() {
        let below = pieces[node.index()];
        let own = match node.tag() {
            "title" => 0,
            "input" | "select" | "textarea" => 1,
            "a" | "button" | crate::Node::TEXT => below.max(1),
            _ if node.has(Traits::ON_CLICK) => below.max(1),
            _ => below,
        };
        pieces[node.index()] = own;
        if let Some(parent) = node.parent() {
            pieces[parent.index()] += own;
        }
    }
    pieces
}

fn is_header_row(row: NodeRef<'_>) -> bool {
    row.parent().is_some_and(|parent| parent.tag() == "thead")
        || row.children().all(|cell| cell.role() == Some("columnheader"))
}

fn is_in_menu(entry: NodeRef<'_>) -> bool {
    let mut around = std::iter::once(entry).chain(entry.ancestors()).take(4);
    around.any(|node| {
        matches!(node.role(), Some("menu" | "menubar" | "tablist" | "toolbar" | "navigation"))
            || (!node.is_page()
                && classes::names_a(node, &["menu", "nav", "navbar", "tabs", "toolbar"]))
    })
}
