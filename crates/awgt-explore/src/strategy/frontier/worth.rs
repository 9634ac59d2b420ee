//! How much a choice promises, by its kind and by what its like has shown.

use std::mem::discriminant;

use awgt_dom::{ControlKind, Event, Intent, Purpose, page_pattern};
use awgt_forms::{Fill, FormKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::choice::path_key;
use crate::{Choice, ChoiceKind, Key, Keys, Page, RouteId, Way};

/// A control that did nothing new on this many pages is left alone on the others.
const BARREN_TWINS: u32 = 2;
/// The same for links that differ in their query's values.
const BARREN_QUERIES: u32 = 4;
/// The same for a run of differently named controls in one kind of place.
const BARREN_RELATIVES: u32 = 12;

#[derive(Default)]
pub(super) struct Experience {
    /// The kinds of control and of request that have been seen.
    seen: FxHashSet<Key>,
    reached: FxHashSet<RouteId>,
    /// The pages that a tab has been on or a link has been tried for, whatever the query.
    paths: FxHashSet<Key>,
    twins: FxHashMap<Key, Tries>,
    families: FxHashMap<Key, Tries>,
    /// By the way of use: all hovers, all clicks on buttons.
    usages: FxHashMap<Key, Tries>,
    /// Whether there is time for the controls that were given up for their relatives' sake.
    is_thorough: bool,
}

#[derive(Clone, Copy, Default)]
struct Tries {
    all: u32,
    fruitful: u32,
    /// The latest tries in a row that showed nothing new.
    barren: u32,
}

impl Experience {
    /// Whether there is a kind of control or request here that has not been seen before.
    pub(super) fn finds_news(&mut self, choices: &[Choice], events: &[Event]) -> bool {
        let controls = choices.iter().map(|choice| choice.sort);
        let requests = events.iter().filter_map(|event| match event {
            Event::Response(answer) if answer.request.own => {
                let request = &answer.request;
                let is_call = request.purpose == Purpose::Data || request.method != "GET";
                is_call
                    .then(|| Key::of((&request.method, page_pattern(&request.url), answer.status)))
            }
            _ => None,
        });
        let known = self.seen.len();
        self.seen.extend(controls.chain(requests));
        self.seen.len() > known
    }

    /// Returns whether the page's route is new.
    pub(super) fn reach(&mut self, page: &Page) -> bool {
        self.paths.insert(path_key(page.url()));
        page.route().is_some_and(|route| self.reached.insert(route))
    }

    pub(super) fn note_try(&mut self, choice: &Choice, was_fruitful: bool) {
        self.paths.extend(choice.path);
        for tries in [
            self.twins.entry(choice.twin).or_default(),
            self.families.entry(choice.family).or_default(),
            self.usages.entry(usage(choice)).or_default(),
        ] {
            tries.all += 1;
            tries.fruitful += u32::from(was_fruitful);
            tries.barren = if was_fruitful { 0 } else { tries.barren + 1 };
        }
    }

    pub(super) fn begin_round(&mut self) {
        self.is_thorough = true;
        self.twins.clear();
        self.families.clear();
    }

    /// What trying the choice is worth. `None` if it is worth nothing any more.
    pub(super) fn worth(&self, choice: &Choice) -> Option<f64> {
        let twin = self.twins.get(&choice.twin).copied().unwrap_or_default();
        let family = self.families.get(&choice.family).copied().unwrap_or_default();
        // A link to a page that has not been seen is never given up.
        let is_spent = if choice.address().is_some() {
            !self.is_thorough && twin.barren >= BARREN_QUERIES
        } else {
            twin.barren >= if choice.shared { 1 } else { BARREN_TWINS }
                || (!self.is_thorough && family.barren >= BARREN_RELATIVES)
        };
        if is_spent {
            return None;
        }
        let twin_fatigue = 1.0 + 0.7 * f64::from(twin.all) + 2.0 * f64::from(twin.barren);
        let barren = f64::from(family.barren);
        let luck = match choice.kind {
            _ if let Some(path) = choice.path => {
                let novelty = if self.paths.contains(&path) { 0.5 } else { 1.0 };
                novelty / (1.0 + 0.3 * barren)
            }
            ChoiceKind::Submit { .. } => 1.0 / (1.0 + 0.3 * f64::from(family.all) + barren),
            _ => {
                let usage = self.usages.get(&usage(choice)).copied().unwrap_or_default();
                // 1 for a way of use that pays half of the time, as each is thought to at first.
                let rate = 2.0 * f64::from(usage.fruitful + 4) / f64::from(usage.all + 8);
                rate.min(1.0) / (1.0 + 0.5 * barren * barren)
            }
        };
        Some(promise(choice) * self.pull(choice)? * luck / twin_fatigue)
    }

    /// Forgets what came of a choice, since the app has changed.
    pub(super) fn forget(&mut self, choice: &Choice) {
        self.twins.remove(&choice.twin);
        self.families.remove(&choice.family);
        if let Some(path) = choice.path {
            self.paths.remove(&path);
        }
    }

    /// How much more a choice is worth for where the app's routes say that it leads.
    fn pull(&self, choice: &Choice) -> Option<f64> {
        let Some(lead) = choice.lead else { return Some(1.0) };
        Some(match (lead.way, lead.is_new && !self.reached.contains(&lead.route)) {
            (Way::Edge { .. } | Way::Step, true) => 8.0,
            (Way::Address, true) => 3.0,
            (Way::Edge { confirmed: false }, false) => 1.2,
            (_, false) if matches!(choice.kind, ChoiceKind::Route(_)) => return None,
            (_, false) => 1.0,
        })
    }
}

fn usage(choice: &Choice) -> Key {
    match &choice.kind {
        ChoiceKind::Use(kind) => Key::of((discriminant(kind), choice.guessed)),
        kind => Key::of(discriminant(kind)),
    }
}

/// What the first try of such a choice is worth, where a link to a new page is 1.
fn promise(choice: &Choice) -> f64 {
    let by_kind = match &choice.kind {
        ChoiceKind::Submit { form: FormKind::Search | FormKind::SignIn, .. } => 0.6,
        ChoiceKind::Submit { edge_case: Some(_), .. } => 0.2,
        ChoiceKind::Submit { fill: Fill::All, main: true, .. } => 1.8,
        ChoiceKind::Submit { fill: Fill::Nothing, .. } => 0.4,
        // Another button is another operation, such as "Publish" beside "Save".
        ChoiceKind::Submit { main: false, .. } => 1.4,
        ChoiceKind::Submit { .. } => 0.6,
        ChoiceKind::Use(ControlKind::Link(_)) => 1.0,
        ChoiceKind::HiddenLink(_) | ChoiceKind::Route(_) => 0.9,
        _ if choice.intent == Intent::Dismiss => 0.1,
        ChoiceKind::Use(ControlKind::Button) => 0.7,
        ChoiceKind::Use(ControlKind::Select | ControlKind::Toggle | ControlKind::TextField) => 0.38,
        ChoiceKind::Keys(Keys::Editing) => 1.6,
        ChoiceKind::Use(ControlKind::File) => 0.8,
        ChoiceKind::Keys(_) | ChoiceKind::Resize => 0.4,
        ChoiceKind::Use(_) | ChoiceKind::Escape => 0.25,
    };
    match choice.kind {
        _ if !choice.guessed => by_kind,
        // It only gives a click the time to lead there first.
        ChoiceKind::Route(_) => by_kind * 0.3,
        _ => by_kind * 0.15,
    }
}
