//! Why a question got no answer.

use std::io;
use std::time::Duration;

/// Why a question got no answer. No variant holds the key, or more of the address than its origin.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LlmError {
    /// The key cannot be sent in a header.
    #[error("the model's key holds a character that no key has; copy it again")]
    MalformedKey,
    /// The cache folder cannot be made.
    #[error("cannot keep the model's replies: {0}; choose another cache folder")]
    Cache(io::Error),
    /// No connection could be made or kept.
    #[error(
        "cannot reach the model server {server}: {reason}; check its address, and that it runs"
    )]
    Unreachable {
        /// The server's origin.
        server: String,
        /// What the network said.
        reason: String,
    },
    /// The server took too long, twice.
    #[error("the model server {server} gave no reply within {timeout:?}; raise the time-out")]
    TimedOut {
        /// The server's origin.
        server: String,
        /// The limit for one request.
        timeout: Duration,
    },
    /// The server answered with an error, and went on doing so if it was worth another try.
    #[error("the model server {server} answered {status} ({message}); {}", advice(*.status))]
    Refused {
        /// The server's origin.
        server: String,
        /// The HTTP status.
        status: u16,
        /// The server's own words.
        message: String,
    },
    /// The reply is no chat completion.
    #[error(
        "{server} did not reply like an OpenAI-compatible server; check that its address ends in /v1"
    )]
    NotCompatible {
        /// The server's origin.
        server: String,
    },
    /// The question does not fit the model's context.
    #[error("the question is too long for the model; give it a larger context")]
    TooLong,
    /// The question would take the tokens used beyond the budget.
    #[error("the budget of {0} tokens does not cover the question; raise it")]
    OverBudget(u64),
    /// Every try failed to parse or was turned down. Holds the last reason.
    #[error("the model gave no valid answer: {0}")]
    NoValidAnswer(String),
}

impl LlmError {
    /// Whether the set-up is at fault, so that other questions would fail too.
    pub fn is_fatal(&self) -> bool {
        !matches!(self, Self::TooLong | Self::OverBudget(_) | Self::NoValidAnswer(_))
    }
}

fn advice(status: u16) -> &'static str {
    match status {
        300..=399 => "give the address that it redirects to",
        401 | 403 => "check the key",
        404 | 405 => "check the model's name, and the address, which usually ends in /v1",
        402 | 429 => "check the account's limits, or try again later",
        500.. => "try again later",
        _ => "check the model's name and the key",
    }
}
