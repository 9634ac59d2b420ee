//! `awgt replay`, flaky failures and `--reset`.

use std::path::PathBuf;

use awgt_testkit::Server;
use axum::routing::get;
use serde_json::{Value, json};

use crate::support::{Project, explore, site};

const PAGE: &str = "/failures/sometimes";

/// A server whose page fails while the project's file `state` says `broken`.
fn broken_app(project: &Project) -> Server {
    project.write("state", "broken");
    let state = project.path("state");
    site().route("/api/state", get(async move || std::fs::read_to_string(&state).unwrap())).start()
}

/// A server whose page fails once, until the project's file `used` is removed.
fn app_that_fails_once(used: PathBuf) -> Server {
    let state =
        async move || if std::fs::File::create_new(&used).is_ok() { "broken" } else { "fine" };
    site().route("/api/state", get(state)).start()
}

#[tokio::test]
async fn replay_exits_1_until_the_failure_is_fixed() {
    let project = Project::new();
    let server = broken_app(&project);
    let failure = project.explore(server.url(PAGE), &[]).await.only_failure("rejection");
    let id = failure["id"].as_str().unwrap();

    let replay = project.run(&["replay", "awgt-out", id, "--format", "json"]).await;
    let report: Value = serde_json::from_str(&replay.assert_code(1).stdout).unwrap();
    assert_eq!(report["format"], 1);
    assert_eq!(report["replays"][0]["id"], id);
    assert_eq!(report["replays"][0]["result"], "fails");

    project.write("state", "fine");
    project.run(&["replay", "awgt-out"]).await.assert_code(0);

    project.run(&["replay", "awgt-out", "nonsense"]).await.assert_error(&["nonsense", id]);
    drop(server);
    project.run(&["replay", "awgt-out"]).await.assert_error(&["cannot reach"]);
}

#[tokio::test]
async fn a_replay_that_cannot_take_its_steps_exits_2() {
    let project = Project::new();
    let server = broken_app(&project);
    project.explore(server.url(PAGE), &[]).await.assert_code(1);

    let redesigned = site().route(PAGE, get(axum::response::Html("<h1>Orders</h1>"))).start();
    let replay = project.run(&["replay", "awgt-out", "--url", redesigned.url("/").as_str()]).await;
    assert!(replay.assert_code(2).stdout.contains("Show order"), "{replay}");
}

#[tokio::test]
async fn a_failure_that_does_not_come_back_is_flaky_and_does_not_count() {
    let project = Project::new();
    let server = app_that_fails_once(project.path("used"));
    let run = project.explore(server.url(PAGE), &[]).await;

    assert_eq!(run.assert_code(0).summary()["failures"], json!([]));
    assert_eq!(run.summary()["flaky"].as_array().map(Vec::len), Some(1));
    assert!(run.stdout.contains("the order is broken"), "{run}");
}

#[cfg(unix)]
#[tokio::test]
async fn reset_restores_the_data_before_each_replay() {
    let project = Project::new();
    let server = app_that_fails_once(project.path("used"));
    project.explore(server.url(PAGE), &["--reset", "rm -f used"]).await.only_failure("rejection");

    project.write("used", "");
    project.run(&["replay", "awgt-out"]).await.assert_code(1);
    project.run(&["replay", "awgt-out", "--reset", "true"]).await.assert_code(0);
    project.run(&["replay", "awgt-out", "--reset", "exit 3"]).await.assert_error(&["reset"]);
}

#[tokio::test]
async fn a_runs_permission_to_write_holds_only_for_its_origin() {
    let page =
        "<button onclick=\"fetch('/write/it', {method: 'POST'}).then(() => gone())\">Go</button>";
    let start = || site().route("/", get(axum::response::Html(page))).start();
    let (server, other) = (start(), start());
    let run = explore(&server, "/", &["--allow-writes"]).await;
    run.only_failure("rejection");

    let before = server.count("POST /write/it");
    run.project.run(&["replay", "awgt-out"]).await.assert_code(1);
    assert_eq!(server.count("POST /write/it"), before + 1);

    let replay = run.project.run(&["replay", "awgt-out", "--url", other.url("/").as_str()]).await;
    assert!(other.saw("GET /") && !other.saw("POST"), "{replay}");
    assert!(replay.assert_code(2).stdout.contains("--allow-writes"), "{replay}");
}
