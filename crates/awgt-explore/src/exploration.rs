//! The loop: choose, act, judge, record.

use std::sync::Arc;
use std::time::{Duration, Instant};

use awgt_dom::{
    Action, BlockReason, Driver, DriverError, Event, Observation, Outline, Purpose, Snapshot, Step,
    page_pattern,
};
use awgt_replay::{Session, Trace};
use awgt_run::{Ending, Recorder, StepRecord};
use awgt_state::StateId;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rustc_hash::FxHashSet;
use url::Url;

use crate::caution::Caution;
use crate::choice::link_twin;
use crate::failures::Failures;
use crate::{Decision, ExploreError, Explorer, Key, Outcome, Page, Turn};

/// Exploring ends this much before the time does, so that a last failure can be replayed.
const LONGEST_RESERVE: Duration = Duration::from_millis(1500);
/// How long an app may be away, as it is while it restarts.
const OUTAGE_LIMIT: Duration = Duration::from_secs(10);
const OUTAGE_POLL: Duration = Duration::from_millis(250);
const MOST_RESTARTS: u32 = 5;

pub(crate) struct Exploration<'a> {
    explorer: Explorer,
    driver: &'a mut dyn Driver,
    recorder: &'a mut Recorder,
    session: Session,
    caution: Caution,
    failures: Failures,
    rng: StdRng,
    page: Page,
    /// The page patterns and the structures of which there is a screenshot.
    pictured: (FxHashSet<String>, FxHashSet<u64>),
    restarts: u32,
}

/// What a decision used, in case that has to be avoided from now on.
#[derive(Clone, Copy)]
struct Taken {
    twin: Key,
    is_named_link: bool,
}

impl<'a> Exploration<'a> {
    pub(crate) fn new(
        explorer: Explorer,
        driver: &'a mut dyn Driver,
        session: Session,
        recorder: &'a mut Recorder,
    ) -> Self {
        let options = &explorer.options;
        let nothing = Outline::new(Snapshot::empty(session.home().clone()));
        Self {
            caution: Caution::new(options.allow_writes, session.user()),
            failures: Failures::new(&session, Arc::clone(&explorer.oracles), options),
            rng: StdRng::seed_from_u64(options.seed),
            page: Page::without_choices(nothing, StateId(0)),
            pictured: Default::default(),
            restarts: 0,
            explorer,
            driver,
            recorder,
            session,
        }
    }

    pub(crate) async fn run(mut self, first: Observation) -> Result<Ending, ExploreError> {
        let mut last = self.absorb(first).await?;
        let options = self.explorer.options.clone();
        let deadline =
            options.started + options.time.saturating_sub(LONGEST_RESERVE.min(options.time / 20));
        loop {
            // Outside the deadline below: an investigation keeps to the time by itself.
            let data_was_reset = self.failures.investigate(self.driver, self.recorder).await?;
            (self.explorer.on_progress)(self.recorder.progress());
            if self.actions_left() == 0 {
                return Ok(Ending::ActionLimit);
            }
            last = tokio::select! {
                biased;
                () = options.stop.cancelled() => return Ok(Ending::Interrupted),
                () = tokio::time::sleep_until(deadline.into()) => return Ok(Ending::TimeUp),
                outcome = self.turn(last, data_was_reset) => match outcome? {
                    Some(outcome) => outcome,
                    None => return Ok(Ending::Exhausted),
                },
            };
        }
    }

