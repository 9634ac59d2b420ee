//! The driver through its public API, in real Chromium.

mod fields;
mod guards;
mod pages;
mod parsing;
mod sessions;
mod support;
mod widgets;
