//! Names for elements that hold from one visit of a page to the next.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{NodeId, Snapshot};

/// Finds one element of a page.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Locator {
    tag: String,
}

impl Locator {
    /// The element that this names in the snapshot, if there is one.
    pub fn resolve(&self, snapshot: &Snapshot) -> Option<NodeId> {
        snapshot.iter().find(|(_, node)| node.tag == self.tag).map(|(id, _)| id)
    }
}

impl fmt::Display for Locator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.tag)
    }
}
