//! A development server covers the page with an error: Vite's, Next's or webpack's overlay.

use awgt_dom::{Node, NodeId, Observation, Outline, Purpose};
use awgt_run::FailureKind;

use super::Oracle;
use crate::{Finding, events, messages};

pub(super) struct ErrorOverlay;

impl Oracle for ErrorOverlay {
    fn judge(&self, before: Option<&Outline>, seen: &Observation, after: &Outline) -> Vec<Finding> {
        let Some(text) = overlay_text(after) else { return Vec::new() };
        let is_old =
            events::document(&seen.events).is_none() && before.and_then(overlay_text).is_some();
        // An overlay for an error at run time only repeats that error, which has its own rules.
        let build_failed = events::responses(&seen.events)
            .any(|answer| answer.status == 500 && answer.request.purpose == Purpose::Script)
            || tells_of_build(&text);
        let is_repeat = seen.events.iter().any(|event| events::script_error(event).is_some())
            || events::blocks(&seen.events).next().is_some()
            || regex!(r"Console \w*Error|Recoverable Error").is_match(&text);
        if is_old || (is_repeat && !build_failed) {
            return Vec::new();
        }
        let message = format!("the development server shows an error: {text}");
        let message = message.trim_end_matches([':', ' ']);
        vec![Finding::new(FailureKind::ErrorOverlay, message, seen.snapshot.url.clone())]
    }
}

/// Whether the page is covered by the news that the app did not compile.
pub(super) fn shows_failed_build(page: &Outline) -> bool {
    overlay_text(page).is_some_and(|text| tells_of_build(&text))
}

fn tells_of_build(text: &str) -> bool {
    regex!(r"(?i)build error|failed to compile|compiled with problems|\[plugin:").is_match(text)
}

pub(super) fn overlay_text(page: &Outline) -> Option<String> {
    let snapshot = page.snapshot();
    let (overlay, _): (NodeId, _) = snapshot.iter().find(|(_, node)| is_overlay(node))?;
    let text = messages::one_line(&page.text(overlay), 200);
    // Next shows its settings in the same kind of dialog.
    let is_next = snapshot.get(overlay)?.attribute("data-nextjs-dialog").is_some();
    (!is_next || regex!(r"Error|Failed").is_match(&text)).then_some(text)
}

fn is_overlay(node: &Node) -> bool {
    node.tag == "vite-error-overlay"
        || node.attributes.iter().any(|(name, value)| match name.as_str() {
            "id" => {
                matches!(&**value, "webpack-dev-server-client-overlay" | "react-refresh-overlay")
            }
            name => name == "data-nextjs-dialog",
        })
}
