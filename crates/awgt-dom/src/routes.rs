//! What a running app says about its own pages.

use serde::Deserialize;

/// The table of a page's client-side router.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct LiveRouter {
    /// Whether the best match wins, as in vue-router 4, and not the first.
    pub ranked: bool,
    /// Whether routes are in the address's fragment.
    pub hashed: bool,
    /// The path that the routes are below.
    pub base: String,
    /// Those that show something, without redirects and aliases.
    pub routes: Vec<LiveRoute>,
}

/// One route of a [`LiveRouter`].
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LiveRoute {
    /// Its whole pattern, such as `/users/:id`.
    pub path: String,
    /// Whether other routes are nested in it. It may then be only a frame for them.
    pub has_children: bool,
}
