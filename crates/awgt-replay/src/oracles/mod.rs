//! Judging a step: one file for each kind of failure.

mod blank_page;
mod broken_link;
mod broken_resource;
mod console_error;
mod crash;
mod error_overlay;
mod exception;
mod excuses;
mod hang;
mod rejection;
mod server_error;

use std::sync::Arc;

use awgt_dom::{Action, NodeId, Observation, Outline};

use crate::{Finding, causes, events, identity};

/// Looks at one step for one kind of trouble.
pub trait Oracle: Send + Sync {
    /// `before` is the page that the step was done on, or `None` for an empty tab.
    ///
    /// This runs on every step and on every replay. Give the same message for the same cause;
    /// numbers, ids and quoted text in it may differ.
    fn judge(
        &self,
        before: Option<&Outline>,
        observation: &Observation,
        after: &Outline,
    ) -> Vec<Finding>;
}

/// Several oracles that agree on one finding for each cause. The default is all the built-in ones.
pub struct Oracles {
    oracles: Vec<Box<dyn Oracle>>,
}

impl Default for Oracles {
    fn default() -> Self {
        let excuses = Arc::new(excuses::Excuses::default());
        Self { oracles: Vec::new() }
            .with(crash::Crash)
            .with(hang::Hang)
            .with(server_error::ServerError)
            .with(broken_link::BrokenLink)
            .with(broken_resource::BrokenResource)
            .with(exception::Exception(Arc::clone(&excuses)))
            .with(rejection::Rejection(Arc::clone(&excuses)))
            .with(console_error::ConsoleError(excuses))
            .with(error_overlay::ErrorOverlay)
            .with(blank_page::BlankPage)
    }
}

impl Oracles {
    /// Adds an oracle.
    #[must_use]
    pub fn with(mut self, oracle: impl Oracle + 'static) -> Self {
        self.oracles.push(Box::new(oracle));
        self
    }

    /// What went wrong in a step, without what merely followed from something else in it.
    ///
    /// Give it every step: it remembers which scripts of other sites did not load.
    pub fn judge(
        &self,
        before: Option<&Outline>,
        observation: &Observation,
        after: &Outline,
    ) -> Vec<Finding> {
        let all = self.oracles.iter().flat_map(|oracle| oracle.judge(before, observation, after));
        causes::first_causes(all.collect())
    }
}

fn last_action(observation: &Observation) -> Option<&Action> {
    observation.steps.last().map(|step| &step.action)
}

/// The element that the step's last action was aimed at.
fn target(before: &Outline, observation: &Observation) -> Option<NodeId> {
    last_action(observation)?.target()?.resolve(before.snapshot())
}

/// Describes trouble that has no words of its own by where it happened.
fn at_place(
    kind: awgt_run::FailureKind,
    what: &str,
    before: Option<&Outline>,
    observation: &Observation,
) -> Finding {
    let left = before.map(|page| &page.snapshot().url);
    // After a hang or a crash the tab is empty, and only the step tells where it was.
    let url = Some(&observation.snapshot.url)
        .filter(|url| !url.cannot_be_a_base())
        .or_else(|| events::document(&observation.events).map(|page| &page.request.url))
        .or_else(|| last_action(observation)?.url())
        .or(left)
        .unwrap_or(&observation.snapshot.url);
    // A control of the navigation bar does the same on every page that has it.
    let shared = before.filter(|_| left == Some(url)).and_then(|page| {
        let node = target(page, observation)?;
        page.controls().iter().find(|control| control.node == node && control.shared)
    });
    let site = shared.map_or_else(|| identity::route(url), |control| control.label.to_string());
    let message = format!("the page {} {what}", awgt_dom::page_pattern(url));
    Finding { site, ..Finding::new(kind, message, url.clone()) }
}
