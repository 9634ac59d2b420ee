//! Filling a form, sending it, judging the answer, and mending what was refused.
//!
//! This does no I/O. It says which steps to take next, so that its caller can journal and judge them
//! like any others. Only `consult` may wait, for an [`Advisor`](crate::Advisor).

mod consult;
mod detour;
mod messages;
mod verdict;
mod wishes;

use std::collections::{BTreeMap, BTreeSet};

use awgt_dom::{Action, Event, Locator, NodeId, Observation, Outline, Step};
use rand::Rng;

use self::consult::Advice;
use self::messages::Message;
pub use self::verdict::Verdict;
use self::verdict::{Before, Judgement};
use self::wishes::Wishes;
pub(crate) use self::wishes::numbered;
use crate::{
    BuiltInClassifier, Category, Field, FieldKind, Fill, Form, Operation, Values, find_forms,
};

/// A form whose every answer brings new fields must still end.
const MOST_MOVES: u32 = 150;
/// How many dialogs that fields open are answered with a choice. As many again are closed.
const MOST_DIALOGS: u32 = 8;

/// How a form is to be filled.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The button to send it with. `None` is Enter in a field.
    pub button: Option<NodeId>,
    /// Which fields get a value.
    pub fill: Fill,
    /// Whether to send it at all.
    pub send: bool,
    /// Whether to go on through a wizard's later steps, and not stop at the next.
    pub follows_wizard: bool,
    /// Whether every box is ticked and every list chosen from, and not only some.
    pub thorough: bool,
    /// How often it is sent before it is given up.
    pub most_tries: u32,
    /// The keys of fields to leave as they are, unless the app asks for them.
    pub leave: BTreeSet<String>,
    /// A field's key, and a value to give it and not to mend.
    pub edge_case: Option<(String, String)>,
}

impl Plan {
    /// Fills the whole form, and sends it by its main button.
    pub fn new(form: &Form) -> Self {
        let button = form.submits.first().copied();
        Self {
            button,
            fill: Fill::All,
            send: true,
            follows_wizard: false,
            thorough: false,
            most_tries: 8,
            leave: BTreeSet::new(),
            edge_case: None,
        }
    }
}

/// What a [`Submission`] wants next.
#[derive(Clone, Debug)]
pub enum Move {
    /// Carry these out together, and show it what came of them.
    Do(Vec<Step>),
    /// It has finished.
    Done(Report),
}

/// How a submission went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// What the app made of it.
    pub verdict: Verdict,
    /// What was typed or chosen, by field key.
    pub entered: BTreeMap<String, String>,
    /// How often it was sent.
    pub tries: u32,
    /// How many steps it asked for.
    pub steps: u32,
    /// How many of them found no element to use.
    pub missed: u32,
}

/// One form on its way to being accepted.
pub struct Submission {
    plan: Plan,
    button: Option<Locator>,
    /// Whether it has to be pressed by the keyboard.
    is_button_covered: bool,
    /// By these the form is found again.
    keys: BTreeSet<String>,
    /// Whether it has files, and nothing to type.
    takes_only_files: bool,
    wishes: Wishes,
    operation: Option<Operation>,
    /// The steps that were last asked for.
    asked: Vec<Step>,
    /// The page as it was when the form was sent. `Some` while the answer is awaited.
    before: Option<Before>,
    /// The words that the page had before any answer.
    familiar: BTreeSet<String>,
    /// The complaints of the server's last answer that have been dealt with.
    heard: BTreeSet<String>,
    /// The tabs still to be searched for a complaint, while that is under way.
    tabs: Option<Vec<Step>>,
    /// How many dialogs have come up over the form.
    dialogs: u32,
    advice: Advice,
    report: Report,
    moves: u32,
}

