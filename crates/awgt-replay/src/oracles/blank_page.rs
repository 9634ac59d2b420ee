//! The page shows nothing, and nothing else in the step says why.

use awgt_dom::{Event, Observation, Outline, Purpose, Snapshot};
use awgt_run::FailureKind;

use super::{Oracle, at_place, excuses, last_action};
use crate::{Finding, events, messages};

pub(super) struct BlankPage;

impl Oracle for BlankPage {
    fn judge(&self, before: Option<&Outline>, seen: &Observation, after: &Outline) -> Vec<Finding> {
        if !after.is_blank() || !went_blank(before, seen) || seen.events.iter().any(explains) {
            return Vec::new();
        }
        vec![at_place(FailureKind::BlankPage, "is blank", before, seen)]
    }
}

fn went_blank(before: Option<&Outline>, seen: &Observation) -> bool {
    let snapshot = &seen.snapshot;
    if !is_html(snapshot) {
        return false;
    }
    match events::document(&seen.events) {
        // An empty answer of any type is shown as `html` and `body` alone.
        Some(page) => {
            let has_markup = !snapshot.title.is_empty() || snapshot.nodes.len() > 2;
            matches!(page.status, 200 | 304) && has_markup
        }
        None => {
            before.is_some_and(|page| !page.is_blank())
                || last_action(seen).is_some_and(|action| action.url().is_some())
        }
    }
}

/// Whether this is a web page, and all that it shows is in the snapshot.
fn is_html(snapshot: &Snapshot) -> bool {
    let is_opaque = |tag: &str| matches!(tag, "iframe" | "frame" | "embed" | "object" | "pre");
    matches!(snapshot.url.scheme(), "http" | "https" | "file")
        && snapshot.nodes.first().is_some_and(|root| root.tag == "html")
        && !snapshot.nodes.iter().any(|node| is_opaque(&node.tag))
}

fn explains(event: &Event) -> bool {
    let is_needed = |purpose| matches!(purpose, Purpose::Page | Purpose::Script | Purpose::Data);
    if let Some(request) = excuses::failed_elsewhere(event) {
        return is_needed(request.purpose);
    }
    match event {
        Event::Blocked(blocked) => blocked.disturbs_page(),
        Event::Download { .. } | Event::Hang | Event::Crash => true,
        Event::RequestFailed { request, .. } => is_needed(request.purpose),
        Event::Response(answer) => answer.status >= 400 && is_needed(answer.request.purpose),
        _ => {
            events::script_error(event).is_some_and(|error| messages::is_no_answer(&error.message))
        }
    }
}
