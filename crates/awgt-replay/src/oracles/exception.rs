//! A script threw, and nothing caught it.

use std::sync::Arc;

use awgt_dom::{Event, Observation, Outline};
use awgt_run::FailureKind;

use super::Oracle;
use super::excuses::Excuses;
use crate::Finding;

pub(super) struct Exception(pub(super) Arc<Excuses>);

impl Oracle for Exception {
    fn judge(&self, _: Option<&Outline>, observation: &Observation, _: &Outline) -> Vec<Finding> {
        self.0.unexcused(observation, &FailureKind::Exception, |event| {
            matches!(event, Event::Exception(_))
        })
    }
}
