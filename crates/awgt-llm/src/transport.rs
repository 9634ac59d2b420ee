//! HTTP beneath async-openai: the address, the key, and trying again.
//!
//! The library's own layer reads the environment, logs bodies that may echo the key, gives up on a
//! 429 that is not JSON, and waits for as long as a server says.

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use async_openai::error::OpenAIError;
use async_openai::middleware::HttpRequestFactory;
use reqwest::header::{AUTHORIZATION, HeaderMap, HeaderValue, RETRY_AFTER};
use reqwest::redirect::Policy;
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use url::Url;

use crate::{Config, LlmError};

const RETRIES: u32 = 5;
const FIRST_PAUSE: Duration = Duration::from_millis(500);
/// A server that asks for more patience than this is out of service for the run.
const LONGEST_PAUSE: Duration = Duration::from_mins(2);
/// A shorter key is a placeholder such as `x`, and masking that would garble replies.
const SHORTEST_SECRET: usize = 8;
const LONGEST_MESSAGE: usize = 300;

pub(crate) type Api = async_openai::Client<Endpoint>;

/// The library's client. Its errors from the server are [`LlmError`]s in [`OpenAIError::Boxed`].
pub(crate) fn connect(config: &Config) -> Result<Api, LlmError> {
    // It fails only if the program has chosen a provider already.
    #[expect(deprecated, reason = "the default provider takes minutes of C to build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    // A redirect would take the prompt to a server that nobody named.
    let mut http = reqwest::Client::builder().redirect(Policy::none()).timeout(config.timeout);
    if config.is_loopback() {
        http = http.no_proxy();
    }
    // A container may have no root certificates, and loading none is an error.
    if config.base_url.scheme() == "http" {
        http = http.tls_certs_only([]);
    }
    let http = http.build().map_err(|error| network_error(config, error))?;

    let transport = Arc::new(Transport { http: http.clone(), config: config.clone() });
    let service = tower::service_fn(move |request: HttpRequestFactory| {
        let transport = Arc::clone(&transport);
        async move { transport.send(&request).await }
    });
    Ok(Api::build(http, Endpoint::new(config)?).with_http_service(service))
}

pub(crate) struct Endpoint {
    base: Url,
    key: SecretString,
    headers: HeaderMap,
}

impl Endpoint {
    fn new(config: &Config) -> Result<Self, LlmError> {
        let mut headers = HeaderMap::new();
        if let Some(key) = &config.api_key {
            let mut bearer = HeaderValue::try_from(format!("Bearer {}", key.expose_secret()))
                .map_err(|_| LlmError::MalformedKey)?;
            bearer.set_sensitive(true);
            headers.insert(AUTHORIZATION, bearer);
        }
        let key = config.api_key.clone().unwrap_or_default();
        Ok(Self { base: config.base_url.clone(), key, headers })
    }
}

impl async_openai::config::Config for Endpoint {
    fn headers(&self) -> HeaderMap {
        self.headers.clone()
    }

    fn url(&self, path: &str) -> String {
        let mut url = self.base.clone();
        let base = self.base.path().trim_end_matches('/').trim_end_matches(path);
        url.set_path(&format!("{base}{path}"));
        url.into()
    }

    fn query(&self) -> Vec<(&str, &str)> {
        Vec::new()
    }

    fn api_base(&self) -> &str {
        self.base.as_str()
    }

    fn api_key(&self) -> &SecretString {
        &self.key
    }
}

struct Transport {
    http: reqwest::Client,
    config: Config,
}

struct Reply {
    status: http::StatusCode,
    retry_after: Option<Duration>,
    body: String,
}

impl Transport {
    async fn send(&self, request: &HttpRequestFactory) -> Result<reqwest::Response, OpenAIError> {
        let mut retries = 0;
        loop {
            let back_off = FIRST_PAUSE * 2_u32.pow(retries);
            let (error, pause) = match self.exchange(request.build().await?).await {
                Ok(reply) if reply.status.is_success() => {
                    return Ok(http::Response::new(reply.body).into());
                }
                Ok(reply) => {
                    let pause = reply.retry_after.unwrap_or(back_off);
                    (self.refusal(&reply), reply.is_passing().then_some(pause))
                }
                // A lost connection or a hang gets one more try: each may cost a whole time-out.
                Err(error) => {
                    let pause = (retries == 0 && !error.is_connect()).then_some(back_off);
                    (network_error(&self.config, error), pause)
                }
            };
            let Some(pause) = pause.filter(|&it| retries < RETRIES && it <= LONGEST_PAUSE) else {
                return Err(OpenAIError::Boxed(error.into()));
            };
            tracing::debug!(?pause, error = ?error.to_string(), "asking the model again");
            tokio::time::sleep(pause).await;
            retries += 1;
        }
    }

    /// The one place where a server's words come in, so the one place that masks the key.
    async fn exchange(&self, request: reqwest::Request) -> reqwest::Result<Reply> {
        let response = self.http.execute(request).await?;
        let (status, retry_after) = (response.status(), retry_after(response.headers()));
        let mut body = response.text().await?;
        let key = self.config.api_key.as_ref().map(ExposeSecret::expose_secret);
        if let Some(key) = key.filter(|key| key.len() >= SHORTEST_SECRET) {
            body = body.replace(key, "[key]").replace(&key.replace('/', r"\/"), "[key]");
        }
        Ok(Reply { status, retry_after, body })
    }

    fn refusal(&self, reply: &Reply) -> LlmError {
        if reply.is_too_long() {
            return LlmError::TooLong;
        }
        let (server, status) = (self.config.server(), reply.status.as_u16());
        LlmError::Refused { server, status, message: reply.message() }
    }
}

impl Reply {
    fn is_passing(&self) -> bool {
        matches!(self.status.as_u16(), 408 | 429 | 500 | 502..)
            && !self.body.contains("insufficient_quota")
            && !self.is_too_long()
    }

    /// Servers share no code for it, only these words.
    fn is_too_long(&self) -> bool {
        let signs = ["context length", "context size", "context window", "prompt is too long"];
        let body = self.body.to_lowercase().replace('_', " ");
        match self.status.as_u16() {
            400 | 422 | 500 => signs.iter().any(|sign| body.contains(sign)),
            status => status == 413,
        }
    }

    /// The server's explanation, on one short line.
    fn message(&self) -> String {
        let json: Value = serde_json::from_str(&self.body).unwrap_or_default();
        let places = ["/error/message", "/0/error/message", "/error", "/message", "/detail"];
        let said = places.iter().find_map(|place| json.pointer(place)?.as_str());
        let said = said.or(self.status.canonical_reason()).unwrap_or("no reason given");
        let printable = |c: char| if c.is_control() { ' ' } else { c };
        said.chars().take(LONGEST_MESSAGE).map(printable).collect()
    }
}

/// `Retry-After` is a number of seconds or a date.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let value = headers.get(RETRY_AFTER)?.to_str().ok()?;
    if let Ok(seconds) = value.parse() {
        return Duration::try_from_secs_f64(seconds).ok();
    }
    let date = httpdate::parse_http_date(value).ok()?;
    Some(date.duration_since(SystemTime::now()).unwrap_or_default())
}

fn network_error(config: &Config, error: reqwest::Error) -> LlmError {
    let server = config.server();
    if error.is_timeout() && !error.is_connect() {
        return LlmError::TimedOut { server, timeout: config.timeout };
    }
    let error: &dyn Error = &error.without_url();
    let cause = std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error);
    LlmError::Unreachable { server, reason: cause.to_string() }
}
