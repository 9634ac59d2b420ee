//! `string`: states by the whole of the markup.

use awgt_dom::Outline;

use crate::search::{States, digest};
use crate::{Abstraction, StateId};

/// Two pages are one state if their tags, attributes and text are equal, as in Crawljax.
///
/// Crawljax compares the serialised document. This compares the snapshot, so what is not rendered
/// does not count, and neither does `style`.
#[derive(Clone, Debug, Default)]
pub struct Markup(States);

impl Abstraction for Markup {
    fn name(&self) -> &'static str {
        "string"
    }

    fn state_of(&mut self, page: &Outline) -> StateId {
        // An element's `text` is what was typed into it, which is no part of the markup.
        let nodes = page.snapshot().nodes.iter().map(|node| {
            (node.parent, &node.tag, &node.attributes, node.is_text().then_some(&node.text))
        });
        self.0.exact(digest(nodes.collect::<Vec<_>>()))
    }
}
