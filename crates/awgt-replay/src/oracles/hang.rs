//! The page stopped answering.

use awgt_dom::{Event, Observation, Outline};
use awgt_run::FailureKind;

use super::{Oracle, at_place};
use crate::Finding;

pub(super) struct Hang;

impl Oracle for Hang {
    fn judge(&self, before: Option<&Outline>, seen: &Observation, _: &Outline) -> Vec<Finding> {
        if !seen.events.contains(&Event::Hang) {
            return Vec::new();
        }
        vec![at_place(FailureKind::Hang, "stopped answering", before, seen)]
    }
}
