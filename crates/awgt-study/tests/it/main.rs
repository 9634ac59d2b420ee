//! Studies whose runs are scripted, so that every figure is known beforehand.

#![cfg(test)]

#[cfg(unix)]
mod apps;
mod plans;
mod results;
mod resuming;
mod statistics;
mod support;
