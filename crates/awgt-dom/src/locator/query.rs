//! The ways to ask a page for elements. Each has a counterpart in Playwright.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{NodeRef, icon, mask_numbers};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "by", rename_all = "snake_case")]
pub(super) enum Query {
    /// `data-testid` or one of its cousins.
    TestId { attribute: String, value: String },
    /// An ARIA role and an accessible name.
    Role { role: String, name: String },
    /// A field that has no role, by its label.
    Label { label: String },
    /// A field that has no role, by its placeholder.
    Placeholder { placeholder: String },
    /// An element that has no role, by all that it says.
    Text { tag: String, text: String },
    /// An `id`, `name` or the like. The accessible name serves if the value proves to be random.
    Attribute {
        tag: String,
        attribute: String,
        value: String,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        name: String,
    },
    /// The innermost match of a selector around a run of text: a row or a card.
    Holding { css: String, text: String },
    /// A tag with classes, the icon that it shows, and its name if that is of any use.
    Css {
        css: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        icon: Option<String>,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        name: String,
    },
}

/// How the numbers in a name are compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbers {
    Exact,
    Any,
}

impl Numbers {
    fn same(self, found: &str, wanted: &str) -> bool {
        found == wanted || (self == Self::Any && mask_numbers(found) == mask_numbers(wanted))
    }
}

impl Query {
    /// The matches, in document order.
    pub(super) fn all<'a>(&self, root: NodeRef<'a>, numbers: Numbers) -> Vec<NodeRef<'a>> {
        let Self::Holding { css, text } = self else {
            return root.subtree().filter(|node| self.matches(*node, numbers)).collect();
        };
        let runs =
            root.subtree().filter(|run| run.is_text() && numbers.same(run.text.trim(), text));
        let mut holders: Vec<_> =
            runs.filter_map(|run| run.ancestors().find(|node| matches_css(*node, css))).collect();
        holders.sort_by_key(|node| node.id());
        holders.dedup();
        holders
    }

    /// Those of the nodes that lie in a match.
    pub(super) fn narrow<'a>(&self, root: NodeRef<'a>, nodes: &[NodeRef<'a>]) -> Vec<NodeRef<'a>> {
        let scopes = self.all(root, Numbers::Exact);
        let is_inside = |node: &NodeRef<'a>| scopes.iter().any(|scope| scope.contains(node.id()));
        nodes.iter().copied().filter(is_inside).collect()
    }

    /// Whether the node would match but for an attribute that has changed.
    pub(super) fn is_renamed(&self, node: NodeRef<'_>) -> bool {
        matches!(self, Self::Attribute { tag, attribute, name, .. }
            if node.tag == tag && attribute == "id" && node.name() == *name)
    }

    fn matches(&self, node: NodeRef<'_>, numbers: Numbers) -> bool {
        let is_named = |name: &str| numbers.same(&node.name(), name);
        match self {
            Self::TestId { attribute, value } => node.attribute(attribute) == Some(value),
            Self::Role { role, name } => node.role() == Some(role) && is_named(name),
            Self::Label { label } => node.is_field() && is_named(label),
            Self::Placeholder { placeholder } => node.attribute("placeholder") == Some(placeholder),
            Self::Text { tag, text } => node.tag == tag && is_named(text),
            Self::Attribute { tag, attribute, value, .. } => {
                node.tag == tag && node.attribute(attribute) == Some(value)
            }
            Self::Css { css, icon, name } => {
                matches_css(node, css) && lasting_name(node) == *name && lasting_icon(node) == *icon
            }
            Self::Holding { .. } => false,
        }
    }
}

/// Whether what the element holds is a page's worth of content, which says nothing of the element.
pub(super) fn is_region(node: NodeRef<'_>) -> bool {
    node.is_page() || node.has(crate::Traits::SCROLLS)
}

pub(super) fn lasting_name(node: NodeRef<'_>) -> String {
    if is_region(node) { String::new() } else { mask_numbers(&node.name()) }
}

pub(super) fn lasting_icon(node: NodeRef<'_>) -> Option<String> {
    if is_region(node) { None } else { icon::of(node).map(str::to_owned) }
}

/// Matches a selector of the form `tag.class.class`.
fn matches_css(node: NodeRef<'_>, css: &str) -> bool {
    let Some(classes) = css.strip_prefix(node.tag()) else { return false };
    let has = |class| node.attr("class").split_ascii_whitespace().any(|own| own == class);
    classes.is_empty() || classes.strip_prefix('.').is_some_and(|rest| rest.split('.').all(has))
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A page chooses its tags and roles too, so they are escaped like its text.
        let bare = str::escape_debug;
        match self {
            Self::TestId { value, .. } => write!(f, "test id {value:?}"),
            Self::Role { role, name } if name.is_empty() => write!(f, "the {}", bare(role)),
            Self::Role { role, name } => write!(f, "{} {name:?}", bare(role)),
            Self::Label { label: text } | Self::Placeholder { placeholder: text } => {
                write!(f, "field {text:?}")
            }
            Self::Text { text, .. } => write!(f, "{text:?}"),
            Self::Attribute { tag, attribute, value, .. } => {
                write!(f, "{}[{}={value:?}]", bare(tag), bare(attribute))
            }
            Self::Holding { css, text } if css == "tr" => write!(f, "the row with {text:?}"),
            Self::Holding { css, text } => write!(f, "the {} with {text:?}", bare(css)),
            Self::Css { css, icon: Some(icon), .. } => {
                write!(f, "{} with icon {icon:?}", bare(css))
            }
            Self::Css { css, .. } => write!(f, "{}", bare(css)),
        }
    }
}
