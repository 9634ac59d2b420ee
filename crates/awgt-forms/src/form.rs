//! A page's forms.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use awgt_dom::{Control, Intent, NodeId, NodeRef, Outline};
use rustc_hash::FxBuildHasher;

use crate::submit::Buttons;
use crate::vocabulary::{ERRANDS, Errand, Hint};
use crate::{Field, FieldKind, FormPurpose, group, sign_in};

/// Fields that are sent together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    /// The `form`, the dialog or other part that acts as one, or a lone field.
    pub node: NodeId,
    /// What it is for.
    pub kind: FormKind,
    /// What it is for, in more detail: by its `kind` alone, until [`Form::classify`] is called.
    pub purpose: FormPurpose,
    /// Its usable fields, in document order. Of a list's optional fields, the first rows' are kept.
    pub fields: Vec<Field>,
    /// The buttons that send it, the main one first. One may be disabled until the form is filled.
    pub submits: Vec<NodeId>,
    /// A hash of its fields, blind to their values and to the number of rows.
    pub signature: u64,
}

/// What a form is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FormKind {
    /// It signs in, or is one step of that.
    SignIn,
    /// It searches or filters, and so changes nothing.
    Search,
    /// Anything else, which may change data.
    Other,
}

/// The forms that could be used now, with or without a `form` element, in document order.
pub fn find_forms(page: &Outline) -> Vec<Form> {
    let buttons = Buttons::of(page);
    let describe = |(id, fields): (NodeId, Vec<Field>)| {
        let node = page.node(id)?;
        let submits: Vec<_> = buttons.of_form(node).iter().map(|button| button.control).collect();
        let main = submits.first().copied();
        let kind = if sign_in::evidence(page, node, &fields, main.map(|main| main.node)) > 0 {
            FormKind::SignIn
        } else if is_search(node, &fields, main) {
            FormKind::Search
        } else {
            FormKind::Other
        };
        // A date picker may take typing only once it has a value.
        let lasting = |kind| if kind == FieldKind::Picker { FieldKind::Text } else { kind } as u8;
        let keys: BTreeSet<_> =
            fields.iter().map(|field| (&field.key, lasting(field.kind))).collect();
        let signature = FxBuildHasher.hash_one(keys);
        let submits = submits.iter().map(|button| button.node).collect();
        let purpose = match kind {
            FormKind::SignIn => FormPurpose::Login,
            FormKind::Search => FormPurpose::Search,
            FormKind::Other => FormPurpose::Other,
        };
        Some(Form { node: id, kind, purpose, fields, submits, signature })
    };
    group::fields_by_form(page, &buttons).into_iter().filter_map(describe).collect()
}

fn is_search(node: NodeRef<'_>, fields: &[Field], main: Option<&Control>) -> bool {
    let intent = main.map_or(Intent::Look, |main| main.intent);
    let says = |errand| main.is_some_and(|main| ERRANDS.mentions(&main.name, errand));
    let has_data = |field: &Field| {
        matches!(field.kind, FieldKind::Password | FieldKind::File | FieldKind::Multiline)
    };
    if fields.iter().any(has_data) || intent > Intent::Change || says(Errand::Enrol) {
        return false;
    }
    let mut lines = fields.iter().filter(|field| field.kind.is_line()).peekable();
    let asks_search = lines.peek().is_some() && lines.all(|field| field.hint == Some(Hint::Search));
    // Some apps search by POST, which alone makes the button's intent a change.
    let posts_query = node.attr("method").eq_ignore_ascii_case("post") && fields.len() <= 2;
    // Without the attribute, a script may well send the form in another way.
    let gets = node.attr("method").eq_ignore_ascii_case("get")
        && !fields.iter().any(|field| field.hint == Some(Hint::Email));
    node.role() == Some("search")
        || (intent == Intent::Look && (asks_search || gets))
        || (!says(Errand::Save) && (says(Errand::Search) || (asks_search && posts_query)))
}
