//! Whether a submission was accepted, from the answer, the navigation and the page's change.

use std::collections::{BTreeMap, BTreeSet};

use awgt_dom::{Event, Observation, Outline, Purpose, Response, Traits};
use url::Url;

use super::messages::{self, Message};
use crate::{Form, FormKind, find_forms};

/// What the app made of a submission.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It took it.
    Accepted,
    /// It went on to a wizard's next step, or to a question.
    Advanced,
    /// It would not take it.
    Refused {
        /// What it said last. Empty if it said nothing.
        message: String,
    },
    /// The form has a CAPTCHA, so it was not sent.
    Captcha,
    /// It was not sent: that was the plan, the driver held it back, or its button could not be used.
    NotSent,
}

pub(super) struct Before {
    url: Url,
    pub(super) form: Form,
    /// The signatures of all the page's forms.
    forms: BTreeSet<u64>,
    had_dialog: bool,
}

impl Before {
    pub(super) fn of(page: &Outline, form: Form) -> Self {
        let forms = find_forms(page).iter().map(|form| form.signature).collect();
        Self { url: page.snapshot().url.clone(), form, forms, had_dialog: page.dialog().is_some() }
    }

    /// A form that the page has gained since.
    pub(super) fn new_form(&self, page: &Outline) -> Option<Form> {
        find_forms(page)
            .into_iter()
            .find(|form| !self.forms.contains(&form.signature) && form.kind != FormKind::Search)
    }
}

pub(super) struct Judgement {
    pub(super) verdict: Verdict,
    pub(super) messages: Vec<Message>,
}

/// `form` is the same form on the page as it is now, if it is still there.
pub(super) fn judge(
    before: &Before,
    seen: &Observation,
    page: &Outline,
    form: Option<&Form>,
    familiar: &BTreeSet<String>,
    entered: &BTreeMap<String, String>,
) -> Judgement {
    let plain = |verdict| Judgement { verdict, messages: Vec::new() };
    if seen.events.iter().any(|event| matches!(event, Event::Blocked(blocked) if blocked.request.own && blocked.disturbs_page())) {
        return plain(Verdict::NotSent);
    }
    let answers = || {
        let all = seen.events.iter().filter_map(|event| {
            if let Event::Response(answer) = event { Some(answer) } else { None }
        });
        all.filter(|answer| {
            answer.request.own
                && matches!(answer.request.purpose, Purpose::Page | Purpose::Frame | Purpose::Data)
        })
    };
    let is_write = |answer: &&Response| answer.request.method != "GET";
    let is_page = |answer: &&Response| answer.request.purpose == Purpose::Page;
    let write = answers().filter(is_write).max_by_key(|answer| (is_page(answer), answer.status));
    let has_moved = before.url != page.snapshot().url;
    let has_loaded = answers().any(|answer| is_page(&answer));

    let failed = write.or(answers().rfind(is_page)).filter(|answer| answer.status >= 400);
    let mut messages = messages::complaints(page, form, familiar, failed.is_some());
    let is_redirected = write.is_some_and(|answer| (300..400).contains(&answer.status));
    let is_praised = messages::tells_of_success(page, familiar);
    // The next page's red words are its own, unless they stand by this form's fields.
    if is_praised || (is_redirected && has_moved) {
        messages.retain(|message| message.field.is_some() && !is_redirected);
    }
    let is_unchanged = |form: &&Form| {
        let keeps = |field: &crate::Field| {
            entered.contains_key(&field.key)
                && page.node(field.node).is_some_and(|node| node.has(Traits::FILLED))
        };
        form.fields.iter().any(keeps)
    };
    let is_unsent = write.is_none() && !has_moved && !has_loaded && !is_praised;
    if let Some(form) = form.filter(|_| messages.is_empty() && is_unsent) {
        messages = messages::invalid_fields(page, form);
    }

    // A server that answers with a form, perhaps an earlier step's, marks what it will not take.
    if messages.is_empty()
        && !is_praised
        && write.is_some_and(|answer| is_page(&answer) && answer.status == 200)
    {
        messages = messages::marked_fields(page);
    }

    if failed.is_some() || !messages.is_empty() {
        // What is said of a field tells more than "please correct the errors below".
        let said = messages
            .iter()
            .filter(|message| !message.text.is_empty())
            .min_by_key(|message| message.field.is_none());
        let status = failed.map(|answer| format!("the server answered {}", answer.status));
        let message = said.map(|message| message.text.clone()).or(status).unwrap_or_default();
        return Judgement { verdict: Verdict::Refused { message }, messages };
    }

    let silence = || plain(Verdict::Refused { message: String::new() });
    match (write, form) {
        // A server that sends the same form straight back has not taken it.
        (Some(answer), Some(form))
            if is_page(&answer) && answer.status == 200 && !is_praised && is_unchanged(&form) =>
        {
            silence()
        }
        (_, None) if is_unsent => {
            let asks = page.dialog().is_some() && !before.had_dialog;
            plain(if asks || before.new_form(page).is_some() {
                Verdict::Advanced
            } else {
                Verdict::Accepted
            })
        }
        (_, Some(form)) if is_unsent && form.signature != before.form.signature => {
            plain(Verdict::Advanced)
        }
        // A filter is answered with data, and stays as it is.
        (_, Some(_)) if is_unsent && answers().any(|answer| carries(answer, entered)) => {
            plain(Verdict::Accepted)
        }
        (_, Some(form)) if is_unsent && form.kind != FormKind::Search && is_unchanged(&form) => {
            silence()
        }
        _ => plain(Verdict::Accepted),
    }
}

/// Whether the request's query holds one of the values that were entered.
fn carries(answer: &Response, entered: &BTreeMap<String, String>) -> bool {
    let mut query = answer.request.url.query_pairs();
    query.any(|(_, sent)| !sent.is_empty() && entered.values().any(|value| *value == sent))
}
