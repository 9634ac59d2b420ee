//! A web page as plain data, and the [`Driver`] trait that produces it.

mod action;
mod driver;
mod event;
mod locator;
mod node;
mod snapshot;

pub use action::{Action, Dialog, Step};
pub use driver::{Driver, DriverError, Miss, Observation, REDACTED};
pub use event::{BlockReason, Blocked, Event, Purpose, Request, Response, ScriptError, StackFrame};
pub use locator::Locator;
pub use node::{Node, NodeId, Rect, Traits};
pub use snapshot::Snapshot;
