#![doc = include_str!("../README.md")]

mod compare;
mod draw;
mod json;
mod model;
mod paths;
mod route;
mod router;

pub use compare::{Comparison, Score};
pub use json::{FORMAT, JsonError};
pub use model::{Branch, DeadLink, Diagnostic, Edge, EdgeKind, Graph, Page, Redirect, Source};
pub use route::{
    Match, Param, Params, PatternError, RoutePattern, RouteTable, UNKNOWN, resolve_relative,
};
pub use router::{Flavor, Mode, Router};
