//! A [`Driver`] whose app is one Rust closure, for tests that need no browser.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use async_trait::async_trait;
use awgt_dom::{
    Action, BlockReason, Blocked, Driver, DriverError, Event, Miss, Observation, Purpose, Request,
    Response, ScriptError, Snapshot, Step, Traits,
};
use url::Url;

/// Named values.
pub type Values = BTreeMap<String, String>;

/// One action as the app sees it. The app changes what it likes, and returns the page's HTML.
pub struct Turn {
    /// The page's address.
    pub url: Url,
    /// What was done. A followed link or redirect comes as an [`Action::Open`].
    pub action: Action,
    /// The `id`, or else the `name`, of the element that it was done to.
    pub target: String,
    /// What the page holds until the next load. Each field's value is here, under its `target`.
    pub page: Values,
    /// What the tab holds until it is reset.
    pub cookies: Values,
    /// What the server holds for all tabs.
    pub data: Values,
    /// The status of the page that is being loaded.
    pub status: u16,
    /// What the driver will report.
    pub events: Vec<Event>,
    /// What the driver will fail with, in place of reporting anything.
    pub fault: Option<DriverError>,
    next: Option<Url>,
    may_write: bool,
}

impl Turn {
    /// Whether the page is being loaded.
    pub fn is_load(&self) -> bool {
        self.action.url().is_some()
    }

    /// Whether this is a click on the element with this id.
    pub fn clicked(&self, id: &str) -> bool {
        matches!(self.action, Action::Click { .. }) && self.target == id
    }

    /// Loads another page instead; during a load, that is a redirect.
    pub fn go(&mut self, address: &str) {
        self.next = self.url.join(address).ok();
    }

    /// Reports an uncaught exception.
    pub fn throw(&mut self, message: &str) {
        self.events.push(Event::Exception(ScriptError { message: message.into(), stack: vec![] }));
    }

    /// Reports a `fetch` with this answer. Returns false if it is a write, and was held back.
    pub fn fetch(&mut self, method: &str, address: &str, status: u16) -> bool {
        let url = self.url.join(address).unwrap_or_else(|_| self.url.clone());
        let request = Request { method: method.into(), url, purpose: Purpose::Data, own: true };
        let is_sent = self.may_write || method == "GET";
        self.events.push(if is_sent {
            answer(request, status)
        } else {
            Event::Blocked(Blocked { request, reason: BlockReason::Write })
        });
        is_sent
    }
}

fn answer(request: Request, status: u16) -> Event {
    Event::Response(Response { request, status, reason: String::new(), excerpt: String::new() })
}

/// What all tabs of an app share.
#[derive(Debug, Default)]
pub struct Backend {
    /// See [`Turn::data`].
    pub data: Values,
    /// Source maps, by their script's address.
    pub source_maps: Values,
    /// Every step that any tab has carried out.
    pub steps: Vec<Step>,
    /// How often a tab was forked.
    pub forks: usize,
    /// How often a tab was reset.
    pub resets: usize,
    fault: Option<DriverError>,
}

/// A tab on a simulated app at [`SimulatedApp::ORIGIN`]. A clone is another tab in the same state.
///
/// Links are followed and fields keep their values without the app's help. An app that reports
/// [`Event::Hang`] or [`Event::Crash`] loses its page, as in a browser.
#[derive(Clone)]
pub struct SimulatedApp {
    app: Arc<dyn Fn(&mut Turn) -> String + Send + Sync>,
    backend: Arc<Mutex<Backend>>,
    snapshot: Arc<Snapshot>,
    page: Values,
    cookies: Values,
    kept: Values,
    read_only: bool,
    signing_in: bool,
}

impl SimulatedApp {
    /// Where the app pretends to be. Nothing is ever sent there.
    pub const ORIGIN: &str = "http://app.test";

    /// An empty tab that allows writes.
    pub fn new(app: impl Fn(&mut Turn) -> String + Send + Sync + 'static) -> Self {
        Self {
            app: Arc::new(app),
            backend: Arc::default(),
            snapshot: empty_tab(),
            page: Values::new(),
            cookies: Values::new(),
            kept: Values::new(),
            read_only: false,
            signing_in: false,
        }
    }

    /// Holds back each [`Turn::fetch`] but a `GET`.
    #[must_use]
    pub fn read_only(self) -> Self {
        Self { read_only: true, ..self }
    }

    /// The address of a path of the app.
    ///
    /// # Panics
    /// If that makes no address.
    pub fn url(path: &str) -> Url {
        format!("{}{path}", Self::ORIGIN).parse().expect("a valid path")
    }

