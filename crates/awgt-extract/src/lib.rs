#![doc = include_str!("../README.md")]

mod config;
mod edges;
mod eval;
mod project;
mod render;
mod routes;
mod selector;
mod sources;
mod start;
mod survey;
mod syntax;

use std::path::{Path, PathBuf};

use awgt_graph::{Graph, Mode, Router};

use crate::config::Config;
use crate::eval::Machine;
use crate::project::Project;
use crate::sources::Sources;

/// The parser and the evaluator recurse. Only what they use of this is ever touched.
const STACK_BYTES: usize = 512 << 20;

/// Why a folder gives no graph. A file that does not parse is no error, but a diagnostic.
#[derive(Debug, thiserror::Error)]
pub enum ExtractError {
    /// The folder is missing, or is not a folder.
    #[error("cannot read the folder {}; give the one that holds the app's package.json", path.display())]
    Unreadable {
        /// As it was given.
        path: PathBuf,
        /// The system's reason.
        source: std::io::Error,
    },
    /// Nothing in the folder makes a router.
    #[error(
        "found no Vue router in {}: looked for `createRouter`, `new VueRouter` and file-based \
         routes in `pages/`; give the folder that holds the app's package.json",
        path.display()
    )]
    NoRouter {
        /// As it was given.
        path: PathBuf,
    },
    /// The folder is a monorepo.
    #[error("{} holds several Vue apps; give one of them: {}", path.display(), list(apps))]
    SeveralApps {
        /// As it was given.
        path: PathBuf,
        /// The folder of each.
        apps: Vec<PathBuf>,
    },
    /// The system refused the threads that parse the files.
    #[error("cannot start threads to read the source; check the limits that `ulimit -a` shows")]
    Threads(#[source] Box<dyn std::error::Error + Send + Sync>),
}

fn list(folders: &[PathBuf]) -> String {
    folders.iter().map(|folder| folder.to_string_lossy()).collect::<Vec<_>>().join(", ")
}

/// Reads the raw page transition graph of the Vue app in `source`, or in a folder below it.
///
/// The files that the graph names are relative to `source`. None of the app's code is run.
pub fn extract(source: &Path) -> Result<Graph, ExtractError> {
    let project = Project::find(source)?;
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|error| ExtractError::Threads(error.into()))?;
    pool.install(|| graph_of(&project))
        .ok_or_else(|| ExtractError::NoRouter { path: source.to_owned() })
}

fn graph_of(project: &Project) -> Option<Graph> {
    let config = Config::read(project);
    let sources = Sources::new(project, config.aliases);
    let mut machine = Machine::new(&sources);
    start::start(&mut machine);
    routes::add_file_routes(&mut machine);
    let routing = &machine.routing;
    let usual_mode =
        if project.dependency("quasar").is_some() { Mode::Hash } else { Mode::History };
    let base = routing.base.clone().filter(|base| base.starts_with('/')).or(config.base);
    let router = Router {
        flavor: routing.flavor?,
        mode: routing.mode.or(config.mode).unwrap_or(usual_mode),
        base: format!("{}/", base.unwrap_or_default().trim_end_matches('/')),
    };
    Some(survey::survey(&mut machine, &router))
}
