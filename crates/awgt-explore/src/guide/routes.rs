//! The app's routes: those of its graph, joined with those of its running router.

use awgt_dom::LiveRouter;
use awgt_graph::{Flavor, Graph, Mode, RoutePattern, RouteTable, Router};
use rustc_hash::FxHashMap;
use url::Url;

/// One of the app's routes. It means nothing in another run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RouteId(usize);

pub(super) struct Route {
    pub(super) path: String,
    /// Whether the running router has had it.
    is_live: bool,
    pub(super) has_children: bool,
    pub(super) is_reached: bool,
    /// The router that had it, and a page of that router's app. A site may have several.
    home: Option<(Router, Url)>,
}

#[derive(Default)]
pub(super) struct Routes {
    router: Router,
    all: Vec<Route>,
    /// By [`spelling`].
    ids: FxHashMap<String, RouteId>,
    /// Each of the table's patterns, with its route. An alias is one more pattern.
    patterns: Vec<(String, RouteId)>,
    table: Option<RouteTable>,
    live_count: usize,
    /// Values that parameters have had, by the segment before them and by their own name.
    values: FxHashMap<String, String>,
}

impl Routes {
    pub(super) fn of(graph: &Graph) -> Self {
        let mut routes = Self { router: graph.router.clone(), ..Self::default() };
        for page in &graph.pages {
            let id = routes.add(&page.path);
            for alias in &page.aliases {
                routes.ids.insert(spelling(alias), id);
                routes.patterns.push((alias.clone(), id));
            }
        }
        routes.index();
        routes
    }

    /// Takes in the running router, which knows better than the source. Returns the new routes.
    pub(super) fn learn(&mut self, live: &LiveRouter, page: &Url) -> Vec<String> {
        let flavor = if live.ranked { Flavor::V4 } else { Flavor::V3 };
        let mode = if live.hashed { Mode::Hash } else { Mode::History };
        self.router = Router { mode, flavor, base: live.base.clone() };
        let known = self.all.len();
        for route in live.routes.iter().filter(|route| !is_catch_all(&route.path)) {
            let RouteId(index) = self.add(&route.path);
            let own = &mut self.all[index];
            // A parent and its child with an empty path are one page, which the child fills.
            own.has_children = route.has_children && (own.has_children || !own.is_live);
            own.home.get_or_insert_with(|| (self.router.clone(), page.clone()));
            self.live_count += usize::from(!std::mem::replace(&mut own.is_live, true));
        }
        if self.all.len() > known {
            self.index();
        }
        self.all[known..].iter().map(|route| route.path.clone()).collect()
    }

    /// Changes whenever the running router has shown another route.
    pub(super) fn revision(&self) -> usize {
        self.live_count
    }

    fn add(&mut self, path: &str) -> RouteId {
        *self.ids.entry(spelling(path)).or_insert_with(|| {
            let id = RouteId(self.all.len());
            self.all.push(Route {
                path: path.to_owned(),
                is_live: false,
                has_children: false,
                is_reached: false,
                home: None,
            });
            self.patterns.push((path.to_owned(), id));
            id
        })
    }

    fn index(&mut self) {
        let patterns = self.patterns.iter().map(|(pattern, _)| pattern.as_str());
        self.table = Some(RouteTable::new(self.router.flavor, patterns));
    }

    pub(super) fn id(&self, path: &str) -> Option<RouteId> {
        self.ids.get(&spelling(path)).copied()
    }

    pub(super) fn at(&self, url: &Url) -> Option<RouteId> {
        let found = self.table.as_ref()?.resolve(&self.router.path_of(url)?)?;
        self.patterns.get(found.index).map(|(_, id)| *id)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (RouteId, &Route)> {
        (0..).map(RouteId).zip(&self.all)
    }

    pub(super) fn path(&self, RouteId(index): RouteId) -> &str {
        &self.all[index].path
    }

    pub(super) fn is_reached(&self, RouteId(index): RouteId) -> bool {
        self.all[index].is_reached
    }

    /// Whether the running app has the route, as far as that can be told.
    pub(super) fn may_exist(&self, RouteId(index): RouteId) -> bool {
        self.live_count == 0 || self.all[index].is_live
    }

    /// Notes that the tab is on a route, at this address. Returns whether that is the first time.
    pub(super) fn reach(&mut self, id: RouteId, url: &Url) -> bool {
        let is_first = !std::mem::replace(&mut self.all[id.0].is_reached, true);
        let found = self
            .table
            .as_ref()
            .zip(self.router.path_of(url))
            .and_then(|(table, path)| table.resolve(&path));
        for (name, value) in found.into_iter().flat_map(|found| found.params) {
            for key in value_keys(&self.all[id.0].path, &name) {
                // The first is likelier to be old data, which stays.
                self.values.entry(key).or_insert_with(|| value.clone());
            }
        }
        is_first
    }

    /// An address of the route, if each parameter that it needs has been seen on a route like it.
    pub(super) fn address(&self, id: RouteId, app: &Url) -> Option<Url> {
        let path = self.path(id);
        let pattern = RoutePattern::parse(path, self.router.flavor).ok()?;
        let needed = pattern.params().filter(|param| !param.optional);
        let value =
            |name: &str| value_keys(path, name).find_map(|key| self.values.get(&key)).cloned();
        let values = needed
            .map(|param| Some((param.name.clone(), value(&param.name)?)))
            .collect::<Option<_>>()?;
        let home = self.all[id.0].home.as_ref();
        let (router, app) = home.map_or((&self.router, app), |(router, page)| (router, page));
        router.url_of(app, &pattern.fill(&values)?)
    }
}

/// Under which keys a parameter's value is shared with other routes, the surest first.
/// `/users/:id/edit` and `/users/edit/:id` take the value of `/users/:id`, but `/orders/:id` does not.
fn value_keys(path: &str, name: &str) -> impl Iterator<Item = String> {
    let before =
        path.split_once(&format!(":{name}")).map_or("", |(before, _)| before).trim_end_matches('/');
    let section =
        before.rsplit_once('/').map(|(section, _)| section).filter(|section| !section.is_empty());
    let is_specific = !matches!(
        name.to_ascii_lowercase().as_str(),
        "id" | "key" | "slug" | "name" | "uuid" | "type"
    );
    let nearby =
        [Some(before), section].into_iter().flatten().map(move |place| format!("{place} {name}"));
    nearby.chain(is_specific.then(|| name.to_owned())).collect::<Vec<_>>().into_iter()
}

/// Routers match without regard to case or to a last slash.
fn spelling(path: &str) -> String {
    path.trim_end_matches('/').to_lowercase()
}

fn is_catch_all(path: &str) -> bool {
    path.rsplit('/').next().is_some_and(|last| last == "*" || last.contains("(.*)"))
}
