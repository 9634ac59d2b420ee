//! Choosing the locator for an element.

use super::query::{Numbers, Query, is_region, lasting_icon, lasting_name};
use super::{Locator, path};
use crate::name::CUT;
use crate::repeats::Repeats;
use crate::{NodeRef, address, classes};

const TEST_IDS: [&str; 5] = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];
/// How far up a row, dialog or landmark is looked for.
const SCOPE_REACH: usize = 24;

impl Locator {
    /// Takes the best query that is unique, and else narrows the best one down.
    pub(crate) fn new(node: NodeRef<'_>, repeats: &Repeats) -> Self {
        let root = node.ancestors().last().unwrap_or(node);
        let is_unique = |query: &Query| query.all(root, Numbers::Exact) == [node];
        let queries = queries(node);
        let unique = queries.iter().find(|query| is_unique(query));
        // A test id that several elements share says less than their names do.
        let named = || {
            let mut named = queries.iter().filter(|query| !matches!(query, Query::TestId { .. }));
            named.find(|query| query.all(root, Numbers::Exact).contains(&node))
        };
        let query = unique.or_else(named).cloned().unwrap_or_else(|| last_resort(node));

        let mut matches = query.all(root, Numbers::Exact);
        let has_number = node.name().contains(char::is_numeric);
        let any_number = has_number && query.all(root, Numbers::Any).len() == matches.len();
        let mut within = None;
        for scope in scopes(node, repeats) {
            if matches.len() == 1 {
                break;
            }
            let inside = scope.narrow(root, &query.all(root, Numbers::Exact));
            if inside.len() < matches.len() && inside.contains(&node) {
                (within, matches) = (Some(scope), inside);
            }
        }
        let nth = matches.iter().position(|other| *other == node).filter(|_| matches.len() > 1);
        Self(Box::new(super::Parts { query, within, nth, any_number, path: path::of(node) }))
    }
}

/// The queries that describe the element, the best first.
fn queries(node: NodeRef<'_>) -> Vec<Query> {
    let name = node.name();
    let tag = || node.tag.to_string();
    let is_record = matches!(node.role(), Some("row" | "listitem" | "article"));
    // A record's whole text changes with any of its cells.
    let has_cells = is_record && node.runs().nth(1).is_some();
    let is_telling = !(name.is_empty() || name.ends_with(CUT) || is_region(node) || has_cells);
    let by_name = is_telling.then(|| match node.role() {
        Some(role) if !is_record => Query::Role { role: role.to_owned(), name: name.clone() },
        _ if !node.is_field() => Query::Text { tag: tag(), text: name.clone() },
        _ if name == node.attr("placeholder") => Query::Placeholder { placeholder: name.clone() },
        _ => Query::Label { label: name.clone() },
    });
    let by_attribute = ["id", "name"].into_iter().filter_map(|attribute| {
        let value = node.node().attribute(attribute).filter(|value| is_written_by_hand(value))?;
        let (attribute, value) = (attribute.to_owned(), value.to_owned());
        Some(Query::Attribute { tag: tag(), attribute, value, name: name.clone() })
    });
    let by_content = holding(node).filter(|_| !is_telling && !is_region(node) && !node.is_field());
    test_id(node).into_iter().chain(by_name).chain(by_attribute).chain(by_content.take(1)).collect()
}

fn last_resort(node: NodeRef<'_>) -> Query {
    Query::Css { css: css(node), icon: lasting_icon(node), name: lasting_name(node) }
}

/// The queries for what lies around the element, from the inside out.
fn scopes<'a>(node: NodeRef<'a>, repeats: &'a Repeats) -> impl Iterator<Item = Query> {
    node.ancestors().take(SCOPE_REACH).flat_map(move |scope| {
        let is_landmark = |role: &&str| {
            matches!(*role, "dialog" | "alertdialog" | "form" | "navigation" | "main" | "menu")
                || matches!(*role, "banner" | "contentinfo" | "complementary" | "tabpanel")
        };
        let by_role = (scope.role().filter(is_landmark))
            .map(|role| Query::Role { role: role.to_owned(), name: scope.name() });
        let by_content = repeats.at(scope).map(|_| holding(scope)).into_iter().flatten();
        test_id(scope).into_iter().chain(by_role).chain(by_content)
    })
}

/// Queries for the element by one of its first runs of text. Those with words come first, since a
/// number may be a time or a rank.
fn holding(node: NodeRef<'_>) -> impl Iterator<Item = Query> {
    let runs = node.runs().take(4).map(|run| run.node().text.trim());
    let mut texts: Vec<&str> = runs.filter(|text| (1..=120).contains(&text.len())).collect();
    texts.sort_by_key(|text| !text.contains(char::is_alphabetic));
    let css = if node.tag() == "tr" { "tr".to_owned() } else { css(node) };
    texts.into_iter().map(move |text| Query::Holding { css: css.clone(), text: text.to_owned() })
}

fn test_id(node: NodeRef<'_>) -> Option<Query> {
    TEST_IDS.into_iter().find_map(|attribute| {
        let value = node.node().attribute(attribute)?;
        let query = Query::TestId { attribute: attribute.to_owned(), value: value.to_owned() };
        (!value.is_empty() && !address::is_id(value)).then_some(query)
    })
}

fn css(node: NodeRef<'_>) -> String {
    let classes = classes::literal(node).take(if node.is_page() { 0 } else { 2 });
    std::iter::once(node.tag()).chain(classes).collect::<Vec<_>>().join(".")
}

/// Generated ids have a counter or a hash in them, or React's colons.
fn is_written_by_hand(value: &str) -> bool {
    !value.is_empty()
        && !value.contains("_r_")
        && value.chars().all(|letter| letter.is_alphabetic() || "-_.[]".contains(letter))
}
