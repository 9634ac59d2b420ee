//! Choosing among routes.

use super::index::Index;
use super::{Params, RoutePattern, UNKNOWN, readable, v4, without_query};
use crate::Flavor;

/// An app's routes, ready to match paths.
///
/// ```
/// use awgt_graph::{Flavor, RouteTable};
///
/// let routes = ["/pets/:id", "/pets/new"];
/// let chosen = |flavor| RouteTable::new(flavor, routes).resolve("/pets/new").map(|it| it.index);
/// assert_eq!(chosen(Flavor::V3), Some(0));
/// assert_eq!(chosen(Flavor::V4), Some(1));
/// ```
#[derive(Clone, Debug, Default)]
pub struct RouteTable {
    /// In the order in which the router tries them, each with the caller's number for it.
    routes: Vec<(usize, RoutePattern)>,
    index: Index,
}

/// The route that a path leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// The position of its pattern among those that the table was given.
    pub index: usize,
    /// Its parameters' values.
    pub params: Params,
}

impl RouteTable {
    /// A table of full patterns in the order of their declaration, children before their parent:
    /// that is the order in which the router breaks ties.
    ///
    /// A pattern that [`RoutePattern::parse`] refuses keeps its position, and matches nothing.
    pub fn new(flavor: Flavor, patterns: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::numbered(flavor, patterns.into_iter().enumerate())
    }

    pub(crate) fn numbered(
        flavor: Flavor,
        patterns: impl Iterator<Item = (usize, impl AsRef<str>)>,
    ) -> Self {
        let parsed = patterns.filter_map(|(number, pattern)| {
            Some((number, RoutePattern::parse(pattern.as_ref(), flavor).ok()?))
        });
        let mut routes: Vec<_> = parsed.collect();
        match flavor {
            Flavor::V3 => routes.sort_by_key(|(_, pattern)| pattern.as_str() == "*"),
            Flavor::V4 => routes = ranked(routes),
        }
        let mut index = Index::default();
        for (position, (_, pattern)) in routes.iter().enumerate() {
            index.insert(pattern.as_str(), position);
        }
        Self { routes, index }
    }

    /// The route that the router would choose. Letter case, query and hash do not count.
    /// [`UNKNOWN`] text is taken for a parameter's value.
    pub fn resolve(&self, path: &str) -> Option<Match> {
        let path = readable(without_query(path));
        self.index.candidates(&path).into_iter().find_map(|route| self.try_route(route, &path))
    }

    /// The routes that a path with [`UNKNOWN`] text could lead to, the likeliest first.
    ///
    /// Those are the routes that have a parameter there. Only if there is none is the text taken
    /// for a route's own (`/admin/` and an unknown name could be `/admin/users`), and only if that
    /// fails too does a catch-all get it. A path without unknown text has one route at most.
    pub fn resolve_all(&self, path: &str) -> Vec<Match> {
        let path = readable(without_query(path));
        let mut found = Vec::new();
        let mut catch_all = None;
        for route in self.index.candidates(&path) {
            let Some(matched) = self.try_route(route, &path) else { continue };
            let pattern = &self.routes[route].1;
            if pattern.is_catch_all() {
                catch_all = Some(matched);
                break;
            }
            found.push(matched);
            if pattern.surely_matches(&path) {
                break;
            }
        }
        if found.is_empty() && path.contains(UNKNOWN) {
            let guesses = self.index.guesses(&path).into_iter();
            let specific = guesses.filter(|(route, _)| !self.routes[*route].1.is_catch_all());
            found.extend(specific.filter_map(|(route, path)| self.try_route(route, &path)));
        }
        if found.is_empty() {
            found.extend(catch_all);
        }
        found
    }

    fn try_route(&self, route: usize, path: &str) -> Option<Match> {
        let (index, pattern) = &self.routes[route];
        Some(Match { index: *index, params: pattern.capture(path)? })
    }
}

/// The routes in vue-router 4's order. See [`v4::rank`] for why this is no `sort`.
fn ranked(routes: Vec<(usize, RoutePattern)>) -> Vec<(usize, RoutePattern)> {
    let mut order: Vec<usize> = Vec::with_capacity(routes.len());
    for (new, (_, pattern)) in routes.iter().enumerate() {
        let (mut low, mut high) = (0, order.len());
        while low < high {
            let middle = low.midpoint(high);
            if v4::rank(pattern.scores(), routes[order[middle]].1.scores()).is_lt() {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        order.insert(low, new);
    }
    let mut routes: Vec<_> = routes.into_iter().map(Some).collect();
    order.into_iter().filter_map(|position| routes[position].take()).collect()
}
