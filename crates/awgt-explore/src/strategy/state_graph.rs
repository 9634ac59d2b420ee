//! The model that Crawljax and WebExplor both keep: states, and the elements that lead between them.

use std::collections::VecDeque;

use awgt_state::StateId;
use indexmap::IndexSet;
use petgraph::algo::astar;
use petgraph::graphmap::DiGraphMap;
use rustc_hash::FxHashMap;

use crate::{Choice, ChoiceKind, Key, Page};

/// One element, used in one way, from one visit to the next. Unlike [`Choice::key`] it tells a
/// list's rows apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Element {
    kind: Key,
    /// Among those of its kind on the page.
    position: u32,
}

/// An element of the present page, and the choice that uses it.
pub(super) type Offer<'a> = (Element, &'a Choice);

/// What a tool that only looks at the page would find to do there: no address that the page does
/// not show, and one way to fill each form.
pub(super) fn elements(page: &Page) -> Vec<Offer<'_>> {
    let mut counts: FxHashMap<Key, u32> = FxHashMap::default();
    let mut submits = IndexSet::new();
    let is_plain = |choice: &&Choice| match choice.kind {
        // The fullest way comes first.
        ChoiceKind::Submit { .. } => submits.insert((choice.index, choice.node)),
        _ => matches!(choice.kind, ChoiceKind::Use(_) | ChoiceKind::Escape),
    };
    let identify = |choice| {
        let kind = kind_of(choice);
        let count = counts.entry(kind).or_default();
        *count += 1;
        (Element { kind, position: *count }, choice)
    };
    page.choices().iter().filter(is_plain).map(identify).collect()
}

fn kind_of(choice: &Choice) -> Key {
    Key::of((choice.twin, choice.family, choice.address()))
}

/// The elements to use, in order.
pub(super) type Path = VecDeque<Element>;

/// Takes the path's next element off it, and finds that among the page's.
pub(super) fn follow<'a>(path: &mut Path, offered: &[Offer<'a>]) -> Option<Offer<'a>> {
    let next = path.pop_front()?;
    offered.iter().copied().find(|(element, _)| *element == next)
}

#[derive(Debug, Default)]
pub(super) struct StateGraph {
    /// Of several ways between two states, the one that worked last.
    transitions: DiGraphMap<StateId, Element>,
    /// What the start address has shown. That changes with the app's data.
    starts: IndexSet<StateId>,
}

impl StateGraph {
    pub(super) fn add_start(&mut self, state: StateId) {
        self.transitions.add_node(state);
        self.starts.insert(state);
    }

    pub(super) fn add_transition(&mut self, from: StateId, element: Element, to: StateId) {
        if from != to {
            self.transitions.add_edge(from, to, element);
        }
    }

    /// The shortest path from `here`, and then those from the states that the start address has
    /// shown: a state with no known way on may well have the same elements as one of them.
    pub(super) fn paths(&self, here: StateId, target: StateId) -> impl Iterator<Item = Path> {
        let starts = std::iter::once(here).chain(self.starts.iter().rev().copied());
        starts.filter_map(move |start| self.shortest_path(start, target))
    }

    fn shortest_path(&self, from: StateId, to: StateId) -> Option<Path> {
        let (_, states) = astar(&self.transitions, from, |state| state == to, |_| 1, |_| 0)?;
        let element = |pair: &[StateId]| self.transitions.edge_weight(pair[0], pair[1]).copied();
        states.windows(2).map(element).collect()
    }
}
