//! Using a page step by step through the driver, with no explorer.

use awgt_browser::{Browser, Launch, Rules, Tab};
use awgt_dom::{Action, Driver, Event, Locator, NodeId, Outline};
use url::Url;

/// One tab, and what it showed after the last step.
pub(crate) struct Visitor {
    browser: Browser,
    tab: Tab,
    pub page: Outline,
    pub events: Vec<Event>,
}

impl Visitor {
    pub(crate) async fn open(url: Url) -> Self {
        let browser = Browser::launch(Launch { executable: None, headed: false }).await.unwrap();
        let mut tab = browser.open_tab(Rules::new(url.clone())).await.unwrap();
        let seen = tab.perform(&[Action::Open { url }.into()]).await.unwrap();
        Self { browser, tab, page: Outline::new(seen.snapshot), events: seen.events }
    }

    pub(crate) async fn perform(&mut self, action: Action) {
        let seen = self.tab.perform(&[action.into()]).await.unwrap();
        assert_eq!(seen.miss, None);
        self.page = Outline::new(seen.snapshot);
        self.events.extend(seen.events);
    }

    pub(crate) async fn click(&mut self, name: &str) {
        self.perform(Action::Click { target: self.control(name) }).await;
    }

    /// The names of the controls that can be used now.
    pub(crate) fn controls(&self) -> Vec<&str> {
        self.page.controls().iter().map(|control| control.name.as_str()).collect()
    }

    pub(crate) fn control(&self, name: &str) -> Locator {
        let control = self.page.controls().iter().find(|control| control.name == name);
        let control = control.unwrap_or_else(|| panic!("no {name:?} in {:?}", self.controls()));
        self.page.locator(control.node)
    }

    #[track_caller]
    pub(crate) fn assert_shows(&self, words: &str) {
        let text = self.page.text(NodeId(0));
        assert!(text.contains(words), "no {words:?} in {text:?}; events: {:#?}", self.events);
    }

    /// Closes the browser, and asserts that the page neither threw nor hung.
    pub(crate) async fn leave(self) {
        self.browser.close().await;
        let is_trouble = |event: &Event| {
            matches!(event, Event::Exception(_) | Event::Rejection(_) | Event::Hang | Event::Crash)
        };
        assert!(!self.events.iter().any(is_trouble), "{:#?}", self.events);
    }
}
