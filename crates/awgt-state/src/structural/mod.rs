//! `structure`: states by route, and by what can be done there.

mod offer;
mod routes;

use awgt_dom::{Outline, page_pattern};
use rustc_hash::FxHashMap;

use self::routes::Routes;
use crate::search::{States, digest};
use crate::{Abstraction, StateId};

/// Two pages are one state if they have the same route and offer the same kinds of control in the
/// same places. It has no threshold, and finds a state by its hash.
///
/// So other text, more rows, badges and another order are the same state, while an open dialog or
/// menu, another tab, another field or a form's errors make another.
#[derive(Clone, Debug, Default)]
pub struct Structural {
    routes: Routes,
    /// By [`page_pattern`], which stays as it is while more is learned about routes.
    states: States,
    by_route: FxHashMap<(u64, u64), StateId>,
}

impl Abstraction for Structural {
    fn name(&self) -> &'static str {
        "structure"
    }

    fn state_of(&mut self, page: &Outline) -> StateId {
        self.routes.learn(page);
        let pattern = page_pattern(&page.snapshot().url);
        let offer = offer::of(page);
        let key = (self.routes.of(&pattern), offer);
        let alike = self.by_route.get(&key).copied();
        let state = self.states.get_or_search(digest((pattern, offer)), |new| alike.unwrap_or(new));
        self.by_route.entry(key).or_insert(state);
        state
    }
}
