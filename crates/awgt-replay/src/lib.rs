#![doc = include_str!("../README.md")]

/// A pattern that is compiled on first use.
macro_rules! regex {
    ($($part:expr),+ $(,)?) => {{
        static REGEX: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(concat!($($part),+)).expect("a constant pattern is valid")
        });
        &*REGEX
    }};
}

mod candidates;
mod causes;
mod events;
mod finding;
mod identity;
mod investigation;
mod messages;
mod oracles;
mod replayer;
mod reset;
mod session;
mod stack;
mod trial;

pub use candidates::Trace;
pub use finding::Finding;
pub use oracles::{Oracle, Oracles};
pub use replayer::{Replay, ReplayError, Replayer};
pub use reset::{Reset, ResetCommand, ResetError};
pub use session::{Credentials, Session, SessionError};