impl Submission {
    /// Begins on a form of this page.
    pub fn new(page: &Outline, form: &Form, plan: Plan) -> Self {
        Self {
            button: plan.button.map(|button| page.locator(button)),
            is_button_covered: false,
            keys: keys_of(form),
            takes_only_files: takes_only_files(form),
            wishes: Wishes::default(),
            operation: None,
            asked: Vec::new(),
            before: None,
            familiar: messages::words_of(page),
            advice: Advice::default(),
            report: Report {
                verdict: Verdict::NotSent,
                entered: BTreeMap::new(),
                tries: 0,
                steps: 0,
                missed: 0,
            },
            heard: BTreeSet::new(),
            tabs: None,
            dialogs: 0,
            moves: 0,
            plan,
        }
    }

    /// The next move. `seen` is what came of the last one, and `page` its outline; at first, `seen` is
    /// `None` and `page` is the one that it began on.
    pub fn next(
        &mut self,
        seen: Option<&Observation>,
        page: &Outline,
        values: &mut Values,
        rng: &mut impl Rng,
    ) -> Move {
        self.moves += 1;
        let steps = match seen {
            _ if self.moves > MOST_MOVES => None,
            Some(_) if self.tabs.is_some() => self.after_tab(page, values, rng),
            Some(seen) if seen.miss.is_some() => self.after_miss(seen, page, values, rng),
            Some(seen) if self.before.is_some() => self.after_answer(seen, page, values, rng),
            Some(seen) if self.was_sent_by_upload(seen) => {
                (self.report.verdict, self.report.tries) = (Verdict::Accepted, 1);
                None
            }
            _ => self.fill(page, values, rng),
        };
        let Some(steps) = steps else {
            self.report.entered = self.wishes.entered().clone();
            return Move::Done(self.report.clone());
        };
        self.report.steps += u32::try_from(steps.len()).unwrap_or(0);
        self.asked.clone_from(&steps);
        Move::Do(steps)
    }

    /// A field that has gone, or cannot be used, is no reason to leave its form unsent.
    fn after_miss(
        &mut self,
        seen: &Observation,
        page: &Outline,
        values: &mut Values,
        rng: &mut impl Rng,
    ) -> Option<Vec<Step>> {
        self.report.missed += 1;
        let rest = self.asked.get(seen.steps.len() + 1..).unwrap_or_default().to_vec();
        self.report.steps -= u32::try_from(rest.len()).unwrap_or(0);
        if !rest.is_empty() {
            return Some(rest);
        }
        // If it was the button, a list or a toast may lie over it. The Enter key needs no room.
        if self.before.take().is_some() {
            self.report.tries -= 1;
            if self.find(page).is_some() && std::mem::replace(&mut self.is_button_covered, true) {
                self.button.take()?;
            }
        }
        self.fill(page, values, rng)
    }

