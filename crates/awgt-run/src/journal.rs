//! The journal's lines, and how they are written and read.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use awgt_graph::Graph;
use serde::{Deserialize, Serialize};

use crate::folder::JOURNAL;
use crate::{
    CoverageRecord, Ending, FORMAT, Failure, FormRecord, RouteRecord, RunError, Settings,
    StepRecord,
};

/// The first line.
#[derive(Serialize, Deserialize)]
#[serde(tag = "entry", rename = "start")]
struct Start {
    format: u32,
    /// The release that wrote the journal, for people: readers go by `format`.
    #[serde(default)]
    awgt: String,
    settings: Settings,
}

/// The part of the first line that no format will change.
#[derive(Deserialize)]
#[serde(tag = "entry", rename_all = "snake_case")]
enum Signature {
    Start { format: u32 },
}

/// Any later line.
#[derive(Serialize, Deserialize)]
#[serde(tag = "entry", rename_all = "snake_case")]
pub(crate) enum Entry {
    Step(StepRecord),
    Failure(Box<Failure>),
    Graph {
        graph: Box<Graph>,
    },
    Routes(RouteRecord),
    Form(FormRecord),
    Coverage(CoverageRecord),
    End {
        at_ms: u64,
        ending: Ending,
    },
    /// A kind of line that a later release added.
    #[serde(other)]
    Unknown,
}

/// Appends whole lines with one write each, so a killed process loses at most the last.
pub(crate) struct Writer<W> {
    sink: W,
    path: PathBuf,
    /// A failed write may leave half a line, which readers forgive only at the very end.
    failed: Option<io::ErrorKind>,
}

impl<W: Write> Writer<W> {
    pub(crate) fn start(sink: W, path: PathBuf, settings: Settings) -> Result<Self, RunError> {
        let mut writer = Self { sink, path, failed: None };
        let awgt = env!("CARGO_PKG_VERSION").to_owned();
        writer.append(&Start { format: FORMAT, awgt, settings })?;
        Ok(writer)
    }

    pub(crate) fn append(&mut self, entry: &impl Serialize) -> Result<(), RunError> {
        self.write_line(entry).map_err(RunError::writing(&self.path))
    }

    fn write_line(&mut self, entry: &impl Serialize) -> io::Result<()> {
        if let Some(kind) = self.failed {
            return Err(kind.into());
        }
        let mut line = serde_json::to_vec(entry)?;
        line.push(b'\n');
        self.sink.write_all(&line).inspect_err(|error| self.failed = Some(error.kind()))
    }
}

/// Reads a journal a line at a time.
pub(crate) struct Reader {
    source: BufReader<File>,
    path: PathBuf,
    line: Vec<u8>,
    number: usize,
    format: u32,
}

impl Reader {
    /// Succeeds if the folder has a journal of any format, even a newer one.
    pub(crate) fn open(folder: &Path) -> Result<Self, RunError> {
        let path = folder.join(JOURNAL);
        let not_a_run = || RunError::NotARun(folder.to_owned());
        let file = File::open(&path).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => not_a_run(),
            _ => RunError::Read { path: path.clone(), cause },
        })?;
        let source = BufReader::new(file);
        let mut reader = Self { source, path, line: Vec::new(), number: 0, format: 0 };
        reader.advance()?;
        let Signature::Start { format } = reader.parse().map_err(|_| not_a_run())?;
        Ok(Self { format, ..reader })
    }

    /// Hands over each entry in order, and returns the first line's settings.
    pub(crate) fn read(mut self, mut visit: impl FnMut(Entry)) -> Result<Settings, RunError> {
        if self.format > FORMAT {
            return Err(RunError::NewerFormat { path: self.path, format: self.format });
        }
        let start: Start = self.parse()?;
        while self.advance()? {
            match self.parse() {
                Ok(entry) => visit(entry),
                Err(_) if self.line.trim_ascii().is_empty() => {}
                // The process died, or the disk filled up, in the middle of the last write.
                Err(_) if !self.line.ends_with(b"\n") => {}
                Err(error) => return Err(error),
            }
        }
        Ok(start.settings)
    }

    fn advance(&mut self) -> Result<bool, RunError> {
        self.line.clear();
        self.number += 1;
        let length = self.source.read_until(b'\n', &mut self.line);
        Ok(length.map_err(|cause| RunError::Read { path: self.path.clone(), cause })? > 0)
    }

    fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, RunError> {
        let line = self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line);
        serde_json::from_slice(line.trim_ascii()).map_err(|error| {
            // serde's own position counts from the start of this line, which would mislead.
            let reason = error.to_string();
            let reason = reason.split(" at line ").next().unwrap_or_default();
            let reason = reason.replace(char::is_control, " ");
            RunError::Damaged { path: self.path.clone(), line: self.number, reason }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A file on a disk with little room.
    struct Cramped {
        file: File,
        room: usize,
    }

    impl Write for Cramped {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            if self.room == 0 {
                return Err(io::ErrorKind::StorageFull.into());
            }
            let written = self.file.write(&bytes[..bytes.len().min(self.room)])?;
            self.room -= written;
            Ok(written)
        }

        fn flush(&mut self) -> io::Result<()> {
            self.file.flush()
        }
    }

    #[test]
    fn a_full_disk_is_named_and_leaves_the_journal_readable() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(JOURNAL);
        let sink = Cramped { file: File::create(&path).unwrap(), room: 1000 };
        let settings = Settings::new("http://localhost/".parse().unwrap());
        let mut writer = Writer::start(sink, path, settings).unwrap();
        let entry = Entry::End { at_ms: 1, ending: Ending::TimeUp };
        writer.append(&entry).unwrap();

        writer.sink.room = 10;
        let error = writer.append(&entry).unwrap_err();
        assert!(error.to_string().starts_with("the disk is full"), "{error}");
        writer.sink.room = 1000;
        assert!(matches!(writer.append(&entry), Err(RunError::DiskFull(_))));

        let mut entries = 0;
        Reader::open(folder.path()).unwrap().read(|_| entries += 1).unwrap();
        assert_eq!(entries, 1);
    }
}
