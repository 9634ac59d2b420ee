//! `--llm` on forms, against a scripted model.

use std::collections::HashMap;

use awgt_testkit::{Server, Site};
use axum::Form;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect};
use axum::routing::{get, post};
use serde_json::{Value, json};

use crate::support::{Outcome, Project};

const CHAT: &str = "/v1/chat/completions";
const ASKED: &str = "POST /v1/chat/completions";

/// Gives `first`, and `corrected` once it has been told what is wrong with that.
fn model(first: Value, corrected: Value) -> Server {
    let reply = move |body: String| {
        let answer = if body.contains(r#""assistant""#) { &corrected } else { &first };
        let completion = json!({"choices": [{"message": {"content": answer.to_string()}}]});
        std::future::ready(completion.to_string())
    };
    Site::new().route(CHAT, post(reply)).start()
}

/// The app's part of the first question.
async fn data(model: &Server) -> Value {
    let request: Value = serde_json::from_str(&model.wait_for(ASKED).await.body).unwrap();
    serde_json::from_str(request["messages"][1]["content"].as_str().unwrap()).unwrap()
}

async fn run(command: &[&str], app: &Server, model: &Server) -> Outcome {
    let (app, model) = (app.url("/"), model.url("/v1"));
    let flags = [app.as_str(), "--allow-writes", "--seed=1", "--llm-no-cache", "--llm-url"];
    Project::new().run(&[command, &flags, &[model.as_str()]].concat()).await
}

fn is_accepted(run: &Outcome) -> bool {
    run.assert_code(0).stdout.contains("✓ accepted")
}

/// A form that stays as it is when it is sent, but for what the script does.
fn quiet_app(script: &str) -> Server {
    let html = format!(
        r#"<h1>Harbour</h1><form onsubmit="event.preventDefault(); {script}">
        <label>Boat <input name="boat" required></label>
        <label>Password <input type="password" name="pin" required></label>
        <label>Notes <textarea name="notes"></textarea></label>
        <button>Save</button></form><p id="note">Waiting</p>"#
    );
    Site::new().route("/", get(Html(html))).start()
}

/// Takes one word alone, which no rule can read from its message.
fn riddle() -> Server {
    let page = |message| {
        Html(format!(
            r#"<form method="post"><div><label for="a">Berth</label>
            <input id="a" name="berth" required>{message}</div><button>Save</button></form>"#
        ))
    };
    let receive = move |Form(sent): Form<HashMap<String, String>>| async move {
        match sent["berth"].as_str() {
            "starboard" => Redirect::to("/moored").into_response(),
            _ => page(r#"<p class="error">Think of port's opposite.</p>"#).into_response(),
        }
    };
    Site::new().route("/", get(page("")).post(receive)).route("/moored", get(Html("Hi"))).start()
}

#[tokio::test]
async fn the_model_picks_among_buttons_that_say_nothing() {
    let html = r#"<form><label>Boat <input name="boat"></label>
        <label>Notes <textarea name="notes"></textarea></label>
        <button type="button" id="a">Ahoy</button>
        <button type="button">Delete</button><button type="button" class="primary">Tides</button></form>
        <script>a.onclick = () => { fetch('/boats', {method: 'POST'}); a.form.remove() }</script>"#;
    let app = Site::new().route("/", get(Html(html))).route("/boats", post("{}")).start();
    let model = model(json!({"position": 7}), json!({"position": 0}));
    let unadvised = run(&["forms"], &app, &model).await;
    assert!(!is_accepted(&unadvised) && !model.saw("POST"), "{unadvised}");

    let advised = run(&["forms", "--llm=m"], &app, &model).await;
    assert!(is_accepted(&advised), "{advised}");
    assert!(advised.stderr.contains("model usage: 2 requests"), "{advised}");
    assert_eq!(data(&model).await["buttons"], json!(["Ahoy", "Tides"]));
}

#[tokio::test]
async fn the_model_judges_the_changed_texts_alone_and_sees_no_password() {
    let model = model(json!({"accepted": true}), Value::Null);
    let unchanged = run(&["forms", "--llm=m"], &quiet_app(""), &model).await;
    let app = quiet_app("note.textContent = 'Fair winds, ' + pin.value");
    let unadvised = run(&["forms"], &app, &model).await;
    assert!(!is_accepted(&unchanged) && !is_accepted(&unadvised) && !model.saw("POST"));

    let advised = run(&["forms", "--llm=m"], &app, &model).await;
    assert!(is_accepted(&advised), "{advised}");
    let change = json!({"appeared": ["Fair winds, ***"], "disappeared": ["Waiting"]});
    assert_eq!(data(&model).await, change);
}

#[tokio::test]
async fn the_model_gives_a_value_for_a_field_that_stays_refused() {
    for command in [&["forms"][..], &["explore", "--max-actions=40"]] {
        let app = riddle();
        let model = model(json!({"value": "two\nlines"}), json!({"value": "starboard"}));
        run(command, &app, &model).await.assert_code(0);
        assert!(!app.saw("GET /moored") && !model.saw("POST"));

        let advised = run(&[command, &["--llm=m"]].concat(), &app, &model).await;
        assert!(app.saw("GET /moored") && advised.stderr.contains("model usage"), "{advised}");
        assert_eq!(data(&model).await["refusals"][0]["message"], "Think of port's opposite.");
    }
}

#[tokio::test]
async fn a_wrong_key_is_an_error() {
    let model = Site::new().route(CHAT, post((StatusCode::UNAUTHORIZED, "no"))).start();
    for command in [&["forms", "--llm=m"][..], &["explore", "--llm=m", "--max-actions=40"]] {
        let run = run(command, &riddle(), &model).await;
        assert!(run.assert_code(2).stderr.contains("check the key"), "{run}");
    }
}
