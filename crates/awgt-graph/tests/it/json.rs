use awgt_graph::{Graph, JsonError};
use serde_json::{Value, json};

/// Users have files like this one. Never edit it: a new format gets a fixture of its own.
const FORMAT_1: &str = include_str!("../data/format-1.json");

#[test]
fn format_1_opens_and_every_field_survives() {
    let saved = Graph::from_json(FORMAT_1).unwrap().to_json();
    let value = |text| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!(value(&saved), value(FORMAT_1));
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let windows = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
    assert_eq!(Graph::from_json(&windows).unwrap(), Graph::from_json(FORMAT_1).unwrap());
}

#[test]
fn unknown_fields_are_skipped_and_optional_ones_may_be_missing() {
    let text = json!({ "format": 1, "later": 1, "pages": [{ "path": "/", "x": [] }], "edges": [] });
    assert_eq!(Graph::from_json(&text.to_string()).unwrap(), crate::graph(&["/"], &[]));
}

#[test]
fn a_newer_format_is_refused_by_its_number() {
    let error = Graph::from_json(r#"{ "pages": {}, "format": 2 }"#).unwrap_err();
    assert!(matches!(error, JsonError::Newer(2)));
    assert!(error.to_string().contains("format 2"));
}

#[test]
fn other_json_is_not_a_graph() {
    let summary = r#"{ "format": 1, "pages": ["/"], "failures": [] }"#;
    for text in ["", "[]", "{}", r#"{ "format": 1 }"#, summary, &FORMAT_1[..200]] {
        assert!(matches!(Graph::from_json(text), Err(JsonError::Malformed(_))), "{text}");
    }
}
