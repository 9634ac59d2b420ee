//! The study's folder on disk.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::cell::{Cell, Record};
use crate::{FORMAT, StudyError};

/// Marks the folder as a study's, and is locked while one runs.
const LOCK: &str = ".awgt-study";
const RECORD: &str = "cell.json";
const RUN: &str = "run";

/// A study's folder, which is this process's until it is dropped.
pub(crate) struct Folder {
    root: PathBuf,
    lock: File,
}

impl Folder {
    /// Takes a folder that is missing, empty or a study's.
    pub(crate) fn open(root: &Path) -> Result<Self, StudyError> {
        let is_used = root.is_file() || root.read_dir().is_ok_and(|mut it| it.next().is_some());
        if is_used && !root.join(LOCK).exists() {
            return Err(StudyError::Occupied(root.to_owned()));
        }
        let lock = furnish(root).map_err(StudyError::writing(root))?;
        // Any other error is a file system without locks, which is no reason to refuse it.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(StudyError::InUse(root.to_owned()));
        }
        Ok(Self { root: root.to_owned(), lock })
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn run_of(&self, cell: &Cell) -> PathBuf {
        self.root.join(cell.folder()).join(RUN)
    }

    /// `None` if the cell has not been run to its end.
    pub(crate) fn record(&self, cell: &Cell) -> Result<Option<Record>, StudyError> {
        let bytes = match fs::read(self.root.join(cell.folder()).join(RECORD)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| self.damaged(cell, &error))?,
        };
        let record: Record =
            serde_json::from_slice(&bytes).map_err(|error| self.damaged(cell, &error))?;
        if record.format > FORMAT {
            return Err(self.damaged(cell, &"a later release of awgt wrote it"));
        }
        Ok(Some(record))
    }

    pub(crate) fn damaged(&self, cell: &Cell, reason: &dyn std::fmt::Display) -> StudyError {
        StudyError::Damaged { cell: self.root.join(cell.folder()), reason: reason.to_string() }
    }

    pub(crate) fn save_record(&self, cell: &Cell, record: &Record) -> Result<(), StudyError> {
        self.save_json(cell.folder().join(RECORD), record)
    }

    /// Removes a cell, its record first, so that no crash leaves a record without its run.
    pub(crate) fn clear(&self, cell: &Cell) -> Result<(), StudyError> {
        let record = self.root.join(cell.folder()).join(RECORD);
        unless_missing(fs::remove_file(&record)).map_err(StudyError::writing(&record))?;
        self.remove_folder(cell.folder())
    }

    pub(crate) fn remove_folder(&self, name: impl AsRef<Path>) -> Result<(), StudyError> {
        let path = self.root.join(name);
        unless_missing(fs::remove_dir_all(&path)).map_err(StudyError::writing(&path))
    }

    pub(crate) fn save_json(
        &self,
        name: impl AsRef<Path>,
        value: &impl serde::Serialize,
    ) -> Result<(), StudyError> {
        self.save(name, |file| Ok(serde_json::to_writer_pretty(file, value)?))
    }

    /// Writes by renaming, so that a file is whole or not there.
    pub(crate) fn save(
        &self,
        name: impl AsRef<Path>,
        fill: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    ) -> Result<(), StudyError> {
        let path = self.root.join(name);
        let save = || {
            let mut content = Vec::new();
            fill(&mut content)?;
            fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
            let draft = path.with_added_extension("draft");
            fs::write(&draft, content)?;
            fs::rename(draft, &path)
        };
        save().map_err(StudyError::writing(&path))
    }
}

impl Drop for Folder {
    /// Closing is not enough: a process that another thread has just forked shares the lock.
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}

fn furnish(root: &Path) -> io::Result<File> {
    fs::create_dir_all(root)?;
    #[cfg(unix)]
    fs::set_permissions(root, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    let lock = File::create(root.join(LOCK))?;
    fs::write(root.join(".gitignore"), "*\n")?;
    Ok(lock)
}

fn unless_missing(removal: io::Result<()>) -> io::Result<()> {
    match removal {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    }
}
