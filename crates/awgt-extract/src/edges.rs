//! Turns the triggers of each page into the graph's edges.

use std::collections::BTreeSet;
use std::rc::Rc;

use awgt_graph::{DeadLink, Diagnostic, Edge, EdgeKind, Graph, Redirect};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::eval::{Machine, Target};
use crate::render::{Trigger, Way};
use crate::routes::{Arrival, Routes};

/// Follows targets, and remembers where those end that end in the same place from every page.
pub(crate) struct Follower<'r, 'p> {
    routes: &'r Routes<'p>,
    known: FxHashMap<Target, Arrival>,
}

impl<'r, 'p> Follower<'r, 'p> {
    pub(crate) fn new(routes: &'r Routes<'p>) -> Self {
        Self { routes, known: FxHashMap::default() }
    }

    pub(crate) fn follow(&mut self, target: &Target, from: usize) -> Arrival {
        if let Some(arrival) = self.known.get(target) {
            return arrival.clone();
        }
        let arrival = self.routes.follow(target, from);
        if Routes::is_absolute(target) {
            self.known.insert(target.clone(), arrival.clone());
        }
        arrival
    }
}

/// `triggers` has those of each page.
pub(crate) fn graph<'p>(
    machine: &Machine<'p>,
    routes: &Routes<'p>,
    triggers: &[Vec<Rc<Trigger<'p>>>],
) -> Graph {
    let mut graph = Graph { router: routes.router.clone(), ..Graph::default() };
    graph.pages = (0..routes.pages.len()).map(|page| routes.page(page, machine)).collect();
    let roles: Vec<_> = (0..routes.pages.len()).map(|page| routes.roles(page)).collect();
    let edge = |from: usize, to: usize, trigger: &Trigger, way: &Way, selector: &str| Edge {
        from: routes.path(from).to_owned(),
        to: routes.path(to).to_owned(),
        selector: selector.to_owned(),
        event: trigger.event.clone(),
        condition: cross_role(roles[from], roles[to])
            .filter(|_| way.kind == EdgeKind::Action)
            .or_else(|| way.condition.clone()),
        kind: way.kind,
        source: machine.sources.source(trigger.site),
        via: trigger.selection.via.clone(),
        branch: trigger.branch,
    };

    let mut follower = Follower::new(routes);
    let mut predecessors = vec![BTreeSet::new(); routes.pages.len()];
    let (mut backs, mut dead, mut alive) = (Vec::new(), BTreeSet::new(), FxHashSet::default());
    for (from, triggers) in triggers.iter().enumerate() {
        let mut seen = FxHashSet::default();
        for (trigger, selector) in triggers.iter().zip(distinct_selectors(triggers)) {
            for way in &trigger.ways {
                let pages = match follower.follow(&way.target, from) {
                    Arrival::Dead(target) => {
                        dead.extend(way.site.map(|site| (site, claim(way), target)));
                        continue;
                    }
                    Arrival::Pages(pages) => pages,
                };
                if way.kind == EdgeKind::Back
                    && seen.insert((usize::MAX, selector, &trigger.event, trigger.site, None))
                {
                    backs.push((from, trigger, way, selector));
                } else if way.is_computed || !Routes::is_absolute(&way.target) {
                    alive.extend(way.site.map(|site| (site, claim(way))));
                }
                for to in pages.into_iter().filter(|&to| way.kind == EdgeKind::Action || to != from)
                {
                    if seen.insert((to, selector, &trigger.event, trigger.site, trigger.branch)) {
                        graph.edges.push(edge(from, to, trigger, way, selector));
                        predecessors[to]
                            .extend((way.kind == EdgeKind::Action && from != to).then_some(from));
                    }
                }
            }
        }
    }
    for (from, trigger, way, selector) in backs {
        graph
            .edges
            .extend(predecessors[from].iter().map(|&to| edge(from, to, trigger, way, selector)));
    }
    let dead = dead.into_iter().filter(|(site, claim, _)| !alive.contains(&(*site, *claim)));
    for (site, target) in dead.map(|(site, _, target)| (site, target)).collect::<BTreeSet<_>>() {
        let source = machine.sources.source(site);
        if routes.is_open {
            let message =
                format!("leads to {target}, which may be a route that is added at run time");
            graph.diagnostics.push(Diagnostic { message, source });
        } else {
            graph.dead_links.push(DeadLink { target, source });
        }
    }
    add_route_table(machine, routes, &mut graph);
    graph
}

/// What has to fail from every page for a link to be dead: its text, or all that its site gives.
fn claim(way: &Way) -> &str {
    match &way.target {
        _ if way.is_computed => "",
        Target::Path(text) | Target::Named(text) | Target::Address(text) => text,
        Target::Back => "",
    }
}

/// The edges that the route table itself makes: redirects, and parents to children.
fn add_route_table(machine: &Machine, routes: &Routes, graph: &mut Graph) {
    let edge = |from: &str, to: usize, event: &str, site| Edge {
        kind: EdgeKind::Redirect,
        event: event.to_owned(),
        ..Edge::click(from, routes.path(to), Edge::NO_ELEMENT, machine.sources.source(site))
    };
    for (record, pages) in routes.redirects() {
        graph.edges.extend(pages.iter().map(|&to| edge(&record.path, to, "redirect", record.site)));
        let to = pages.iter().map(|&page| routes.path(page).to_owned()).collect();
        graph.redirects.push(Redirect { from: record.path.clone(), to });
    }
    for (page, &record) in routes.pages.iter().enumerate() {
        let site = routes.records[record].site;
        graph.edges.extend(
            routes.parent_page(page).map(|it| edge(routes.path(it), page, Edge::STRUCTURAL, site)),
        );
    }
}

/// No role can take an edge between pages that have no role in common.
fn cross_role(from: &[String], to: &[String]) -> Option<String> {
    let is_crossing =
        !from.is_empty() && !to.is_empty() && !from.iter().any(|role| to.contains(role));
    is_crossing.then(|| format!("CROSS_ROLE: {} -> {}", from.join(" || "), to.join(" || ")))
}

/// For each trigger of a page, the first of its selectors that no other element has.
fn distinct_selectors<'t>(triggers: &'t [Rc<Trigger>]) -> Vec<&'t str> {
    let candidates = |trigger: &'t Trigger| {
        [&trigger.selection.selector].into_iter().chain(&trigger.selection.narrower)
    };
    // For each selector: the first element to have it, and whether another one has it too.
    let mut users = FxHashMap::default();
    for trigger in triggers {
        for selector in candidates(trigger) {
            let element = (trigger.site, &trigger.selection.narrower);
            let (first, is_shared) = users.entry(selector).or_insert((element, false));
            *is_shared |= *first != element;
        }
    }
    let pick = |trigger: &'t Rc<Trigger>| {
        let own = candidates(trigger)
            .find(|selector| users.get(selector).is_some_and(|(_, is_shared)| !is_shared));
        own.unwrap_or(&trigger.selection.selector).as_str()
    };
    triggers.iter().map(pick).collect()
}
