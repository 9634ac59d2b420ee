//! The default strategy: try each distinct choice once, the most promising first.

mod agenda;
mod trip;
mod worth;

use awgt_dom::Intent;
use rand::RngExt;
use rustc_hash::{FxHashMap, FxHashSet};
use url::Url;

use self::agenda::{Agenda, Origin};
use self::trip::{Leg, Trip};
use self::worth::Experience;
use super::{Decision, Strategy, Turn, page_status};
use crate::{Choice, Key, Page};

/// Destructive choices wait until nothing else is left, or until this much of the budget is spent.
const DESTRUCTION_BEGINS: f64 = 0.8;

/// Keeps a frontier of the choices that it has seen and not tried.
///
/// One control stands for all its repeats, and a kind of control that keeps showing nothing new is
/// tried less, and then no more. When the frontier is empty it goes round again, with other rows and
/// values. It finishes after a round that showed nothing new.
#[derive(Default)]
pub struct Frontier {
    agenda: Agenda,
    experience: Experience,
    trip: Option<Trip>,
    /// The choice that the last decision took or opened, and whether that was its try.
    taken: Option<(Key, bool)>,
    /// Where the last decision was made, and the keys of the choices there.
    previous: Option<(Url, FxHashSet<Key>)>,
    /// The dismissals tried since the page was last uncovered.
    dismissals: FxHashSet<Key>,
    round: u32,
    round_was_fruitful: bool,
}

impl Strategy for Frontier {
    fn name(&self) -> &'static str {
        "frontier"
    }

    fn next(&mut self, mut turn: Turn<'_>) -> Decision {
        let offered = self.representatives(&mut turn);
        self.learn(&turn, &offered);
        loop {
            if let Some(decision) = self.travel(turn.page, &offered) {
                return decision;
            }
            if turn.budget_used >= DESTRUCTION_BEGINS {
                self.agenda.allow_destruction();
            }
            if let Some(target) = self.agenda.best(offered.keys().copied(), &self.experience) {
                if !offered.contains_key(&target)
                    && let Some(dismissal) = self.dismissal(turn.page)
                {
                    return dismissal;
                }
                self.trip = Some(Trip::to(target));
            } else if let Some(dismissal) = self.dismissal(turn.page) {
                return dismissal;
            } else if !self.agenda.allow_destruction() && !self.begin_round() {
                return Decision::Finish;
            }
        }
    }
}

/// One choice for each key of a page.
type Offered<'a> = FxHashMap<Key, &'a Choice>;

impl Frontier {
    /// Picks the repeat that stands for the rest: the first, or in later rounds any. What is to be
    /// destroyed is the run's own data if it has some, and else the last, which the least depends on.
    fn representatives<'a>(&self, turn: &mut Turn<'a>) -> Offered<'a> {
        let page = turn.page;
        let mut picks: FxHashMap<Key, (&Choice, u32)> = FxHashMap::default();
        for choice in page.choices() {
            let (pick, seen) = picks.entry(choice.key).or_insert((choice, 0));
            *seen += 1;
            let replaces = match choice.intent {
                _ if *seen == 1 || choice.node.is_none() => false,
                Intent::Destroy => !page.is_on_own_data(pick),
                _ => self.round > 0 && turn.rng.random_ratio(1, *seen),
            };
            if replaces {
                *pick = choice;
            }
        }
        picks.into_iter().map(|(key, (choice, _))| (key, choice)).collect()
    }

    /// Puts the page's new choices on the agenda, and notes what the last try was good for.
    fn learn(&mut self, turn: &Turn<'_>, offered: &Offered<'_>) {
        let (page, last) = (turn.page, turn.last);
        let taken = self.taken.take();
        let is_new_route = self.experience.reach(page.route());
        let is_fruitful = self.experience.finds_news(page.choices(), &last.events)
            || is_new_route
            || last.found_failure;
        self.round_was_fruitful |= is_fruitful;
        if let Some((key, _)) = taken.filter(|_| last.harmful) {
            self.agenda.forbid(key);
        } else if let Some((key, true)) = taken {
            let is_gone = matches!(page_status(&last.events), Some(404 | 410));
            if let Some(choice) = self.agenda.conclude(key, is_gone, last.missed) {
                self.experience.note_try(choice, is_fruitful);
            }
        }

        if let Some((key, _)) = taken.filter(|_| last.accepted) {
            self.agenda.add_edge_cases(key, &self.experience);
        }

        let previous =
            self.previous.replace((page.url().clone(), offered.keys().copied().collect()));
        let cause = taken.map(|(key, _)| key).filter(|_| !last.displaced && !last.missed);
        let stayed = previous.filter(|(url, _)| url == page.url());
        // In the page's order, which is the order in which equally good choices are tried.
        for choice in
            page.choices().iter().filter(|choice| std::ptr::eq(offered[&choice.key], *choice))
        {
            let origin = match (&stayed, cause) {
                (Some((_, before)), Some(_)) if before.contains(&choice.key) => Origin::Unchanged,
                (Some(_), Some(cause)) => Origin::RevealedBy(cause),
                (_, cause) => Origin::OnArrival(cause),
            };
            self.agenda.note(choice, page.url(), origin, &self.experience);
        }
        if !page.is_covered() {
            self.dismissals.clear();
        }
    }

    /// The next move of the trip under way. `None` if there is none, or if it has failed.
    fn travel(&mut self, page: &Page, offered: &Offered<'_>) -> Option<Decision> {
        let trip = self.trip.as_mut()?;
        let target = trip.target();
        let Some(Leg { decision, arrives }) = trip.next_leg(&self.agenda, page, offered) else {
            tracing::debug!(url = %page.url(), "could not get back to a choice");
            self.agenda.abandon(target);
            self.trip = None;
            return None;
        };
        if arrives {
            self.agenda
                .begin(target, !matches!(decision, Decision::Take(Choice { node: Some(_), .. })));
            self.trip = None;
            self.taken = Some((target, true));
        } else if let Decision::Take(choice) = &decision {
            self.taken = Some((choice.key, false));
        }
        Some(decision)
    }

    /// A way to uncover the page that has not been tried yet. What lies under a dialog or a banner
    /// is nearer than anything on another page.
    fn dismissal(&mut self, page: &Page) -> Option<Decision> {
        let mut ways = page
            .choices()
            .iter()
            .filter(|choice| choice.intent == Intent::Dismiss && choice.address().is_none());
        let way =
            ways.find(|choice| page.is_covered() && !self.dismissals.contains(&choice.twin))?;
        self.dismissals.insert(way.twin);
        self.taken = Some((way.key, false));
        Some(Decision::Take(way.clone()))
    }

    /// Puts everything back on the agenda, unless the last round showed nothing new.
    fn begin_round(&mut self) -> bool {
        if !std::mem::take(&mut self.round_was_fruitful) {
            return false;
        }
        self.round += 1;
        tracing::debug!(self.round, "nothing is untried; going round again");
        self.experience.begin_round();
        self.agenda.reopen(&self.experience);
        true
    }
}
