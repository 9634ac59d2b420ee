//! A promise was rejected, and nothing handled it.

use std::sync::Arc;

use awgt_dom::{Event, Observation, Outline};
use awgt_run::FailureKind;

use super::Oracle;
use super::excuses::Excuses;
use crate::Finding;

pub(super) struct Rejection(pub(super) Arc<Excuses>);

impl Oracle for Rejection {
    fn judge(&self, _: Option<&Outline>, observation: &Observation, _: &Outline) -> Vec<Finding> {
        self.0.unexcused(observation, &FailureKind::Rejection, |event| {
            matches!(event, Event::Rejection(_))
        })
    }
}
