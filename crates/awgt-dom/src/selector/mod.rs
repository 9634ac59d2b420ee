//! Selectors that were written for a page before it was seen, as a route graph's are.

mod parse;

use std::str::FromStr;

use url::Url;

use crate::{NodeId, NodeRef, Outline};

/// A part of Playwright's CSS, matched against a snapshot.
///
/// It has tags, `.class`, `#id`, `[attribute]` with `=`, `^=`, `$=` and `*=`, `:has-text("…")`,
/// `:text-is("…")`, `:has(…)`, `:not(…)` and `:visible`, joined by a space or `>`. A snapshot holds
/// only what is rendered, so nothing else matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selector(Vec<(Combinator, Compound)>);

/// A text that is no [`Selector`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the selector cannot be read from {0:?} on")]
pub struct SelectorError(String);

/// How a compound's element lies to the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Combinator {
    Descendant,
    Child,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Compound(Vec<Test>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Test {
    Tag(String),
    Class(String),
    Attribute {
        name: String,
        comparison: Comparison,
        value: String,
    },
    /// In lower case.
    HasText(String),
    TextIs(String),
    Has(Compound),
    Not(Compound),
    Visible,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Comparison {
    Equals,
    StartsWith,
    EndsWith,
    Contains,
}

impl FromStr for Selector {
    type Err = SelectorError;

    fn from_str(text: &str) -> Result<Self, SelectorError> {
        parse::selector(text)
    }
}

impl Selector {
    /// The elements that match, in document order.
    pub fn find(&self, page: &Outline) -> Vec<NodeId> {
        let Some(root) = page.root() else { return Vec::new() };
        let url = &page.snapshot().url;
        // One pass for each compound, so that no selector takes more than linear time in its length.
        let mut so_far: Option<Vec<bool>> = None;
        for (combinator, compound) in &self.0 {
            let mut below_match = vec![false; root.size()];
            let mut matches = vec![false; root.size()];
            for node in root.subtree().filter(|node| !node.is_text()) {
                let is_placed = so_far.as_ref().is_none_or(|earlier| {
                    node.parent().map(NodeRef::index).is_some_and(|parent| {
                        earlier[parent]
                            || (*combinator == Combinator::Descendant && below_match[parent])
                    })
                });
                below_match[node.index()] = is_placed;
                matches[node.index()] = is_placed && compound.holds(node, url);
            }
            so_far = Some(matches);
        }
        let so_far = so_far.unwrap_or_default();
        root.subtree()
            .zip(so_far)
            .filter(|(_, matches)| *matches)
            .map(|(node, _)| node.id())
            .collect()
    }
}

impl Compound {
    fn holds(&self, node: NodeRef<'_>, page: &Url) -> bool {
        self.0.iter().all(|test| test.holds(node, page))
    }
}

impl Test {
    fn holds(&self, node: NodeRef<'_>, page: &Url) -> bool {
        match self {
            Self::Tag(tag) => tag == "*" || node.tag() == tag,
            Self::Class(class) => node.attr("class").split_whitespace().any(|own| own == class),
            Self::Attribute { name, comparison, value } => {
                node.attribute(name).is_some_and(|own| {
                    // A snapshot's addresses are absolute, and a template's are not.
                    let is_anchored =
                        matches!(comparison, Comparison::Equals | Comparison::StartsWith);
                    let address = page
                        .join(value)
                        .ok()
                        .filter(|_| name == "href" && is_anchored && own != "#");
                    let value = address.as_ref().map_or(value.as_str(), Url::as_str);
                    match comparison {
                        Comparison::Equals => own == value,
                        Comparison::StartsWith => own.starts_with(value),
                        Comparison::EndsWith => own.ends_with(value),
                        Comparison::Contains => own.contains(value),
                    }
                })
            }
            // A snapshot does not keep the space between two runs of text.
            Self::HasText(text) => {
                let runs = node.subtree().filter(|part| part.is_text());
                let shown: String = runs.map(|run| run.node().text.as_str()).collect();
                without_spaces(&shown).to_lowercase().contains(&without_spaces(text))
            }
            Self::TextIs(text) => {
                node.children().any(|child| child.is_text() && child.text == text.trim())
            }
            Self::Has(inner) => {
                node.subtree().skip(1).any(|part| !part.is_text() && inner.holds(part, page))
            }
            Self::Not(inner) => !inner.holds(node, page),
            Self::Visible => node.bounds.width > 0 && node.bounds.height > 0,
        }
    }
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}
