//! A tab: the [`Driver`] that this crate provides.

mod context;
mod input;
mod navigate;
mod observe;
mod session;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use awgt_dom::{
    Action, CodeRun, Driver, DriverError, Event, LiveRouter, Miss, Observation, Script, Snapshot,
    Step, Traits,
};
use base64::prelude::{BASE64_STANDARD, Engine};
use chromiumoxide::cdp::browser_protocol::page::{
    CaptureScreenshotFormat, CaptureScreenshotParams,
};
use url::Url;

use self::context::Context;
use crate::cdp::CdpError;
use crate::coverage::Collector;
use crate::download::Downloader;
use crate::monitor::App;
use crate::probe::Lessons;
use crate::{Browser, BrowserError, Rules, StorageState};

/// A tab in a browser context of its own, which is disposed of when this is dropped.
pub struct Tab {
    browser: Browser,
    app: Arc<App>,
    context: Context,
    /// What `reset` and `fork` start from.
    kept: Arc<StorageState>,
    /// The probe holds on to this snapshot's elements.
    snapshot: Arc<Snapshot>,
    /// Which of the main frame's documents the snapshot shows.
    snapshot_of: u64,
    lessons: Lessons,
    hidden_fields: bool,
    coverage: Option<Collector>,
}

/// Why work on a page broke off.
#[derive(Debug)]
enum Fault {
    Hang,
    Crash,
    Protocol(CdpError),
    Driver(DriverError),
}

impl From<CdpError> for Fault {
    fn from(error: CdpError) -> Self {
        Self::Protocol(error)
    }
}

impl From<Fault> for BrowserError {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Hang | Fault::Crash => {
                Self::Protocol("the browser's page does not answer".to_owned())
            }
            Fault::Protocol(error) => error.into(),
            Fault::Driver(error) => Self::Protocol(error.to_string()),
        }
    }
}

impl Tab {
    /// While on, snapshots also hold the parts of forms that are not rendered, marked
    /// [`Traits::UNRENDERED`]. They give no controls.
    pub fn set_hidden_fields(&mut self, wanted: bool) {
        self.hidden_fields = wanted;
    }

    pub(crate) async fn open(browser: Browser, rules: Rules) -> Result<Self, BrowserError> {
        let kept = Arc::new(rules.storage_state.clone().unwrap_or_default());
        Self::open_in(browser, App::new(rules), kept).await
    }

    async fn open_in(
        browser: Browser,
        app: Arc<App>,
        kept: Arc<StorageState>,
    ) -> Result<Self, BrowserError> {
        let context = Context::open(&browser.session().await?, &app).await?;
        let snapshot = Snapshot::empty(nowhere());
        let mut tab = Self {
            browser,
            app,
            context,
            kept,
            snapshot,
            snapshot_of: 0,
            lessons: Lessons::default(),
            hidden_fields: false,
            coverage: None,
        };
        tab.restore_session().await?;
        Ok(tab)
    }

    /// An empty tab with this one's settings and kept session.
    async fn twin(&self) -> Result<Self, BrowserError> {
        let (app, kept) = (Arc::clone(&self.app), Arc::clone(&self.kept));
        let mut twin = Self::open_in(self.browser.clone(), app, kept).await?;
        twin.hidden_fields = self.hidden_fields;
        Ok(twin)
    }

    async fn perform_steps(
        &mut self,
        steps: &[Step],
        done: &mut Vec<Step>,
    ) -> Result<Option<Miss>, Fault> {
        self.context.monitor.state().network.begin_step();
        let mut miss = None;
        for step in steps {
            self.collect_dialogs(done);
            self.context.monitor.state().answers = step.dialogs.iter().cloned().collect();
            // Listed before it is done, since it may be the step that the page does not survive.
            done.push(step.action.clone().into());
            if let Action::Visit { url } = &step.action {
                if self.visit(url).await? {
                    continue;
                }
                done.pop();
                done.push(Action::Open { url: url.clone() }.into());
            }
            miss = self.act(&step.action, done.len() > 1).await?;
            if miss.is_some() {
                done.pop();
                break;
            }
        }
        // After a miss, the page has just been looked at.
        if miss.is_none() || !done.is_empty() {
            self.observe().await?;
            self.follow_popup().await?;
        }
        Ok(miss)
    }

    /// Gives the last step the dialogs that have been answered since it began.
    fn collect_dialogs(&self, done: &mut [Step]) {
        let dialogs = std::mem::take(&mut self.context.monitor.state().dialogs);
        if let Some(step) = done.last_mut() {
            step.dialogs.extend(dialogs);
        }
    }

    /// Leaves the tab usable after a fault. A hang or a crash is the page's doing, and an event.
    async fn recover(&mut self, fault: Fault) -> Result<Option<Event>, DriverError> {
        if self.context.page.is_closed() {
            *self = Self { coverage: self.coverage.take(), ..self.twin().await? };
            self.resume_coverage();
            return Err(DriverError::Restarted);
        }
        let event = match fault {
            Fault::Driver(mut error) => {
                if let DriverError::Unreachable { url, .. } | DriverError::Certificate { url, .. } =
                    &mut error
                {
                    self.app.redactor.lock().url(url);
                    self.snapshot = Snapshot::empty(Url::clone(url));
                }
                return Err(error);
            }
            Fault::Hang => Some(Event::Hang),
            Fault::Protocol(error) if !self.context.monitor.state().dead => {
                return Err(BrowserError::from(error).into());
            }
            // A page may also close its window, as one that was meant as a popup does.
            Fault::Crash | Fault::Protocol(_) => {
                std::mem::take(&mut self.context.monitor.state().crashed).then_some(Event::Crash)
            }
        };
        let address = self.context.monitor.state().network.address.take();
        let mut address = address.unwrap_or_else(|| self.snapshot.url.clone());
        self.app.redactor.lock().url(&mut address);
        self.snapshot = Snapshot::empty(if event.is_some() { address } else { nowhere() });
        if let Err(error) = self.context.replace_page(&self.app).await {
            return Box::pin(self.recover(Fault::Driver(BrowserError::from(error).into()))).await;
        }
        self.resume_coverage();
        Ok(event)
    }

