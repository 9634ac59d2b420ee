//! The summary of a run, for people.

use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use awgt_run::{
    CoverageCount, Ending, Failure, FormCount, FormRecord, RouteCount, Status, Summary,
};

use super::text::{BAD, COMMAND, DOUBTFUL, FAINT, GOOD, STRONG, brief, counted, plain};

const MOST_LISTED: usize = 20;
const MOST_HELD_BACK: usize = 8;

pub(crate) struct RunReport<'a> {
    pub summary: &'a Summary,
    pub folder: &'a Path,
}

impl Display for RunReport<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.summary.failures.iter().try_for_each(|failure| self.failure(f, failure))?;
        self.flaky(f)?;
        self.held_back(f)?;
        self.forms(f)?;
        self.routes(f)?;
        self.coverage(f)?;
        self.totals(f)
    }
}

impl RunReport<'_> {
    fn failure(&self, f: &mut Formatter<'_>, failure: &Failure) -> fmt::Result {
        let Failure { kind, message, url, stack, steps, .. } = failure;
        writeln!(f, "\n{BAD}✗ {}{BAD:#}  {STRONG}{}{STRONG:#}", plain(kind), brief(message))?;
        writeln!(f, "  {FAINT}on{FAINT:#} {}", brief(url))?;
        let own = stack.iter().find(|frame| !frame.file.contains("node_modules"));
        if let Some(frame) = own.or(stack.first()) {
            writeln!(
                f,
                "  {FAINT}at{FAINT:#} {}:{}:{}",
                brief(&frame.file),
                frame.line,
                frame.column
            )?;
        }
        for (number, step) in (1..).zip(steps) {
            writeln!(f, "  {FAINT}{number:>3}.{FAINT:#} {}", brief(step))?;
        }
        if failure.status == Status::Unconfirmed {
            writeln!(f, "  {DOUBTFUL}The run ended before replay could confirm this.{DOUBTFUL:#}")?;
        }
        writeln!(f, "  {FAINT}${FAINT:#} {COMMAND}{}{COMMAND:#}", self.replay_command(failure))
    }

    fn flaky(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if !self.summary.flaky.is_empty() {
            writeln!(f, "\n{DOUBTFUL}Flaky{DOUBTFUL:#} (seen, but replay did not bring it back)")?;
        }
        for Failure { id, kind, message, url, .. } in &self.summary.flaky {
            writeln!(f, "  {FAINT}{id}{FAINT:#} {}  {}", plain(kind), brief(message))?;
            writeln!(f, "    {FAINT}on{FAINT:#} {}", brief(url))?;
        }
        Ok(())
    }

    /// Only what a flag would allow: links to other sites and sign-outs are no news.
    fn held_back(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let origin = self.summary.url.origin().ascii_serialization();
        let held_back = self.summary.held_back.iter();
        let mut rows: Vec<_> = held_back
            .filter_map(|held| {
                let path = held.url.strip_prefix(&origin).filter(|path| path.starts_with('/'));
                let request = brief(format_args!("{} {}", held.method, path.unwrap_or(&held.url)));
                Some((held.count, request, plain(held.allow.as_ref()?)))
            })
            .collect();
        if rows.is_empty() {
            return Ok(());
        }
        rows.sort_by_key(|(count, ..)| std::cmp::Reverse(*count));
        let (shown, rest) = rows.split_at(rows.len().min(MOST_HELD_BACK));
        let width = shown.iter().map(|(_, request, _)| request.chars().count()).max().unwrap_or(0);

        writeln!(f, "\n{STRONG}Held back{STRONG:#} (each with the flag that would allow it)")?;
        for (count, request, flag) in shown {
            writeln!(
                f,
                "  {FAINT}{count:>3}×{FAINT:#} {request:width$}  {COMMAND}{flag}{COMMAND:#}"
            )?;
        }
        if !rest.is_empty() {
            writeln!(f, "  and {} more in summary.json", rest.len())?;
        }
        Ok(())
    }

    fn forms(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(FormCount { input_pages, breadth, depth, never_accepted }) = &self.summary.forms
        else {
            return Ok(());
        };
        writeln!(
            f,
            "\n{STRONG}{breadth} of {} accepted{STRONG:#}, {depth} deep",
            counted(input_pages, "form")
        )?;
        let refusal =
            |form: &FormRecord| format!("{} {:?}: {}", form.page, form.name, form.message);
        Self::list(f, never_accepted.iter().map(refusal))
    }

    /// What was not achieved.
    fn list(f: &mut Formatter<'_>, mut lines: impl Iterator<Item = impl Display>) -> fmt::Result {
        for line in lines.by_ref().take(MOST_LISTED) {
            writeln!(f, "  {FAINT}not{FAINT:#} {}", brief(line))?;
        }
        match lines.count() {
            0 => Ok(()),
            rest => writeln!(f, "  and {rest} more in summary.json"),
        }
    }

    fn routes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(RouteCount { total, reached, not_reached }) = &self.summary.routes else {
            return Ok(());
        };
        writeln!(f, "\n{STRONG}Reached {reached} of {}{STRONG:#}", counted(total, "route"))?;
        Self::list(f, not_reached.iter())
    }

    fn coverage(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(CoverageCount { files, statements, branches, functions, server, .. }) =
            self.summary.coverage
        else {
            return Ok(());
        };
        let shares = [(statements, "statements"), (branches, "branches"), (functions, "functions")];
        let shares =
            shares.map(|(share, kind)| Some(format!("{:.1}% of {kind}", share.percent()?)));
        let shares: Vec<_> = shares.into_iter().flatten().collect();
        if !shares.is_empty() {
            let (shares, files) = (shares.join(", "), counted(files, "file"));
            writeln!(f, "\n{STRONG}Covered {shares}{STRONG:#} in {files}")?;
        }
        server.map_or(Ok(()), |count| writeln!(f, "The server's coverage count is {count}"))
    }

    fn totals(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Summary { failures, actions, pages, states, seconds, seed, ending, .. } = self.summary;
        let (style, verdict) = match failures.len() {
            0 => (GOOD, "No failures".to_owned()),
            count => (BAD, counted(count, "failure")),
        };
        writeln!(
            f,
            "\n{style}{verdict}{style:#} in {}, {} and {} ({seconds:.1} s, seed {seed}).",
            counted(actions, "action"),
            counted(pages.len(), "page"),
            counted(states, "state"),
        )?;
        let why = match ending {
            Some(Ending::TimeUp) => "The time is up; a longer --time may find more.",
            Some(Ending::ActionLimit) => "It reached --max-actions.",
            Some(Ending::Exhausted) if self.summary.allow_writes => "Nothing was left to try.",
            Some(Ending::Exhausted) => "Nothing was left to try without --allow-writes.",
            Some(Ending::Interrupted) => "It was interrupted.",
            Some(Ending::Error(_)) | None => "It could not go on.",
        };
        writeln!(f, "{why} The results are in {STRONG}{}{STRONG:#}", plain(self.folder.display()))
    }

    /// Names the program as it was called, since it may not be on the `PATH`.
    fn replay_command(&self, failure: &Failure) -> String {
        let called = PathBuf::from(std::env::args_os().next().unwrap_or_else(|| "awgt".into()));
        let here = std::env::current_dir().unwrap_or_default();
        let below_here = called.strip_prefix(here).ok().filter(|path| path.iter().count() > 1);
        let program = below_here.unwrap_or(&called).to_string_lossy();
        let folder = self.folder.to_string_lossy();
        let words = [&program, "replay", &folder, &failure.id];
        plain(shlex::try_join(words).unwrap_or_else(|_| words.join(" ")))
    }
}
