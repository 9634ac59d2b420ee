#![doc = include_str!("../README.md")]

mod coverage;
mod error;
mod failure;
mod folder;
mod forms;
mod held_back;
mod journal;
mod lcov;
mod map;
mod record;
mod recorder;
mod run;
mod summary;

pub use coverage::{Coverage, CoverageCount, CoveragePoint, CoverageRecord, Share};
pub use error::RunError;
pub use failure::{Failure, FailureKind, Status};
pub use forms::{FormCount, FormRecord};
pub use held_back::HeldBack;
pub use map::{FoundEdge, Map, MapEdge, MapPage, RouteCount, RouteRecord};
pub use record::{Ending, Settings, StepRecord};
pub use recorder::Recorder;
pub use run::Run;
pub use summary::{Progress, Summary};

/// The format number of the journal and the summary that this release writes.
pub const FORMAT: u32 = 1;
