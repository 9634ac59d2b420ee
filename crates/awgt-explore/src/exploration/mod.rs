//! The loop: choose, act, judge, record.

mod absorb;
mod perform;
mod repair;
mod submit;

use std::sync::Arc;
use std::time::Duration;

use awgt_dom::{Action, Driver, Observation, Outline, Snapshot};
use awgt_replay::Session;
use awgt_run::{Ending, Recorder};
use awgt_state::StateId;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rustc_hash::FxHashSet;
use url::Url;

use self::submit::FormMemory;
use crate::caution::Caution;
use crate::choice::link_twin;
use crate::coverage::Coverage;
use crate::failures::Failures;
use crate::guide::Guide;
use crate::{
    Choice, ChoiceKind, Decision, ExploreError, Explorer, Key, Outcome, Page, Screen, Turn,
};

/// Exploring ends this much before the time does, so that a last failure can be replayed.
const LONGEST_RESERVE: Duration = Duration::from_millis(1500);

pub(crate) struct Exploration<'a> {
    explorer: Explorer,
    driver: &'a mut dyn Driver,
    recorder: &'a mut Recorder,
    session: Session,
    caution: Caution,
    coverage: Coverage,
    failures: Failures,
    guide: Guide,
    forms: FormMemory,
    rng: StdRng,
    page: Page,
    /// The page patterns and the structures of which there is a screenshot.
    pictured: (FxHashSet<String>, FxHashSet<u64>),
    states_seen: FxHashSet<StateId>,
    /// Whether the step under way opens an address that was made from a route, and seen in no link.
    opens_unlinked: bool,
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
        mut explorer: Explorer,
        driver: &'a mut dyn Driver,
        session: Session,
        recorder: &'a mut Recorder,
    ) -> Self {
        let options = &explorer.options;
        let nothing = Outline::new(Snapshot::empty(session.home().clone()));
        Self {
            caution: Caution::new(options.allow_writes, session.user()),
            coverage: Coverage::new(options, explorer.server_count.take()),
            failures: Failures::new(&session, Arc::clone(&explorer.oracles), options),
            guide: Guide::new(explorer.graph.as_ref()),
            forms: FormMemory::new(options.values.clone()),
            states_seen: FxHashSet::default(),
            opens_unlinked: false,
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
        if let Some(graph) = self.explorer.graph.take() {
            self.recorder.graph(graph)?;
        }
        let mut outcome = self.absorb(first).await?;
        outcome.new_code = self.coverage.measure(self.driver, self.recorder).await?;
        let ending = self.explore(outcome).await?;
        self.coverage.finish(self.driver, self.recorder, &self.explorer.options).await?;
        self.failures.shrink_postponed(self.driver, self.recorder).await?;
        Ok(ending)
    }

    async fn explore(&mut self, mut last: Outcome) -> Result<Ending, ExploreError> {
        let options = self.explorer.options.clone();
        loop {
            // Outside the deadline below: an investigation keeps to the time by itself.
            let data_was_reset = self.failures.investigate(self.driver, self.recorder).await?;
            (self.explorer.on_progress)(self.recorder.progress());
            if self.actions_left() == 0 {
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
                outcome = self.measured_turn(last, data_was_reset) => match outcome? {
                    Some(outcome) => outcome,
                    None => return Ok(Ending::Exhausted),
                },
            };
        }
    }

    /// A [`turn`](Self::turn), with the new code that all its steps ran.
    async fn measured_turn(
        &mut self,
        last: Outcome,
        data_was_reset: bool,
    ) -> Result<Option<Outcome>, ExploreError> {
        let Some(outcome) = self.turn(last, data_was_reset).await? else { return Ok(None) };
        let new_code = self.coverage.measure(self.driver, self.recorder).await?;
        Ok(Some(Outcome { new_code, ..outcome }))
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
        let decision = self.explorer.strategy.deliberate(turn, Screen(self.driver)).await?;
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
        self.guide.take(choice);
        let is_named = |node| !self.page.outline().name(node).is_empty();
        let is_named_link = choice.address().is_some() && choice.node.is_none_or(is_named);
        let outcome = if let ChoiceKind::Submit { .. } = choice.kind {
            self.submit(choice, value).await?
        } else {
            let mut step = self.page.step(choice, &mut self.rng);
            if let Some((step, value)) = step.as_mut().zip(value)
                && let Action::Fill { text, .. } | Action::Select { option: text, .. } =
                    &mut step.action
            {
                *text = value;
            }
            self.perform(step.as_slice()).await?
        };
        Ok((Taken { twin: choice.twin, is_named_link }, outcome))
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
