//! From a finding and a long trail to a few steps that are known to cause it.
//!
//! Exploration waits meanwhile, so trials are few. The common case takes one: the first guess
//! reproduces the failure in a fresh context, and has no step to spare.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use awgt_dom::{Driver, Snapshot, Step, Traits};
use awgt_run::{Failure, FailureKind, Status};

use crate::trial::{LINGER, Trial};
use crate::{Finding, Replay, ReplayError, Replayer, Trace, candidates};

/// The most trials that shrinking takes. A count and no clock, so that a seeded run repeats.
const SHRINK_TRIALS: usize = 40;

/// However small the allowance, the search for a reproduction may carry out this many steps.
const LEAST_SEARCH: usize = 50;

/// A guess cut from a trail may hold steps whose elements its missing start would have shown.
const GUESS_MISSES: usize = 4;

/// A hang costs this much in each trial. Only the confirmation waits for the driver's own limit.
const TRIAL_HANG_LIMIT: Duration = Duration::from_secs(1);

pub(crate) struct Investigation<'a> {
    replayer: &'a mut Replayer,
    origin: &'a mut dyn Driver,
    finding: &'a Finding,
    trail: &'a [Trace],
    tab: Option<Box<dyn Driver>>,
    tried: HashSet<Vec<Step>>,
    linger: Duration,
    hang_limit: Option<Duration>,
    /// The shortest steps that have shown the failure.
    best: Vec<Trace>,
    /// What each of those steps was done on.
    pages: Vec<Arc<Snapshot>>,
    /// The shortest that have shown it in a fresh context, with the driver's own limits.
    confirmed: Vec<Trace>,
    finished: bool,
    /// Steps that are known to have shown it, which spare the search for some.
    pub(crate) known: Option<Vec<Step>>,
    /// How many more steps shrinking may carry out. At 0 it has been cut short.
    pub(crate) allowance: usize,
    /// When shrinking must give way to the confirmation.
    pub(crate) shrink_until: Option<Instant>,
}

impl<'a> Investigation<'a> {
    pub(crate) fn new(
        replayer: &'a mut Replayer,
        origin: &'a mut dyn Driver,
        finding: &'a Finding,
        trail: &'a [Trace],
    ) -> Self {
        Self {
            replayer,
            origin,
            finding,
            trail,
            tab: None,
            tried: HashSet::new(),
            linger: Duration::ZERO,
            hang_limit: (finding.kind == FailureKind::Hang).then_some(TRIAL_HANG_LIMIT),
            best: Vec::new(),
            pages: Vec::new(),
            confirmed: Vec::new(),
            finished: false,
            known: None,
            allowance: usize::MAX,
            shrink_until: None,
        }
    }

    /// May be dropped at any point: [`conclusion`](Self::conclusion) has what was learnt so far.
    pub(crate) async fn run(&mut self) -> Result<(), ReplayError> {
        match self.search().await {
            // The server may have rotated the session's cookie since the driver kept it.
            Err(ReplayError::Session(_)) => {
                self.origin.renew_session().await?;
                self.tab = None;
                self.tried.clear();
                self.search().await
            }
            result => result,
        }
    }

    async fn search(&mut self) -> Result<(), ReplayError> {
        if self.reproduce().await? {
            let first = steps_of(&self.best);
            self.shrink().await?;
            self.hang_limit = None;
            let shrunk = steps_of(&self.best);
            // A lucky trial may have shrunk it too far, or a slow one passed for a hang.
            let unshrunk = self.finding.unconfirmed(self.trail).steps;
            for steps in [shrunk, first, unshrunk] {
                if steps.is_empty()
                    || (!self.confirmed.is_empty() && self.confirmed.len() <= steps.len())
                {
                    break;
                }
                self.tab = None;
                self.shows(&steps, 0).await?;
            }
        }
        self.finished = true;
        Ok(())
    }

    pub(crate) fn conclusion(self) -> Failure {
        let (steps, status) = match (self.finished, self.confirmed.is_empty()) {
            (_, false) => (&self.confirmed, Status::Confirmed),
            (true, true) => (&self.best, Status::Flaky),
            // It has had its chances, and has not come back.
            (false, true) if self.best.is_empty() && self.tried.len() > 2 => {
                (&self.best, Status::Flaky)
            }
            (false, true) => (&self.best, Status::Unconfirmed),
        };
        if steps.is_empty() {
            return Failure { status, ..self.finding.unconfirmed(self.trail) };
        }
        self.finding.failure(steps_of(steps), status)
    }

