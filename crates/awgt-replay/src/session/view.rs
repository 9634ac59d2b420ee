//! A page as the session sees it: does it let us in?

use std::collections::HashSet;
use std::time::Duration;

use awgt_dom::{
    Action, BlockReason, Control, ControlKind, Driver, Intent, Node, Observation, Outline, Purpose,
    Step,
};
use awgt_forms::find_sign_in;
use tokio::time::sleep;
use url::Url;

use super::SessionError;
use crate::{events, messages};

/// The pause between two looks at a page that is not ready, and how many looks it gets.
const PAUSE: Duration = Duration::from_millis(100);
pub(super) const BRIEFLY: u32 = 20;
pub(super) const PATIENTLY: u32 = 80;

pub(super) struct View {
    pub(super) seen: Observation,
    pub(super) page: Outline,
}

impl View {
    pub(super) async fn after(
        driver: &mut dyn Driver,
        steps: &[Step],
    ) -> Result<Self, SessionError> {
        let seen = driver.perform(steps).await?;
        Ok(Self { page: Outline::new(seen.snapshot.clone()), seen })
    }

    /// Opens an address, and waits out a development server that is still starting.
    pub(super) async fn open(driver: &mut dyn Driver, url: &Url) -> Result<Self, SessionError> {
        let open = [Action::Open { url: url.clone() }.into()];
        let mut view = Self::after(driver, &open).await?;
        for _ in 0..BRIEFLY {
            if !matches!(view.status(), 502..=504) {
                break;
            }
            sleep(2 * PAUSE).await;
            view = Self::after(driver, &open).await?;
        }
        // An app that draws late has not yet said whether it lets us in.
        let is_drawn = |view: &Self| {
            !view.page.is_blank()
                || view.status() != 200
                || view.seen.events.iter().any(|event| events::script_error(event).is_some())
        };
        let view = view.until(driver, BRIEFLY, is_drawn).await?;
        view.until(driver, PATIENTLY, |view| !view.is_splash()).await
    }

    /// Whether the page offers nothing and says that it is busy, as while a worker starts.
    fn is_splash(&self) -> bool {
        let busy = regex!(r"(?i)^\W*(?:loading|please wait)\b|(?:\.\.\.|…)\s*$");
        let is_gauge = |node: &Node| {
            node.tag == "progress"
                || node.attribute("role") == Some("progressbar")
                || node.attribute("aria-busy") == Some("true")
        };
        self.status() == 200
            && self.page.controls().iter().all(|control| control.guessed)
            && (self.texts().any(|text| busy.is_match(text))
                || self.seen.snapshot.nodes.iter().any(is_gauge))
    }

    /// Looks again until the page is ready or the looks are used up. Steps and events add up.
    pub(super) async fn until(
        mut self,
        driver: &mut dyn Driver,
        looks: u32,
        is_ready: impl Fn(&Self) -> bool + Send,
    ) -> Result<Self, SessionError> {
        for _ in 0..looks {
            if is_ready(&self) {
                break;
            }
            sleep(PAUSE).await;
            let Self { seen, page } = Self::after(driver, &[]).await?;
            self.seen.events.extend(seen.events);
            (self.seen.snapshot, self.page) = (seen.snapshot, page);
        }
        Ok(self)
    }

    pub(super) fn url(&self) -> &Url {
        &self.seen.snapshot.url
    }

    /// The document's status, or 200 if none was loaded.
    pub(super) fn status(&self) -> u16 {
        events::document(&self.seen.events).map_or(200, |page| page.status)
    }

    pub(super) fn has_form(&self) -> bool {
        find_sign_in(&self.page).is_some()
    }

    /// Whether the page offers to sign out, if only in a closed menu.
    pub(super) fn offers_sign_out(&self) -> bool {
        self.page.controls().iter().any(|control| control.intent == Intent::SignOut)
            || self.hidden_links().any(|url| Intent::of_url(&url) == Intent::SignOut)
    }

    /// Whether the page wants a sign-in before it shows more.
    pub(super) fn is_closed(&self) -> bool {
        self.status() == 401 || (self.has_form() && !self.offers_sign_out())
    }

    /// The step that leads to the sign-in form.
    pub(super) fn way_in(&self) -> Option<Step> {
        let click = sign_in_control(&self.page)
            .map(|control| Action::Click { target: self.page.locator(control.node) });
        let hidden =
            || self.hidden_links().find(is_sign_in_address).map(|url| Action::Open { url });
        click.or_else(hidden).map(Step::from)
    }

    fn hidden_links(&self) -> impl Iterator<Item = Url> {
        self.seen.snapshot.hidden_links.iter().filter_map(|link| self.url().join(link).ok())
    }

    /// An error if the driver kept the page from going, or posting, to another origin.
    pub(super) fn check_scope(&self) -> Result<(), SessionError> {
        let blocked = events::blocks(&self.seen.events)
            .filter(|blocked| blocked.reason == BlockReason::Scope)
            .map(|blocked| &blocked.request)
            .find(|request| request.purpose == Purpose::Page || is_authentication(&request.url));
        blocked.map_or(Ok(()), |request| {
            Err(SessionError::OutOfScope(request.url.origin().ascii_serialization()))
        })
    }

    /// The words that this page has and the earlier one had not.
    pub(super) fn news(&self, earlier: &Self) -> String {
        let old: HashSet<_> = earlier.texts().collect();
        let new: Vec<_> = self.texts().filter(|text| !old.contains(text)).collect();
        messages::one_line(&new.join(" "), 300)
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.seen.snapshot.nodes.iter().filter(|node| node.is_text()).map(|node| node.text.as_str())
    }
}

/// A link or button that says "sign in", or else a link to such an address.
pub(super) fn sign_in_control(page: &Outline) -> Option<&Control> {
    let says_so = regex!(
        r"(?i)^\W*(?:(?:log|sign)[ -]?(?:in|on)\b|anmelden|einloggen|se connecter|connexion",
        r"|iniciar sesi[oó]n|acceder|accedi|entrar|inloggen|logga in|zaloguj|войти|вход",
        r"|登录|登入|ログイン|로그인)",
    );
    let controls = || page.controls().iter();
    let is_named = |control: &&Control| {
        matches!(control.kind, ControlKind::Link(_) | ControlKind::Button)
            && control.name.len() < 40
            && says_so.is_match(&control.name)
            && !control.name.contains(" with ")
    };
    let leads_there = |control: &&Control| matches!(&control.kind, ControlKind::Link(url) if is_sign_in_address(url));
    controls().find(is_named).or_else(|| controls().find(leads_there))
}

pub(super) fn is_sign_in_address(url: &Url) -> bool {
    let last =
        regex!(r"(?i)(?:^|/)(?:(?:log|sign)[-_]?(?:in|on)|authenticate)(?:\.\w+)?/?(?:$|\?)");
    last.is_match(url.path()) || url.fragment().is_some_and(|route| last.is_match(route))
}

/// Tells a sign-in request from the analytics that a page posts elsewhere at the same time.
fn is_authentication(url: &Url) -> bool {
    regex!(r"(?i)log[-_]?in|sign[-_]?in|auth|token|session|graphql").is_match(url.path())
}
