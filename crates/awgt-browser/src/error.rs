//! What can go wrong before there is a tab.

use std::io;
use std::path::PathBuf;

use awgt_dom::DriverError;

use crate::cdp::CdpError;

/// Why a browser or its settings cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BrowserError {
    /// No browser is installed where one is looked for.
    #[error(
        "found no Chrome, Chromium or Edge; install one with `{}`, or pass --browser PATH",
        install_command()
    )]
    NotFound,
    /// The program could not be run, or is no browser.
    #[error("cannot start {}: {reason}; pass --browser with the path of Chrome, Chromium or Edge", path.display())]
    Launch {
        /// The program.
        path: PathBuf,
        /// The system's reason, or the program's last words.
        reason: String,
    },
    /// No browser answers at the address.
    #[error(
        "cannot connect to {address}: {reason}; start the browser with --remote-debugging-port"
    )]
    Connect {
        /// The address, without its query.
        address: String,
        /// What happened instead.
        reason: String,
    },
    /// The browser's profile has no place.
    #[error("cannot make a temporary folder for the browser: {0}; free some space, or set TMPDIR")]
    Profile(io::Error),
    /// A storage state cannot be read.
    #[error("{} is no usable storage state: {reason}; save it again with Playwright's `storageState()`", path.display())]
    StorageState {
        /// The file.
        path: PathBuf,
        /// What is wrong with it, in words that quote none of it.
        reason: String,
    },
    /// The browser would not take a storage state's cookies.
    #[error(
        "the browser refuses a cookie of the storage state; give each a name, a value and a domain, or save the file again"
    )]
    Cookie,
    /// A header is not written as one. It may be a secret, so it is not quoted.
    #[error("a header is written \"Name: value\", on one line")]
    Header,
    /// A request pattern is not written as one.
    #[error("{0:?} is no request pattern; write a method and a path, such as \"POST /api/*/list\"")]
    RequestPattern(String),
    /// The browser went away, or refused a command.
    #[error("{0}")]
    Protocol(String),
}

impl From<CdpError> for BrowserError {
    fn from(error: CdpError) -> Self {
        Self::Protocol(error.to_string())
    }
}

impl From<BrowserError> for DriverError {
    fn from(error: BrowserError) -> Self {
        Self::Browser(Box::new(error))
    }
}

fn install_command() -> &'static str {
    if cfg!(target_os = "macos") {
        "brew install --cask google-chrome"
    } else if cfg!(windows) {
        "winget install Google.Chrome"
    } else {
        "sudo apt-get install chromium-headless-shell"
    }
}
