//! One worker's loop: choose, act, judge, record.

mod absorb;
mod form_memory;
mod perform;
mod repair;
mod run;
mod submit;

use std::sync::Arc;
use std::time::Duration;

use awgt_dom::{Action, Driver, Observation, Outline, Snapshot};
use awgt_replay::Session;
use awgt_run::Ending;
use awgt_state::StateId;
use rand::SeedableRng;
use rand::rngs::StdRng;
use url::Url;

use self::run::Run;
pub(crate) use self::run::explore;
use crate::choice::link_twin;
use crate::failures::Failures;
use crate::guide::Position;
use crate::{
    Choice, ChoiceKind, Decision, ExploreError, Key, Outcome, Page, Screen, Strategy, Turn,
};

/// Exploring ends this much before the time does, so that a last failure can be replayed.
const LONGEST_RESERVE: Duration = Duration::from_millis(1500);

/// Explores in one tab.
struct Worker<'a, 'r> {
    run: &'a Run<'r>,
    number: u64,
    strategy: Box<dyn Strategy>,
    driver: &'a mut dyn Driver,
    session: Session,
    failures: Failures,
    position: Position,
    rng: StdRng,
    page: Page,
    /// The signature of the form that is being submitted.
    submitting: Option<u64>,
    /// Whether the step under way opens an address that was made from a route, and seen in no link.
    opens_unlinked: bool,
    /// Whether it has nothing to do, and has told the run so.
    is_resting: bool,
    restarts: u32,
}

/// What a decision used, in case that has to be avoided from now on.
#[derive(Clone, Copy)]
struct Taken {
    twin: Key,
    is_named_link: bool,
}

impl<'a, 'r> Worker<'a, 'r> {
    fn new(
        run: &'a Run<'r>,
        number: u64,
        strategy: Box<dyn Strategy>,
        driver: &'a mut dyn Driver,
        session: Session,
    ) -> Self {
        let nothing = Outline::new(Snapshot::empty(session.home().clone()));
        let (oracles, sightings) = (Arc::clone(&run.oracles), Arc::clone(&run.sightings));
        Self {
            failures: Failures::new(&session, oracles, &run.options, sightings),
            position: Position::default(),
            rng: StdRng::seed_from_u64(run.options.seed ^ number.reverse_bits()),
            page: Page::without_choices(nothing, StateId(0)),
            submitting: None,
            opens_unlinked: false,
            is_resting: false,
            restarts: 0,
            run,
            number,
            strategy,
            driver,
            session,
        }
    }

    /// `first` is what the tab shows, unless it is still empty.
    async fn work(mut self, first: Option<Observation>) -> Result<Ending, ExploreError> {
        let run = self.run;
        let ending = match self.explore(first).await {
            // The app may allow an account one session only.
            Err(ExploreError::Session(error)) if self.number > 0 => {
                tracing::info!(%error, "a worker could not stay signed in, and has stopped");
                Ok(Ending::Exhausted)
            }
            ending => ending,
        };
        // The strategy's forks then no longer leave this tab's page to it, nor wait for it.
        drop(self.strategy);
        let ending = ending.inspect_err(|_| run.options.stop.cancel())?;
        if !self.is_resting {
            run.leave().await;
        }
        run.coverage.finish(self.driver, &run.recorder, &run.options).await?;
        self.failures.shrink_postponed(self.driver, &run.recorder).await?;
        Ok(ending)
    }

    async fn explore(&mut self, first: Option<Observation>) -> Result<Ending, ExploreError> {
        let (run, mut last) = (self.run, None);
        let options = &run.options;
        if let Some(first) = first {
            let outcome = self.absorb(first).await?;
            last = Some(Outcome { new_code: self.measure().await?, ..outcome });
        }
        loop {
            // Outside the deadline below: an investigation keeps to the time by itself.
            let data_was_reset = self.failures.investigate(self.driver, &run.recorder).await?;
            (run.known.lock().on_progress)(run.progress());
            tokio::task::yield_now().await;
            if run.actions_left() == 0 {
                return Ok(Ending::ActionLimit);
            }
            let for_shrinking =
                if self.failures.has_postponed() { options.time / 6 } else { Duration::ZERO };
            let reserve = LONGEST_RESERVE.min(options.time / 20).max(for_shrinking);
            let deadline = options.started + options.time.saturating_sub(reserve);
            last = tokio::select! {
                biased;
                () = options.stop.cancelled() => return Ok(Ending::Interrupted),
                () = tokio::time::sleep_until(deadline.into()) => return Ok(Ending::TimeUp),
                outcome = self.measured_turn(last, data_was_reset) => outcome?,
            };
            if last.is_none() {
                return Ok(Ending::Exhausted);
            }
        }
    }

