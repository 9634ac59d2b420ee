//! Saving and restoring cookies and storage.

use std::sync::Arc;

use awgt_dom::Snapshot;
use chromiumoxide::cdp::browser_protocol::network::SetBypassServiceWorkerParams;
use chromiumoxide::cdp::browser_protocol::storage::{
    ClearCookiesParams, ClearDataForOriginParams, GetCookiesParams, SetCookiesParams,
};

use super::{Fault, Tab};
use crate::cdp::CdpError;
use crate::monitor::Stored;
use crate::storage_state::{Cookie, StoredOrigin};
use crate::{BrowserError, StorageState, probe};

/// Everywhere that an app can keep a write for later. The HTTP cache stays warm.
const APP_STORAGE: &str = "local_storage,indexeddb,cache_storage,service_workers,file_systems";

impl Tab {
    pub(super) async fn read_cookies(&self) -> Result<StorageState, Fault> {
        let cookies = GetCookiesParams { browser_context_id: Some(self.context.id.clone()) };
        Ok(self.context.page.root().call_as(cookies).await?)
    }

    pub(super) async fn read_session(&self) -> Result<StorageState, Fault> {
        let mut state = self.read_cookies().await?;
        state.origins.clone_from(&self.kept.origins);
        let stored = self.context.evaluate_apart(probe::storage_call("readStorage()")).await?;
        if let Some(stored) =
            stored.and_then(|json| serde_json::from_str::<StoredOrigin>(&json).ok())
        {
            state.origins.retain(|kept| kept.origin != stored.origin);
            state.origins.push(stored);
        }
        Ok(state)
    }

    /// Fills a new context with the kept session.
    pub(super) async fn restore_session(&mut self) -> Result<(), Fault> {
        self.write_storage(self.kept.origins.clone()).await?;
        self.write_cookies().await
    }

    /// Replaces all that the context has gathered with the kept session.
    pub(super) async fn clear_session(&mut self) -> Result<(), Fault> {
        self.clear_storage().await?;
        self.write_cookies().await?;
        self.snapshot = Snapshot::empty(super::nowhere());
        // What the page did as it went belongs to no step.
        self.context.monitor.state().events.clear();
        Ok(())
    }

    /// Ends the page, and puts storage back as it was kept, but for the tokens that it has renewed.
    pub(super) async fn clear_storage(&mut self) -> Result<(), Fault> {
        let renewed = std::mem::take(&mut self.context.monitor.state().stored.tokens);
        if !renewed.is_empty() {
            Arc::make_mut(&mut self.kept).renew_tokens(&renewed);
        }
        let mut origins = self.kept.origins.clone();
        let start = self.app.scope.lock().start().clone();
        for used in self.app.rules.allow_origins.iter().chain([&start]) {
            if used.has_host() && !origins.iter().any(|kept| kept.origin.origin() == used.origin())
            {
                origins.push(StoredOrigin::empty(used.clone()));
            }
        }
        self.write_storage(origins).await
    }

    async fn write_storage(&mut self, mut origins: Vec<StoredOrigin>) -> Result<(), Fault> {
        // Another site's storage is of no use in scope, and the tab may not go there.
        origins.retain(|stored| self.app.scope.lock().contains(&stored.origin));
        // A service worker would answer for the empty page.
        self.context.page.post(SetBypassServiceWorkerParams::new(true));
        for stored in origins {
            self.leave_page(&stored.origin).await?;
            let origin = stored.origin.origin().ascii_serialization();
            self.context.call(ClearDataForOriginParams::new(origin, APP_STORAGE)).await?;
            let stored = serde_json::to_string(&stored).unwrap_or_default();
            self.context.evaluate(probe::storage_call(&format!("writeStorage({stored})"))).await?;
        }
        self.context.page.post(SetBypassServiceWorkerParams::new(false));
        self.context.monitor.state().stored = Stored::default();
        Ok(())
    }

    async fn write_cookies(&self) -> Result<(), Fault> {
        let (browser, browser_context_id) =
            (self.context.page.root(), Some(self.context.id.clone()));
        browser.call(ClearCookiesParams { browser_context_id: browser_context_id.clone() }).await?;
        let cookies: Vec<_> = self.kept.cookies.iter().map(Cookie::to_param).collect();
        if !cookies.is_empty() {
            browser.call(SetCookiesParams { cookies, browser_context_id }).await.map_err(
                |error| match error {
                    CdpError::Refused { .. } => Fault::Driver(BrowserError::Cookie.into()),
                    error => error.into(),
                },
            )?;
        }
        Ok(())
    }
}
