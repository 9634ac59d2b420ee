//! A snapshot, understood.

use std::sync::Arc;

use crate::control::Controls;
use crate::repeats::Repeats;
use crate::structure::Structure;
use crate::tree::Index;
use crate::{Action, Control, ControlKind, Item, Locator, NodeId, NodeRef, Snapshot, Traits};

/// A page's controls, names and structure. Making one takes time in proportion to the page's size.
///
/// A node that the snapshot does not have has no role, name or text.
#[derive(Clone, Debug)]
pub struct Outline {
    snapshot: Arc<Snapshot>,
    index: Index,
    structure: Structure,
    repeats: Repeats,
    controls: Controls,
}

impl Outline {
    /// Analyses a snapshot.
    pub fn new(snapshot: Arc<Snapshot>) -> Self {
        let index = Index::new(&snapshot.nodes);
        let analyse = |root| {
            let structure = Structure::new(root);
            let repeats = Repeats::new(root, &structure);
            let controls = crate::control::find(root, &snapshot.url, &structure, &repeats);
            (structure, repeats, controls)
        };
        let (structure, repeats, controls) =
            index.root(&snapshot.nodes).map(analyse).unwrap_or_default();
        Self { snapshot, index, structure, repeats, controls }
    }

    /// What this was made from.
    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.snapshot
    }

    /// The root, unless the page has no nodes.
    pub fn root(&self) -> Option<NodeRef<'_>> {
        self.index.root(&self.snapshot.nodes)
    }

    /// The node with this id, as a place to move about from.
    pub fn node(&self, id: NodeId) -> Option<NodeRef<'_>> {
        self.root()?.other(id)
    }

    /// What a person could use now, in document order. One node may give several controls, such as
    /// a click and a hover.
    pub fn controls(&self) -> &[Control] {
        &self.controls.usable
    }

    /// The buttons that are disabled for now, as a form's often is until the form is filled.
    pub fn disabled_buttons(&self) -> &[Control] {
        &self.controls.disabled
    }

    /// What uses the control. Fields have no such action, since they need a value.
    pub fn action(&self, control: &Control) -> Option<Action> {
        let target = || self.locator(control.node);
        Some(match control.kind {
            ControlKind::Link(_) | ControlKind::Button | ControlKind::Toggle => {
                Action::Click { target: target() }
            }
            ControlKind::Hover => Action::Hover { target: target() },
            ControlKind::DoubleClick => Action::DoubleClick { target: target() },
            ControlKind::RightClick => Action::RightClick { target: target() },
            ControlKind::Scroll => Action::Scroll { target: (control.node.0 != 0).then(target) },
            ControlKind::TextField | ControlKind::Select | ControlKind::File => return None,
        })
    }

    /// The node's ARIA role.
    pub fn role(&self, id: NodeId) -> Option<&str> {
        self.node(id)?.role()
    }

    /// The node's accessible name, cut after 80 letters.
    pub fn name(&self, id: NodeId) -> String {
        self.node(id).map(NodeRef::name).unwrap_or_default()
    }

    /// The text below the node, cut after 2,000 letters.
    pub fn text(&self, id: NodeId) -> String {
        self.node(id).map(NodeRef::shown_text).unwrap_or_default()
    }

    /// The innermost record that holds the node, or else the innermost repeated part.
    pub fn item(&self, id: NodeId) -> Option<Item> {
        self.repeats.around(self.node(id)?)
    }

    /// The dialog on top, if one is open.
    pub fn dialog(&self) -> Option<NodeId> {
        let is_open = |node: &NodeRef<'_>| {
            node.is_dialog() && !node.has(Traits::COVERED) && !node.is_out_of_reach()
        };
        self.root()?.subtree().rev().find(is_open).map(NodeRef::id)
    }

    /// Whether a dialog or a backdrop lies over the page.
    pub fn is_covered(&self) -> bool {
        self.dialog().is_some() || self.root().is_some_and(|root| root.has(Traits::COVERED))
    }

    /// The main heading of the dialog on top, or else of the page.
    pub fn heading(&self) -> String {
        let Some(root) = self.root() else { return String::new() };
        let dialog = self.dialog().and_then(|id| self.node(id));
        let main = root.subtree().find(|node| node.role() == Some("main"));
        let of_dialog = dialog.into_iter().flat_map(|node| [node.heading(), node.name()]);
        let of_page = main.into_iter().chain([root]).map(NodeRef::heading);
        of_dialog.chain(of_page).find(|heading| !heading.is_empty()).unwrap_or_default()
    }

    /// A locator that resolves to this element, here and on later visits.
    ///
    /// It searches the page, so make one for the control that is used, and not for each.
    pub fn locator(&self, id: NodeId) -> Locator {
        self.node(id).map_or_else(Locator::nothing, |node| Locator::new(node, &self.repeats))
    }

    /// A hash of the set of the page's paths: each element's tag, role and stable classes under its
    /// ancestors' tags. Text, ids, row counts, state classes and tooltips do not change it.
    pub fn structure(&self) -> u64 {
        self.structure.page
    }

    /// Whether the page shows no text, control or picture.
    pub fn is_blank(&self) -> bool {
        let shows = |node: NodeRef<'_>| match node.tag() {
            "img" | "svg" | "canvas" | "video" | "audio" | "iframe" | "embed" | "object"
            | "input" | "select" | "textarea" | "button" => !node.is_out_of_reach(),
            // Live regions for screen readers outlast the app that they belong to.
            _ => {
                node.is_text()
                    && !node.text.trim().is_empty()
                    && node.parent().is_some_and(|parent| parent.bounds.width != 1)
            }
        };
        let is_named = |control: &Control| !control.guessed && !control.name.is_empty();
        !self.root().is_some_and(|root| root.subtree().any(shows))
            && !self.controls().iter().any(is_named)
    }
}
