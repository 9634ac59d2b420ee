//! Labelled forms, as the product sees them.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use awgt_dom::{NodeId, Outline, Snapshot};
use awgt_forms::model::{Evidence, all_fields};
use awgt_forms::{Category, FormPurpose};
use serde::Deserialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::train::FOLDS;

/// One line of a data file.
#[derive(Deserialize)]
pub(crate) struct Record {
    pub(crate) domain: String,
    pub(crate) html: String,
    form_type: Option<FormPurpose>,
    fields: BTreeMap<String, Category>,
}

pub(crate) fn read(path: &Path) -> Result<Vec<Record>> {
    let text = fs_err::read_to_string(path)?;
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let parse = |(number, line)| {
        serde_json::from_str(line)
            .with_context(|| format!("line {number} of {} is no labelled form", path.display()))
    };
    lines.filter(|(_, line)| !line.trim().is_empty()).map(parse).collect()
}

/// The first form of a record's page.
pub(crate) struct Sample {
    /// Which file it is from.
    pub(crate) source: &'static str,
    pub(crate) domain: String,
    pub(crate) site: u64,
    pub(crate) fold: u8,
    pub(crate) page: Outline,
    pub(crate) form: NodeId,
    pub(crate) fields: Vec<NodeId>,
    pub(crate) evidence: Evidence,
    /// The same form with nothing but what a person sees.
    pub(crate) anonymous: Evidence,
    pub(crate) purpose: Option<FormPurpose>,
    pub(crate) answers: Vec<Answer>,
}

/// A labelled field.
pub(crate) struct Answer {
    pub(crate) name: String,
    pub(crate) category: Category,
    /// The first field of that name. If the form has none, the answer counts as missed.
    pub(crate) field: Option<usize>,
}

impl Sample {
    pub(crate) fn new(source: &'static str, record: Record, page: Outline) -> Self {
        let (form, fields) = all_fields(&page).pop_first().unwrap_or((NodeId(0), Vec::new()));
        let answer = |(name, category): (String, Category)| {
            let is_named =
                |id: &NodeId| page.node(*id).is_some_and(|node| node.attr("name") == name);
            Answer { field: fields.iter().position(is_named), name, category }
        };
        let answers = record.fields.into_iter().map(answer).collect();
        // The first label alone, so that a shop's sites in several countries stay in one fold.
        let site = xxh3_64(record.domain.split('.').next().unwrap_or_default().as_bytes());
        Self {
            source,
            domain: record.domain,
            site,
            fold: u8::try_from(site % u64::from(FOLDS)).unwrap_or(0),
            evidence: Evidence::of(&page, form, &fields),
            anonymous: Evidence::of(&anonymous(&page), form, &fields),
            purpose: record.form_type,
            page,
            form,
            fields,
            answers,
        }
    }
}

/// The page without the names that programmers gave. Where those give the answer away, a model
/// would not learn to read labels, and on many sites they are generated.
fn anonymous(page: &Outline) -> Outline {
    let mut snapshot = Snapshot::clone(page.snapshot());
    for node in &mut snapshot.nodes {
        let is_choice = matches!(node.attribute("type"), Some("radio" | "checkbox"));
        node.attributes.retain(|(name, _)| match name.as_str() {
            "name" => is_choice,
            "id" | "class" | "action" | "autocomplete" => false,
            other => !other.starts_with("data-"),
        });
    }
    Outline::new(Arc::new(snapshot))
}
