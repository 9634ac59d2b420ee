//! What a tab may do, and as whom.

use std::fmt;
use std::str::FromStr;

use reqwest::header::{HeaderName, HeaderValue};
use url::{Position, Url};

use crate::guard::is_loopback;
use crate::{BrowserError, StorageState};

/// The limits and credentials of a tab. The defaults are read-only and one origin.
#[derive(Clone, Debug)]
pub struct Rules {
    /// The app's address. Its origin is in scope, as taken after a redirect to https or `www`.
    pub start: Url,
    /// Whether requests that may change data go through.
    pub allow_writes: bool,
    /// More origins to navigate and write to.
    pub allow_origins: Vec<Url>,
    /// Requests that go through whatever they look like.
    pub allow_requests: Vec<RequestPattern>,
    /// Sent with every request in scope.
    pub headers: Vec<Header>,
    /// Answers HTTP authentication in scope. Its password is redacted wherever it shows.
    pub account: Option<Account>,
    /// The cookies and storage to start with.
    pub storage_state: Option<StorageState>,
    /// Whether to accept bad certificates beyond loopback too.
    pub insecure: bool,
    /// Whether nothing is requested but local files and loopback addresses, as for a saved page.
    pub offline: bool,
}

impl Rules {
    /// The safe defaults for the app at `start`.
    pub fn new(start: Url) -> Self {
        Self {
            start,
            allow_writes: false,
            allow_origins: Vec::new(),
            allow_requests: Vec::new(),
            headers: Vec::new(),
            account: None,
            storage_state: None,
            insecure: false,
            offline: false,
        }
    }

    /// Whether [`offline`](Self::offline) rules out any request to this address.
    pub fn is_cut_off(&self, url: &Url) -> bool {
        self.offline && url.has_host() && !is_loopback(url)
    }
}

/// A user name and its password.
#[derive(Clone)]
pub struct Account {
    /// The name.
    pub user: String,
    /// The password, which `Debug` leaves out.
    pub password: String,
}

impl fmt::Debug for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Account").field("user", &self.user).finish_non_exhaustive()
    }
}

/// A request header, parsed from `Name: value`. `Debug` leaves out the value.
#[derive(Clone, PartialEq, Eq)]
pub struct Header {
    /// The part before the colon.
    pub name: String,
    pub(crate) value: String,
}

impl FromStr for Header {
    type Err = BrowserError;

    fn from_str(text: &str) -> Result<Self, BrowserError> {
        let (name, value) = text.split_once(':').ok_or(BrowserError::Header)?;
        let (name, value) = (name.trim(), value.trim());
        if HeaderName::from_str(name).is_err() || HeaderValue::from_str(value).is_err() {
            return Err(BrowserError::Header);
        }
        Ok(Self { name: name.to_owned(), value: value.to_owned() })
    }
}

impl fmt::Debug for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Header").field("name", &self.name).finish_non_exhaustive()
    }
}

/// A method and an address, parsed from `POST /api/*/list`.
///
/// `*` stands for any text within one segment. A path alone means the app's own origins; write
/// `POST https://api.example.com/list` for another. The query is not compared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RequestPattern {
    method: String,
    address: String,
}

impl RequestPattern {
    pub(crate) fn matches(&self, method: &str, url: &Url, own: bool) -> bool {
        let address = if self.address.starts_with('/') {
            if !own {
                return false;
            }
            url.path()
        } else {
            &url[..Position::AfterPath]
        };
        let (wanted, given) = (self.address.split('/'), address.split('/'));
        self.method == method
            && wanted.clone().count() == given.clone().count()
            && wanted.zip(given).all(|(pattern, segment)| match pattern.split_once('*') {
                Some((start, end)) => {
                    segment.strip_prefix(start).is_some_and(|rest| rest.ends_with(end))
                }
                None => pattern == segment,
            })
    }
}

impl FromStr for RequestPattern {
    type Err = BrowserError;

    fn from_str(text: &str) -> Result<Self, BrowserError> {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [method, address]
                if method.bytes().all(|byte| byte.is_ascii_alphabetic())
                    && (address.starts_with('/') || address.contains("://")) =>
            {
                let address = address.split('?').next().unwrap_or(address);
                Ok(Self { method: method.to_ascii_uppercase(), address: address.to_owned() })
            }
            _ => Err(BrowserError::RequestPattern(text.to_owned())),
        }
    }
}

impl fmt::Display for RequestPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.method, self.address)
    }
}
