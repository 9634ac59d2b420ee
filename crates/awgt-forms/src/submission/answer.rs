//! Judging the app's answer, and mending what it refused.

use awgt_dom::{Action, Event, Observation, Outline, Step};
use rand::Rng;

use super::messages::{self, Message};
use super::verdict::{self, Before, Judgement};
use super::{Submission, Verdict, detour, keys_of};
use crate::{Field, Fill, Form, Values};

impl Submission {
    pub(super) fn after_answer(
        &mut self,
        seen: &Observation,
        page: &Outline,
        values: &mut Values,
        rng: &mut impl Rng,
    ) -> Option<Vec<Step>> {
        let before = self.before.take()?;
        let mut form = self.find(page);
        let Judgement { verdict, mut messages } = self.judge(&before, seen, page, form.as_ref());
        self.report.verdict = if self.advice.is_accepted { Verdict::Accepted } else { verdict };
        if self.report.verdict == Verdict::Accepted && self.plan.edge_case.is_none() {
            values.accept(&before.form, self.wishes.entered());
        }
        if self.report.verdict == Verdict::Advanced && self.plan.follows_wizard {
            // Going on is no try.
            self.report.tries -= 1;
            let step = form.take().or_else(|| before.new_form(page))?;
            self.turn_to(page, &step);
            self.wishes.begin_again();
            return self.fill(page, values, rng);
        }
        // An empty form and an edge case are meant to be refused.
        let is_to_be_mended = matches!(self.report.verdict, Verdict::Refused { .. })
            && self.plan.fill != Fill::Nothing
            && self.plan.edge_case.is_none()
            && self.report.tries < self.plan.most_tries;
        if !is_to_be_mended {
            return None;
        }
        // The answer may show another of the form's tabs, and keep its complaint on a third.
        if !messages.iter().any(|message| message.field.is_some())
            && let Some(form) = form.clone().or_else(|| self.find_by_button(page))
            && let tabs @ [_, _, ..] = &detour::tabs(page, &form)[..]
        {
            self.tabs = Some(tabs.to_vec());
            return self.after_tab(page, values, rng);
        }
        let form = form?;
        // A server may send a wizard back to an earlier step, and complain of a later one.
        let is_other_step =
            self.plan.follows_wizard && keys_of(&form).is_disjoint(&keys_of(&before.form));
        if is_other_step {
            self.turn_to(page, &form);
            // Its complaints stay on the page while the steps are walked again, and count once.
            let is_write = |event: &Event| matches!(event, Event::Response(answer) if answer.request.method != "GET");
            if seen.events.iter().any(is_write) {
                self.heard.clear();
            } else {
                self.report.tries -= 1;
            }
            messages.retain(|message| {
                let is_here = form.fields.iter().any(|field| Some(field.node) == message.field);
                is_here && self.heard.insert(message.text.clone())
            });
            if messages.is_empty() {
                self.wishes.begin_again();
                return self.fill(page, values, rng);
            }
        }
        (self.mend(page, &form, &messages, values) || is_other_step)
            .then(|| self.fill(page, values, rng))?
    }

    /// Mends what this tab complains of, or goes on to the next.
    pub(super) fn after_tab(
        &mut self,
        page: &Outline,
        values: &mut Values,
        rng: &mut impl Rng,
    ) -> Option<Vec<Step>> {
        let mut tabs = self.tabs.take()?;
        let form = self.find_by_button(page);
        let mut messages = messages::complaints(page, form.as_ref(), &self.familiar, false);
        messages.retain(|message| message.field.is_some());
        if let Some(tab) = tabs.pop().filter(|_| messages.is_empty()) {
            self.tabs = Some(tabs);
            return Some(vec![tab]);
        }
        let form = form?;
        self.keys.extend(keys_of(&form));
        self.mend(page, &form, &messages, values).then(|| self.fill(page, values, rng))?
    }

    /// A form of nothing but files may send each as it is chosen.
    pub(super) fn was_sent_by_upload(&self, seen: &Observation) -> bool {
        let is_upload = |step: &Step| matches!(step.action, Action::Upload { .. });
        let is_taken = |event: &Event| match event {
            Event::Response(answer) => answer.request.method != "GET" && answer.status < 400,
            _ => false,
        };
        self.takes_only_files
            && seen.steps.iter().any(is_upload)
            && seen.events.iter().any(is_taken)
    }

    fn turn_to(&mut self, page: &Outline, step: &Form) {
        self.keys.extend(keys_of(step));
        self.button = step.submits.first().map(|button| page.locator(*button));
    }

    pub(super) fn judge(
        &self,
        before: &Before,
        seen: &Observation,
        page: &Outline,
        form: Option<&Form>,
    ) -> Judgement {
        verdict::judge(before, seen, page, form, &self.familiar, self.wishes.entered())
    }

    /// Returns whether the next try would differ from the last.
    fn mend(
        &mut self,
        page: &Outline,
        form: &Form,
        messages: &[Message],
        values: &mut Values,
    ) -> bool {
        let mut changes = false;
        for field in &form.fields {
            if let Some(message) = said_of(field, messages) {
                changes |= self.wishes.refuse(form, field, &message, values);
            }
            if let Some(value) = self.advice.values.remove(&field.node) {
                values.suggest(form, field, value);
                changes = true;
            }
        }
        let changes = changes || self.wishes.try_otherwise(page, form);
        self.wishes.begin_again();
        changes
    }
}

/// All the messages about this field as one, if there are any.
pub(super) fn said_of(field: &Field, messages: &[Message]) -> Option<String> {
    let about = messages.iter().filter(|message| message.field == Some(field.node));
    let texts: Vec<_> = about.map(|message| message.text.as_str()).collect();
    (!texts.is_empty()).then(|| texts.join(". "))
}
