//! When an [`Advisor`] is asked, and what it is told.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use awgt_dom::{Control, ControlKind, Intent, NodeId, Observation, Outline, words};

use super::answer::said_of;
use super::messages::{self, Message};
use super::verdict::Judgement;
use super::{Plan, Submission, Verdict};
use crate::vocabulary::{ERRANDS, Errand};
use crate::{
    AdviceError, Advisor, ButtonDoubt, Category, Field, FieldKind, Fill, Form, FormKind,
    PageChange, Refusal, RefusedField, Values,
};

/// How often a field is refused before it is asked about, if the rules have not given up sooner.
const REFUSALS_BEFORE_ASKING: usize = 3;
/// The most texts in one list of a question.
const MOST_TEXTS: usize = 30;
/// In characters.
const LONGEST_TEXT: usize = 300;

/// What an advisor has said of the latest answer, and what later questions need.
#[derive(Default)]
pub(super) struct Advice {
    pub(super) is_accepted: bool,
    /// By field.
    pub(super) values: BTreeMap<NodeId, String>,
    /// The page's texts before the last move.
    texts: BTreeSet<String>,
    /// By [`Form::slot`].
    refusals: BTreeMap<String, Vec<Refusal>>,
    /// Every password and fixed value that was entered, since a page may repeat one.
    secrets: BTreeSet<String>,
}

impl Advice {
    /// What may be sent of an app's text.
    fn quote(&self, text: &str) -> String {
        // One secret may be part of another.
        let mut secrets: Vec<_> = self.secrets.iter().collect();
        secrets.sort_by_key(|secret| Reverse(secret.len()));
        shorten(&secrets.iter().fold(text.to_owned(), |text, secret| text.replace(*secret, "***")))
    }
}

impl Plan {
    /// Lets the advisor replace the main button, if that is neither declared nor clearly best. It
    /// chooses among the form's harmless buttons for which `may_use` holds.
    pub async fn consult(
        &mut self,
        advisor: &dyn Advisor,
        page: &Outline,
        form: &Form,
        may_use: impl Fn(NodeId) -> bool,
    ) -> Result<(), AdviceError> {
        let is_by_main = self.send && self.button == form.submits.first().copied();
        let is_declared = |id| page.node(id).is_some_and(awgt_dom::NodeRef::is_submit);
        if !is_by_main || form.kind != FormKind::Other || self.button.is_some_and(is_declared) {
            return Ok(());
        }
        let mut buttons = candidates(page, form);
        buttons.retain(|button| may_use(button.node));
        let telling: Vec<_> = buttons.iter().filter(|button| names_errand(button)).collect();
        if buttons.len() < 2 || matches!(telling[..], [only] if Some(only.node) == self.button) {
            return Ok(());
        }
        let doubt = ButtonDoubt {
            fields: form.fields.iter().take(MOST_TEXTS).map(|it| shorten(&it.label)).collect(),
            buttons: buttons.iter().map(|button| shorten(&button.name)).collect(),
        };
        let chosen = advisor.submit_button(&doubt).await?.and_then(|nth| buttons.get(nth));
        self.button = chosen.map(|button| button.node).or(self.button);
        Ok(())
    }
}

