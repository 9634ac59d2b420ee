use std::time::Duration;

use awgt_graph::{Edge, Source};
use awgt_llm::{Config, LlmError};
use awgt_refine::RefineError;
use axum::http::StatusCode;
use axum::routing::post;
use serde_json::json;

use crate::fixture::*;

#[tokio::test]
async fn one_answer_changes_every_edge_of_its_element_and_moves_none() {
    let moved = json!({"elements": [
        {"id": 2, "selector": "a.help"},
        {"id": 1, "selector": STAFF, "from": "/x", "to": "/y", "event": "hover"},
        {"id": 3, "selector": "a", "from": "/", "to": "/new"},
    ]});
    let refined = refined(edges(), &scripted(&[moved.to_string()])).await;

    let mut expected = edges();
    expected[0].selector = STAFF.into();
    expected[2].selector = STAFF.into();
    assert_eq!(refined.graph.edges, expected);
    assert_eq!(refined.outcome.to_string(), "the model changed 2 of 3 edges; 0 fell back");
}

#[tokio::test]
async fn bad_json_and_a_dropped_element_are_sent_back() {
    let link = r#"a.help:has-text("Help")"#;
    let server = scripted(&["{oops}".into(), reply(&[STAFF]), reply(&[STAFF, link])]);
    let outcome = refined(edges(), &server).await.outcome;

    assert_eq!((outcome.changed, outcome.fell_back), (3, 0));
    assert!(message(&server, 2, 3).contains("not JSON"));
    assert!(message(&server, 2, 5).contains("Element 2: there is no answer"));
}

#[tokio::test]
async fn after_three_tries_only_the_unanswered_fall_back() {
    for (answer, changed, fell_back, reason) in [
        (reply(&[STAFF]), 2, 1, "no answer"),
        (reply(&[]), 0, 3, "no answer"),
        ("No.".into(), 0, 3, "not JSON"),
    ] {
        let server = scripted(&[answer]);
        let refined = refined(edges(), &server).await;
        assert_eq!((refined.outcome.changed, refined.outcome.fell_back), (changed, fell_back));
        assert!(refined.outcome.fallbacks[0].reason.contains(reason), "{}", refined.outcome);
        assert_eq!(refined.graph.edges.len(), 3);
        assert_eq!(refined.graph.edges[1], edges()[1]);
        assert_eq!(server.requests().len(), 3);
    }
}

#[tokio::test]
async fn a_selector_must_fit_the_grammar_and_the_source() {
    for (old, new, problem) in [
        ("button", "button#staff.el-button", None),
        (r#"li:has-text("Übersetzt")"#, r#".el-menu-item:has-text("Übersetzt")"#, None),
        ("button", "", Some("one line")),
        ("button", "-", Some("component")),
        ("button", "*", Some("less specific")),
        ("button", "text=Manage", Some("cannot be read")),
        ("button", "button, a", Some("cannot be read")),
        ("button", "button:nth-child(2)", Some("cannot be read")),
        ("button", "button\n#staff", Some("one line")),
        ("button", "el-button", Some("component")),
        ("button", r#"button:has-text("Delete all")"#, Some("not in the source")),
        ("button", r#"button:has-text("")"#, Some("not in the source")),
        ("button", r#"a:has-text("Help {{ topic }}")"#, Some("is code")),
        ("button", "button#invented", Some("not in the source")),
        ("button", "button.in-style", Some("not in the source")),
        ("button", "a.help", Some("another element's")),
        ("button.wide", "button", Some("less specific")),
        (STAFF, "button#staff", Some("must keep")),
        (STAFF, r#"button:has-text("Manage staff"):has-text("Help")"#, Some("takes no other")),
    ] {
        let edge = Edge::click("/", "/staff", old, Source::new("Nav.vue", 2));
        let server = scripted(&[reply(&[new, "a.help"])]);
        let refined = refined(vec![edge, edges().remove(1)], &server).await;

        assert_eq!(refined.graph.edges[0].selector, if problem.is_some() { old } else { new });
        if let Some(problem) = problem {
            assert!(refined.outcome.fallbacks[0].reason.contains(problem), "{}", refined.outcome);
        }
    }
}

#[tokio::test]
async fn a_condition_comes_from_the_source_and_replaces_no_static_one() {
    for (condition, is_taken) in [
        ("user.isAdmin", true),
        ("!(user.isAdmin) && topic", true),
        ("user.isOwner", false),
        ("CROSS_ROLE: user -> staff", false),
        ("null", false),
    ] {
        let answer = json!({"elements": [{"id": 1, "selector": "button", "condition": condition}]});
        let mut edges = edges();
        edges.remove(1);
        edges[1].condition = Some("static".into());
        let edges = refined(edges, &scripted(&[answer.to_string()])).await.graph.edges;

        assert_eq!(edges[0].condition.as_deref(), is_taken.then_some(condition));
        assert_eq!(edges[1].condition.as_deref(), Some("static"));
    }
}

#[tokio::test]
async fn a_spent_budget_falls_back_and_says_so() {
    let server = scripted(&[reply(&[STAFF, "a.help"])]);
    let config = Config { budget: Some(10), ..config(&server) };
    let refined = refine_in(project().path(), edges(), config).await.unwrap();

    assert_eq!(refined.graph.edges, edges());
    assert!(
        refined.outcome.to_string().contains("3 fell back (the first at Nav.vue:2: the budget")
    );
}

#[tokio::test]
async fn a_wrong_key_is_an_error() {
    let server = serve(post(StatusCode::UNAUTHORIZED));
    let error = refine_in(project().path(), edges(), config(&server)).await.unwrap_err();
    assert!(matches!(error, RefineError::Model(LlmError::Refused { status: 401, .. })));
}

#[tokio::test]
async fn a_server_that_hangs_is_an_error() {
    let server = serve(post(std::future::pending::<()>));
    let config = Config { timeout: Duration::from_millis(50), ..config(&server) };
    let error = refine_in(project().path(), edges(), config).await.unwrap_err();
    assert!(matches!(error, RefineError::Model(LlmError::TimedOut { .. })));
}
