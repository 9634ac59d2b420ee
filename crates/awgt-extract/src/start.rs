//! Starts the app in the evaluator, up to where it would show its first page.

use rayon::prelude::*;

use crate::eval::{LONG_RUN, Machine, Native, Value};
use crate::project::{extension, file_name, is_root_component, is_script, without_extension};
use crate::sources::{FileId, Sources};
use crate::syntax;

const ENTRY_NAMES: [&str; 4] = ["main", "index", "app", "entry-client"];
const LOCALE_FOLDERS: [&str; 6] = ["locale", "locales", "lang", "langs", "i18n", "translations"];

pub(crate) fn start(machine: &mut Machine) {
    let sources = machine.sources;
    let entry = entry(sources);
    let root = sources
        .all()
        .filter(|(_, path)| is_root_component(path))
        .min_by_key(|(_, path)| path.len());
    sources.prefetch(entry.into_iter().chain(root.map(|(file, _)| file)));
    if let Some(entry) = entry {
        machine.module(entry);
    }
    if machine.routing.flavor.is_none() && !sources.project.is_nuxt() {
        find_router(machine);
    }
    run_plugins(machine);
    if machine.app.roots.is_empty() {
        machine.app.roots.extend(root.map(|(file, _)| Value::Component(file)));
        machine.app.has_unnamed_components = true;
    }
    find_messages(machine);
    // Guards are where most apps add the routes and build the menus of a role.
    for guard in machine.routing.guards.clone() {
        let arguments = [Value::Unknown, Value::Unknown, Value::Unknown];
        machine.run(LONG_RUN, |machine| machine.call(&guard, &Value::Unknown, &arguments));
    }
}

fn entry(sources: &Sources) -> Option<FileId> {
    let declared = sources.find("index.html").and_then(|page| {
        let scripts = syntax::script_sources(&sources.read(page).ok()?);
        scripts.iter().rev().find_map(|script| sources.find(&sources.locate(page, script)))
    });
    let usual = ENTRY_NAMES.iter().find_map(|name| {
        let mut candidates = sources.under(&format!("{}{name}.", sources.project.source_folder()));
        candidates.find(|(file, _)| is_script(sources.path(*file))).map(|(file, _)| file)
    });
    declared.filter(|file| !sources.path(*file).starts_with("public/")).or(usual)
}

/// A framework may be the one to call the function that makes the router.
fn find_router(machine: &mut Machine) {
    let sources = machine.sources;
    let scripts: Vec<_> = sources.all().filter(|(_, path)| is_script(path)).collect();
    let (likely, others): (Vec<_>, Vec<_>) =
        scripts.into_iter().partition(|(_, path)| path.contains("rout"));
    for group in [likely, others] {
        let makes_router = |text: String| {
            ["createRouter", "VueRouter", "new Router"].iter().any(|it| text.contains(it))
        };
        let mut files: Vec<_> = group
            .into_par_iter()
            .filter(|(file, _)| sources.read(*file).is_ok_and(makes_router))
            .collect();
        files.sort_by_key(|(_, path)| path.matches('/').count());
        for (file, _) in files {
            sources.prefetch([file]);
            machine.module(file);
            for (_, export) in machine.compute(|machine| machine.exports(file)) {
                if machine.routing.flavor.is_none() && export.is_function() {
                    machine.run(LONG_RUN, |it| {
                        it.call(&export, &Value::Unknown, &[Value::Unknown, Value::Unknown])
                    });
                }
            }
            if machine.routing.flavor.is_some() {
                return;
            }
        }
    }
}

/// Quasar's boot files, and Nuxt's plugins and global middleware, which nothing imports.
fn run_plugins(machine: &mut Machine) {
    let (sources, project) = (machine.sources, machine.sources.project);
    let scripts = |folder: &str| {
        let files = sources.under(&format!("{}{folder}/", project.source_folder()));
        files.filter(|(_, path)| is_script(path))
    };
    let folders = match (project.is_nuxt(), project.dependency("quasar")) {
        (true, _) => &["plugins", "middleware"][..],
        (_, Some(_)) => &["boot", "store"],
        _ => &[],
    };
    for folder in folders {
        for (file, path) in scripts(folder) {
            machine.compute(|machine| {
                let plugin = machine.export(file, "default").unwrap_or_default();
                if path.contains(".global.") {
                    machine.routing.guards.push(plugin);
                } else if *folder != "middleware" {
                    let app = Value::Native(Native::App);
                    let context = machine.partial_object([("app", app.clone()), ("vueApp", app)]);
                    machine.call(&plugin, &Value::Unknown, &[context, Value::Unknown]);
                }
            });
        }
    }
}

/// Messages that are loaded on demand: the English ones are the likeliest to be shown.
fn find_messages(machine: &mut Machine) {
    let is_english = |path: &str| {
        let name = without_extension(file_name(path)).to_ascii_lowercase();
        matches!(name.as_str(), "en" | "en-us" | "en_us")
            && extension(path) != "html"
            && path.split('/').any(|folder| LOCALE_FOLDERS.contains(&folder))
    };
    let files = machine.sources.all().filter(|(_, path)| is_english(path));
    machine.app.messages.extend(files.map(|(file, _)| Value::Module(file)));
}
