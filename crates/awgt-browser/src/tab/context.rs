//! A browser context with one page in it, and calls to that page which cannot wait for ever.

use std::future::Future;
use std::sync::Arc;
use std::time::Duration;

use chromiumoxide::Command;
use chromiumoxide::cdp::browser_protocol::browser::{
    BrowserContextId, SetDownloadBehaviorBehavior, SetDownloadBehaviorParams,
};
use chromiumoxide::cdp::browser_protocol::emulation::{
    MediaFeature, SetDeviceMetricsOverrideParams, SetEmulatedMediaParams,
    SetFocusEmulationEnabledParams,
};
use chromiumoxide::cdp::browser_protocol::target::{
    CloseTargetParams, CreateBrowserContextParams, CreateTargetParams, DisposeBrowserContextParams,
};
use chromiumoxide::cdp::browser_protocol::{dom_storage, inspector, network, page, security};
use chromiumoxide::cdp::js_protocol::runtime::{
    self, EvaluateParams, RunIfWaitingForDebuggerParams, TerminateExecutionParams,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::time::{Instant, sleep, timeout};

use super::Fault;
use crate::cdp::events::ExceptionDetails;
use crate::cdp::{CdpError, Session};
use crate::monitor::{App, Monitor, Navigation, attach_to, guard_sockets, intercept_requests};
use crate::probe;

pub(super) const HANG_LIMIT: Duration = Duration::from_secs(5);
const PULSE_INTERVAL: Duration = Duration::from_millis(300);
/// Past this, a page that still has a pulse is taken for hung: it runs dialogs in a loop, say.
const CALL_LIMIT: Duration = Duration::from_secs(30);
/// Stops what interception cannot see, such as sockets and early connections: nothing can listen on
/// port 0. The browser never sends loopback traffic to a proxy.
const NO_PROXY_THERE: &str = "127.0.0.1:0";
const VIEWPORT: (i64, i64) = (1280, 800);

pub(super) struct Context {
    pub(super) id: BrowserContextId,
    pub(super) monitor: Arc<Monitor>,
    pub(super) page: Session,
    pub(super) hang_limit: Duration,
    /// The window's width, where it is not the usual one.
    width: Option<u16>,
}

impl Context {
    pub(super) async fn open(browser: &Session, app: &Arc<App>) -> Result<Self, CdpError> {
        let disposable = CreateBrowserContextParams {
            dispose_on_detach: Some(true),
            proxy_server: app.rules.offline.then(|| NO_PROXY_THERE.to_owned()),
            ..Default::default()
        };
        let id = browser.call(disposable).await?.browser_context_id;
        let monitor = Monitor::new(Arc::clone(app));
        browser.listen(id.as_ref(), monitor.clone());
        browser.post(SetDownloadBehaviorParams {
            browser_context_id: Some(id.clone()),
            events_enabled: Some(true),
            ..SetDownloadBehaviorParams::new(SetDownloadBehaviorBehavior::Deny)
        });
        let mut context =
            Self { id, monitor, page: browser.clone(), hang_limit: HANG_LIMIT, width: None };
        context.open_page(app).await?;
        Ok(context)
    }

    /// Closes a page that hangs or has crashed, and opens an empty one with the same cookies.
    pub(super) async fn replace_page(&mut self, app: &App) -> Result<(), CdpError> {
        let target = {
            let mut state = self.monitor.state();
            state.targets.page = None;
            state.network.navigation = Navigation::None;
            state.targets.main_frame.clone()
        };
        self.page.post(TerminateExecutionParams {});
        // It is refused if the page has closed itself.
        let _ = self.page.root().call(CloseTargetParams::new(target)).await;
        self.monitor.state().dead = false;
        self.open_page(app).await
    }

    async fn open_page(&mut self, app: &App) -> Result<(), CdpError> {
        let browser_context_id = Some(self.id.clone());
        let blank =
            CreateTargetParams { browser_context_id, ..CreateTargetParams::new("about:blank") };
        self.page.root().call(blank).await?;
        let due = Instant::now() + CALL_LIMIT;
        self.monitor
            .wait(|state| (state.targets.page.is_none() && !state.dead).then_some(due))
            .await;
        let page = self.monitor.state().targets.page.clone().ok_or(CdpError::Closed)?;

        // The run's safety rests on these two, so their answers are checked.
        let guards = (
            page.call(intercept_requests(&app.rules)),
            page.call(attach_to(&["iframe", "worker"])),
        );
        if !app.rules.allow_writes {
            guard_sockets(&page);
        }
        if app.rules.insecure {
            page.post(security::SetIgnoreCertificateErrorsParams::new(true));
        } else {
            page.post(security::EnableParams {});
            page.post_untyped("Security.setOverrideCertificateErrors", json!({ "override": true }));
        }
        page.post(inspector::EnableParams {});
        page.post(page::EnableParams::default());
        page.post(runtime::EnableParams {});
        page.post(dom_storage::EnableParams {});
        // Only the start of an error's body is ever read.
        page.post(network::EnableParams {
            max_total_buffer_size: Some(4 << 20),
            max_resource_buffer_size: Some(1 << 20),
            max_post_data_size: Some(0),
            ..Default::default()
        });
        page.post(page::AddScriptToEvaluateOnNewDocumentParams::new(&*probe::SCRIPT));
        page.post(page::SetInterceptFileChooserDialogParams::new(true));
        page.post(window(self.width));
        page.post(SetFocusEmulationEnabledParams::new(true));
        let calm = MediaFeature::new("prefers-reduced-motion", "reduce");
        page.post(SetEmulatedMediaParams { media: None, features: Some(vec![calm]) });
        let running = page.call(RunIfWaitingForDebuggerParams {});
        tokio::try_join!(guards.0, guards.1, running)?;
        self.page = page;
        Ok(())
    }

    pub(super) fn set_width(&mut self, width: Option<u16>) {
        if std::mem::replace(&mut self.width, width) != width {
            self.page.post(window(width));
        }
    }

    pub(super) async fn call<C: Command>(&self, command: C) -> Result<C::Response, Fault> {
        self.watched(self.page.call(command)).await
    }

    /// Waits for the page's answer, unless the page dies or hangs first.
    pub(super) async fn watched<T>(
        &self,
        answer: impl Future<Output = Result<T, CdpError>>,
    ) -> Result<T, Fault> {
        tokio::select! {
            biased;
            answer = answer => Ok(answer?),
            () = self.monitor.death() => Err(Fault::Crash),
            fault = self.loss_of_pulse() => Err(fault),
        }
    }

    async fn loss_of_pulse(&self) -> Fault {
        let mut limit = Instant::now() + CALL_LIMIT;
        while Instant::now() < limit {
            sleep(PULSE_INTERVAL).await;
            let documents = self.monitor.state().network.documents;
            let pulse = timeout(self.hang_limit, self.page.call(EvaluateParams::new("0"))).await;
            // The browser holds back a page's commands while it fetches the next document.
            let state = self.monitor.state();
            match &state.network.navigation {
                Navigation::Fetching { url, until, .. } if *until <= Instant::now() => {
                    return self.give_up_on(url);
                }
                Navigation::Fetching { .. } => limit = Instant::now() + CALL_LIMIT,
                _ if pulse.is_err() && state.network.documents == documents => break,
                _ => {}
            }
        }
        Fault::Hang
    }

    /// Evaluates an expression that gives JSON, or a promise of it. `None` if the document went away
    /// meanwhile, or the expression threw.
    pub(super) async fn evaluate(&self, expression: String) -> Result<Option<String>, Fault> {
        self.evaluate_in(None, expression).await
    }

    /// As [`evaluate`](Self::evaluate), with built-ins that the page's scripts cannot have replaced.
    pub(super) async fn evaluate_apart(&self, expression: String) -> Result<Option<String>, Fault> {
        let frame = self.monitor.state().targets.main_frame.clone();
        let world = self.call(page::CreateIsolatedWorldParams::new(frame)).await?;
        self.evaluate_in(Some(world.execution_context_id), expression).await
    }

    async fn evaluate_in(
        &self,
        context_id: Option<runtime::ExecutionContextId>,
        expression: String,
    ) -> Result<Option<String>, Fault> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Evaluated {
            result: Text,
            exception_details: Option<ExceptionDetails>,
        }
        #[derive(Deserialize)]
        struct Text {
            value: Option<String>,
        }

        let command = EvaluateParams {
            await_promise: Some(true),
            silent: Some(true),
            context_id,
            ..EvaluateParams::new(expression)
        };
        match self.watched(self.page.call_as::<Evaluated, _>(command)).await {
            Ok(Evaluated { exception_details: None, result }) => Ok(result.value),
            Ok(Evaluated { exception_details: Some(details), .. }) => {
                let error = details.exception.map(|thrown| thrown.description);
                tracing::debug!(?error, "the probe threw");
                Ok(None)
            }
            Err(Fault::Protocol(CdpError::Refused { .. })) => Ok(None),
            Err(fault) => Err(fault),
        }
    }

    /// Calls a method of the probe.
    pub(super) async fn probe<T: DeserializeOwned>(&self, call: &str) -> Result<Option<T>, Fault> {
        let answer = self.evaluate(format!("{}.{call}", probe::HANDLE)).await?;
        Ok(answer.and_then(|json| serde_json::from_str(&json).ok()))
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        let browser = self.page.root();
        browser.post(DisposeBrowserContextParams::new(self.id.clone()));
        browser.stop_listening(self.id.as_ref());
    }
}

fn window(width: Option<u16>) -> SetDeviceMetricsOverrideParams {
    SetDeviceMetricsOverrideParams::new(width.map_or(VIEWPORT.0, i64::from), VIEWPORT.1, 1.0, false)
}
