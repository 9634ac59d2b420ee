//! The steps that fill and send a form.

use awgt_dom::{Action, NodeId, NodeRef, Outline, Step, Traits};
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use crate::vocabulary::{Hint, Remark};
use crate::{Field, FieldKind, Form, Values, value};

/// Which of a form's fields get a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fill {
    /// Every field that has none, and now and then one that has.
    All,
    /// Those that need one and have none.
    Required,
    /// None, to see how the app takes that.
    Nothing,
}

impl Form {
    /// The steps that fill the form and send it: by this button, or else by Enter in a text field.
    pub fn steps(
        &self,
        page: &Outline,
        fill: Fill,
        submit: Option<NodeId>,
        rng: &mut impl Rng,
    ) -> Vec<Step> {
        let keep = |field: &Field| match fill {
            Fill::All => true,
            Fill::Required => field.required && needs_value(page, field),
            Fill::Nothing => false,
        };
        let mut steps = self.steps_for(page, keep, rng);
        let click = |button| Action::Click { target: page.locator(button) };
        let enter = |field: &Field| Action::Press {
            target: page.locator(field.node),
            key: "Enter".to_owned(),
        };
        let send = (submit.map(click))
            .or_else(|| self.fields.iter().rfind(|field| field.kind.is_line()).map(enter))
            .or_else(|| self.submits.first().copied().map(click));
        steps.extend(send.map(Step::from));
        steps
    }

    /// The steps that fill the fields that `keep` accepts. A value that is there mostly stays.
    pub fn steps_for(
        &self,
        page: &Outline,
        keep: impl Fn(&Field) -> bool,
        rng: &mut impl Rng,
    ) -> Vec<Step> {
        let mut steps = Vec::new();
        // What each text field so far will hold, for the fields that repeat one.
        let mut texts: Vec<(&Field, String)> = Vec::new();
        for field in &self.fields {
            let Some(node) = page.node(field.node) else { continue };
            let original = self.original_of(field);
            let original = texts.iter().find(|(other, _)| Some(*other) == original);
            let action = match original.map(|(_, text)| text.clone()) {
                Some(text) if text == node.text => None,
                Some(text) => Some(Action::Fill { target: page.locator(field.node), text }),
                None if keep(field) && rng.random_bool(chance(page, field)) => {
                    action(page, field, rng)
                }
                None => None,
            };
            match &action {
                Some(Action::Fill { text, .. }) => texts.push((field, text.clone())),
                _ if !node.text.is_empty() => texts.push((field, node.text.to_string())),
                _ => {}
            }
            steps.extend(action.map(Step::from));
        }
        steps
    }
}

/// The step that gives one field a new value, if it can have one.
pub fn field_step(page: &Outline, field: &Field, rng: &mut impl Rng) -> Option<Step> {
    action(page, field, rng).map(Step::from)
}

fn action(page: &Outline, field: &Field, rng: &mut impl Rng) -> Option<Action> {
    let node = page.node(field.node)?;
    let target = || page.locator(field.node);
    match field.kind {
        FieldKind::File => {
            let file = Values::default().file(page, field, rng);
            Some(Action::Upload { target: target(), file })
        }
        FieldKind::Checkbox => Some(Action::Click { target: target() }),
        FieldKind::Radio => {
            let others = choices(page, field).filter(|radio| !is_checked(*radio));
            Some(Action::Click { target: page.locator(others.choose(rng)?.id()) })
        }
        FieldKind::Select => {
            let option = options(node).filter(|option| !is_checked(*option)).choose(rng)?;
            Some(Action::Select { target: target(), option: option.shown_text() })
        }
        _ if holds_a_document(page, field) => None,
        _ => Some(Action::Fill { target: target(), text: value::first_guess(page, field, rng)? }),
    }
}

/// How likely it is that filling the form touches this field.
pub(crate) fn chance(page: &Outline, field: &Field) -> f64 {
    let is_free_text = matches!(field.hint, None | Some(Hint::Prose));
    match field.kind {
        FieldKind::Checkbox if field.says(Remark::Deletes) => 0.0,
        FieldKind::Checkbox if !field.required && needs_value(page, field) => 0.5,
        _ if needs_value(page, field) || field.hint == Some(Hint::Search) => 1.0,
        FieldKind::Radio | FieldKind::Select => 0.3,
        _ if holds_a_document(page, field) => 0.0,
        FieldKind::Text | FieldKind::Multiline if is_free_text => 0.2,
        _ => 0.0,
    }
}

/// So long a text may be a page's source or the app's settings, and much may depend on it.
fn holds_a_document(page: &Outline, field: &Field) -> bool {
    const LONG: usize = 300;
    let length = |node: NodeRef<'_>| node.text.len().max(node.shown_text().len());
    field.kind == FieldKind::Multiline && page.node(field.node).is_some_and(|it| length(it) > LONG)
}

pub(crate) fn needs_value(page: &Outline, field: &Field) -> bool {
    page.node(field.node).is_some_and(|node| match field.kind {
        FieldKind::Checkbox => !is_checked(node),
        FieldKind::Radio => !choices(page, field).any(is_checked),
        FieldKind::Select => !options(node).any(is_checked),
        _ if node.has(Traits::EDITABLE) => node.shown_text().is_empty(),
        _ => !node.has(Traits::FILLED) || node.has(Traits::INVALID),
    })
}

fn choices<'a>(page: &'a Outline, field: &'a Field) -> impl Iterator<Item = NodeRef<'a>> {
    field.choices.iter().filter_map(|radio| page.node(*radio))
}

/// The options that can be chosen, without a prompt such as "Select…" or "-----".
pub(crate) fn options(select: NodeRef<'_>) -> impl Iterator<Item = NodeRef<'_>> {
    select.subtree().filter(|option| {
        option.tag() == "option"
            && !option.has(Traits::DISABLED)
            && option.attribute("value") != Some("")
            && !option.shown_text().trim_matches('-').is_empty()
    })
}

fn is_checked(node: NodeRef<'_>) -> bool {
    node.has(Traits::CHECKED) || node.attr("aria-checked") == "true"
}
