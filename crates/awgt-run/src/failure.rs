//! A fault of the app, with the steps that show it.

use std::fmt;

use awgt_dom::{Response, StackFrame, Step};
use serde::{Deserialize, Serialize};
use url::Url;

/// One cause of trouble in the app.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// Short, and the same for the same cause in every run.
    pub id: String,
    /// What sort of trouble it is.
    pub kind: FailureKind,
    /// What went wrong. It holds the app's own text, so escape it for any output.
    pub message: String,
    /// The page that showed it.
    pub url: Url,
    /// What to do, signed in and from an empty tab, to see it.
    pub steps: Vec<Step>,
    /// Where a script failed, the innermost call first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stack: Vec<StackFrame>,
    /// The server's answer, if that is the failure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub response: Option<Response>,
    /// A picture of the page, relative to the run folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub screenshot: Option<String>,
    /// Whether replay brought it back.
    #[serde(default)]
    pub status: Status,
}

/// What sort of trouble a failure is. In JSON it is the string of [`FailureKind::as_str`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    /// A script threw, and nothing caught it.
    Exception,
    /// A promise was rejected, and nothing handled it.
    Rejection,
    /// A script logged an error.
    ConsoleError,
    /// The app's server answered with a status of 500 or more.
    ServerError,
    /// A link leads to a page of the app that does not exist.
    BrokenLink,
    /// A script, style sheet, picture or frame of the app does not exist.
    BrokenResource,
    /// The page shows nothing.
    BlankPage,
    /// A development server covers the page with an error.
    ErrorOverlay,
    /// The page stopped answering.
    Hang,
    /// The page's process died.
    Crash,
    /// The kind of a user's own oracle, or of a later release. Name it in `snake_case`.
    #[serde(untagged)]
    Other(String),
}

impl FailureKind {
    /// The kind's name in JSON, such as `server_error`.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Exception => "exception",
            Self::Rejection => "rejection",
            Self::ConsoleError => "console_error",
            Self::ServerError => "server_error",
            Self::BrokenLink => "broken_link",
            Self::BrokenResource => "broken_resource",
            Self::BlankPage => "blank_page",
            Self::ErrorOverlay => "error_overlay",
            Self::Hang => "hang",
            Self::Crash => "crash",
            Self::Other(name) => name,
        }
    }
}

/// The kind in words, such as `server error`.
impl fmt::Display for FailureKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.as_str().replace('_', " "))
    }
}

/// What replay made of a failure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It was seen, and replay has not had its say.
    #[default]
    Unconfirmed,
    /// Its steps brought it back.
    Confirmed,
    /// Replay did not bring it back. It does not count as a failure of the run.
    Flaky,
}
