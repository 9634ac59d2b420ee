//! Everything that awgt prints. Results go to standard output, the rest to standard error.

mod forms_report;
mod graph_report;
mod progress;
mod replay_report;
mod run_report;
mod study_report;
mod text;

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::Value;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub(crate) use forms_report::FormsReport;
pub(crate) use graph_report::{ChangeReport, GraphReport};
pub(crate) use progress::ProgressLine;
pub(crate) use replay_report::ReplayReport;
pub(crate) use run_report::RunReport;
pub(crate) use study_report::{StudyProgress, StudyReport};
use text::{BAD, DOUBTFUL, plain};

use crate::cli::Format;

/// Prints a command's result in the chosen format.
pub(crate) fn result(format: Format, text: &impl Display, json: &impl Serialize) -> Result<()> {
    if format == Format::Json {
        print(&(text::escaped_json(&serde_json::to_string_pretty(json)?) + "\n"))
    } else {
        print(&text.to_string())
    }
}

/// Prints one result of several, whose JSON takes one line each.
pub(crate) fn one_of_results(format: Format, text: &impl Display, json: &Value) -> Result<()> {
    if format == Format::Json {
        print(&(text::escaped_json(&json.to_string()) + "\n"))
    } else {
        print(&text.to_string())
    }
}

/// Prints a result that is already safe to show.
pub(crate) fn print(output: &str) -> Result<()> {
    match anstream::stdout().write_all(output.as_bytes()) {
        // The reader has seen enough, as with `| head`.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot print the result"),
    }
}

pub(crate) fn note(message: &str) {
    status(format_args!("{DOUBTFUL}note:{DOUBTFUL:#} {}", plain(message)));
}

pub(crate) fn error(error: &anyhow::Error) {
    status(format_args!("{BAD}error:{BAD:#} {}", plain(causes(error.as_ref()))));
}

/// An error and its sources, without those that it already quotes.
pub(crate) fn causes(error: &dyn Error) -> String {
    let sources = std::iter::successors(error.source(), |&error| error.source());
    sources.map(ToString::to_string).fold(error.to_string(), |line, source| {
        if line.contains(&source) { line } else { format!("{line}: {source}") }
    })
}

/// Sends awgt's own log to standard error. Its dependencies' logs could hold secrets.
pub(crate) fn log(verbose: bool) {
    let level = if verbose { Level::DEBUG } else { Level::WARN };
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_ansi(false)
        .with_timer(tracing_subscriber::fmt::time::uptime())
        .log_internal_errors(false);
    tracing_subscriber::registry()
        .with(lines)
        .with(Targets::new().with_target("awgt", level))
        .init();
}

fn status(line: impl Display) {
    // With standard error closed, there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{line}");
}
