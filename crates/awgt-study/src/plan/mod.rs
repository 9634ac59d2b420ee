//! What a study is to run.

mod keys;
mod read;

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use toml::Table;

use crate::{Harness, StudyError};

/// A run that is bounded by actions alone still ends after this long.
const LONGEST_RUN: Duration = Duration::from_hours(1);

/// Apps × strategies × abstractions × seeds, under a budget. `docs/study.md` describes the file.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The budget of each run.
    pub budget: Budget,
    /// Each arm runs once on each app with each of these.
    pub seeds: Vec<u64>,
    pub(crate) name: String,
    pub(crate) folder: PathBuf,
    pub(crate) apps: Vec<App>,
    pub(crate) arms: Vec<Arm>,
    pub(crate) pairs: Pairs,
}

impl Plan {
    /// Reads a plan, and has the harness check every run that it asks for.
    pub fn read(path: &Path, harness: &impl Harness) -> Result<Self, StudyError> {
        let text = std::fs::read_to_string(path)
            .map_err(|cause| StudyError::Unreadable { plan: path.to_owned(), cause })?;
        Self::parse(&text, path, harness)
    }

    /// Like [`read`](Self::read), for the text of the file at `path`.
    pub fn parse(text: &str, path: &Path, harness: &impl Harness) -> Result<Self, StudyError> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        read::plan(&text, path, harness).map_err(|keys::Mistake { offset, message }| {
            let line = text.get(..offset).unwrap_or_default().matches('\n').count() + 1;
            StudyError::Mistake { plan: path.to_owned(), line, message }
        })
    }

    /// The file's name without its extension.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// What ends a run: whichever of the two comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Budget {
    /// Start-up, sign-in and replays count.
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    pub time: Duration,
    /// If there is such a limit, runs are compared by actions and not by time.
    pub max_actions: Option<u64>,
}

impl Budget {
    /// A budget with at least one of the two limits.
    pub fn new(time: Option<Duration>, max_actions: Option<u64>) -> Option<Self> {
        (time.is_some() || max_actions.is_some())
            .then(|| Self { time: time.unwrap_or(LONGEST_RUN), max_actions })
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.max_actions {
            Some(actions) => write!(f, "{actions} actions"),
            None => write!(f, "{} s", self.time.as_secs_f64()),
        }
    }
}

fn as_seconds<S: serde::Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_secs_f64())
}

/// An app under study. Its address, commands and flags may still hold `{port}`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct App {
    pub name: String,
    /// `None` for the bundled demo.
    pub url: Option<String>,
    pub commands: Commands,
    pub ready_timeout: Duration,
    /// The plan's common flags, and over them the app's own.
    pub flags: Table,
}

/// The shell commands that look after an app.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Commands {
    pub start: Option<String>,
    pub ready: Option<String>,
    pub reset: Option<String>,
    pub stop: Option<String>,
}

impl Commands {
    /// Those that are given, each with its key.
    pub(crate) fn given(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let Self { start, ready, reset, stop } = self;
        [("start", start), ("ready", ready), ("reset", reset), ("stop", stop)]
            .into_iter()
            .filter_map(|(key, line)| Some((key, line.as_deref()?)))
    }
}

/// A strategy, perhaps with flags of its own, and an abstraction: one of the things compared.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Arm {
    /// What the report calls it.
    pub label: String,
    /// The strategy's name, or the one that the plan gives to this variant of it.
    pub variant: String,
    pub strategy: String,
    pub abstraction: String,
    pub flags: Table,
}

/// Which arms are tested against each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pairs {
    /// The first against each other one.
    First,
    All,
}
