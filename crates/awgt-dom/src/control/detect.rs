//! Which elements are controls, given what lies above and below them.

use rustc_hash::FxHashSet;
use url::Url;

use super::markup;
use crate::repeats::Repeats;
use crate::tooling::is_tool;
use crate::{ControlKind, NodeRef, Traits};

/// An element with more pieces than this that is no item only listens on behalf of them.
const MOST_PIECES: u32 = 6;
/// The same for an item, such as a wide row.
const MOST_ITEM_PIECES: u32 = 40;

pub(super) struct Found<'a> {
    pub(super) node: NodeRef<'a>,
    pub(super) kind: ControlKind,
    pub(super) guessed: bool,
    pub(super) disabled: bool,
}

/// What a node's descendants are.
#[derive(Clone, Copy, Default)]
struct Below {
    /// Elements that are controls by markup or listener.
    controls: u32,
    /// The most pieces that one reachable, declared control has.
    widest_declared: u32,
    /// Whether a `label` around it has a field to act on.
    has_field: bool,
}

/// What a node's ancestors are.
#[derive(Clone, Copy, Default)]
struct Above<'a> {
    /// The innermost one that takes clicks as a whole.
    owner: Option<NodeRef<'a>>,
    /// Whether one listens on behalf of its descendants.
    delegated: bool,
    disabled: bool,
}

struct Detector<'a> {
    repeats: &'a Repeats,
    below: Vec<Below>,
    field_ids: FxHashSet<&'a str>,
}

/// Every control and every disabled button, in document order.
pub(super) fn controls<'a>(root: NodeRef<'a>, url: &Url, repeats: &'a Repeats) -> Vec<Found<'a>> {
    let is_drawn = |node: NodeRef<'_>| !node.is_text() && !node.has(Traits::UNRENDERED);
    let declare = |node| if is_drawn(node) { markup::declared_kind(node, url) } else { None };
    let mut declared: Vec<_> = root.subtree().map(declare).collect();
    let detector = Detector::new(root, repeats, &declared);
    let mut above = vec![Above::default(); root.size()];
    let mut found = Vec::new();
    let nodes = root.walk(|node| node.is_field() || is_tool(node));
    for node in nodes.filter(|node| is_drawn(*node) && !is_tool(*node)) {
        let mut state = node.parent().map(|parent| above[parent.index()]).unwrap_or_default();
        state.disabled |= markup::is_disabled(node);
        let usable = !state.disabled && !node.has(Traits::COVERED);
        let reachable = usable && !node.is_out_of_reach();

        let click = detector.click(node, declared[node.index()].take(), state);
        let acts_whole = click.as_ref().is_some_and(|(_, guessed)| !guessed);
        if acts_whole || detector.is_label_of_field(node) || node.role() == Some("link") {
            state.owner = Some(node);
        } else if node.has(Traits::ON_CLICK) {
            state.delegated = true;
        }
        above[node.index()] = state;

        if state.disabled && !node.has(Traits::COVERED) && node.role() == Some("button") {
            found.push(Found { node, kind: ControlKind::Button, guessed: false, disabled: true });
        }
        // The driver reaches a styled box through its label.
        let by_label = usable && node.is_input(&["checkbox", "radio", "file"]);
        let click = click.filter(|_| reachable || by_label);
        let others = reachable.then(|| detector.gestures(node)).into_iter().flatten();
        found.extend(click.into_iter().chain(others).map(|(kind, guessed)| Found {
            node,
            kind,
            guessed,
            disabled: false,
        }));
    }
    found
}

impl<'a> Detector<'a> {
    fn new(root: NodeRef<'a>, repeats: &'a Repeats, declared: &[Option<ControlKind>]) -> Self {
        let mut below = vec![Below::default(); root.size()];
        let mut field_ids = FxHashSet::default();
        for node in root.subtree().rev().filter(|node| !node.is_text()) {
            let Some(parent) = node.parent() else { continue };
            let own = below[node.index()];
            let is_declared = declared[node.index()].is_some();
            let is_field = is_declared && node.is_field();
            let sum = &mut below[parent.index()];
            sum.controls += own.controls + u32::from(is_declared || markup::listens(node));
            sum.has_field |= own.has_field || is_field;
            sum.widest_declared = sum.widest_declared.max(own.widest_declared);
            if is_declared && !node.is_out_of_reach() {
                sum.widest_declared = sum.widest_declared.max(repeats.pieces(node).max(1));
            }
            if is_field {
                field_ids.extend(node.node().attribute("id"));
            }
        }
        Self { repeats, below, field_ids }
    }