    fn after_answer(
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
                message.field.is_some() && self.heard.insert(message.text.clone())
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
    fn after_tab(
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
    fn was_sent_by_upload(&self, seen: &Observation) -> bool {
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

    fn judge(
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

    /// The steps for as many fields as need no look between them, and then for sending.
    fn fill(
        &mut self,
        page: &Outline,
        values: &mut Values,
        rng: &mut impl Rng,
    ) -> Option<Vec<Step>> {
        if let Some(steps) = self.operation.as_mut().and_then(|operation| operation.next(page)) {
            return Some(steps);
        }
        self.operation = None;
        let Some(form) = self.find(page) else {
            self.dialogs += 1;
            let is_hidden = page.is_covered() && self.dialogs <= 2 * MOST_DIALOGS;
            let answer = detour::answer_dialog(page, self.dialogs <= MOST_DIALOGS);
            return answer.filter(|_| is_hidden).map(|step| vec![step]);
        };
        self.keys.extend(keys_of(&form));

        let (mut steps, mut needs_look) = (Vec::new(), false);
        for position in 0..form.fields.len() {
            let field = &form.fields[position];
            let is_plain = Operation::is_plain(page, field);
            if !is_plain && !steps.is_empty() && self.wishes.is_open(&form, position) {
                return Some(steps);
            }
            let Some(wish) = self.wishes.take(page, &form, position, &self.plan, values, rng)
            else {
                continue;
            };
            let mut operation = Operation::new(page, field, wish);
            steps.extend(operation.next(page).into_iter().flatten());
            if !is_plain && !steps.is_empty() {
                self.operation = Some(operation);
                return Some(steps);
            }
            // A choice may bring more fields.
            needs_look |= self.takes_only_files
                || matches!(field.kind, FieldKind::Select | FieldKind::Radio | FieldKind::Checkbox);
        }
        if steps.is_empty() || !needs_look {
            steps.extend(self.send(page, form));
        }
        (!steps.is_empty()).then_some(steps)
    }

    fn send(&mut self, page: &Outline, form: Form) -> Option<Step> {
        if has_captcha(page, &form) {
            self.report.verdict = Verdict::Captcha;
            return None;
        }
        let enter = |target| Action::Press { target, key: "Enter".to_owned() };
        let press =
            |target| if self.is_button_covered { enter(target) } else { Action::Click { target } };
        let line = || form.fields.iter().rfind(|field| field.kind.is_line());
        let action = (self.button.clone().map(press))
            .or_else(|| line().map(|field| enter(page.locator(field.node))))
            .filter(|_| self.plan.send)?;
        self.report.tries += 1;
        self.before = Some(Before::of(page, form));
        Some(action.into())
    }

    fn find(&self, page: &Outline) -> Option<Form> {
        find_again(page, &self.keys).map(|form| classified(page, form))
    }

    fn find_by_button(&self, page: &Outline) -> Option<Form> {
        let button = self.button.as_ref()?.resolve(page.snapshot())?;
        let form = find_forms(page).into_iter().find(|form| form.submits.contains(&button))?;
        Some(classified(page, form))
    }
}

fn classified(page: &Outline, mut form: Form) -> Form {
    form.classify(page, &BuiltInClassifier);
    if !has_captcha(page, &form) {
        let codes = form.fields.iter_mut().filter(|field| field.category == Category::Captcha);
        codes.for_each(|field| field.category = Category::Code);
    }
    form
}

fn takes_only_files(form: &Form) -> bool {
    let kinds = || form.fields.iter().map(|field| field.kind);
    kinds().any(|kind| kind == FieldKind::File)
        && kinds().all(|kind| matches!(kind, FieldKind::File | FieldKind::Select))
}

/// All the messages about this field as one, if there are any.
fn said_of(field: &Field, messages: &[Message]) -> Option<String> {
    let about = messages.iter().filter(|message| message.field == Some(field.node));
    let texts: Vec<_> = about.map(|message| message.text.as_str()).collect();
    (!texts.is_empty()).then(|| texts.join(". "))
}

pub(crate) fn keys_of(form: &Form) -> BTreeSet<String> {
    form.fields.iter().map(|field| field.key.clone()).collect()
}

/// The page's form that is most like one with these fields.
pub(crate) fn find_again(page: &Outline, keys: &BTreeSet<String>) -> Option<Form> {
    let likeness = |form: &Form| {
        let own = keys_of(form);
        (own.intersection(keys).count(), std::cmp::Reverse((own.len(), form.node)))
    };
    find_forms(page).into_iter().max_by_key(likeness).filter(|form| likeness(form).0 > 0)
}

fn has_captcha(page: &Outline, form: &Form) -> bool {
    let is_widget = |part: awgt_dom::NodeRef<'_>| {
        let marks = [part.attr("class"), part.attr("src")];
        part.bounds.height > 0
            && marks.iter().any(|mark| mark.contains("captcha") || mark.contains("cf-turnstile"))
    };
    // A field for a "verification code" alone is no CAPTCHA, but with a picture or a sum it is.
    let holder = page.node(form.node);
    let has_picture = holder
        .is_some_and(|node| node.subtree().any(|part| matches!(part.tag(), "img" | "canvas")));
    let is_challenge = |field: &Field| {
        let wording = format!("{} {}", field.name, field.label).to_lowercase();
        wording.contains("captcha")
            || (field.category == Category::Captcha
                && (has_picture || wording.contains(['+', '='])))
    };
    form.fields.iter().any(is_challenge) || holder.is_some_and(|node| node.subtree().any(is_widget))
}
