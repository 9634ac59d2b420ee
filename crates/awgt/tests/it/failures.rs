//! Each oracle, on a page that has its kind of failure and no other.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::routing::get;
use serde_json::{Value, json};

use crate::support::{Outcome, explore, site};

async fn explore_page(name: &str) -> Outcome {
    explore(&site().start(), &format!("/failures/{name}"), &[]).await
}

#[tokio::test]
async fn an_exception_is_one_failure_with_the_fewest_steps() {
    let run = explore_page("exception").await;

    let failure = run.only_failure("exception");
    assert_eq!(run.actions_of("has no lines"), ["open", "click", "click"]);
    let command = format!(" replay awgt-out {}", failure["id"].as_str().unwrap());
    for words in ["TypeError: order", "Show options", "Show order", &command] {
        assert!(run.stdout.contains(words), "no {words:?}{run}");
    }
}

#[tokio::test]
async fn a_rejection() {
    explore_page("rejection").await.only_failure("rejection");
}

#[tokio::test]
async fn a_console_error() {
    explore_page("console-error").await.only_failure("console_error");
}

#[tokio::test]
async fn a_server_error_and_the_rejection_that_follows_are_one_failure() {
    let server =
        site().route("/api/order", get((StatusCode::INTERNAL_SERVER_ERROR, "Oops"))).start();
    explore(&server, "/failures/server-error", &[]).await.only_failure("server_error");
}

#[tokio::test]
async fn a_broken_link() {
    explore_page("broken-link").await.only_failure("broken_link");
}

#[tokio::test]
async fn a_broken_resource() {
    explore_page("broken-resource").await.only_failure("broken_resource");
}

#[tokio::test]
async fn a_page_gone_blank() {
    explore_page("blank-page").await.only_failure("blank_page");
}

#[cfg(unix)]
#[tokio::test]
async fn a_crash_is_reported_and_the_run_goes_on() {
    let server = site().start();
    let project = crate::support::Project::new();
    let browser = project.browser_with("--js-flags=--max-old-space-size=32");
    let run = project.explore(server.url("/failures/crash"), &["--browser", browser]).await;

    run.only_failure("crash");
    crate::support::assert_seen(&server, &["elsewhere"]);
}

#[tokio::test]
async fn a_stack_goes_through_its_source_map() {
    let bundle =
        "order.onclick=()=>{throw new Error('no order')}\n//# sourceMappingURL=bundle.js.map";
    // The whole first line maps to line 12, column 5.
    let map = json!({
        "version": 3, "sources": ["webpack://shop/./src/orders.ts"], "names": [], "mappings": "AAWI",
    });
    let server = site()
        .route(
            "/failures/source-map/bundle.js",
            get(([(header::CONTENT_TYPE, "text/javascript")], bundle)),
        )
        .route("/failures/source-map/bundle.js.map", get(map.to_string()))
        .start();
    let run = explore(&server, "/failures/source-map/", &[]).await;

    run.only_failure("exception");
    assert!(run.stdout.contains("src/orders.ts:12:5"), "{run}");
}

#[tokio::test]
async fn expected_refusals_and_cancelled_requests_are_no_failures() {
    let status = async |Path(status): Path<u16>| StatusCode::from_u16(status).unwrap();
    let server = site().route("/status/{status}", get(status)).start();
    let run = explore(&server, "/failures/noise", &[]).await;

    run.assert_code(0);
    assert!(["GET /status/401", "GET /status/422"].iter().all(|line| server.saw(line)));
    assert_eq!(run.summary()["flaky"], json!([]), "{run}");
}

#[tokio::test]
async fn an_apps_text_cannot_control_the_terminal() {
    let project = crate::support::Project::new();
    let server = site().start();
    let mut command = project.command(&["explore", server.url("/failures/escapes").as_str()]);
    // With colour on, nothing strips escapes on the way out.
    let run = project
        .finish(command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").spawn().unwrap())
        .await;

    assert!(run.assert_code(1).stdout.contains("wiped"), "{run}");
    for escape in ["\x1b[2J", "\x1b]", "\x07", "\r", "\u{9b}", "\u{202e}", "\x1b[31m order"] {
        assert!(!run.to_string().contains(escape), "{escape:?} in {:?}", run.to_string());
    }
}

#[tokio::test]
async fn json_output_is_the_summary() {
    let run = explore(&site().start(), "/failures/rejection", &["--format", "json"]).await;

    let printed: Value = serde_json::from_str(&run.assert_code(1).stdout).unwrap();
    assert_eq!(printed, run.summary());
    assert_eq!((&printed["format"], &printed["seed"]), (&json!(1), &json!(1)));
}

#[tokio::test]
async fn a_splash_screen_is_not_taken_for_the_whole_app() {
    // The page cannot see the worker's timer, so it looks settled in the meantime.
    let page = r#"<p>Opening the database...</p><script>
        const worker = new Worker(URL.createObjectURL(new Blob(["setTimeout(postMessage, 1500, 0)"])));
        worker.onmessage = () => document.body.innerHTML = '<a href="/failures/exception">Orders</a>';
        </script>"#;
    let server = site().route("/splash", get(axum::response::Html(page))).start();
    explore(&server, "/splash", &[]).await.only_failure("exception");
}
