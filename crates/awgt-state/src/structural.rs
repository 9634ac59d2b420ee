//! States by address pattern and structure.

use awgt_dom::{Outline, page_pattern};
use rustc_hash::FxHashMap;

use crate::{Abstraction, StateId};

/// Two pages are one state if they have the same [`page_pattern`] and [`Outline::structure`].
///
/// So other text, other ids and more rows are the same state, while an open dialog, an open menu or
/// an empty list is another.
#[derive(Clone, Debug, Default)]
pub struct Structural {
    states: FxHashMap<(String, u64), StateId>,
}

impl Abstraction for Structural {
    fn name(&self) -> &'static str {
        "structure"
    }

    fn state_of(&mut self, page: &Outline) -> StateId {
        let next = StateId(self.states.len().try_into().unwrap_or(u32::MAX));
        *self.states.entry((page_pattern(&page.snapshot().url), page.structure())).or_insert(next)
    }
}
