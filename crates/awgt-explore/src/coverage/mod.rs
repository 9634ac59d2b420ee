//! Code coverage, as a strategy's reward and as a result in the journal.

mod server;

use std::time::{Duration, Instant};

use awgt_coverage::{Gain, Meter};
use awgt_dom::{CodeRun, Driver, Script};
use awgt_run::{CoverageRecord, Recorder};
use futures::FutureExt;
use parking_lot::Mutex;

pub use self::server::{ServerCount, ServerCountError};
use crate::{ExploreError, Options};

/// Reading the last scripts takes milliseconds, unless a download is stuck.
const LONGEST_FINISH: Duration = Duration::from_secs(10);
const FINISH_POLL: Duration = Duration::from_millis(2);

/// The run's coverage, to which every tab adds.
pub(crate) struct Coverage {
    /// Started by the first code that runs.
    meter: Mutex<Option<Meter>>,
    server: Option<tokio::sync::Mutex<ServerCount>>,
    started: Instant,
}

impl Coverage {
    pub(crate) fn new(options: &Options, server: Option<ServerCount>) -> Self {
        Self { meter: Mutex::default(), server: server.map(Into::into), started: options.started }
    }

    /// Journals what has run in this tab since the last call, and returns how much of that is new.
    pub(crate) async fn measure(
        &self,
        driver: &mut dyn Driver,
        recorder: &Mutex<&mut Recorder>,
    ) -> Result<u32, ExploreError> {
        let rise = async { self.server.as_ref()?.lock().await.rise().await };
        let (run, rise) = tokio::join!(driver.take_coverage(), rise);
        let at_ms = self.started.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
        let blocks = self.add_run(at_ms, run)?;
        if blocks > 0 || rise.is_some() {
            let server = rise.map(|rise| rise.to);
            let record = CoverageRecord { at_ms, blocks, server, ..Default::default() };
            recorder.lock().coverage(record)?;
        }
        while let Some(script) = driver.next_script().now_or_never().flatten() {
            self.add_script(script);
        }
        self.journal_gains(recorder)?;
        let on_server = rise.map_or(0, |rise| rise.by.try_into().unwrap_or(u32::MAX));
        Ok(blocks.saturating_add(on_server))
    }

    /// Waits for the scripts that are still being loaded and read, as long as the run's time lasts.
    pub(crate) async fn finish(
        &self,
        driver: &mut dyn Driver,
        recorder: &Mutex<&mut Recorder>,
        options: &Options,
    ) -> Result<(), ExploreError> {
        let rest = async {
            while let Some(script) = driver.next_script().await {
                self.add_script(script);
            }
            while self.meter.lock().as_ref().is_some_and(Meter::is_busy) {
                tokio::time::sleep(FINISH_POLL).await;
                self.journal_gains(recorder)?;
            }
            Ok(())
        };
        let time_left = options.time.saturating_sub(self.started.elapsed());
        let rest = tokio::time::timeout(time_left.min(LONGEST_FINISH), rest);
        if let Some(Ok(finished)) = options.stop.run_until_cancelled(rest).await {
            return finished;
        }
        tracing::info!("the run ended before every script was read; its coverage lacks those");
        self.journal_gains(recorder)
    }

    fn add_run(&self, at_ms: u64, run: CodeRun) -> Result<u32, ExploreError> {
        let mut meter = self.meter.lock();
        if meter.is_none() && !(run.scripts.is_empty() && run.counters.is_empty()) {
            *meter = Some(Meter::start().map_err(ExploreError::Thread)?);
        }
        Ok(meter.as_mut().map_or(0, |meter| meter.add_run(at_ms, run)))
    }

    fn add_script(&self, script: Script) {
        if let Some(meter) = &mut *self.meter.lock() {
            meter.add_script(script);
        }
    }

    /// Passes on what the background has finished, and waits for nothing.
    fn journal_gains(&self, recorder: &Mutex<&mut Recorder>) -> Result<(), ExploreError> {
        let gains = self.meter.lock().as_mut().map(Meter::gains).unwrap_or_default();
        for Gain { at_ms, found, ran } in gains {
            recorder.lock().coverage(CoverageRecord { at_ms, found, ran, ..Default::default() })?;
        }
        Ok(())
    }
}
