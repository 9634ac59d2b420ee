#![doc = include_str!("../README.md")]

mod action;
mod address;
mod classes;
mod control;
mod driver;
mod event;
mod hash;
mod icon;
mod intent;
mod locator;
mod name;
mod node;
mod outline;
mod repeats;
mod role;
mod snapshot;
mod structure;
mod tooling;
mod tree;
mod words;

pub use action::{Action, Dialog, Step};
pub use address::{is_hash_route, page_pattern};
pub use control::{Control, ControlKind};
pub use driver::{Driver, DriverError, Miss, Observation, REDACTED};
pub use event::{BlockReason, Blocked, Event, Purpose, Request, Response, ScriptError, StackFrame};
pub use intent::{Intent, concerns_accounts};
pub use locator::Locator;
pub use node::{Node, NodeId, Rect, Traits};
pub use outline::Outline;
pub use repeats::Item;
pub use snapshot::Snapshot;
pub use tree::NodeRef;
pub use words::{Lexicon, Term, mask_numbers, words};
