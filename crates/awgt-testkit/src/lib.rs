//! Test servers and page builders for awgt's own tests.

mod page;
mod server;
mod simulated;

pub use page::{outline, snapshot};
pub use server::{Received, Server, Site};
pub use simulated::{Backend, SimulatedApp, Turn, Values};
