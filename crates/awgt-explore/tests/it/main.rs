//! Whole runs on simulated apps.

mod budget;
mod caution;
mod frontier;
mod misleading_pages;
mod support;
