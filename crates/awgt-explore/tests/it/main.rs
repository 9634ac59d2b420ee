//! Whole runs on simulated apps.

mod abstractions;
mod budget;
mod caution;
mod curiosity;
mod dfs;
mod forms;
mod frontier;
mod guided;
#[cfg(feature = "llm")]
mod llm;
mod misleading_pages;
mod random;
mod support;
mod trouble;
mod workers;
