//! Coverage and source maps, through the public interface.

#![cfg(test)]

mod meter;
mod source_maps;
