//! Requests that the browser has paused for a decision.

use awgt_dom::{BlockReason, Blocked, Event, Purpose, Request, Response};
use base64::prelude::{BASE64_STANDARD, Engine};
use chromiumoxide::cdp::browser_protocol::fetch::{
    AuthChallengeResponse, AuthChallengeResponseResponse, ContinueRequestParams,
    ContinueWithAuthParams, EnableParams, FailRequestParams, FulfillRequestParams, HeaderEntry,
    RequestPattern,
};
use chromiumoxide::cdp::browser_protocol::network::{ErrorReason, ResourceType};
use serde_json::json;
use serde_json::value::RawValue;
use url::{Position, Url};

use super::{App, Navigation, State};
use crate::Rules;
use crate::cdp::Session;
use crate::cdp::events::{AuthRequired, CertificateError, HttpRequest, RequestPaused, parse};
use crate::guard::is_loopback;

/// On any origin, this path is an empty page that the driver serves itself. Going there ends the
/// app's page without leaving its process, and gives access to its storage.
pub(crate) const EMPTY_PAGE_PATH: &str = "/.awgt/empty";

/// Each paused request costs a round trip, and scripts, styles and images are always GETs. So they
/// are paused only if they need credentials, or may not leave the machine.
pub(crate) fn intercept_requests(rules: &Rules) -> EnableParams {
    use ResourceType::{CspViolationReport, Document, EventSource, Fetch, Other, Ping, Xhr};

    let of_type = |kind| RequestPattern { resource_type: Some(kind), ..RequestPattern::default() };
    let patterns =
        [Document, Xhr, Fetch, EventSource, Ping, CspViolationReport, Other].map(of_type);
    EnableParams {
        patterns: (rules.headers.is_empty() && !rules.offline).then(|| patterns.into()),
        handle_auth_requests: Some(true),
    }
}

impl State {
    pub(super) fn on_interception(
        &mut self,
        app: &App,
        session: &Session,
        method: &str,
        params: &RawValue,
    ) -> Option<()> {
        match method {
            "Fetch.requestPaused" => self.decide(app, session, parse(method, params)?),
            "Fetch.authRequired" => self.authenticate(app, session, parse(method, params)?),
            "Security.certificateError" => {
                let CertificateError { event_id, error_type, request_u_r_l: url } =
                    parse(method, params)?;
                let trusted = Url::parse(&url).is_ok_and(|url| is_loopback(&url));
                let action = if trusted { "continue" } else { "cancel" };
                if !trusted
                    && matches!(&self.network.navigation, Navigation::Fetching { url: page, .. } if page[..Position::AfterQuery] == *url.split('#').next()?)
                {
                    self.network.bad_certificate = Some(error_type);
                }
                let answer = json!({ "eventId": event_id, "action": action });
                session.post_untyped("Security.handleCertificateError", answer);
            }
            _ => return None,
        }
        Some(())
    }

    fn decide(&mut self, app: &App, session: &Session, paused: RequestPaused) {
        let RequestPaused { request_id: id, frame_id, resource_type, request: sent } = paused;
        let in_popup = self.targets.is_popup(session);
        let purpose = super::network::purpose(
            &resource_type,
            in_popup || frame_id == self.targets.main_frame,
        );
        let Some(request) = app.request(sent.method.clone(), &sent.url, purpose) else {
            return session.post(ContinueRequestParams::new(id));
        };
        if request.url.path() == EMPTY_PAGE_PATH {
            return session.post(FulfillRequestParams {
                response_headers: Some(vec![HeaderEntry::new("Content-Type", "text/html")]),
                body: Some(BASE64_STANDARD.encode("<link rel=icon href=data:,>").into()),
                ..FulfillRequestParams::new(id, 200)
            });
        }

        let mut scope = app.scope.lock();
        let objection =
            self.guard.objection(&app.rules, &mut scope, &request, body(&sent).as_deref());
        if objection.is_none() && !in_popup {
            let headers = (!app.rules.headers.is_empty() && scope.contains(&request.url))
                .then(|| with_headers(sent, &app.rules));
            return session
                .post(ContinueRequestParams { headers, ..ContinueRequestParams::new(id) });
        }

        // An aborted navigation leaves the page as it is; any other reason shows an error page.
        let reason = if purpose == Purpose::Page {
            ErrorReason::Aborted
        } else {
            ErrorReason::BlockedByClient
        };
        session.post(FailRequestParams::new(id, reason));
        if in_popup {
            self.note_popup(request, objection);
        } else if let Some(reason) = objection
            // What a saved page fails to load from its site is not the doing of any step.
            && (purpose == Purpose::Page || !app.rules.is_cut_off(&request.url))
        {
            self.record(Event::Blocked(Blocked { request, reason }), None);
        }
    }

    fn note_popup(&mut self, request: Request, objection: Option<BlockReason>) {
        if request.purpose != Purpose::Page {
            return;
        }
        self.targets.popup_due = None;
        self.record(Event::Popup { url: request.url.clone() }, None);
        match objection {
            Some(reason) => self.record(Event::Blocked(Blocked { request, reason }), None),
            None if request.method == "GET" => self.targets.popup_address = Some(request.url),
            None => {}
        }
    }

    fn authenticate(&mut self, app: &App, session: &Session, asked: AuthRequired) {
        let in_scope =
            Url::parse(&asked.request.url).is_ok_and(|url| app.scope.lock().contains(&url));
        // To be asked twice for one request means that the answer was wrong.
        let first_time = self.network.challenged.replace(asked.request_id.clone()).as_ref()
            != Some(&asked.request_id);
        let answer = match &app.rules.account {
            Some(account) if in_scope && first_time && asked.auth_challenge.source != "Proxy" => {
                AuthChallengeResponse {
                    response: AuthChallengeResponseResponse::ProvideCredentials,
                    username: Some(account.user.clone()),
                    password: Some(account.password.clone()),
                }
            }
            _ => AuthChallengeResponse::new(AuthChallengeResponseResponse::CancelAuth),
        };
        // The browser tells only of the last answer, and signing in needs to know of the challenge.
        if answer.username.is_some()
            && asked.frame_id == self.targets.main_frame
            && asked.resource_type == "Document"
            && let Some(request) =
                app.request(asked.request.method, &asked.request.url, Purpose::Page)
        {
            let challenge =
                Response { request, status: 401, reason: String::new(), excerpt: String::new() };
            self.record(Event::Response(challenge), None);
        }
        session.post(ContinueWithAuthParams::new(asked.request_id, answer));
    }
}

/// `None` if a part of it is a file or a stream, which the browser does not show.
fn body(request: &HttpRequest) -> Option<Vec<u8>> {
    let parts = request
        .post_data_entries
        .iter()
        .map(|entry| BASE64_STANDARD.decode(&entry.bytes).ok().filter(|bytes| !bytes.is_empty()));
    let parts: Vec<_> = parts.collect::<Option<_>>()?;
    (!request.has_post_data || !parts.is_empty()).then(|| parts.concat())
}

/// The browser applies them to this hop alone, so a redirect cannot carry them out of scope.
fn with_headers(request: HttpRequest, rules: &Rules) -> Vec<HeaderEntry> {
    let replaced =
        |name: &str| rules.headers.iter().any(|header| header.name.eq_ignore_ascii_case(name));
    let kept = request.headers.into_iter().filter(|(name, _)| !replaced(name));
    let given = rules.headers.iter().map(|header| (header.name.clone(), header.value.clone()));
    kept.chain(given).map(|(name, value)| HeaderEntry { name, value }).collect()
}
