//! The crawl of Crawljax, from "Crawling Ajax-Based Web Applications through Dynamic Analysis of
//! User Interface State Changes".

use std::collections::VecDeque;

use awgt_dom::ControlKind;
use awgt_state::StateId;
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::state_graph::{Element, Offer, Path, StateGraph, elements, follow};
use super::{Decision, Strategy, Turn};
use crate::{Choice, ChoiceKind};

/// A start page that never shows the same state twice would give a path to try for each.
const MOST_PATHS: usize = 3;

/// Searches the app's states depth first.
///
/// It uses the present state's next candidate, in the page's order, and goes on from where that
/// leads. An element is a candidate only in the first state that shows it. When the state has none
/// left, it loads the start address and replays the shortest known path to the oldest state that
/// has. A state that it cannot get back to loses its candidates. When no state has any, it forgets
/// everything and starts again, so as to use the whole budget.
///
/// It departs from Crawljax in three ways:
/// - Whatever takes a click is a candidate, which in Crawljax is an option.
/// - Crawljax fills a page's fields before each click. Here a form is filled when it is submitted,
///   and boxes, lists and lone text fields are candidates.
/// - It tries at most three paths to a state, not one from each state that the start has shown.
#[derive(Debug, Default)]
pub struct Dfs {
    graph: StateGraph,
    /// Those not used yet, by state, in the order in which the states were found.
    candidates: IndexMap<StateId, VecDeque<Element>>,
    seen: FxHashSet<Element>,
    /// What the last decision used, and where. `None` if it loaded the start address.
    taken: Option<(StateId, Element)>,
    backtrack: Option<Backtrack>,
}

#[derive(Debug)]
struct Backtrack {
    target: StateId,
    /// What is left of the path that is being replayed.
    path: Path,
    tried: Vec<Path>,
}

impl Strategy for Dfs {
    fn name(&self) -> &'static str {
        "dfs"
    }

    fn next(&mut self, turn: Turn<'_>) -> Decision {
        let here = turn.page.state();
        let mut offered = elements(turn.page);
        offered.retain(|(_, choice)| is_candidate(choice));
        let is_at_start = self.taken.is_none();
        match self.taken.take() {
            None => self.graph.add_start(here),
            Some(_) if turn.last.missed || turn.last.harmful => {}
            Some((from, element)) => self.graph.add_transition(from, element, here),
        }
        self.candidates.entry(here).or_insert_with(|| {
            let elements = offered.iter().map(|(element, _)| *element);
            elements.filter(|element| self.seen.insert(*element)).collect()
        });

        if let Some((element, choice)) = self.choose(here, &offered, is_at_start) {
            self.taken = Some((here, element));
            return Decision::Take(choice.clone());
        }
        if self.seen.is_empty() {
            return Decision::Finish;
        }
        if self.backtrack.is_none() {
            tracing::debug!("every state is explored; starting again");
            *self = Self::default();
        }
        Decision::Open(turn.home.clone())
    }
}

impl Dfs {
    /// `None` if the start address has to be loaded, or if nothing is left.
    fn choose<'a>(
        &mut self,
        here: StateId,
        offered: &[Offer<'a>],
        is_at_start: bool,
    ) -> Option<Offer<'a>> {
        loop {
            let Some(backtrack) = self.backtrack.as_mut().filter(|it| it.target != here) else {
                self.backtrack = None;
                if let Some(offer) = self.next_candidate(here, offered) {
                    return Some(offer);
                }
                self.backtrack = Some(self.backtrack_to_oldest()?);
                continue;
            };
            if let Some(offer) = follow(&mut backtrack.path, offered) {
                return Some(offer);
            }
            let Backtrack { target, path, tried } = backtrack;
            path.clear();
            // Only a load tells which state the next path has to start from.
            if !is_at_start {
                return None;
            }
            let untried = self.graph.paths(here, *target).find(|path| !tried.contains(path));
            if let Some(untried) = untried.filter(|_| tried.len() < MOST_PATHS) {
                path.clone_from(&untried);
                tried.push(untried);
            } else {
                tracing::debug!(state = target.0, "could not get back to a state");
                self.candidates.insert(*target, VecDeque::new());
                self.backtrack = None;
            }
        }
    }

    /// Pages of one state may differ, so a candidate that this one lacks is passed over.
    fn next_candidate<'a>(&mut self, here: StateId, offered: &[Offer<'a>]) -> Option<Offer<'a>> {
        let candidates = self.candidates.get_mut(&here)?;
        (0..candidates.len()).find_map(|_| follow(candidates, offered))
    }

    fn backtrack_to_oldest(&self) -> Option<Backtrack> {
        let (target, _) = self.candidates.iter().find(|(_, left)| !left.is_empty())?;
        Some(Backtrack { target: *target, path: Path::new(), tried: Vec::new() })
    }
}

/// Crawljax clicks and fills. It presses no key, and neither hovers nor scrolls.
fn is_candidate(choice: &Choice) -> bool {
    use ControlKind::{Button, Link, Select, TextField, Toggle};
    matches!(
        choice.kind,
        ChoiceKind::Submit { .. } | ChoiceKind::Use(Link(_) | Button | Toggle | Select | TextField)
    )
}
