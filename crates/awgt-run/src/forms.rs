//! What came of the app's forms.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One submission, with all its tries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FormRecord {
    /// The same for the same fields on any page.
    pub id: String,
    /// The pattern of the page that the form is on.
    pub page: String,
    /// Its button's name, or else its page's heading.
    pub name: String,
    /// The form after whose acceptance the run first came to this one, if there was one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub behind: Option<String>,
    /// Whether the app took it, or went on to its next step.
    pub accepted: bool,
    /// Why not. It is the app's own text.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
}

/// The forms that a run submitted, with the measures of their directive tree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FormCount {
    /// How many different forms it submitted: the tree's input pages.
    pub input_pages: usize,
    /// The longest chain of forms of which each was first reached by way of the one before.
    pub depth: usize,
    /// How many were accepted at least once: the tree's breadth.
    pub breadth: usize,
    /// The others, each as it was last refused.
    pub never_accepted: Vec<FormRecord>,
}

/// The fold from journal entries to the count.
#[derive(Debug, Default)]
pub(crate) struct Forms(BTreeMap<String, FormRecord>);

impl Forms {
    pub(crate) fn add(&mut self, record: FormRecord) {
        let known = self.0.entry(record.id.clone()).or_insert_with(|| record.clone());
        if !known.accepted && (record.accepted || !record.message.is_empty()) {
            *known = record;
        }
    }

    /// `None` if no form was submitted.
    pub(crate) fn count(&self) -> Option<FormCount> {
        let chain = |form| {
            let before = |form: &&FormRecord| self.0.get(form.behind.as_ref()?);
            std::iter::successors(Some(form), before).take(self.0.len()).count()
        };
        let mut never_accepted: Vec<_> =
            self.0.values().filter(|form| !form.accepted).cloned().collect();
        never_accepted.sort_by(|one, other| one.page.cmp(&other.page));
        Some(FormCount {
            depth: self.0.values().map(chain).max()?,
            input_pages: self.0.len(),
            breadth: self.0.len() - never_accepted.len(),
            never_accepted,
        })
    }
}