    /// One decision and its consequences. `None` if the strategy has finished.
    async fn turn(
        &mut self,
        last: Outcome,
        data_was_reset: bool,
    ) -> Result<Option<Outcome>, ExploreError> {
        // What the page shows may no longer exist.
        if data_was_reset && self.caution.allows_writes() && !self.page.choices().is_empty() {
            let url = self.address_to_return_to();
            return self.displace(last, url).await.map(Some);
        }

        let budget_used = self.budget_used();
        let turn = Turn {
            page: &self.page,
            last: &last,
            home: self.session.home(),
            budget_used,
            rng: &mut self.rng,
        };
        let decision = self.explorer.strategy.next(turn);
        let switches_language =
            matches!(&decision, Decision::Take(choice) if choice.key == Key::LANGUAGE);
        let by_address = |url: &Url| Taken { twin: link_twin(url), is_named_link: true };
        let (taken, mut steps) = match decision {
            Decision::Take(choice) => {
                let is_named = |node| !self.page.outline().name(node).is_empty();
                let is_named_link = choice.address().is_some() && choice.node.is_none_or(is_named);
                (
                    Taken { twin: choice.twin, is_named_link },
                    self.page.steps(&choice, &mut self.rng),
                )
            }
            Decision::Open(url) => (by_address(&url), vec![Action::Open { url }.into()]),
            Decision::Visit(url) => (by_address(&url), vec![Action::Visit { url }.into()]),
            Decision::Finish => return Ok(None),
        };
        steps.truncate(self.actions_left());
        let from = self.page.url().clone();
        let outcome = self.perform(&steps).await?;
        if switches_language {
            // Locators go by words, and replays start in the first language.
            return self.start_afresh(outcome, self.session.home().clone()).await.map(Some);
        }
        self.repair(outcome, taken, &from).await.map(Some)
    }

    /// Mends what a step broke: the session, or the promise that nothing held back is sent later.
    async fn repair(
        &mut self,
        mut outcome: Outcome,
        taken: Taken,
        from: &Url,
    ) -> Result<Outcome, ExploreError> {
        let url = self.address_to_return_to();
        let has_moved = url != *from;
        let blocks = outcome.events.iter().filter_map(|event| match event {
            Event::Blocked(blocked) if blocked.disturbs_page() => Some(blocked),
            _ => None,
        });
        let (mut signs_out, mut may_have_queued) = (false, false);
        for blocked in blocks {
            signs_out |= blocked.reason == BlockReason::SignOut;
            // Another site's analytics would cost a reload at each click. Nothing gets through
            // while this page lives, and the driver clears what it stored before the next.
            let request = &blocked.request;
            may_have_queued |= (request.own || has_moved)
                && (request.purpose != Purpose::Page || request.method != "GET");
        }
        if signs_out
            || outcome.events.iter().any(|event| matches!(event, Event::Hang | Event::Crash))
        {
            outcome.harmful = true;
            self.caution.avoid(taken.twin);
        }

        if signs_out {
            return self.start_afresh(outcome, self.session.home().clone()).await;
        }
        if may_have_queued && !self.caution.allows_writes() {
            let renewed = self.driver.renew_session().await;
            self.forgive_restart(renewed)?;
            return self.start_afresh(outcome, url).await;
        }
        // The check opens other pages, so only what is worth that is checked.
        if self.session.looks_signed_out(self.page.outline(), &outcome.events) {
            if self.session.recover(self.driver, &url).await? {
                tracing::info!(%url, "was signed out, and is in again");
                // A session may also just expire, so a link with an innocent name gets a second chance.
                outcome.harmful = !taken.is_named_link || !self.caution.suspect(taken.twin);
                if outcome.harmful {
                    self.caution.avoid(taken.twin);
                }
                return self.displace(outcome, self.session.home().clone()).await;
            }
            return self.displace(outcome, url).await;
        }
        Ok(outcome)
    }

    /// Throws away all that the page has stored, and opens one.
    async fn start_afresh(&mut self, outcome: Outcome, url: Url) -> Result<Outcome, ExploreError> {
        let reset = self.driver.reset().await;
        self.forgive_restart(reset)?;
        self.displace(outcome, url).await
    }

    /// Opens a page that the strategy did not ask for.
    async fn displace(&mut self, mut outcome: Outcome, url: Url) -> Result<Outcome, ExploreError> {
        if self.actions_left() > 0 {
            outcome.events.extend(self.perform(&[Action::Open { url }.into()]).await?.events);
        }
        Ok(Outcome { displaced: true, ..outcome })
    }

