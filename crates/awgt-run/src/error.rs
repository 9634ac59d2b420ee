//! What can go wrong with a run folder.

use std::io;
use std::path::{Path, PathBuf};

use crate::FORMAT;

/// Why a run folder could not be written or read.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The place for the run holds something else.
    #[error("{} exists and is not an awgt run; choose another folder with --out", .0.display())]
    Occupied(PathBuf),
    /// Keeping the last run would delete something that awgt did not write.
    #[error("the last run cannot be kept, as {} is in the way; move it or choose another --out", .0.display())]
    InTheWay(PathBuf),
    /// Another process is recording there.
    #[error("another run is writing to {}; wait for it or choose another --out", .0.display())]
    InUse(PathBuf),
    /// The disk or the user's quota is full. What was journalled until then is readable.
    #[error("the disk is full, so {} cannot be written; free some space or choose another --out", .0.display())]
    DiskFull(PathBuf),
    /// Any other error in writing.
    #[error("cannot write {}: {cause}; choose another folder with --out", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The journal is there but cannot be read.
    #[error("cannot read {}: {cause}", path.display())]
    Read {
        /// The journal.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// There is no journal, or it does not start as one.
    #[error("{} holds no awgt run; give the folder that `awgt explore` wrote", .0.display())]
    NotARun(PathBuf),
    /// A line other than the last is not a journal entry.
    #[error("line {line} of {} is damaged ({reason}); repair or delete that line", path.display())]
    Damaged {
        /// The journal.
        path: PathBuf,
        /// Counted from 1.
        line: usize,
        /// What is wrong with it.
        reason: String,
    },
    /// A later release wrote the journal.
    #[error("{} has format {format}, and this awgt reads up to {FORMAT}; upgrade awgt", path.display())]
    NewerFormat {
        /// The journal.
        path: PathBuf,
        /// Its format number.
        format: u32,
    },
}

impl RunError {
    /// For `map_err` on an operation that changes `path`.
    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                Self::DiskFull(path.to_owned())
            }
            _ => Self::Write { path: path.to_owned(), cause },
        }
    }
}
