//! Dialogs, downloads, new tabs and addresses.

use awgt_dom::Action;
use awgt_testkit::Site;
use axum::http::header;
use axum::routing::get;

use crate::support::{Visitor, assert_seen, explore, site, site_redirecting_to};

#[tokio::test]
async fn dialogs_are_answered_recorded_and_answered_alike_in_replay() {
    let server = site().start();
    let run = explore(&server, "/hazards/dialogs", &["--allow-writes"]).await;

    let failure = run.only_failure("exception");
    let dialogs = &failure["steps"][1]["dialogs"];
    assert_eq!(dialogs[0]["message"], "This takes a while. Go on?", "{run}");
    assert_eq!(dialogs[1]["message"], "Title of the report", "{run}");

    let other = site().start();
    run.project.run(&["replay", "awgt-out", "--url", other.url("/").as_str()]).await.assert_code(1);
    let answer = other.wait_for("GET /seen/answer").await;
    assert_eq!(answer.line, server.wait_for("GET /seen/answer").await.line);
}

#[tokio::test]
async fn an_alert_does_not_stop_the_load() {
    let server = site().start();
    explore(&server, "/hazards/alert-on-load", &[]).await.assert_code(0);
    assert_seen(&server, &["after-alert"]);
}

#[tokio::test]
async fn a_page_that_asks_before_unloading_can_be_left() {
    let server = site().start();
    let start = server.url("/hazards/beforeunload");
    let mut visitor = Visitor::open(start.clone()).await;
    visitor.click("Elsewhere").await;
    visitor.assert_shows("Show elsewhere");

    visitor.perform(Action::Open { url: start }).await;
    // Chromium asks only on a page that has had input.
    visitor.click("Show draft").await;
    visitor.perform(Action::Open { url: server.url("/hazards/elsewhere") }).await;
    visitor.assert_shows("Show elsewhere");
    visitor.leave().await;
}

#[tokio::test]
async fn a_download_is_no_failure_and_leaves_no_file() {
    let attachment = [(header::CONTENT_DISPOSITION, "attachment; filename=report.csv")];
    let server = site().route("/report.csv", get((attachment, "month,total\n"))).start();
    let run = explore(&server, "/hazards/download", &[]).await;

    run.assert_code(0);
    assert!(server.saw("GET /report.csv"));
    assert_seen(&server, &["still-in-use"]);
    let files = run.project.files();
    assert!(!files.iter().any(|file| file.to_string_lossy().contains(".csv")), "{files:?}");
}

#[tokio::test]
async fn pages_in_new_tabs_are_explored() {
    let server = site().start();
    explore(&server, "/hazards/popups/", &[]).await.assert_code(0);
    assert_seen(&server, &["help", "preview"]);
}

#[tokio::test]
async fn a_page_that_needs_its_opener_or_closes_itself_is_no_failure() {
    let server = site().start();
    let run = explore(&server, "/hazards/popups/chooser", &[]).await;
    assert_eq!(run.assert_code(0).summary()["flaky"], serde_json::json!([]));
    assert_seen(&server, &["chosen", "elsewhere"]);
}

#[tokio::test]
async fn new_tabs_do_not_pile_up() {
    let server = site().start();
    let mut visitor = Visitor::open(server.url("/hazards/popups/")).await;
    for _ in 0..3 {
        visitor.click("Show notes").await;
    }
    // The opener hears of a closed tab a little later.
    for _ in 0..10 {
        visitor.click("Count tabs").await;
    }
    visitor.assert_shows("0 of 3 still open");
    visitor.leave().await;
}

#[tokio::test]
async fn hash_routes_are_pages_and_an_anchor_is_not() {
    let server = site().start();
    let run = explore(&server, "/hazards/hash-routes", &[]).await;

    let pages = run.assert_code(0).pages();
    assert_eq!(pages.len(), 3, "{pages:?}");
    assert!(pages.iter().any(|page| page.ends_with("/users/:id")), "{pages:?}");
    assert!(pages.iter().any(|page| page.ends_with("/teams")), "{pages:?}");
    assert_seen(&server, &["user", "teams"]);
}

#[tokio::test]
async fn a_redirect_to_another_origin_sends_it_no_request() {
    let other = Site::new().on_other_host().start();
    let server = site_redirecting_to(&other).start();
    explore(&server, "/hazards/redirect-away", &[]).await.assert_code(0);

    assert!(server.saw("GET /to-other/by-link") && server.saw("GET /to-other/by-script"));
    assert_eq!(other.lines(), [""; 0]);
    assert_seen(&server, &["elsewhere"]);
}
