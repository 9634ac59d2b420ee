//! WebExplor, from "Automatic Web Testing Using Curiosity-Driven Reinforcement Learning".

use awgt_state::StateId;
use indexmap::IndexMap;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::state_graph::{Element, Offer, Path, StateGraph, elements, follow};
use super::{Decision, Strategy, Turn};

/// How much the next state's best value counts towards an action's.
const DISCOUNT: f64 = 0.95;
/// After this many decisions with no new state, the automaton takes over.
const PATIENCE: u32 = 120;

/// Q-learning with curiosity as its reward, guided by an automaton when it finds nothing new.
///
/// The n-th use of a transition earns 1/√n, and the action's value becomes that reward plus 0.95 of
/// the next state's best value. Values start at 0, and actions are drawn from their softmax by
/// Gumbel noise. When no new state has come for a while, it loads the start address, replays the
/// shortest known path to the least used transition, takes that, and goes on learning from there.
///
/// WebExplor's source is not public, so the constants are those of two re-implementations. It
/// departs from them in three ways:
/// - The automaton waits for 120 decisions and not 120 seconds, so that a seeded run repeats.
/// - An episode has no fixed length. It ends at a dead end, or when the automaton takes over.
/// - A form is filled and submitted as one action.
#[derive(Debug, Default)]
pub struct Curiosity {
    values: FxHashMap<(StateId, Element), f64>,
    uses: IndexMap<Transition, u32>,
    automaton: StateGraph,
    states: FxHashSet<StateId>,
    /// Decisions since the last new state, or since the automaton last took over.
    barren: u32,
    /// What the last decision used, and where. `None` if it loaded the start address.
    taken: Option<(StateId, Element)>,
    guidance: Option<Guidance>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Transition {
    from: StateId,
    element: Element,
    to: StateId,
}

#[derive(Debug)]
struct Guidance {
    target: Transition,
    /// What is left of the way, the target's element included.
    path: Path,
}

impl Strategy for Curiosity {
    fn name(&self) -> &'static str {
        "curiosity"
    }

    fn next(&mut self, turn: Turn<'_>) -> Decision {
        let (here, offered) = (turn.page.state(), elements(turn.page));
        self.barren = if self.states.insert(here) { 0 } else { self.barren + 1 };
        let is_at_start = self.taken.is_none();
        match self.taken.take() {
            None => self.start_from(here),
            Some(_) if turn.last.missed || turn.last.harmful => {}
            Some((from, element)) => self.learn(Transition { from, element, to: here }, &offered),
        }

        if self.barren >= PATIENCE {
            self.barren = 0;
            let target = self.least_used(turn.rng);
            self.guidance = target.map(|target| Guidance { target, path: Path::new() });
            return Decision::Open(turn.home.clone());
        }
        match self.guided(here, &offered).or_else(|| self.draw(here, &offered, turn.rng)) {
            Some((element, choice)) => {
                self.taken = Some((here, element));
                Decision::Take(choice.clone())
            }
            None if is_at_start => Decision::Finish,
            None => Decision::Open(turn.home.clone()),
        }
    }
}

impl Curiosity {
    fn start_from(&mut self, here: StateId) {
        self.automaton.add_start(here);
        if let Some(Guidance { target, path }) = &mut self.guidance {
            *path = self.automaton.paths(here, target.from).next().unwrap_or_default();
            path.push_back(target.element);
        }
    }

    fn learn(&mut self, transition: Transition, offered: &[Offer<'_>]) {
        let Transition { from, element, to } = transition;
        let reward = f64::from(self.count(transition)).sqrt().recip();
        let best = offered.iter().map(|(next, _)| self.value(to, *next)).fold(0.0, f64::max);
        self.values.insert((from, element), reward + DISCOUNT * best);
        self.automaton.add_transition(from, element, to);
    }

    fn count(&mut self, transition: Transition) -> u32 {
        *self.uses.entry(transition).and_modify(|uses| *uses += 1).or_insert(1)
    }

    fn value(&self, state: StateId, element: Element) -> f64 {
        self.values.get(&(state, element)).copied().unwrap_or(0.0)
    }

    /// The largest value after Gumbel noise is a draw from the values' softmax.
    fn draw<'a>(
        &self,
        here: StateId,
        offered: &[Offer<'a>],
        rng: &mut impl Rng,
    ) -> Option<Offer<'a>> {
        let mut gumbel = || -(-rng.random::<f64>().ln()).ln();
        let noisy = offered.iter().map(|offer| (self.value(here, offer.0) + gumbel(), *offer));
        noisy.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, offer)| offer)
    }

    fn least_used(&self, rng: &mut impl Rng) -> Option<Transition> {
        let moves = || self.uses.iter().filter(|(it, _)| it.from != it.to);
        let fewest = moves().map(|(_, uses)| uses).min()?;
        moves().filter(|(_, uses)| *uses == fewest).map(|(it, _)| *it).choose(rng)
    }

    /// The next element on the automaton's way. The way is dropped if the page lacks that.
    fn guided<'a>(&mut self, here: StateId, offered: &[Offer<'a>]) -> Option<Offer<'a>> {
        let mut guidance = self.guidance.take()?;
        let has_arrived = guidance.path.is_empty() && here == guidance.target.to;
        let offer = follow(&mut guidance.path, offered);
        if offer.is_some() {
            self.guidance = Some(guidance);
        } else if !has_arrived {
            // Or a transition that is gone would stay the least used for ever.
            self.count(guidance.target);
        }
        offer
    }
}
