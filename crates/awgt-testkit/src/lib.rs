//! Test servers and page builders for awgt's own tests.

mod page;
mod server;
mod simulated;
mod vue;

pub use page::{outline, snapshot};
pub use server::{Received, Server, Site};
pub use simulated::{Backend, SimulatedApp, Turn, Values};
pub use vue::{VueAccount, vue_app, vue_app_built_in, vue_app_source};
