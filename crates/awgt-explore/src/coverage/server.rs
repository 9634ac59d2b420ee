//! The count that an app's server gives of its own covered code.

use std::time::Duration;

use serde_json::Value;
use url::{Position, Url};

const ANSWER_LIMIT: Duration = Duration::from_secs(5);
/// Each failure may have cost the whole limit.
const MOST_FAILURES_IN_A_ROW: u8 = 5;
const LONGEST_ANSWER: usize = 64 << 10;

/// An address that answers a `GET` with how many lines, or other units, of the server have run:
/// `1234` or `{"count": 1234}`.
#[derive(Debug)]
pub struct ServerCount {
    client: reqwest::Client,
    url: Url,
    /// `None` until the run has asked. A server that restarts counts old code again, so only a new
    /// highest count is a gain.
    highest: Option<u64>,
    failures: u8,
}

/// Why the server's count could not be read.
#[derive(Debug, thiserror::Error)]
#[error(
    "cannot read the server's coverage at {address} ({reason}); \
     it must answer a GET with a number, or with JSON such as {{\"count\": 1234}}"
)]
pub struct ServerCountError {
    /// Without its account and its query, which may be secret.
    address: String,
    reason: String,
}

#[derive(Clone, Copy)]
pub(super) struct Rise {
    pub(super) to: u64,
    pub(super) by: u64,
}

impl ServerCount {
    /// Asks once, so that a wrong address is refused before a run starts.
    pub async fn connect(url: Url) -> Result<Self, ServerCountError> {
        // It fails only if the program has chosen a provider already.
        #[expect(deprecated, reason = "the default provider takes minutes of C to build")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut client = reqwest::Client::builder()
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .timeout(ANSWER_LIMIT);
        if url.scheme() == "http" {
            // Loading the system's certificates takes time, and fails where there are none.
            client = client.tls_certs_only([]);
        }
        let client = client.build().map_err(|cause| error(&url, root_cause(cause)))?;
        let server = Self { client, url, highest: None, failures: 0 };
        server.read().await.map_err(|reason| error(&server.url, reason))?;
        Ok(server)
    }

    /// `None` if the count is no higher than before, or cannot be read this time.
    pub(super) async fn rise(&mut self) -> Option<Rise> {
        if self.failures == MOST_FAILURES_IN_A_ROW {
            return None;
        }
        let count = match self.read().await {
            Ok(count) => count,
            Err(reason) => {
                self.failures += 1;
                if self.failures == MOST_FAILURES_IN_A_ROW {
                    tracing::warn!("{}. The run goes on without it", error(&self.url, reason));
                }
                return None;
            }
        };
        self.failures = 0;
        let before = self.highest;
        self.highest = before.max(Some(count));
        (Some(count) > before).then(|| Rise { to: count, by: count - before.unwrap_or(count) })
    }

    async fn read(&self) -> Result<u64, String> {
        let mut answer = self.client.get(self.url.clone()).send().await.map_err(root_cause)?;
        if !answer.status().is_success() {
            return Err(format!("it answers {}", answer.status()));
        }
        let mut body = Vec::new();
        while body.len() < LONGEST_ANSWER
            && let Some(part) = answer.chunk().await.map_err(root_cause)?
        {
            body.extend(part);
        }
        count_in(&String::from_utf8_lossy(&body)).ok_or_else(|| "its answer is no count".to_owned())
    }
}

fn count_in(body: &str) -> Option<u64> {
    match serde_json::from_str(body.trim_start_matches('\u{feff}')).ok()? {
        Value::Object(fields) => {
            fields.iter().find(|(name, _)| name.eq_ignore_ascii_case("count"))?.1.as_u64()
        }
        value => value.as_u64(),
    }
}

fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |it| it.source());
    causes.last().map(ToString::to_string).unwrap_or_default()
}

fn error(url: &Url, reason: String) -> ServerCountError {
    let address = format!("{}://{}", url.scheme(), &url[Position::BeforeHost..Position::AfterPath]);
    ServerCountError { address, reason }
}
