//! The JSON API. A GET changes nothing.

mod fields;
mod items;
mod orders;

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::json;

use self::fields::{Fields, Problems};
use crate::app::{App, AppState};
use crate::store::Settings;
use crate::{seed, session};

pub(crate) fn routes(app: &Arc<App>) -> Router<Arc<App>> {
    Router::new()
        .route("/items", get(items::list).post(items::create))
        .route("/items/{id}", get(items::show).put(items::update).delete(items::delete))
        .route("/items/{id}/count", post(items::count).delete(items::undo_count))
        .route("/items/{id}/notes", post(items::add_note))
        .route("/forecast", get(items::forecast))
        .route("/orders", get(orders::list).post(orders::create))
        .route("/orders/{id}", get(orders::show).put(orders::set_status))
        .route("/suppliers", get(async || Json(seed::SUPPLIERS)))
        .route("/settings", get(settings).put(save_settings))
        .layer(from_fn_with_state(Arc::clone(app), require_session))
}

type Answer<T> = Result<Json<T>, Refusal>;

/// An answer other than success.
enum Refusal {
    SignedOut,
    NotFound,
    Invalid(Problems),
    Internal(&'static str),
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let (status, body) = match self {
            Self::SignedOut => (StatusCode::UNAUTHORIZED, json!({ "error": "Sign in first." })),
            Self::NotFound => (StatusCode::NOT_FOUND, json!({ "error": "That no longer exists." })),
            Self::Invalid(fields) => (
                StatusCode::UNPROCESSABLE_ENTITY,
                json!({ "error": "Some fields need attention.", "fields": fields }),
            ),
            Self::Internal(cause) => (StatusCode::INTERNAL_SERVER_ERROR, json!({ "error": cause })),
        };
        (status, Json(body)).into_response()
    }
}

async fn require_session(State(app): AppState, request: Request, next: Next) -> Response {
    if session::is_signed_in(&app, request.headers()) {
        next.run(request).await
    } else {
        Refusal::SignedOut.into_response()
    }
}

async fn settings(State(app): AppState) -> Json<Settings> {
    Json(app.store().settings.clone())
}

async fn save_settings(State(app): AppState, Json(mut form): Json<Fields>) -> Answer<Settings> {
    let settings =
        Settings { warehouse: form.text("warehouse"), low_stock: form.number("lowStock", 0..=999) };
    form.finish()?;
    app.store().settings = settings.clone();
    Ok(Json(settings))
}
