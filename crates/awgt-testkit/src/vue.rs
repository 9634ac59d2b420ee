//! The Vue app in `testdata/vue/clinic`.

use std::path::{Path, PathBuf};

use axum::extract::Request;
use axum::http::{StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::Response;

use crate::{Server, Site};

/// Someone who can sign in to [`vue_app`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VueAccount {
    /// The user name.
    pub user: &'static str,
    /// The password.
    pub password: &'static str,
}

impl VueAccount {
    /// Sees all but the prescriptions.
    pub const ADMIN: Self = Self { user: "morgan", password: "Linden-4417" };
    /// Sees the prescriptions, but neither billing nor administration.
    pub const DOCTOR: Self = Self { user: "ito", password: "Juniper-9052" };
    /// Sees billing, but neither the prescriptions nor administration.
    pub const RECEPTION: Self = Self { user: "robin", password: "Hawthorn-2683" };
}

/// The folder that holds the Vue app's `package.json`.
pub fn vue_app_source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/vue/clinic")
}

/// Serves the built Vue app.
///
/// # Panics
/// If it has not been built.
pub fn vue_app() -> Server {
    vue_app_built_in("dist")
}

/// Serves the build in this folder of [`vue_app_source`].
///
/// # Panics
/// If there is none.
pub fn vue_app_built_in(folder: &str) -> Server {
    let dist = vue_app_source().join(folder);
    assert!(
        dist.join("index.html").is_file(),
        "the Vue test app is not built; run `cargo xtask test`, \
         or `npm ci && npm run build` in testdata/vue/clinic"
    );
    Site::new().files(dist).wrap(|site| site.layer(middleware::from_fn(history_fallback))).start()
}

/// In history mode, any address that is no file is the router's to judge.
async fn history_fallback(request: Request, next: Next) -> Response {
    let is_asset = request.uri().path().starts_with("/assets/");
    let response = next.clone().run(request).await;
    if is_asset || response.status() != StatusCode::NOT_FOUND {
        return response;
    }
    let mut index = Request::default();
    *index.uri_mut() = Uri::from_static("/index.html");
    next.run(index).await
}
