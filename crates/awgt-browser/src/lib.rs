#![doc = include_str!("../README.md")]

mod browser;
mod cdp;
mod coverage;
mod download;
mod error;
mod guard;
mod locate;
mod monitor;
mod probe;
mod process;
mod redact;
mod rules;
mod sample;
mod storage_state;
mod tab;

pub use browser::{Browser, Launch, find_browser};
pub use error::BrowserError;
pub use rules::{Account, Header, RequestPattern, Rules};
pub use storage_state::StorageState;
pub use tab::Tab;
