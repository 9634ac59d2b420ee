//! A study's progress and its result, for people.

use std::fmt::{self, Display, Formatter};
use std::path::Path;

use awgt_study::{AppResults, Budget, MeasureResults, Outcome, REPORT, Results, Study};

use super::status;
use super::text::{BAD, COMMAND, DOUBTFUL, FAINT, STRONG, brief, counted, plain};

/// A line for each cell as it ends.
pub(crate) struct StudyProgress {
    finished: usize,
    cells: usize,
}

impl StudyProgress {
    /// Says how much there is to do.
    pub(crate) fn start(study: &Study, budget: Budget) -> Self {
        let (cells, pending) = (study.cells(), study.pending());
        status(format_args!(
            "{pending} of {} to run, for up to {budget} each",
            counted(cells, "cell")
        ));
        Self { finished: cells - pending, cells }
    }

    pub(crate) fn finish(&mut self, cell: &str, outcome: &Outcome) {
        self.finished += 1;
        let start = format!("{FAINT}{}/{}{FAINT:#} {cell}:", self.finished, self.cells);
        match outcome {
            Outcome::Done(run) => status(format_args!(
                "{start} {}, {}, {} in {:.0} s",
                counted(run.actions, "action"),
                counted(run.pages.len(), "page"),
                counted(run.failures.len(), "failure"),
                run.seconds,
            )),
            Outcome::Spoiled { reason, last_words } => {
                status(format_args!("{start} {BAD}spoiled{BAD:#}: {}", brief(reason)));
                if let Some(words) = last_words {
                    status(format_args!("  {FAINT}its last output:{FAINT:#} {}", brief(words)));
                }
            }
        }
    }
}

pub(crate) struct StudyReport<'a> {
    pub results: &'a Results,
    pub folder: &'a Path,
}

impl Display for StudyReport<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let apps = self.results.apps.iter().filter(|app| !app.measures.is_empty());
        apps.clone().try_for_each(|app| self.means(f, app))?;
        if let Some(first) = self.results.arms.first().filter(|_| apps.count() > 0) {
            writeln!(f, "\nMeans of counts. A * marks a significant difference from {first}.")?;
        }
        for warning in &self.results.warnings {
            writeln!(f, "{DOUBTFUL}{warning}{DOUBTFUL:#}")?;
        }
        writeln!(f, "Report: {COMMAND}{}{COMMAND:#}", plain(self.folder.join(REPORT).display()))
    }
}

impl StudyReport<'_> {
    fn means(&self, f: &mut Formatter<'_>, app: &AppResults) -> fmt::Result {
        let names = self.results.arms.iter().chain([&app.name]);
        let first_width = names.map(|name| name.chars().count()).max().unwrap_or_default();
        let width = |it: &MeasureResults| it.measure.key().len().max(7) + 1;

        write!(f, "\n{STRONG}{:first_width$}", app.name)?;
        for measure in &app.measures {
            write!(f, "{:>1$} ", measure.measure.key(), width(measure))?;
        }
        writeln!(f, "{STRONG:#}")?;
        for arm in &self.results.arms {
            write!(f, "{arm:first_width$}")?;
            for measure in &app.measures {
                let own = measure.arms.iter().find(|it| it.arm == *arm);
                let mean = own.map_or("-".to_owned(), |it| format!("{:.1}", it.estimate.mean));
                let differs = measure.comparisons.iter().any(|pair| {
                    pair.significant && pair.second == *arm && pair.first == self.results.arms[0]
                });
                write!(f, "{mean:>1$}{}", if differs { '*' } else { ' ' }, width(measure))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
