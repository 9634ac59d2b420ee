//! What a submission has to click besides its fields and its button.

use awgt_dom::{Action, Control, ControlKind, Intent, NodeRef, Outline, Step};

use crate::Form;

/// How many of a form's tabs are searched for a complaint.
const MOST_TABS: usize = 12;

/// A field may open a dialog to choose from. This takes the first entry of its list, and with no
/// list, or if that was tried, closes it.
pub(super) fn answer_dialog(page: &Outline, may_choose: bool) -> Option<Step> {
    let buttons = || page.controls().iter().filter(|control| control.kind == ControlKind::Button);
    let is_entry = |control: &&Control| {
        let around = page.node(control.node).into_iter().flat_map(NodeRef::ancestors);
        may_choose
            && control.intent == Intent::Look
            && !control.name.is_empty()
            && around.take(3).any(|part| matches!(part.role(), Some("list" | "row")))
    };
    let closer = || buttons().find(|control| control.intent == Intent::Dismiss);
    page.action(buttons().find(is_entry).or_else(closer)?).map(Step::from)
}

/// The clicks that show each of the form's tabs, the last first.
pub(super) fn tabs(page: &Outline, form: &Form) -> Vec<Step> {
    let is_tab = |part: &NodeRef<'_>| {
        part.role() == Some("tab")
            || ["data-toggle", "data-bs-toggle"].iter().any(|name| part.attr(name) == "tab")
    };
    let parts = page.node(form.node).into_iter().flat_map(NodeRef::subtree);
    let click = |tab: NodeRef<'_>| Action::Click { target: page.locator(tab.id()) }.into();
    let mut clicks: Vec<_> = parts.filter(is_tab).take(MOST_TABS).map(click).collect();
    clicks.reverse();
    clicks
}
