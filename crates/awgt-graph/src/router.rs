//! Between a browser's address and a router's path.

use serde::{Deserialize, Serialize};
use url::Url;

use crate::route::without_query;

/// How an app turns addresses into pages.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Router {
    /// Which part of an address holds the path.
    pub mode: Mode,
    /// What comes before the path in history mode, such as `/admin/`.
    pub base: String,
    /// Whose rules match a path to a route.
    pub flavor: Flavor,
}

/// Which part of an address holds the router's path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// `https://example.com/#/pets`
    Hash,
    /// `https://example.com/pets`
    #[default]
    History,
}

/// Whose rules match a path to a route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Flavor {
    /// vue-router 3: the first route that matches, in the syntax of path-to-regexp 1.
    #[serde(rename = "vue-router-3")]
    V3,
    /// vue-router 4 and later: the most specific route that matches.
    #[default]
    #[serde(rename = "vue-router-4")]
    V4,
}

impl Default for Router {
    fn default() -> Self {
        Self { mode: Mode::default(), base: "/".to_owned(), flavor: Flavor::default() }
    }
}

impl Router {
    /// The path that the router sees at an address, without query or hash. `None` outside the base.
    pub fn path_of(&self, url: &Url) -> Option<String> {
        let path = match self.mode {
            Mode::Hash => without_query(url.fragment().unwrap_or_default()),
            Mode::History => {
                let base = self.prefix();
                let (start, rest) = url.path().split_at_checked(base.len())?;
                let inside = rest.is_empty() || rest.starts_with('/');
                (inside && start.eq_ignore_ascii_case(&base)).then_some(rest)?
            }
        };
        Some(format!("/{}", path.strip_prefix('/').unwrap_or(path)))
    }

    /// The address of `path`, which may have a query, in the app that has a page at `app`.
    /// It is always on `app`'s origin. `None` if the path is not absolute.
    pub fn url_of(&self, app: &Url, path: &str) -> Option<Url> {
        if !path.starts_with('/') || app.cannot_be_a_base() {
            return None;
        }
        let mut url = app.clone();
        match self.mode {
            Mode::Hash => url.set_fragment(Some(path)),
            // Not `Url::join`, which would take `//name` for another host.
            Mode::History => {
                let (path, fragment) = split_off(path, '#');
                let (path, query) = split_off(path, '?');
                url.set_path(&(self.prefix() + path));
                url.set_query(query);
                url.set_fragment(fragment);
            }
        }
        Some(url)
    }

    /// The base as it stands before a path: `/admin`, or nothing.
    fn prefix(&self) -> String {
        let root = Url::parse("https://example.com/");
        let base = root.and_then(|root| root.join(&self.base));
        base.map(|base| base.path().trim_end_matches('/').to_owned()).unwrap_or_default()
    }
}

fn split_off(text: &str, mark: char) -> (&str, Option<&str>) {
    text.split_once(mark).map_or((text, None), |(before, after)| (before, Some(after)))
}
