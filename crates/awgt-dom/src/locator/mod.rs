//! Names for elements that hold from one visit of a page to the next.

mod make;
mod path;
mod query;

use std::fmt;

use serde::{Deserialize, Serialize};

use self::query::{Numbers, Query};
use crate::tree::Index;
use crate::{NodeId, NodeRef, Snapshot, Traits};

/// Finds one element of a page. [`Outline::locator`](crate::Outline::locator) makes one.
///
/// It still finds the element when ids are random, a counter in its name has moved on, or rows were
/// added. It never settles for a control of another name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Locator(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Parts {
    #[serde(flatten)]
    query: Query,
    /// The row, dialog or landmark to search, if the query alone matches several elements.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    within: Option<Query>,
    /// Which match it is, from 0, if there are still several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    nth: Option<usize>,
    /// Whether no other element's name differed from its own in numbers alone. If so, they are a
    /// count or a time, and may change.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    any_number: bool,
    /// The last steps from the root to it, which decide when the rest no longer does.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    path: String,
}

impl Locator {
    /// The element with this ARIA role and accessible name.
    pub fn by_role(role: &str, name: &str) -> Self {
        Self::of(Query::Role { role: role.to_owned(), name: name.to_owned() })
    }

    /// The element that this names in the snapshot, if there is one.
    pub fn resolve(&self, snapshot: &Snapshot) -> Option<NodeId> {
        let index = Index::new(&snapshot.nodes);
        self.find(index.root(&snapshot.nodes)?).map(NodeRef::id)
    }

    /// A locator that no page resolves.
    pub(crate) fn nothing() -> Self {
        Self::of(Query::Css { css: ":not(*)".to_owned(), icon: None, name: String::new() })
    }

    fn of(query: Query) -> Self {
        let path = String::new();
        Self(Box::new(Parts { query, within: None, nth: None, any_number: false, path }))
    }

    fn find<'a>(&self, root: NodeRef<'a>) -> Option<NodeRef<'a>> {
        let Parts { query, within, nth, any_number, path } = &*self.0;
        let mut matches = query.all(root, Numbers::Exact);
        if matches.is_empty() && *any_number {
            matches = query.all(root, Numbers::Any);
        }
        if matches.is_empty() {
            return root.subtree().find(|node| query.is_renamed(*node) && path::of(*node) == *path);
        }
        if let Some(scope) = within {
            let inside = scope.narrow(root, &matches);
            if inside.is_empty() {
                // Another row's button will do, but not the page's button for a dialog's.
                matches.retain(|node| path::is_like(*node, path));
            } else {
                matches = inside;
            }
        }
        if let [only] = matches[..] {
            return (nth.is_none() || path::is_like(only, path)).then_some(only);
        }
        let counted = nth.and_then(|nth| matches.get(nth).copied());
        let on_path = |node: &NodeRef<'a>| path::of(*node) == *path;
        let usable = || matches.iter().copied().filter(|node| !node.has(Traits::COVERED));
        (counted.filter(on_path))
            .or_else(|| matches.iter().copied().find(on_path))
            .or(counted)
            .or_else(|| usable().find(|node| path::is_like(*node, path)))
            .or_else(|| usable().next().filter(|_| nth.is_none()))
    }
}

impl fmt::Display for Locator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.query.fmt(f)?;
        if let Some(nth) = self.0.nth {
            write!(f, " (no. {})", nth.saturating_add(1))?;
        }
        self.0.within.iter().try_for_each(|scope| write!(f, " in {scope}"))
    }
}