    async fn reproduce(&mut self) -> Result<bool, ReplayError> {
        if let Some(steps) = self.known.clone() {
            return self.shows(&steps, 0).await;
        }
        let resets = self.replayer.reset.is_some();
        let mut left = self.allowance.max(LEAST_SEARCH);
        for steps in candidates::reproductions(self.finding, self.trail, resets) {
            if self.tried.contains(&steps) {
                continue;
            }
            if steps.len() > left && !self.tried.is_empty() {
                self.allowance = 0;
                return Ok(false);
            }
            left = left.saturating_sub(steps.len());
            self.tried.insert(steps.clone());
            if self.shows(&steps, GUESS_MISSES).await? {
                return Ok(true);
            }
        }
        // A timer or a poll may have caused it, long after the step that started it.
        self.linger = LINGER;
        self.tried.clear();
        self.shows(&candidates::since_opening(self.trail), GUESS_MISSES).await
    }

    /// Skips whole pages first, then removes ever smaller runs of steps (delta debugging).
    async fn shrink(&mut self) -> Result<(), ReplayError> {
        let limit = self.tried.len() + SHRINK_TRIALS;
        loop {
            let length = self.best.len();
            for steps in candidates::shortcuts(&self.best, &self.pages) {
                if self.improves(steps, limit).await? {
                    break;
                }
            }
            let mut size = (self.best.len() / 2).max(1);
            while size > 0 {
                self.remove_runs(size, limit).await?;
                size /= 2;
            }
            if self.best.len() == length {
                return Ok(());
            }
        }
    }

    async fn remove_runs(&mut self, size: usize, limit: usize) -> Result<(), ReplayError> {
        // The first step opens the page, and stays.
        let mut start = 1;
        while start < self.removable() {
            // A run goes with the steps that need it, as a dialog's do with the click that opens it.
            let mut ends = (start + size).min(self.removable())..=self.removable();
            let mut steps = steps_of(&self.best);
            steps.drain(start..ends.find(|end| self.could_follow(*end, start)).unwrap_or(start));
            if !self.improves(steps, limit).await? {
                start += size;
            }
        }
        Ok(())
    }

    /// Whether a later step finds its element on the page of an earlier one. If not, a trial that
    /// skips the steps between them is bound to get stuck.
    fn could_follow(&self, later: usize, earlier: usize) -> bool {
        let target = self.best.get(later).and_then(|trace| trace.step.action.target());
        target.zip(self.pages.get(earlier)).is_none_or(|(target, page)| {
            let node = target.resolve(page).and_then(|node| page.get(node));
            node.is_some_and(|node| !node.traits.contains(Traits::COVERED))
        })
    }

    /// Where the steps that may be idle end. The last showed the failure and is needed, unless it
    /// was one of a batch or the failure came late.
    fn removable(&self) -> usize {
        let in_batch = self.best.last().is_some_and(|last| candidates::is_entry(&last.step));
        self.best.len().saturating_sub(usize::from(self.linger.is_zero() && !in_batch))
    }

    async fn improves(&mut self, steps: Vec<Step>, limit: usize) -> Result<bool, ReplayError> {
        let is_worth_it = steps.len() < self.best.len()
            && self.tried.len() < limit
            && self.allowance > 0
            && self.shrink_until.is_none_or(|end| Instant::now() < end);
        if !is_worth_it || !self.tried.insert(steps.clone()) {
            return Ok(false);
        }
        self.allowance = self.allowance.saturating_sub(steps.len());
        self.shows(&steps, 0).await
    }

    /// One trial. If it shows the failure, the steps that it took to do so are the best.
    async fn shows(&mut self, steps: &[Step], misses: usize) -> Result<bool, ReplayError> {
        // Another tab's request may be what a server stumbled over, as with a locked database.
        let may_be_chance = self.replayer.has_company
            && self.finding.kind == FailureKind::ServerError
            && self.best.is_empty();
        let is_proof = self.tab.is_none() && self.hang_limit.is_none() && !may_be_chance;
        let tab = match &mut self.tab {
            Some(tab) => tab,
            none => none.insert(self.origin.fork().await?),
        };
        tab.set_hang_limit(self.hang_limit);
        let id = self.finding.id();
        let is_wanted = |finding: &Finding| finding.id() == id;
        let trial = Trial { is_wanted: &is_wanted, misses, linger: self.linger };
        let outcome = self.replayer.run(tab.as_mut(), steps, trial).await?;
        tracing::debug!(id, steps = steps.len(), verdict = ?outcome.verdict, "trial");

        let shown = outcome.verdict == Replay::Fails;
        if shown {
            self.best = outcome.done;
            self.pages = outcome.pages;
            if is_proof {
                self.confirmed.clone_from(&self.best);
            }
        }
        Ok(shown)
    }
}

fn steps_of(traces: &[Trace]) -> Vec<Step> {
    traces.iter().map(|trace| trace.step.clone()).collect()
}
