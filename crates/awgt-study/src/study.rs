//! Running a plan's cells, one after the other.

use std::collections::BTreeSet;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::time::UNIX_EPOCH;

use awgt_run::{Ending, Run, Summary};
use futures::FutureExt;
use tokio_util::sync::CancellationToken;

use crate::cell::{Cell, Record};
use crate::folder::Folder;
use crate::instance::{Instance, Trouble, free_port};
use crate::{FORMAT, Harness, Job, Plan, Results, StudyError, Yardstick, analysis, output};

/// Which of the cells that were run before are run again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Redo {
    /// The spoiled ones.
    pub spoiled: bool,
    /// Those whose settings the plan has changed. Without this, such a plan is refused.
    pub changed: bool,
}

/// What came of a cell.
#[derive(Debug)]
pub enum Outcome {
    /// It counts.
    Done(Box<Summary>),
    /// It does not.
    Spoiled {
        /// Why, as the report will say.
        reason: String,
        /// The last line that the app printed. It may hold a secret, so it is in no file.
        last_words: Option<String>,
    },
}

impl Outcome {
    fn spoiled(reason: impl std::fmt::Display) -> Self {
        Self::Spoiled { reason: reason.to_string(), last_words: None }
    }
}

/// A plan and its folder.
pub struct Study<'a> {
    plan: &'a Plan,
    folder: Folder,
    pending: Vec<Cell<'a>>,
    build: String,
}

impl<'a> Study<'a> {
    /// Starts a study in a folder that is missing or empty, or takes up the one that is there.
    pub fn open(plan: &'a Plan, folder: &Path, redo: Redo) -> Result<Self, StudyError> {
        let folder = Folder::open(folder)?;
        let (mut pending, mut changed, mut keys) = (Vec::new(), 0, BTreeSet::new());
        for cell in Cell::all(plan) {
            let Some(record) = folder.record(&cell)? else {
                pending.push(cell);
                continue;
            };
            let differing = record.recipe.keys_that_differ(&cell.recipe());
            if !differing.is_empty() || (redo.spoiled && record.spoiled.is_some()) {
                pending.push(cell);
            }
            // A spoiled cell has no result to lose, and the change may be its cure.
            if !differing.is_empty() && record.spoiled.is_none() {
                changed += 1;
                keys.extend(differing);
            }
        }
        if changed > 0 && !redo.changed {
            let (folder, keys) = (folder.root().to_owned(), keys.into_iter().collect());
            return Err(StudyError::Changed { folder, cells: changed, keys });
        }
        // All at once, so that a study that is interrupted reports no old cell beside a new one.
        pending.iter().try_for_each(|cell| folder.clear(cell))?;
        Ok(Self { plan, folder, pending, build: this_build() })
    }

    /// How many cells the plan has.
    pub fn cells(&self) -> usize {
        self.plan.apps.len() * self.plan.arms.len() * self.plan.seeds.len()
    }

    /// How many of them are still to run.
    pub fn pending(&self) -> usize {
        self.pending.len()
    }

    /// Runs the pending cells, and tells `report` the name and outcome of each.
    ///
    /// The harness should end its run when `stop` is cancelled. That cell stays pending.
    pub async fn run(
        &mut self,
        harness: &impl Harness,
        stop: &CancellationToken,
        mut report: impl FnMut(&str, &Outcome),
    ) -> Result<(), StudyError> {
        while let Some(cell) = self.pending.first().filter(|_| !stop.is_cancelled()) {
            let attempt = Attempt { cell, harness, stop, out: &self.folder.run_of(cell) };
            let mut yardstick = Yardstick::start();
            let outcome = attempt.make(&mut yardstick).await;
            if stop.is_cancelled() {
                return self.folder.clear(cell);
            }
            let record = Record {
                format: FORMAT,
                build: self.build.clone(),
                recipe: cell.recipe(),
                spoiled: match &outcome {
                    Outcome::Done(_) => None,
                    Outcome::Spoiled { reason, .. } => Some(reason.clone()),
                },
                states: yardstick.sightings(),
            };
            self.folder.save_record(cell, &record)?;
            report(&cell.to_string(), &outcome);
            self.pending.remove(0);
        }
        Ok(())
    }

    /// Compares the cells that are done, and writes the report, the figures and the CSV files.
    pub fn finish(self) -> Result<Results, StudyError> {
        let results = analysis::analyse(self.plan, &self.folder)?;
        output::write(&results, &self.folder)?;
        Ok(results)
    }
}

struct Attempt<'a, H> {
    cell: &'a Cell<'a>,
    harness: &'a H,
    stop: &'a CancellationToken,
    out: &'a Path,
}

impl<H: Harness> Attempt<'_, H> {
    async fn make(&self, yardstick: &mut Yardstick) -> Outcome {
        let job = match free_port() {
            Ok(port) => self.cell.job(port, self.out),
            Err(error) => return Outcome::spoiled(format!("there is no free port: {error}")),
        };
        let Some(url) = &job.url else { return self.explore(&job, yardstick).await };
        let mut instance = match Instance::new(self.cell.app, url, &self.cell.plan.folder) {
            Ok(instance) => instance,
            Err(trouble) => return Outcome::spoiled(trouble),
        };
        let outcome = self.explore_instance(&mut instance, &job, yardstick).await;
        let outcome = outcome.unwrap_or_else(|trouble| Outcome::Spoiled {
            reason: trouble.to_string(),
            last_words: instance.last_words(),
        });
        instance.stop().await;
        outcome
    }

    async fn explore_instance(
        &self,
        instance: &mut Instance<'_>,
        job: &Job,
        yardstick: &mut Yardstick,
    ) -> Result<Outcome, Trouble> {
        let Some(prepared) = self.stop.run_until_cancelled(instance.prepare()).await else {
            return Ok(Outcome::spoiled(INTERRUPTED));
        };
        prepared?;
        let outcome = self.explore(job, yardstick).await;
        // To a strategy, a dead app can look like one with nothing left to try.
        if instance.answers().await { Ok(outcome) } else { Err(Trouble::Died) }
    }

    async fn explore(&self, job: &Job, yardstick: &mut Yardstick) -> Outcome {
        // The app's start is not part of the budget.
        *yardstick = Yardstick::start();
        // Hours of other cells should not be lost to a bug in one strategy.
        let exploring = AssertUnwindSafe(self.harness.explore(job, yardstick.clone()));
        match Box::pin(exploring).catch_unwind().await {
            Ok(Ok(())) => {}
            Ok(Err(reason)) => return Outcome::spoiled(reason),
            Err(_) => return Outcome::spoiled("the run panicked"),
        }
        let summary = match Run::open(&job.out) {
            Ok(run) => run.summary(),
            Err(error) => return Outcome::spoiled(error),
        };
        match &summary.ending {
            Some(Ending::Error(reason)) => Outcome::spoiled(reason),
            Some(Ending::Interrupted) | None => Outcome::spoiled(INTERRUPTED),
            Some(_) => Outcome::Done(Box::new(summary)),
        }
    }
}

const INTERRUPTED: &str = "the run was interrupted";

/// The release, and when its program was made: a strategy changes between releases too.
fn this_build() -> String {
    let made = std::env::current_exe().and_then(|path| path.metadata()?.modified()).ok();
    let made = made.and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    format!("{}+{}", env!("CARGO_PKG_VERSION"), made.as_secs())
}
