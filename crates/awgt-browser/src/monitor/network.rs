//! Navigations and requests: what came of them, and which are still worth waiting for.
//!
//! The probe follows `fetch` and `XMLHttpRequest`, since it knows what caused them. Documents,
//! scripts, styles and images it cannot see, so they are followed here.

use std::time::Duration;

use awgt_dom::{Event, Purpose, Request, Response};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::value::RawValue;
use tokio::time::Instant;
use url::Url;

use super::{App, EMPTY_PAGE_PATH, State};
use crate::cdp::events::{
    FrameEvent, FrameNavigated, HttpResponse, LoadingEnded, RawHeaders, RequestSent,
    ResponseReceived, parse,
};

/// From a page's wish to navigate to its request.
const REQUEST_PATIENCE: Duration = Duration::from_millis(500);
const CONNECT_PATIENCE: Duration = Duration::from_secs(10);
/// A development server may compile the page first.
const ANSWER_PATIENCE: Duration = Duration::from_mins(1);

#[derive(Default)]
pub(crate) struct Network {
    pub(crate) navigation: Navigation,
    /// Counts the documents that the main frame has shown.
    pub(crate) documents: u64,
    /// The main frame's address when its document came. `None` for an empty tab.
    pub(crate) address: Option<Url>,
    /// The address that the browser shows its own error page for.
    pub(crate) unreachable: Option<Url>,
    /// Whether the next document is one that is being opened by its address.
    pub(crate) opening: bool,
    /// Why the last navigation's certificate was refused. The browser then says only that it aborted.
    pub(crate) bad_certificate: Option<String>,
    /// Requests whose answers may hold a token, and have not been read.
    pub(crate) token_issuers: Vec<String>,
    /// When a script last finished loading. It runs a moment later.
    pub(crate) last_script: Option<Instant>,
    /// The address of every script file that has been requested.
    pub(crate) scripts: FxHashSet<String>,
    pub(super) challenged: Option<String>,
    requests: FxHashMap<String, Pending>,
    /// Addresses that once outlasted their patience.
    stuck: FxHashSet<Url>,
}

/// How far the main frame is on its way to another document.
#[derive(Default)]
pub(crate) enum Navigation {
    #[default]
    None,
    Requested {
        until: Instant,
    },
    Fetching {
        id: String,
        url: Url,
        until: Instant,
    },
}

struct Pending {
    request: Request,
    loader: String,
    /// Until when the step waits for it.
    due: Option<Instant>,
    answered: bool,
}

impl Navigation {
    pub(crate) fn due(&self) -> Option<Instant> {
        match self {
            Self::None => None,
            Self::Requested { until } | Self::Fetching { until, .. } => Some(*until),
        }
    }
}

impl Network {
    /// What an earlier step left unfinished is not this step's to wait for.
    pub(crate) fn begin_step(&mut self) {
        self.requests.values_mut().for_each(|pending| pending.due = None);
    }

    /// Until when unfinished requests of the wanted kinds deserve waiting.
    pub(crate) fn due(&mut self, wanted: impl Fn(Purpose) -> bool) -> Option<Instant> {
        let now = Instant::now();
        for pending in self.requests.values_mut() {
            if pending.due.take_if(|due| *due <= now).is_some() {
                self.stuck.insert(pending.request.url.clone());
            }
        }
        let awaited = self.requests.values().filter(|pending| wanted(pending.request.purpose));
        awaited.filter_map(|pending| pending.due).max()
    }

    pub(crate) fn is_loading(&self, id: &str) -> bool {
        self.requests.contains_key(id)
    }

    fn patience(&self, request: &Request) -> Option<Duration> {
        let milliseconds = match (request.purpose, request.own) {
            _ if self.stuck.contains(&request.url) => return None,
            (Purpose::Script | Purpose::Style, true) => 20_000,
            (Purpose::Script | Purpose::Style, false) | (Purpose::Frame, true) => 1000,
            (Purpose::Media, true) => 250,
            _ => return None,
        };
        Some(Duration::from_millis(milliseconds))
    }
}

impl State {
    pub(super) fn on_frame(&mut self, app: &App, method: &str, params: &RawValue) -> Option<()> {
        let network = &mut self.network;
        if method == "Page.frameNavigated" {
            let FrameNavigated { frame } = parse(method, params)?;
            (frame.id == self.targets.main_frame).then_some(())?;
            network.navigation = Navigation::None;
            network.documents += 1;
            network.requests.retain(|_, pending| pending.loader == frame.loader_id);
            let is_app = |url: &Url| url.path() != EMPTY_PAGE_PATH && url.scheme() != "about";
            network.address = Url::parse(&(frame.url + &frame.url_fragment)).ok().filter(is_app);
            network.unreachable = frame.unreachable_url.and_then(|url| url.parse().ok());
            if std::mem::take(&mut network.opening) {
                self.guard.open();
                app.scope.lock().settle();
            }
            return Some(());
        }
        if !matches!(method, "Page.frameRequestedNavigation" | "Page.navigatedWithinDocument") {
            return None;
        }
        let FrameEvent { frame_id, disposition, url } = parse(method, params)?;
        if frame_id == self.targets.main_frame
            && !matches!(network.navigation, Navigation::Fetching { .. })
        {
            let loads = url.starts_with("http") || url.starts_with("file:");
            network.navigation = if disposition == "currentTab" && loads {
                Navigation::Requested { until: Instant::now() + REQUEST_PATIENCE }
            } else {
                Navigation::None
            };
        }
        Some(())
    }

