//! Waiting for a page to settle, and looking at it.

use std::sync::Arc;
use std::time::Duration;

use awgt_dom::{Event, Purpose, Snapshot};
use base64::prelude::{BASE64_STANDARD, Engine};
use chromiumoxide::cdp::browser_protocol::network::GetResponseBodyParams;
use tokio::time::{Instant, timeout};

use super::{Fault, Tab};
use crate::probe::{self, Walk};

/// A page may redirect by script, or load its modules one after another, for ever.
const MOST_ROUNDS: usize = 12;
/// A document that never ends, or whose scripts may not run, never says that it has settled.
const SETTLE_LIMIT: Duration = Duration::from_secs(25);
const SCRIPT_START: Duration = Duration::from_millis(25);
const BODY_PATIENCE: Duration = Duration::from_millis(300);
const MOST_EXCERPTS: usize = 4;
const LONGEST_EXCERPT: usize = 600;
const LONGEST_MESSAGE: usize = 2000;

impl Tab {
    pub(super) async fn observe(&mut self) -> Result<(), Fault> {
        let monitor = Arc::clone(&self.context.monitor);
        let changes_page =
            |purpose| matches!(purpose, Purpose::Script | Purpose::Style | Purpose::Frame);
        for _ in 0..MOST_ROUNDS {
            self.context.arrival().await?;
            monitor.wait(|state| state.network.due(changes_page).filter(|_| !state.dead)).await;
            let documents = monitor.state().network.documents;
            let unreachable = monitor.state().network.unreachable.clone();
            if let Some(mut url) = unreachable {
                self.app.redactor.lock().url(&mut url);
                self.snapshot = Snapshot::empty(url);
                return Ok(());
            }

            let call = format!(
                "{}{handle}?.showUnrendered({});{handle}?.observe({:?}) ?? ''",
                self.arm_sockets(),
                self.hidden_fields,
                self.lessons.ignored(),
                handle = probe::HANDLE,
            );
            let asked = Instant::now();
            let Ok(answer) = timeout(SETTLE_LIMIT, self.context.evaluate(call)).await else {
                break;
            };
            let Some(json) = answer?.filter(|json| json != "null") else { continue };
            let moved_on = {
                let network = &mut monitor.state().network;
                // The probe cannot see a module that is being imported. A new document's own scripts
                // it has waited for, so there only the latest may not have run.
                let is_unseen = |at: Instant| {
                    at > asked && (self.snapshot_of == documents || at.elapsed() < SCRIPT_START)
                };
                network.last_script.is_some_and(is_unseen)
                    || network.documents != documents
                    || network.navigation.due().is_some()
                    || network.due(changes_page).is_some()
            };
            if !moved_on {
                self.learn_issued_tokens().await;
                self.adopt(&json);
                // Only so that a broken image is laid to this step.
                monitor.wait(|state| state.network.due(|purpose| purpose == Purpose::Media)).await;
                return Ok(());
            }
        }
        self.look().await
    }

    /// Takes a snapshot of the page as it is, settled or not.
    async fn look(&mut self) -> Result<(), Fault> {
        let json = self.context.evaluate(format!("{}.look()", probe::HANDLE)).await?;
        self.adopt(&json.unwrap_or_default());
        Ok(())
    }

    fn adopt(&mut self, json: &str) {
        let address = self.context.monitor.state().network.address.clone();
        self.snapshot_of = self.context.monitor.state().network.documents;
        let mut snapshot = match (serde_json::from_str::<Walk>(json), &address) {
            (Ok(walk), Some(_)) => {
                let mut state = self.context.monitor.state();
                state.stored.after_input |= walk.stored_after_input;
                if walk.missed_opener {
                    state.events.retain(|(event, _)| !reads_null(event));
                }
                walk.into_snapshot(&mut self.lessons)
            }
            // The tab's own empty page, or one in which the probe cannot run.
            _ => Arc::unwrap_or_clone(Snapshot::empty(address.unwrap_or_else(super::nowhere))),
        };
        self.app.redactor.lock().snapshot(&mut snapshot, json);
        self.snapshot = Arc::new(snapshot);
    }

    /// An app may show a token that it was given before it stores or sends it.
    async fn learn_issued_tokens(&self) {
        let issuers = std::mem::take(&mut self.context.monitor.state().network.token_issuers);
        for request in issuers.iter().take(MOST_EXCERPTS) {
            let body = self.body_of(request).await.unwrap_or_default();
            self.app.redactor.lock().learn_named("", &body);
        }
    }

    /// What has happened since the last call, redacted.
    pub(super) async fn take_events(&mut self) -> Vec<Event> {
        let mut recorded = std::mem::take(&mut self.context.monitor.state().events);
        let server_errors = recorded.iter_mut().filter_map(|recorded| match recorded {
            (Event::Response(response), Some(id)) if response.status >= 500 => Some((response, id)),
            _ => None,
        });
        for (response, id) in server_errors.take(MOST_EXCERPTS) {
            response.excerpt = self.body_of(id).await.unwrap_or_default();
        }

        let mut redactor = self.app.redactor.lock();
        let redacted = recorded.into_iter().map(|(mut event, _)| {
            // Cut after redaction, since half a secret would not be found.
            redactor.event(&mut event);
            let shorten =
                |text: &mut String, longest| text.truncate(text.floor_char_boundary(longest));
            match &mut event {
                Event::Response(response) => shorten(&mut response.excerpt, LONGEST_EXCERPT),
                Event::Exception(error) | Event::Rejection(error) | Event::ConsoleError(error) => {
                    shorten(&mut error.message, LONGEST_MESSAGE);
                }
                _ => {}
            }
            event
        });
        redacted.collect()
    }

    async fn body_of(&self, request: &str) -> Option<String> {
        let due = Instant::now() + BODY_PATIENCE;
        self.context.monitor.wait(|state| state.network.is_loading(request).then_some(due)).await;
        let answer = self.context.page.call(GetResponseBodyParams::new(request.to_owned()));
        let answer = timeout(BODY_PATIENCE, answer).await.ok()?.ok()?;
        if answer.base64_encoded {
            String::from_utf8(BASE64_STANDARD.decode(answer.body).ok()?).ok()
        } else {
            Some(answer.body)
        }
    }
}

/// Whether it is the error of a script that expected an object and got `null`.
fn reads_null(event: &Event) -> bool {
    matches!(event, Event::Exception(error) | Event::Rejection(error) if error.message.contains("properties of null"))
}
