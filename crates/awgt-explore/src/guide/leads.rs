//! Which of a page's choices lead to which route.

use awgt_dom::{ControlKind, Intent, NodeId, NodeRef, Outline};
use awgt_forms::FormKind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Guide, Position, RouteId};
use crate::{Choice, ChoiceKind};

/// How far the element that takes the click may lie above or below the one that a selector names.
const REACH: usize = 3;

/// Where a choice is expected to lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lead {
    /// The route. Of several, it is one that has not been reached.
    pub route: RouteId,
    /// Whether the run has yet to reach that route.
    pub is_new: bool,
    /// Why that is expected.
    pub way: Way,
    /// Its position among its route's triggers, if it is an edge's element.
    pub(super) trigger: Option<usize>,
}

/// How a choice leads to a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// It uses the element of one of the graph's edges.
    Edge {
        /// Whether that edge has been seen to hold.
        confirmed: bool,
    },
    /// It comes before or after such an element: it opens its menu, advances its wizard, or answers
    /// the dialog that it raised.
    Step,
    /// It is a link with that route's address.
    Address,
}

impl Guide {
    /// Gives each of the present page's choices its lead, if it has one.
    pub(crate) fn annotate(&self, tab: &Position, page: &Outline, choices: &mut [Choice]) {
        let (marked, out_of_sight) = self.mark(tab, page, choices);
        let awaited = tab
            .pending
            .iter()
            .find_map(|(_, to)| self.lead(*to, Way::Step).filter(|_| page.is_covered()));
        for choice in choices.iter_mut().filter(|choice| choice.lead.is_none()) {
            let by_address = || self.lead(self.routes.at(choice.address()?)?, Way::Address);
            let is_click = matches!(
                choice.kind,
                ChoiceKind::Use(ControlKind::Button | ControlKind::Link(_) | ControlKind::Toggle)
            );
            let is_submit = matches!(choice.kind, ChoiceKind::Submit { .. });
            let named = choice
                .node
                .and_then(|node| marked.get(&node).copied())
                .filter(|_| is_click || is_submit);
            let step = match choice.kind {
                _ if choice.intent == Intent::Dismiss => None,
                ChoiceKind::Submit { main: true, form: FormKind::Other, .. } => {
                    awaited.or(out_of_sight)
                }
                ChoiceKind::Use(ControlKind::Button) => awaited,
                _ => None,
            };
            choice.lead = named.or_else(by_address).or(step);
        }
    }

    /// The leads of the elements that the graph names, and one to a new route whose element is not
    /// on the page as it stands.
    fn mark(
        &self,
        tab: &Position,
        page: &Outline,
        choices: &[Choice],
    ) -> (FxHashMap<NodeId, Lead>, Option<Lead>) {
        let (mut marked, mut out_of_sight) = (FxHashMap::default(), None);
        let Some(triggers) = tab.route.and_then(|route| self.triggers.get(&route)) else {
            return (marked, None);
        };
        let usable: FxHashSet<NodeId> = choices.iter().filter_map(|choice| choice.node).collect();
        let used_through = |node: NodeId| {
            let node = page.node(node)?;
            let near = node.subtree().take(4 * REACH).chain(node.ancestors().take(REACH));
            near.map(NodeRef::id).find(|node| usable.contains(node))
        };
        let find = |selector: &awgt_dom::Selector| -> Vec<NodeId> {
            selector.find(page).into_iter().filter_map(used_through).collect()
        };

        for (position, trigger) in triggers.iter().enumerate() {
            let best = trigger.edges.iter().min_by_key(|(edge, to)| {
                (self.routes.is_reached(*to), self.confirmed.contains(edge))
            });
            let Some((edge, to)) = best else { continue };
            let way = Way::Edge { confirmed: self.confirmed.contains(edge) };
            let Some(lead) = self.lead(*to, way) else { continue };
            let elements = find(&trigger.selector);
            marked.extend(
                elements.iter().map(|node| (*node, Lead { trigger: Some(position), ..lead })),
            );
            if !elements.is_empty() {
                continue;
            }
            // The innermost opener that shows is the next to open.
            let step = Lead { way: Way::Step, ..lead };
            match trigger.via.iter().rev().map(find).find(|openers| !openers.is_empty()) {
                Some(openers) => {
                    for opener in openers {
                        let known = marked.entry(opener).or_insert(step);
                        if known.way == Way::Step && step.is_new {
                            *known = step;
                        }
                    }
                }
                None if lead.is_new => out_of_sight = Some(step),
                None => {}
            }
        }
        (marked, out_of_sight)
    }

    fn lead(&self, route: RouteId, way: Way) -> Option<Lead> {
        let is_new = !self.routes.is_reached(route);
        // A route that the running app lacks is another role's.
        (self.routes.may_exist(route) || way != Way::Step).then_some(Lead {
            route,
            is_new,
            way,
            trigger: None,
        })
    }
}

impl Lead {
    pub(super) fn by_address(route: RouteId) -> Self {
        Self { route, is_new: true, way: Way::Address, trigger: None }
    }
}
