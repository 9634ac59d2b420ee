//! Why a study cannot go on. What spoils a single cell is a result, and no error.

use std::io;
use std::path::{Path, PathBuf};

/// Why a study cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StudyError {
    /// The plan has a mistake.
    #[error("{}, line {line}: {message}", .plan.display())]
    Mistake {
        /// The plan's file.
        plan: PathBuf,
        /// Counted from 1.
        line: usize,
        /// What is wrong, and what would be right.
        message: String,
    },
    /// The plan's file cannot be read.
    #[error("cannot read the plan {}: {cause}", .plan.display())]
    Unreadable {
        /// The plan's file.
        plan: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The folder holds something other than a study.
    #[error("{} is not empty and holds no study; choose another folder with --out", .0.display())]
    Occupied(PathBuf),
    /// Another process works in the folder.
    #[error("another study is running in {}; wait for it, or choose another --out", .0.display())]
    InUse(PathBuf),
    /// The plan no longer says what some finished cells were run with.
    #[error(
        "the plan has changed in `{}` since {cells} of the cells in {} were run; pass --replace \
         to run those again, or choose another --out",
        .keys.join("`, `"),
        .folder.display()
    )]
    Changed {
        /// The study's folder.
        folder: PathBuf,
        /// How many cells it concerns.
        cells: usize,
        /// The keys whose values differ.
        keys: Vec<String>,
    },
    /// A finished cell cannot be read back.
    #[error("cannot read the cell {} ({reason}); delete that folder to run it again", .cell.display())]
    Damaged {
        /// The cell's folder.
        cell: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// A file of the study cannot be written.
    #[error("cannot write {}: {cause}", .path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

impl StudyError {
    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Write { path: path.to_owned(), cause }
    }
}
