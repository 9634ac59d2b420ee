//! Routes that are made from the files in `pages/`, as Nuxt and the router's Vite plugins do.

use awgt_graph::Flavor;

use crate::eval::{Machine, Value};
use crate::project::without_extension;
use crate::sources::{FileId, Site};

const PLUGINS: [&str; 2] = ["unplugin-vue-router", "vite-plugin-pages"];
const GENERATED_MODULES: [&str; 3] = ["vue-router/auto", "~pages", "virtual:generated-pages"];

/// Adds the routes, if the project makes any from files.
pub(crate) fn add_file_routes(machine: &mut Machine) {
    let (sources, project) = (machine.sources, machine.sources.project);
    let mut requests = sources.parsed().flat_map(|file| &file.module.requests);
    let is_generated = |request: &str| GENERATED_MODULES.iter().any(|it| request.starts_with(it));
    let has_plugin = PLUGINS.iter().any(|it| project.dependency(it).is_some())
        || requests.any(|it| is_generated(it));
    if !has_plugin && !project.is_nuxt() {
        return;
    }
    let files = sources.under(&format!("{}pages/", project.source_folder()));
    let mut pages: Vec<_> =
        files.filter_map(|(file, path)| Some((file, path.strip_suffix(".vue")?))).collect();
    if pages.is_empty() {
        return;
    }
    let is_nuxt_2 = project.dependency("nuxt") == Some(2);
    machine.routing.flavor.get_or_insert(if is_nuxt_2 { Flavor::V3 } else { Flavor::V4 });
    // A page comes just before those in the folder of its name, and fixed names before parameters.
    pages.sort_by_key(|(_, path)| {
        path.split('/').map(|it| (it.starts_with(['_', '[']), it)).collect::<Vec<_>>()
    });
    sources.prefetch(pages.iter().map(|(file, _)| *file));
    let table = routes(machine, &pages, 0, is_nuxt_2);
    machine.routing.tables.insert(0, (None, table));
}

/// The routes of pages whose paths have the first `skipped` bytes in common with their parent's.
fn routes<'p>(
    machine: &mut Machine<'p>,
    mut pages: &[(FileId, &str)],
    skipped: usize,
    is_nuxt_2: bool,
) -> Value<'p> {
    let mut table = Vec::new();
    while let Some((&(file, stem), rest)) = pages.split_first() {
        let folder = format!("{stem}/");
        let (inside, after) =
            rest.split_at(rest.iter().take_while(|(_, it)| it.starts_with(&folder)).count());
        pages = after;
        let segments = stem[skipped..].split('/').map(|it| segment(it, is_nuxt_2));
        let path = segments.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("/");
        let children = routes(machine, inside, folder.len(), is_nuxt_2);
        let route = machine.compute(|machine| route(machine, file, stem, &path, children));
        table.push(if skipped == 0 {
            machine.compute(|it| in_layout(it, file, route))
        } else {
            route
        });
    }
    machine.array(table, false)
}

fn route<'p>(
    machine: &mut Machine<'p>,
    file: FileId,
    stem: &str,
    path: &str,
    children: Value<'p>,
) -> Value<'p> {
    let (sources, project) = (machine.sources, machine.sources.project);
    let declared = machine.page_macro(file);
    let is_macro = declared.is_some();
    let options = declared.unwrap_or_else(|| machine.options_of(file));
    let name = if project.is_nuxt() || project.dependency("vite-plugin-pages").is_some() {
        let words = stem.split('/').filter(|it| *it != "index" && !it.starts_with('('));
        let words: Vec<_> =
            words.map(|it| it.trim_start_matches('_').replace(['[', ']', '.'], "")).collect();
        if words.is_empty() { "index".to_owned() } else { words.join("-") }
    } else {
        format!("/{}", stem.strip_suffix("index").unwrap_or(stem))
    };
    let middleware = machine.get(&options, "middleware");
    let mut guards = machine.items(&middleware).0;
    guards.push(middleware);
    for guard in &mut guards {
        let named = guard.as_str().and_then(|name| {
            sources.under(&format!("{}middleware/{name}.", project.source_folder())).next()
        });
        if let Some((file, _)) = named {
            *guard = machine.export(file, "default").unwrap_or_default();
        }
    }
    let mut properties = vec![
        ("path".into(), Value::text(path)),
        ("name".into(), Value::text(name)),
        ("component".into(), Value::Component(file)),
        ("children".into(), children),
        ("beforeEnter".into(), machine.array(guards, false)),
        ("meta".into(), if is_macro { options.clone() } else { Value::Nullish }),
    ];
    let overrides = machine.slots(&options).into_iter();
    properties.extend(overrides.filter(|(key, _)| {
        is_macro && matches!(key.as_str(), "path" | "name" | "alias" | "redirect" | "meta")
    }));
    let route = machine.object(properties);
    route.objects().for_each(|id| machine.heap[id].site = Site { file, line: 1 });
    route
}

/// A layout is a second view of the route.
fn in_layout<'p>(machine: &mut Machine<'p>, page: FileId, route: Value<'p>) -> Value<'p> {
    let options = machine.page_macro(page).unwrap_or_else(|| machine.options_of(page));
    let meta = machine.get(&route, "meta");
    let chosen = machine.get(&options, "layout").or(machine.get(&meta, "layout"));
    let name = chosen.strings().next().unwrap_or("default");
    let sources = machine.sources;
    let mut layouts = sources.under(&format!("{}layouts/", sources.project.source_folder()));
    let layout = layouts.find(|(_, path)| {
        crate::syntax::ir::kebab_case(without_extension(path))
            == crate::syntax::ir::kebab_case(name)
    });
    if let Some((file, _)) = layout.filter(|_| !chosen.alternatives().contains(&Value::Bool(false)))
    {
        let views = machine.object([("layout", Value::Component(file))]);
        route.objects().for_each(|id| machine.define(id, "components", views.clone()));
    }
    route
}

fn segment(name: &str, is_nuxt_2: bool) -> String {
    match name.strip_prefix('_').filter(|_| is_nuxt_2) {
        Some("") => "*".to_owned(),
        Some(param) => format!(":{param}"),
        None if name == "index" || name.starts_with('(') && name.ends_with(')') => String::new(),
        None if name.contains("[...") => format!(":{}(.*)*", name.trim_matches(['[', ']', '.'])),
        None => name.replace("[[", ":").replace("]]", "?").replace('[', ":").replace(']', ""),
    }
}
