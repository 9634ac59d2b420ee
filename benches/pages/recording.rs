//! The folder that pages are recorded in.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use awgt_dom::Snapshot;

/// Page `N` is `N.json` and `N.jpg`, counted from 1, and line `N` of `urls.txt` and `labels.txt`.
pub(crate) struct Recording {
    folder: PathBuf,
    urls: fs_err::File,
    count: usize,
}

impl Recording {
    pub(crate) fn create(folder: PathBuf) -> Result<Self> {
        fs_err::create_dir_all(&folder)?;
        let is_empty = fs_err::read_dir(&folder)?.next().is_none();
        ensure!(is_empty, "{} is not empty; delete it or name another folder", folder.display());
        Ok(Self { urls: fs_err::File::create(folder.join("urls.txt"))?, folder, count: 0 })
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    pub(crate) fn add(&mut self, page: &Snapshot, jpeg: &[u8]) -> Result<()> {
        self.count += 1;
        let path = self.folder.join(self.count.to_string());
        fs_err::write(path.with_extension("json"), serde_json::to_vec(page)?)?;
        fs_err::write(path.with_extension("jpg"), jpeg)?;
        Ok(writeln!(self.urls, "{}", page.url)?)
    }

    pub(crate) fn label(&self, labels: &[String]) -> Result<()> {
        Ok(fs_err::write(self.folder.join("labels.txt"), labels.join("\n") + "\n")?)
    }
}
