//! Counting states in the same way for every run.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use awgt_dom::{Outline, page_pattern};
use awgt_run::Progress;
use serde::{Deserialize, Serialize};

/// Notes the states that a run comes to, whatever abstraction guides it.
///
/// A run's own count cannot be compared: a finer abstraction makes more states of the same pages.
/// Here a state is an [`Outline::structure`], which is the same number in every run. The address is
/// left out, since a run can make any number of addresses by naming things.
#[derive(Clone, Debug)]
pub struct Yardstick {
    started: Instant,
    states: Arc<Mutex<BTreeMap<u64, Sighting>>>,
}

/// The first time that a run saw a state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sighting {
    /// In hexadecimal, as not every reader of JSON has 64-bit integers.
    pub state: String,
    pub page: String,
    pub at_ms: u64,
    pub actions: u64,
}

impl Yardstick {
    pub(crate) fn start() -> Self {
        Self { started: Instant::now(), states: Arc::default() }
    }

    /// When the run's time began.
    pub fn started(&self) -> Instant {
        self.started
    }

    /// Notes a page. This fits `awgt_explore::Explorer::on_page`.
    pub fn see(&self, page: &Outline, progress: Progress) {
        self.states().entry(page.structure()).or_insert_with_key(|structure| Sighting {
            state: format!("{structure:016x}"),
            page: page_pattern(&page.snapshot().url),
            at_ms: self.started.elapsed().as_millis().try_into().unwrap_or(u64::MAX),
            actions: progress.actions,
        });
    }

    /// In the order in which they were made.
    pub(crate) fn sightings(&self) -> Vec<Sighting> {
        let mut sightings: Vec<_> = self.states().values().cloned().collect();
        sightings.sort_by_key(|sighting| (sighting.actions, sighting.at_ms));
        sightings
    }

    fn states(&self) -> MutexGuard<'_, BTreeMap<u64, Sighting>> {
        self.states.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
