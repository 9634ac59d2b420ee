//! Reading a run folder.

use std::path::Path;

use crate::journal::Reader;
use crate::summary::Tally;
use crate::{Coverage, Map, RunError, Settings, Summary};

/// A run as its journal tells it, whether it finished, was killed or still goes on.
#[derive(Debug)]
pub struct Run {
    settings: Settings,
    tally: Tally,
}

impl Run {
    /// Reads the journal in this folder, and no other file.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, RunError> {
        let mut tally = Tally::default();
        let settings = Reader::open(folder.as_ref())?.read(|entry| tally.add(entry))?;
        Ok(Self { settings, tally })
    }

    /// How the run was started.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The app's routes and edges as the run found them, if any route is known.
    pub fn map(&self) -> Option<Map> {
        self.tally.routes.map()
    }

    /// Which of the app's code ran, and when.
    pub fn coverage(&self) -> &Coverage {
        &self.tally.coverage
    }

    /// What it came to.
    pub fn summary(&self) -> Summary {
        self.tally.summary(&self.settings)
    }
}
