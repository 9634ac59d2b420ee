//! What each field is to get, from one try to the next.

use std::collections::{BTreeMap, BTreeSet};

use awgt_dom::{NodeRef, Outline, Traits};
use rand::{Rng, RngExt};

use super::Plan;
use crate::fill::{chance, needs_value};
use crate::vocabulary::Remark;
use crate::{Category, Field, FieldKind, Fill, Form, Values, Wish};

/// A field's key, and which of the fields with that key it is.
type Slot = (String, usize);

#[derive(Default)]
pub(super) struct Wishes {
    /// The fields that this try has dealt with.
    settled: BTreeSet<Slot>,
    /// What earlier tries gave. A server may send the form back without it.
    given: BTreeMap<Slot, Wish>,
    /// How often the app has refused each key.
    refusals: BTreeMap<String, usize>,
    /// The keys that were refused in the last try.
    refused: BTreeSet<String>,
    /// The keys to leave empty from now on.
    dropped: BTreeSet<String>,
    entered: BTreeMap<String, String>,
    /// Whether optional fields are filled too, whatever the plan says.
    fills_all: bool,
}

impl Wishes {
    pub(super) fn entered(&self) -> &BTreeMap<String, String> {
        &self.entered
    }

    pub(super) fn is_open(&self, form: &Form, position: usize) -> bool {
        !self.settled.contains(&slot(form, position))
    }

    pub(super) fn begin_again(&mut self) {
        self.settled.clear();
    }

    /// What the field at this position is to get now, if anything. It is asked once in a try.
    pub(super) fn take(
        &mut self,
        page: &Outline,
        form: &Form,
        position: usize,
        plan: &Plan,
        values: &mut Values,
        rng: &mut impl Rng,
    ) -> Option<Wish> {
        let (field, slot) = (&form.fields[position], slot(form, position));
        let node = page.node(field.node).filter(|_| self.settled.insert(slot.clone()))?;
        let was_refused = self.refused.remove(&field.key);
        let wish = match (&plan.edge_case, self.given.get(&slot)) {
            (Some((key, text)), _) if *key == field.key => Wish::Text(text.clone()),
            _ if matches!(field.category, Category::Honeypot | Category::Captcha)
                && !field.required
                && !was_refused =>
            {
                return None;
            }
            _ if self.dropped.contains(&field.key) => {
                self.entered.remove(&field.key);
                return node.has(Traits::FILLED).then(|| Wish::Text(String::new()));
            }
            (_, Some(given)) if !was_refused && !follows_refused(field, &self.refusals) => {
                return Some(given.clone()).filter(|given| is_lost(page, field, node, given));
            }
            (_, given)
                if was_refused || given.is_some() || self.is_wanted(page, field, plan, rng) =>
            {
                self.make(page, form, field, values, rng)
            }
            _ => return None,
        };
        match &wish {
            Wish::Text(text) | Wish::File(text) => {
                self.entered.insert(field.key.clone(), text.clone())
            }
            Wish::Option(_) | Wish::Checked(_) => None,
        };
        self.given.insert(slot, wish.clone());
        Some(wish)
    }

    fn is_wanted(&self, page: &Outline, field: &Field, plan: &Plan, rng: &mut impl Rng) -> bool {
        let is_empty = needs_value(page, field);
        match plan.fill {
            _ if plan.leave.contains(&field.key)
                || (field.kind == FieldKind::Checkbox && field.says(Remark::Deletes)) =>
            {
                false
            }
            Fill::Nothing => false,
            _ if self.fills_all => is_empty,
            Fill::Required => field.required && is_empty,
            Fill::All => plan.thorough || rng.random_bool(chance(page, field)),
        }
    }

    fn make(
        &self,
        page: &Outline,
        form: &Form,
        field: &Field,
        values: &mut Values,
        rng: &mut impl Rng,
    ) -> Wish {
        let refusals = self.refusals.get(&field.key).copied().unwrap_or(0);
        let is_choice =
            matches!(field.kind, FieldKind::Select | FieldKind::Radio | FieldKind::Picker);
        match field.kind {
            FieldKind::Checkbox => Wish::Checked(refusals == 0 || needs_value(page, field)),
            FieldKind::File => Wish::File(values.file(page, field, rng)),
            _ if is_choice && values.fixed(field).is_none() => {
                Wish::Option(if refusals == 0 { rng.random_range(0..4) } else { refusals - 1 })
            }
            _ => Wish::Text(values.text(page, form, field, &self.entered, rng)),
        }
    }

    /// Takes a message about a field. Returns whether there is anything else to give it.
    pub(super) fn refuse(
        &mut self,
        form: &Form,
        field: &Field,
        message: &str,
        values: &mut Values,
    ) -> bool {
        let refusals = self.refusals.entry(field.key.clone()).or_default();
        *refusals += 1;
        // A field that was left empty and is refused is a required one after all.
        let was_dropped = self.dropped.remove(&field.key);
        let has_more = match self.entered.get(&field.key) {
            Some(value) => values.refuse(form, field, value, message),
            None => *refusals < 4,
        };
        let is_stubborn = !has_more || *refusals > 1;
        if is_stubborn
            && !was_dropped
            && !field.required
            && self.entered.contains_key(&field.key)
            && *refusals < 4
        {
            return self.dropped.insert(field.key.clone());
        }
        self.refused.insert(field.key.clone());
        has_more
    }

    /// With no word on what is wrong: first fill what is empty, then empty what is optional.
    pub(super) fn try_otherwise(&mut self, page: &Outline, form: &Form) -> bool {
        let is_left_out = |field: &Field| {
            needs_value(page, field) && !self.given.contains_key(&(field.key.clone(), 0))
        };
        if !std::mem::replace(&mut self.fills_all, true) && form.fields.iter().any(is_left_out) {
            return true;
        }
        // Where nothing says that it is required, the form does not mark its required fields.
        let is_marked = form.fields.iter().any(|field| field.required);
        let optional = form.fields.iter().filter(|field| {
            is_marked
                && !field.required
                && field.kind != FieldKind::File
                && self.entered.contains_key(&field.key)
        });
        let known = self.dropped.len();
        self.dropped.extend(optional.map(|field| field.key.clone()));
        self.dropped.len() > known
    }
}

fn slot(form: &Form, position: usize) -> Slot {
    let key = &form.fields[position].key;
    (key.clone(), form.fields[..position].iter().filter(|field| field.key == *key).count())
}

/// A confirmation has to change along with what it confirms.
fn follows_refused(field: &Field, refusals: &BTreeMap<String, usize>) -> bool {
    !refusals.is_empty()
        && (field.category == Category::PasswordConfirmation || field.says(Remark::Repeats))
}

fn is_lost(page: &Outline, field: &Field, node: NodeRef<'_>, given: &Wish) -> bool {
    match given {
        Wish::Checked(is_checked) => *is_checked == needs_value(page, field),
        Wish::Text(text) => {
            !text.is_empty() && !node.has(Traits::FILLED) && needs_value(page, field)
        }
        Wish::Option(_) | Wish::File(_) => needs_value(page, field),
    }
}
