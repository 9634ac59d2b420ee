//! Compares what a run reported with what was seeded.

use std::fmt;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::{BUGS, Bug, DemoError};

/// How many steps a reproduction may have beyond the fewest possible.
const SPARE_STEPS: usize = 2;

/// How well a run did on the demo. It displays as a table with a verdict.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// The bugs that were reported and confirmed by replay, each with its number of steps.
    pub found: Vec<(&'static Bug, usize)>,
    /// The reports that are no seeded bug, or repeat one.
    pub others: Vec<String>,
    /// Actions divided by the whole run's time, replays included.
    pub actions_per_second: f64,
}

#[derive(Deserialize)]
struct Summary {
    actions: f64,
    seconds: f64,
    failures: Vec<Failure>,
    flaky: Vec<Failure>,
}

#[derive(Deserialize)]
struct Failure {
    kind: String,
    message: String,
    url: String,
    steps: Vec<IgnoredAny>,
    status: String,
}

impl Failure {
    fn shows(&self, bug: &Bug) -> bool {
        self.kind == bug.kind
            && (self.message.contains(bug.marker) || self.url.contains(bug.marker))
    }
}

impl Score {
    /// Scores the text of a run's `summary.json`.
    pub fn of(summary_json: &str) -> Result<Self, DemoError> {
        let Summary { actions, seconds, mut failures, flaky } =
            serde_json::from_str(summary_json.trim_start_matches('\u{feff}'))?;
        failures.extend(flaky);
        let found = BUGS
            .iter()
            .filter_map(|bug| {
                let failure = failures.remove(failures.iter().position(|it| it.shows(bug))?);
                (failure.status == "confirmed").then_some((bug, failure.steps.len()))
            })
            .collect();
        let others = failures
            .iter()
            .map(|Failure { kind, message, url, .. }| format!("{kind}: {message} at {url}"))
            .collect();
        let actions_per_second = if seconds > 0.0 { actions / seconds } else { 0.0 };
        Ok(Self { found, others, actions_per_second })
    }

    /// Whether at least nine in ten bugs were found, each within two steps of its minimum, and
    /// nothing else was reported. Speed depends on the machine, so it does not count.
    pub fn passes(&self) -> bool {
        self.shortcomings().next().is_none()
    }

    fn shortcomings(&self) -> impl Iterator<Item = &'static str> {
        let too_long = self.found.iter().any(|(bug, steps)| *steps > bug.shortest + SPARE_STEPS);
        [
            (self.found.len() * 10 < BUGS.len() * 9, "fewer than nine in ten bugs were found"),
            (!self.others.is_empty(), "something else was reported"),
            (too_long, "a reproduction is more than two steps above its minimum"),
        ]
        .into_iter()
        .filter_map(|(applies, shortcoming)| applies.then_some(shortcoming))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:30} {:15} {:>6} {:>8}", "Seeded bug", "Kind", "Steps", "Minimum")?;
        for bug in BUGS {
            let found = self.found.iter().find(|(found, _)| *found == bug);
            let steps = found.map_or("missed".into(), |(_, steps)| steps.to_string());
            writeln!(f, "{:30} {:15} {steps:>6} {:>8}", bug.name, bug.kind, bug.shortest)?;
        }
        for other in &self.others {
            // The app's own text is quoted, so that it cannot control a terminal.
            writeln!(f, "Also reported: {other:?}")?;
        }
        writeln!(
            f,
            "\nFound {} of {} seeded bugs; other reports: {}; {:.0} actions a second.",
            self.found.len(),
            BUGS.len(),
            self.others.len(),
            self.actions_per_second
        )?;
        if self.passes() {
            f.write_str("Passed.")
        } else {
            write!(f, "Failed: {}.", self.shortcomings().collect::<Vec<_>>().join("; "))
        }
    }
}
