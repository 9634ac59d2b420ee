//! Hashes of what a page and its parts are made of, blind to what they say.

use rustc_hash::FxHashMap;

use crate::tooling::is_tool;
use crate::{NodeRef, Traits, classes, hash};

/// The structural hashes of one snapshot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Structure {
    /// For each node, its own tag, role, type and stable classes.
    kinds: Vec<u64>,
    /// For each node, its kind and the set of its children's subtrees.
    subtrees: Vec<u64>,
    /// The set of the page's paths.
    pub(crate) page: u64,
}

impl Structure {
    pub(crate) fn new(root: NodeRef<'_>) -> Self {
        let mut class_cache = FxHashMap::default();
        let (kinds, passing): (Vec<u64>, Vec<bool>) = root
            .subtree()
            .map(|node| {
                // Frameworks keep the whole page's state in the classes of `html` and `body`.
                let class = if node.is_page() { "" } else { node.attr("class") };
                let (classes, passing) = *class_cache.entry(class).or_insert_with(|| {
                    (classes::hash(class), !class.is_empty() && is_passing(node))
                });
                let kind = [node.tag(), node.attr("role"), node.attr("type")]
                    .into_iter()
                    .filter(|text| !text.is_empty())
                    .fold(classes, |sum, text| hash::mix(sum, hash::of_text(text)));
                // A button may be marked as the trigger of a tooltip by the same classes.
                let is_layer = matches!(node.tag(), "div" | "span") && !node.has(Traits::ON_CLICK);
                (kind, (passing && is_layer) || node.attr("role") == "tooltip" || is_tool(node))
            })
            .unzip();
        let page = of_page(root, &kinds, &passing);
        Self { subtrees: of_subtrees(root, &kinds), kinds, page }
    }

    pub(crate) fn kind(&self, node: NodeRef<'_>) -> u64 {
        self.kinds[node.index()]
    }

    pub(crate) fn subtree(&self, node: NodeRef<'_>) -> u64 {
        self.subtrees[node.index()]
    }
}

fn of_subtrees(root: NodeRef<'_>, kinds: &[u64]) -> Vec<u64> {
    let mut subtrees = kinds.to_vec();
    let mut below = Vec::new();
    for node in root.subtree().rev().filter(|node| node.size() > 1 && !is_opaque(*node)) {
        let children = node.children().filter(|child| !is_prose(*child));
        below.extend(children.map(|child| subtrees[child.index()]));
        if !below.is_empty() {
            subtrees[node.index()] = hash::mix(kinds[node.index()], hash::of_set(&mut below));
        }
    }
    subtrees
}

/// Hashes the set of (ancestors' tags, own kind) pairs, so fifty rows count as one.
fn of_page(root: NodeRef<'_>, kinds: &[u64], passing: &[bool]) -> u64 {
    let mut tag_paths = vec![0; kinds.len()];
    let mut paths = Vec::new();
    for node in root.walk(|node| is_opaque(node) || passing[node.index()]) {
        if node.is_text() || passing[node.index()] {
            continue;
        }
        let above = node.parent().map_or(0, |parent| tag_paths[parent.index()]);
        tag_paths[node.index()] = hash::mix(above, hash::of_text(node.tag()));
        // Many a closed dialog is only invisible, and the mere wrapper of a tooltip stays behind.
        let shows = !node.has(Traits::UNTOUCHABLE) && node.bounds.height > 0;
        let mut children = node.children().peekable();
        let only_wraps = children.peek().is_some() && children.all(|child| passing[child.index()]);
        if shows && !only_wraps && !is_prose(node) {
            paths.push(hash::mix(above, kinds[node.index()]));
        }
    }
    hash::of_set(&mut paths)
}

/// Whether what lies below it is data or drawing.
fn is_opaque(node: NodeRef<'_>) -> bool {
    matches!(node.tag(), "svg" | "select" | "pre") || node.has(Traits::EDITABLE)
}

/// Whether it is text, or the markup inside a sentence.
fn is_prose(node: NodeRef<'_>) -> bool {
    node.is_text()
        || matches!(node.tag(), "b" | "strong" | "em" | "mark" | "code" | "br" | "wbr" | "sup")
}

/// Whether its classes say that it comes and goes by itself.
fn is_passing(node: NodeRef<'_>) -> bool {
    classes::names_a(node, &["tooltip", "toast", "snackbar", "ripple", "spinner", "el-message"])
}
