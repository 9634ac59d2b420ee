//! Reads route records from the values that the app gave its router.

use rustc_hash::{FxHashMap, FxHashSet};

use super::is_external;
use crate::eval::{Definition, Kind, LONG_RUN, Machine, Target, Value};
use crate::project::{extension, is_script};
use crate::sources::{FileId, Site};

const MAX_NESTING: usize = 16;
/// A key of `meta` with one of these in it says who may visit.
const ACCESS_WORDS: [&str; 7] = ["role", "perm", "auth", "admin", "login", "access", "guest"];

pub(crate) struct Record<'p> {
    /// With its parents' joined.
    pub path: String,
    pub name: Option<String>,
    pub aliases: Vec<String>,
    pub parent: Option<usize>,
    pub site: Site,
    /// It has a component, which need not be in the project.
    pub shows: bool,
    pub components: Vec<Definition>,
    pub redirect: Option<Vec<Target>>,
    pub guards: Vec<Value<'p>>,
    pub meta: Value<'p>,
    /// As `$route.matched` and `getRoutes` give it.
    pub normalized: Value<'p>,
    /// What its `meta` asks of a visitor.
    pub demands: Vec<String>,
    pub roles: Vec<String>,
}

struct Reader<'m, 'p> {
    machine: &'m mut Machine<'p>,
    records: Vec<Record<'p>>,
    /// The same route often arrives twice: as declared, and filtered for a role.
    known: FxHashMap<(Option<usize>, String, Site), usize>,
    sites: FxHashSet<Site>,
    has_unknown_path: bool,
}

pub(super) struct Table<'p> {
    pub records: Vec<Record<'p>>,
    /// The order in which the router tries them.
    pub order: Vec<usize>,
    /// The app adds routes that its source does not declare.
    pub is_open: bool,
}

pub(super) fn read<'p>(machine: &mut Machine<'p>) -> Table<'p> {
    let mut reader = Reader {
        machine,
        records: Vec::new(),
        known: FxHashMap::default(),
        sites: FxHashSet::default(),
        has_unknown_path: false,
    };
    let (mut added_under, mut at_start) = (None, None);
    for (parent, table) in reader.machine.routing.tables.clone() {
        let parent = parent.and_then(|name| {
            reader.records.iter().position(|it| it.name.as_deref() == Some(&name))
        });
        added_under = parent.or(added_under);
        reader.list(&table, parent, 0);
        at_start.get_or_insert(reader.records.len());
    }
    let adds_routes = reader.machine.sources.parsed().any(|file| file.module.adds_routes);
    if adds_routes {
        reader.add_declared_elsewhere(added_under);
    }
    let Reader { machine, records, has_unknown_path, .. } = reader;
    let is_open = has_unknown_path || adds_routes && at_start == Some(records.len());
    machine.routing.records =
        machine.array(records.iter().map(|it| it.normalized.clone()).collect(), false);
    machine.routing.record_count = records.len();
    let mut children = vec![Vec::new(); records.len() + 1];
    for (index, record) in records.iter().enumerate() {
        children[record.parent.unwrap_or(records.len())].push(index);
    }
    let mut order = Vec::new();
    children_first(records.len(), &children, &mut order);
    Table { records, order, is_open }
}

fn children_first(parent: usize, children: &[Vec<usize>], order: &mut Vec<usize>) {
    for &child in &children[parent] {
        children_first(child, children, order);
        order.push(child);
    }
}

