#![doc = include_str!("../README.md")]

mod blocks;
mod mapper;
mod meter;
mod source_map;
mod source_path;
mod syntax;
mod text;
mod units;

pub use mapper::Gain;
pub use meter::Meter;
pub use source_map::{Place, SourceMap, SourceMapError};
