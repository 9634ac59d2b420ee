#![doc = include_str!("../README.md")]

mod cache;
mod chat;
mod client;
mod config;
mod error;
mod question;
mod transport;
mod usage;

pub use client::Client;
pub use config::Config;
pub use error::LlmError;
pub use question::Question;
pub use secrecy::{ExposeSecret, SecretString};
pub use usage::Usage;
