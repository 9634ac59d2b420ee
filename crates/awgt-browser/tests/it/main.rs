//! The driver through its public API, in real Chromium.

mod pages;
mod parsing;
mod sessions;
mod support;
