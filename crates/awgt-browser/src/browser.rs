//! A browser that awgt started or connected to.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use chromiumoxide::cdp::browser_protocol::browser::GetVersionParams;
use serde::Deserialize;
use tokio::sync::Mutex;
use tokio::time::timeout;
use url::{Position, Url};

use crate::cdp::Session;
use crate::monitor::attach_to;
use crate::process::Process;
use crate::{BrowserError, Rules, Tab, locate};

const LAUNCH_LIMIT: Duration = Duration::from_secs(20);
const CONNECT_LIMIT: Duration = Duration::from_secs(10);

/// How to start a browser.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// The program. `None` looks for one as [`find_browser`] does.
    pub executable: Option<PathBuf>,
    /// Whether to show a window.
    pub headed: bool,
}

/// The browser that `AWGT_BROWSER` names, else an installed headless shell, Chrome, Chromium or Edge.
pub fn find_browser() -> Result<PathBuf, BrowserError> {
    locate::installed().ok_or(BrowserError::NotFound)
}

/// A running browser. Clones share it, and one that awgt started ends with the last of them.
#[derive(Clone)]
pub struct Browser(Arc<Shared>);

struct Shared {
    source: Source,
    live: Mutex<Option<Live>>,
}

enum Source {
    Program { path: PathBuf, headed: bool },
    Address(String),
}

struct Live {
    session: Session,
    process: Option<Process>,
}

impl Browser {
    /// Starts a browser with a profile of its own.
    pub async fn launch(Launch { executable, headed }: Launch) -> Result<Self, BrowserError> {
        let path = match executable {
            Some(path) => path,
            None if headed => locate::installed_with_window().ok_or(BrowserError::NotFound)?,
            None => find_browser()?,
        };
        Self::start(Source::Program { path, headed }).await
    }

    /// Connects to a running browser by its `ws://` address, or by the `http://` one of its
    /// debugging port. Its own tabs and cookies are left alone.
    pub async fn connect(address: &str) -> Result<Self, BrowserError> {
        Self::start(Source::Address(address.to_owned())).await
    }

    async fn start(source: Source) -> Result<Self, BrowserError> {
        let live = Mutex::new(Some(source.start().await?));
        Ok(Self(Arc::new(Shared { source, live })))
    }

    /// Opens an empty tab in a fresh context.
    pub async fn open_tab(&self, rules: Rules) -> Result<Tab, BrowserError> {
        Tab::open(self.clone(), rules).await
    }

    /// Ends a browser that was launched, and disconnects from any other. Its tabs fail from then on.
    pub async fn close(self) {
        if let Some(Live { session, process }) = self.0.live.lock().await.take() {
            session.close();
            if let Some(process) = process {
                process.end().await;
            }
        }
    }

    /// The browser's session. A browser that has died is started again.
    pub(crate) async fn session(&self) -> Result<Session, BrowserError> {
        let mut live = self.0.live.lock().await;
        let live = live.as_mut().ok_or(crate::cdp::CdpError::Closed)?;
        if live.session.is_closed() {
            tracing::warn!("the browser died; starting it again");
            *live = self.0.source.start().await?;
        }
        Ok(live.session.clone())
    }
}

impl Source {
    async fn start(&self) -> Result<Live, BrowserError> {
        let live = match self {
            Self::Program { path, headed } => {
                let (mut process, session) = Process::start(path, *headed).await?;
                let greeting = timeout(LAUNCH_LIMIT, session.call(GetVersionParams {})).await;
                let Ok(Ok(version)) = greeting else {
                    let reason = process.explain_silence().await;
                    return Err(BrowserError::Launch { path: path.clone(), reason });
                };
                tracing::debug!(path = %path.display(), version.product, "started the browser");
                Live { session, process: Some(process) }
            }
            Self::Address(address) => {
                let connected = timeout(CONNECT_LIMIT, connect(address)).await;
                let session = connected
                    .unwrap_or_else(|_| Err("no answer".into()))
                    .map_err(|reason| connect_error(address, &*reason))?;
                Live { session, process: None }
            }
        };
        live.session.call(attach_to(&["page", "service_worker", "shared_worker"])).await?;
        Ok(live)
    }
}

type AnyError = Box<dyn std::error::Error + Send + Sync>;

async fn connect(address: &str) -> Result<Session, AnyError> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Version {
        web_socket_debugger_url: String,
    }

    // It fails only if the program has chosen a provider already.
    #[expect(deprecated, reason = "the default provider takes minutes of C to build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    if address.starts_with("ws") {
        return Ok(Session::over_websocket(address).await?);
    }
    let address = if address.contains("://") { address } else { &format!("http://{address}") };
    let page = Url::parse(address)?.join("/json/version")?;
    let client = reqwest::Client::builder().no_proxy().tls_certs_only([]).build()?;
    let answer = client.get(page).send().await.map_err(reqwest::Error::without_url)?;
    let version: Version = serde_json::from_slice(&answer.bytes().await?)
        .map_err(|_| "what answers there is no browser")?;
    Ok(Session::over_websocket(&version.web_socket_debugger_url).await?)
}

/// Hosted browsers take their key in the address, so only its host is named.
fn connect_error(address: &str, reason: &(dyn std::error::Error + 'static)) -> BrowserError {
    let address = Url::parse(address).map_or_else(
        |_| "the --cdp address".to_owned(),
        |url| format!("{}://{}", url.scheme(), &url[Position::BeforeHost..Position::AfterPort]),
    );
    let cause =
        std::iter::successors(Some(reason), |error| error.source()).last().unwrap_or(reason);
    BrowserError::Connect { address, reason: cause.to_string() }
}
