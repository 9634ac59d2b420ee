//! Code coverage, as a strategy's reward and as a result in the journal.

mod server;

use std::time::{Duration, Instant};

use awgt_coverage::{Gain, Meter};
use awgt_dom::{CodeRun, Driver};
use awgt_run::{CoverageRecord, Recorder};
use futures::FutureExt;
use futures::future::OptionFuture;

pub use self::server::{ServerCount, ServerCountError};
use crate::{ExploreError, Options};

/// Reading the last scripts takes milliseconds, unless a download is stuck.
const LONGEST_FINISH: Duration = Duration::from_secs(10);
const FINISH_POLL: Duration = Duration::from_millis(2);

pub(crate) struct Coverage {
    /// Started by the first code that runs.
    meter: Option<Meter>,
    server: Option<ServerCount>,
    started: Instant,
}

impl Coverage {
    pub(crate) fn new(options: &Options, server: Option<ServerCount>) -> Self {
        Self { meter: None, server, started: options.started }
    }

    /// Journals what has run since the last call, and returns how much of that is new.
    pub(crate) async fn measure(
        &mut self,
        driver: &mut dyn Driver,
        recorder: &mut Recorder,
    ) -> Result<u32, ExploreError> {
        let rise = OptionFuture::from(self.server.as_mut().map(ServerCount::rise));
        let (run, rise) = tokio::join!(driver.take_coverage(), rise);
        let rise = rise.flatten();
        let at_ms = self.started.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
        let blocks = self.add_run(at_ms, run)?;
        if blocks > 0 || rise.is_some() {
            let server = rise.map(|rise| rise.to);
            recorder.coverage(CoverageRecord { at_ms, blocks, server, ..Default::default() })?;
        }
        self.catch_up(driver, recorder)?;
        let on_server = rise.map_or(0, |rise| rise.by.try_into().unwrap_or(u32::MAX));
        Ok(blocks.saturating_add(on_server))
    }

    /// Waits for the scripts that are still being loaded and read, as long as the run's time lasts.
    pub(crate) async fn finish(
        &mut self,
        driver: &mut dyn Driver,
        recorder: &mut Recorder,
        options: &Options,
    ) -> Result<(), ExploreError> {
        let Some(meter) = &mut self.meter else { return Ok(()) };
        let rest = async {
            while let Some(script) = driver.next_script().await {
                meter.add_script(script);
            }
            while meter.is_busy() {
                tokio::time::sleep(FINISH_POLL).await;
                journal(meter.gains(), recorder)?;
            }
            Ok(())
        };
        let time_left = options.time.saturating_sub(self.started.elapsed());
        let rest = tokio::time::timeout(time_left.min(LONGEST_FINISH), rest);
        if let Some(Ok(finished)) = options.stop.run_until_cancelled(rest).await {
            return finished;
        }
        tracing::info!("the run ended before every script was read; its coverage lacks those");
        journal(meter.gains(), recorder)
    }

    fn add_run(&mut self, at_ms: u64, run: CodeRun) -> Result<u32, ExploreError> {
        if self.meter.is_none() && !(run.scripts.is_empty() && run.counters.is_empty()) {
            self.meter = Some(Meter::start().map_err(ExploreError::Thread)?);
        }
        Ok(self.meter.as_mut().map_or(0, |meter| meter.add_run(at_ms, run)))
    }

    /// Passes on what the background has finished, and waits for nothing.
    fn catch_up(
        &mut self,
        driver: &mut dyn Driver,
        recorder: &mut Recorder,
    ) -> Result<(), ExploreError> {
        let Some(meter) = &mut self.meter else { return Ok(()) };
        while let Some(script) = driver.next_script().now_or_never().flatten() {
            meter.add_script(script);
        }
        journal(meter.gains(), recorder)
    }
}

fn journal(gains: Vec<Gain>, recorder: &mut Recorder) -> Result<(), ExploreError> {
    for Gain { at_ms, found, ran } in gains {
        recorder.coverage(CoverageRecord { at_ms, found, ran, ..Default::default() })?;
    }
    Ok(())
}
