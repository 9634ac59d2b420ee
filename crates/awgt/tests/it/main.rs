//! awgt from end to end: the built binary, or the driver alone, in real Chromium.

#![cfg(test)]

mod advice;
mod bad_input;
mod config;
mod coverage;
mod demo;
mod failures;
mod forms;
mod graph;
mod guided;
mod hazards;
#[cfg(unix)]
mod interruptions;
mod replay;
mod safety;
mod secrets;
mod sign_in;
mod strategies;
#[cfg(unix)]
mod study;
mod support;
mod vue_selectors;
