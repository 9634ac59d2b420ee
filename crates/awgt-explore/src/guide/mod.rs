//! What is known of the app's routes, from its source or from its running router, and how the run
//! corrects that.

mod direct;
mod leads;
mod routes;

use awgt_dom::{LiveRouter, Outline, Selector, Step};
use awgt_graph::{Edge, EdgeKind, Graph};
use awgt_run::{FoundEdge, RouteRecord};
use rustc_hash::{FxHashMap, FxHashSet};
use url::Url;

pub use self::leads::{Lead, Way};
pub use self::routes::RouteId;
use self::routes::Routes;
use crate::Choice;

/// An element that the graph knows on one route, with each place that it may lead to.
struct Trigger {
    selector: Selector,
    /// What has to be opened for it to show.
    via: Vec<Selector>,
    /// Indexes of the graph's edges, with their destinations.
    edges: Vec<(usize, RouteId)>,
}

/// Where one tab is among the routes.
#[derive(Default)]
pub(crate) struct Position {
    /// The route that the tab is on, if it is a known one.
    pub(crate) route: Option<RouteId>,
    /// The edges of the trigger that was used last on this route, while it may yet lead on, since
    /// a dialog asks first.
    pending: Vec<(usize, RouteId)>,
}

#[derive(Default)]
pub(crate) struct Guide {
    routes: Routes,
    triggers: FxHashMap<RouteId, Vec<Trigger>>,
    confirmed: FxHashSet<usize>,
    /// The pairs of routes with an edge, in the graph or found since.
    joined: FxHashSet<(RouteId, RouteId)>,
    /// The choices that open a route by its address. `None` when they are out of date.
    direct: Option<Vec<Choice>>,
}

impl Guide {
    pub(crate) fn new(graph: Option<&Graph>) -> Self {
        let Some(graph) = graph else { return Self::default() };
        let mut guide = Self { routes: Routes::of(graph), ..Self::default() };
        let mut positions: FxHashMap<(RouteId, &str), usize> = FxHashMap::default();
        for (index, edge) in graph.edges.iter().enumerate() {
            let ends = guide.routes.id(&edge.from).zip(guide.routes.id(&edge.to));
            let Some((from, to)) = ends.filter(|(from, to)| from != to) else { continue };
            guide.joined.insert((from, to));
            let triggers = guide.triggers.entry(from).or_default();
            if let Some(position) = positions.get(&(from, edge.selector.as_str())) {
                triggers[*position].edges.push((index, to));
            } else if let Some(trigger) = Trigger::of(edge, (index, to)) {
                positions.insert((from, &edge.selector), triggers.len());
                triggers.push(trigger);
            }
        }
        guide
    }

    /// Notes that a choice is about to be carried out.
    pub(crate) fn take(&self, tab: &mut Position, choice: &Choice) {
        let trigger =
            choice.lead.and_then(|lead| self.triggers.get(&tab.route?)?.get(lead.trigger?));
        if let Some(trigger) = trigger {
            tab.pending.clone_from(&trigger.edges);
        }
    }

    /// Follows the tab through a step, and says what is new in that.
    pub(crate) fn follow(
        &mut self,
        tab: &mut Position,
        step: Option<&Step>,
        page: &Outline,
        router: Option<LiveRouter>,
        is_page: bool,
        is_filling: bool,
    ) -> RouteRecord {
        let url = &page.snapshot().url;
        let mut record = RouteRecord::default();
        if let Some(router) = router {
            let before = self.routes.revision();
            record.learnt = self.routes.learn(&router, url);
            self.direct.take_if(|_| before != self.routes.revision());
        }
        let from = tab.route;
        tab.route = self.routes.at(url).filter(|_| is_page);
        if let Some(to) = tab.route
            && self.routes.reach(to, url)
        {
            record.reached = Some(self.routes.path(to).to_owned());
            self.direct = None;
        }

        let Some(step) = step.filter(|step| step.action.url().is_none()) else {
            tab.pending.clear();
            return record;
        };
        if tab.route == from {
            if !page.is_covered() && !is_filling {
                record.failed = self.unconfirmed_pending(tab);
            }
            return record;
        }
        match tab.pending.iter().find(|(_, to)| Some(*to) == tab.route) {
            Some((edge, _)) => {
                record.confirmed.extend(self.confirmed.insert(*edge).then_some(*edge));
            }
            None => record.failed = self.unconfirmed_pending(tab),
        }
        tab.pending.clear();
        if let Some((from, to)) = from.zip(tab.route).filter(|ends| self.joined.insert(*ends)) {
            let (from, to) = (self.routes.path(from).to_owned(), self.routes.path(to).to_owned());
            record.found = Some(FoundEdge { from, to, step: step.clone() });
        }
        record
    }

    fn unconfirmed_pending(&self, tab: &mut Position) -> Vec<usize> {
        let edges = std::mem::take(&mut tab.pending).into_iter().map(|(edge, _)| edge);
        edges.filter(|edge| !self.confirmed.contains(edge)).collect()
    }

    /// Choices that open the routes that have not been reached, where their addresses can be made.
    pub(crate) fn direct_choices(&mut self, app: &Url) -> &[Choice] {
        self.direct.get_or_insert_with(|| direct::choices(&self.routes, &self.joined, app))
    }
}

impl Trigger {
    /// `None` if no element causes the edge, or its selector cannot be read.
    fn of(edge: &Edge, first: (usize, RouteId)) -> Option<Self> {
        let selector = edge.selector.parse().ok().filter(|_| edge.kind == EdgeKind::Action)?;
        let via = edge.via.iter().filter_map(|opener| opener.parse().ok()).collect();
        Some(Self { selector, via, edges: vec![first] })
    }
}