impl Submission {
    /// Asks the advisor about what came of the last move, if the rules are unsure of it. Call it
    /// before each [`next`](Self::next), with the same arguments.
    pub async fn consult(
        &mut self,
        advisor: &dyn Advisor,
        seen: Option<&Observation>,
        page: &Outline,
        values: &Values,
    ) -> Result<(), AdviceError> {
        self.advice.values.clear();
        let earlier = std::mem::replace(&mut self.advice.texts, messages::words_of(page));
        // An empty form and an edge case are meant to be refused.
        let is_earnest = self.plan.fill != Fill::Nothing && self.plan.edge_case.is_none();
        let answer = seen.filter(|seen| is_earnest && seen.miss.is_none());
        let (Some(seen), Some(before)) = (answer, &self.before) else { return Ok(()) };
        let Some(form) = self.find(page) else { return Ok(()) };
        let Judgement { verdict, messages } = self.judge(before, seen, page, Some(&form));

        // A field that appeared while the form was filled is only in the later one.
        for form in [&before.form, &form] {
            let fields = form.fields.iter().enumerate();
            let secret = fields.filter(|(_, field)| is_secret(form, field, values));
            let entered = secret.filter_map(|(nth, _)| self.wishes.entered().get(&form.slot(nth)));
            self.advice.secrets.extend(entered.filter(|value| !value.is_empty()).cloned());
        }
        match verdict {
            Verdict::Refused { message } if message.is_empty() && messages.is_empty() => {
                if let Some(change) = self.change_since(&earlier) {
                    self.advice.is_accepted = advisor.is_accepted(&change).await? == Some(true);
                }
            }
            Verdict::Refused { .. } if self.report.tries < self.plan.most_tries => {
                for (node, field) in self.note_refusals(&form, &messages, values) {
                    self.advice.values.extend(advisor.value(&field).await?.map(|it| (node, it)));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// `None` if the page is unchanged, but for what was typed into it.
    fn change_since(&self, earlier: &BTreeSet<String>) -> Option<PageChange> {
        let only_in = |these: &BTreeSet<String>, others: &BTreeSet<String>| -> Vec<String> {
            let is_typed = |text: &String| self.wishes.entered().values().any(|it| it == text);
            let texts = these.difference(others).filter(|text| !is_typed(text));
            texts.take(MOST_TEXTS).map(|text| self.advice.quote(text)).collect()
        };
        let appeared = only_in(&self.advice.texts, earlier);
        let disappeared = only_in(earlier, &self.advice.texts);
        (appeared.len() + disappeared.len() > 0).then_some(PageChange { appeared, disappeared })
    }

    /// Returns the fields that stay refused.
    fn note_refusals(
        &mut self,
        form: &Form,
        messages: &[Message],
        values: &Values,
    ) -> Vec<(NodeId, RefusedField)> {
        let mut stuck = Vec::new();
        for (position, field) in form.fields.iter().enumerate() {
            let slot = form.slot(position);
            let is_open = field.kind != FieldKind::File && !is_secret(form, field, values);
            let value = self.wishes.entered().get(&slot).filter(|_| is_open);
            let Some((value, message)) = value.zip(said_of(field, messages)) else {
                continue;
            };
            // On a copy, since the lesson is taken in the next move.
            let is_given_up =
                field.required && !values.clone().refuse(form, field, value, &message);
            let quote = |text| self.advice.quote(text);
            let refusal = Refusal { value: quote(value), message: quote(&message) };
            let (label, name) = (quote(&field.label), quote(&field.name));
            let refusals = self.advice.refusals.entry(slot).or_default();
            refusals.push(refusal);
            if is_given_up || refusals.len() >= REFUSALS_BEFORE_ASKING {
                stuck.push((field.node, RefusedField { label, name, refusals: refusals.clone() }));
            }
        }
        stuck
    }
}

/// The named buttons in or of the form that neither dismiss nor destroy, in document order.
fn candidates<'a>(page: &'a Outline, form: &Form) -> Vec<&'a Control> {
    let is_of_form = |id| {
        form.submits.contains(&id) || page.node(form.node).is_some_and(|node| node.contains(id))
    };
    let is_candidate = |control: &&Control| {
        control.kind == ControlKind::Button
            && matches!(control.intent, Intent::Look | Intent::Change)
            && !control.name.is_empty()
            && is_of_form(control.node)
    };
    let controls = page.controls().iter().chain(page.disabled_buttons());
    let mut buttons: Vec<_> = controls.filter(is_candidate).take(MOST_TEXTS).collect();
    buttons.sort_by_key(|button| button.node);
    buttons
}

fn names_errand(button: &Control) -> bool {
    ERRANDS.find(&words(&button.name)).any(|term| term.meaning != Errand::Aside)
}

fn is_secret(form: &Form, field: &Field, values: &Values) -> bool {
    [field, form.original_of(field).unwrap_or(field)].into_iter().any(|field| {
        field.kind == FieldKind::Password
            || matches!(field.category, Category::Password | Category::PasswordConfirmation)
            || values.fixed(field).is_some()
    })
}

fn shorten(text: &str) -> String {
    text.chars().take(LONGEST_TEXT).collect()
}
