//! The default strategy: try each distinct choice once, the most promising first.

mod agenda;
mod trip;
mod worth;

use std::collections::BTreeMap;
use std::sync::Arc;

use awgt_dom::{ControlKind, Event, Intent, is_hash_route};
use parking_lot::Mutex;
use rand::RngExt;
use rustc_hash::{FxHashMap, FxHashSet};
use url::Url;

use self::agenda::{Agenda, Origin};
use self::trip::{Leg, Trip};
use self::worth::Experience;
use super::{Decision, Strategy, Turn, page_status};
use crate::choice::page_key;
use crate::{Choice, ChoiceKind, Key, Keys, Outcome, Page};

/// Destructive choices wait until nothing else is left, or until this much of the budget is spent.
const DESTRUCTION_BEGINS: f64 = 0.75;
/// A refused form may have needed a record that another form has made by then.
const SECOND_CHANCE: f64 = 0.7;
/// Almost any input runs a new block or two in some library.
const NOTABLE_CODE: u32 = 4;

/// Keeps a frontier of the choices that it has seen and not tried.
///
/// One control stands for all its repeats, and a kind of control that keeps showing nothing new is
/// tried less, and then no more. When the frontier is empty it goes round again, with other rows and
/// values. It finishes after a round that showed nothing new.
///
/// Its [forks](Strategy::fork) share the frontier, and keep to pages of their own while they can.
#[derive(Default)]
pub struct Frontier {
    board: Arc<Mutex<Board>>,
    tab: Tab,
}

/// What all tabs share.
#[derive(Default)]
struct Board {
    agenda: Agenda,
    experience: Experience,
    /// The page that each busy tab is on or is heading for, by the tab's number.
    places: BTreeMap<usize, Key>,
    forks: usize,
    /// The submissions that were refused before the time for a second chance.
    refused: Vec<Key>,
    round: u32,
    round_was_fruitful: bool,
}

/// What one tab is doing.
#[derive(Default)]
struct Tab {
    number: usize,
    /// Whether its last decision was that it has nothing to do.
    is_idle: bool,
    /// Whether its last decision was to open the root, in place of a home page that is gone.
    has_tried_root: bool,
    trip: Option<Trip>,
    /// The choice that the last decision took or opened, and whether that was its try.
    taken: Option<(Key, bool)>,
    /// Where the last decision was made, and the keys of the choices there.
    previous: Option<(Url, FxHashSet<Key>)>,
    /// The dismissals tried since the page was last uncovered.
    dismissals: FxHashSet<Key>,
}

impl Strategy for Frontier {
    fn name(&self) -> &'static str {
        "frontier"
    }

    fn next(&mut self, turn: Turn<'_>) -> Decision {
        self.tab.decide(&mut self.board.lock(), turn)
    }

    fn fork(&mut self) -> Option<Box<dyn Strategy>> {
        let mut board = self.board.lock();
        board.forks += 1;
        let tab = Tab { number: board.forks, ..Tab::default() };
        Some(Box::new(Self { board: Arc::clone(&self.board), tab }))
    }
}

impl Drop for Frontier {
    fn drop(&mut self) {
        self.board.lock().places.remove(&self.tab.number);
    }
}

/// One choice for each key of a page.
type Offered<'a> = FxHashMap<Key, &'a Choice>;

impl Tab {
    fn decide(&mut self, board: &mut Board, mut turn: Turn<'_>) -> Decision {
        let offered = board.representatives(&mut turn);
        if !self.is_idle {
            self.learn(board, &turn, &offered);
        }
        board.places.remove(&self.number);
        let decision = self.choose(board, &turn, &offered);
        let heading_for = match &decision {
            Decision::Open(url) | Decision::Visit(url) => Some(url),
            _ => decision.choice().and_then(Choice::address),
        };
        self.is_idle = decision == Decision::Finish;
        if !self.is_idle {
            board.places.insert(self.number, page_key(heading_for.unwrap_or(turn.page.url())));
        }
        decision
    }

