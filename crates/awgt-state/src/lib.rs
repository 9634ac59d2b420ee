#![doc = include_str!("../README.md")]

mod address;
mod catalog;
mod gestalt;
mod markup;
mod pixels;
mod search;
mod structural;
mod tree_distance;

use awgt_dom::Outline;
use serde::{Deserialize, Serialize};

pub use address::Address;
pub use catalog::{AbstractionError, by_name, names};
pub use gestalt::Gestalt;
pub use markup::Markup;
pub use pixels::Pixels;
pub use structural::Structural;
pub use tree_distance::TreeDistance;

/// Sorts pages into states. Pages of one state are explored once.
pub trait Abstraction: Send {
    /// The name that [`by_name`] knows it by.
    fn name(&self) -> &'static str;

    /// The page's state, which is a new one if no page so far was like it.
    fn state_of(&mut self, page: &Outline) -> StateId;

    /// Whether it goes by how pages look. If so, call [`state_of_pictured`](Self::state_of_pictured).
    fn needs_screenshot(&self) -> bool {
        false
    }

    /// Like [`state_of`](Self::state_of), given a JPEG of the page too.
    fn state_of_pictured(&mut self, page: &Outline, _jpeg: &[u8]) -> StateId {
        self.state_of(page)
    }
}

/// A state. An [`Abstraction`] numbers its states from 0, in the order in which it meets them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct StateId(pub u32);

impl StateId {
    /// The index into a list of states.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
