//! Which model to ask, where, and within what limits.

use std::num::NonZeroU8;
use std::path::PathBuf;
use std::time::Duration;

use secrecy::SecretString;
use url::{Host, Url};

/// What a [`Client`](crate::Client) is made from.
#[derive(Clone, Debug)]
pub struct Config {
    /// The model's name, as the server knows it.
    pub model: String,
    /// The API's address without `/chat/completions`, such as `http://localhost:11434/v1`.
    pub base_url: Url,
    /// Sent to `base_url` as a bearer token.
    pub api_key: Option<SecretString>,
    /// The folder that keeps replies, so that no question is paid for twice.
    pub cache: Option<PathBuf>,
    /// No request is sent whose prompt would take the tokens used beyond this.
    pub budget: Option<u64>,
    /// The most tokens in one reply, a model's reasoning included.
    pub answer_tokens: u32,
    /// How long one request may take.
    pub timeout: Duration,
    /// How many requests may be under way at once.
    pub concurrency: NonZeroU8,
}

impl Config {
    /// The default for [`answer_tokens`](Self::answer_tokens).
    pub const ANSWER_TOKENS: u32 = 4096;
    /// The default for [`concurrency`](Self::concurrency).
    pub const CONCURRENCY: NonZeroU8 = NonZeroU8::new(4).unwrap();

    /// No key, cache or budget, and two minutes for a request.
    pub fn new(model: impl Into<String>, base_url: Url) -> Self {
        Self {
            model: model.into(),
            base_url,
            api_key: None,
            cache: None,
            budget: None,
            answer_tokens: Self::ANSWER_TOKENS,
            timeout: Duration::from_mins(2),
            concurrency: Self::CONCURRENCY,
        }
    }

    /// The server, for messages. The rest of its address may hold a secret.
    pub(crate) fn server(&self) -> String {
        self.base_url.origin().ascii_serialization()
    }

    pub(crate) fn is_loopback(&self) -> bool {
        match self.base_url.host() {
            Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
            Some(Host::Ipv4(ip)) => ip.is_loopback() || ip.is_unspecified(),
            Some(Host::Ipv6(ip)) => ip.is_loopback() || ip.is_unspecified(),
            None => false,
        }
    }
}
