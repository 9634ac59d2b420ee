//! The true graph of an app, as a label file gives it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use awgt_graph::{Edge, Graph, Page, Source};
use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) struct Labels {
    pub app: String,
    /// `owner/name`.
    repository: Option<String>,
    /// Where the app is in its repository.
    #[serde(default)]
    folder: PathBuf,
    pages: Vec<String>,
    triggers: Vec<Trigger>,
}

/// An element that leads from each of some pages to each of some others.
#[derive(Deserialize)]
struct Trigger {
    file: String,
    line: u32,
    from: Vec<String>,
    to: Vec<String>,
}

impl Labels {
    /// Every `.json` file in a folder, by name.
    pub(crate) fn all_in(folder: &Path) -> Result<Vec<Self>> {
        let entries = fs_err::read_dir(folder)?.map(|entry| Ok(entry?.path()));
        let mut files = entries.collect::<Result<Vec<_>>>()?;
        files.retain(|file| file.extension().is_some_and(|it| it == "json"));
        files.sort();
        ensure!(!files.is_empty(), "{} has no .json label file; see --labels", folder.display());
        files.iter().map(|file| Self::read(file)).collect()
    }

    fn read(file: &Path) -> Result<Self> {
        let text = fs_err::read_to_string(file)?;
        serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .with_context(|| format!("{} is not a label file", file.display()))
    }

    /// The app's folder, in a checkout that is named after the app or after its repository.
    pub(crate) fn source_in(&self, sources: &Path) -> Result<PathBuf> {
        let repository = self.repository.as_deref().and_then(|it| it.rsplit('/').next());
        let checkouts = std::iter::once(self.app.as_str()).chain(repository);
        let mut places: Vec<_> = checkouts.map(|it| sources.join(it).join(&self.folder)).collect();
        places.push(sources.join(&self.app));
        places.dedup();
        places.iter().find(|place| place.is_dir()).cloned().with_context(|| {
            let tried: Vec<_> = places.iter().map(|place| place.display().to_string()).collect();
            format!("no source at {}; see --sources", tried.join(" or "))
        })
    }

    pub(crate) fn graph(&self) -> Graph {
        let mut edges = Vec::new();
        for Trigger { file, line, from, to } in &self.triggers {
            for from in from {
                let edge = |to: &String| Edge::click(from, to, "", Source::new(file, *line));
                edges.extend(to.iter().map(edge));
            }
        }
        Graph { pages: self.pages.iter().map(Page::new).collect(), edges, ..Graph::default() }
    }
}
