//! Whole runs on simulated apps.

mod budget;
mod caution;
mod forms;
mod frontier;
mod guided;
mod misleading_pages;
mod support;
