//! Counting tokens against the budget.

use std::fmt;

use parking_lot::Mutex;
use serde::Serialize;

use crate::LlmError;

/// What a client has used so far. It displays as one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Usage {
    /// Requests that the model replied to.
    pub requests: u64,
    /// Replies that came from the cache.
    pub cached: u64,
    /// Tokens sent, as the server counts them, or estimated if it does not.
    pub input_tokens: u64,
    /// Tokens received, likewise.
    pub output_tokens: u64,
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { requests, cached, input_tokens, output_tokens } = self;
        let plural = if *requests == 1 { "" } else { "s" };
        write!(f, "{requests} request{plural}, {input_tokens} tokens in, {output_tokens} out")?;
        write!(f, "; {cached} from the cache")
    }
}

/// Tokens for a text. Code takes about three bytes for each, and so does Chinese.
pub(crate) fn estimate(text: &str) -> u64 {
    text.len().div_ceil(3) as u64
}

#[derive(Debug, Default)]
pub(crate) struct Meter(Mutex<Account>);

#[derive(Debug, Default)]
struct Account {
    used: Usage,
    /// The prompts of requests that are under way, which the server has not yet counted.
    reserved: u64,
}

/// Tokens set aside for one request, until it ends or is cancelled.
pub(crate) struct Reservation<'a> {
    meter: &'a Meter,
    tokens: u64,
}

impl Meter {
    pub(crate) fn usage(&self) -> Usage {
        self.0.lock().used
    }

    pub(crate) fn reserve(
        &self,
        tokens: u64,
        budget: Option<u64>,
    ) -> Result<Reservation<'_>, LlmError> {
        let mut account = self.0.lock();
        let used = account.used.input_tokens.saturating_add(account.used.output_tokens);
        match budget {
            Some(budget) if used.saturating_add(account.reserved + tokens) > budget => {
                Err(LlmError::OverBudget(budget))
            }
            _ => {
                account.reserved += tokens;
                Ok(Reservation { meter: self, tokens })
            }
        }
    }

    pub(crate) fn count_cached(&self) {
        self.0.lock().used.cached += 1;
    }

    pub(crate) fn count_request(&self, input_tokens: u64, output_tokens: u64) {
        let used = &mut self.0.lock().used;
        used.requests += 1;
        used.input_tokens = used.input_tokens.saturating_add(input_tokens);
        used.output_tokens = used.output_tokens.saturating_add(output_tokens);
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.meter.0.lock().reserved -= self.tokens;
    }
}
