//! The app's server answered with a status of 500 or more.

use awgt_dom::{Observation, Outline, Purpose, Response};
use awgt_run::FailureKind;

use super::Oracle;
use super::error_overlay::overlay_text;
use crate::{Finding, events, messages};

pub(super) struct ServerError;

impl Oracle for ServerError {
    fn judge(&self, _: Option<&Outline>, seen: &Observation, after: &Outline) -> Vec<Finding> {
        let failed = events::responses(&seen.events).filter(|response| {
            response.status >= 500 && response.request.own && !events::is_incidental(response)
        });
        let finding = |response: &Response| {
            // With an empty body the browser shows an error page, under an address of its own.
            let is_page = response.request.purpose == Purpose::Page;
            let url = if is_page { &response.request.url } else { &seen.snapshot.url };
            let overlay = is_page.then(|| overlay_text(after)).flatten();
            Finding::new(FailureKind::ServerError, message(response, overlay), url.clone())
                .with_response(response)
        };
        failed.map(finding).collect()
    }
}

/// The answer, and the server's own exception if a debug page or an overlay names one.
fn message(response: &Response, overlay: Option<String>) -> String {
    let exception = regex!(
        r"\b[A-Z]\w*(?:Error|Exception|DoesNotExist|NoReverseMatch)\b",
        r#"(?:: [^<"\n\\]+)?"#,
    );
    let answer = events::describe(response);
    let named = exception.find(&response.excerpt);
    match named.map(|found| messages::one_line(found.as_str(), 160)).or(overlay) {
        Some(cause) => format!("{answer}: {cause}"),
        None => answer,
    }
}
