//! Rewriting selectors, and telling how good one is.

use awgt_graph::Edge;

use crate::text::{Place, scan, words};

/// Element UI's class, and Element Plus's.
const SUBMENUS: [&str; 2] = [".el-submenu", ".el-sub-menu"];
/// What opens a submenu or a drop-down when it is clicked.
const OPENERS: [&str; 5] = [
    ".el-submenu__title",
    ".el-sub-menu__title",
    ".el-dropdown",
    ".el-dropdown-link",
    ".dropdown-toggle",
];

/// `router-link` is a component, and the page has an `a` in its place.
pub(crate) fn render_router_links(edge: &mut Edge) {
    const TAG: &str = "router-link";
    let rendered = |part: &str| match part.strip_prefix(TAG) {
        Some(rest) if rest.is_empty() || rest.starts_with([':', '.', '#', '[']) => {
            format!("a{rest}")
        }
        _ => part.to_owned(),
    };
    if edge.selector.contains(TAG) {
        edge.selector =
            parts(&edge.selector).into_iter().map(rendered).collect::<Vec<_>>().join(" ");
    }
}

/// Gives a selector that starts at any submenu the title of its own, which the extractor has read
/// from the template into `via`.
pub(crate) fn anchor_submenu(edge: &mut Edge) {
    let Some(&submenu) = parts(&edge.selector).first().filter(|it| SUBMENUS.contains(it)) else {
        return;
    };
    let openers = edge.via.iter().flat_map(|opener| parts(opener));
    let mut titles = openers.filter(|part| part.starts_with(submenu)).map(split_at_filters);
    if let Some((_, title)) = titles.find(|(_, filters)| filters.starts_with(":has-text(")) {
        edge.selector.insert_str(submenu.len(), title);
    }
}

/// How likely a selector is to find its element and no other, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stability {
    /// Tags alone, or no element.
    Generic,
    Class,
    /// A text, an id or an attribute.
    Anchored,
}

pub(crate) fn stability(selector: &str) -> Stability {
    if [":has-text(", ":text-is(", "#", "["].iter().any(|anchor| selector.contains(anchor)) {
        Stability::Anchored
    } else if selector.contains('.') {
        Stability::Class
    } else {
        Stability::Generic
    }
}

/// The kind of control: the tag and classes of the element itself.
pub(crate) fn control(selector: &str) -> &str {
    parts(selector).last().map_or("", |element| split_at_filters(element).0)
}

/// `.el-menu-item` for `.el-submenu .el-menu-item`, and any other selector as it is.
pub(crate) fn without_submenus(selector: &str) -> String {
    let parts = parts(selector);
    let is_prefix = |part: &&&str| **part == ">" || SUBMENUS.contains(&control(part));
    let prefix = parts.iter().take(parts.len().saturating_sub(1)).take_while(is_prefix).count();
    parts[prefix..].join(" ")
}

pub(crate) fn opens_a_menu(selector: &str) -> bool {
    SUBMENUS.iter().chain(&OPENERS).any(|class| control(selector).ends_with(class))
}

/// The compounds of a selector, and the `>` between them.
fn parts(selector: &str) -> Vec<&str> {
    words(selector, |place| place == Place::Top)
}

/// A compound's tag and classes, and the rest of it.
fn split_at_filters(compound: &str) -> (&str, &str) {
    let filter = scan(compound).find(|&(_, it, place)| place != Place::Top || ":#".contains(it));
    compound.split_at(filter.map_or(compound.len(), |(at, ..)| at))
}