    /// A new page knows nothing of what the last one was told.
    fn resume_coverage(&self) {
        if self.coverage.is_some() {
            Collector::watch(&self.context.page);
        }
    }

    fn downloader(&self) -> Downloader {
        let frame = self.context.monitor.state().targets.main_frame.clone();
        Downloader { app: Arc::clone(&self.app), page: self.context.page.clone(), frame }
    }

    /// The result of work that is no step. If the page dies meanwhile, the next step reports that.
    async fn conclude<T>(&mut self, result: Result<T, Fault>) -> Result<Option<T>, DriverError> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(fault) => self.recover(fault).await.map(|_| None),
        }
    }

    async fn capture(&self) -> Result<Vec<u8>, Fault> {
        let secret =
            self.snapshot.iter().filter(|(_, node)| node.traits.contains(Traits::REDACTED));
        let secret: Vec<u32> = secret.map(|(id, _)| id.0).collect();
        if !secret.is_empty() {
            self.context.probe::<()>(&format!("mask({secret:?})")).await?;
        }
        let picture = self.context.call(CaptureScreenshotParams {
            format: Some(CaptureScreenshotFormat::Jpeg),
            quality: Some(70),
            optimize_for_speed: Some(true),
            ..CaptureScreenshotParams::default()
        });
        let picture = picture.await;
        if !secret.is_empty() {
            self.context.probe::<()>("mask([])").await?;
        }
        Ok(BASE64_STANDARD.decode(picture?.data).unwrap_or_default())
    }
}

#[async_trait]
impl Driver for Tab {
    async fn perform(&mut self, steps: &[Step]) -> Result<Observation, DriverError> {
        let mut done = Vec::new();
        let outcome = self.perform_steps(steps, &mut done).await;
        self.collect_dialogs(&mut done);
        let mut events = self.take_events().await;
        let miss = match outcome {
            Ok(miss) => miss,
            Err(fault) => {
                events.extend(self.recover(fault).await?);
                None
            }
        };
        if let Some(coverage) = &mut self.coverage {
            coverage.ask(&self.context.page);
        }
        let mut redactor = self.app.redactor.lock();
        for step in &mut done {
            redactor.step(step);
        }
        Ok(Observation { steps: done, miss, events, snapshot: Arc::clone(&self.snapshot) })
    }

    async fn reset(&mut self) -> Result<(), DriverError> {
        let cleared = self.clear_session().await;
        if self.conclude(cleared).await?.is_none() {
            // The page that would not go has been replaced.
            self.clear_session().await.map_err(BrowserError::from)?;
        }
        Ok(())
    }

    async fn keep_session(&mut self) -> Result<(), DriverError> {
        let read = self.read_session().await;
        if let Some(state) = self.conclude(read).await? {
            self.app.redactor.lock().learn_storage(&state);
            self.kept = Arc::new(state);
        }
        Ok(())
    }

    async fn renew_session(&mut self) -> Result<(), DriverError> {
        let read = self.read_cookies().await;
        if let Some(live) = self.conclude(read).await? {
            Arc::make_mut(&mut self.kept).renew(live);
        }
        Ok(())
    }

    async fn fork(&mut self) -> Result<Box<dyn Driver>, DriverError> {
        Ok(Box::new(self.twin().await?))
    }

    fn set_signing_in(&mut self, signing_in: bool) {
        let mut state = self.context.monitor.state();
        state.guard.signing_in = signing_in;
        // What signing in has stored is the session.
        state.stored.after_input = false;
    }

    fn set_hang_limit(&mut self, limit: Option<Duration>) {
        self.context.hang_limit = limit.unwrap_or(context::HANG_LIMIT);
    }

    fn in_scope(&self, url: &Url) -> bool {
        self.app.scope.lock().contains(url)
    }

    async fn router(&mut self) -> Option<LiveRouter> {
        self.context.probe("router()").await.ok()?
    }

    async fn screenshot(&mut self) -> Result<Vec<u8>, DriverError> {
        // The page is left as it is, so that the next step finds and reports what is wrong with it.
        self.capture().await.map_err(|fault| BrowserError::from(fault).into())
    }

    async fn source_map(&mut self, script: &Url) -> Option<String> {
        self.downloader().source_map_at(&self.unredacted(script)).await
    }

    fn start_coverage(&mut self) {
        if self.coverage.is_none() {
            self.coverage = Some(Collector::default());
            self.resume_coverage();
        }
    }

    fn has_coverage(&self) -> bool {
        self.coverage.is_some()
    }

    async fn take_coverage(&mut self) -> CodeRun {
        let files = self.downloader();
        match &mut self.coverage {
            Some(coverage) => coverage.take(&self.app, &self.context.monitor, &files).await,
            None => CodeRun::default(),
        }
    }

    async fn next_script(&mut self) -> Option<Script> {
        self.coverage.as_mut()?.next_script().await
    }
}

/// The address of an empty tab.
fn nowhere() -> Url {
    Url::parse("about:blank").expect("a constant address")
}
