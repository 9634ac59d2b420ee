//! Reads what `record-pages` wrote.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use awgt_dom::Outline;

pub(crate) struct Recording {
    pub(crate) name: String,
    pub(crate) pages: Vec<Page>,
}

pub(crate) struct Page {
    /// Two pages should be one state exactly if their labels are equal.
    pub(crate) label: String,
    pub(crate) outline: Outline,
    pub(crate) jpeg: Vec<u8>,
}

impl Recording {
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let urls = fs_err::read_to_string(folder.join("urls.txt"))
            .context("--data takes a folder with a states.csv, or one that record-pages wrote")?;
        let labels = fs_err::read_to_string(folder.join("labels.txt"))
            .context("write a labels.txt that has the route of each line of urls.txt")?;
        let labels: Vec<_> = labels.trim_start_matches('\u{feff}').trim_end().lines().collect();
        let (wanted, found) = (urls.lines().count(), labels.len());
        let place = folder.display();
        ensure!(wanted == found, "{place} has {wanted} pages and {found} labels; give each one");
        ensure!(found > 1, "{place} has no pair of pages; record more");

        let read = |(label, number): (&str, u32)| {
            let path = folder.join(format!("{number}.json"));
            let snapshot = serde_json::from_slice(&fs_err::read(&path)?)
                .with_context(|| format!("{} is no snapshot; record it again", path.display()))?;
            let jpeg = fs_err::read(path.with_extension("jpg"))?;
            Ok(Page { label: label.trim().to_owned(), outline: Outline::new(snapshot), jpeg })
        };
        Ok(Self {
            name: folder.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            pages: labels.into_iter().zip(1..).map(read).collect::<Result<_>>()?,
        })
    }
}
