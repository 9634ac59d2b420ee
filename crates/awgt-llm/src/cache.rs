//! Replies on disk, one file each, named by a hash of what was asked. Prompts are not kept.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use xxhash_rust::xxh3::xxh3_128;

#[derive(Debug)]
pub(crate) struct Cache {
    folder: PathBuf,
}

/// The place of one reply, which may not be there yet.
pub(crate) struct Entry<'a> {
    folder: &'a Path,
    path: PathBuf,
}

impl Cache {
    pub(crate) fn open(folder: &Path) -> io::Result<Self> {
        let mut builder = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder).map_err(|error| {
            io::Error::new(error.kind(), format!("{}: {error}", folder.display()))
        })?;
        Ok(Self { folder: folder.to_owned() })
    }

    pub(crate) fn entry(&self, request: &str) -> Entry<'_> {
        let name = format!("{:032x}.txt", xxh3_128(request.as_bytes()));
        Entry { folder: &self.folder, path: self.folder.join(name) }
    }
}

impl Entry<'_> {
    pub(crate) fn read(&self) -> Option<String> {
        fs_err::read_to_string(&self.path).ok()
    }

    /// A temporary file is readable by its owner alone, and renaming it leaves no half a reply.
    pub(crate) fn write(&self, reply: &str) -> io::Result<()> {
        let mut file = NamedTempFile::new_in(self.folder)?;
        file.write_all(reply.as_bytes())?;
        file.persist(&self.path)?;
        Ok(())
    }
}
