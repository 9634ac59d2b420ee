//! How far a run has got: a live line on a terminal, and a line now and then elsewhere.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use awgt_run::{Progress, Settings};
use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::status;
use super::text::{STRONG, counted, plain};
use crate::commands::Invocation;

const BETWEEN_PLAIN_LINES: Duration = Duration::from_secs(10);

/// Shows progress until it is dropped.
pub(crate) struct ProgressLine {
    live: Option<ProgressBar>,
    started: Instant,
    budget: Duration,
    /// A study prints one line for the whole run.
    is_cell: bool,
}

impl ProgressLine {
    /// Says what is about to happen, and starts the line.
    pub(crate) fn start(settings: &Settings, budget: Duration, invocation: &Invocation) -> Self {
        let user = settings.user.as_ref().map(|user| format!(" as {}", plain(user)));
        let is_cell = invocation.yardstick.is_some();
        if !is_cell {
            status(format_args!(
                "Exploring {STRONG}{}{STRONG:#}{} for up to {}, {}",
                settings.url,
                user.unwrap_or_default(),
                humantime::format_duration(budget),
                if settings.allow_writes { "writes allowed" } else { "read-only" },
            ));
        }

        let started = invocation.started;
        // Log lines would tear a live line.
        let live = (std::io::stderr().is_terminal() && !invocation.verbose).then(|| {
            let time = move |_: &ProgressState, out: &mut dyn std::fmt::Write| {
                let _ = out.write_str(&clock(started, budget));
            };
            let style = ProgressStyle::with_template("{spinner:.cyan} {time:.dim}  {wide_msg}")
                .unwrap_or_else(|_| ProgressStyle::default_spinner());
            let bar = ProgressBar::new_spinner().with_style(style.with_key("time", time));
            bar.enable_steady_tick(Duration::from_millis(100));
            bar
        });
        Self { live: live.filter(|bar| !bar.is_hidden()), started, budget, is_cell }
    }

    /// The function to call after each step.
    pub(crate) fn updater(&self) -> impl FnMut(Progress) + Send + 'static {
        let (live, &Self { started, budget, is_cell, .. }) = (self.live.clone(), self);
        let (mut printed_at, mut failures_printed) = (started, 0);
        move |Progress { actions, pages, failures, .. }| {
            let counts =
                [counted(actions, "action"), counted(pages, "page"), counted(failures, "failure")];
            if let Some(bar) = &live {
                bar.set_message(counts.join("  "));
            } else if !is_cell
                && (failures > failures_printed || printed_at.elapsed() >= BETWEEN_PLAIN_LINES)
            {
                (printed_at, failures_printed) = (Instant::now(), failures);
                status(format_args!("{}  {}", clock(started, budget), counts.join("  ")));
            }
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if let Some(bar) = &self.live {
            bar.finish_and_clear();
        }
    }
}

/// `0:07 / 2:00`.
fn clock(started: Instant, budget: Duration) -> String {
    let minutes = |time: Duration| format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60);
    format!("{} / {}", minutes(started.elapsed()), minutes(budget))
}
