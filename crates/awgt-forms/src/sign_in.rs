//! Telling the form that signs in from those that register, reset or change a password.

use awgt_dom::{Intent, NodeId, NodeRef, Outline, concerns_accounts};

use crate::vocabulary::{ERRANDS, Errand, Hint};
use crate::{Field, FieldKind, FormKind, find_forms};

/// A form that signs in. Each half of a two-step form has only one of the fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SignInForm {
    /// The field for the user's name or e-mail address.
    pub user: Option<NodeId>,
    /// The field for the password.
    pub password: Option<NodeId>,
    /// The button that sends it. Without one, Enter in a field does.
    pub submit: Option<NodeId>,
}

/// The form on this page that most likely signs in, if any does.
pub fn find_sign_in(page: &Outline) -> Option<SignInForm> {
    let forms = find_forms(page);
    // In reverse, so that the first of equals wins.
    let candidates = forms.iter().rev().filter(|form| form.kind == FormKind::SignIn);
    let form = candidates.max_by_key(|form| {
        let submit = form.submits.first().copied();
        page.node(form.node).map(|node| evidence(page, node, &form.fields, submit))
    })?;
    Some(SignInForm {
        user: user_field(&form.fields).map(|field| field.node),
        password: form.fields.iter().find(|field| is_password(field)).map(|field| field.node),
        submit: form.submits.first().copied(),
    })
}

/// How much speaks for the form being one that signs in. At 0 it is not.
pub(crate) fn evidence(
    page: &Outline,
    form: NodeRef<'_>,
    fields: &[Field],
    submit: Option<NodeId>,
) -> u32 {
    let passwords = fields.iter().filter(|field| is_password(field)).count();
    let lines = fields.iter().filter(|field| field.kind.is_line()).count();
    let user = user_field(fields);
    let names_user = user.is_some_and(|user| is_user(page, user));
    // A third line may be for a workspace or a one-time code.
    let has_the_fields = (passwords == 1 && lines <= 3) || (lines == 1 && names_user);
    if !has_the_fields {
        return 0;
    }
    let button = submit.map(|submit| page.name(submit)).unwrap_or_default();
    let button_says = |errand| ERRANDS.mentions(&button, errand);
    let destroys = |control: &awgt_dom::Control| {
        Some(control.node) == submit && control.intent == Intent::Destroy
    };
    let completes = |token: &str| {
        let mut nodes = fields.iter().filter_map(|field| page.node(field.node));
        nodes.any(|node| node.attr("autocomplete").contains(token))
    };
    let is_other = button_says(Errand::Enrol)
        || button_says(Errand::Save)
        || completes("new-password")
        || page.controls().iter().any(destroys);
    if is_other && !button_says(Errand::SignIn) {
        return 0;
    }
    let snapshot = page.snapshot();
    let heading = page.heading();
    let route = format!("{} {}", snapshot.url.path(), snapshot.url.fragment().unwrap_or_default());
    let action = form.attr("action").split('?').next().unwrap_or_default();
    let markup = [form.attr("id"), form.attr("class"), action].join(" ");
    let says = |text: &str| ERRANDS.mentions(text, Errand::SignIn);
    let enrols = ERRANDS.mentions(&heading, Errand::Enrol) && !says(&heading);
    // A name alone could be for a newsletter, so its button must lead on.
    let leads_on = !enrols && (passwords == 1 || submit.is_none() || button_says(Errand::Advance));
    let signs = [
        (button_says(Errand::SignIn), 4),
        (leads_on && says(&markup), 2),
        (leads_on && [&heading, &snapshot.title, &route].iter().any(|text| says(text)), 1),
        (leads_on && passwords == 0 && completes("username"), 1),
        (leads_on && passwords == 1 && lines == 2, 2),
        (leads_on && passwords == 1 && lines == 1 && button_says(Errand::Advance), 1),
    ];
    let sum: u32 = signs.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum();
    if passwords == 1 { sum * 2 } else { sum }
}

fn is_password(field: &Field) -> bool {
    field.kind == FieldKind::Password
}

/// The line before the password that is most likely the user's name.
fn user_field(fields: &[Field]) -> Option<&Field> {
    let before = fields.iter().take_while(|field| !is_password(field));
    let lines = before.filter(|field| field.kind.is_line() && field.hint != Some(Hint::Search));
    lines.max_by_key(|field| matches!(field.hint, Some(Hint::Username | Hint::Email)))
}

fn is_user(page: &Outline, field: &Field) -> bool {
    matches!(field.hint, Some(Hint::Username | Hint::Email | Hint::Phone))
        || concerns_accounts(&format!("{} {}", field.key, page.name(field.node)))
}
