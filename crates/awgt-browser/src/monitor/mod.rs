//! Follows one browser context: answers what the browser asks, and keeps what happened for the tab.

mod intercept;
mod network;
mod script_errors;
mod targets;

use std::collections::VecDeque;
use std::sync::Arc;

use awgt_dom::{BlockReason, Blocked, Dialog, Event, Purpose, Request};
use chromiumoxide::cdp::browser_protocol::page::HandleJavaScriptDialogParams;
use parking_lot::{Mutex, MutexGuard};
use rustc_hash::FxHashMap;
use rustc_hash::FxHashSet;
use serde_json::value::RawValue;
use tokio::sync::Notify;
use tokio::time::Instant;
use url::Url;

pub(crate) use self::intercept::{EMPTY_PAGE_PATH, intercept_requests};
pub(crate) use self::network::{Navigation, Network};
pub(crate) use self::targets::{Targets, attach_to, guard_sockets};
use crate::Rules;
use crate::cdp::events::{self, BindingCalled, DialogOpening, FrameEvent, ItemStored, parse};
use crate::cdp::{Listener, Session};
use crate::coverage::COUNTERS_BINDING;
use crate::guard::{Guard, Scope};
use crate::redact::{Redactor, names_secret};

/// An error in an endless loop must not fill the memory.
const MOST_EVENTS_IN_A_STEP: usize = 2000;
/// To sign out, an app may store `null` or nothing in a token's place.
const SHORTEST_TOKEN: usize = 16;
const PROMPT_ANSWER: &str = "awgt";

/// What a tab shares with its forks.
pub(crate) struct App {
    pub(crate) rules: Rules,
    pub(crate) scope: Mutex<Scope>,
    pub(crate) redactor: Mutex<Redactor>,
    /// The keys of the scripts that have been loaded for coverage.
    pub(crate) scripts_asked_for: Mutex<FxHashSet<u64>>,
}

impl App {
    pub(crate) fn new(rules: Rules) -> Arc<Self> {
        let mut redactor = Redactor::default();
        // The password comes first, so that its placeholder is the same in a later replay.
        rules.account.iter().for_each(|account| redactor.learn_account(account));
        rules
            .headers
            .iter()
            .for_each(|header| redactor.learn_given_header(&header.name, &header.value));
        rules.storage_state.iter().for_each(|state| redactor.learn_storage(state));
        let scope = Mutex::new(Scope::new(&rules.start, &rules.allow_origins));
        let redactor = Mutex::new(redactor);
        Arc::new(Self { rules, scope, redactor, scripts_asked_for: Mutex::default() })
    }

    fn request(&self, method: String, url: &str, purpose: Purpose) -> Option<Request> {
        let url = Url::parse(url).ok().filter(Url::has_host)?;
        Some(Request { method, own: self.scope.lock().owns(&url), url, purpose })
    }
}

pub(crate) struct Monitor {
    app: Arc<App>,
    state: Mutex<State>,
    changed: Notify,
}

#[derive(Default)]
pub(crate) struct State {
    pub(crate) targets: Targets,
    pub(crate) network: Network,
    pub(crate) guard: Guard,
    pub(crate) stored: Stored,
    /// Each with the browser's id for it, if something may refer to it later.
    pub(crate) events: Vec<(Event, Option<String>)>,
    /// What the pages have reported of Istanbul's counters, as JSON.
    pub(crate) counters: Vec<String>,
    /// Answers for the dialogs to come.
    pub(crate) answers: VecDeque<Dialog>,
    /// Dialogs that have been answered.
    pub(crate) dialogs: Vec<Dialog>,
    /// Whether the page is gone: it closed itself, or its process or the whole browser died.
    pub(crate) dead: bool,
    /// Whether that was by a crash.
    pub(crate) crashed: bool,
}

/// What the pages have put into storage since it was last restored.
#[derive(Default)]
pub(crate) struct Stored {
    /// Whether input led to any of it. That may be a write, queued for the next load.
    pub(crate) after_input: bool,
    /// The latest values under names such as `refresh_token`.
    pub(crate) tokens: FxHashMap<String, String>,
}

impl State {
    fn record(&mut self, event: Event, id: Option<String>) {
        let is_rare =
            matches!(event, Event::Blocked(_)) && self.events.len() < 2 * MOST_EVENTS_IN_A_STEP;
        if self.events.len() < MOST_EVENTS_IN_A_STEP || is_rare {
            self.events.push((event, id));
        }
    }
}

