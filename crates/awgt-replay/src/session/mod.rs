//! Getting into the app, and staying in.

mod error;
mod sign_in;
mod view;

use std::collections::HashMap;
use std::fmt;

use awgt_dom::{Driver, Event, Observation, Outline, Purpose, page_pattern};
use awgt_forms::find_sign_in;
use url::Url;

pub use self::error::SessionError;
use self::view::{View, is_sign_in_address, sign_in_control};
use crate::events;

/// After this many false alarms on a page, not even a 401 or a redirect there raises another.
const FALSE_ALARMS: u8 = 3;

/// An account of the app.
#[derive(Clone, PartialEq, Eq)]
pub struct Credentials {
    /// Its name or e-mail address.
    pub user: String,
    /// Its password.
    pub password: String,
}

impl fmt::Debug for Credentials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Credentials").field("user", &self.user).finish_non_exhaustive()
    }
}

/// How a run got into the app, so that it can tell when it is out and get in again.
#[derive(Clone, Debug)]
pub struct Session {
    start: Url,
    home: Url,
    credentials: Option<Credentials>,
    /// `None` if the run never was signed in.
    signs: Option<Signs>,
    false_alarms: HashMap<String, u8>,
}

/// What the home page looks like when signed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Signs {
    offers_sign_in: bool,
    offers_sign_out: bool,
    gets_401: bool,
}

impl Signs {
    fn of(view: &View) -> Self {
        Self {
            offers_sign_in: sign_in_control(&view.page).is_some(),
            offers_sign_out: view.offers_sign_out(),
            gets_401: has_401(&view.seen.events),
        }
    }

    /// Whether the home page, as it is now, has lost these signs.
    fn are_lost(self, home: &View) -> bool {
        let now = Self::of(home);
        let is_changed = self.offers_sign_out
            || (now.offers_sign_in && !self.offers_sign_in)
            || (home.status() == 403 || is_sign_in_address(home.url()));
        home.is_closed()
            || (now.gets_401 && !self.gets_401)
            || (is_changed && !now.offers_sign_out && home.status() < 500)
    }
}

impl Session {
    /// Opens `start`, signs in if there are credentials, and has the driver keep the session. The
    /// tab is left on the home page, and the observation is that of opening it.
    ///
    /// With `expect_signed_in`, the driver was given a session, and a sign-in page is an error.
    pub async fn open(
        driver: &mut dyn Driver,
        start: Url,
        credentials: Option<Credentials>,
        expect_signed_in: bool,
    ) -> Result<(Self, Observation), SessionError> {
        let is_signed_in = credentials.is_some() || expect_signed_in;
        let view = enter(driver, &start, credentials.as_ref()).await?;
        if expect_signed_in && view.is_closed() {
            return Err(SessionError::Expired(view.url().to_string()));
        }
        let signs = is_signed_in.then(|| Signs::of(&view));
        // After a hang or a crash the tab is empty.
        let home = Some(view.url()).filter(|url| driver.in_scope(url)).unwrap_or(&start).clone();
        Ok((Self { start, home, credentials, signs, false_alarms: HashMap::new() }, view.seen))
    }

    /// Where the run starts: the start address after redirects, or where signing in led if that
    /// address is the sign-in page.
    pub fn home(&self) -> &Url {
        &self.home
    }

    /// The account's name, if there are credentials.
    pub fn user(&self) -> Option<&str> {
        self.credentials.as_ref().map(|credentials| credentials.user.as_str())
    }

    /// Whether a step suggests that the session has ended. It is cheap, and may be wrong:
    /// [`recover`](Self::recover) finds out.
    pub fn looks_signed_out(&self, page: &Outline, events: &[Event]) -> bool {
        let Some(signs) = self.signs else { return false };
        let has_form = find_sign_in(page).is_some();
        let was_sent = events::documents(events).any(|hop| matches!(hop.status, 302 | 303 | 307));
        let is_strong = (has_form && was_sent) || (!signs.gets_401 && has_401(events));
        let is_weak = has_form || (!signs.offers_sign_in && sign_in_control(page).is_some());
        let alarms = || self.false_alarms.get(&page_pattern(&page.snapshot().url)).copied();
        // The sign-in page may show its form to anybody, and still be where one is sent when out.
        (is_strong && alarms().unwrap_or(0) < FALSE_ALARMS) || (is_weak && alarms().is_none())
    }

