//! The context's page, and the frames, workers and popups that it brings forth.
//!
//! The browser holds each new target still until it is told to run, so none sends a request before
//! it is guarded.

use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::target::{
    CloseTargetParams, FilterEntry, SetAutoAttachParams, TargetFilter,
};
use chromiumoxide::cdp::browser_protocol::{fetch, network, page};
use chromiumoxide::cdp::js_protocol::runtime::{
    self, AddBindingParams, EvaluateParams, RunIfWaitingForDebuggerParams,
};
use serde_json::value::RawValue;
use tokio::time::Instant;
use url::Url;

use super::{App, State, intercept_requests};
use crate::cdp::Session;
use crate::cdp::events::{Attached, Detached, parse};
use crate::probe;

const POPUP_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Targets {
    /// `None` while the tab's page is being made: the next page to appear is that one.
    pub(crate) page: Option<Session>,
    /// A page's target has the id of its main frame.
    pub(crate) main_frame: String,
    workers: Vec<Session>,
    /// Each with its target's id.
    popups: Vec<(Session, String)>,
    /// Until when the request of a popup that the page has announced is waited for.
    pub(crate) popup_due: Option<Instant>,
    /// An address in scope that a popup would have opened.
    pub(crate) popup_address: Option<Url>,
}

impl Targets {
    pub(crate) fn is_page(&self, session: &Session) -> bool {
        self.page.as_ref().is_some_and(|page| page.id() == session.id())
    }

    pub(super) fn is_popup(&self, session: &Session) -> bool {
        self.popups.iter().any(|(popup, _)| popup.id() == session.id())
    }

    pub(super) fn expect_popup(&mut self, address: &str) {
        if address.starts_with("http") {
            self.popup_due = Some(Instant::now() + POPUP_PATIENCE);
        }
    }

    pub(crate) fn close_popups(&mut self) {
        self.popup_due = None;
        for (popup, target) in &self.popups {
            popup.root().post(CloseTargetParams::new(target.clone()));
        }
    }

    /// Tells the workers' socket guards that input has begun.
    pub(crate) fn arm_workers(&self) {
        for worker in &self.workers {
            worker.post(EvaluateParams::new(probe::ARM_SOCKET_GUARD));
        }
    }
}

impl State {
    pub(super) fn on_target(
        &mut self,
        app: &App,
        parent: &Session,
        method: &str,
        params: &RawValue,
    ) -> Option<()> {
        let targets = &mut self.targets;
        if method == "Target.detachedFromTarget" {
            let Detached { session_id } = parse(method, params)?;
            let gone = parent.sibling(&session_id);
            self.dead |= targets.is_page(&gone);
            targets.workers.retain(|worker| worker.id() != gone.id());
            targets.popups.retain(|(popup, _)| popup.id() != gone.id());
            return Some(());
        }
        if method != "Target.attachedToTarget" {
            return None;
        }

        let Attached { session_id, target_info } = parse(method, params)?;
        let session = parent.sibling(&session_id);
        match target_info.r#type.as_str() {
            "page" if targets.page.is_none() => {
                // The tab sets it up, and lets it run.
                targets.main_frame = target_info.target_id;
                targets.page = Some(session);
                return Some(());
            }
            "page" => {
                session.post(fetch::EnableParams::default());
                // A dialog of its own would stop its opener too.
                session.post(page::EnableParams::default());
                targets.popups.push((session.clone(), target_info.target_id));
            }
            "iframe" => {
                session.post(intercept_requests(&app.rules));
                session.post(attach_to(&["iframe", "worker"]));
            }
            kind => {
                // A dedicated worker's requests pass through its page's interception.
                if kind == "worker" {
                    session.post(network::EnableParams::default());
                    session.post(attach_to(&["worker"]));
                } else {
                    session.post(intercept_requests(&app.rules));
                }
                session.post(runtime::EnableParams {});
                if !app.rules.allow_writes {
                    session.post(AddBindingParams::new(probe::SOCKET_BINDING));
                    session.post(EvaluateParams::new(probe::SOCKET_GUARD));
                    if self.guard.is_touched() {
                        session.post(EvaluateParams::new(probe::ARM_SOCKET_GUARD));
                    }
                    targets.workers.push(session.clone());
                }
            }
        }
        session.post(RunIfWaitingForDebuggerParams {});
        Some(())
    }
}

/// Asks for a session with each new target of these kinds, before it runs.
pub(crate) fn attach_to(kinds: &[&str]) -> SetAutoAttachParams {
    let wanted =
        kinds.iter().map(|kind| FilterEntry { exclude: None, r#type: Some((*kind).to_owned()) });
    SetAutoAttachParams {
        flatten: Some(true),
        filter: Some(TargetFilter::new(wanted.collect::<Vec<_>>())),
        ..SetAutoAttachParams::new(true, true)
    }
}

/// Makes every document of a page hold back the WebSocket messages that input causes.
pub(crate) fn guard_sockets(page: &Session) {
    page.post(AddBindingParams::new(probe::SOCKET_BINDING));
    page.post(page::AddScriptToEvaluateOnNewDocumentParams::new(probe::SOCKET_GUARD));
}
