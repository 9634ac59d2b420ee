//! The driver through its public API, in real Chromium.

mod guards;
mod pages;
mod parsing;
mod sessions;
mod support;
