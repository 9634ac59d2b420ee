//! What a page offers a tester, blind to its data.

use std::mem::{Discriminant, discriminant};

use awgt_dom::{Control, ControlKind, NodeRef, Outline};

use crate::search::digest;

/// A toast has no more nodes than this. A larger part with such a class only holds toasts.
const LARGEST_NOTICE: usize = 40;

/// One thing that sets a state apart. A `place` is a digest of an element's and its ancestors' tags.
#[derive(Hash)]
enum Part {
    Control { place: u64, kind: Discriminant<ControlKind>, context: u64, name: Option<u64> },
    Dialog,
    Error,
}

/// A digest of the set of the page's parts, so fifty rows count as one.
pub(super) fn of(page: &Outline) -> u64 {
    let Some(root) = page.root() else { return 0 };
    let mut places = vec![None; root.size()];
    let mut has_error = false;
    for node in root.walk(is_notice).filter(|node| !node.is_text() && !is_notice(*node)) {
        let above = node.parent().and_then(|parent| places[parent.id().index()]);
        places[node.id().index()] = Some(digest((above, node.tag())));
        has_error = has_error || shows_error(node);
    }

    let controls = page.controls().iter().filter_map(|control| {
        // These depend on the amount of data, and on which values have a tooltip.
        if matches!(control.kind, ControlKind::Scroll | ControlKind::Hover) {
            return None;
        }
        Some(Part::Control {
            place: places[control.node.index()]?,
            kind: discriminant(&control.kind),
            context: control.context,
            name: telling_name(control, page.node(control.node)?),
        })
    });
    let others = [page.dialog().map(|_| Part::Dialog), has_error.then_some(Part::Error)];
    let mut parts: Vec<_> = controls.chain(others.into_iter().flatten()).map(digest).collect();
    parts.sort_unstable();
    parts.dedup();
    digest(parts)
}

/// Names often hold data, so only those count that say which field it is, or which menu or tab is
/// open.
fn telling_name(control: &Control, node: NodeRef<'_>) -> Option<u64> {
    if control.item.is_some_and(|item| item.is_record) {
        None
    } else if node.is_field() {
        (control.kind != ControlKind::Toggle).then_some(control.label)
    } else {
        let is_open = ["aria-expanded", "aria-selected"].iter().any(|it| node.attr(it) == "true");
        is_open.then_some(control.label)
    }
}

/// Whether it comes and goes by itself.
fn is_notice(node: NodeRef<'_>) -> bool {
    let names_one = |class: &str| class.ends_with("toast") || class.ends_with("snackbar");
    node.size() <= LARGEST_NOTICE
        && (matches!(node.attr("role"), "tooltip" | "status")
            || node.attr("class").split(' ').any(names_one))
}

fn shows_error(node: NodeRef<'_>) -> bool {
    let class = node.attr("class");
    let is_marked = node.attr("aria-invalid") == "true"
        || ["error", "Error", "invalid"].iter().any(|word| class.contains(word));
    // Many a form has an empty holder ready for each message.
    is_marked
        && !node.is_out_of_reach()
        && (node.is_field() || node.subtree().any(|part| part.is_text()))
}
