//! The boundary between awgt's logic and a browser.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use url::Url;

use crate::{CodeRun, Event, LiveRouter, Locator, Script, Snapshot, Step};

/// One tab with cookies and storage of its own.
///
/// Nothing that a driver returns holds a secret, the text of scripts aside. Where one stood, there is a placeholder that
/// starts with [`REDACTED`], which the same driver turns back when it is given in a step.
#[async_trait]
pub trait Driver: Send {
    /// Carries out the steps in order, waits until the page has settled, and looks at it.
    ///
    /// Between steps it waits only as long as it needs to find the next target, so give it a form's
    /// fields together and anything else alone. With no steps it only waits and looks.
    async fn perform(&mut self, steps: &[Step]) -> Result<Observation, DriverError>;

    /// Throws the page away, and puts cookies and storage back as they were at the last
    /// [`keep_session`](Self::keep_session), or at the start. The tab is then empty.
    async fn reset(&mut self) -> Result<(), DriverError>;

    /// Makes the present cookies and storage those that [`reset`](Self::reset) and
    /// [`fork`](Self::fork) start from.
    async fn keep_session(&mut self) -> Result<(), DriverError>;

    /// Gives the kept session the present cookies that scripts cannot write, since servers rotate
    /// those.
    async fn renew_session(&mut self) -> Result<(), DriverError> {
        Ok(())
    }

    /// Another empty tab in a fresh context, with the same rules and the kept session.
    async fn fork(&mut self) -> Result<Box<dyn Driver>, DriverError>;

    /// While on, writes in scope go through even if the driver is read-only.
    fn set_signing_in(&mut self, signing_in: bool);

    /// Sets how long a page may be unresponsive before that is an [`Event::Hang`]. `None` is the
    /// driver's default.
    fn set_hang_limit(&mut self, limit: Option<Duration>);

    /// Whether the driver would navigate to this address.
    fn in_scope(&self, url: &Url) -> bool;

    /// The routes that the page's router has now, if it has one that the driver knows.
    async fn router(&mut self) -> Option<LiveRouter> {
        None
    }

    /// A JPEG of the viewport.
    async fn screenshot(&mut self) -> Result<Vec<u8>, DriverError>;

    /// The source map of the script at this address, if it has one that can be loaded.
    async fn source_map(&mut self, script: &Url) -> Option<String>;

    /// Follows which code runs in the pages that are opened from now on. A fork does not, unless it
    /// is told to as well.
    fn start_coverage(&mut self) {}

    /// Whether it follows which code runs.
    fn has_coverage(&self) -> bool {
        false
    }

    /// What has run in the steps since the last call.
    async fn take_coverage(&mut self) -> CodeRun {
        CodeRun::default()
    }

    /// The text of another script that [`take_coverage`](Self::take_coverage) has told of, or `None`
    /// if no more are being loaded. Nothing is lost if the future is dropped.
    async fn next_script(&mut self) -> Option<Script> {
        None
    }
}

/// How the placeholder for a secret starts.
pub const REDACTED: &str = "REDACTED-";

/// What came of some steps.
#[derive(Clone, Debug)]
pub struct Observation {
    /// The steps that were carried out, with the dialogs that they raised.
    pub steps: Vec<Step>,
    /// Why the remaining steps were not.
    pub miss: Option<Miss>,
    /// What happened since the last observation, in order.
    pub events: Vec<Event>,
    /// The page afterwards.
    pub snapshot: Arc<Snapshot>,
}

/// Why a step could not be carried out. The page is still usable.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Miss {
    /// No element matches the locator.
    #[error("the page has no {0}")]
    NotFound(Locator),
    /// The element is there, but a person could not use it: it is covered, disabled or out of reach.
    #[error("{0} is covered, disabled or out of reach")]
    Unusable(Locator),
}

/// Why a driver could not do its work.
#[derive(Debug, thiserror::Error)]
pub enum DriverError {
    /// An address could not be opened. The driver is still usable.
    #[error("cannot reach {url} ({reason}); check that the app is running at that address")]
    Unreachable {
        /// The address.
        url: Box<Url>,
        /// The browser's reason.
        reason: String,
    },
    /// A server's certificate is not trusted. The driver is still usable.
    #[error("the certificate of {url} is not trusted ({reason}); pass --insecure to accept it")]
    Certificate {
        /// The address.
        url: Box<Url>,
        /// The browser's reason.
        reason: String,
    },
    /// The browser died and was started again. The tab is empty, with the kept session.
    #[error("the browser died and was restarted")]
    Restarted,
    /// The browser is gone for good, or refused a command.
    #[error(transparent)]
    Browser(Box<dyn std::error::Error + Send + Sync>),
}
