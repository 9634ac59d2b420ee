//! What the journal holds besides failures.

use std::path::PathBuf;

use awgt_dom::{Event, Step};
use serde::{Deserialize, Deserializer, Serialize};
use url::Url;

/// How a run was started. It names where secrets come from, and holds none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The start address.
    pub url: Url,
    /// The seed of the run's choices.
    #[serde(default)]
    pub seed: u64,
    /// The strategy's name.
    #[serde(default)]
    pub strategy: String,
    /// The state abstraction's name.
    #[serde(default)]
    pub abstraction: String,
    /// Whether the run could change the app's data.
    #[serde(default)]
    pub allow_writes: bool,
    /// The other origins in scope.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allow_origins: Vec<Url>,
    /// The requests let through in a read-only run, as in `POST /api/list`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allow_requests: Vec<String>,
    /// The account's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
    /// The name of the environment variable that held the password.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub password_env: Option<String>,
    /// The file that cookies and storage came from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub storage_state: Option<PathBuf>,
    /// The names of the extra request headers, without their values.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub header_names: Vec<String>,
    /// The command that restores the app's data.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reset: Option<String>,
    /// Whether untrusted certificates were accepted.
    #[serde(default)]
    pub insecure: bool,
    /// The browser's executable, if one was named.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub browser: Option<PathBuf>,
    /// Whether the app was awgt's own demo, which ends with the run.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub demo: bool,
}

impl Settings {
    /// A read-only run from this address, with nothing else set.
    pub fn new(url: Url) -> Self {
        Self {
            url,
            seed: 0,
            strategy: String::new(),
            abstraction: String::new(),
            allow_writes: false,
            allow_origins: Vec::new(),
            allow_requests: Vec::new(),
            user: None,
            password_env: None,
            storage_state: None,
            header_names: Vec::new(),
            reset: None,
            insecure: false,
            browser: None,
            demo: false,
        }
    }
}

/// One turn of the exploration: what was done, and what came of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepRecord {
    /// Milliseconds since the run began.
    pub at_ms: u64,
    /// What was done. Each counts as an action.
    pub steps: Vec<Step>,
    /// The page's address afterwards.
    pub url: Url,
    /// The address's pattern, such as `/users/:id`. Empty where the tab shows no page of the app.
    pub page: String,
    /// The state's number, which means nothing in another run.
    pub state: u32,
    /// What the page did meanwhile.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "known_events")]
    pub events: Vec<Event>,
    /// A picture of the page, relative to the run folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub screenshot: Option<String>,
}

/// Skips the events that a later release added.
fn known_events<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Event>, D::Error> {
    let events = Vec::<serde_json::Value>::deserialize(deserializer)?;
    Ok(events.into_iter().filter_map(|event| serde_json::from_value(event).ok()).collect())
}

/// Why a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "reason", content = "message", rename_all = "snake_case")]
pub enum Ending {
    /// Its time was used.
    TimeUp,
    /// It did as many actions as it was allowed.
    ActionLimit,
    /// Nothing was left to try.
    Exhausted,
    /// The user stopped it.
    Interrupted,
    /// It could not go on, for this reason.
    Error(String),
}
