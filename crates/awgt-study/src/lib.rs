#![doc = include_str!("../README.md")]

mod analysis;
mod cell;
mod error;
mod folder;
mod group;
mod harness;
mod instance;
mod output;
mod plan;
pub mod stats;
mod study;
mod yardstick;

pub use analysis::{
    AppResults, ArmResult, CellResult, CellStatus, Comparison, FailureResult, Measure,
    MeasureResults, Overlap, Reach, Region, Results,
};
pub use error::StudyError;
pub use harness::{Harness, Job};
pub use output::REPORT;
pub use plan::{Budget, Plan};
pub use study::{Outcome, Redo, Study};
pub use yardstick::Yardstick;

/// The format number of `study.json` and of each cell's record.
pub const FORMAT: u32 = 1;

/// A plan that compares the strategies on the bundled demo.
pub const DEMO_PLAN: &str = include_str!("../demo.toml");
