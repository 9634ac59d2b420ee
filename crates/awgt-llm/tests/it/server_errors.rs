use std::time::Duration;

use awgt_llm::{Client, Config, LlmError};
use awgt_testkit::Site;
use axum::response::Redirect;
use axum::routing::post;

use crate::script::Step::{Busy, Hang, Say, Status};
use crate::script::*;

#[tokio::test]
async fn a_busy_server_is_asked_again() {
    let server = scripted(&[
        Status(502, "<html>Bad gateway</html>"),
        Busy { status: 429, retry_after: "0" },
        Busy { status: 503, retry_after: "Wed, 21 Oct 2015 07:28:00 GMT" },
        Say(SEVEN),
    ]);
    assert_eq!(ask(&server).await.unwrap(), 7);
    assert_eq!(server.requests().len(), 4);
}

#[tokio::test]
async fn a_server_that_stays_busy_is_an_error() {
    for (step, requests) in [
        (Busy { status: 429, retry_after: "0" }, 6),
        (Busy { status: 429, retry_after: "86400" }, 1),
        (Status(429, r#"{"error": {"type": "insufficient_quota", "message": "pay"}}"#), 1),
    ] {
        let server = scripted(&[step]);
        let error = ask(&server).await.unwrap_err();
        assert!(matches!(error, LlmError::Refused { status: 429, .. }) && error.is_fatal());
        assert_eq!(server.requests().len(), requests);
    }
}

#[tokio::test]
async fn a_hang_ends_in_an_error() {
    let server = scripted(&[Hang]);
    let client = client(Config { timeout: Duration::from_millis(50), ..config(&server) });
    let error = pick(&client, "").await.unwrap_err();
    assert!(matches!(error, LlmError::TimedOut { .. }) && error.is_fatal(), "{error}");
}

#[tokio::test]
async fn a_wrong_key_is_an_error_that_does_not_show_it() {
    let echo = r#"{"error": {"message": "Bad key sk-test/0123456789\nor sk-test\/0123456789"}}"#;
    let server = scripted(&[Status(401, echo)]);
    let error = ask(&server).await.unwrap_err();

    assert!(error.is_fatal());
    assert!(error.to_string().ends_with("answered 401 (Bad key [key] or [key]); check the key"));
    assert_eq!(server.requests().len(), 1);
    let debugged = format!("{error:?} {:?} {:?}", config(&server), client(config(&server)));
    assert!(!debugged.contains(KEY));
}

#[test]
fn a_key_with_a_line_break_is_refused() {
    let config = Config { api_key: Some("two\nlines".into()), ..config(&scripted(&[Hang])) };
    assert!(matches!(Client::new(config), Err(LlmError::MalformedKey)));
}

#[tokio::test]
async fn https_is_spoken_and_the_certificate_checked() {
    let server = Site::new().self_signed().start();
    let config = Config::new("tiny", server.url("/v1?token=hidden"));
    let error = pick(&client(config), "").await.unwrap_err();

    assert!(matches!(error, LlmError::Unreachable { .. }) && error.is_fatal());
    assert!(error.to_string().contains("certificate"), "{error}");
    assert!(!format!("{error:?}").contains("hidden"));
    assert!(server.requests().is_empty());
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let other = scripted(&[Say(SEVEN)]);
    let target = other.url("/v1/chat/completions");
    let server = serve(post(async move || Redirect::temporary(target.as_str())));

    assert!(matches!(ask(&server).await, Err(LlmError::Refused { status: 307, .. })));
    assert!(other.requests().is_empty());
}

#[tokio::test]
async fn a_web_page_is_no_model() {
    let error = ask(&scripted(&[Status(200, "<html>")])).await.unwrap_err();
    assert!(matches!(error, LlmError::NotCompatible { .. }) && error.is_fatal());
}

#[tokio::test]
async fn a_question_that_is_too_long_ends_only_itself() {
    let server = scripted(&[Status(400, r#"{"error": {"code": "context_length_exceeded"}}"#)]);
    let error = ask(&server).await.unwrap_err();
    assert!(matches!(error, LlmError::TooLong) && !error.is_fatal());
    assert_eq!(server.requests().len(), 1);
}
