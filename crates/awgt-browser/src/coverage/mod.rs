//! Code coverage: V8's blocks, Istanbul's counters, and the scripts that they refer to.
//!
//! The `Debugger` domain would give each script's text, but it turns off V8's cache of compiled
//! scripts, and disabling it again drops the block counters. So scripts are told apart by address
//! and length, and loaded a second time.

mod identity;
mod report;
mod scripts;

use std::collections::VecDeque;
use std::pin::Pin;
use std::time::Duration;

use awgt_dom::{CodeRun, Counters, Script, ScriptRun};
use chromiumoxide::cdp::browser_protocol::page::AddScriptToEvaluateOnNewDocumentParams;
use chromiumoxide::cdp::js_protocol::profiler::{
    EnableParams, StartPreciseCoverageParams, TakePreciseCoverageParams,
};
use chromiumoxide::cdp::js_protocol::runtime::{AddBindingParams, EvaluateParams};
use rustc_hash::FxHashMap;
use tokio::time::timeout;

use self::identity::identify;
use self::report::{Report, ScriptReport};
use self::scripts::Scripts;
use crate::cdp::{CdpError, Session};
use crate::download::Downloader;
use crate::monitor::{App, Monitor};

/// The function that `counters.js` reports through.
pub(crate) const COUNTERS_BINDING: &str = "awgtCounted";
const COUNTERS_SCRIPT: &str = include_str!("../probe/counters.js");
const REPORT_COUNTERS: &str = "globalThis[Symbol.for('awgt.counters')]?.()";
/// A page that is busy, or on its way to another, answers later. Its report then waits its turn.
const REPORT_PATIENCE: Duration = Duration::from_secs(1);

type PendingReport = Pin<Box<dyn Future<Output = Result<Report, CdpError>> + Send + Sync>>;

/// Collects one tab's coverage.
#[derive(Default)]
pub(crate) struct Collector {
    pending: VecDeque<PendingReport>,
    /// The keys of the app's scripts, by V8's id and their address. An id alone would not
    /// do, since each process counts from the start.
    known: FxHashMap<(String, String), u64>,
    scripts: Scripts,
}

impl Collector {
    /// Has a page count the blocks of the scripts that it compiles from now on.
    pub(crate) fn watch(page: &Session) {
        page.post(EnableParams {});
        // To count calls, V8 would keep every document that it has run alive.
        page.post(StartPreciseCoverageParams {
            call_count: Some(false),
            detailed: Some(true),
            allow_triggered_updates: None,
        });
        page.post(AddBindingParams::new(COUNTERS_BINDING));
        page.post(AddScriptToEvaluateOnNewDocumentParams::new(COUNTERS_SCRIPT));
    }

    /// Asks for a report, which the page writes while the caller goes on.
    pub(crate) fn ask(&mut self, page: &Session) {
        page.post(EvaluateParams::new(REPORT_COUNTERS));
        self.pending.push_back(Box::pin(page.call_as(TakePreciseCoverageParams {})));
    }

    /// What the reports that have been asked for say.
    pub(crate) async fn take(
        &mut self,
        app: &App,
        monitor: &Monitor,
        files: &Downloader,
    ) -> CodeRun {
        let mut scripts = Vec::new();
        while let Some(report) = self.pending.front_mut() {
            let Ok(report) = timeout(REPORT_PATIENCE, report).await else { break };
            self.pending.pop_front();
            let reported = report.into_iter().flat_map(|report| report.result);
            scripts.extend(reported.filter_map(|script| self.read(script, app, monitor, files)));
        }
        let payloads = std::mem::take(&mut monitor.state().counters);
        let parsed = payloads.iter().flat_map(|json| serde_json::from_str::<Vec<Counters>>(json));
        let mut counters: Vec<Counters> = parsed.flatten().collect();
        for counters in &mut counters {
            app.redactor.lock().text(&mut counters.file);
        }
        CodeRun { scripts, counters }
    }

    pub(crate) async fn next_script(&mut self) -> Option<Script> {
        self.scripts.next().await
    }

    fn read(
        &mut self,
        mut report: ScriptReport,
        app: &App,
        monitor: &Monitor,
        files: &Downloader,
    ) -> Option<ScriptRun> {
        // Text that was evaluated without a name, as the driver's own calls are.
        if report.url.is_empty() {
            return None;
        }
        let id = (std::mem::take(&mut report.script_id), report.url.clone());
        let script = if report.top_level().is_some() {
            let is_file = monitor.state().network.scripts.contains(&report.url);
            let identity = identify(&report, is_file, &app.scope.lock())?;
            self.known.insert(id, identity.key);
            self.scripts.load(&identity, files);
            identity.key
        } else {
            *self.known.get(&id)?
        };
        Some(ScriptRun { script, functions: report.functions() })
    }
}
