//! Pages that never finish.

use std::convert::Infallible;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::Message;
use axum::response::sse::{Event, Sse};
use axum::routing::{any, get};
use futures::{StreamExt, stream};
use tokio::time::{Duration, sleep};

use crate::support::{Visitor, assert_seen, explore, site};

const TICK: Duration = Duration::from_millis(20);

#[tokio::test]
async fn a_step_returns_while_background_work_goes_on() {
    let events = async || {
        Sse::new(stream::repeat(()).then(async |()| {
            sleep(TICK).await;
            Ok::<_, Infallible>(Event::default().data("tick"))
        }))
    };
    let socket = async |upgrade: WebSocketUpgrade| {
        upgrade.on_upgrade(async |mut socket| {
            while socket.send(Message::text("tick")).await.is_ok() {
                sleep(TICK).await;
            }
        })
    };
    let server = site().route("/events", get(events)).route("/socket", any(socket)).start();
    let mut visitor = Visitor::open(server.url("/hazards/never-quiet")).await;
    for background in ["GET /never", "GET /events", "GET /socket", "GET /seen/poll"] {
        server.wait_for(background).await;
    }

    for clicks in 1..=5 {
        visitor.click("Show more").await;
        // The step waited for the request that it caused, and not for the long poll.
        visitor.assert_shows(&format!("{clicks} shown"));
    }
    assert_eq!(server.count("GET /never"), 1, "the first long poll is still open");
    visitor.leave().await;
}

#[tokio::test]
async fn a_page_is_used_while_its_frames_have_not_loaded() {
    let server = site().start();
    let mut visitor = Visitor::open(server.url("/hazards/stuck-frames")).await;
    server.wait_for("GET /never").await;

    visitor.click("Show totals").await;
    visitor.assert_shows("Totals shown");
    visitor.leave().await;
}

#[tokio::test]
async fn a_calendar_and_a_feed_get_a_small_share_of_the_budget() {
    let server = site().start();
    let run = explore(&server, "/hazards/endless/", &["--max-actions=100"]).await;

    run.assert_code(0);
    assert_seen(&server, &["end-of-trail"]);
    let months = server.count("GET /hazards/endless/calendar?month=");
    assert!((1..=15).contains(&months), "{months} months");
    let scrolls = server.count("GET /seen/more-posts");
    assert!((1..=15).contains(&scrolls), "{scrolls} scrolls");
}

#[tokio::test]
async fn an_endless_loop_is_a_hang_and_the_run_goes_on() {
    let server = site().start();
    let run = explore(&server, "/hazards/endless-loop", &[]).await;

    run.only_failure("hang");
    assert_eq!(run.actions_of(""), ["open", "click"]);
    assert_seen(&server, &["elsewhere"]);
}
