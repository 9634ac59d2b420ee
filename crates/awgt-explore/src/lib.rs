#![doc = include_str!("../README.md")]

mod caution;
mod choice;
mod coverage;
mod error;
mod exploration;
mod explorer;
mod failures;
mod guide;
mod keys;
mod language;
mod page;
mod strategy;

pub use choice::{Choice, ChoiceKind, Key};
pub use coverage::{ServerCount, ServerCountError};
pub use error::ExploreError;
pub use explorer::{Explorer, Options};
pub use guide::{Lead, RouteId, Way};
pub use keys::Keys;
pub use page::Page;
pub use strategy::{
    Curiosity, Decision, Dfs, Frontier, GraphWalk, Outcome, Random, Screen, Strategy,
    StrategyError, Turn, UnknownStrategy, strategy_by_name, strategy_names,
};
#[cfg(feature = "llm")]
pub use strategy::{History, Llm, LlmOptions};