    /// How a click or typing uses the element, and whether that is a guess.
    fn click(
        &self,
        node: NodeRef<'a>,
        declared: Option<ControlKind>,
        above: Above<'a>,
    ) -> Option<(ControlKind, bool)> {
        let is_native = matches!(node.tag(), "a" | "button" | "summary") || node.is_field();
        let pieces = self.repeats.pieces(node);
        // `<li onclick><a href>` is one control, and the inner one says more.
        if !is_native && self.below[node.index()].widest_declared >= pieces.max(1) {
            return None;
        }
        let is_all_of_owner = above.owner.is_some_and(|owner| self.repeats.pieces(owner) == pieces);
        if let Some(kind) = declared {
            let in_link = above.owner.is_some_and(|owner| owner.tag() == "a");
            let guessed = kind == ControlKind::Button && markup::only_scrolls(node);
            return (!(in_link && is_all_of_owner) || node.is_field()).then_some((kind, guessed));
        }
        if node.role() == Some("link") || node.is_field() || self.is_label_of_field(node) {
            return None;
        }
        let guessed = match above.owner {
            // Only a part with a listener of its own stands out, like the cross on a tab.
            Some(owner) => {
                let is_sealed = matches!(owner.tag(), "a" | "button" | "label");
                let stands_out = node.has(Traits::ON_CLICK) && !is_sealed && !is_all_of_owner;
                (stands_out && !self.only_delegates(node)).then_some(false)
            }
            None if markup::listens(node) => (!self.only_delegates(node)).then_some(false),
            None => (above.delegated && self.may_be_target(node)).then_some(true),
        };
        guessed.map(|guessed| (ControlKind::Button, guessed))
    }

    /// The ways to use it other than a click.
    fn gestures(&self, node: NodeRef<'a>) -> impl Iterator<Item = (ControlKind, bool)> {
        let gestures = [
            (Traits::ON_HOVER, ControlKind::Hover),
            (Traits::ON_DOUBLE_CLICK, ControlKind::DoubleClick),
            (Traits::ON_CONTEXT_MENU, ControlKind::RightClick),
            (Traits::SCROLLS, ControlKind::Scroll),
        ];
        gestures.into_iter().filter_map(move |(sign, kind)| {
            let guessed =
                match kind {
                    _ if node.is_field() => None,
                    ControlKind::Scroll => node.has(sign).then_some(false),
                    // A menu that is open or only invisible may hold any number of entries.
                    ControlKind::Hover => (node.has(sign) && !markup::is_root(node))
                        .then(|| self.only_delegates(node)),
                    _ if node.has(sign) => (!self.only_delegates(node)).then_some(false),
                    _ => (self.repeats.at(node).is_some() && self.is_served(node, sign))
                        .then_some(true),
                };
            Some((kind, guessed?))
        })
    }

    /// Whether its listener is there for its descendants.
    fn only_delegates(&self, node: NodeRef<'a>) -> bool {
        let pieces = self.repeats.pieces(node);
        if markup::is_holder(node) {
            return true;
        }
        if node.has(Traits::POINTER) || self.repeats.at(node).is_some() {
            return pieces > MOST_ITEM_PIECES;
        }
        let is_target = |child: NodeRef<'a>| {
            let is_entry = self.repeats.at(child).is_some_and(|item| item.count > 2);
            self.repeats.pieces(child) > 0 && (is_entry || markup::is_marked(child))
        };
        pieces > MOST_PIECES
            || self.below[node.index()].controls > 2
            || node.children().filter(|child| is_target(*child)).count() > 1
    }

    /// Whether the list or table that it is in has a listener of this kind.
    fn is_served(&self, node: NodeRef<'a>, sign: Traits) -> bool {
        let reach = if node.tag() == "tr" { 2 } else { 1 };
        let mut holders = node.ancestors().take(reach);
        holders.any(|holder| {
            holder.has(sign) && !markup::is_root(holder) && self.only_delegates(holder)
        })
    }

    /// Whether a listener further up may be waiting for clicks on this plain element.
    fn may_be_target(&self, node: NodeRef<'a>) -> bool {
        let pieces = self.repeats.pieces(node);
        let is_leaf = pieces <= 2 && node.size() <= 6 && self.below[node.index()].controls == 0;
        let is_entry = self.repeats.at(node).is_some() && pieces <= MOST_ITEM_PIECES;
        let is_prose = node.is_heading() || matches!(node.tag(), "p" | "label");
        let is_child = pieces > 0 && (is_entry || is_leaf) && !is_prose;
        !markup::is_holder(node)
            && ((is_child && self.is_served(node, Traits::ON_CLICK))
                || ((is_leaf || is_entry) && markup::is_marked(node)))
    }

    /// Whether a click on it goes to a field that is a control itself.
    fn is_label_of_field(&self, node: NodeRef<'a>) -> bool {
        node.tag() == "label"
            && (self.below[node.index()].has_field || self.field_ids.contains(node.attr("for")))
    }
}
