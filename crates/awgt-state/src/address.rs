//! `url`: states by address alone.

use awgt_dom::Outline;

use crate::search::{States, digest};
use crate::{Abstraction, StateId};

/// Two pages are one state if their addresses are equal, query and fragment included.
#[derive(Clone, Debug, Default)]
pub struct Address(States);

impl Abstraction for Address {
    fn name(&self) -> &'static str {
        "url"
    }

    fn state_of(&mut self, page: &Outline) -> StateId {
        self.0.exact(digest(&page.snapshot().url))
    }
}