    /// Checks the session, and gets back in if it has ended. Returns whether it had; a false alarm
    /// is remembered for the page at `seen_at`. The tab may be left anywhere.
    pub async fn recover(
        &mut self,
        driver: &mut dyn Driver,
        seen_at: &Url,
    ) -> Result<bool, SessionError> {
        let Some(signs) = self.signs else { return Ok(false) };
        if !signs.are_lost(&View::open(driver, &self.home).await?) {
            let alarms = self.false_alarms.entry(page_pattern(seen_at)).or_default();
            *alarms = alarms.saturating_add(1);
            return Ok(false);
        }
        // The page may only have dropped its cookie or token, which the driver still has.
        driver.reset().await?;
        let mut home = View::open(driver, &self.home).await?;
        if signs.are_lost(&home) {
            if self.credentials.is_some() {
                home = enter(driver, &self.start, self.credentials.as_ref()).await?;
            } else if home.is_closed() || home.way_in().is_some() {
                return Err(SessionError::Expired(home.url().to_string()));
            }
            // The home page may have changed for good, with the app's data or language.
            self.signs = Some(Signs::of(&home));
        }
        Ok(true)
    }
}

fn has_401(events: &[Event]) -> bool {
    let is_refused = |answer: &awgt_dom::Response| answer.status == 401 && answer.request.own;
    // A challenge that HTTP basic authentication then met is no refusal.
    events::document(events).is_some_and(is_refused)
        || events::responses(events)
            .any(|answer| answer.request.purpose == Purpose::Data && is_refused(answer))
}

/// Opens the app, signs in if it can, keeps the session, and returns the home page.
async fn enter(
    driver: &mut dyn Driver,
    start: &Url,
    credentials: Option<&Credentials>,
) -> Result<View, SessionError> {
    driver.set_signing_in(credentials.is_some());
    let landing = sign_in_at(driver, start, credentials).await;
    driver.set_signing_in(false);
    let home = match landing? {
        Landing::AsItWas(view) => *view,
        Landing::SignedIn(homes) => first_open(driver, &homes).await?,
    };
    driver.keep_session().await?;
    Ok(home)
}

enum Landing {
    /// Nothing had to be done, and this is the start page.
    AsItWas(Box<View>),
    /// The addresses that may be the home page, the likeliest first.
    SignedIn(Vec<Url>),
}

async fn sign_in_at(
    driver: &mut dyn Driver,
    start: &Url,
    credentials: Option<&Credentials>,
) -> Result<Landing, SessionError> {
    let view = View::open(driver, start).await?;
    check_start(&view, start, credentials.is_some())?;
    let is_challenged = events::documents(&view.seen.events).any(|hop| hop.status == 401);
    let Some(credentials) = credentials else { return Ok(Landing::AsItWas(Box::new(view))) };
    if is_challenged && view.status() != 401 && !view.has_form() {
        return Ok(Landing::AsItWas(Box::new(view)));
    }
    let has_link = view.way_in().is_some();
    let view = sign_in::reach_form(driver, view).await?;
    if view.offers_sign_out() {
        return Ok(Landing::SignedIn(vec![start.clone()]));
    }
    if !view.has_form() {
        let has_password =
            view.seen.snapshot.nodes.iter().any(|node| node.attribute("type") == Some("password"));
        if has_link || has_password || is_sign_in_address(view.url()) {
            return Err(SessionError::NoForm(view.url().to_string()));
        }
        tracing::warn!("found no sign-in form; --user serves for HTTP basic authentication alone");
        return Ok(Landing::SignedIn(vec![start.clone()]));
    }
    let form_url = view.url().clone();
    let landed = sign_in::submit(driver, view, credentials).await?.url().clone();
    // A form that answers without a redirect leaves no address to go by but the root.
    let root = landed.join("/").ok().filter(|_| landed.path() == form_url.path());
    let homes = [Some(start.clone()), Some(landed), root].into_iter().flatten();
    let (mut homes, forms): (Vec<_>, Vec<_>) = homes.partition(|url| !is_sign_in_address(url));
    homes.extend(forms);
    homes.dedup();
    Ok(Landing::SignedIn(homes))
}

async fn first_open(driver: &mut dyn Driver, homes: &[Url]) -> Result<View, SessionError> {
    for url in homes {
        let view = View::open(driver, url).await?;
        if !view.is_closed() && !matches!(view.status(), 400..500) {
            return Ok(view);
        }
    }
    Err(SessionError::NotKept(homes.first().map(Url::to_string).unwrap_or_default()))
}

fn check_start(view: &View, start: &Url, has_credentials: bool) -> Result<(), SessionError> {
    if view.page.controls().is_empty() {
        view.check_scope()?;
    }
    let status = view.status();
    let advice = match status {
        401 | 403 if view.has_form() || (has_credentials && view.way_in().is_some()) => {
            return Ok(());
        }
        401 | 403 if has_credentials => "check --user and the password",
        401 | 403 => "sign in with --user and --password-env, --storage-state or --header",
        400..500 => "check the address",
        502..=504 => "wait until the app has started",
        _ => return Ok(()),
    };
    Err(SessionError::Refused { url: start.to_string(), status, advice })
}
