//! Finds the app in a folder, and lists its files.

use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use walkdir::{DirEntry, WalkDir};

use crate::ExtractError;

const EXTENSIONS: [&str; 12] =
    ["vue", "js", "ts", "jsx", "tsx", "mjs", "cjs", "mts", "json", "yaml", "yml", "html"];
/// Left out only beside a `package.json`, since `views/build` may well be a page.
const OUTPUT_FOLDERS: [&str; 7] =
    ["dist", "build", "out", "coverage", "target", "vendor", "cypress"];
const ROUTER_PACKAGES: [&str; 5] = ["vue-router", "nuxt", "nuxt3", "nuxt-edge", "quasar"];

/// One app.
pub(crate) struct Project {
    pub root: PathBuf,
    /// From the folder that was asked for to `root`: empty, or ending in `/`.
    pub prefix: String,
    pub package: Json,
    /// Relative to `root`, with `/`, sorted.
    pub files: Vec<String>,
}

impl Project {
    pub(crate) fn find(folder: &Path) -> Result<Self, ExtractError> {
        let unreadable = |source| ExtractError::Unreadable { path: folder.to_owned(), source };
        folder.read_dir().map_err(unreadable)?;
        let top = folder.canonicalize().map_err(unreadable)?;
        let files = list(&top);
        let packages: Vec<&str> = (files.iter())
            .filter_map(|file| file.strip_suffix("package.json"))
            .filter(|prefix| prefix.is_empty() || prefix.ends_with('/'))
            .collect();
        let owner = |file: &str| {
            packages.iter().filter(|prefix| file.starts_with(**prefix)).max_by_key(|it| it.len())
        };
        let mut apps: Vec<&str> = files
            .iter()
            .filter(|file| extension(file) == "vue")
            .filter_map(|file| owner(file))
            .copied()
            .collect();
        apps.sort_unstable();
        apps.dedup();
        apps.retain(|prefix| {
            let package = read_package(&top.join(prefix)).unwrap_or_default();
            ROUTER_PACKAGES.iter().any(|name| version_in(&package, name).is_some())
        });
        // A library of components names the router too, but has nothing to start from.
        let starts = |prefix: &&str| {
            let mut inside = files.iter().filter_map(|file| file.strip_prefix(prefix));
            inside.any(|file| file.starts_with("nuxt.config.") || is_root_component(file))
        };
        if apps.iter().any(starts) {
            apps.retain(starts);
        }
        let prefix = match apps[..] {
            [] | ["", ..] => "",
            [only] => only,
            _ => {
                let apps = apps.iter().map(|app| folder.join(app.trim_end_matches('/'))).collect();
                return Err(ExtractError::SeveralApps { path: folder.to_owned(), apps });
            }
        };
        let root = top.join(prefix);
        Ok(Self {
            package: root.ancestors().take(2).find_map(read_package).unwrap_or_default(),
            files: files
                .iter()
                .filter_map(|file| file.strip_prefix(prefix))
                .map(Into::into)
                .collect(),
            prefix: prefix.to_owned(),
            root,
        })
    }

    /// The major version that `package.json` asks for; 0 if it names none.
    pub(crate) fn dependency(&self, name: &str) -> Option<u32> {
        let mut digits = version_in(&self.package, name)?.split(|c: char| !c.is_ascii_digit());
        Some(digits.find_map(|number| number.parse().ok()).unwrap_or(0))
    }

    pub(crate) fn is_nuxt(&self) -> bool {
        self.dependency("nuxt").is_some() || self.files_in("nuxt.config.").next().is_some()
    }

    /// The positions and the rest of the paths of the files whose path starts so.
    pub(crate) fn files_in<'s>(
        &'s self,
        start: &str,
    ) -> impl Iterator<Item = (usize, &'s str)> + use<'s> {
        let first = self.files.partition_point(|file| file.as_str() < start);
        let count = self.files[first..].partition_point(|file| file.starts_with(start));
        let length = start.len();
        (first..first + count).map(move |index| (index, &self.files[index][length..]))
    }

    /// The folder that `@` usually stands for: empty, or ending in `/`.
    pub(crate) fn source_folder(&self) -> &'static str {
        let has = |start: &str| self.files_in(start).next().is_some();
        if self.is_nuxt() {
            let holds_pages = |folder: &&str| has(&format!("{folder}pages/"));
            ["app/", "src/", "client/"].into_iter().find(holds_pages).unwrap_or("")
        } else {
            ["src/", "resources/js/"].into_iter().find(|folder| has(folder)).unwrap_or("")
        }
    }
}

pub(crate) fn extension(path: &str) -> &str {
    path.rsplit_once('.').map_or("", |(_, extension)| extension)
}

pub(crate) fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub(crate) fn is_script(path: &str) -> bool {
    matches!(extension(path), "js" | "ts" | "jsx" | "tsx" | "mjs" | "cjs" | "mts")
}

pub(crate) fn is_root_component(path: &str) -> bool {
    file_name(path).eq_ignore_ascii_case("app.vue")
}

fn version_in<'j>(package: &'j Json, name: &str) -> Option<&'j str> {
    let sections = ["dependencies", "devDependencies", "peerDependencies"];
    sections.iter().find_map(|section| package.get(section)?.get(name)?.as_str())
}

fn read_package(folder: &Path) -> Option<Json> {
    let text = std::fs::read_to_string(folder.join("package.json")).ok()?;
    serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()
}

/// Links are not followed, so a loop of them costs nothing.
fn list(top: &Path) -> Vec<String> {
    let entries = WalkDir::new(top).min_depth(1).into_iter().filter_entry(|it| !is_left_out(it));
    let mut files: Vec<String> = (entries.flatten())
        .filter(|entry| entry.file_type().is_file())
        .filter_map(|entry| Some(entry.path().strip_prefix(top).ok()?.to_str()?.replace('\\', "/")))
        .filter(|file| EXTENSIONS.contains(&extension(file)))
        .collect();
    files.sort_unstable();
    files
}

fn is_left_out(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    if !entry.file_type().is_dir() {
        return [".d.ts", ".min.js", ".test.", ".spec."].iter().any(|mark| name.contains(mark));
    }
    name.starts_with('.')
        || matches!(&*name, "node_modules" | "__tests__")
        || OUTPUT_FOLDERS.contains(&&*name) && entry.path().with_file_name("package.json").exists()
}
