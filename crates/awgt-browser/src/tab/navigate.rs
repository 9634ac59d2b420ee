//! Going to an address.

use awgt_dom::{DriverError, is_hash_route};
use chromiumoxide::cdp::browser_protocol::page::{
    NavigateParams, ResetNavigationHistoryParams, StopLoadingParams,
};
use serde_json::Value;
use tokio::time::Instant;
use url::{Position, Url};

use super::context::Context;
use super::{Fault, Tab};
use crate::monitor::{EMPTY_PAGE_PATH, Navigation};
use crate::probe;

/// Errors that come with an answer, or with none by design: a download, a block, an empty 500.
const NO_FAULT: &[&str] =
    &["ERR_ABORTED", "ERR_HTTP_RESPONSE_CODE_FAILURE", "ERR_INVALID_AUTH_CREDENTIALS"];

impl Tab {
    pub(super) async fn load(&mut self, url: &Url) -> Result<(), Fault> {
        self.context.set_width(None);
        let address = self.unredacted(url);
        let (touched, loaded) = {
            let state = self.context.monitor.state();
            (state.guard.is_touched(), state.network.address.is_some())
        };
        // What a touched page sends as it unloads must not pass for the next page's loading.
        let may_write_on_leaving = touched && !self.app.rules.allow_writes;
        let would_only_scroll = url.fragment().is_some() && same_document(url, &self.snapshot.url);
        if loaded && (may_write_on_leaving || would_only_scroll) {
            self.leave_page(&address).await?;
        }
        let is_signing_in = self.context.monitor.state().guard.signing_in;
        let stored_after_input =
            std::mem::take(&mut self.context.monitor.state().stored.after_input);
        if stored_after_input && !self.app.rules.allow_writes && !is_signing_in {
            self.clear_storage().await?;
        }
        self.context.monitor.state().network.opening = true;
        let outcome = self.navigate(&address).await;
        self.context.monitor.state().network.opening = false;
        // An app's "Back" must do the same here as in a replay, where there is no page before.
        self.context.page.post(ResetNavigationHistoryParams {});
        outcome
    }

    /// Goes to a route of the loaded app. Returns whether the address is one.
    pub(super) async fn visit(&mut self, url: &Url) -> Result<bool, Fault> {
        let current = &self.snapshot.url;
        if url == current || self.snapshot.nodes.is_empty() {
            return Ok(false);
        }
        let address = self.unredacted(url);
        if is_hash_route(url) && same_document(url, current) {
            self.context.evaluate(self.begin_step()).await?;
            self.navigate(&address).await?;
            return Ok(true);
        }
        let call = format!(
            "{} {}.routeTo({})",
            self.begin_step(),
            probe::HANDLE,
            Value::from(address.as_str())
        );
        Ok(self.context.evaluate(call).await?.is_some_and(|answer| answer == "true"))
    }

    /// A page that was meant for a new tab is shown in this one.
    pub(super) async fn follow_popup(&mut self) -> Result<(), Fault> {
        self.context.monitor.wait(|state| state.targets.popup_due).await;
        let address = {
            let targets = &mut self.context.monitor.state().targets;
            targets.close_popups();
            targets.popup_address.take()
        };
        if let Some(address) = address {
            self.navigate(&address).await?;
            self.observe().await?;
        }
        Ok(())
    }

    /// Ends the page by going to an empty one of the given address's origin.
    pub(super) async fn leave_page(&mut self, near: &Url) -> Result<(), Fault> {
        let empty = near.join(EMPTY_PAGE_PATH).ok().filter(Url::has_host);
        let empty = empty.map_or_else(|| "about:blank".to_owned(), String::from);
        self.context.call(NavigateParams::new(empty)).await?;
        self.context.arrival().await
    }

    async fn navigate(&self, address: &Url) -> Result<(), Fault> {
        self.context.monitor.state().network.bad_certificate = None;
        let error = self.context.call(NavigateParams::new(address.as_str())).await?.error_text;
        self.context.arrival().await?;
        let url = Box::new(address.clone());
        if let Some(reason) = self.context.monitor.state().network.bad_certificate.take() {
            return Err(Fault::Driver(DriverError::Certificate { url, reason }));
        }
        match error.filter(|error| !NO_FAULT.iter().any(|kind| error.ends_with(kind))) {
            Some(reason) => Err(Fault::Driver(DriverError::Unreachable { url, reason })),
            None => Ok(()),
        }
    }

    pub(super) fn unredacted(&self, url: &Url) -> Url {
        self.app.redactor.lock().restore(url.as_str()).parse().unwrap_or_else(|_| url.clone())
    }
}

impl Context {
    /// Waits until the main frame is on its way to no other document.
    pub(super) async fn arrival(&self) -> Result<(), Fault> {
        let arrived = self.monitor.wait(|state| state.network.navigation.due());
        self.watched(async {
            arrived.await;
            Ok(())
        })
        .await?;
        let mut state = self.monitor.state();
        if state.network.navigation.due().is_some_and(|due| due <= Instant::now())
            && let Navigation::Fetching { url, .. } = std::mem::take(&mut state.network.navigation)
        {
            return Err(self.give_up_on(&url));
        }
        Ok(())
    }

    pub(super) fn give_up_on(&self, url: &Url) -> Fault {
        self.page.post(StopLoadingParams {});
        let reason = "it does not answer".to_owned();
        Fault::Driver(DriverError::Unreachable { url: Box::new(url.clone()), reason })
    }
}

fn same_document(one: &Url, other: &Url) -> bool {
    one[..Position::AfterQuery] == other[..Position::AfterQuery]
}
