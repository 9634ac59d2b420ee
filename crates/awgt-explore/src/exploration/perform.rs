//! Carrying out steps, though the app or the browser may be away.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use awgt_dom::{Action, DriverError, Observation, Step};

use super::Worker;
use crate::{ExploreError, Outcome};

/// How long an app may be away, as it is while it restarts.
const OUTAGE_LIMIT: Duration = Duration::from_secs(10);
const OUTAGE_POLL: Duration = Duration::from_millis(250);
const MOST_RESTARTS: u32 = 5;

impl Worker<'_, '_> {
    pub(super) async fn perform(&mut self, steps: &[Step]) -> Result<Outcome, ExploreError> {
        Ok(self.perform_and_see(steps).await?.0)
    }

    pub(super) async fn perform_and_see(
        &mut self,
        steps: &[Step],
    ) -> Result<(Outcome, Observation), ExploreError> {
        let began = Instant::now();
        self.run.under_way.fetch_add(steps.len(), Ordering::Relaxed);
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
            worker = self.number,
            ms = began.elapsed().as_millis(),
            steps = observation.steps.len(),
            last = steps.last().map(tracing::field::display),
            miss = observation.miss.as_ref().map(tracing::field::display),
            "step"
        );
        let outcome = self.absorb(observation.clone()).await?;
        self.run.under_way.fetch_sub(steps.len(), Ordering::Relaxed);
        Ok((Outcome { displaced, missed: outcome.missed || displaced, ..outcome }, observation))
    }

    pub(super) fn forgive_restart(
        &mut self,
        result: Result<(), DriverError>,
    ) -> Result<(), ExploreError> {
        let Err(DriverError::Restarted) = result else { return Ok(result?) };
        self.restarts += 1;
        if self.restarts > MOST_RESTARTS {
            Err(ExploreError::BrowserKeepsDying(self.restarts))
        } else {
            Ok(())
        }
    }
}
