//! `--strategy llm`, against a scripted model.

use awgt_testkit::{Server, Site};
use axum::response::Html;
use axum::routing::{get, post};
use serde_json::{Value, json};

use crate::support::explore;

fn app() -> Server {
    let html = r#"<h1>Harbour</h1><button>Tides</button>
        <button onclick="fetch('/seen/berths')">Berths</button>"#;
    Site::new().route("/", get(Html(html))).start()
}

/// Its one reply is an answer to every question.
fn model() -> Server {
    let answer =
        json!({"action": "click", "element": "Berths", "control": 1, "description": "A harbour."});
    let reply = json!({"choices": [{"message": {"content": answer.to_string()}}]});
    Site::new().route("/v1/chat/completions", post(reply.to_string())).start()
}

#[tokio::test]
async fn the_model_sees_a_screenshot_and_the_history_that_the_flags_ask_for() {
    let (app, model) = (app(), model());
    let server = format!("--llm-url={}", model.url("/v1"));
    let flags = ["--strategy=LLM", "--llm=m", &server, "--llm-no-cache", "--max-actions=4"];
    let history = ["--llm-history=State", "--llm-history-length=1"];
    let run = explore(&app, "/", &[&flags[..], &history].concat()).await;
    assert!(run.assert_code(0).stderr.contains("model usage: 9 requests"), "{run}");
    assert_eq!(app.lines().iter().filter(|line| *line == "GET /seen/berths").count(), 3);

    let last_plan: Value = serde_json::from_str(&model.requests()[7].body).unwrap();
    let parts = &last_plan["messages"][1]["content"];
    assert!(parts[1]["image_url"]["url"].as_str().unwrap().len() > 1000);
    let data: Value = serde_json::from_str(parts[0]["text"].as_str().unwrap()).unwrap();
    let step = json!({
        "url": "/", "description": "A harbour.", "action": "click", "element": "Berths", "value": "",
    });
    assert_eq!(data["history"]["steps"], json!([step]));
}

#[tokio::test]
async fn a_mistake_in_the_flags_is_refused_before_anything_is_sent() {
    let (app, model) = (app(), model());
    let server = format!("--llm-url={}", model.url("/v1"));
    for (flag, words) in [
        ("--llm-text-only", "name one with --llm"),
        ("--llm-history=long", "none, action, state, functionality"),
        ("--llm-history-length=0", "or `all`"),
    ] {
        explore(&app, "/", &["--strategy=llm", &server, flag]).await.assert_error(&[words]);
    }
    assert!(app.lines().is_empty() && model.lines().is_empty());
}