    /// A [`turn`](Self::turn), with the new code that all its steps ran. The first opens the app.
    /// `None` if no worker has anything left to do.
    async fn measured_turn(
        &mut self,
        last: Option<Outcome>,
        data_was_reset: bool,
    ) -> Result<Option<Outcome>, ExploreError> {
        let outcome = match last {
            Some(last) => self.turn(last, data_was_reset).await?,
            None => Some(self.displace(Outcome::default(), self.session.home().clone()).await?),
        };
        let Some(outcome) = outcome else {
            self.is_resting = true;
            self.run.rest();
            self.is_resting = !self.run.await_work().await;
            return Ok((!self.is_resting).then(Outcome::default));
        };
        let new_code = self.measure().await?;
        self.run.announce_turn();
        Ok(Some(Outcome { new_code, ..outcome }))
    }

    /// Which code runs depends on timing too, so a run that must repeat gets no reward from it.
    async fn measure(&mut self) -> Result<u32, ExploreError> {
        let new_code = self.run.coverage.measure(self.driver, &self.run.recorder).await?;
        Ok(if self.run.options.repeatable { 0 } else { new_code })
    }

    /// One decision and its consequences. `None` if the strategy has finished.
    async fn turn(
        &mut self,
        last: Outcome,
        data_was_reset: bool,
    ) -> Result<Option<Outcome>, ExploreError> {
        // What the page shows may no longer exist.
        if data_was_reset && self.run.options.allow_writes && !self.page.choices().is_empty() {
            let url = self.address_to_return_to();
            return self.displace(last, url).await.map(Some);
        }

        let budget_used = self.run.budget_used();
        let turn = Turn {
            page: &self.page,
            last: &last,
            home: self.session.home(),
            budget_used,
            rng: &mut self.rng,
        };
        let decision = self.strategy.deliberate(turn, Screen(self.driver)).await?;
        let chosen = decision.choice();
        let switches_language = chosen.is_some_and(|choice| choice.key == Key::LANGUAGE);
        self.opens_unlinked =
            chosen.is_some_and(|choice| matches!(choice.kind, ChoiceKind::Route(_)));
        let from = self.page.url().clone();
        let by_address = |url: &Url| Taken { twin: link_twin(url), is_named_link: true };
        let (taken, outcome) = match decision {
            Decision::Take(choice) => self.take(&choice, None).await?,
            Decision::Enter(choice, value) => self.take(&choice, Some(value)).await?,
            Decision::Open(url) => {
                (by_address(&url), self.perform(&[Action::Open { url }.into()]).await?)
            }
            Decision::Visit(url) => {
                (by_address(&url), self.perform(&[Action::Visit { url }.into()]).await?)
            }
            Decision::Finish => return Ok(None),
        };
        if switches_language {
            // Locators go by words, and replays start in the first language.
            return self.start_afresh(outcome, self.session.home().clone()).await.map(Some);
        }
        self.repair(outcome, taken, &from).await.map(Some)
    }

    async fn take(
        &mut self,
        choice: &Choice,
        value: Option<String>,
    ) -> Result<(Taken, Outcome), ExploreError> {
        self.run.known.lock().guide.take(&mut self.position, choice);
        let is_named = |node| !self.page.outline().name(node).is_empty();
        let is_named_link = choice.address().is_some() && choice.node.is_none_or(is_named);
        let outcome = if let ChoiceKind::Submit { .. } = choice.kind {
            self.submit(choice, value).await?
        } else {
            let mut steps = self.page.steps(choice, &mut self.rng);
            if let Some((step, value)) = steps.first_mut().zip(value)
                && let Action::Fill { text, .. } | Action::Select { option: text, .. } =
                    &mut step.action
            {
                *text = value;
            }
            steps.truncate(self.run.actions_left());
            self.perform(&steps).await?
        };
        Ok((Taken { twin: choice.twin, is_named_link }, outcome))
    }

    fn address_to_return_to(&self) -> Url {
        Some(self.page.url())
            .filter(|url| self.driver.in_scope(url))
            .unwrap_or(self.session.home())
            .clone()
    }
}
