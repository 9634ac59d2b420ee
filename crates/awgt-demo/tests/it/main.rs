//! The demo's server over HTTP, and the scoring.

#[cfg(test)]
mod score;
#[cfg(test)]
mod server;
