//! Signing in and out, with a cookie that scripts cannot read.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Form, Router};
use serde::Deserialize;

use crate::app::{App, AppState};
use crate::{PASSWORD, USER};

const COOKIE_PREFIX: &str = "stockroom_session=";
const SIGN_IN_PAGE: &str = include_str!("../web/login.html");

pub(crate) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/login", get(Html(SIGN_IN_PAGE)).post(sign_in))
        .route("/logout", post(sign_out))
}

pub(crate) fn is_signed_in(app: &App, headers: &HeaderMap) -> bool {
    token(headers).is_some_and(|token| app.sessions().contains(token))
}

#[derive(Deserialize)]
struct Credentials {
    email: String,
    password: String,
}

async fn sign_in(State(app): AppState, Form(given): Form<Credentials>) -> Response {
    if given.email != USER || given.password != PASSWORD {
        let page = SIGN_IN_PAGE.replace(r#"role="alert" hidden"#, r#"role="alert""#);
        return (StatusCode::UNAUTHORIZED, Html(page)).into_response();
    }
    let token = format!("{:032x}", rand::random::<u128>());
    let cookie = format!("{COOKIE_PREFIX}{token}; Path=/; HttpOnly; SameSite=Lax");
    app.sessions().insert(token);
    ([(SET_COOKIE, cookie)], Redirect::to("/")).into_response()
}

async fn sign_out(State(app): AppState, headers: HeaderMap) -> impl IntoResponse {
    if let Some(token) = token(&headers) {
        app.sessions().remove(token);
    }
    ([(SET_COOKIE, format!("{COOKIE_PREFIX}; Path=/; Max-Age=0"))], Redirect::to("/login"))
}

fn token(headers: &HeaderMap) -> Option<&str> {
    let cookies = headers.get(COOKIE)?.to_str().ok()?;
    cookies.split(';').find_map(|cookie| cookie.trim().strip_prefix(COOKIE_PREFIX))
}
