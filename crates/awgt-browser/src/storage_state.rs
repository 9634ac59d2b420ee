//! Cookies and storage, in the format that Playwright saves.

use std::fmt;
use std::path::Path;

use chromiumoxide::cdp::browser_protocol::network::{CookieParam, TimeSinceEpoch};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::error::Category;
use url::Url;

use crate::BrowserError;

/// A signed-in browser's cookies, local storage and IndexedDB. `Debug` shows none of it.
#[derive(Clone, Default, Deserialize)]
pub struct StorageState {
    pub(crate) cookies: Vec<Cookie>,
    #[serde(default)]
    pub(crate) origins: Vec<StoredOrigin>,
}

impl StorageState {
    /// Reads a file that Playwright's `storageState()` wrote.
    pub fn read(path: &Path) -> Result<Self, BrowserError> {
        let error = |reason| BrowserError::StorageState { path: path.to_owned(), reason };
        let text = std::fs::read_to_string(path).map_err(|cause| error(cause.to_string()))?;
        // serde's own messages quote the values, which are secrets.
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|cause| {
            let fault = match cause.classify() {
                Category::Data => "expected `cookies` and `origins` as Playwright writes them",
                Category::Eof => "the JSON ends early",
                Category::Syntax | Category::Io => "invalid JSON",
            };
            error(format!("{fault} at line {}, column {}", cause.line(), cause.column()))
        })
    }

    /// Gives the entries that are kept under these names their new values.
    pub(crate) fn renew_tokens(&mut self, tokens: &FxHashMap<String, String>) {
        let origins = self.origins.iter_mut();
        for entry in origins
            .flat_map(|origin| origin.local_storage.iter_mut().chain(&mut origin.session_storage))
        {
            if let Some(value) = tokens.get(&entry.name) {
                entry.value.clone_from(value);
            }
        }
    }

    /// Takes over the `HttpOnly` cookies of a later state.
    pub(crate) fn renew(&mut self, later: Self) {
        for cookie in later.cookies.into_iter().filter(|cookie| cookie.http_only == Some(true)) {
            self.cookies.retain(|kept| {
                (&kept.name, &kept.domain, &kept.path)
                    != (&cookie.name, &cookie.domain, &cookie.path)
            });
            self.cookies.push(cookie);
        }
    }
}

impl fmt::Debug for StorageState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StorageState").finish_non_exhaustive()
    }
}

/// Playwright and the DevTools protocol name these fields alike.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Cookie {
    pub(crate) name: String,
    pub(crate) value: String,
    url: Option<String>,
    domain: Option<String>,
    path: Option<String>,
    /// Negative for a session cookie.
    expires: Option<f64>,
    http_only: Option<bool>,
    secure: Option<bool>,
    same_site: Option<String>,
}

impl Cookie {
    pub(crate) fn to_param(&self) -> CookieParam {
        CookieParam {
            url: self.url.clone(),
            domain: self.domain.clone(),
            path: self.path.clone(),
            secure: self.secure,
            http_only: self.http_only,
            same_site: self.same_site.as_ref().and_then(|policy| policy.parse().ok()),
            expires: self.expires.filter(|time| *time > 0.0).map(TimeSinceEpoch::new),
            ..CookieParam::new(&self.name, &self.value)
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StoredOrigin {
    pub(crate) origin: Url,
    #[serde(default)]
    pub(crate) local_storage: Vec<Entry>,
    /// Playwright does not save this, but a session that awgt keeps may need it.
    #[serde(default)]
    pub(crate) session_storage: Vec<Entry>,
    #[serde(default, rename = "indexedDB")]
    pub(crate) indexed_db: Vec<Value>,
}

impl StoredOrigin {
    pub(crate) fn empty(origin: Url) -> Self {
        Self {
            origin,
            local_storage: Vec::new(),
            session_storage: Vec::new(),
            indexed_db: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) value: String,
}
