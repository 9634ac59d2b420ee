//! From what the oracles find to failures in the journal.

use std::sync::Arc;

use awgt_dom::{Driver, Observation, Outline};
use awgt_replay::{Finding, Oracles, Replayer, Session, Trace};
use awgt_run::{Failure, Recorder, Status, Summary};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::{ExploreError, Options};

/// No reproduction is sought further back than this.
const LONGEST_TRAIL: usize = 1000;
/// A flaky failure that shows again may do so by a way that replays.
const MOST_INVESTIGATIONS: u8 = 2;

/// A tab does not explore while it replays, so a stubborn failure is left until the end.
const STEPS_AT_ONCE: usize = 35;

/// The failures that any tab has seen, by id.
#[derive(Default)]
pub(crate) struct Sightings(FxHashMap<String, Sighting>);

struct Sighting {
    /// How many more investigations it may have.
    chances: u8,
    /// Whether a tab is investigating it, or is about to.
    is_claimed: bool,
}

/// One tab's failures.
pub(crate) struct Failures {
    oracles: Arc<Oracles>,
    replayer: Replayer,
    options: Options,
    /// The steps since the run began or its data was last reset.
    trail: Vec<Trace>,
    sightings: Arc<Mutex<Sightings>>,
    /// Each with the trail that led to it.
    waiting: Vec<(Finding, Vec<Trace>)>,
}

impl Failures {
    pub(crate) fn new(
        session: &Session,
        oracles: Arc<Oracles>,
        options: &Options,
        sightings: Arc<Mutex<Sightings>>,
    ) -> Self {
        Self {
            replayer: Replayer::new(session.clone(), Arc::clone(&oracles), options.reset.clone())
                .postponing_after(STEPS_AT_ONCE)
                .in_company(options.workers.get() > 1),
            oracles,
            options: options.clone(),
            trail: Vec::new(),
            sightings,
            waiting: Vec::new(),
        }
    }

    pub(crate) fn follow(&mut self, steps: impl Iterator<Item = Trace>) {
        if self.trail.len() > 2 * LONGEST_TRAIL {
            self.trail.drain(..LONGEST_TRAIL);
        }
        self.trail.extend(steps);
    }

    /// Journals each new failure at once, so that it survives whatever happens next. Returns whether
    /// there was one.
    pub(crate) fn judge(
        &mut self,
        before: &Outline,
        observation: &Observation,
        after: &Outline,
        recorder: &mut Recorder,
    ) -> Result<bool, ExploreError> {
        let before = Some(before).filter(|page| page.root().is_some());
        let mut found_new = false;
        for finding in self.oracles.judge(before, observation, after) {
            let unseen = Sighting { chances: MOST_INVESTIGATIONS, is_claimed: false };
            let mut sightings = self.sightings.lock();
            let sighting = sightings.0.entry(finding.id()).or_insert(unseen);
            if sighting.chances == MOST_INVESTIGATIONS {
                recorder.failure(finding.unconfirmed(&self.trail))?;
                found_new = true;
            }
            if sighting.chances > 0 && !std::mem::replace(&mut sighting.is_claimed, true) {
                sighting.chances -= 1;
                self.waiting.push((finding, self.trail.clone()));
            }
        }
        Ok(found_new)
    }

    /// Replays and shrinks the failures that wait for it. Returns whether that reset the app's data.
    pub(crate) async fn investigate(
        &mut self,
        driver: &mut dyn Driver,
        recorder: &Mutex<&mut Recorder>,
    ) -> Result<bool, ExploreError> {
        if self.waiting.is_empty() {
            return Ok(false);
        }
        let picture = driver.screenshot().await.ok();
        let Options { started, time, stop, reset, .. } = &self.options;
        for (finding, trail) in std::mem::take(&mut self.waiting) {
            let mut failure =
                self.replayer.investigate(driver, &finding, &trail, *started + *time, stop).await?;
            self.sightings.lock().0.entry(finding.id()).and_modify(|sighting| {
                sighting.is_claimed = false;
                if failure.status != Status::Flaky {
                    sighting.chances = 0;
                }
            });
            let mut recorder = recorder.lock();
            if let Some(jpeg) = &picture {
                failure.screenshot =
                    Some(recorder.screenshot(&format!("failure-{}", failure.id), jpeg)?);
            }
            journal_unless_beaten(failure, &mut recorder)?;
        }
        let Some(reset) = reset else { return Ok(false) };
        // The last replay's writes are in no trail.
        stop.run_until_cancelled(reset.reset()).await.transpose()?;
        self.trail.clear();
        Ok(true)
    }

    pub(crate) fn has_postponed(&self) -> bool {
        self.replayer.has_postponed()
    }

    pub(crate) async fn shrink_postponed(
        &mut self,
        driver: &mut dyn Driver,
        recorder: &Mutex<&mut Recorder>,
    ) -> Result<(), ExploreError> {
        let Options { started, time, stop, .. } = &self.options;
        for better in self.replayer.shrink_postponed(driver, *started + *time, stop).await {
            journal_unless_beaten(better, &mut recorder.lock())?;
        }
        Ok(())
    }
}

/// Another investigation, in this tab or another, may have learnt more of the same failure.
fn journal_unless_beaten(failure: Failure, recorder: &mut Recorder) -> Result<(), ExploreError> {
    let Summary { failures, flaky, .. } = recorder.summary();
    let known = failures.into_iter().chain(flaky).find(|known| known.id == failure.id);
    let is_beaten = known.as_ref().is_some_and(|known| match (known.status, failure.status) {
        (Status::Confirmed, Status::Confirmed) => known.steps.len() <= failure.steps.len(),
        (Status::Confirmed, _) | (Status::Flaky, Status::Unconfirmed) => true,
        _ => false,
    });
    if !is_beaten {
        let screenshot = failure.screenshot.or(known.and_then(|known| known.screenshot));
        recorder.failure(Failure { screenshot, ..failure })?;
    }
    Ok(())
}
