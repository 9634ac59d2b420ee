//! A server that replies from a script, and a question to ask it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use awgt_llm::{Client, Config, LlmError, Question};
use awgt_testkit::{Server, Site};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use serde_json::{Value, json};

pub(crate) const KEY: &str = "sk-test/0123456789";
pub(crate) const SEVEN: &str = r#"{"number": 7}"#;

#[derive(Clone, Copy)]
pub(crate) enum Step {
    Say(&'static str),
    Status(u16, &'static str),
    Busy { status: u16, retry_after: &'static str },
    Hang,
}

/// Takes one step for each request, and repeats the last.
pub(crate) fn scripted(steps: &[Step]) -> Server {
    let (steps, taken) = (steps.to_vec(), Arc::new(AtomicUsize::new(0)));
    serve(post(async move || {
        let step = steps[taken.fetch_add(1, Ordering::SeqCst).min(steps.len() - 1)];
        let code = |status| StatusCode::from_u16(status).expect("a status");
        match step {
            Step::Say(text) => completion(text),
            Step::Status(status, body) => (code(status), body).into_response(),
            Step::Busy { status, retry_after } => {
                (code(status), [("retry-after", retry_after)], "busy").into_response()
            }
            Step::Hang => std::future::pending().await,
        }
    }))
}

pub(crate) fn serve(handler: MethodRouter) -> Server {
    Site::new().route("/v1/chat/completions", handler).start()
}

pub(crate) fn completion(text: &str) -> Response {
    let usage = json!({"prompt_tokens": 1000, "completion_tokens": 10});
    axum::Json(json!({"choices": [{"message": {"content": text}}], "usage": usage})).into_response()
}

pub(crate) fn config(server: &Server) -> Config {
    Config { api_key: Some(KEY.into()), ..Config::new("tiny", server.url("/v1")) }
}

pub(crate) fn client(config: Config) -> Client {
    Client::new(config).expect("a client")
}

pub(crate) fn bodies(server: &Server) -> Vec<Value> {
    server.requests().iter().map(|it| serde_json::from_str(&it.body).expect("JSON")).collect()
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
pub(crate) struct Pick {
    pub number: u32,
}

pub(crate) async fn pick(client: &Client, data: &str) -> Result<u32, LlmError> {
    let odd = |Pick { number }| match number % 2 {
        1 => Ok(number),
        _ => Err(format!("{number} is even.")),
    };
    client.ask(&Question::new("Pick an odd number.", data), odd).await
}

/// One question, with the usual settings.
pub(crate) async fn ask(server: &Server) -> Result<u32, LlmError> {
    pick(&client(config(server)), "below ten").await
}
