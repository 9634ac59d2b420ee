//! What a run leaves alone.
//!
//! A read-only run leaves whatever says that it changes something. A run that writes keeps its own
//! account alive. With a storage state it does not know which account that is, so it spares every
//! account that it did not create itself.

use awgt_dom::{
    ControlKind, Intent, NodeRef, Outline, Traits, concerns_accounts, page_pattern, words,
};
use awgt_forms::{Fill, Form, FormKind, is_made_up};
use rustc_hash::FxHashSet;

use crate::{Choice, ChoiceKind, Key, Keys};

pub(crate) struct Caution {
    allow_writes: bool,
    user: Option<String>,
    /// Twins of choices that ended the session or the page.
    avoided: FxHashSet<Key>,
    /// Twins of links after which the session had ended, once.
    suspected: FxHashSet<Key>,
}

/// What may be done to a form's fields.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fields {
    Fill,
    /// The form is submitted as it is. So a made-up value in an account shows that the run made it.
    Keep,
    /// The form is not submitted.
    Avoid,
}

/// How a heading or a button says that its form makes something, and alters nothing.
const CREATING: &str = "add create invite register hinzufügen erstellen anlegen ajouter créer añadir \
    crear adicionar criar aggiungi crea toevoegen dodaj добавить создать 添加 新增 新建 创建 追加 作成 추가";

/// The caution that one page calls for.
pub(crate) struct OnPage<'a> {
    caution: &'a Caution,
    outline: &'a Outline,
    /// Whether it is about accounts, any of which may be the run's own.
    about_accounts: bool,
}

impl Caution {
    pub(crate) fn new(allow_writes: bool, user: Option<&str>) -> Self {
        Self {
            allow_writes,
            user: user.map(str::to_owned),
            avoided: FxHashSet::default(),
            suspected: FxHashSet::default(),
        }
    }

    /// Returns whether this is the first time.
    pub(crate) fn suspect(&mut self, twin: Key) -> bool {
        self.suspected.insert(twin)
    }

    pub(crate) fn avoid(&mut self, twin: Key) {
        self.avoided.insert(twin);
    }

    pub(crate) fn on<'a>(&'a self, outline: &'a Outline) -> OnPage<'a> {
        let heading = outline.heading();
        let about_accounts = concerns_accounts(&page_pattern(&outline.snapshot().url))
            || concerns_accounts(&heading);
        OnPage { caution: self, outline, about_accounts }
    }
}

impl OnPage<'_> {
    pub(crate) fn fields_of(&self, form: &Form) -> Fields {
        if form.kind == FormKind::Search {
            return Fields::Fill;
        }
        if !self.caution.allow_writes {
            return Fields::Avoid;
        }
        let nodes = || form.fields.iter().filter_map(|field| self.outline.node(field.node));
        let passwords = nodes().filter(|node| node.is_input(&["password"])).count();
        if passwords == 0 && !self.about_accounts {
            return Fields::Fill;
        }
        let is_text = |node: &NodeRef<'_>| {
            node.tag() == "input" && !node.is_input(&["password", "checkbox", "radio"])
        };
        let texts: Vec<_> = nodes().filter(is_text).collect();
        let values: Vec<_> = texts.iter().filter(|node| node.has(Traits::FILLED)).collect();
        if texts.is_empty() {
            Fields::Avoid
        } else if values.is_empty() {
            // Three passwords are the old one and the new one twice.
            let creates =
                passwords < 3 && (!self.about_accounts || self.says_that_it_creates(form));
            if creates { Fields::Fill } else { Fields::Avoid }
        } else if values.iter().all(|node| is_made_up(&node.text)) {
            Fields::Fill
        } else {
            Fields::Keep
        }
    }

    fn says_that_it_creates(&self, form: &Form) -> bool {
        let address = words(&page_pattern(&self.outline.snapshot().url));
        let button =
            form.submits.first().map(|button| self.outline.name(*button)).unwrap_or_default();
        let wording = words(&format!("{address} {} {button}", self.outline.heading()));
        let says = |word: &str| {
            wording.split(' ').any(|said| said == word || (!word.is_ascii() && said.contains(word)))
        };
        address.ends_with(" new") || CREATING.split(' ').any(says)
    }

    pub(crate) fn allows(&self, choice: &Choice, forms: &[(Form, Fields)]) -> bool {
        if choice.intent == Intent::SignOut || self.caution.avoided.contains(&choice.twin) {
            return false;
        }
        if let ChoiceKind::Submit { fill, .. } = choice.kind {
            let fields = forms.get(choice.index).map_or(Fields::Avoid, |(_, fields)| *fields);
            if fields == Fields::Avoid || (fields == Fields::Keep && fill != Fill::Nothing) {
                return false;
            }
        }
        if alters_kept_form(choice, forms) {
            return false;
        }
        let changes = matches!(choice.intent, Intent::Change | Intent::Destroy)
            || choice.kind == ChoiceKind::Keys(Keys::Editing);
        if self.caution.allow_writes { !self.may_harm_account(choice, changes) } else { !changes }
    }

    fn may_harm_account(&self, choice: &Choice, changes: bool) -> bool {
        let sets = matches!(
            choice.kind,
            ChoiceKind::Use(ControlKind::Toggle | ControlKind::Select) | ChoiceKind::Keys(_)
        );
        if !(changes || (sets && self.about_accounts)) {
            return false;
        }
        let name = choice.node.map(|node| self.outline.name(node)).unwrap_or_default();
        let target = choice.address().map(page_pattern).unwrap_or_default();
        let record = record_text(self.outline, choice);
        if let Some(record) = &record {
            let says = |user: &String| record.split_whitespace().any(|word| word == user);
            if self.caution.user.as_ref().is_some_and(says) {
                return choice.intent == Intent::Destroy || self.about_accounts;
            }
            let has_real_address =
                record.split_whitespace().any(|word| word.contains('@') && !is_made_up(word));
            if is_made_up(record) && !has_real_address {
                return false;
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

/// Whether it may change a field that would then be submitted along with the rest.
fn alters_kept_form(choice: &Choice, forms: &[(Form, Fields)]) -> bool {
    let kept = forms.iter().filter(|(_, fields)| *fields == Fields::Keep);
    matches!(choice.kind, ChoiceKind::Use(_) | ChoiceKind::Keys(_))
        && kept.flat_map(|(form, _)| &form.fields).any(|field| Some(field.node) == choice.node)
}

/// The text of the row or card that the choice is in.
pub(crate) fn record_text(outline: &Outline, choice: &Choice) -> Option<String> {
    let record = outline.item(choice.node?).filter(|item| item.is_record)?;
    Some(outline.text(record.node))
}
