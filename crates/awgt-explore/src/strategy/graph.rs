//! The walk of LLMVue, from "LLM-Assisted Model-Based GUI Testing for Vue.js Web Applications".

use rand::seq::IteratorRandom;
use rustc_hash::FxHashMap;

use super::{Decision, Strategy, Turn};
use crate::{Choice, Key, Way};

/// After this many decisions with no new route, the walk may be in a part that it cannot leave.
const PATIENCE: u32 = 50;

/// Walks the page transition graph: on each page it uses the element of an outgoing edge.
///
/// The paper does not say which edge it takes. This takes one to a page that has not been reached if
/// there is one, and else the least used. It also opens the menus and answers the dialogs that lie
/// on an edge, where the paper has self-loops for menus alone, and it starts again from home when
/// it is stuck.
#[derive(Debug, Default)]
pub struct GraphWalk {
    uses: FxHashMap<Key, u32>,
    since_home: u32,
    barren: u32,
}

impl Strategy for GraphWalk {
    fn name(&self) -> &'static str {
        "graph"
    }

    fn next(&mut self, turn: Turn<'_>) -> Decision {
        // A way to a new page that has failed twice is no better than any other.
        let rank = |choice: &Choice| {
            let lead = choice.lead.filter(|lead| lead.way != Way::Address)?;
            let uses = self.uses.get(&choice.key).copied().unwrap_or(0);
            Some((!(lead.is_new && uses < 2), uses))
        };
        let choices = turn.page.choices();
        let best = choices.iter().filter_map(rank).min();
        let candidates = choices.iter().filter(|choice| best.is_some() && rank(choice) == best);
        self.barren = if best.is_some_and(|(is_known, _)| !is_known) { 0 } else { self.barren + 1 };
        match candidates.choose(turn.rng) {
            Some(choice) if self.barren < PATIENCE => {
                self.since_home += 1;
                *self.uses.entry(choice.key).or_default() += 1;
                Decision::Take(choice.clone())
            }
            None if self.since_home == 0 => Decision::Finish,
            _ => {
                (self.since_home, self.barren) = (0, 0);
                Decision::Open(turn.home.clone())
            }
        }
    }
}