    /// A field that has gone, or cannot be used, is no reason to leave its form unsent.
    async fn perform(&mut self, mut steps: &[Step]) -> Result<Outcome, ExploreError> {
        let mut earlier = Outcome::default();
        loop {
            let (url, actions) = (self.page.url().clone(), self.recorder.progress().actions);
            let mut outcome = self.perform_once(steps).await?;
            outcome.found_failure |= earlier.found_failure;
            outcome.events.splice(0..0, earlier.events);
            let done = usize::try_from(self.recorder.progress().actions - actions).unwrap_or(0);
            steps = steps.get(done + 1..).unwrap_or_default();
            let is_undisturbed =
                !outcome.events.iter().any(|event| matches!(event, Event::Blocked(_)));
            if !outcome.missed
                || steps.is_empty()
                || *self.page.url() != url
                || outcome.found_failure
                || !is_undisturbed
            {
                return Ok(outcome);
            }
            earlier = outcome;
        }
    }

    async fn perform_once(&mut self, steps: &[Step]) -> Result<Outcome, ExploreError> {
        let began = Instant::now();
        let mut result = self.driver.perform(steps).await;
        let mut displaced = false;
        let mut outage_ends = None;
        let observation = loop {
            match result {
                Ok(observation) => break observation,
                // One address may be unreachable by itself. The app is away only if home is too.
                Err(DriverError::Unreachable { .. } | DriverError::Certificate { .. })
                    if !displaced => {}
                Err(error @ DriverError::Unreachable { .. }) => {
                    if Instant::now() > *outage_ends.get_or_insert(Instant::now() + OUTAGE_LIMIT) {
                        return Err(error.into());
                    }
                    tokio::time::sleep(OUTAGE_POLL).await;
                }
                Err(error) => self.forgive_restart(Err(error))?,
            }
            displaced = true;
            result = self
                .driver
                .perform(&[Action::Open { url: self.session.home().clone() }.into()])
                .await;
        };
        tracing::debug!(
            ms = began.elapsed().as_millis(),
            steps = observation.steps.len(),
            last = steps.last().map(tracing::field::display),
            miss = observation.miss.as_ref().map(tracing::field::display),
            "step"
        );
        let outcome = self.absorb(observation).await?;
        Ok(Outcome { displaced, missed: outcome.missed || displaced, ..outcome })
    }

    fn forgive_restart(&mut self, result: Result<(), DriverError>) -> Result<(), ExploreError> {
        let Err(DriverError::Restarted) = result else { return Ok(result?) };
        self.restarts += 1;
        if self.restarts > MOST_RESTARTS {
            Err(ExploreError::BrowserKeepsDying(self.restarts))
        } else {
            Ok(())
        }
    }

    /// Judges and records an observation, and makes its page the present one.
    async fn absorb(&mut self, observation: Observation) -> Result<Outcome, ExploreError> {
        let outline = Outline::new(Arc::clone(&observation.snapshot));
        let url = observation.snapshot.url.clone();
        let on = self.page.url();
        self.failures.follow(
            observation.steps.iter().map(|step| Trace { step: step.clone(), on: on.clone() }),
        );
        let found_failure =
            self.failures.judge(self.page.outline(), &observation, &outline, self.recorder)?;

        let state = self.explorer.abstraction.state_of(&outline);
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
        let screenshot = screenshot
            .map(|jpeg| self.recorder.screenshot(&format!("state-{}", state.0), &jpeg))
            .transpose()?;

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
        self.page = Page::new(outline, state, &self.caution, &|url| self.driver.in_scope(url));
        Ok(Outcome { events, missed: miss.is_some(), found_failure, ..Outcome::default() })
    }

    fn address_to_return_to(&self) -> Url {
        Some(self.page.url())
            .filter(|url| self.driver.in_scope(url))
            .unwrap_or(self.session.home())
            .clone()
    }

    fn actions_left(&self) -> usize {
        let left =
            |most: u64| most.saturating_sub(self.recorder.progress().actions).try_into().ok();
        self.explorer.options.max_actions.and_then(left).unwrap_or(usize::MAX)
    }

    #[expect(clippy::cast_precision_loss, reason = "a rough share is enough")]
    fn budget_used(&self) -> f64 {
        let options = &self.explorer.options;
        let actions = options
            .max_actions
            .map_or(0.0, |most| self.recorder.progress().actions as f64 / most as f64);
        if options.repeatable {
            actions
        } else {
            actions.max(options.started.elapsed().div_duration_f64(options.time))
        }
    }
}

fn is_error_page(events: &[Event]) -> bool {
    crate::strategy::page_status(events).is_some_and(|status| status >= 400)
}
