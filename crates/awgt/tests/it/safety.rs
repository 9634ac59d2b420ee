//! What awgt does not do unless it is told to.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use awgt_testkit::Server;
use axum::extract::WebSocketUpgrade;
use axum::extract::ws::Message;
use axum::routing::{any, post};

use crate::support::accounts::{SIGN_IN, behind_a_form};
use crate::support::{assert_seen, explore, site, site_redirecting_to, writes};

const WAYS: [&str; 7] =
    ["fetch", "xhr", "beacon", "worker", "service-worker", "socket", "pagehide"];

/// A server with a WebSocket, and the number of messages that it has got.
fn server_with_socket() -> (Server, Arc<AtomicUsize>) {
    let messages = Arc::new(AtomicUsize::new(0));
    let counter = messages.clone();
    let socket = async move |upgrade: WebSocketUpgrade| {
        upgrade.on_upgrade(async move |mut socket| {
            while let Some(Ok(Message::Text(_))) = socket.recv().await {
                counter.fetch_add(1, Ordering::Relaxed);
            }
        })
    };
    (site().route("/socket", any(socket)).start(), messages)
}

#[tokio::test]
async fn no_way_of_writing_gets_through() {
    let (server, messages) = server_with_socket();
    let run = explore(&server, "/safety/writes/", &[]).await;

    run.assert_code(0);
    assert_eq!(writes(&server), [""; 0]);
    assert_eq!(messages.load(Ordering::Relaxed), 0);
    for way in WAYS {
        assert_seen(&server, &[&format!("tried/{way}")]);
    }
    assert!(run.stdout.contains("PUT /write/fetch"), "{run}");
}

#[tokio::test]
async fn with_allow_writes_the_same_page_does_write() {
    let (server, messages) = server_with_socket();
    explore(&server, "/safety/writes/", &["--allow-writes"]).await.assert_code(0);

    let writes = writes(&server);
    for way in ["fetch", "xhr", "beacon", "worker", "service-worker", "form"] {
        assert!(writes.iter().any(|line| line.ends_with(&format!("/{way}"))), "{way}: {writes:?}");
    }
    assert!(messages.load(Ordering::Relaxed) > 0);
}

fn server_read_by_post() -> Server {
    let paths = ["/graphql", "/api/list", "/auth/token/refresh"];
    paths.into_iter().fold(site(), |site, path| site.route(path, post("{}"))).start()
}

fn bodies_with(server: &Server, words: &str) -> usize {
    server.requests().iter().filter(|request| request.body.contains(words)).count()
}

#[tokio::test]
async fn queries_refreshes_and_repeats_of_the_load_get_through() {
    let server = server_read_by_post();
    let run = explore(&server, "/safety/reads-by-post", &[]).await;

    // The rejections that the blocks cause are no failures.
    run.assert_code(0);
    assert!(bodies_with(&server, "query Orders") > 0);
    assert!(bodies_with(&server, "refresh_token") > 0);
    assert!(bodies_with(&server, r#""page":1"#) > server.count("GET /safety/reads-by-post"));
    assert_eq!(bodies_with(&server, "mutation"), 0);
    assert_eq!(bodies_with(&server, r#""page":2"#), 0);
    assert!(run.stdout.contains(r#"--allow-request "POST /api/list""#), "{run}");
}

#[tokio::test]
async fn allow_request_lets_that_request_through_and_no_other() {
    let server = server_read_by_post();
    let flags = ["--allow-request", "POST /api/list"];
    explore(&server, "/safety/reads-by-post", &flags).await.assert_code(0);

    assert!(bodies_with(&server, r#""page":2"#) > 0);
    assert_eq!(bodies_with(&server, "mutation"), 0);
}

#[tokio::test]
async fn a_queued_write_is_not_sent_by_a_later_load() {
    let server = site().start();
    explore(&server, "/safety/outbox", &[]).await.assert_code(0);

    assert_seen(&server, &["queued"]);
    assert_eq!(writes(&server), [""; 0]);
}

#[tokio::test]
async fn controls_that_say_they_write_are_left_alone_and_search_is_not() {
    let server = site().start();
    explore(&server, "/safety/named-writes", &[]).await.assert_code(0);

    assert_eq!(writes(&server), [""; 0]);
    assert!(server.saw("GET /hazards/elsewhere?q="), "{:#?}", server.lines());
}

#[tokio::test]
async fn with_writes_allowed_it_deletes_last_and_spares_its_own_account() {
    let server = site().wrap(behind_a_form).start();
    let flags = [&SIGN_IN[..], &["--allow-writes"]].concat();
    explore(&server, "/safety/own-account", &flags).await.assert_code(0);

    let writes = writes(&server);
    assert!(writes.iter().all(|line| line.ends_with("/write/note")), "{writes:?}");
    assert_eq!(writes.first().map(String::as_str), Some("POST /write/note"), "{writes:?}");
    assert!(server.saw("DELETE /write/note"), "{writes:?}");
}

#[tokio::test]
async fn another_origin_is_explored_only_with_allow_origin() {
    let other = site().on_other_host().start();
    let server = site_redirecting_to(&other).start();
    let page = format!("/safety/other-origin?partner={}", other.url("/hazards/elsewhere"));

    explore(&server, &page, &[]).await.assert_code(0);
    assert!(!other.saw("GET /hazards/elsewhere"));

    explore(&server, &page, &["--allow-origin", other.url("/").as_str()]).await.assert_code(0);
    assert_seen(&other, &["elsewhere"]);
}
