//! What each field is to get, from one try to the next.

use std::collections::{BTreeMap, BTreeSet};

use awgt_dom::{NodeRef, Outline, Traits};
use rand::{Rng, RngExt};

use super::Plan;
use crate::fill::{chance, needs_value};
use crate::vocabulary::Remark;
use crate::{Category, Field, FieldKind, Fill, Form, Rule, Values, Wish};

/// How often a field that need not be filled is refused before it is left empty.
const OPTIONAL_TRIES: usize = 2;
/// How many of a list's options are tried.
const CHOICE_TRIES: usize = 4;

/// Everything here is by [`Form::slot`].
#[derive(Default)]
pub(super) struct Wishes {
    /// The fields that this try has dealt with.
    settled: BTreeSet<String>,
    /// What earlier tries gave. A server may send the form back without it.
    given: BTreeMap<String, Wish>,
    /// How often the app has refused each field.
    refusals: BTreeMap<String, usize>,
    /// The fields that were refused in the last try.
    refused: BTreeSet<String>,
    /// The fields to leave empty from now on.
    dropped: BTreeSet<String>,
    /// The fields that were refused when left empty.
    needed: BTreeSet<String>,
    entered: BTreeMap<String, String>,
    /// Whether optional fields are filled too, whatever the plan says.
    fills_all: bool,
}

impl Wishes {
    pub(super) fn entered(&self) -> &BTreeMap<String, String> {
        &self.entered
    }

    pub(super) fn is_open(&self, form: &Form, position: usize) -> bool {
        !self.settled.contains(&form.slot(position))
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
        let (field, slot) = (&form.fields[position], form.slot(position));
        let node = page.node(field.node).filter(|_| self.settled.insert(slot.clone()))?;
        let was_refused = self.refused.remove(&slot);
        let is_trap = field.category == Category::Honeypot;
        let wish = match (&plan.edge_case, self.given.get(&slot)) {
            (Some((key, text)), _) if *key == slot => Wish::Text(text.clone()),
            _ if is_trap && !field.required && !was_refused => return None,
            _ if self.dropped.contains(&slot) => {
                self.entered.remove(&slot);
                return node.has(Traits::FILLED).then(|| Wish::Text(String::new()));
            }
            (_, Some(given)) if !was_refused => {
                return Some(given.clone()).filter(|given| is_lost(page, field, node, given));
            }
            _ if was_refused || self.is_wanted(page, field, plan, rng) => {
                self.make(page, form, position, values, rng)
            }
            _ => return None,
        };
        if let Wish::Text(text) | Wish::File(text) = &wish {
            self.entered.insert(slot.clone(), text.clone());
        }
        self.given.insert(slot, wish.clone());
        Some(wish)
    }

    fn is_wanted(&self, page: &Outline, field: &Field, plan: &Plan, rng: &mut impl Rng) -> bool {
        let is_empty = needs_value(page, field);
        match plan.fill {
            _ if (plan.leave.contains(&field.key) && !(is_empty && field.required))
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
        position: usize,
        values: &mut Values,
        rng: &mut impl Rng,
    ) -> Wish {
        let field = &form.fields[position];
        let refusals = self.refusals.get(&form.slot(position)).copied().unwrap_or(0);
        // A date or a town is typed even where a list offers some.
        let is_typed = matches!(
            field.category,
            Category::Date
                | Category::BirthDate
                | Category::City
                | Category::StreetAddress
                | Category::Email
        );
        let is_choice = matches!(field.kind, FieldKind::Select | FieldKind::Radio)
            || (field.kind == FieldKind::Picker && !is_typed);
        match field.kind {
            FieldKind::Checkbox => Wish::Checked(refusals == 0 || needs_value(page, field)),
            FieldKind::File => Wish::File(values.file(page, field, rng)),
            // The country has to agree with the postal code and the telephone number.
            _ if field.category == Category::Country && refusals == 0 => {
                Wish::Text(values.text(page, form, field, &self.entered, rng))
            }
            _ if is_choice && values.fixed(field).is_none() => Wish::Option(
                refusals.checked_sub(1).unwrap_or_else(|| rng.random_range(0..CHOICE_TRIES)),
            ),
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
        let slot_of = |field: &Field| {
            form.fields.iter().position(|other| other == field).map(|position| form.slot(position))
        };
        let Some(slot) = slot_of(field) else { return false };
        let refusals = self.refusals.entry(slot.clone()).or_default();
        *refusals += 1;
        let value = self.entered.get(&slot);
        let has_more = match value {
            Some(value) => values.refuse(form, field, value, message),
            // What looked like a trap for robots is none if the app asks for it.
            None if field.category == Category::Honeypot => values.refuse(form, field, "", message),
            None => *refusals <= CHOICE_TRIES,
        };
        // A field that was left empty and is refused is a required one after all.
        if self.dropped.remove(&slot) {
            self.needed.insert(slot.clone());
        }
        let is_unreadable = Rule::read(message) == [Rule::Unknown];
        let is_stubborn = !has_more || (*refusals >= OPTIONAL_TRIES && is_unreadable);
        if is_stubborn && value.is_some() && !field.required && !self.needed.contains(&slot) {
            return self.dropped.insert(slot);
        }
        // A value and its confirmation change together.
        let original = form.original_of(field).unwrap_or(field);
        let pair = form
            .fields
            .iter()
            .filter(|other| *other == original || form.original_of(other) == Some(original));
        self.refused.extend(pair.filter_map(slot_of).chain([slot]));
        has_more
    }

    /// With no word on what is wrong: first fill what is empty, then empty what is optional.
    pub(super) fn try_otherwise(&mut self, page: &Outline, form: &Form) -> bool {
        let fields =
            || form.fields.iter().enumerate().map(|(position, field)| (form.slot(position), field));
        let is_left_out = |(slot, field): (String, &Field)| {
            needs_value(page, field) && !self.given.contains_key(&slot)
        };
        if !std::mem::replace(&mut self.fills_all, true) && fields().any(is_left_out) {
            return true;
        }
        // Where nothing says that it is required, the form does not mark its required fields.
        let is_marked = form.fields.iter().any(|field| field.required);
        let optional = fields().filter(|(slot, field)| {
            is_marked
                && !field.required
                && field.kind != FieldKind::File
                && self.entered.contains_key(slot)
                && !self.needed.contains(slot)
        });
        let known = self.dropped.len();
        self.dropped.extend(optional.map(|(slot, _)| slot));
        self.dropped.len() > known
    }
}

impl Form {
    /// What tells the field at this position from all others: its key, numbered if that repeats.
    pub(crate) fn slot(&self, position: usize) -> String {
        let key = &self.fields[position].key;
        numbered(key, self.fields[..position].iter().filter(|field| field.key == *key).count())
    }
}

pub(crate) fn numbered(key: &str, earlier: usize) -> String {
    if earlier == 0 { key.to_owned() } else { format!("{key} ({})", earlier + 1) }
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
