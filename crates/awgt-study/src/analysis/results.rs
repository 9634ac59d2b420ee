//! What a study came to. This is `study.json`, and all that the report is made from.

use std::collections::BTreeMap;
use std::path::PathBuf;

use awgt_run::{Ending, FailureKind};
use serde::Serialize;

use super::Measure;
use crate::Budget;
use crate::stats::{Estimate, RankTest};

/// The comparison of a plan's arms: each strategy with each abstraction.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Results {
    /// See [`FORMAT`](crate::FORMAT).
    pub format: u32,
    /// The plan's name.
    pub name: String,
    /// The budget of each run.
    pub budget: Budget,
    /// The plan's seeds.
    pub seeds: Vec<u64>,
    /// The arms' names, in the plan's order, which lists below keep.
    pub arms: Vec<String>,
    /// What a reader should know before trusting the figures.
    pub warnings: Vec<String>,
    /// The comparison on each app.
    pub apps: Vec<AppResults>,
    /// Every cell of the plan.
    pub cells: Vec<CellResult>,
}

impl Results {
    /// How many cells have this status.
    pub fn count(&self, status: CellStatus) -> usize {
        self.cells.iter().filter(|cell| cell.status == status).count()
    }
}

/// One app, one arm and one seed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CellResult {
    /// The app's name.
    pub app: String,
    /// The arm's name.
    pub arm: String,
    /// The strategy's name.
    pub strategy: String,
    /// The abstraction's name.
    pub abstraction: String,
    /// The run's seed.
    pub seed: u64,
    /// Whether it counts.
    pub status: CellStatus,
    /// Why it is spoiled.
    pub reason: Option<String>,
    /// Its folder, within the study's.
    pub folder: PathBuf,
    /// Why its run ended, if it is done.
    pub ending: Option<Ending>,
    /// How many actions it did, if it is done.
    pub actions: Option<u64>,
    /// How long it took, if it is done.
    pub seconds: Option<f64>,
    /// What it reached.
    pub values: BTreeMap<Measure, u64>,
}

/// Whether a cell counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CellStatus {
    /// It does.
    Done,
    /// Its app or its run broke down. No figure includes it.
    Spoiled,
    /// It has not been run.
    Pending,
}

/// The comparison on one app.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AppResults {
    /// The app's name.
    pub name: String,
    /// Each measure that some run took.
    pub measures: Vec<MeasureResults>,
    /// The distinct failures, those that most runs found first.
    pub failures: Vec<FailureResult>,
}

/// The arms on one app by one measure.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MeasureResults {
    /// What was counted.
    pub measure: Measure,
    /// The whole that a share is of: the code that any run loaded, or the states that any run saw.
    pub total: Option<usize>,
    /// The arms that have a run with this measure.
    pub arms: Vec<ArmResult>,
    /// One family of tests.
    pub comparisons: Vec<Comparison>,
    /// Which arms reached the same things, where those have an identity.
    pub overlap: Option<Overlap>,
}

/// One arm's runs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ArmResult {
    /// The arm's name.
    pub arm: String,
    /// What each run came to.
    pub values: Vec<f64>,
    /// Their mean.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// The mean at even steps from none of the budget to all of it. Empty if it is not known.
    #[serde(skip)]
    pub curve: Vec<Estimate>,
}

/// One arm against another.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// An arm's name.
    pub first: String,
    /// The other's.
    pub second: String,
    /// The first one's mean less the second's.
    pub difference: Estimate,
    /// Whether the first one's runs tend to reach more.
    #[serde(flatten)]
    pub test: RankTest,
    /// The p-value after Holm's correction for this app's other tests of the measure.
    pub p_holm: f64,
    /// Whether that is below 0.05.
    pub significant: bool,
}

/// Who reached what. An arm has reached a thing if any of its runs has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Overlap {
    /// How many things the arms reached together.
    pub reached: usize,
    /// Each arm by itself.
    pub arms: Vec<Reach>,
    /// The regions of their Venn diagram, the largest first.
    pub regions: Vec<Region>,
}

/// What one arm reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Reach {
    /// The arm's name.
    pub arm: String,
    /// How many things.
    pub reached: usize,
    /// How many of them no other arm reached.
    pub alone: usize,
    /// The files, pages or messages of those, each with its count, the largest first.
    pub places: Vec<(String, usize)>,
}

/// The things that some arms reached and the others did not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Region {
    /// The arms that did.
    pub arms: Vec<String>,
    /// How many things.
    pub count: usize,
}

/// One cause of trouble in an app.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FailureResult {
    /// The same in every run.
    pub id: String,
    /// What sort of trouble it is.
    pub kind: FailureKind,
    /// The app's own text, so escape it for any output.
    pub message: String,
    /// How many runs of each arm found it.
    pub found_by: BTreeMap<String, usize>,
}
