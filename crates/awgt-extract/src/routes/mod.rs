//! The route table: its records, its pages, and where a target ends.

mod files;
mod records;

use awgt_graph::{
    Diagnostic, Flavor, Mode, Page, RoutePattern, RouteTable, Router, UNKNOWN, resolve_relative,
};
use rustc_hash::FxHashMap;

pub(crate) use self::files::add_file_routes;
pub(crate) use self::records::Record;
use crate::eval::{CurrentPage, Machine, Target, Value};

const MAX_REDIRECTS: usize = 8;

pub(crate) struct Routes<'p> {
    pub router: Router,
    /// Parents before their children.
    pub records: Vec<Record<'p>>,
    /// The record of each page.
    pub pages: Vec<usize>,
    pub diagnostics: Vec<Diagnostic>,
    /// The app adds routes that its source does not declare.
    pub is_open: bool,
    table: RouteTable,
    /// The record of each of the table's patterns.
    matched: Vec<usize>,
    /// The record that the router picks among those with one path.
    by_path: FxHashMap<String, usize>,
    by_name: FxHashMap<String, usize>,
    page_of: FxHashMap<usize, usize>,
    catch_alls: Vec<usize>,
}

/// Where a target ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    /// None if it leaves the app, or if too little of it is known.
    Pages(Vec<usize>),
    Dead(String),
}

impl Arrival {
    const NOWHERE: Self = Self::Pages(Vec::new());

    pub(crate) fn pages(self) -> Vec<usize> {
        if let Self::Pages(pages) = self { pages } else { Vec::new() }
    }

    fn or_else(self, other: impl FnOnce() -> Self) -> Self {
        match self {
            Self::Dead(_) => {
                Some(other()).filter(|it| matches!(it, Self::Pages(_))).unwrap_or(self)
            }
            Self::Pages(_) => self,
        }
    }
}

impl<'p> Routes<'p> {
    pub(crate) fn read(machine: &mut Machine<'p>, settings: Router) -> Self {
        let records::Table { records, order, is_open } = records::read(machine);
        let mut routes = Self {
            router: settings,
            records,
            is_open,
            pages: Vec::new(),
            diagnostics: Vec::new(),
            table: RouteTable::default(),
            matched: Vec::new(),
            by_path: FxHashMap::default(),
            by_name: FxHashMap::default(),
            page_of: FxHashMap::default(),
            catch_alls: Vec::new(),
        };
        let mut patterns = Vec::new();
        for index in order {
            let record = &routes.records[index];
            if let Some(name) = &record.name {
                routes.by_name.entry(name.clone()).or_insert(index);
            }
            if !record.shows && record.redirect.is_none()
                || routes.by_path.contains_key(&record.path)
            {
                continue;
            }
            match RoutePattern::parse(&record.path, routes.router.flavor) {
                Err(error) => {
                    let source = machine.sources.source(record.site);
                    routes.diagnostics.push(Diagnostic { message: error.to_string(), source });
                    continue;
                }
                Ok(pattern) if pattern.is_catch_all() => routes.catch_alls.push(index),
                Ok(_) if record.redirect.is_none() => {
                    routes.page_of.insert(index, routes.pages.len());
                    routes.pages.push(index);
                }
                Ok(_) => {}
            }
            routes.by_path.insert(record.path.clone(), index);
            for pattern in [&record.path].into_iter().chain(&record.aliases) {
                patterns.push(pattern);
                routes.matched.push(index);
            }
        }
        routes.table = RouteTable::new(routes.router.flavor, patterns);
        routes
    }

    pub(crate) fn path(&self, page: usize) -> &str {
        &self.records[self.pages[page]].path
    }

