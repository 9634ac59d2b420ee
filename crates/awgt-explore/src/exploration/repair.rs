//! What the run does by itself after a step, to stay safe and signed in.

use awgt_dom::{Action, BlockReason, DriverError, Event, Purpose};
use awgt_replay::SessionError;
use url::Url;

use super::{Taken, Worker};
use crate::{ExploreError, Outcome};

impl Worker<'_, '_> {
    /// Mends what a step broke: the session, or the promise that nothing held back is sent later.
    pub(super) async fn repair(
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
            self.run.known.lock().caution.avoid(taken.twin);
        }

        if signs_out {
            return self.start_afresh(outcome, self.session.home().clone()).await;
        }
        if may_have_queued && !self.run.options.allow_writes {
            let renewed = self.driver.renew_session().await;
            self.forgive_restart(renewed)?;
            return self.start_afresh(outcome, url).await;
        }
        // The check opens other pages, so only what is worth that is checked.
        if self.session.looks_signed_out(self.page.outline(), &outcome.events) {
            if self.recover_session(&url).await? {
                tracing::info!(%url, "was signed out, and is in again");
                // A session may also just expire, so a link with an innocent name gets a second chance.
                outcome.harmful =
                    !taken.is_named_link || !self.run.known.lock().caution.suspect(taken.twin);
                if outcome.harmful {
                    self.run.known.lock().caution.avoid(taken.twin);
                }
                return self.displace(outcome, self.session.home().clone()).await;
            }
            return self.displace(outcome, url).await;
        }
        Ok(outcome)
    }

    /// Returns whether the session had ended. If the app or the browser is away, the page that is
    /// opened next waits for it.
    async fn recover_session(&mut self, seen_at: &Url) -> Result<bool, ExploreError> {
        match self.session.recover(self.driver, seen_at).await {
            Err(SessionError::Driver(DriverError::Unreachable { .. })) => Ok(false),
            Err(SessionError::Driver(error)) => self.forgive_restart(Err(error)).map(|()| false),
            had_ended => Ok(had_ended?),
        }
    }

    /// Throws away all that the page has stored, and opens one.
    pub(super) async fn start_afresh(
        &mut self,
        outcome: Outcome,
        url: Url,
    ) -> Result<Outcome, ExploreError> {
        let reset = self.driver.reset().await;
        self.forgive_restart(reset)?;
        self.displace(outcome, url).await
    }

    /// Opens a page that the strategy did not ask for.
    pub(super) async fn displace(
        &mut self,
        mut outcome: Outcome,
        url: Url,
    ) -> Result<Outcome, ExploreError> {
        if self.run.actions_left() > 0 {
            outcome.events.extend(self.perform(&[Action::Open { url }.into()]).await?.events);
        }
        Ok(Outcome { displaced: true, ..outcome })
    }
}
