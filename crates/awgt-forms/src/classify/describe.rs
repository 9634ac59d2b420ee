//! Every form with every field, usable or not.

use std::collections::BTreeMap;

use awgt_dom::{NodeId, NodeRef, Outline};
use rustc_hash::FxHashSet;

use super::{Category, FieldClassifier, FormPurpose};
use crate::group::declared_form;
use crate::{caption, find_forms};

/// A form as a reader of its markup would list it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormDescription {
    /// The same node as [`Form::node`](crate::Form::node), if the form can be used.
    pub node: NodeId,
    /// What it is for.
    pub purpose: FormPurpose,
    /// Its fields in document order. There may be none.
    pub fields: Vec<FieldDescription>,
}

/// A field, which may be disabled, read-only, hidden or a trap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldDescription {
    /// The element, or the first of a group of radio buttons.
    pub node: NodeId,
    /// Its `name` attribute, which may be empty.
    pub name: String,
    /// What a person would call it. It may be empty.
    pub label: String,
    /// What it asks for.
    pub category: Category,
    /// Whether its markup or its label says that it needs a value.
    pub required: bool,
}

/// Every form of the page in document order, with every field that the snapshot holds.
pub fn describe_forms(page: &Outline, classifier: &dyn FieldClassifier) -> Vec<FormDescription> {
    let describe = |(node, fields): (NodeId, Vec<NodeId>)| {
        let answer = classifier.classify(page, node, &fields);
        let field = |(id, category)| {
            let node = page.node(id)?;
            let label = caption::label(node, node.name());
            Some(FieldDescription {
                node: id,
                name: node.attr("name").to_owned(),
                required: caption::is_required(node, &label),
                label: caption::bare(&label).to_owned(),
                category,
            })
        };
        let fields = fields.into_iter().zip(answer.categories).filter_map(field).collect();
        FormDescription { node, purpose: answer.purpose, fields }
    };
    all_fields(page).into_iter().map(describe).collect()
}

/// Each form with its fields, as [`describe_forms`] gives them to the classifier.
pub fn all_fields(page: &Outline) -> BTreeMap<NodeId, Vec<NodeId>> {
    let mut forms: BTreeMap<NodeId, Vec<NodeId>> = BTreeMap::new();
    let mut taken = FxHashSet::default();
    for form in find_forms(page) {
        taken.extend(
            form.fields.iter().flat_map(|field| field.choices.iter().chain([&field.node])).copied(),
        );
        forms.insert(form.node, form.fields.iter().map(|field| field.node).collect());
    }
    for node in page.root().into_iter().flat_map(NodeRef::subtree) {
        if node.tag() == "form" {
            forms.entry(node.id()).or_default();
        } else if node.is_field() && !taken.contains(&node.id()) {
            let implied = || node.ancestors().find(|part| forms.contains_key(&part.id()));
            if let Some(form) = declared_form(node).or_else(implied) {
                forms.entry(form.id()).or_default().push(node.id());
            }
        }
    }
    for fields in forms.values_mut() {
        fields.sort_unstable();
        let mut groups = FxHashSet::default();
        fields.retain(|id| {
            let radio = page.node(*id).filter(|node| node.is_input(&["radio"]));
            radio.is_none_or(|radio| {
                radio.attr("name").is_empty() || groups.insert(radio.attr("name"))
            })
        });
    }
    forms
}
