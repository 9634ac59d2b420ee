//! A script, style sheet, picture, font or frame of the app does not exist.

use awgt_dom::{Observation, Outline, Purpose, Response};
use awgt_run::FailureKind;

use super::Oracle;
use crate::{Finding, events};

pub(super) struct BrokenResource;

impl Oracle for BrokenResource {
    fn judge(&self, _: Option<&Outline>, seen: &Observation, _: &Outline) -> Vec<Finding> {
        if events::document(&seen.events).is_some_and(|page| page.status >= 400) {
            return Vec::new();
        }
        let finding = |response| {
            let url = seen.snapshot.url.clone();
            Finding::new(FailureKind::BrokenResource, events::describe(response), url)
                .with_response(response)
        };
        events::responses(&seen.events)
            .filter(|response| is_broken(response))
            .map(finding)
            .collect()
    }
}

/// A 404 to `fetch` is left out: it is how an API says "none".
fn is_broken(response: &Response) -> bool {
    let request = &response.request;
    events::is_missing(response)
        && request.own
        && matches!(
            request.purpose,
            Purpose::Script | Purpose::Style | Purpose::Media | Purpose::Frame
        )
        && !events::is_incidental(response)
        && !awgt_forms::is_made_up(request.url.path())
}
