//! One cause is one failure: which of a step's findings merely follow from another.
//!
//! What follows from a request or a block is settled earlier, by the oracles themselves, since it
//! depends on the order of events.

use awgt_dom::Purpose;
use awgt_run::FailureKind as Kind;

use crate::{Finding, messages};

/// Drops the repeats and the consequences.
pub(crate) fn first_causes(findings: Vec<Finding>) -> Vec<Finding> {
    let mut seen = Vec::<(String, Finding)>::new();
    for finding in findings {
        let gist = finding.gist();
        // A console error has no site to tell it from the exception that it echoes.
        let is_repeat = |(known_gist, known): &(String, Finding)| {
            *known_gist == gist && (known.site == finding.site || finding.site.is_empty())
        };
        if !seen.iter().any(is_repeat) {
            seen.push((gist, finding));
        }
    }
    let distinct = || seen.iter().map(|(_, finding)| finding);
    distinct().filter(|effect| !distinct().any(|cause| follows(effect, cause))).cloned().collect()
}

fn follows(effect: &Finding, cause: &Finding) -> bool {
    let purpose =
        |finding: &Finding| finding.response.as_ref().map(|answer| answer.request.purpose);
    match (&cause.kind, &effect.kind) {
        (Kind::Crash, Kind::Hang)
        | (Kind::ErrorOverlay, Kind::Exception | Kind::Rejection | Kind::ConsoleError)
        | (
            Kind::Exception | Kind::Rejection | Kind::ConsoleError | Kind::ErrorOverlay,
            Kind::BlankPage,
        ) => true,
        (Kind::Exception | Kind::Rejection, Kind::ConsoleError) => {
            let core = messages::core(&cause.message);
            let words = core.split_once("Error: ").map_or(core, |(_, words)| words);
            !words.is_empty() && effect.message.contains(words)
        }
        // A module that does not compile answers 500, and the overlay says why.
        (Kind::ErrorOverlay, Kind::ServerError) => {
            matches!(purpose(effect), Some(Purpose::Script | Purpose::Style))
        }
        (Kind::ServerError, Kind::ErrorOverlay) => purpose(cause) == Some(Purpose::Page),
        (Kind::ServerError, Kind::ServerError) => {
            purpose(cause) == Some(Purpose::Page)
                && matches!(
                    purpose(effect),
                    Some(Purpose::Script | Purpose::Style | Purpose::Media)
                )
        }
        _ => false,
    }
}
