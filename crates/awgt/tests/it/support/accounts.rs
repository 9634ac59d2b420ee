//! Puts a site behind a sign-in form, or behind HTTP basic authentication.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use axum::Router;
use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Redirect, Response};
use base64::prelude::{BASE64_STANDARD, Engine};

pub(crate) const USER: &str = "ada";
pub(crate) const PASSWORD: &str = "plum-Harbour-7391";
/// The flags that sign in as the test account.
pub(crate) const SIGN_IN: [&str; 4] = ["--user", USER, "--password-env", "PASSWORD"];
/// How the value of the `sid` cookie starts. It ends with the number of sign-outs so far.
pub(crate) const SESSION: &str = "k7Qw2ZpX9vLm4TnB8cRd";

const FORM: &str = include_str!("../../../../../testdata/sign-in/form.html");
const SIGN_OUT_PATHS: [&str; 3] = ["/abmelden", "/tuichu", "/door"];

#[derive(Default)]
struct Sessions {
    ended: AtomicU32,
    /// The first session ends when it asks for this path.
    expires_at: Option<&'static str>,
}

/// Every page but the sign-in forms needs a session.
pub(crate) fn behind_a_form(site: Router) -> Router {
    site.layer(middleware::from_fn_with_state(Arc::new(Sessions::default()), check_session))
}

/// Like [`behind_a_form`], and the first session expires on the way to the orders.
pub(crate) fn with_an_expiring_session(site: Router) -> Router {
    let sessions = Sessions { expires_at: Some("/sign-in/app/orders"), ..Sessions::default() };
    site.layer(middleware::from_fn_with_state(Arc::new(sessions), check_session))
}

/// Every request needs the test account's basic credentials.
pub(crate) fn behind_basic(site: Router) -> Router {
    site.layer(middleware::from_fn(async |request: Request, next: Next| {
        let expected = format!("Basic {}", BASE64_STANDARD.encode(format!("{USER}:{PASSWORD}")));
        if request.headers().get(header::AUTHORIZATION).is_some_and(|it| *it == expected) {
            return next.run(request).await;
        }
        let challenge = [(header::WWW_AUTHENTICATE, "Basic realm=\"staging\"")];
        (StatusCode::UNAUTHORIZED, challenge, "Who are you?").into_response()
    }))
}

async fn check_session(
    State(sessions): State<Arc<Sessions>>,
    request: Request,
    next: Next,
) -> Response {
    let path = request.uri().path().to_owned();
    let ended = sessions.ended.load(Ordering::Relaxed);
    let cookie = format!("sid={SESSION}{ended}");
    if ["/sign-in/form", "/sign-in/two-step"].contains(&path.as_str()) {
        return match *request.method() {
            Method::POST => sign_in(request, &cookie).await,
            _ => next.run(request).await,
        };
    }
    let sent = request.headers().get(header::COOKIE).and_then(|it| it.to_str().ok());
    if !sent.is_some_and(|sent| sent.contains(&cookie)) {
        return Redirect::to(&format!("/sign-in/form?next={path}")).into_response();
    }
    if SIGN_OUT_PATHS.contains(&path.as_str()) || (ended == 0 && sessions.expires_at == Some(&path))
    {
        sessions.ended.fetch_add(1, Ordering::Relaxed);
        return Redirect::to("/sign-in/form").into_response();
    }
    next.run(request).await
}

async fn sign_in(request: Request, cookie: &str) -> Response {
    let next = request.uri().query().and_then(|query| query.strip_prefix("next="));
    let onward = Redirect::to(next.unwrap_or("/sign-in/app/"));
    let body = to_bytes(request.into_body(), 1024).await.unwrap();
    if body == format!("user={USER}&password={PASSWORD}") {
        return ([(header::SET_COOKIE, format!("{cookie}; Path=/"))], onward).into_response();
    }
    let refusal = "<p role=alert>That name and password do not match.</p>";
    Html(FORM.replace("<!-- refusal -->", refusal)).into_response()
}
