//! From what the driver saw to the journal and the next page.

use std::sync::Arc;

use awgt_dom::{Observation, Outline, page_pattern};
use awgt_replay::Trace;
use awgt_run::StepRecord;
use awgt_state::StateId;
use url::Url;

use super::Worker;
use crate::strategy::page_status;
use crate::{ExploreError, Outcome, Page};

impl Worker<'_, '_> {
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
            && self.failures.judge(
                self.page.outline(),
                &observation,
                &outline,
                &mut self.run.recorder.lock(),
            )?;

        let state = self.state_of(&outline).await;
        let is_page = self.driver.in_scope(&url)
            && !outline.is_blank()
            && page_status(&observation.events).is_none_or(|status| status < 400);
        let pattern = if is_page { page_pattern(&url) } else { String::new() };
        // Pages that differ only in a slug would cost a picture each.
        let is_new = is_page && {
            let (patterns, structures) = &mut self.run.known.lock().pictured;
            patterns.insert(pattern.clone()) && structures.insert(outline.structure())
        };
        let number = self.run.known.lock().pictured.1.len();
        let screenshot = match is_new.then(|| self.driver.screenshot()) {
            Some(picture) => picture.await.ok(),
            None => None,
        };
        // Not named by state, since an abstraction may take two such pages for one.
        let screenshot = screenshot
            .map(|jpeg| self.run.recorder.lock().screenshot(&format!("page-{number}"), &jpeg))
            .transpose()?;

        // Routes are added after signing in or as modules load, and either changes the page.
        let is_new_state = self.run.known.lock().states_seen.insert(state);
        let live = if is_new_state { self.driver.router().await } else { None };
        let known = &mut *self.run.known.lock();
        let routes = known.guide.follow(
            &mut self.position,
            observation.steps.last(),
            &outline,
            live,
            is_page,
            self.submitting.is_some(),
        );

        let Observation { steps, miss, events, .. } = observation;
        if !steps.is_empty() || !events.is_empty() {
            let at_ms =
                self.run.options.started.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
            let record = StepRecord {
                at_ms,
                steps,
                url,
                page: pattern,
                state: state.0,
                events: events.clone(),
                screenshot,
            };
            self.run.recorder.lock().step(record)?;
        }
        self.run.recorder.lock().routes(routes)?;
        if is_page {
            (known.on_page)(&outline, self.run.progress());
        }
        // A server's error page lists the server's code, and is no part of the app.
        self.page = if page_status(&events).is_some_and(|status| status >= 500) {
            Page::without_choices(outline, state)
        } else {
            let in_scope = |url: &Url| self.driver.in_scope(url);
            Page::new(outline, state, &known.caution, &mut known.guide, &self.position, &in_scope)
        };
        self.page.offer_edge_cases(&known.forms.accepted);
        for form in self.page.forms() {
            known.forms.note_seen(self.page.outline(), form, self.submitting);
        }
        Ok(Outcome { events, missed: miss.is_some(), found_failure, ..Outcome::default() })
    }

    async fn state_of(&mut self, page: &Outline) -> StateId {
        let needs_screenshot = self.run.known.lock().abstraction.needs_screenshot();
        // A page that hangs gives no picture, and the next step reports that.
        if needs_screenshot && let Ok(jpeg) = self.driver.screenshot().await {
            return self.run.known.lock().abstraction.state_of_pictured(page, &jpeg);
        }
        self.run.known.lock().abstraction.state_of(page)
    }
}
