use std::fs;

use awgt_dom::{BlockReason, Blocked, Event, Purpose, Request};
use awgt_run::{Ending, Failure, FailureKind, Progress, Run, Status, Summary};

use crate::{opening, recorder, url};

fn failure(id: &str, kind: FailureKind, status: Status) -> Failure {
    let (id, message, steps) = (id.into(), "boom".into(), opening("/", vec![]).steps);
    Failure {
        id,
        kind,
        message,
        url: url("/"),
        steps,
        stack: vec![],
        response: None,
        screenshot: None,
        status,
    }
}

#[test]
fn the_last_word_on_a_failure_counts() {
    let out = tempfile::tempdir().unwrap();
    let mut recorder = recorder(out.path());
    recorder.step(opening("/", vec![])).unwrap();
    let own_kind = FailureKind::Other("low_contrast".into());
    for (id, kind, status) in [
        ("a", FailureKind::ServerError, Status::Unconfirmed),
        ("b", FailureKind::Hang, Status::Unconfirmed),
        ("c", own_kind, Status::Unconfirmed),
        ("a", FailureKind::ServerError, Status::Confirmed),
        ("b", FailureKind::Hang, Status::Flaky),
    ] {
        recorder.failure(failure(id, kind, status)).unwrap();
    }
    assert_eq!(recorder.progress(), Progress { actions: 1, pages: 1, states: 1, failures: 2 });

    let summary = recorder.finish(Ending::Error("the app is gone".into())).unwrap();
    let saved = fs::read_to_string(out.path().join("summary.json")).unwrap();
    assert_eq!(serde_json::from_str::<Summary>(&saved).unwrap(), summary);
    assert_eq!(Run::open(&out).unwrap().summary(), summary);
    assert!(summary.seconds >= 1.118);
    insta::assert_json_snapshot!(Summary { seconds: 1.118, ..summary });
}

#[test]
fn held_back_requests_are_grouped_with_their_flag() {
    let blocked = |reason, method: &str, address, purpose| {
        let url = url(address);
        let own = url.host_str() == Some("localhost");
        Event::Blocked(Blocked {
            request: Request { method: method.into(), url, purpose, own },
            reason,
        })
    };
    let events = vec![
        blocked(BlockReason::Write, "POST", "/api/items/7/list?page=2", Purpose::Data),
        blocked(BlockReason::Write, "POST", "/api/items/812/list", Purpose::Data),
        blocked(BlockReason::Write, "POST", "/odata/$batch", Purpose::Data),
        blocked(BlockReason::Scope, "POST", "https://api.example.com/list", Purpose::Data),
        blocked(BlockReason::Scope, "GET", "https://docs.example.com/", Purpose::Page),
        blocked(BlockReason::Scope, "GET", "mailto:ada@example.com", Purpose::Page),
        blocked(BlockReason::SignOut, "GET", "/logout", Purpose::Page),
    ];
    let out = tempfile::tempdir().unwrap();
    let mut recorder = recorder(out.path());
    recorder.step(opening("/", events)).unwrap();

    let lines = recorder.summary().held_back.into_iter().map(|held| {
        format!(
            "{} {} {}: {}",
            held.count,
            held.method,
            held.url,
            held.allow.as_deref().unwrap_or("-")
        )
    });
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"), @r#"
    2 POST http://localhost:8000/api/items/*/list: --allow-request "POST /api/items/*/list"
    1 POST http://localhost:8000/odata/$batch: --allow-request 'POST /odata/$batch'
    1 POST https://api.example.com/list: --allow-origin https://api.example.com
    1 GET https://docs.example.com/: -
    1 GET mailto:*: -
    1 GET http://localhost:8000/logout: -
    "#);
}
