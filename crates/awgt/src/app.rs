//! The app under test, and how to get into it.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use async_trait::async_trait;
use awgt_browser::{Account, Browser, Launch, Rules, StorageState, Tab};
use awgt_demo::Demo;
use awgt_dom::{Driver, Observation};
use awgt_replay::{Credentials, Reset, ResetCommand, ResetError, Session};
use awgt_run::Settings;
use percent_encoding::percent_decode_str;
use url::Url;

use crate::cli::BrowserFlags;
use crate::signals::Interrupts;
use crate::terminal;

/// An address and the browser flags, checked and ready to use.
pub(crate) struct App {
    /// What the journal may keep of this.
    pub settings: Settings,
    pub reset: Option<Arc<dyn Reset>>,
    /// Whether a tab follows which code runs, from its first page on.
    pub coverage: bool,
    rules: Rules,
    flags: BrowserFlags,
}

/// A tab that is signed in and shows the app's home page.
pub(crate) struct Visit {
    pub tab: Tab,
    pub session: Session,
    pub first: Observation,
}

impl App {
    /// The user's app. An account in the address is taken out of it.
    pub(crate) fn at(mut url: Url, flags: &BrowserFlags) -> Result<Self> {
        let account = account(&url, flags)?;
        // These fail only for an address without a host, which has no account either.
        let _ = (url.set_username(""), url.set_password(None));
        Self::new(url, account, flags)
    }

    /// The bundled app, which runs until this is dropped. It brings its own account and reset.
    pub(crate) async fn demo(mut flags: BrowserFlags) -> Result<Self> {
        let demo = Demo::start().await?;
        (flags.password_env, flags.storage_state, flags.reset) = (None, None, None);
        flags.allow_writes.get_or_insert(true);
        let account =
            Account { user: awgt_demo::USER.into(), password: awgt_demo::PASSWORD.into() };
        let mut app = Self::new(demo.url().parse()?, Some(account), &flags)?;
        app.settings.demo = true;
        app.reset = Some(Arc::new(DemoReset(demo)));
        Ok(app)
    }

    fn new(url: Url, account: Option<Account>, flags: &BrowserFlags) -> Result<Self> {
        let rules = Rules {
            allow_writes: flags.allow_writes.unwrap_or(false),
            allow_origins: flags.allow_origin.clone(),
            allow_requests: flags.allow_request.clone(),
            headers: flags
                .header
                .iter()
                .map(|header| header.parse())
                .collect::<Result<_, _>>()
                .context("--header")?,
            account,
            storage_state: flags.storage_state.as_deref().map(StorageState::read).transpose()?,
            insecure: flags.insecure,
            ..Rules::new(url.clone())
        };
        let settings = Settings {
            allow_writes: rules.allow_writes,
            allow_origins: rules.allow_origins.clone(),
            allow_requests: rules.allow_requests.iter().map(ToString::to_string).collect(),
            user: rules.account.as_ref().map(|account| account.user.clone()),
            password_env: flags.password_env.clone(),
            storage_state: flags.storage_state.as_deref().map(from_anywhere),
            header_names: rules.headers.iter().map(|header| header.name.clone()).collect(),
            reset: flags.reset.clone(),
            insecure: rules.insecure,
            browser: flags.browser.as_deref().map(from_anywhere),
            ..Settings::new(url)
        };
        Ok(Self {
            settings,
            reset: flags.reset.clone().map(|it| Arc::new(ResetCommand::new(it)) as Arc<dyn Reset>),
            coverage: false,
            rules,
            flags: flags.clone(),
        })
    }

    /// Gets a browser, signs in, does the work, and closes the browser whatever came of it.
    pub(crate) async fn visit<T>(
        &self,
        interrupts: &Interrupts,
        work: impl AsyncFnOnce(Visit) -> Result<T>,
    ) -> Result<T> {
        let browser = interrupts.unless_stopped(open_browser(&self.flags)).await?;
        let outcome = match interrupts.unless_stopped(self.enter(&browser)).await {
            Ok(visit) => work(visit).await,
            Err(error) => Err(error),
        };
        browser.close().await;
        outcome
    }

    /// Opens a tab and signs in.
    pub(crate) async fn enter(&self, browser: &Browser) -> Result<Visit> {
        let Rules { start, account, storage_state, .. } = &self.rules;
        let credentials =
            account.clone().map(|Account { user, password }| Credentials { user, password });
        let mut tab = browser.open_tab(self.rules.clone()).await?;
        if self.coverage {
            tab.start_coverage();
        }
        let opened = Session::open(&mut tab, start.clone(), credentials, storage_state.is_some());
        let (session, first) = opened.await.map_err(|error| without_query(&error, start))?;
        Ok(Visit { tab, session, first })
    }
}

/// Starts the browser that the flags name, or connects to it.
pub(crate) async fn open_browser(flags: &BrowserFlags) -> Result<Browser> {
    let launch = Launch { executable: flags.browser.clone(), headed: flags.headed };
    Ok(match &flags.cdp {
        Some(address) => Browser::connect(address).await?,
        None => Browser::launch(launch).await?,
    })
}

/// An error that may quote an address as it was typed, less its query, which may hold a token.
pub(crate) fn without_query(error: &dyn Error, url: &Url) -> anyhow::Error {
    let query = url.query().filter(|query| !query.is_empty());
    let cause = terminal::causes(error);
    anyhow!(query.map_or(cause.clone(), |it| cause.replace(&format!("?{it}"), "?…")))
}

/// The account that the flags name, or else the address.
fn account(url: &Url, flags: &BrowserFlags) -> Result<Option<Account>> {
    let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let in_url = Some(url.username()).filter(|user| !user.is_empty()).map(decode);
    if let (Some(user), Some(password)) = (in_url.clone(), url.password()) {
        return Ok(Some(Account { user, password: decode(password) }));
    }
    match (in_url.or_else(|| flags.user.clone()), &flags.password_env) {
        (None, None) => Ok(None),
        (None, Some(_)) => bail!("--password-env needs --user NAME"),
        (Some(user), None) => {
            bail!("--user {user} needs --password-env VAR, the variable that holds the password")
        }
        (Some(user), Some(variable)) => {
            let password = std::env::var(variable).ok().filter(|password| !password.is_empty());
            let password = password.with_context(|| {
                format!("the variable {variable} is not set; export it with the password of {user}")
            })?;
            Ok(Some(Account { user, password }))
        }
    }
}

/// A path that a replay in another working directory can use. A command's bare name stays as it is.
fn from_anywhere(path: &Path) -> PathBuf {
    std::path::absolute(path).ok().filter(|path| path.exists()).unwrap_or_else(|| path.to_owned())
}

struct DemoReset(Demo);

#[async_trait]
impl Reset for DemoReset {
    async fn reset(&self) -> Result<(), ResetError> {
        self.0.reset();
        Ok(())
    }
}
