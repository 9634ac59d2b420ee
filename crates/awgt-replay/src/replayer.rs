//! Bringing a failure back.

use std::sync::Arc;
use std::time::{Duration, Instant};

use awgt_dom::{Blocked, Driver, DriverError, Miss};
use awgt_run::{Failure, Status};
use tokio::time::{timeout, timeout_at};
use tokio_util::sync::CancellationToken;

use crate::investigation::Investigation;
use crate::trial::{LINGER, Trial};
use crate::{Finding, Oracles, Reset, ResetError, Session, SessionError, Trace, identity, stack};

/// How long the source maps of one stack may take to load.
const MAPPING_LIMIT: Duration = Duration::from_secs(2);

/// Replays failures, and finds short reproductions for new ones.
pub struct Replayer {
    pub(crate) session: Session,
    pub(crate) oracles: Arc<Oracles>,
    pub(crate) reset: Option<Arc<dyn Reset>>,
    allowance: usize,
    pub(crate) has_company: bool,
    /// The failures whose investigation was cut short, each with its trail.
    postponed: Vec<(Finding, Failure, Vec<Trace>)>,
}

/// What came of replaying a failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Replay {
    /// It happened again.
    Fails,
    /// Every step was carried out, and it did not happen.
    Passes,
    /// A step could not be carried out, so nothing is known.
    Stuck {
        /// The step's index, from 0.
        step: usize,
        /// Why not.
        miss: Miss,
    },
    /// A step tried to write and the driver is read-only, so nothing is known.
    HeldBack {
        /// The step's index, from 0.
        step: usize,
        /// The write.
        blocked: Box<Blocked>,
    },
}

/// Why a replay could not be done.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    /// The browser or the app is gone.
    #[error(transparent)]
    Driver(#[from] DriverError),
    /// It was thrown out and could not get back in.
    #[error(transparent)]
    Session(#[from] SessionError),
    /// The app's data could not be restored.
    #[error(transparent)]
    Reset(#[from] ResetError),
}

impl Replayer {
    /// With a `reset`, the app's data is restored before every replay and every trial.
    pub fn new(session: Session, oracles: Arc<Oracles>, reset: Option<Arc<dyn Reset>>) -> Self {
        Self {
            session,
            oracles,
            reset,
            allowance: usize::MAX,
            has_company: false,
            postponed: Vec::new(),
        }
    }

    /// Makes [`investigate`](Self::investigate) stop after trials of about this many steps
    /// in all, and leave the rest to [`shrink_postponed`](Self::shrink_postponed).
    #[must_use]
    pub fn postponing_after(self, steps: usize) -> Self {
        Self { allowance: steps, ..self }
    }

    /// Says whether other tabs use the app meanwhile. A server error then has to come back twice.
    #[must_use]
    pub fn in_company(self, has_company: bool) -> Self {
        Self { has_company, ..self }
    }

    /// Whether a failure waits to be sought or shrunk further.
    pub fn has_postponed(&self) -> bool {
        !self.postponed.is_empty()
    }

    /// Goes on with the failures that wait for it, and returns those that came back at last or
    /// became shorter.
    pub async fn shrink_postponed(
        &mut self,
        driver: &mut dyn Driver,
        deadline: Instant,
        stop: &CancellationToken,
    ) -> Vec<Failure> {
        let mut shorter = Vec::new();
        let postponed = std::mem::take(&mut self.postponed);
        for (left, (finding, failure, trail)) in
            (1..=u32::try_from(postponed.len()).unwrap_or(u32::MAX)).rev().zip(postponed)
        {
            let mut investigation = Investigation::new(self, driver, &finding, &trail);
            let was_confirmed = failure.status == Status::Confirmed;
            investigation.known = was_confirmed.then(|| failure.steps.clone());
            let share = deadline.saturating_duration_since(Instant::now()) / left;
            investigation.shrink_until = Some(Instant::now() + share * 2 / 3);
            // Whatever goes wrong, the longer steps still hold.
            stop.run_until_cancelled(timeout(share, investigation.run())).await;
            let Failure { steps, status, .. } = investigation.conclusion();
            if status == Status::Confirmed && (!was_confirmed || steps.len() < failure.steps.len())
            {
                shorter.push(Failure { steps, status, ..failure });
            }
        }
        shorter
    }

    /// Resets the tab and carries out the failure's steps in it.
    pub async fn replay(
        &mut self,
        driver: &mut dyn Driver,
        failure: &Failure,
    ) -> Result<Replay, ReplayError> {
        // Not by id: renaming the function that throws is no fix.
        let gist = identity::gist(&failure.kind, &failure.message, failure.response.as_ref());
        let is_wanted = |finding: &Finding| finding.gist() == gist;
        let trial = Trial { is_wanted: &is_wanted, misses: 0, linger: LINGER };
        Ok(self.run(driver, &failure.steps, trial).await?.verdict)
    }

    /// Finds steps that reproduce a finding, shrinks them, confirms them in a fresh context, and
    /// maps the stack to the sources. It works in forks of `driver`, whose page is left alone.
    ///
    /// `trail` is every step since the run began or the data was last reset, and its last step
    /// showed the finding. At the deadline, or on `stop`, it returns the best that it has.
    pub async fn investigate(
        &mut self,
        driver: &mut dyn Driver,
        finding: &Finding,
        trail: &[Trace],
        deadline: Instant,
        stop: &CancellationToken,
    ) -> Result<Failure, ReplayError> {
        let allowance = self.allowance;
        let mut investigation = Investigation::new(self, driver, finding, trail);
        investigation.allowance = allowance;
        if Instant::now() < deadline {
            let work = timeout_at(deadline.into(), investigation.run());
            match stop.run_until_cancelled(work).await {
                Some(Ok(Err(error))) if !error.is_passing() => return Err(error),
                Some(Ok(Err(error))) => tracing::debug!(%error, "an investigation was cut short"),
                _ => {}
            }
        }
        let was_cut_short = investigation.allowance == 0;
        let mut failure = investigation.conclusion();
        let mapping = timeout(MAPPING_LIMIT, stack::map_to_sources(driver, &mut failure.stack));
        stop.run_until_cancelled(mapping).await;
        self.postponed.retain(|(_, earlier, _)| earlier.id != failure.id);
        if was_cut_short {
            let trail = if failure.status == Status::Confirmed { &[] } else { trail };
            self.postponed.push((finding.clone(), failure.clone(), trail.to_vec()));
        }
        Ok(failure)
    }
}

impl ReplayError {
    /// Whether exploration may get past this by itself: the app or the browser may come back.
    fn is_passing(&self) -> bool {
        !matches!(self, Self::Reset(_) | Self::Driver(DriverError::Browser(_)))
    }
}
