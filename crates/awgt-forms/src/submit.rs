//! Which buttons send a form.

use std::cmp::Reverse;

use awgt_dom::{Control, ControlKind, Intent, NodeId, NodeRef, Outline, words};

use crate::group::{declared_form, within_landmark};
use crate::vocabulary::{ERRANDS, Errand};
use crate::widget::stands_for_upload;

/// How far up from a `form` with no button of its own one is looked for.
const REACH: usize = 4;

/// The buttons of a page that could send a form, in document order.
pub(crate) struct Buttons<'a>(Vec<Button<'a>>);

pub(crate) struct Button<'a> {
    pub(crate) control: &'a Control,
    form: Option<NodeId>,
    /// Whether its markup says that it submits.
    is_declared: bool,
    /// How much speaks for it. Above 0, it probably sends its form.
    score: i32,
}

impl<'a> Buttons<'a> {
    pub(crate) fn of(page: &'a Outline) -> Self {
        let controls = page.controls().iter().chain(page.disabled_buttons());
        let mut buttons: Vec<_> =
            controls.filter_map(|control| Button::of(page, control)).collect();
        buttons.sort_by_key(|button| button.control.node);
        Self(buttons)
    }

    /// Whether the part holds a likely submit button that no `form` claims.
    pub(crate) fn has_submit(&self, part: NodeRef<'_>) -> bool {
        self.free_in(part).any(|button| button.score > 0)
    }

    /// Whether the part holds any named button that no `form` claims.
    pub(crate) fn has_any(&self, part: NodeRef<'_>) -> bool {
        self.free_in(part).any(Button::is_plain)
    }

    /// The buttons that send the form, the main one first.
    pub(crate) fn of_form(&self, form: NodeRef<'_>) -> Vec<&Button<'a>> {
        let own = self.0.iter().filter(|button| button.form == Some(form.id()));
        let mut buttons: Vec<_> = own.chain(self.free_in(form)).collect();
        // Component libraries put a dialog's buttons in its footer, outside the `form`.
        if form.tag() == "form" && !buttons.iter().any(|button| button.score > 0) {
            let is_several = form.subtree().filter(|part| part.is_field()).nth(1).is_some();
            let dialog = form.ancestors().find(|part| part.is_dialog());
            let mut around = within_landmark(form).take(if is_several { REACH } else { 0 });
            let holder = around.find(|part| self.has_submit(*part)).or(dialog);
            buttons.extend(holder.into_iter().flat_map(|holder| self.free_in(holder)));
        }
        let last_plain = buttons.iter().copied().rfind(|button| button.is_plain());
        let has_declared = buttons.iter().any(|button| button.is_declared && button.score > 0);
        buttons.retain(|button| button.score > 0 && !(has_declared && button.adds_a_part()));
        buttons.sort_by_key(|button| {
            (button.control.intent == Intent::Destroy, Reverse(button.score))
        });
        if buttons.is_empty() { last_plain.into_iter().collect() } else { buttons }
    }

    fn free_in(&self, part: NodeRef<'_>) -> impl Iterator<Item = &Button<'a>> {
        let first = self.0.partition_point(|button| button.control.node < part.id());
        let inside = self.0[first..].iter().take_while(move |b| part.contains(b.control.node));
        inside.filter(|button| button.form.is_none())
    }
}

impl<'a> Button<'a> {
    fn of(page: &'a Outline, control: &'a Control) -> Option<Self> {
        let node = page.node(control.node)?;
        let could_send = control.kind == ControlKind::Button
            && !matches!(control.intent, Intent::Dismiss | Intent::SignOut)
            && matches!(node.role(), None | Some("button" | "link"))
            && node.attr("type") != "reset"
            && node.size() < 30
            // A hint such as "Enter ten digits" may seem to take clicks too.
            && !(control.guessed && control.name.split(' ').count() > 2)
            // A field's row may say "Send me news", and seem to take clicks.
            && !node.subtree().skip(1).any(NodeRef::is_field)
            && node.tag() != "label"
            && (node.is_submit() || !node.opens_something())
            && !node.subtree().any(|part| part.has_attr("readonly") && part.is_field())
            && (node.is_submit() || !stands_for_upload(node));
        if !could_send {
            return None;
        }
        let form = declared_form(node).map(NodeRef::id);
        let wording = words(&control.name);
        let errands: Vec<Errand> = ERRANDS.find(&wording).map(|term| term.meaning).collect();
        let is_wanted = |errand: &Errand| !matches!(errand, Errand::Aside | Errand::Enrol);
        let is_primary = ["primary", "submit"].iter().any(|word| node.attr("class").contains(word));
        let is_declared = node.is_submit() && (form.is_some() || node.has_attr("type"));
        // A row's button is about that row, unless the row is all of the form.
        let is_in_row = control.item.and_then(|item| page.node(item.node)).is_some_and(|row| {
            matches!(row.role(), Some("row" | "listitem"))
                && !row.subtree().any(|part| part.is_field() && !part.is_input(&["checkbox"]))
        });
        let evidence = [
            (is_declared, 6),
            (is_declared && node.has_attr("type"), 1),
            (errands.iter().any(is_wanted), 2),
            (control.intent == Intent::Change && !control.name.is_empty(), 2),
            (is_primary, 2),
            // "Add row" and "Add tag" serve a form that something else sends.
            (wording.starts_with("add "), -1),
            (errands.contains(&Errand::Aside) || wording.starts_with("clear "), -5),
            (!is_declared && (is_in_row || control.intent == Intent::Destroy), -9),
        ];
        let score = evidence.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum();
        Some(Self { control, form, is_declared, score })
    }

    /// As the "Add" beside a list of values does.
    fn adds_a_part(&self) -> bool {
        !self.is_declared && words(&self.control.name).split(' ').next() == Some("add")
    }

    /// Whether nothing speaks for or against it.
    fn is_plain(&self) -> bool {
        self.score == 0 && !self.control.guessed && !self.control.name.is_empty()
    }
}