impl<'p> Reader<'_, 'p> {
    fn get(&mut self, route: &Value<'p>, key: &str) -> Value<'p> {
        self.machine.compute(|machine| machine.get(route, key))
    }

    fn list(&mut self, list: &Value<'p>, parent: Option<usize>, depth: usize) {
        if depth > MAX_NESTING {
            return;
        }
        let (items, _) = self.machine.items(list);
        for id in items.iter().flat_map(Value::objects) {
            let (route, site) = (Value::Object(id), self.machine.heap[id].site);
            let paths = self.get(&route, "path");
            // Of a path that code rewrites, the last form is the one that counts.
            let Some(path) = paths.strings().last() else {
                self.has_unknown_path |= paths.is_unknown()
                    && self.machine.heap[id].properties.contains_key("component");
                continue;
            };
            let path = self.join(parent, path);
            let is_own_ancestor =
                std::iter::successors(parent, |&it| self.records[it].parent).any(|it| {
                    self.records[it].site == site
                        && self.records[it].path == path
                        && depth > MAX_NESTING / 4
                });
            if is_own_ancestor {
                continue;
            }
            let index =
                *self.known.entry((parent, path.clone(), site)).or_insert(self.records.len());
            if index == self.records.len() {
                let record = self.record(&route, path, parent, site);
                self.records.push(record);
                self.sites.insert(site);
            }
            let children = self.get(&route, "children");
            self.list(&children, Some(index), depth + 1);
        }
    }

    fn join(&self, parent: Option<usize>, path: &str) -> String {
        let base = parent.map_or("", |parent| &self.records[parent].path);
        match path {
            "" if !base.is_empty() => base.to_owned(),
            "*" if base.is_empty() => path.to_owned(),
            _ if path.starts_with('/') || is_external(path) => path.to_owned(),
            _ => format!("{}/{path}", base.trim_end_matches('/')),
        }
    }

    fn record(
        &mut self,
        route: &Value<'p>,
        path: String,
        parent: Option<usize>,
        site: Site,
    ) -> Record<'p> {
        let (name, meta) = (self.get(route, "name"), self.get(route, "meta"));
        let (alias, named_views) = (self.get(route, "alias"), self.get(route, "components"));
        let alias = Value::any(self.machine.items(&alias).0).or(alias);
        let views = self.machine.slots(&named_views).into_iter().map(|(_, view)| view);
        let shown = Value::any(views.chain([self.get(route, "component")]));
        let mut components = self.machine.compute(|machine| machine.definitions(&shown));
        components
            .extend(shown.strings().filter_map(|name| self.view_named(name)).map(Definition::File));
        let guard = self.get(route, "beforeEnter");
        let guards = self
            .machine
            .items(&guard)
            .0
            .into_iter()
            .chain([guard])
            .filter(Value::is_function)
            .collect();
        let (demands, roles) = self.demands(&meta);
        let meta = if meta == Value::Nullish { self.machine.object::<&str>([]) } else { meta };
        let mut normalized = self.machine.slots(route);
        normalized.extend([("path".into(), Value::text(&path)), ("meta".into(), meta.clone())]);
        Record {
            name: name.strings().next().map(str::to_owned),
            aliases: alias.strings().map(|alias| self.join(parent, alias)).collect(),
            shows: shown.truth() != Some(false) && !is_external(&path),
            redirect: self.redirect(route),
            normalized: self.machine.object(normalized),
            path,
            parent,
            site,
            components,
            guards,
            meta,
            demands,
            roles,
        }
    }

    fn redirect(&mut self, route: &Value<'p>) -> Option<Vec<Target>> {
        let redirect = self.get(route, "redirect");
        // A copy made by spreading unknown data only might have one.
        let is_declared =
            route.objects().any(|id| self.machine.heap[id].properties.contains_key("redirect"));
        (is_declared && redirect.truth() != Some(false)).then(|| {
            self.machine.compute(|machine| {
                let location = if redirect.is_function() {
                    machine.call(&redirect, &Value::Unknown, &[Value::Unknown])
                } else {
                    redirect
                };
                machine.targets(&location)
            })
        })
    }

    fn demands(&mut self, meta: &Value<'p>) -> (Vec<String>, Vec<String>) {
        let (mut demands, mut roles) = (Vec::new(), Vec::new());
        for (key, value) in self.machine.slots(meta) {
            let lowercase = key.to_ascii_lowercase();
            if !ACCESS_WORDS.iter().any(|word| lowercase.contains(word)) {
                continue;
            }
            let items = self.machine.items(&value).0;
            let names: Vec<String> =
                items.iter().chain([&value]).filter_map(Value::as_key).map(Into::into).collect();
            match value {
                Value::Bool(true) => demands.push(key.into()),
                Value::Bool(false) => {}
                _ if names.is_empty() || names.iter().any(|name| name == "*") => {}
                _ => {
                    demands.push(format!("{key} in [{}]", names.join(", ")));
                    if lowercase.contains("role") {
                        roles = names;
                    }
                }
            }
        }
        (demands, roles)
    }

    /// The file for a component that a route names by a string, such as `system/user/index`.
    fn view_named(&self, name: &str) -> Option<FileId> {
        let sources = self.machine.sources;
        let name = name.trim_start_matches(['@', '.', '/']).trim_end_matches(".vue");
        let candidates =
            ["views/", "pages/", "", "layouts/", "components/"].into_iter().flat_map(|folder| {
                let stem = format!("{}{folder}{name}", sources.project.source_folder());
                [
                    format!("{stem}.vue"),
                    format!("{stem}/index.vue"),
                    format!("{}/index.vue", stem.to_lowercase()),
                ]
            });
        candidates
            .filter_map(|path| sources.find(&path))
            .find(|&file| extension(sources.path(file)) == "vue")
    }

    /// Routes that reach `addRoute` in a way that the evaluator cannot follow, such as through
    /// a server or storage, still count if a module of the router declares them.
    fn add_declared_elsewhere(&mut self, added_under: Option<usize>) {
        let sources = self.machine.sources;
        let files = sources.parsed().map(|file| (file.id, sources.path(file.id)));
        let files: Vec<_> =
            files.filter(|(_, path)| is_script(path) && path.contains("rout")).collect();
        let mut lists = Vec::new();
        for (file, _) in files {
            let variables = self.machine.run(LONG_RUN, |machine| machine.variables(file)).0;
            lists.extend(
                variables
                    .into_iter()
                    .filter(|it| it.objects().any(|id| self.machine.heap[id].kind == Kind::Array)),
            );
        }
        // A list that another one includes as children is declared before it.
        for list in lists.iter().rev() {
            for id in self.machine.items(list).0.iter().flat_map(Value::objects) {
                let route = &self.machine.heap[id];
                if route.properties.contains_key("component") && !self.sites.contains(&route.site) {
                    let single = self.machine.array(vec![Value::Object(id)], false);
                    self.list(&single, added_under, 0);
                }
            }
        }
    }
}
