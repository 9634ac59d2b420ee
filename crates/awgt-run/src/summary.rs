//! What a run came to, folded from its journal.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use awgt_dom::{BlockReason, Event};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::forms::Forms;
use crate::journal::Entry;
use crate::map::Routes;
use crate::{
    Coverage, CoverageCount, Ending, FORMAT, Failure, FormCount, HeldBack, RouteCount, Settings,
    Status, StepRecord,
};

/// The content of `summary.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// See [`FORMAT`].
    pub format: u32,
    /// The start address.
    pub url: Url,
    /// The seed of the run's choices.
    pub seed: u64,
    /// The strategy's name.
    pub strategy: String,
    /// The state abstraction's name.
    pub abstraction: String,
    /// Whether the run could change the app's data.
    pub allow_writes: bool,
    /// How many actions the exploration did. Sign-in and replays are not counted.
    pub actions: u64,
    /// How long the run took.
    pub seconds: f64,
    /// How many different states it saw.
    pub states: usize,
    /// The address patterns that it saw, sorted.
    pub pages: Vec<String>,
    /// How many of the app's routes it reached, if they are known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub routes: Option<RouteCount>,
    /// The forms that it submitted, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forms: Option<FormCount>,
    /// How much of the app's code ran, if that was measured.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coverage: Option<CoverageCount>,
    /// The confirmed failures and those not replayed, in the order found.
    pub failures: Vec<Failure>,
    /// The failures that replay did not bring back.
    pub flaky: Vec<Failure>,
    /// The requests that were not let through.
    pub held_back: Vec<HeldBack>,
    /// `None` while the run goes on, or if it was killed.
    pub ending: Option<Ending>,
}

/// The counts of a run so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Actions done.
    pub actions: u64,
    /// Address patterns seen.
    pub pages: usize,
    /// States seen.
    pub states: usize,
    /// Failures found, without the flaky ones.
    pub failures: usize,
}

/// The fold itself. Recording and reading share it, so they cannot disagree.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    at_ms: u64,
    actions: u64,
    states: BTreeSet<u32>,
    pages: BTreeSet<String>,
    pub(crate) routes: Routes,
    forms: Forms,
    pub(crate) coverage: Coverage,
    failures: Vec<Failure>,
    held_back: BTreeMap<(BlockReason, String, String), HeldBack>,
    ending: Option<Ending>,
}

impl Tally {
    pub(crate) fn add(&mut self, entry: Entry) {
        match entry {
            Entry::Step(record) => self.add_step(record),
            Entry::Failure(failure) => {
                match self.failures.iter_mut().find(|known| known.id == failure.id) {
                    Some(known) => *known = *failure,
                    None => self.failures.push(*failure),
                }
            }
            Entry::End { at_ms, ending } => {
                self.at_ms = at_ms;
                self.ending = Some(ending);
            }
            Entry::Graph { graph } => self.routes.add_graph(*graph),
            Entry::Routes(record) => self.routes.add(record),
            Entry::Form(record) => self.forms.add(record),
            Entry::Coverage(record) => self.coverage.add(record),
            Entry::Unknown => {}
        }
    }

    fn add_step(&mut self, record: StepRecord) {
        self.at_ms = self.at_ms.max(record.at_ms);
        self.actions += record.steps.len() as u64;
        self.coverage.note_actions(self.at_ms, self.actions);
        if !record.page.is_empty() {
            self.states.insert(record.state);
            self.pages.insert(record.page);
        }
        for event in &record.events {
            let Event::Blocked(blocked) = event else { continue };
            let new = HeldBack::new(blocked);
            let key = (new.reason, new.url.clone(), new.method.clone());
            self.held_back.entry(key).or_insert(new).count += 1;
        }
    }

    pub(crate) fn at_ms(&self) -> u64 {
        self.at_ms
    }

    pub(crate) fn progress(&self) -> Progress {
        Progress {
            actions: self.actions,
            pages: self.pages.len(),
            states: self.states.len(),
            failures: self.failures.iter().filter(|failure| !is_flaky(failure)).count(),
        }
    }

    pub(crate) fn summary(&self, settings: &Settings) -> Summary {
        let (flaky, failures) = self.failures.iter().cloned().partition(is_flaky);
        Summary {
            format: FORMAT,
            url: settings.url.clone(),
            seed: settings.seed,
            strategy: settings.strategy.clone(),
            abstraction: settings.abstraction.clone(),
            allow_writes: settings.allow_writes,
            actions: self.actions,
            // One division, so that 1118 ms is written as 1.118 and not 1.1179999999999999.
            seconds: Duration::from_millis(self.at_ms).div_duration_f64(Duration::from_secs(1)),
            states: self.states.len(),
            pages: self.pages.iter().cloned().collect(),
            routes: self.routes.count(),
            forms: self.forms.count(),
            coverage: self.coverage.count(),
            failures,
            flaky,
            held_back: self.held_back.values().cloned().collect(),
            ending: self.ending.clone(),
        }
    }
}

fn is_flaky(failure: &Failure) -> bool {
    failure.status == Status::Flaky
}
