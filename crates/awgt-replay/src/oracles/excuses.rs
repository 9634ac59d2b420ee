//! When an error in a script is no failure of its own.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use awgt_dom::{Event, Observation, Purpose, Request, Response, ScriptError, StackFrame};
use awgt_run::FailureKind;
use url::{Host, Url};

use crate::{Finding, events, messages};

/// The rules that exceptions, rejections and console errors share.
#[derive(Default)]
pub(super) struct Excuses {
    /// Other sites' scripts that did not load, in lower case. The page may miss one many steps later.
    lost_scripts: Mutex<BTreeSet<String>>,
}

impl Excuses {
    /// The findings for the chosen script errors that nothing else explains.
    pub(super) fn unexcused(
        &self,
        observation: &Observation,
        kind: &FailureKind,
        is_chosen: impl Fn(&Event) -> bool,
    ) -> Vec<Finding> {
        let (all, page) = (&observation.events, &observation.snapshot.url);
        let mut lost = self.lost_scripts.lock().unwrap_or_else(PoisonError::into_inner);
        lost.extend(
            lost_scripts(all)
                .map(|url| format!("{}{}", url.authority(), url.path()))
                .map(|name| name.to_lowercase()),
        );

        let chosen = all.iter().enumerate().filter(|(_, event)| is_chosen(event));
        chosen
            .filter_map(|(at, event)| Some((at, events::script_error(event)?)))
            .filter(|(at, error)| {
                let explains = |(other_at, other)| explains(other, other_at < *at, kind, error);
                !(messages::is_harmless(&error.message)
                    || messages::tells_of_server_error(&error.message)
                    || is_foreign(&error.stack, page)
                    || misses_script(&error.message, &lost)
                    || (messages::is_no_answer(&error.message) && !own_request_failed(all, page))
                    || all.iter().enumerate().any(explains))
            })
            .map(|(_, error)| Finding::of_script(kind.clone(), error, page))
            .collect()
    }
}

/// Whether the error follows from another event of its step, which came `earlier` or not.
fn explains(event: &Event, earlier: bool, kind: &FailureKind, error: &ScriptError) -> bool {
    let message = &error.message;
    if let Some(request) = failed_elsewhere(event) {
        return match request.purpose {
            Purpose::Script if messages::is_missing_code(message) => true,
            Purpose::Script | Purpose::Data | Purpose::Stream => {
                (earlier && messages::is_about_loading(message)) || names(message, request)
            }
            _ => names(message, request),
        };
    }
    match event {
        // A message to a socket is held back inside the page, and reported after the fact.
        Event::Blocked(blocked) => {
            blocked.disturbs_page()
                && (earlier
                    || blocked.request.purpose == Purpose::Stream
                    || messages::is_about_loading(message))
        }
        Event::Response(response) if events::is_outdated_dependency(response) => true,
        Event::Response(response) if response.status >= 400 && !events::is_incidental(response) => {
            answer_explains(response, earlier, kind, message)
        }
        _ => false,
    }
}

fn answer_explains(response: &Response, earlier: bool, kind: &FailureKind, message: &str) -> bool {
    let Response { request, status, .. } = response;
    let is_logged = *kind == FailureKind::ConsoleError;
    match (request.purpose, status) {
        (Purpose::Beacon | Purpose::Other, _) => false,
        (Purpose::Media | Purpose::Style, _) => {
            names(message, request) || (earlier && messages::is_no_answer(message))
        }
        // Reading the answer's body may delay its event past what it caused.
        (_, 500..) => {
            earlier || *kind != FailureKind::Exception || messages::is_about_loading(message)
        }
        (Purpose::Script, _) => messages::is_missing_code(message) || names(message, request),
        // What the scripts of an error page do is beside the point.
        (Purpose::Page, _) => earlier,
        (_, 400 | 401 | 403 | 409 | 422 | 429) => {
            (is_logged && earlier) || messages::tells_of_refusal(message, *status)
        }
        _ => is_logged && (earlier || message.contains(&status.to_string())),
    }
}

fn names(message: &str, request: &Request) -> bool {
    let url = &request.url;
    (url.path().len() > 1 && message.contains(url.path()))
        || (!request.own && url.host_str().is_some_and(|host| message.contains(host)))
}

/// The request, if the event is another site's failure to serve it.
pub(super) fn failed_elsewhere(event: &Event) -> Option<&Request> {
    let request = match event {
        Event::RequestFailed { request, .. } => request,
        Event::Response(response) if response.status >= 400 => &response.request,
        _ => return None,
    };
    (!request.own).then_some(request)
}

fn lost_scripts(events: &[Event]) -> impl Iterator<Item = &Url> {
    let failed = events.iter().filter_map(failed_elsewhere);
    failed.filter(|request| request.purpose == Purpose::Script).map(|request| &request.url)
}

/// Whether the message misses a name that one of the lost scripts would have defined.
fn misses_script(message: &str, lost: &BTreeSet<String>) -> bool {
    let Some(name) = messages::missing_name(message).filter(|_| !lost.is_empty()) else {
        return false;
    };
    // Libraries name their globals `Stripe`, `$` or `fbq`; an app's own slip is a longer camelCase.
    let library = regex!(r"^(?:[A-Z_$].*|.{1,4}|jQuery|dataLayer|grecaptcha)$");
    let lower = name.to_lowercase();
    (message.contains("is not defined") && library.is_match(name))
        || (name.len() > 3 && lost.iter().any(|script| script.contains(&lower)))
}

/// Whether a request to the app broke, though the app is up and the network is sound.
fn own_request_failed(events: &[Event], page: &Url) -> bool {
    events.iter().any(|event| {
        let Event::RequestFailed { request, error } = event else { return false };
        let is_down = error.contains("CONNECTION_REFUSED") && request.url.origin() == page.origin();
        let is_outside =
            regex!("ABORTED|BLOCKED_BY_CLIENT|NETWORK_CHANGED|DISCONNECTED|INSUFFICIENT");
        request.own && request.purpose == Purpose::Data && !is_down && !is_outside.is_match(error)
    })
}

/// Whether the stack lies wholly in other sites' scripts and extensions.
fn is_foreign(stack: &[StackFrame], page: &Url) -> bool {
    let mut scripts = stack.iter().filter_map(|frame| Url::parse(&frame.file).ok()).peekable();
    scripts.peek().is_some()
        && scripts.all(|script| match script.scheme() {
            "http" | "https" => page.has_host() && site(&script) != site(page),
            scheme => scheme.ends_with("-extension"),
        })
}

/// The host without its subdomains, since apps serve their own code from `static.` and the like.
fn site(url: &Url) -> String {
    match url.host() {
        Some(Host::Domain(name)) => {
            let labels: Vec<_> = name.rsplit('.').collect();
            let length = match labels[..] {
                ["localhost", ..] => 1,
                // As in `example.co.uk`.
                [country, "co" | "com" | "org" | "net" | "ac" | "gov", ..]
                    if country.len() == 2 =>
                {
                    3
                }
                _ => 2,
            };
            labels[..length.min(labels.len())].join(".")
        }
        Some(Host::Ipv4(address)) if !address.is_loopback() => address.to_string(),
        Some(Host::Ipv6(address)) if !address.is_loopback() => address.to_string(),
        _ => "localhost".to_owned(),
    }
}
