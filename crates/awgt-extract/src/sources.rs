//! The project's files, each parsed once and only when it is wanted, and the imports between them.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use awgt_graph::{Diagnostic, Source};
use oxc_resolver::{AliasValue, ResolveOptions, Resolver};

use crate::project::{Project, extension, is_script};
use crate::syntax::{self, ir::Module};

/// No one writes a script this long, or with lines this long on average.
const MAX_BYTES: u64 = 1 << 20;
const MAX_MEAN_LINE: usize = 2000;

const EXTENSIONS: [&str; 7] = [".js", ".ts", ".vue", ".tsx", ".jsx", ".mjs", ".json"];

/// A position in [`Project::files`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileId(pub usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site {
    pub file: FileId,
    pub line: u32,
}

pub(crate) struct File {
    pub id: FileId,
    pub module: Module,
    /// For each of the module's requests, the file, unless it is outside the project.
    pub imports: Vec<Option<FileId>>,
}

#[derive(Default)]
struct Slot {
    file: OnceLock<File>,
    is_queued: AtomicBool,
}

pub(crate) struct Sources<'p> {
    pub project: &'p Project,
    resolver: Resolver,
    /// Each with a folder relative to the project's root.
    aliases: Vec<(String, String)>,
    slots: Vec<Slot>,
}

impl<'p> Sources<'p> {
    /// The usual aliases come after those given.
    pub(crate) fn new(project: &'p Project, mut aliases: Vec<(String, String)>) -> Self {
        let source = project.source_folder();
        let usual = [("@", source), ("~", source), ("/@", source), ("@@", ""), ("~~", "")];
        aliases.extend(usual.map(|(alias, folder)| (alias.to_owned(), folder.to_owned())));
        let absolute = |folder: &str| {
            let folder = project.root.join(folder);
            folder.to_string_lossy().trim_end_matches('/').to_owned()
        };
        let mut grouped: Vec<(String, Vec<AliasValue>)> = Vec::new();
        for (alias, folder) in &aliases {
            let value = AliasValue::Path(absolute(folder));
            match grouped.iter_mut().find(|(known, _)| known == alias) {
                Some((_, values)) => values.push(value),
                None => grouped.push((alias.clone(), vec![value])),
            }
        }
        let resolver = Resolver::new(ResolveOptions {
            alias: grouped,
            extensions: EXTENSIONS.map(String::from).into(),
            extension_alias: vec![(".js".into(), vec![".js".into(), ".ts".into()])],
            modules: vec![absolute(source), absolute("")],
            roots: vec![project.root.clone()],
            symlinks: false,
            node_path: false,
            ..ResolveOptions::default()
        });
        let slots = project.files.iter().map(|_| Slot::default()).collect();
        Self { project, resolver, aliases, slots }
    }

    pub(crate) fn path(&self, file: FileId) -> &'p str {
        &self.project.files[file.0]
    }

    pub(crate) fn find(&self, path: &str) -> Option<FileId> {
        self.project.files.binary_search_by(|file| file.as_str().cmp(path)).ok().map(FileId)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (FileId, &'p str)> + use<'p> {
        self.under("")
    }

    /// The files in a folder, each with the rest of its path.
    pub(crate) fn under(&self, folder: &str) -> impl Iterator<Item = (FileId, &'p str)> + use<'p> {
        self.project.files_in(folder).map(|(index, rest)| (FileId(index), rest))
    }

    pub(crate) fn source(&self, site: Site) -> Source {
        Source::new(format!("{}{}", self.project.prefix, self.path(site.file)), site.line)
    }

    pub(crate) fn get(&self, id: FileId) -> &File {
        self.slots[id.0].file.get_or_init(|| {
            let module = match self.read(id) {
                Ok(text) => syntax::parse(&text, extension(self.path(id))),
                Err(problem) => Module { problems: vec![(1, problem)], ..Module::default() },
            };
            let imports = module.requests.iter().map(|request| self.resolve(id, request)).collect();
            File { id, module, imports }
        })
    }

    pub(crate) fn read(&self, file: FileId) -> Result<String, String> {
        let path = self.project.root.join(self.path(file));
        let cause = |error: std::io::Error| error.to_string();
        if path.metadata().map_err(cause)?.len() > MAX_BYTES {
            return Err("it is larger than 1 MiB".to_owned());
        }
        let bytes = std::fs::read(path).map_err(cause)?;
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        let is_minified = || text.len() > MAX_MEAN_LINE * (5 + text.matches('\n').count());
        if is_script(self.path(file)) && is_minified() {
            // It is a library or an icon font, and holds nothing of the app.
            return Ok(String::new());
        }
        Ok(text)
    }

    /// Parses these files and the code that they import, on every core.
    pub(crate) fn prefetch(&self, files: impl IntoIterator<Item = FileId> + Send) {
        rayon::scope(|scope| files.into_iter().for_each(|file| self.queue(file, scope)));
    }

    fn queue<'s>(&'s self, file: FileId, scope: &rayon::Scope<'s>) {
        let is_code = is_script(self.path(file)) || extension(self.path(file)) == "vue";
        if is_code && !self.slots[file.0].is_queued.swap(true, Ordering::Relaxed) {
            scope.spawn(move |scope| {
                self.get(file).imports.iter().flatten().for_each(|&next| self.queue(next, scope));
            });
        }
    }

    pub(crate) fn parsed(&self) -> impl Iterator<Item = &File> {
        self.slots.iter().filter_map(|slot| slot.file.get())
    }

    pub(crate) fn resolve(&self, from: FileId, specifier: &str) -> Option<FileId> {
        let scoped = usize::from(specifier.starts_with('@'));
        let end = specifier.match_indices('/').nth(scoped).map_or(specifier.len(), |(at, _)| at);
        if self.project.dependency(&specifier[..end]).is_some() {
            return None;
        }
        let importer = self.project.root.join(self.path(from));
        let attempt = |specifier: &str| {
            let found = self.resolver.resolve(importer.parent()?, specifier).ok()?;
            let path = found.path().strip_prefix(&self.project.root).ok()?;
            self.find(&path.to_str()?.replace('\\', "/"))
        };
        // An alias that only a build script defines most often names a folder, or the root.
        attempt(specifier).or_else(|| {
            let bare = specifier.strip_prefix(['@', '~', '#', '_'])?;
            attempt(bare).or_else(|| attempt(bare.split_once('/')?.1))
        })
    }

    /// Where a path that need not exist points, relative to the root: the start of a glob.
    pub(crate) fn locate(&self, from: FileId, path: &str) -> String {
        let aliased = self.aliases.iter().find_map(|(alias, folder)| {
            let rest = path.strip_prefix(alias.as_str())?;
            (rest.is_empty() || rest.starts_with('/')).then(|| format!("/{folder}/{rest}"))
        });
        let joined = match aliased {
            Some(absolute) => absolute,
            None if path.starts_with('.') => format!("/{}/../{path}", self.path(from)),
            None => format!("/{path}"),
        };
        normalize(&joined).split_off(1)
    }

    pub(crate) fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for file in self.parsed() {
            let source = |line| self.source(Site { file: file.id, line });
            diagnostics.extend(file.module.problems.iter().map(|(line, cause)| Diagnostic {
                message: format!("could not be read in full: {cause}"),
                source: source(*line),
            }));
        }
        diagnostics
    }
}

/// An absolute path without `.`, `..` and empty segments.
pub(crate) fn normalize(path: &str) -> String {
    let mut segments = Vec::new();
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." => drop(segments.pop()),
            name => segments.push(name),
        }
    }
    format!("/{}", segments.join("/"))
}
