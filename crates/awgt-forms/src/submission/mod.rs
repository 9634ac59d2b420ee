//! Filling a form, sending it, judging the answer, and mending what was refused.
//!
//! This does no I/O. It says which steps to take next, so that its caller can journal and judge them
//! like any others. Only `consult` may wait, for an [`Advisor`](crate::Advisor).

mod answer;
mod captcha;
mod consult;
mod detour;
mod entry;
mod find;
mod messages;
mod plan;
mod verdict;
mod wishes;

use std::collections::{BTreeMap, BTreeSet};

use awgt_dom::{Locator, Observation, Outline, Step};
use rand::Rng;

use self::consult::Advice;
pub(crate) use self::find::{find_again, keys_of};
pub use self::plan::Plan;
use self::verdict::Before;
pub use self::verdict::Verdict;
use self::wishes::Wishes;
pub(crate) use self::wishes::numbered;
use crate::{FieldKind, Form, Operation, Values};

/// A form whose every answer brings new fields must still end.
const MOST_MOVES: u32 = 150;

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
}

fn takes_only_files(form: &Form) -> bool {
    let kinds = || form.fields.iter().map(|field| field.kind);
    kinds().any(|kind| kind == FieldKind::File)
        && kinds().all(|kind| matches!(kind, FieldKind::File | FieldKind::Select))
}
