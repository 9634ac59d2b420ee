//! A link leads to a page of the app that does not exist.
//!
//! Only a click on a link counts. An address that is opened directly may name an item that has been
//! deleted since, and a form may fairly answer 404 to made-up values.

use awgt_dom::{Action, Observation, Outline};
use awgt_run::FailureKind;

use super::{Oracle, last_action, target};
use crate::{Finding, events};

pub(super) struct BrokenLink;

impl Oracle for BrokenLink {
    fn judge(&self, before: Option<&Outline>, seen: &Observation, _: &Outline) -> Vec<Finding> {
        broken_link(before, seen).into_iter().collect()
    }
}

fn broken_link(before: Option<&Outline>, seen: &Observation) -> Option<Finding> {
    let page = events::document(&seen.events)
        .filter(|page| events::is_missing(page) && page.request.own)?;
    let url = &page.request.url;
    let is_visit = matches!(last_action(seen)?, Action::Click { .. })
        && events::documents(&seen.events).all(|hop| hop.request.method == "GET");

    let snapshot = before?.snapshot();
    let clicked = target(before?, seen)?;
    let around = snapshot.ancestors(clicked).map(|(_, node)| node);
    let mut links = snapshot.get(clicked).into_iter().chain(around);
    let is_link =
        links.any(|node| matches!(&*node.tag, "a" | "area") && node.attribute("href").is_some());

    // A link may be made of what awgt typed into a "website" field.
    (is_visit && is_link && !awgt_forms::is_made_up(url.path())).then(|| {
        Finding::new(FailureKind::BrokenLink, events::describe(page), url.clone())
            .with_response(page)
    })
}
