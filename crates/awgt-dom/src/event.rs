//! What a page did during a step. Events are facts; judging them is the oracles' job.

use serde::{Deserialize, Serialize};
use url::Url;

/// Something that a driver saw happen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// A script threw, and nothing caught it.
    Exception(ScriptError),
    /// A promise was rejected, and nothing handled it.
    Rejection(ScriptError),
    /// A script called `console.error`, or failed a `console.assert`.
    ConsoleError(ScriptError),
    /// A server answered. A redirect is an answer too. Scripts, styles, images, fonts and media
    /// that loaded well are left out.
    Response(Response),
    /// A request got no answer. Those that the driver, the page or a navigation cancelled are left
    /// out.
    RequestFailed {
        /// What was asked.
        request: Request,
        /// The browser's reason, such as `net::ERR_CONNECTION_REFUSED`.
        error: String,
    },
    /// The driver held something back.
    Blocked(Blocked),
    /// The page opened a window or tab, which the driver closed before it loaded. If its address
    /// is in scope, the driver's own tab has gone there.
    Popup {
        /// What it would have shown.
        url: Url,
    },
    /// A download began, and the driver cancelled it.
    Download {
        /// The file's address.
        url: Url,
    },
    /// The page stopped answering. The driver has replaced it with an empty one.
    Hang,
    /// The page's process died. The driver has replaced it with an empty one.
    Crash,
}

/// An error in the page's JavaScript.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScriptError {
    /// The error as the console words it, without its stack: `TypeError: x is not a function`.
    pub message: String,
    /// The innermost call first.
    pub stack: Vec<StackFrame>,
}

/// A place in a script.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StackFrame {
    /// Empty for an anonymous function.
    pub function: String,
    /// The script's address, or its original file once a source map has been applied.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, in UTF-16 units.
    pub column: u32,
}

/// A request that the page made.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Request {
    /// In upper case.
    pub method: String,
    /// Where it went.
    pub url: Url,
    /// What the page wanted it for.
    pub purpose: Purpose,
    /// Whether it went to the app: an origin in scope, or any loopback port if the app is on one.
    pub own: bool,
}

/// What a request is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// The tab's own document.
    Page,
    /// A frame's document.
    Frame,
    /// `fetch` or `XMLHttpRequest`.
    Data,
    /// A script.
    Script,
    /// A style sheet.
    Style,
    /// An image, a font, sound or video.
    Media,
    /// A beacon or a link's ping, whose answer the page never sees.
    Beacon,
    /// A WebSocket message or an event stream.
    Stream,
    /// Anything else: icons, manifests, prefetches, preflights.
    Other,
}

/// A server's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Response {
    /// What was asked.
    pub request: Request,
    /// The HTTP status.
    pub status: u16,
    /// The status line's reason phrase, which HTTP/2 leaves empty.
    pub reason: String,
    /// The start of the body, for a status of 500 or more.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub excerpt: String,
}

/// A request or navigation that never left the browser.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Blocked {
    /// What was asked. A WebSocket message has the method `SEND`.
    pub request: Request,
    /// Which rule held it back.
    pub reason: BlockReason,
}

impl Blocked {
    /// Whether the page may have noticed, and be in a state that it would not reach by itself.
    pub fn disturbs_page(&self) -> bool {
        self.request.purpose != Purpose::Beacon
    }
}

/// Why a driver held something back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BlockReason {
    /// It might change data, and writes are not allowed.
    Write,
    /// It would navigate or write to an origin that is not in scope.
    Scope,
    /// It would end the session.
    SignOut,
}
