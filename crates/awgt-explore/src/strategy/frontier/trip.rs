//! The way back to a choice that was seen earlier.
//!
//! Each choice knows the one that revealed it, so the way is a chain of only the choices that
//! matter. The trip joins that chain as late as the present page allows.

use awgt_dom::Intent;
use rustc_hash::FxHashSet;
use url::Url;

use super::Offered;
use super::agenda::{Agenda, Entry, Origin};
use crate::{Decision, Key, Page};

const LONGEST_CHAIN: usize = 12;

pub(super) struct Trip {
    target: Key,
    attempt: Attempt,
    /// Whether this attempt has gone to the chain's first page.
    has_started: bool,
    /// The links of the chain that this attempt has taken.
    taken: FxHashSet<Key>,
}

/// Each is slower and surer than the one before.
#[derive(Clone, Copy, PartialEq)]
enum Attempt {
    /// Within the loaded app, if it offers a way.
    WithinTheApp,
    /// From a fresh load of the choice's page.
    ByItsPage,
    /// From the page before, since an address need not show again what it showed.
    ThroughThePageBefore,
}

pub(super) struct Leg {
    pub(super) decision: Decision,
    /// Whether it is the try of the target itself.
    pub(super) arrives: bool,
}

impl Trip {
    pub(super) fn to(target: Key) -> Self {
        Self {
            target,
            attempt: Attempt::WithinTheApp,
            has_started: false,
            taken: FxHashSet::default(),
        }
    }

    pub(super) fn target(&self) -> Key {
        self.target
    }

    /// `None` when every attempt has failed.
    pub(super) fn next_leg(
        &mut self,
        agenda: &Agenda,
        page: &Page,
        offered: &Offered<'_>,
    ) -> Option<Leg> {
        let target = agenda.get(self.target)?;
        let here =
            offered.get(&self.target).filter(|choice| !target.needs_click || choice.node.is_some());
        if let Some(choice) = here {
            return Some(Leg { decision: Decision::Take((*choice).clone()), arrives: true });
        }
        if let Some(url) = target.choice.address().filter(|_| !target.needs_click) {
            return Some(Leg { decision: go_to(url, page), arrives: true });
        }
        loop {
            if let Some(decision) = self.advance(&self.chain(agenda, target), page, offered) {
                return Some(Leg { decision, arrives: false });
            }
            self.attempt = match self.attempt {
                Attempt::WithinTheApp => Attempt::ByItsPage,
                Attempt::ByItsPage => Attempt::ThroughThePageBefore,
                Attempt::ThroughThePageBefore => return None,
            };
            self.has_started = false;
            self.taken.clear();
        }
    }

    fn advance(
        &mut self,
        chain: &[&Entry],
        page: &Page,
        offered: &Offered<'_>,
    ) -> Option<Decision> {
        if self.has_started || self.attempt == Attempt::WithinTheApp {
            let mut untaken = chain[1..]
                .iter()
                .map(|entry| entry.choice.key)
                .take_while(|key| !self.taken.contains(key));
            let link = untaken.find_map(|key| offered.get(&key));
            // A banner may have come back with the page.
            let uncovers = || {
                let mut choices = page
                    .choices()
                    .iter()
                    .filter(|_| page.is_covered() && self.has_started && self.taken.is_empty());
                choices.find(|choice| choice.intent == Intent::Dismiss)
            };
            if let Some(choice) = link.copied().or_else(uncovers) {
                self.taken.insert(choice.key);
                return Some(Decision::Take(choice.clone()));
            }
        }
        if std::mem::replace(&mut self.has_started, true) {
            return None;
        }
        self.taken.clear();
        let start = &chain.last()?.url;
        if self.attempt != Attempt::WithinTheApp {
            let is_other_way = self.attempt == Attempt::ByItsPage || *start != chain[0].url;
            return is_other_way.then(|| Decision::Open(start.clone()));
        }
        let link = page
            .choices()
            .iter()
            .find(|choice| choice.node.is_some() && choice.address() == Some(start));
        let decision = link.map_or_else(|| go_to(start, page), |link| Decision::Take(link.clone()));
        if let Decision::Open(_) = decision {
            self.attempt = Attempt::ByItsPage;
        }
        Some(decision)
    }

    /// The target, the choice that revealed it, and so on back to one that is there on arrival.
    fn chain<'a>(&self, agenda: &'a Agenda, target: &'a Entry) -> Vec<&'a Entry> {
        let mut pages_back = usize::from(self.attempt == Attempt::ThroughThePageBefore);
        let cause = |entry: &&'a Entry| match entry.origin {
            Origin::RevealedBy(cause) => agenda.get(cause),
            Origin::OnArrival(Some(cause)) if pages_back > 0 => {
                pages_back -= 1;
                agenda.get(cause)
            }
            Origin::OnArrival(_) | Origin::Unchanged => None,
        };
        std::iter::successors(Some(target), cause).take(LONGEST_CHAIN).collect()
    }
}

/// A route of the loaded app needs no load, unless a dialog would stay open over it.
fn go_to(url: &Url, page: &Page) -> Decision {
    let is_hash_route = awgt_dom::is_hash_route(url) && url.path() == page.url().path();
    let is_near = url != page.url() && (is_hash_route || page.route().is_some());
    if is_near && !page.is_covered() {
        Decision::Visit(url.clone())
    } else {
        Decision::Open(url.clone())
    }
}
