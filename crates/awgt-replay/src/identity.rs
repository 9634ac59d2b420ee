//! What stays the same about a cause from one sighting to the next.

use awgt_dom::{Response, StackFrame, page_pattern};
use awgt_run::FailureKind;
use url::Url;

use crate::messages;

/// The cause as far as a stored failure tells it. It is worked out anew from the stored fields, so
/// a failure recorded by an earlier release is recognised though these rules change.
pub(crate) fn gist(kind: &FailureKind, message: &str, response: Option<&Response>) -> String {
    let request = response.map(|response| &response.request);
    let what = match (kind, request) {
        // One error may be thrown here, rejected there and logged elsewhere.
        (FailureKind::Exception | FailureKind::Rejection | FailureKind::ConsoleError, _) => {
            return format!("script {}", without_data(messages::core(message)));
        }
        (FailureKind::BlankPage | FailureKind::Hang | FailureKind::Crash, _) => String::new(),
        (FailureKind::ServerError, Some(request)) => {
            format!("{} {}", request.method, route(&request.url))
        }
        (FailureKind::BrokenLink, Some(request)) => route(&request.url),
        (FailureKind::BrokenResource, Some(request)) => file(&request.url),
        _ => without_data(message),
    };
    format!("{} {what}", kind.as_str())
}

/// The function that failed, if the message alone could come from anywhere in the app.
pub(crate) fn culprit(message: &str, stack: &[StackFrame]) -> String {
    let function = stack.first().and_then(|frame| frame.function.rsplit('.').next());
    // A minifier's short names change with every build.
    let is_telling = |name: &&str| name.len() > 3 && *name != "<anonymous>";
    let is_generic = regex!(r"Cannot (?:read|set) propert").is_match(message);
    function.filter(is_telling).filter(|_| is_generic).unwrap_or_default().to_owned()
}

/// The address's pattern, with slugs masked as well as ids, and no origin.
pub(crate) fn route(url: &Url) -> String {
    let slug = regex!(r"^(?:[^-]+-){3,}[^-]+$|[-_]\d+$|[%:@]");
    let pattern = page_pattern(url);
    let segments = pattern.trim_end_matches('/').split('/').enumerate();
    // The first segment names a part of the app, however it is spelt.
    let masked =
        segments.map(|(at, name)| if at > 1 && slug.is_match(name) { ":id" } else { name });
    masked.collect::<Vec<_>>().join("/")
}

/// A file's path without its numbers and its build's hash.
fn file(url: &Url) -> String {
    let hash = regex!(r"[.-]([\w-]{8}|\w{8,})(\.\w+)$");
    let path = hash.replace(url.path(), |found: &regex::Captures| {
        let is_word = found[1].chars().all(|letter| letter.is_lowercase() || letter == '-');
        found[if is_word { 0 } else { 2 }].to_owned()
    });
    without_numbers(&path)
}

/// The message without what changes between sightings: addresses, quoted data, ids and numbers.
fn without_data(message: &str) -> String {
    let message = messages::one_line(message, 400);
    let address = regex!(r#"https?://[^\s"'<>)]+"#);
    let message = address.replace_all(&message, |found: &regex::Captures| {
        found[0].parse().map(|url| route(&url)).unwrap_or_default()
    });
    // The browser says this before an error if a script's call led to it, and not if input did.
    let message =
        regex!(r"(SyntaxError: )Failed to execute '(?:focus|blur|click|dispatchEvent)' on '\w+': ")
            .replace(&message, "$1");
    // A minifier renames the variable in `e.total is not a function` with every build.
    let message = regex!(r"\b[A-Za-z_$]{1,2}((?:\.[\w$]+)* is not (?:a \w+|iterable))")
        .replace(&message, "_$1");
    // The engine quotes the names of properties, which are code. Whatever else is quoted is data.
    let message = regex!(r"\b(reading|setting|property|execute|construct|access) '([\w$]*)'")
        .replace_all(&message, "$1 $2");
    let message = regex!(r"Unexpected token .*is not valid JSON").replace(&message, "invalid JSON");
    let data = regex!(
        r#""[^"]*"|\B'[^']*'|“[^”]*”|‘[^’]*’|«[^»]*»|\{.*|\?\S+=\S*|[\w.+-]+@[\w.-]+"#,
        r"|\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? (?:\d+ )?[A-Z][a-z]{2}\b|\bREDACTED-\w*",
    );
    let message = data.replace_all(&message, "0");
    let words =
        message.split(' ').map(|word| if awgt_forms::is_made_up(word) { "0" } else { word });
    without_numbers(&words.collect::<Vec<_>>().join(" "))
}

/// Each run of numbers, hashes and other words with a digit becomes one `0`.
fn without_numbers(text: &str) -> String {
    let uuid = regex!(r"(?i)\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{8,}\b");
    let text = uuid.replace_all(text, "0");
    let text = regex!(r"-?[A-Za-z\d]*\d[A-Za-z\d]*").replace_all(&text, "0");
    regex!(r"0(?:[ ,.:_-]*0)*").replace_all(&text, "0").into_owned()
}
