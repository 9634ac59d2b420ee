//! Carrying out a list of steps once, and watching for one failure.

use std::sync::Arc;
use std::time::Duration;

use awgt_dom::{BlockReason, Driver, Observation, Outline, Snapshot, Step};
use awgt_run::FailureKind;
use tokio::time::sleep;

use crate::candidates::is_entry;
use crate::{Finding, Replay, ReplayError, Replayer, Trace, events};

/// How long to watch for a failure that comes well after its step, from a timer or a poll.
pub(crate) const LINGER: Duration = Duration::from_millis(1500);

/// How long a blank page gets to draw itself after all.
const SECOND_LOOK: Duration = Duration::from_millis(300);

/// What to watch for, and how patiently.
#[derive(Clone, Copy)]
pub(crate) struct Trial<'a> {
    pub(crate) is_wanted: &'a (dyn Fn(&Finding) -> bool + Sync),
    /// How many steps may be skipped because their element is not there.
    pub(crate) misses: usize,
    /// How long to keep watching after the last step.
    pub(crate) linger: Duration,
}

/// How a trial went.
pub(crate) struct Outcome {
    pub(crate) verdict: Replay,
    /// The steps that were carried out, up to the one that showed the failure.
    pub(crate) done: Vec<Trace>,
    /// What each of them was done on.
    pub(crate) pages: Vec<Arc<Snapshot>>,
}

/// A tab in the course of a trial.
struct Walk<'a> {
    replayer: &'a mut Replayer,
    tab: &'a mut dyn Driver,
    trial: Trial<'a>,
    page: Option<Outline>,
    done: Vec<Trace>,
    pages: Vec<Arc<Snapshot>>,
}

impl Replayer {
    /// Restores the data and the tab, and carries out the steps.
    pub(crate) async fn run(
        &mut self,
        tab: &mut dyn Driver,
        steps: &[Step],
        trial: Trial<'_>,
    ) -> Result<Outcome, ReplayError> {
        if let Some(reset) = &self.reset {
            reset.reset().await?;
        }
        let mut walk =
            Walk { replayer: self, tab, trial, page: None, done: Vec::new(), pages: Vec::new() };
        // Restoring the data may have ended the session, which only the first page can tell.
        let mut may_sign_in = true;
        loop {
            if let Some(verdict) = walk.through(steps, may_sign_in).await? {
                return Ok(Outcome { verdict, done: walk.done, pages: walk.pages });
            }
            may_sign_in = false;
        }
    }
}

impl Walk<'_> {
    /// `None` if it had to see to the session, and must start again.
    async fn through(
        &mut self,
        steps: &[Step],
        may_sign_in: bool,
    ) -> Result<Option<Replay>, ReplayError> {
        self.done.clear();
        self.pages.clear();
        self.clear_tab().await?;
        let (mut at, mut misses, mut held_back) = (0, 0, None);
        while at < steps.len() {
            let entries = steps[at..].iter().take_while(|step| is_entry(step)).count();
            let (seen, shown) = self.perform(&steps[at..at + entries.max(1)]).await?;
            let session = &mut self.replayer.session;
            let is_out = |page| session.looks_signed_out(page, &seen.events);
            if !shown && may_sign_in && self.page.as_ref().is_some_and(is_out) {
                session.recover(self.tab, &seen.snapshot.url).await?;
                return Ok(None);
            }
            if shown {
                return Ok(Some(Replay::Fails));
            }
            if let Some(miss) = seen.miss {
                at += seen.steps.len();
                misses += 1;
                if misses > self.trial.misses {
                    return Ok(Some(held_back.unwrap_or(Replay::Stuck { step: at, miss })));
                }
                at += 1;
            } else {
                at += entries.max(1);
            }
            let mut blocks = events::blocks(&seen.events);
            if let Some(blocked) = blocks.find(|blocked| blocked.reason == BlockReason::Write) {
                let blocked = Box::new(blocked.clone());
                held_back.get_or_insert(Replay::HeldBack { step: at - 1, blocked });
                // As in exploration, nothing that the page has queued may be sent later.
                if steps.get(at).is_none_or(|next| next.action.url().is_none()) {
                    return Ok(held_back);
                }
                self.clear_tab().await?;
            }
        }
        if !self.trial.linger.is_zero() {
            sleep(self.trial.linger).await;
            if self.perform(&[]).await?.1 {
                return Ok(Some(Replay::Fails));
            }
        }
        Ok(Some(held_back.unwrap_or(Replay::Passes)))
    }

    async fn clear_tab(&mut self) -> Result<(), ReplayError> {
        self.page = None;
        Ok(self.tab.reset().await?)
    }

    /// Also says whether the steps showed the failure.
    async fn perform(&mut self, steps: &[Step]) -> Result<(Observation, bool), ReplayError> {
        let seen = self.tab.perform(steps).await?;
        let on = self.page.as_ref().map_or(&seen.snapshot, Outline::snapshot);
        self.done
            .extend(seen.steps.iter().map(|step| Trace { step: step.clone(), on: on.url.clone() }));
        self.pages.resize(self.done.len(), Arc::clone(on));

        let mut after = Outline::new(seen.snapshot.clone());
        let findings = self.replayer.oracles.judge(self.page.as_ref(), &seen, &after);
        let shown = match findings.iter().find(|finding| (self.trial.is_wanted)(finding)) {
            Some(finding) if finding.kind == FailureKind::BlankPage => {
                sleep(SECOND_LOOK).await;
                after = Outline::new(self.tab.perform(&[]).await?.snapshot);
                after.is_blank()
            }
            finding => finding.is_some(),
        };
        self.page = Some(after);
        Ok((seen, shown))
    }
}
