//! No secret is written down.

use axum::Json;
use axum::http::StatusCode;
use axum::routing::get;
use serde_json::json;

use crate::support::accounts::{PASSWORD, SESSION, SIGN_IN, behind_a_form};
use crate::support::{Outcome, explore, site};

const ACCESS_TOKEN: &str = "Zx81mQp4Vt7Lw2Nc9Hd5Rb3K";
const LINK_TOKEN: &str = "u6Ye0Fs8Ja1Gk5Xo7Di2Wq4M";

/// Asserts that neither the output nor any file of the run holds one of the secrets.
#[track_caller]
pub(crate) fn assert_nowhere(run: &Outcome, secrets: &[&str]) {
    let folder = run.project.path("awgt-out");
    let files = run.project.files().into_iter().filter(|file| file.starts_with(&folder));
    let texts =
        files.map(|file| String::from_utf8_lossy(&std::fs::read(file).unwrap()).into_owned());
    for text in texts.chain([run.to_string()]) {
        let leak = text.lines().find(|line| secrets.iter().any(|secret| line.contains(secret)));
        assert_eq!(leak, None);
    }
}

#[tokio::test]
async fn planted_secrets_are_in_no_file_and_no_output() {
    let tokens = json!({ "access_token": ACCESS_TOKEN, "link_token": LINK_TOKEN });
    let debug_page = format!("KeyError: sid={SESSION}0, bearer {ACCESS_TOKEN}, given {PASSWORD}");
    let server = site()
        .route("/api/tokens", get(Json(tokens)))
        .route("/api/leak", get((StatusCode::INTERNAL_SERVER_ERROR, debug_page)))
        .wrap(behind_a_form)
        .start();
    let run = explore(&server, "/safety/secrets", &[&SIGN_IN[..], &["-v"]].concat()).await;

    // Each secret was met, and hiding it broke neither the link nor the replay.
    run.failure("no profile for");
    assert!(run.project.read("awgt-out/summary.json").contains("KeyError"), "{run}");
    assert!(server.saw(&format!("GET /hazards/elsewhere?token={LINK_TOKEN}")));
    assert_nowhere(&run, &[PASSWORD, SESSION, ACCESS_TOKEN, LINK_TOKEN]);

    let replay = run.project.run(&["replay", "awgt-out", "-v"]).await;
    assert_nowhere(replay.assert_code(1), &[PASSWORD, SESSION, ACCESS_TOKEN, LINK_TOKEN]);
}

#[tokio::test]
async fn a_token_in_the_start_url_is_used_and_not_written_down() {
    let server = site().start();
    let start = format!("/failures/rejection?token={LINK_TOKEN}");
    let run = explore(&server, &start, &[]).await;

    run.only_failure("rejection");
    assert!(server.saw(&format!("GET {start}")));
    assert_nowhere(&run, &[LINK_TOKEN]);

    let run = explore(&server, &format!("/missing?token={LINK_TOKEN}"), &[]).await;
    assert_nowhere(run.assert_code(2), &[LINK_TOKEN]);
}

#[cfg(unix)]
#[tokio::test]
async fn a_run_folder_is_private_and_ignored_by_git() {
    use std::os::unix::fs::PermissionsExt;

    let run = explore(&site().start(), "/hazards/elsewhere", &[]).await;
    let mode = run.project.path("awgt-out").metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o700);
    assert!(run.project.read("awgt-out/.gitignore").lines().any(|line| line == "*"));
}
