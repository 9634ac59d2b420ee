//! Writing a run folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use awgt_graph::Graph;
use serde::Serialize;

use crate::folder::{self, JOURNAL, LCOV, MAP, SCREENSHOTS, SUMMARY, SUMMARY_DRAFT};
use crate::journal::{Entry, Writer};
use crate::summary::Tally;
use crate::{
    CoverageRecord, Ending, Failure, FormRecord, Progress, RouteRecord, RunError, Settings,
    StepRecord, Summary,
};

/// Records one run. Every call has reached the file when it returns.
pub struct Recorder {
    folder: PathBuf,
    settings: Settings,
    journal: Writer<File>,
    tally: Tally,
    /// The caller's clock gives each step's time; this carries it on to the end.
    last_step: Instant,
    _lock: File,
}

impl Recorder {
    /// Says whether [`create`](Self::create) would accept this folder, and changes nothing.
    pub fn check(folder: impl AsRef<Path>) -> Result<(), RunError> {
        folder::plan(folder.as_ref()).map(drop)
    }

    /// Starts a run in a folder that is missing, empty or an earlier run's. The earlier run moves
    /// to `FOLDER.previous`, in place of the one before it.
    pub fn create(folder: impl AsRef<Path>, settings: Settings) -> Result<Self, RunError> {
        let folder = folder.as_ref().to_owned();
        let lock = folder::create(&folder)?;
        let path = folder.join(JOURNAL);
        let file = folder::create_file(&path).map_err(RunError::writing(&path))?;
        let journal = Writer::start(file, path, settings.clone())?;
        let (tally, last_step) = (Tally::default(), Instant::now());
        Ok(Self { folder, settings, journal, tally, last_step, _lock: lock })
    }

    /// Journals a step.
    pub fn step(&mut self, record: StepRecord) -> Result<(), RunError> {
        self.last_step = Instant::now();
        self.add(Entry::Step(record))
    }

    /// Journals a failure. It replaces an earlier one with the same id.
    pub fn failure(&mut self, failure: Failure) -> Result<(), RunError> {
        self.add(Entry::Failure(Box::new(failure)))
    }

    /// Journals the graph that guides the run. Give it once, before any [`routes`](Self::routes).
    pub fn graph(&mut self, graph: Graph) -> Result<(), RunError> {
        self.add(Entry::Graph { graph: Box::new(graph) })
    }

    /// Journals what the last step showed of the app's routes, if anything.
    pub fn routes(&mut self, record: RouteRecord) -> Result<(), RunError> {
        if record == RouteRecord::default() { Ok(()) } else { self.add(Entry::Routes(record)) }
    }

    /// Journals a form's submission.
    pub fn form(&mut self, record: FormRecord) -> Result<(), RunError> {
        self.add(Entry::Form(record))
    }

    /// Journals news of the app's code.
    pub fn coverage(&mut self, record: CoverageRecord) -> Result<(), RunError> {
        self.add(Entry::Coverage(record))
    }

    /// Saves a picture, and returns its path relative to the run folder.
    pub fn screenshot(&mut self, name: &str, jpeg: &[u8]) -> Result<String, RunError> {
        let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
        let relative = format!("{SCREENSHOTS}/{name}.jpg");
        let path = self.folder.join(&relative);
        folder::write(&path, jpeg).map_err(RunError::writing(&path))?;
        Ok(relative)
    }

    /// The summary of the run so far.
    pub fn summary(&self) -> Summary {
        self.tally.summary(&self.settings)
    }

    /// The counts so far, cheap enough to ask for on every step.
    pub fn progress(&self) -> Progress {
        self.tally.progress()
    }

    /// Ends the journal and writes `summary.json`, `lcov.info` if coverage was measured, and
    /// `map.json` if the app's routes are known.
    pub fn finish(mut self, ending: Ending) -> Result<Summary, RunError> {
        let since = u64::try_from(self.last_step.elapsed().as_millis()).unwrap_or(u64::MAX);
        let at_ms = self.tally.at_ms().saturating_add(since);
        // The summary is worth a try even if the journal takes no more.
        let ended = self.add(Entry::End { at_ms, ending });
        let summary = self.summary();
        let save = |name, content: io::Result<String>| {
            let path = self.folder.join(name);
            content.and_then(|text| save(&text, &path)).map_err(RunError::writing(&path))
        };
        let saved = save(SUMMARY, json(&summary));
        let mapped = self.tally.routes.map().map_or(Ok(()), |map| save(MAP, json(&map)));
        let covered =
            summary.coverage.map_or(Ok(()), |_| save(LCOV, Ok(self.tally.coverage.lcov())));
        ended.and(saved).and(mapped).and(covered).map(|()| summary)
    }

    fn add(&mut self, entry: Entry) -> Result<(), RunError> {
        let written = self.journal.append(&entry);
        self.tally.add(entry);
        written
    }
}

fn json(document: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string_pretty(document)? + "\n")
}

/// Writes by renaming, so that nobody reads half a file.
fn save(text: &str, path: &Path) -> io::Result<()> {
    let draft = path.with_file_name(SUMMARY_DRAFT);
    folder::write(&draft, text.as_bytes())?;
    fs::rename(draft, path)
}