    pub(super) fn on_network(&mut self, app: &App, method: &str, params: &RawValue) -> Option<()> {
        match method {
            "Network.requestWillBeSent" => self.on_request(app, parse(method, params)?),
            "Network.responseReceived" => {
                let ResponseReceived { request_id, response } = parse(method, params)?;
                self.on_response(request_id, response)
            }
            "Network.requestWillBeSentExtraInfo" | "Network.responseReceivedExtraInfo" => {
                let RawHeaders { request_id, headers } = parse(method, params)?;
                // The raw headers are told once there is a connection.
                if let Navigation::Fetching { id, until, .. } = &mut self.network.navigation
                    && *id == request_id
                {
                    *until = Instant::now() + ANSWER_PATIENCE;
                }
                let mut redactor = app.redactor.lock();
                for (name, value) in &headers {
                    redactor.learn_header(name, value);
                }
                None
            }
            "Network.loadingFinished" | "Network.loadingFailed" => {
                let LoadingEnded { request_id, error_text: error, canceled } =
                    parse(method, params)?;
                let cancelled = canceled
                    || error.contains("ERR_ABORTED")
                    || error.contains("BLOCKED_BY_CLIENT");
                // After any other error, the browser's error page is still to come.
                if cancelled
                    && matches!(&self.network.navigation, Navigation::Fetching { id, .. } if *id == request_id)
                {
                    self.network.navigation = Navigation::None;
                }
                let Pending { request, answered, .. } =
                    self.network.requests.remove(&request_id)?;
                if request.purpose == Purpose::Script {
                    self.network.last_script = Some(Instant::now());
                }
                if !error.is_empty() && !cancelled && !answered {
                    self.record(Event::RequestFailed { request, error }, None);
                }
                Some(())
            }
            _ => None,
        }
    }

    fn on_request(&mut self, app: &App, sent: RequestSent) -> Option<()> {
        let RequestSent { request_id: id, loader_id: loader, frame_id, r#type: kind, .. } = sent;
        if let Some(redirect) = sent.redirect_response {
            self.on_response(id.clone(), redirect);
        }
        let purpose = purpose(&kind, frame_id == self.targets.main_frame);
        let request = app.request(sent.request.method, &sent.request.url, purpose)?;
        let now = Instant::now();
        if purpose == Purpose::Script {
            self.network.scripts.insert(sent.request.url);
        }
        if purpose == Purpose::Page {
            let (id, url) = (id.clone(), request.url.clone());
            self.network.navigation =
                Navigation::Fetching { id, url, until: now + CONNECT_PATIENCE };
        }
        if request.url.path() != EMPTY_PAGE_PATH {
            // A worker's script has no loader, and its end may never be told.
            let patience = self.network.patience(&request).filter(|_| !loader.is_empty());
            let due = patience.map(|patience| now + patience);
            self.network.requests.insert(id, Pending { request, loader, due, answered: false });
        }
        Some(())
    }

    fn on_response(
        &mut self,
        id: String,
        HttpResponse { status, status_text }: HttpResponse,
    ) -> Option<()> {
        let pending = self.network.requests.get_mut(&id)?;
        pending.answered = true;
        let purpose = pending.request.purpose;
        if purpose == Purpose::Media {
            pending.due = None;
        }
        let path = pending.request.url.path().to_ascii_lowercase();
        let is_issuer = ["login", "signin", "sign-in", "auth/", "token", "session", "key"]
            .iter()
            .any(|word| path.contains(word));
        if purpose == Purpose::Data && status < 300 && (is_issuer || self.guard.signing_in) {
            self.network.token_issuers.push(id.clone());
        }
        if status >= 400 || !matches!(purpose, Purpose::Script | Purpose::Style | Purpose::Media) {
            let request = pending.request.clone();
            let response =
                Response { request, status, reason: status_text, excerpt: String::new() };
            self.record(Event::Response(response), Some(id));
        }
        Some(())
    }
}

pub(super) fn purpose(resource_type: &str, in_main_frame: bool) -> Purpose {
    match resource_type {
        "Document" if in_main_frame => Purpose::Page,
        "Document" => Purpose::Frame,
        "XHR" | "Fetch" => Purpose::Data,
        "Script" => Purpose::Script,
        "Stylesheet" => Purpose::Style,
        "Image" | "Font" | "Media" | "TextTrack" => Purpose::Media,
        "Ping" | "CSPViolationReport" => Purpose::Beacon,
        "EventSource" | "WebSocket" => Purpose::Stream,
        _ => Purpose::Other,
    }
}
