//! The page's process died.

use awgt_dom::{Event, Observation, Outline};
use awgt_run::FailureKind;

use super::{Oracle, at_place};
use crate::Finding;

pub(super) struct Crash;

impl Oracle for Crash {
    fn judge(&self, before: Option<&Outline>, seen: &Observation, _: &Outline) -> Vec<Finding> {
        if !seen.events.contains(&Event::Crash) {
            return Vec::new();
        }
        vec![at_place(FailureKind::Crash, "crashed", before, seen)]
    }
}
