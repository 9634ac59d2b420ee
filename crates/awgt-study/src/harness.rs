//! What a study asks of whoever does its runs.

use std::path::PathBuf;

use toml::{Table, Value};
use url::Url;

use crate::{Budget, Yardstick};

/// Does a study's runs. The `awgt` command has one with a real browser; write your own to study
/// strategies that are not built in.
///
/// Each error is a sentence for the user. It ends up in the report, so it must hold no secret.
pub trait Harness {
    /// The flags that a plan may set, other than those that a [`Job`] has a field for.
    fn flag_names(&self) -> Vec<String>;

    /// The abstraction for a plan that names none.
    fn default_abstraction(&self) -> String;

    /// Checks the value of one of those flags, or of `strategy` or `abstraction`.
    fn check_flag(&self, name: &str, value: &Value) -> Result<(), String>;

    /// Checks what no single flag shows, such as two that exclude each other. It starts nothing.
    fn check(&self, job: &Job) -> Result<(), String>;

    /// Records a run in [`Job::out`], and shows each page of it to the yardstick.
    fn explore(&self, job: &Job, yardstick: Yardstick) -> impl Future<Output = Result<(), String>>;
}

/// One run. `{port}` has been filled in everywhere.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Job {
    /// Where the app is, or `None` for the bundled demo, which the harness starts.
    pub url: Option<Url>,
    /// The strategy's name.
    pub strategy: String,
    /// The state abstraction's name.
    pub abstraction: String,
    /// The seed of the run's choices.
    pub seed: u64,
    /// What ends the run.
    pub budget: Budget,
    /// The app's command that restores its data, for replays.
    pub reset: Option<String>,
    /// All the app's commands. A file that one names need not exist before they have run.
    pub commands: Vec<String>,
    /// The other flags. Paths in them start from the plan's folder.
    pub flags: Table,
    /// The run folder, which does not exist yet.
    pub out: PathBuf,
}