    fn choose(&mut self, board: &mut Board, turn: &Turn<'_>, offered: &Offered<'_>) -> Decision {
        // An edit may have renamed what the start address names. The root may lead to it again.
        let is_home_gone =
            turn.page.url() == turn.home && page_status(&turn.last.events) == Some(404);
        let is_way_out = !std::mem::take(&mut self.has_tried_root) && is_home_gone;
        if let Some(root) = turn.home.join("/").ok().filter(|root| is_way_out && root != turn.home)
        {
            self.has_tried_root = true;
            return Decision::Open(root);
        }
        let occupied: Vec<_> = board.places.values().copied().collect();
        loop {
            if let Some(decision) = self.travel(&mut board.agenda, turn.page, offered) {
                return decision;
            }
            if turn.budget_used >= DESTRUCTION_BEGINS {
                board.agenda.allow_destruction();
            }
            let mut best =
                |avoided| board.agenda.best(offered.keys().copied(), avoided, &board.experience);
            if let Some(target) = best(&occupied).or_else(|| best(&[])) {
                if !offered.contains_key(&target)
                    && let Some(dismissal) = self.dismissal(turn.page)
                {
                    return dismissal;
                }
                board.agenda.claim(target);
                self.trip = Some(Trip::to(target));
            } else if let Some(dismissal) = self.dismissal(turn.page) {
                return dismissal;
            } else if !occupied.is_empty()
                || !(board.agenda.allow_destruction() || board.begin_round())
            {
                return Decision::Finish;
            }
        }
    }

    /// Puts the page's new choices on the agenda, and notes what the last try was good for.
    fn learn(&mut self, board: &mut Board, turn: &Turn<'_>, offered: &Offered<'_>) {
        let (page, last) = (turn.page, turn.last);
        let taken = self.taken.take();
        let is_new_route = board.experience.reach(page);
        let is_fruitful = board.experience.finds_news(page.choices(), &last.events)
            || is_new_route
            || last.new_code >= NOTABLE_CODE
            || last.found_failure;
        board.round_was_fruitful |= is_fruitful;
        if let Some((key, _)) = taken.filter(|_| last.harmful) {
            board.agenda.forbid(key);
        } else if let Some((key, true)) = taken {
            let is_gone = matches!(page_status(&last.events), Some(404 | 410));
            if let Some(choice) = board.agenda.conclude(key, is_gone, last.missed) {
                board.experience.note_try(choice, is_fruitful);
                if deserves_encore(choice, last, is_fruitful) {
                    board.agenda.encore(key, &board.experience);
                }
            }
        }

        if let Some((key, _)) = taken.filter(|_| last.accepted) {
            board.agenda.add_edge_cases(key, &board.experience);
            board.agenda.revisit_list(key, page.url(), &mut board.experience);
        }

        if turn.budget_used < SECOND_CHANCE {
            board.refused.extend(taken.filter(|_| last.refused).map(|(key, _)| key));
        } else {
            for key in board.refused.drain(..) {
                board.agenda.start_over(key, &mut board.experience);
            }
        }

        let url = without_anchor(page.url());
        let previous = self.previous.replace((url.clone(), offered.keys().copied().collect()));
        let cause = taken.map(|(key, _)| key).filter(|_| !last.displaced && !last.missed);
        let stayed = previous.filter(|(before, _)| *before == url);
        // In the page's order, which is the order in which equally good choices are tried.
        for choice in
            page.choices().iter().filter(|choice| std::ptr::eq(offered[&choice.key], *choice))
        {
            let origin = match (&stayed, cause) {
                (Some((_, before)), Some(_)) if before.contains(&choice.key) => Origin::Unchanged,
                (Some(_), Some(cause)) => Origin::RevealedBy(cause),
                (_, cause) => Origin::OnArrival(cause),
            };
            board.agenda.note(choice, &url, origin, &board.experience);
        }
        if !page.is_covered() {
            self.dismissals.clear();
        }
    }

    /// The next move of the trip under way. `None` if there is none, or if it has failed.
    fn travel(
        &mut self,
        agenda: &mut Agenda,
        page: &Page,
        offered: &Offered<'_>,
    ) -> Option<Decision> {
        let trip = self.trip.as_mut()?;
        let target = trip.target();
        let Some(Leg { decision, arrives }) = trip.next_leg(agenda, page, offered) else {
            tracing::debug!(url = %page.url(), "could not get back to a choice");
            agenda.abandon(target, |key| offered.contains_key(&key));
            self.trip = None;
            return None;
        };
        if arrives {
            agenda.begin(target, !matches!(decision, Decision::Take(Choice { node: Some(_), .. })));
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
}

impl Board {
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

/// A click that only adds an anchor to the address has not left the page.
fn without_anchor(url: &Url) -> Url {
    let mut page = url.clone();
    if !is_hash_route(url) {
        page.set_fragment(None);
    }
    page
}

/// Whether the choice does something else each time, and that may well pay again.
fn deserves_encore(choice: &Choice, outcome: &Outcome, was_fruitful: bool) -> bool {
    // Each option may run other code on the server, where nobody sees it.
    let has_asked = || outcome.events.iter().any(|event| matches!(event, Event::Response(_)));
    match choice.kind {
        ChoiceKind::Use(ControlKind::Select) => was_fruitful || has_asked(),
        ChoiceKind::Keys(Keys::Editing) => was_fruitful,
        _ => false,
    }
}
