//! Which fields belong together.

use std::collections::BTreeMap;

use awgt_dom::{NodeId, NodeRef, Outline};
use rustc_hash::FxHashMap;

use crate::submit::Buttons;
use crate::{Field, FieldKind, widget};

/// How far up from a field outside any `form` its button is looked for.
const REACH: usize = 10;
/// How many optional fields with one key are kept. More are the further rows of a list.
const MOST_REPEATS: usize = 2;

/// Each form's element with its fields, in document order.
pub(crate) fn fields_by_form(
    page: &Outline,
    buttons: &Buttons<'_>,
) -> BTreeMap<NodeId, Vec<Field>> {
    let mut forms: BTreeMap<NodeId, Vec<Field>> = BTreeMap::new();
    let mut repeats: FxHashMap<(NodeId, String), usize> = FxHashMap::default();
    for field in widget::fields(page) {
        let Some(node) = page.node(field.node) else { continue };
        let Some(form) = declared_form(node).or_else(|| implied_form(page, node, &field, buttons))
        else {
            continue;
        };
        let fields = forms.entry(form.id()).or_default();
        if field.kind == FieldKind::Radio {
            let is_group = |other: &&mut Field| {
                other.kind == FieldKind::Radio
                    && page.node(other.node).is_some_and(|other| are_one_choice(node, other))
            };
            if let Some(group) = fields.iter_mut().rfind(is_group) {
                group.choices.push(field.node);
                continue;
            }
        }
        let count = repeats.entry((form.id(), field.key.clone())).or_default();
        *count += 1;
        let is_anonymous = field.key.is_empty() && field.kind != FieldKind::Checkbox;
        if *count <= MOST_REPEATS || field.required || is_anonymous {
            fields.push(field);
        }
    }
    forms
}

/// The `form` that a field or button says that it belongs to.
pub(crate) fn declared_form(node: NodeRef<'_>) -> Option<NodeRef<'_>> {
    if let Some(id) = node.node().attribute("form") {
        let mut page = node.ancestors().last()?.subtree();
        return page.find(|form| form.tag() == "form" && form.attr("id") == id);
    }
    let mut around = node.ancestors();
    around.find(|form| form.tag() == "form" || matches!(form.role(), Some("form" | "search")))
}

/// The dialog, or else the smallest part of the page, that holds the field and a button for it.
fn implied_form<'a>(
    page: &Outline,
    node: NodeRef<'a>,
    field: &Field,
    buttons: &Buttons<'_>,
) -> Option<NodeRef<'a>> {
    let is_typed = field.kind.is_line() || field.kind == FieldKind::Multiline;
    let row =
        page.item(field.node).filter(|item| item.is_record).and_then(|item| page.node(item.node));
    // A box in a list's row acts on that row, at once.
    if !is_typed && row.is_some_and(|row| matches!(row.role(), Some("row" | "listitem"))) {
        return None;
    }
    if let Some(dialog) = node.ancestors().find(|part| part.is_dialog()) {
        return Some(dialog);
    }
    let around = || within_landmark(node).take(REACH);
    let with_submit = around().find(|part| buttons.has_submit(*part));
    let with_button = || around().take(3).find(|part| buttons.has_any(*part)).filter(|_| is_typed);
    with_submit.or_else(with_button).or_else(|| {
        // With no button at all, a password still goes with the name before it.
        let has_password = |part: &NodeRef<'_>| {
            part.size() < 80
                && part.subtree().any(|other| other.is_input(&["password"]))
                && part.subtree().filter(|other| other.is_field()).count() > 1
        };
        around().find(has_password).or(is_typed.then_some(node))
    })
}

/// The node's ancestors, up to and including the first dialog or landmark.
pub(crate) fn within_landmark(node: NodeRef<'_>) -> impl Iterator<Item = NodeRef<'_>> {
    std::iter::successors(node.parent(), |part| {
        let is_landmark = matches!(
            part.role(),
            Some("main" | "navigation" | "banner" | "contentinfo" | "complementary")
        );
        part.parent().filter(|_| !is_landmark && !part.is_dialog())
    })
}

fn are_one_choice(radio: NodeRef<'_>, other: NodeRef<'_>) -> bool {
    let group = |node: NodeRef<'_>| {
        node.ancestors().find(|part| part.role() == Some("radiogroup")).map(NodeRef::id)
    };
    radio.attr("name") == other.attr("name") && group(radio) == group(other)
}