    /// The server's side, to look at or to change.
    pub fn backend(&self) -> MutexGuard<'_, Backend> {
        self.backend.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn act(&mut self, action: &Action, events: &mut Vec<Event>) -> Result<(), Miss> {
        let mut next = action.url().cloned();
        let mut target = String::new();
        if let Some(locator) = action.target() {
            let snapshot = Arc::clone(&self.snapshot);
            let id = locator.resolve(&snapshot).ok_or_else(|| Miss::NotFound(locator.clone()))?;
            let node = &snapshot.nodes[id.index()];
            if node.traits.intersects(Traits::COVERED | Traits::DISABLED) {
                return Err(Miss::Unusable(locator.clone()));
            }
            node.attribute("id").or(node.attribute("name")).unwrap_or("").clone_into(&mut target);
            match action {
                Action::Fill { text, .. } | Action::Select { option: text, .. } => {
                    self.page.insert(target.clone(), text.clone());
                }
                Action::Click { .. } => {
                    let href = node.attribute("href").filter(|href| *href != "#");
                    next = href.and_then(|href| snapshot.url.join(href).ok());
                }
                _ => {}
            }
        }
        if next.is_none() {
            next = self.turn(self.snapshot.url.clone(), action.clone(), target, events);
        }
        while let Some(url) = next.take() {
            if self.in_scope(&url) {
                self.page.clear();
                next = self.turn(url.clone(), Action::Open { url }, String::new(), events);
            } else {
                let request = Request { own: false, ..page_request(url) };
                events.push(Event::Blocked(Blocked { request, reason: BlockReason::Scope }));
            }
        }
        Ok(())
    }

    /// Lets the app act, and returns where it wants to go next.
    fn turn(
        &mut self,
        url: Url,
        action: Action,
        target: String,
        events: &mut Vec<Event>,
    ) -> Option<Url> {
        let mut turn = Turn {
            url,
            action,
            target,
            page: std::mem::take(&mut self.page),
            cookies: std::mem::take(&mut self.cookies),
            data: std::mem::take(&mut self.backend().data),
            status: 200,
            events: Vec::new(),
            fault: None,
            next: None,
            may_write: !self.read_only || self.signing_in,
        };
        let html = (self.app)(&mut turn);
        if turn.is_load() {
            let status = if turn.next.is_some() { 302 } else { turn.status };
            events.push(answer(page_request(turn.url.clone()), status));
        }
        if turn.events.iter().any(|event| matches!(event, Event::Hang | Event::Crash)) {
            self.snapshot = empty_tab();
        } else if turn.next.is_none() {
            self.snapshot = crate::snapshot(turn.url.as_str(), &html);
        }
        events.extend(turn.events);
        (self.page, self.cookies) = (turn.page, turn.cookies);
        self.backend().data = turn.data;
        self.backend().fault = turn.fault;
        self.show_values();
        turn.next
    }

    fn show_values(&mut self) {
        for node in &mut Arc::make_mut(&mut self.snapshot).nodes {
            let key = node.attribute("id").or(node.attribute("name"));
            let value = key.and_then(|key| self.page.get(key));
            if let Some(value) = value.filter(|_| matches!(&*node.tag, "input" | "textarea")) {
                node.traits.set(Traits::FILLED, !value.is_empty());
                if node.attribute("type") != Some("password") {
                    node.text = value.into();
                }
            }
        }
    }

    fn clear(&mut self) {
        (self.snapshot, self.page, self.cookies) = (empty_tab(), Values::new(), self.kept.clone());
    }
}

fn page_request(url: Url) -> Request {
    Request { method: "GET".into(), url, purpose: Purpose::Page, own: true }
}

fn empty_tab() -> Arc<Snapshot> {
    Snapshot::empty("about:blank".parse().expect("a valid address"))
}

#[async_trait]
impl Driver for SimulatedApp {
    async fn perform(&mut self, steps: &[Step]) -> Result<Observation, DriverError> {
        let (mut done, mut events, mut miss) = (Vec::new(), Vec::new(), None);
        for step in steps {
            miss = self.act(&step.action, &mut events).err();
            if let Some(fault) = self.backend().fault.take() {
                return Err(fault);
            }
            if miss.is_some() {
                break;
            }
            done.push(step.clone());
        }
        self.backend().steps.extend_from_slice(&done);
        Ok(Observation { steps: done, miss, events, snapshot: Arc::clone(&self.snapshot) })
    }

    async fn reset(&mut self) -> Result<(), DriverError> {
        self.backend().resets += 1;
        self.clear();
        Ok(())
    }

    async fn keep_session(&mut self) -> Result<(), DriverError> {
        self.kept = self.cookies.clone();
        Ok(())
    }

    async fn fork(&mut self) -> Result<Box<dyn Driver>, DriverError> {
        self.backend().forks += 1;
        let mut fork = self.clone();
        fork.clear();
        Ok(Box::new(fork))
    }

    fn set_signing_in(&mut self, signing_in: bool) {
        self.signing_in = signing_in;
    }

    /// A simulated hang takes no time, so there is nothing to limit.
    fn set_hang_limit(&mut self, _: Option<Duration>) {}

    fn in_scope(&self, url: &Url) -> bool {
        url.origin().ascii_serialization() == Self::ORIGIN
    }

    /// The start and end markers of a JPEG, with no picture between them.
    async fn screenshot(&mut self) -> Result<Vec<u8>, DriverError> {
        Ok(vec![0xff, 0xd8, 0xff, 0xd9])
    }

    async fn source_map(&mut self, script: &Url) -> Option<String> {
        self.backend().source_maps.get(script.as_str()).cloned()
    }
}
