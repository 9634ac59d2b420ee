use awgt_llm::{Config, LlmError, Question};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::routing::post;

use crate::script::Step::{Say, Status};
use crate::script::*;

#[tokio::test]
async fn a_request_has_the_key_the_schema_and_the_data_apart() {
    let server = scripted(&[Say(SEVEN)]);
    assert_eq!(ask(&server).await.unwrap(), 7);

    assert_eq!(server.requests()[0].header("authorization").unwrap(), format!("Bearer {KEY}"));
    let body = &bodies(&server)[0];
    assert_eq!(body["model"], "tiny");
    assert_eq!(body["response_format"]["json_schema"]["schema"]["required"][0], "number");
    assert!(body["messages"][0]["content"].as_str().unwrap().contains(r#""required":["number"]"#));
    assert_eq!(body["messages"][1]["content"], "below ten");
}

#[tokio::test]
async fn an_address_may_be_spelt_in_several_ways_and_needs_no_key() {
    let server = scripted(&[Say(SEVEN)]);
    for path in ["/v1/", "/v1/chat/completions", "/v1?version=2"] {
        pick(&client(Config::new("tiny", server.url(path))), "").await.unwrap();
    }
    assert_eq!(server.lines()[2], "POST /v1/chat/completions?version=2");
    assert!(server.requests().iter().all(|request| request.header("authorization").is_none()));
}

#[tokio::test]
async fn json_is_found_in_fences_prose_and_after_reasoning() {
    for reply in [
        "```json\n{\"number\": 7}\n```",
        "Sure [1]! With {braces}: {\"number\": 7}. Anything else?",
        "<think>Perhaps {\"number\": 3}?</think>\n{\"number\": 7}",
        "\u{feff}{\"number\": 7, \"why\": \"```\"}\r\n",
    ] {
        let server = scripted(&[Say(reply)]);
        assert_eq!(ask(&server).await.unwrap(), 7, "{reply}");
        assert_eq!(server.requests().len(), 1);
    }
}

#[tokio::test]
async fn the_model_is_shown_what_was_wrong() {
    let server = scripted(&[Say(r#"{"number": "#), Say(r#"{"number": 4}"#), Say(SEVEN)]);
    assert_eq!(ask(&server).await.unwrap(), 7);

    let messages = &bodies(&server)[2]["messages"];
    assert!(messages[3]["content"].as_str().unwrap().contains("cut off"));
    assert_eq!(messages[4]["content"], r#"{"number": 4}"#);
    assert!(messages[5]["content"].as_str().unwrap().contains("4 is even."));
}

#[tokio::test]
async fn three_bad_answers_end_one_question_only() {
    for reply in ["", "no", r#"{"number": "seven"}"#, r#"{"wrapped": {"number": 7}}"#] {
        let server = scripted(&[Say(reply)]);
        let error = ask(&server).await.unwrap_err();
        assert!(matches!(error, LlmError::NoValidAnswer(_)) && !error.is_fatal(), "{error}");
        assert_eq!(server.requests().len(), 3);
    }
}

#[tokio::test]
async fn a_refused_parameter_is_left_out_from_then_on() {
    for (unknown, refusals) in [("response_format", 2), ("temperature", 1), ("max_tokens", 1)] {
        let server = serve(post(async move |body: String| {
            if body.contains(unknown) {
                return StatusCode::BAD_REQUEST.into_response();
            }
            completion(SEVEN)
        }));
        let client = client(config(&server));
        assert_eq!(pick(&client, "first").await.unwrap(), 7);
        assert_eq!(pick(&client, "second").await.unwrap(), 7);
        assert_eq!(server.requests().len(), refusals + 2, "{unknown}");
    }
}

#[tokio::test]
async fn an_image_goes_as_a_data_url() {
    let server = scripted(&[Say(SEVEN)]);
    let question = Question::new("Count the buttons.", "a page").image("image/png", b"PNG");
    let answer: Pick = client(config(&server)).ask(&question, Ok).await.unwrap();

    assert_eq!(answer.number, 7);
    let parts = &bodies(&server)[0]["messages"][1]["content"];
    assert_eq!(parts[0]["text"], "a page");
    assert_eq!(parts[1]["image_url"]["url"], "data:image/png;base64,UE5H");
}

#[tokio::test]
async fn tokens_are_estimated_where_the_server_counts_none() {
    let bare = r#"{"choices": [{"message": {"content": "{\"number\": 7}"}}]}"#;
    let server = scripted(&[Status(200, bare)]);
    let client = client(config(&server));
    pick(&client, &"word ".repeat(300)).await.unwrap();
    assert!(client.usage().input_tokens > 300 && client.usage().output_tokens > 0);
}
