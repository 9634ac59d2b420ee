//! One file for each command that has work of its own.

mod explore;
mod forms;
mod graph;
mod replay;
mod study;

use std::time::Instant;

use awgt_study::Yardstick;

pub(crate) use explore::{demo, explore};
pub(crate) use forms::forms;
pub(crate) use graph::graph;
pub(crate) use replay::replay;
pub(crate) use study::study;

use crate::cli::Format;
use crate::signals::Interrupts;

/// What every command is given.
pub(crate) struct Invocation {
    /// When the process started, which is when `--time` starts.
    pub started: Instant,
    pub format: Format,
    pub verbose: bool,
    pub interrupts: Interrupts,
    /// The study's, if the run is one of its cells.
    pub yardstick: Option<Yardstick>,
}

/// A command's result, and the exit status for it.
#[derive(Clone, Copy)]
pub(crate) enum Verdict {
    Clean = 0,
    Failures = 1,
    CouldNotTell = 2,
}
