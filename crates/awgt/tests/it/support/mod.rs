//! What the tests share.

pub(crate) mod accounts;
mod project;
mod visitor;

use std::path::Path;

use awgt_testkit::{Server, Site};
use axum::extract::Path as Captured;
use axum::http::StatusCode;
use axum::response::Redirect;
use axum::routing::{any, get};

pub(crate) use project::{Outcome, Project};
pub(crate) use visitor::Visitor;

/// The pages in `testdata`, a route that never answers, and routes that take any write.
pub(crate) fn site() -> Site {
    Site::new()
        .files(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata"))
        .route("/never", get(std::future::pending::<()>))
        .route("/write/{*what}", any(StatusCode::NO_CONTENT))
}

/// Like [`site`], with `/to-other/PATH` redirecting to `/PATH` on the other server.
pub(crate) fn site_redirecting_to(other: &Server) -> Site {
    let origin = other.url("/");
    let redirect = async move |Captured(path): Captured<String>| {
        Redirect::temporary(&format!("{origin}{path}"))
    };
    site().route("/to-other/{*path}", get(redirect))
}

/// Explores a page in a project of its own.
pub(crate) async fn explore(server: &Server, path: &str, flags: &[&str]) -> Outcome {
    Project::new().explore(server.url(path), flags).await
}

/// Asserts that the page reported each of these under `/seen/`.
#[track_caller]
pub(crate) fn assert_seen(server: &Server, names: &[&str]) {
    for name in names {
        assert!(server.saw(&format!("GET /seen/{name}")), "no {name} in {:#?}", server.lines());
    }
}

/// The requests under `/write/`, whatever their method.
pub(crate) fn writes(server: &Server) -> Vec<String> {
    server.lines().into_iter().filter(|line| line.contains(" /write/")).collect()
}
