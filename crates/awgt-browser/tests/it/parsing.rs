//! What users write: request patterns, headers and storage states.

use awgt_browser::{BrowserError, Header, RequestPattern, StorageState};

#[test]
fn a_request_pattern_is_a_method_and_an_address() {
    for (text, tidy) in [
        (" post  /api/*/list?page=2 ", "POST /api/*/list"),
        ("PUT https://api.example.com/list", "PUT https://api.example.com/list"),
    ] {
        assert_eq!(text.parse::<RequestPattern>().unwrap().to_string(), tidy);
    }
    for text in ["", "POST", "/api/list", "POST api/list", "POST /a /b", "/a POST"] {
        assert!(text.parse::<RequestPattern>().is_err(), "{text:?}");
    }
}

#[test]
fn a_header_never_shows_its_value() {
    let header: Header = " X-Key : hush:hush ".parse().unwrap();
    assert_eq!(header.name, "X-Key");
    assert!(!format!("{header:?}").contains("hush"));
    for text in ["hush", ": hush", "X Key: hush", "X-Key: hush\r\nHost: other"] {
        let error = text.parse::<Header>().unwrap_err();
        assert!(!format!("{error} {error:?}").contains("hush"), "{text:?}");
    }
}

fn read(text: &str) -> Result<StorageState, BrowserError> {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, text).expect("room for it");
    StorageState::read(file.path())
}

#[test]
fn a_storage_state_may_have_a_byte_order_mark_and_no_origins() {
    let state = read("\u{feff}{\r\n\"cookies\": [{\"name\": \"id\", \"value\": \"hush\"}]}\r\n");
    assert!(!format!("{:?}", state.unwrap()).contains("hush"));
}

#[test]
fn a_broken_storage_state_is_explained_and_not_quoted() {
    for (text, fault) in [
        (r#"{"cookies": "hush"}"#, "expected `cookies` and `origins`"),
        (r#"{"cookies": [{"name": "hush"#, "ends early"),
        ("hush", "invalid JSON at line 1"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(fault) && !error.contains("hush"), "{error}");
    }
}
