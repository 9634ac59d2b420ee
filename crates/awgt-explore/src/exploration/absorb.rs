//! From what the driver saw to the journal and the next page.

use std::sync::Arc;

use awgt_dom::{Event, Observation, Outline, page_pattern};
use awgt_replay::Trace;
use awgt_run::StepRecord;
use awgt_state::StateId;

use super::Exploration;
use crate::{ExploreError, Outcome, Page};

impl Exploration<'_> {
    /// Judges and records an observation, and makes its page the present one.
    pub(super) async fn absorb(
        &mut self,
        observation: Observation,
    ) -> Result<Outcome, ExploreError> {
        let outline = Outline::new(Arc::clone(&observation.snapshot));
        let url = observation.snapshot.url.clone();
        let on = self.page.url();
        self.failures.follow(
            observation.steps.iter().map(|step| Trace { step: step.clone(), on: on.clone() }),
        );
        // No user comes to such a route, so it need not show anything.
        let is_excused = self.opens_unlinked && outline.is_blank();
        let found_failure = !is_excused
            && self.failures.judge(self.page.outline(), &observation, &outline, self.recorder)?;

        let state = self.state_of(&outline).await;
        let is_page = self.driver.in_scope(&url)
            && !outline.is_blank()
            && !is_error_page(&observation.events);
        let pattern = if is_page { page_pattern(&url) } else { String::new() };
        // Pages that differ only in a slug would cost a picture each.
        let is_new = is_page
            && self.pictured.0.insert(pattern.clone())
            && self.pictured.1.insert(outline.structure());
        let screenshot = match is_new.then(|| self.driver.screenshot()) {
            Some(picture) => picture.await.ok(),
            None => None,
        };
        // Not named by state, since an abstraction may take two such pages for one.
        let screenshot = screenshot
            .map(|jpeg| self.recorder.screenshot(&format!("page-{}", self.pictured.1.len()), &jpeg))
            .transpose()?;

        // Routes are added after signing in or as modules load, and either changes the page.
        let live = if self.states_seen.insert(state) { self.driver.router().await } else { None };
        let routes = self.guide.follow(
            observation.steps.last(),
            &outline,
            live,
            is_page,
            self.forms.is_submitting(),
        );

        let Observation { steps, miss, events, .. } = observation;
        if !steps.is_empty() || !events.is_empty() {
            let at_ms =
                self.explorer.options.started.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
            let record = StepRecord {
                at_ms,
                steps,
                url,
                page: pattern,
                state: state.0,
                events: events.clone(),
                screenshot,
            };
            self.recorder.step(record)?;
        }
        self.recorder.routes(routes)?;
        if is_page {
            (self.explorer.on_page)(&outline, self.recorder.progress());
        }
        self.page = Page::new(outline, state, &self.caution, &mut self.guide, &|url| {
            self.driver.in_scope(url)
        });
        self.page.offer_edge_cases(&self.forms.accepted);
        self.forms.note_seen(self.page.forms());
        Ok(Outcome { events, missed: miss.is_some(), found_failure, ..Outcome::default() })
    }

    async fn state_of(&mut self, page: &Outline) -> StateId {
        let abstraction = &mut self.explorer.abstraction;
        // A page that hangs gives no picture, and the next step reports that.
        if abstraction.needs_screenshot()
            && let Ok(jpeg) = self.driver.screenshot().await
        {
            return abstraction.state_of_pictured(page, &jpeg);
        }
        abstraction.state_of(page)
    }
}

fn is_error_page(events: &[Event]) -> bool {
    crate::strategy::page_status(events).is_some_and(|status| status >= 400)
}
