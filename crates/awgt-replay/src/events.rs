//! Questions about a step's events that several rules ask.

use awgt_dom::{Blocked, Event, Purpose, Response, ScriptError};

pub(crate) fn responses(events: &[Event]) -> impl DoubleEndedIterator<Item = &Response> {
    events.iter().filter_map(|event| match event {
        Event::Response(response) => Some(response),
        _ => None,
    })
}

/// The answers for the tab's own document: any redirects, then the page.
pub(crate) fn documents(events: &[Event]) -> impl DoubleEndedIterator<Item = &Response> {
    responses(events).filter(|response| response.request.purpose == Purpose::Page)
}

/// The answer that the tab shows, if the step loaded a document.
pub(crate) fn document(events: &[Event]) -> Option<&Response> {
    documents(events).next_back()
}

pub(crate) fn blocks(events: &[Event]) -> impl Iterator<Item = &Blocked> {
    events.iter().filter_map(|event| match event {
        Event::Blocked(blocked) if blocked.disturbs_page() => Some(blocked),
        _ => None,
    })
}

pub(crate) fn script_error(event: &Event) -> Option<&ScriptError> {
    match event {
        Event::Exception(error) | Event::Rejection(error) | Event::ConsoleError(error) => {
            Some(error)
        }
        _ => None,
    }
}

/// Whether the answer says that there is no such thing.
pub(crate) fn is_missing(response: &Response) -> bool {
    matches!(response.status, 404 | 410)
}

/// Whether Vite refused a dependency that it has just bundled anew. It then reloads the page.
pub(crate) fn is_outdated_dependency(response: &Response) -> bool {
    let is_bundled = response.request.url.path().contains("/.vite/deps");
    response.status == 504 && (is_bundled || response.reason.contains("Outdated"))
}

/// Whether the browser or a development tool asked for this, and the app did not.
pub(crate) fn is_incidental(response: &Response) -> bool {
    let incidental = regex!(
        r"favicon|apple-touch-icon|\.map$|\.hot-update\.|^/\.well-known/",
        r"|/__nextjs|/_next/webpack-hmr|/__webpack_hmr|/__vite_ping|/sockjs-node/",
    );
    incidental.is_match(response.request.url.path()) || is_outdated_dependency(response)
}

/// The answer in a few words: `GET /items/7 answered 404 Not Found`.
pub(crate) fn describe(Response { request, status, reason, .. }: &Response) -> String {
    let words = format!("{} {} answered {status} {reason}", request.method, request.url.path());
    words.trim_end().to_owned()
}
