//! The requests that awgt did not let through, grouped, with the flag that would.

use awgt_dom::{BlockReason, Blocked, Purpose, page_pattern};
use serde::{Deserialize, Serialize};

/// Requests of one method and address pattern that never left the browser.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeldBack {
    /// In upper case. A WebSocket message has the method `SEND`.
    pub method: String,
    /// The origin and the path, with `*` for each id.
    pub url: String,
    /// Which rule held them back.
    pub reason: BlockReason,
    /// How many there were.
    pub count: u64,
    /// The flag that would let them through, ready for a shell. Sign-outs, links to other sites
    /// and other sites' beacons have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub allow: Option<String>,
}

impl HeldBack {
    pub(crate) fn new(Blocked { request, reason }: &Blocked) -> Self {
        let origin = request.url.origin().ascii_serialization();
        let method = request.method.clone();
        let path = wildcard_path(&request.url);
        let is_visit = method == "GET" && matches!(request.purpose, Purpose::Page | Purpose::Frame);
        let is_elsewhere = !request.own && (is_visit || request.purpose == Purpose::Beacon);
        let allow = match reason {
            BlockReason::Write => {
                Some(format!("--allow-request {}", quoted(&format!("{method} {path}"))))
            }
            BlockReason::Scope if !is_elsewhere && request.url.has_host() => {
                Some(format!("--allow-origin {origin}"))
            }
            BlockReason::Scope | BlockReason::SignOut => None,
        };
        // The rest of a `mailto:` or `tel:` address is somebody's data, and no pattern.
        let url = if request.url.has_host() {
            origin + &path
        } else {
            format!("{}:*", request.url.scheme())
        };
        Self { method, url, reason: *reason, count: 0, allow }
    }
}

fn wildcard_path(url: &url::Url) -> String {
    let mut url = url.clone();
    url.set_fragment(None);
    let pattern = page_pattern(&url);
    // The real segments are kept, so that the flag matches however the pattern tidies them.
    let masks = pattern.split('/').map(|mask| mask.contains(":id")).chain(std::iter::repeat(false));
    let segments = url.path().split('/').zip(masks);
    segments.map(|(segment, is_id)| if is_id { "*" } else { segment }).collect::<Vec<_>>().join("/")
}

/// The app chose the path, and the user will paste it into a shell.
fn quoted(text: &str) -> String {
    if text.contains(['$', '`', '"', '\\', '!']) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        format!("\"{text}\"")
    }
}
