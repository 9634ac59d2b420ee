//! A script logged an error that is more than a warning.

use std::sync::Arc;

use awgt_dom::{Event, Observation, Outline};
use awgt_run::FailureKind;

use super::Oracle;
use super::error_overlay::shows_failed_build;
use super::excuses::Excuses;
use crate::Finding;
use crate::messages::{is_echo, is_warning};

pub(super) struct ConsoleError(pub(super) Arc<Excuses>);

impl Oracle for ConsoleError {
    fn judge(
        &self,
        _: Option<&Outline>,
        observation: &Observation,
        after: &Outline,
    ) -> Vec<Finding> {
        // A development server logs a failed build again each time that it retries.
        if shows_failed_build(after) {
            return Vec::new();
        }
        self.0.unexcused(observation, &FailureKind::ConsoleError, |event| matches!(event, Event::ConsoleError(error) if !is_warning(&error.message) && !is_echo(&error.message)))
    }
}
