//! What came of replaying failures.

use std::fmt::{self, Display, Formatter};

use awgt_dom::Request;
use awgt_replay::Replay;
use awgt_run::{FORMAT, Failure};
use serde_json::{Value, json};

use super::text::{BAD, DOUBTFUL, FAINT, GOOD, brief, plain};

#[derive(Default)]
pub(crate) struct ReplayReport {
    pub replays: Vec<(Failure, Replay)>,
}

impl ReplayReport {
    pub(crate) fn json(&self) -> Value {
        let entry = |(Failure { id, kind, message, .. }, replay): &(Failure, Replay)| {
            let result = match replay {
                Replay::Fails => "fails",
                Replay::Passes => "passes",
                Replay::Stuck { .. } | Replay::HeldBack { .. } => "stuck",
            };
            let mut entry = json!({ "id": id, "kind": kind, "message": message, "result": result });
            if let Some((step, reason)) = obstacle(replay) {
                (entry["step"], entry["reason"]) = (step.into(), reason.into());
            }
            entry
        };
        json!({ "format": FORMAT, "replays": self.replays.iter().map(entry).collect::<Value>() })
    }
}

impl Display for ReplayReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.replays.is_empty() {
            return writeln!(f, "The run has no failures to replay.");
        }
        for (Failure { id, kind, message, .. }, replay) in &self.replays {
            let (style, result) = match replay {
                Replay::Fails => (BAD, "✗ still fails"),
                Replay::Passes => (GOOD, "✓ passes"),
                Replay::Stuck { .. } | Replay::HeldBack { .. } => (DOUBTFUL, "? stuck"),
            };
            let (id, kind, message) = (plain(id), plain(kind), brief(message));
            writeln!(f, "{style}{result:13}{style:#}  {FAINT}{id}{FAINT:#} {kind}  {message}")?;
            if let Some((step, reason)) = obstacle(replay) {
                writeln!(f, "  At step {step}, {}.", brief(reason))?;
            }
        }
        Ok(())
    }
}

/// The step that a replay did not get past, counted from 1, and why.
fn obstacle(replay: &Replay) -> Option<(usize, String)> {
    match replay {
        Replay::Fails | Replay::Passes => None,
        Replay::Stuck { step, miss } => Some((step + 1, miss.to_string())),
        Replay::HeldBack { step, blocked } => {
            let Request { method, url, .. } = &blocked.request;
            Some((step + 1, format!("{method} {} needs --allow-writes", url.path())))
        }
    }
}