    /// A page's record and those of its parents, the outermost first.
    pub(crate) fn chain(&self, page: usize) -> Vec<&Record<'p>> {
        let own = &self.records[self.pages[page]];
        let mut chain: Vec<_> =
            std::iter::successors(Some(own), |it| Some(&self.records[it.parent?])).collect();
        chain.reverse();
        chain
    }

    pub(crate) fn page(&self, page: usize, machine: &Machine) -> Page {
        let record = &self.records[self.pages[page]];
        let mut demands: Vec<_> =
            self.chain(page).iter().flat_map(|it| it.demands.clone()).collect();
        demands.dedup();
        Page {
            path: record.path.clone(),
            name: record.name.clone(),
            aliases: record.aliases.clone(),
            condition: (!demands.is_empty()).then(|| demands.join(" && ")),
            source: Some(machine.sources.source(record.site)),
        }
    }

    /// The roles that a page is limited to, if it is.
    pub(crate) fn roles(&self, page: usize) -> &[String] {
        let limited = self.chain(page).into_iter().rfind(|record| !record.roles.is_empty());
        limited.map_or(&[], |record| &record.roles)
    }

    /// The nearest parent of a page that is a page too.
    pub(crate) fn parent_page(&self, page: usize) -> Option<usize> {
        let mut parents = self.chain(page).into_iter().rev().filter_map(|record| record.parent);
        parents.find_map(|parent| self.page_of.get(&parent).copied())
    }

    /// What `$route` is on a page.
    pub(crate) fn current(&self, page: usize, machine: &mut Machine<'p>) -> CurrentPage<'p> {
        let chain = self.chain(page);
        // Only vue-router 4 merges the parents' `meta` in.
        let inherited = if self.router.flavor == Flavor::V4 { 0 } else { chain.len() - 1 };
        let meta: Vec<_> =
            chain[inherited..].iter().flat_map(|it| machine.slots(&it.meta)).collect();
        let path = Value::text(with_unknown_params(self.path(page)));
        let name = self.records[self.pages[page]].name.as_ref().map_or(Value::Nullish, Value::text);
        let matched = chain.iter().map(|record| record.normalized.clone()).collect();
        let (meta, matched) = (machine.object(meta), machine.array(matched, false));
        let route = [
            ("path", path.clone()),
            ("fullPath", path),
            ("name", name),
            ("meta", meta),
            ("matched", matched),
        ];
        CurrentPage { index: page, route: machine.object(route) }
    }

    /// The records that only redirect, with the pages at which they end.
    pub(crate) fn redirects(&self) -> impl Iterator<Item = (&Record<'p>, Vec<usize>)> {
        let is_chosen = |(index, record): &(usize, &Record)| {
            record.redirect.is_some() && self.by_path.get(&record.path) == Some(index)
        };
        self.records
            .iter()
            .enumerate()
            .filter(is_chosen)
            .map(|(index, it)| (it, self.enter(index, 0).pages()))
    }

    /// Whether a target ends at the same pages, wherever it is followed from.
    pub(crate) fn is_absolute(target: &Target) -> bool {
        !matches!(target, Target::Path(path) if !path.starts_with('/'))
    }

    pub(crate) fn follow(&self, target: &Target, from: usize) -> Arrival {
        self.follow_from(target, self.path(from), 0)
    }

    fn follow_from(&self, target: &Target, from: &str, hops: usize) -> Arrival {
        match target {
            Target::Back => Arrival::NOWHERE,
            Target::Named(name) => match self.by_name.get(name.as_str()) {
                Some(&record) => match self.by_path.get(&self.records[record].path) {
                    Some(&chosen)
                        if self.records[record].redirect.is_none()
                            && !self.page_of.contains_key(&record) =>
                    {
                        self.enter(chosen, hops)
                    }
                    _ => self.enter(record, hops),
                },
                None => Arrival::Dead(name.to_string()),
            },
            Target::Path(path) if path.starts_with([UNKNOWN, '?', '#']) || is_external(path) => {
                Arrival::NOWHERE
            }
            Target::Path(path) => match self
                .visit(&resolve_relative(&with_unknown_params(from), path), hops)
            {
                // Code that takes a name or a location was followed both ways.
                Arrival::Dead(_) if self.by_name.contains_key(path.as_str()) => Arrival::NOWHERE,
                arrival => arrival,
            },
            Target::Address(address) => self.follow_address(address, hops),
        }
    }

    /// An address that matches no route may well be the server's, so only a hash can be dead.
    fn follow_address(&self, address: &str, hops: usize) -> Arrival {
        if is_external(address) {
            return Arrival::NOWHERE;
        }
        let within = address
            .strip_prefix(self.router.base.trim_end_matches('/'))
            .filter(|it| it.starts_with('/'));
        match (self.router.mode, address.split_once("#/"), within) {
            (Mode::Hash, Some((_, path)), _) => self.visit(&format!("/{path}"), hops),
            (Mode::Hash, None, Some(path @ "/")) | (Mode::History, _, Some(path)) => {
                Arrival::Pages(self.visit(path, hops).pages())
            }
            _ => Arrival::NOWHERE,
        }
    }

    fn visit(&self, target: &str, hops: usize) -> Arrival {
        let path = target.split(['?', '#']).next().unwrap_or(target);
        if path.contains(UNKNOWN) && !path.contains(char::is_alphanumeric) {
            return Arrival::NOWHERE;
        }
        let record = self.table.resolve(path).map(|found| self.matched[found.index]);
        match record {
            Some(record) if !self.takes_anything(record) => self.enter(record, hops),
            // What is unknown may be a query, or any route's own text.
            _ => match path.strip_suffix(UNKNOWN) {
                Some(start) if !start.ends_with('/') => {
                    Arrival::Pages(self.visit(start, hops).pages())
                }
                _ if self.may_be_meant(target, path) => Arrival::NOWHERE,
                _ => Arrival::Dead(path.replace(UNKNOWN, "${…}")),
            },
        }
    }

    fn takes_anything(&self, record: usize) -> bool {
        let first = self.records[record].path.trim_start_matches('/');
        self.catch_alls.contains(&record) && first.starts_with([':', '*', '('])
    }

    /// Whether a target that matches no route may still work as its author means it to.
    fn may_be_meant(&self, target: &str, path: &str) -> bool {
        let known = || path.split(['/', UNKNOWN]).filter(|it| !it.is_empty());
        // Unknown text may hold several segments, or a route's own.
        let extends = |pattern: &String| {
            pattern.split('/').filter(|it| !it.is_empty()).count() > known().count()
                && known().all(|text| pattern.split('/').any(|it| it.starts_with(text)))
        };
        let is_error_page = ["404", "not-found", "notfound"]
            .iter()
            .any(|name| known().next_back().is_some_and(|last| last.eq_ignore_ascii_case(name)));
        is_error_page && !self.catch_alls.is_empty()
            // Code that walks the route table was followed for every record.
            || self.by_path.contains_key(target)
            || path.contains(UNKNOWN) && self.by_path.keys().any(extends)
            || self.table.resolve_all(path).iter().any(|it| !self.takes_anything(self.matched[it.index]))
    }

    fn enter(&self, index: usize, hops: usize) -> Arrival {
        let record = &self.records[index];
        let Some(targets) = record.redirect.as_ref().filter(|_| hops < MAX_REDIRECTS) else {
            return Arrival::Pages(self.page_of.get(&index).copied().into_iter().collect());
        };
        let parent = record.parent.map_or("", |parent| &self.records[parent].path);
        let folder = format!("{}/", parent.trim_end_matches('/'));
        let mut pages = Vec::new();
        for target in targets.iter().take(MAX_REDIRECTS - hops) {
            let target = match target {
                Target::Path(path) => Target::Path(with_unknown_params(path).into()),
                other => other.clone(),
            };
            // vue-router 3 starts from the parent, and 4 from the route itself.
            let (first, second) = match self.router.flavor {
                Flavor::V3 => (&folder, &record.path),
                Flavor::V4 => (&record.path, &folder),
            };
            let arrival = self.follow_from(&target, first, hops + 1);
            pages.extend(arrival.or_else(|| self.follow_from(&target, second, hops + 1)).pages());
        }
        pages.sort_unstable();
        pages.dedup();
        Arrival::Pages(pages)
    }
}

fn with_unknown_params(pattern: &str) -> String {
    let segments = pattern.split('/').map(|segment| match segment.split_once(':') {
        Some((fixed, _)) => format!("{fixed}{UNKNOWN}"),
        None => segment.to_owned(),
    });
    segments.collect::<Vec<_>>().join("/")
}

fn is_external(address: &str) -> bool {
    let has_scheme = address.split_once(':').is_some_and(|(scheme, _)| {
        !scheme.is_empty() && scheme.chars().all(|letter| letter.is_ascii_alphabetic())
    });
    has_scheme || address.starts_with("//")
}
