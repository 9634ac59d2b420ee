//! Requests that change nothing although they are POSTs.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;
use url::Url;

use crate::redact::pattern;

/// Whether every operation in the body is a GraphQL query. One that is sent as a hash is not known
/// to be.
pub(super) fn is_graphql_query(body: &[u8]) -> bool {
    let holds_query = |request: &Value| {
        let is_graphql = |key: &String| {
            ["query", "variables", "operationName", "extensions", "id"].contains(&key.as_str())
        };
        request.as_object().is_some_and(|fields| fields.keys().all(is_graphql))
            && request["query"].as_str().is_some_and(only_queries)
    };
    match serde_json::from_slice(body) {
        Ok(Value::Array(batch)) => !batch.is_empty() && batch.iter().all(holds_query),
        Ok(request) => holds_query(&request),
        Err(_) => std::str::from_utf8(body).is_ok_and(only_queries),
    }
}

fn only_queries(document: &str) -> bool {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"(?s)#[^\n\r]*|""".*?"""|"(?:[^"\\]|\\.)*"|[{}()]|[$@]?\w+|[^\s,]"#)
    });
    let (mut depth, mut definitions, mut between_definitions) = (0, 0, true);
    for token in TOKEN.find_iter(document).map(|token| token.as_str()) {
        if token.starts_with('#') {
            continue;
        }
        if between_definitions && !matches!(token, "{" | "query" | "fragment") {
            return false;
        }
        depth += i32::from(matches!(token, "{" | "(")) - i32::from(matches!(token, "}" | ")"));
        between_definitions = token == "}" && depth == 0;
        definitions += usize::from(between_definitions);
    }
    definitions > 0 && between_definitions
}

pub(super) fn is_token_refresh(url: &Url, body: &[u8]) -> bool {
    static PATH: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)/(?:(?:o?auth(?:2|n|entication)?|tokens?|jwt|sessions?|login)[/_-]?(?:refresh|renew)|(?:refresh|renew)[/_-]?(?:access[_-]?)?(?:token|session|jwt))/?$",
        )
    });
    static BODY: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)refresh_?token"));
    static ENDPOINT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)/(?:token|refresh)/?$"));
    PATH.is_match(url.path())
        || (ENDPOINT.is_match(url.path()) && BODY.is_match(&String::from_utf8_lossy(body)))
}
