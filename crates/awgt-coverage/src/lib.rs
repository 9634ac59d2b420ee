#![doc = include_str!("../README.md")]

mod source_map;
mod source_path;

pub use source_map::{Place, SourceMap, SourceMapError};
