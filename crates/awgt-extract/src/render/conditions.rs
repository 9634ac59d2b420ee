//! Words for when an edge can be taken.

use awgt_graph::Branch;

use super::Placed;
use crate::eval::{Assumption, Assumptions};

/// A handler tests much that says nothing about who can take an edge, such as a response's code.
const ACCESS_WORDS: [&str; 8] =
    ["role", "admin", "perm", "auth", "token", "logged", "login", "usertype"];
const MAX_PARTS: usize = 6;

/// The tests of an element and of those around it, the outermost first.
pub(super) fn of_element(placed: &Placed) -> Vec<String> {
    let mut parts = Vec::new();
    for placed in placed.lineage().collect::<Vec<_>>().into_iter().rev() {
        parts.extend(describe(&placed.item_made_if));
        parts.extend(placed.undecided.iter().map(|(test, holds)| phrase(&test.text, *holds)));
        parts.extend(placed.element.restrictions.iter().cloned());
    }
    parts
}

pub(super) fn about_access(assumptions: &Assumptions) -> Vec<String> {
    let mut parts = describe(assumptions);
    parts.retain(|part| ACCESS_WORDS.iter().any(|word| part.to_ascii_lowercase().contains(word)));
    parts
}

/// The outermost first.
pub(super) fn describe(assumptions: &Assumptions) -> Vec<String> {
    let mut parts: Vec<_> = outward(assumptions)
        .map(|it| match it.case {
            Some(case) => format!("{} === {}", it.test.text, case.text),
            None => phrase(&it.test.text, it.holds),
        })
        .collect();
    parts.reverse();
    parts
}

pub(super) fn join(parts: impl IntoIterator<Item = String>) -> Option<String> {
    let mut distinct: Vec<String> = Vec::new();
    for part in parts {
        if !distinct.contains(&part) {
            distinct.push(part);
        }
    }
    distinct.drain(..distinct.len().saturating_sub(MAX_PARTS));
    if distinct.len() > 1 {
        let is_loose = |part: &&mut String| part.contains("||") || part.contains(" ? ");
        for part in distinct.iter_mut().filter(is_loose).filter(|part| !part.starts_with("!(")) {
            *part = format!("({part})");
        }
    }
    (!distinct.is_empty()).then(|| distinct.join(" && "))
}

/// The arm of a script's `if` chain or `switch` that made the element's entry in a menu.
pub(super) fn branch(placed: &Placed) -> Option<Branch> {
    let made_if = &placed.lineage().find(|it| it.item_made_if.is_some())?.item_made_if;
    let innermost = made_if.as_deref()?;
    if let Some(case) = innermost.case {
        return Some(Branch { group: innermost.test.line, arm: case.line });
    }
    // An arm comes after the failed tests of the arms before it.
    let earlier: Vec<_> = outward(made_if).skip(1).take_while(|it| !it.holds).collect();
    let arm = u32::try_from(earlier.len()).ok()? + u32::from(!innermost.holds);
    Some(Branch { group: earlier.last().unwrap_or(&innermost).test.line, arm })
}

fn outward<'a, 'p>(assumptions: &'a Assumptions<'p>) -> impl Iterator<Item = &'a Assumption<'p>> {
    std::iter::successors(assumptions.as_deref(), |it| it.outer.as_deref())
}

fn phrase(test: &str, holds: bool) -> String {
    match test.strip_prefix('!') {
        _ if holds => test.to_owned(),
        _ if test.contains([' ', '=', '<', '>', '&', '|']) => format!("!({test})"),
        Some(positive) => positive.to_owned(),
        None => format!("!{test}"),
    }
}
