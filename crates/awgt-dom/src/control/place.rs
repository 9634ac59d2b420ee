//! What lies around each node.

use crate::NodeRef;

/// The innermost surroundings of a node, itself included.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place<'a> {
    pub(crate) dialog: Option<NodeRef<'a>>,
    pub(crate) form: Option<NodeRef<'a>>,
    /// The table cell, and its column.
    pub(crate) cell: Option<(NodeRef<'a>, u64)>,
    /// In a landmark that pages have in common.
    pub(crate) shared: bool,
    /// In a page's own content, where a `header` or `nav` is no such landmark.
    in_content: bool,
}

impl<'a> Place<'a> {
    pub(super) fn of_each(root: NodeRef<'a>) -> Vec<Self> {
        let mut places: Vec<Self> = Vec::with_capacity(root.size());
        let mut cells_so_far = vec![0; root.size()];
        for node in root.subtree() {
            let parent = node.parent().map(NodeRef::index);
            let mut place = parent.map(|parent| places[parent]).unwrap_or_default();
            if !node.is_text() {
                place.enter(node, &mut cells_so_far[parent.unwrap_or(0)]);
            }
            places.push(place);
        }
        places
    }

    fn enter(&mut self, node: NodeRef<'a>, cells_before: &mut u64) {
        let is_bar = |name| matches!(name, "sidebar" | "navbar" | "topbar");
        match node.role() {
            _ if node.is_dialog() => {
                (self.dialog, self.shared, self.in_content) = (Some(node), false, true);
            }
            Some("main") => (self.shared, self.in_content) = (false, true),
            Some("article") => self.in_content = true,
            Some("navigation" | "banner" | "contentinfo" | "complementary") => {
                self.shared |= !self.in_content;
            }
            Some("cell" | "gridcell" | "rowheader" | "columnheader") => {
                *cells_before += 1;
                self.cell = Some((node, *cells_before));
            }
            None if node.tag() == "div" && !self.in_content => {
                self.shared |= is_bar(node.attr("id")) || node.attr("class").split(' ').any(is_bar);
            }
            _ => {}
        }
        if node.tag() == "form" {
            self.form = Some(node);
        }
    }
}
