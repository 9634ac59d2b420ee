//! Serves the front end, which is embedded from `web/`.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;

use crate::app::{App, AppState, Health};
use crate::{bugs, session};

/// The addresses that the router in `web/main.js` draws.
const PAGES: &[&str] = &[
    "/",
    "/items",
    "/items/{id}",
    "/orders",
    "/orders/new",
    "/orders/{id}",
    "/orders/{id}/print",
    "/suppliers",
    "/reports",
    "/settings",
    "/help",
    "/help/counting-stock",
    "/help/returns-policy",
];

macro_rules! embed {
    ($($content_type:literal: $($file:literal),+;)+) => {
        &[$($(($file, $content_type, include_str!(concat!("../web/", $file))),)+)+]
    };
}

/// File, content type and text.
const ASSETS: &[(&str, &str, &str)] = embed! {
    "text/css; charset=utf-8": "style.css";
    "image/svg+xml": "logo.svg", "floor-plan.svg";
    "text/javascript; charset=utf-8": "main.js", "api.js", "ui.js", "pages/dashboard.js",
        "pages/help.js", "pages/items.js", "pages/orders.js", "pages/reports.js",
        "pages/settings.js", "pages/suppliers.js";
};

pub(crate) fn routes(health: Health) -> Router<Arc<App>> {
    let mut router = Router::new();
    for page in PAGES {
        router = router.route(page, get(shell));
    }
    for &(file, content_type, source) in ASSETS {
        let body = match health {
            Health::Buggy => Bytes::from(bugs::seed_into(file, source)),
            Health::Healthy => Bytes::from(source),
        };
        let headers = [(CONTENT_TYPE, content_type), (CACHE_CONTROL, "max-age=3600")];
        router = router.route(&format!("/assets/{file}"), get((headers, body)));
    }
    router.fallback((StatusCode::NOT_FOUND, Html(include_str!("../web/not-found.html"))))
}

async fn shell(State(app): AppState, headers: HeaderMap) -> Response {
    if session::is_signed_in(&app, &headers) {
        Html(include_str!("../web/index.html")).into_response()
    } else {
        Redirect::to("/login").into_response()
    }
}