impl Monitor {
    pub(crate) fn new(app: Arc<App>) -> Arc<Self> {
        Arc::new(Self { app, state: Mutex::default(), changed: Notify::new() })
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    /// Waits for as long as `owed` names a moment in the future. It is asked again after each event.
    pub(crate) async fn wait(&self, mut owed: impl FnMut(&mut State) -> Option<Instant>) {
        loop {
            let changed = self.changed.notified();
            let Some(until) = owed(&mut self.state()).filter(|until| *until > Instant::now())
            else {
                return;
            };
            let _ = tokio::time::timeout_at(until, changed).await;
        }
    }

    /// Resolves when the page's process has died.
    pub(crate) async fn death(&self) {
        loop {
            let changed = self.changed.notified();
            if self.state().dead {
                return;
            }
            changed.await;
        }
    }

    fn handle(&self, session: &Session, method: &str, params: &RawValue) -> Option<()> {
        let (app, state) = (&*self.app, &mut *self.state());
        match method.split_once('.').map_or(method, |(domain, _)| domain) {
            "Fetch" | "Security" => return state.on_interception(app, session, method, params),
            "Network" => return state.on_network(app, method, params),
            "Target" => return state.on_target(app, session, method, params),
            _ => {}
        }
        match method {
            events::CLOSED => state.dead = true,
            "Inspector.targetCrashed" if state.targets.is_page(session) => {
                (state.dead, state.crashed) = (true, true);
            }
            "Page.javascriptDialogOpening" => state.answer(app, session, parse(method, params)?),
            "Page.windowOpen" => {
                state.targets.expect_popup(&parse::<FrameEvent>(method, params)?.url);
            }
            "Browser.downloadWillBegin" => {
                let FrameEvent { frame_id, url, .. } = parse(method, params)?;
                if frame_id == state.targets.main_frame {
                    // A `data:` address is the whole file.
                    let url = if url.starts_with("data:") { "data:," } else { &url };
                    state.record(Event::Download { url: url.parse().ok()? }, None);
                }
            }
            "DOMStorage.domStorageItemAdded" | "DOMStorage.domStorageItemUpdated" => {
                let ItemStored { key, new_value } = parse(method, params)?;
                app.redactor.lock().learn_named(&key, &new_value);
                if !names_secret(&key) {
                    state.stored.after_input |= state.guard.is_touched();
                } else if new_value.len() >= SHORTEST_TOKEN {
                    state.stored.tokens.insert(key, new_value);
                }
            }
            "Runtime.bindingCalled" => {
                let BindingCalled { name, payload } = parse(method, params)?;
                if name == COUNTERS_BINDING {
                    state.counters.push(payload);
                    return None;
                }
                let request = app.request("SEND".to_owned(), &payload, Purpose::Stream)?;
                state.record(Event::Blocked(Blocked { request, reason: BlockReason::Write }), None);
            }
            _ if method.starts_with("Page.") => return state.on_frame(app, method, params),
            _ => return state.on_script(method, params),
        }
        Some(())
    }
}

impl Listener for Monitor {
    fn on_event(&self, session: &Session, method: &str, params: &RawValue) {
        if self.handle(session, method, params).is_some() {
            self.changed.notify_waiters();
        }
    }
}

impl State {
    /// A question is asked before something is done, so a read-only run says no.
    fn answer(&mut self, app: &App, session: &Session, dialog: DialogOpening) {
        let DialogOpening { r#type: kind, message, default_prompt } = dialog;
        let mut reply = HandleJavaScriptDialogParams::new(true);
        if kind == "confirm" || kind == "prompt" {
            let (accepted, text) = self.answers.pop_front().map_or_else(
                || {
                    let accepted = app.rules.allow_writes || self.guard.signing_in;
                    let text = if default_prompt.is_empty() {
                        PROMPT_ANSWER.to_owned()
                    } else {
                        default_prompt
                    };
                    (accepted, (accepted && kind == "prompt").then_some(text))
                },
                |recorded| (recorded.accepted, recorded.text),
            );
            let prompt_text = text.as_ref().map(|text| app.redactor.lock().restore(text));
            reply = HandleJavaScriptDialogParams { accept: accepted, prompt_text };
            if self.dialogs.len() < MOST_EVENTS_IN_A_STEP {
                self.dialogs.push(Dialog { message, accepted, text });
            }
        }
        session.post(reply);
    }
}
