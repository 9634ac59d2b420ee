#![doc = include_str!("../README.md")]

mod structural;

use awgt_dom::Outline;
use serde::{Deserialize, Serialize};

pub use structural::Structural;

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

/// No abstraction has the name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no abstraction {name:?}; choose one of: {}", names().join(", "))]
pub struct UnknownAbstraction {
    /// The name that was asked for.
    pub name: String,
}

/// A fresh abstraction with this name.
pub fn by_name(name: &str) -> Result<Box<dyn Abstraction>, UnknownAbstraction> {
    let found = all().find(|abstraction| abstraction.name() == name);
    found.ok_or_else(|| UnknownAbstraction { name: name.to_owned() })
}

/// The names that [`by_name`] knows, the default first.
pub fn names() -> Vec<&'static str> {
    all().map(|abstraction| abstraction.name()).collect()
}

fn all() -> impl Iterator<Item = Box<dyn Abstraction>> {
    [Box::new(Structural::default()) as Box<dyn Abstraction>].into_iter()
}
