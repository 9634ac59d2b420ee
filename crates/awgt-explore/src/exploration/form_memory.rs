//! What a run knows of the app's forms.

use std::collections::{BTreeMap, BTreeSet};

use awgt_dom::{Outline, page_pattern};
use awgt_forms::{Form, Values};
use rustc_hash::{FxHashMap, FxHashSet};

/// Forms on different pages may well have fewer fields than this in common, and be different.
const TELLING_FIELDS: usize = 4;

pub(super) struct FormMemory {
    pub(super) values: Values,
    /// By signature.
    pub(super) accepted: FxHashSet<u64>,
    /// The ids of those that have been sent in earnest.
    pub(super) sent: FxHashSet<u64>,
    /// Each signature's form. A row that is added or another tab changes only the signature.
    ids: FxHashMap<u64, u64>,
    known: Vec<Known>,
    /// For each form that has been seen, the signature of the one that it was first seen right after.
    behind: FxHashMap<u64, Option<u64>>,
}

struct Known {
    id: u64,
    /// The pattern of its page.
    page: String,
    /// The `id` of its element, which may be empty.
    element: String,
    keys: BTreeSet<String>,
}

impl FormMemory {
    pub(super) fn new(fixed: BTreeMap<String, String>) -> Self {
        Self {
            values: Values::new(fixed),
            accepted: FxHashSet::default(),
            sent: FxHashSet::default(),
            ids: FxHashMap::default(),
            known: Vec::new(),
            behind: FxHashMap::default(),
        }
    }

    /// `after` is the signature of the form that is being submitted.
    pub(super) fn note_seen(&mut self, page: &Outline, form: &Form, after: Option<u64>) {
        if self.ids.contains_key(&form.signature) {
            return;
        }
        let keys: BTreeSet<_> = form.fields.iter().map(|field| field.key.clone()).collect();
        let element = page.node(form.node).map_or("", |node| node.attr("id")).to_owned();
        let page = page_pattern(&page.snapshot().url);
        let is_same = |other: &&Known| {
            let (shared, fewest) =
                (other.keys.intersection(&keys).count(), keys.len().min(other.keys.len()));
            if other.page == page {
                (!element.is_empty() && other.element == element) || 2 * shared > fewest
            } else {
                shared == fewest && shared >= TELLING_FIELDS
            }
        };
        let id = self.known.iter().find(is_same).map_or(form.signature, |other| other.id);
        self.known.push(Known { id, page, element, keys });
        self.ids.insert(form.signature, id);
        self.behind.entry(id).or_insert(after);
    }

    /// The signature with which the form was first seen.
    pub(super) fn id(&self, signature: u64) -> u64 {
        self.ids.get(&signature).copied().unwrap_or(signature)
    }

    /// The id of the accepted form that first led to this one.
    pub(super) fn accepted_before(&self, id: u64) -> Option<u64> {
        let before = self.behind.get(&id).copied().flatten();
        before.filter(|form| self.accepted.contains(form)).map(|form| self.id(form))
    }
}
