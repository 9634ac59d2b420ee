//! Making a run folder without harming what was there.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::RunError;
use crate::journal::Reader;

pub(crate) const JOURNAL: &str = "journal.jsonl";
pub(crate) const SUMMARY: &str = "summary.json";
pub(crate) const MAP: &str = "map.json";
pub(crate) const LCOV: &str = "lcov.info";
pub(crate) const SUMMARY_DRAFT: &str = ".summary.json";
pub(crate) const SCREENSHOTS: &str = "screenshots";
const GITIGNORE: &str = ".gitignore";
/// Locked in the journal's stead, since a lock on Windows keeps readers out.
const LOCK: &str = ".awgt-lock";

/// All that may be deleted with an old run.
const DISPOSABLE: [&str; 9] =
    [JOURNAL, LCOV, MAP, SUMMARY, SUMMARY_DRAFT, SCREENSHOTS, GITIGNORE, LOCK, ".DS_Store"];

/// What is at a path.
#[derive(PartialEq)]
enum Content {
    Nothing,
    Run,
    Other,
}

impl Content {
    fn of(path: &Path) -> Result<Self, RunError> {
        match fs::read_dir(path).map(|mut entries| entries.next().is_none()) {
            Ok(true) => Ok(Self::Nothing),
            // The lock alone marks a run that died before its first line was written.
            Ok(false) if path.join(LOCK).exists() || Reader::open(path).is_ok() => Ok(Self::Run),
            Ok(false) => Ok(Self::Other),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::Nothing),
            Err(_) if path.is_file() => Ok(Self::Other),
            Err(error) => Err(RunError::writing(path)(error)),
        }
    }
}

/// The move that makes room for a new run.
pub(crate) struct Rotation {
    last: PathBuf,
    kept: PathBuf,
}

/// Checks that a run may be recorded here, and says what has to move first. It changes nothing.
pub(crate) fn plan(folder: &Path) -> Result<Option<Rotation>, RunError> {
    match Content::of(folder)? {
        Content::Nothing => return Ok(None),
        Content::Other => return Err(RunError::Occupied(folder.to_owned())),
        Content::Run => {}
    }
    if let Ok(file) = File::open(folder.join(LOCK)) {
        lock(&file, folder)?;
    }
    let last = folder.canonicalize().map_err(RunError::writing(folder))?;
    let kept = last.with_added_extension("previous");
    if Content::of(&kept)? == Content::Other {
        return Err(RunError::InTheWay(kept));
    }
    let mut entries = fs::read_dir(&kept).into_iter().flatten().flatten();
    match entries.find(|entry| DISPOSABLE.iter().all(|name| entry.file_name() != *name)) {
        Some(foreign) => Err(RunError::InTheWay(foreign.path())),
        None => Ok(Some(Rotation { last, kept })),
    }
}

/// Makes an empty run folder, which is this process's for as long as the returned file is open.
pub(crate) fn create(folder: &Path) -> Result<File, RunError> {
    if let Some(Rotation { last, kept }) = plan(folder)? {
        if kept.exists() {
            fs::remove_dir_all(&kept).map_err(RunError::writing(&kept))?;
        }
        fs::rename(&last, &kept).map_err(RunError::writing(&kept))?;
        // `folder` may be a link to `last`.
        fs::create_dir(&last).map_err(RunError::writing(&last))?;
    }
    let file = furnish(folder).map_err(RunError::writing(folder))?;
    lock(&file, folder)?;
    Ok(file)
}

fn furnish(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    #[cfg(unix)]
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    let lock = File::create(folder.join(LOCK))?;
    fs::create_dir_all(folder.join(SCREENSHOTS))?;
    write(&folder.join(GITIGNORE), b"*\n")?;
    Ok(lock)
}

fn lock(file: &File, folder: &Path) -> Result<(), RunError> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(RunError::InUse(folder.to_owned())),
        // Some network file systems have no locks, which is no reason to refuse them.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}

/// Creates a file that only its owner can read.
pub(crate) fn create_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(path)
}

/// Writes a whole file that only its owner can read.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    io::Write::write_all(&mut create_file(path)?, bytes)
}
