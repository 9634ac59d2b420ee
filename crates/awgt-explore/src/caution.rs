//! What a run leaves alone.
//!
//! A read-only run leaves whatever says that it changes something. A run that writes keeps its own
//! account alive. With a storage state it does not know which account that is, so it spares every
//! account that it did not create itself.

use awgt_dom::{ControlKind, Intent, Outline, Traits, concerns_accounts, page_pattern};
use awgt_forms::{Field, Fill, Form, FormKind, is_made_up};
use rustc_hash::FxHashSet;

use crate::{Choice, ChoiceKind, Key};

pub(crate) struct Caution {
    allow_writes: bool,
    user: Option<String>,
    /// Twins of choices that ended the session or the page.
    avoided: FxHashSet<Key>,
}

/// Which fields of a form may be changed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fields {
    Any,
    /// The empty text fields, which hold neither who the account is nor what it may do.
    Harmless,
    /// None, and the form is not submitted.
    None,
}

impl Fields {
    pub(crate) fn admit(self, outline: &Outline, field: &Field) -> bool {
        let is_harmless = || {
            outline.node(field.node).is_some_and(|node| {
                let chooses =
                    node.tag() == "select" || node.is_input(&["password", "checkbox", "radio"]);
                !chooses
                    && !node.has(Traits::FILLED)
                    && !matches!(outline.role(field.node), Some("checkbox" | "switch"))
            })
        };
        self == Self::Any || (self == Self::Harmless && is_harmless())
    }
}

/// The caution that one page calls for.
pub(crate) struct OnPage<'a> {
    caution: &'a Caution,
    outline: &'a Outline,
    /// Whether it is about accounts that this run did not create.
    about_accounts: bool,
}

impl Caution {
    pub(crate) fn new(allow_writes: bool, user: Option<&str>) -> Self {
        Self { allow_writes, user: user.map(str::to_owned), avoided: FxHashSet::default() }
    }

    pub(crate) fn allows_writes(&self) -> bool {
        self.allow_writes
    }

    pub(crate) fn avoid(&mut self, twin: Key) {
        self.avoided.insert(twin);
    }

    pub(crate) fn on<'a>(&'a self, outline: &'a Outline) -> OnPage<'a> {
        let heading = outline.heading();
        let about_accounts = (concerns_accounts(&page_pattern(&outline.snapshot().url))
            || concerns_accounts(&heading))
            && !is_made_up(&heading);
        OnPage { caution: self, outline, about_accounts }
    }
}

impl OnPage<'_> {
    pub(crate) fn fields_of(&self, form: &Form) -> Fields {
        if form.kind == FormKind::Search {
            return Fields::Any;
        }
        if !self.caution.allow_writes {
            return Fields::None;
        }
        let nodes = || form.fields.iter().filter_map(|field| self.outline.node(field.node));
        let passwords = nodes().filter(|node| node.is_input(&["password"])).count();
        let mut texts = nodes().filter(|node| {
            node.tag() == "input" && !node.is_input(&["password", "checkbox", "radio"])
        });
        let has_text = texts.clone().next().is_some();
        // One made-up value proves nothing: the run may have typed it into its own profile.
        let is_own = is_made_up(&self.outline.heading())
            && texts
                .clone()
                .filter(|node| node.has(Traits::FILLED))
                .all(|node| is_made_up(&node.text));
        let is_blank = has_text && texts.all(|node| !node.has(Traits::FILLED));
        // A blank form with more than passwords makes a new account.
        if is_own || (is_blank && passwords < 3) || (passwords == 0 && !self.about_accounts) {
            Fields::Any
        } else if has_text {
            Fields::Harmless
        } else {
            Fields::None
        }
    }

    pub(crate) fn allows(&self, choice: &Choice, forms: &[(Form, Fields)]) -> bool {
        if choice.intent == Intent::SignOut || self.caution.avoided.contains(&choice.twin) {
            return false;
        }
        if let ChoiceKind::Submit { fill, .. } = choice.kind {
            let fields = forms.get(choice.index).map_or(Fields::None, |(_, fields)| *fields);
            if fields == Fields::None || (fields == Fields::Harmless && fill != Fill::All) {
                return false;
            }
        }
        let changes = matches!(choice.intent, Intent::Change | Intent::Destroy);
        if self.caution.allow_writes { !self.may_harm_account(choice, changes) } else { !changes }
    }

    fn may_harm_account(&self, choice: &Choice, changes: bool) -> bool {
        let sets =
            matches!(choice.kind, ChoiceKind::Use(ControlKind::Toggle | ControlKind::Select));
        if !(changes || (sets && self.about_accounts)) {
            return false;
        }
        let name = choice.node.map(|node| self.outline.name(node)).unwrap_or_default();
        let target = choice.address().map(page_pattern).unwrap_or_default();
        let record = record_text(self.outline, choice);
        if let Some(record) = &record {
            if is_made_up(record) {
                return false;
            }
            if self
                .caution
                .user
                .as_ref()
                .is_some_and(|user| record.split_whitespace().any(|word| word == user))
            {
                return choice.intent == Intent::Destroy || self.about_accounts;
            }
        }
        let names_account = concerns_accounts(&name) || concerns_accounts(&target);
        let is_submit = matches!(choice.kind, ChoiceKind::Submit { .. });
        match choice.intent {
            Intent::Destroy => self.about_accounts || names_account,
            // A form has had its fields judged, and a lone "Add user" harms nobody.
            _ => self.about_accounts && !is_submit && (sets || record.is_some()),
        }
    }
}

/// The text of the row or card that the choice is in.
pub(crate) fn record_text(outline: &Outline, choice: &Choice) -> Option<String> {
    let record = outline.item(choice.node?).filter(|item| item.is_record)?;
    Some(outline.text(record.node))
}
