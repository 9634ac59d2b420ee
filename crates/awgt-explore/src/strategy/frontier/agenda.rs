//! Every choice that has been seen: where, by which way, and whether it is still to be tried.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use awgt_dom::Intent;
use rustc_hash::FxHashMap;
use url::Url;

use super::worth::Experience;
use crate::choice::page_key;
use crate::{Choice, ChoiceKind, Key};

/// Costs, where a click within a page is 1.
const COST_OF_LEAVING: f64 = 3.5;
const COST_OF_OPENING: f64 = 4.0;
/// A choice whose element keeps eluding the pointer is given up.
const MOST_MISSES: u8 = 2;
const MOST_ENCORES: u8 = 5;

/// How a choice came to be on the page.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// It was there when the tab got to this address, by that choice if by one.
    OnArrival(Option<Key>),
    /// That choice brought it forth, at the same address.
    RevealedBy(Key),
    /// It was there before the last step too.
    Unchanged,
}

pub(super) struct Entry {
    pub(super) choice: Choice,
    /// The address of the page on which it was seen.
    pub(super) url: Url,
    /// The key of that page.
    place: Key,
    pub(super) origin: Origin,
    /// How many choices lie between opening `url` and seeing this one.
    depth: u32,
    /// Whether it is a link that has to be clicked, and not opened by its address.
    pub(super) needs_click: bool,
    status: Status,
    misses: u8,
    /// How often it has been tried again at once, with another value.
    encores: u8,
    /// Its turn among equals.
    order: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Untried,
    /// A tab is on its way to it.
    Claimed,
    Trying {
        by_address: bool,
    },
    Tried,
    /// The way back to it failed. Seeing it again makes it untried.
    Lost,
}

#[derive(Default)]
pub(super) struct Agenda {
    entries: FxHashMap<Key, Entry>,
    /// By what each was worth from afar when it was queued. Worth mostly falls, so it is enough to
    /// reconsider the top.
    queue: BinaryHeap<(Rank, Reverse<usize>, Key)>,
    postponed: Vec<Key>,
    destroys: bool,
}

/// Positive floats order as their bits do.
type Rank = u64;

impl Entry {
    fn rank(&self, experience: &Experience, is_here: bool) -> Option<Rank> {
        let is_link = self.choice.address().is_some();
        let cost = match &self.choice.kind {
            ChoiceKind::Submit { .. } => COST_OF_LEAVING,
            _ if is_link => COST_OF_LEAVING,
            _ => 1.0,
        };
        let cost = match (is_here, is_link) {
            // What a click has brought forth is gone with the next, and dear to get back.
            (true, false) if self.depth > 0 => cost / 2.0,
            (true, _) => cost,
            (false, true) => COST_OF_OPENING,
            (false, false) => COST_OF_OPENING + f64::from(self.depth) + cost / 2.0,
        };
        let worth = experience.worth(&self.choice).filter(|_| self.status == Status::Untried)?;
        Some((worth / cost).to_bits())
    }
}

impl Agenda {
    pub(super) fn get(&self, key: Key) -> Option<&Entry> {
        self.entries.get(&key)
    }

    /// Adds a choice, or updates the way to it: the latest sighting has the freshest data.
    pub(super) fn note(
        &mut self,
        choice: &Choice,
        url: &Url,
        origin: Origin,
        experience: &Experience,
    ) {
        let depth = match origin {
            Origin::RevealedBy(cause) => {
                self.entries.get(&cause).map_or(0, |cause| cause.depth) + 1
            }
            Origin::OnArrival(_) | Origin::Unchanged => 0,
        };
        let order = self.entries.len();
        let entry = self.entries.entry(choice.key).or_insert_with(|| {
            let (choice, url) = (choice.clone(), url.clone());
            Entry {
                choice,
                place: page_key(&url),
                url,
                origin,
                depth,
                needs_click: false,
                status: Status::Lost,
                misses: 0,
                encores: 0,
                order,
            }
        });
        let is_hidden_again = choice.node.is_none() && entry.choice.node.is_some();
        let is_better = depth <= entry.depth
            || entry.status == Status::Lost
            || (entry.choice.node.is_none() && choice.node.is_some());
        if is_better && !is_hidden_again && !matches!(origin, Origin::Unchanged) {
            // The way by which a page was first reached leads back to the start; a later one may not.
            if !matches!((entry.origin, origin), (Origin::OnArrival(Some(_)), Origin::OnArrival(_)))
            {
                entry.origin = origin;
            }
            entry.depth = depth;
            entry.choice.clone_from(choice);
            if entry.url != *url {
                (entry.url, entry.place) = (url.clone(), page_key(url));
            }
        }
        if entry.status == Status::Lost && entry.misses < MOST_MISSES {
            entry.status = Status::Untried;
            self.enqueue(choice.key, experience);
        }
    }

    fn enqueue(&mut self, key: Key, experience: &Experience) {
        let Some(entry) = self.entries.get(&key) else { return };
        if let Some(rank) = entry.rank(experience, false) {
            self.queue.push((rank, Reverse(entry.order), key));
        }
    }

    fn must_wait(&self, entry: &Entry) -> bool {
        entry.choice.intent == Intent::Destroy && !self.destroys
    }

    /// The untried choice that promises the most for its cost, given those on the present page.
    /// What is on the `occupied` pages is left to the tabs that are there, but for links.
    pub(super) fn best(
        &mut self,
        here: impl Iterator<Item = Key>,
        occupied: &[Key],
        experience: &Experience,
    ) -> Option<Key> {
        let far = self.best_from_afar(occupied, experience);
        let near = here.filter_map(|key| {
            let entry = self.entries.get(&key).filter(|entry| !self.must_wait(entry))?;
            Some((entry.rank(experience, true)?, Reverse(entry.order), key))
        });
        near.chain(far).max().map(|(_, _, key)| key)
    }

    fn best_from_afar(
        &mut self,
        occupied: &[Key],
        experience: &Experience,
    ) -> Option<(Rank, Reverse<usize>, Key)> {
        if self.destroys {
            for key in std::mem::take(&mut self.postponed) {
                self.enqueue(key, experience);
            }
        }
        let mut passed_over = Vec::new();
        while let Some(&top @ (queued, _, key)) = self.queue.peek() {
            let entry = &self.entries[&key];
            let must_wait = self.must_wait(entry);
            let holds =
                !must_wait && entry.rank(experience, false).is_some_and(|rank| rank >= queued);
            if holds && (entry.choice.address().is_some() || !occupied.contains(&entry.place)) {
                break;
            }
            self.queue.pop();
            if holds {
                passed_over.push(top);
            } else if must_wait {
                self.postponed.push(key);
            } else {
                self.enqueue(key, experience);
            }
        }
        let best = self.queue.peek().copied();
        self.queue.extend(passed_over);
        best
    }

    pub(super) fn claim(&mut self, key: Key) {
        self.entries.entry(key).and_modify(|entry| entry.status = Status::Claimed);
    }

    /// Makes a choice that has just been tried untried again, a few times at most.
    pub(super) fn encore(&mut self, key: Key, experience: &Experience) {
        if let Some(entry) = self.entries.get_mut(&key).filter(|it| it.encores < MOST_ENCORES) {
            (entry.status, entry.encores) = (Status::Untried, entry.encores + 1);
            self.enqueue(key, experience);
        }
    }

    /// Returns whether it was not allowed before.
    pub(super) fn allow_destruction(&mut self) -> bool {
        !std::mem::replace(&mut self.destroys, true)
    }

    pub(super) fn begin(&mut self, key: Key, by_address: bool) {
        self.entries.entry(key).and_modify(|entry| entry.status = Status::Trying { by_address });
    }

    /// Ends a try, and returns its choice if the try counts.
    ///
    /// An address that is gone may be a broken link, or data that the run has deleted since it saw
    /// the link. Only a click on the link tells which.
    pub(super) fn conclude(&mut self, key: Key, is_gone: bool, missed: bool) -> Option<&Choice> {
        let entry = self.entries.get_mut(&key)?;
        if is_gone
            && entry.status == (Status::Trying { by_address: true })
            && entry.choice.node.is_some()
        {
            (entry.needs_click, entry.status) = (true, Status::Untried);
            self.queue.push((1.0_f64.to_bits(), Reverse(entry.order), key));
            return None;
        }
        entry.misses += u8::from(missed);
        entry.status = Status::Tried;
        Some(&entry.choice)
    }

    /// An accepted form has usually left the page, so its edge cases are added without being seen.
    pub(super) fn add_edge_cases(&mut self, form: Key, experience: &Experience) {
        let Some(Entry { choice, url, origin, .. }) = self.entries.get(&form) else { return };
        let (cases, url, origin): (Vec<_>, _, _) =
            (choice.edge_cases().collect(), url.clone(), *origin);
        for case in cases {
            self.note(&case, &url, origin, experience);
        }
    }

    pub(super) fn forbid(&mut self, key: Key) {
        self.entries.entry(key).and_modify(|entry| {
            entry.status = Status::Lost;
            entry.misses = MOST_MISSES;
        });
    }

    /// Gives up the way to a choice, and so to all that were seen with it and are not `here`.
    pub(super) fn abandon(&mut self, key: Key, here: impl Fn(Key) -> bool) {
        let Some(entry) = self.entries.get_mut(&key) else { return };
        (entry.status, entry.misses) = (Status::Lost, entry.misses.saturating_add(1));
        let (url, origin) = (entry.url.clone(), entry.origin);
        for (key, other) in &mut self.entries {
            let is_alike =
                other.origin == origin && other.url == url && other.choice.address().is_none();
            if is_alike && other.status == Status::Untried && !here(*key) {
                other.status = Status::Lost;
            }
        }
    }

    /// What a form has made is likely to be listed on the nearest page above the form's, so the link
    /// to that is tried again, unless the tab is there.
    pub(super) fn revisit_list(&mut self, form: Key, here: &Url, experience: &mut Experience) {
        let Some(form) = self.entries.get(&form) else { return };
        let list = ancestors(&form.url).find_map(|url| self.entries.get(&page_key(&url)));
        if let Some(list) = list.map(|it| it.choice.key).filter(|list| *list != page_key(here)) {
            self.start_over(list, experience);
        }
    }

    /// Makes a choice that has been tried as good as new, since the app has changed.
    pub(super) fn start_over(&mut self, key: Key, experience: &mut Experience) {
        if let Some(entry) = self.entries.get(&key).filter(|it| it.status == Status::Tried) {
            experience.forget(&entry.choice);
            self.encore(key, experience);
        }
    }

    /// Makes every choice that has been tried untried again.
    pub(super) fn reopen(&mut self, experience: &Experience) {
        self.destroys = false;
        let mut reopened = Vec::new();
        for (key, entry) in &mut self.entries {
            if entry.status != Status::Lost && entry.misses < MOST_MISSES {
                entry.status = Status::Untried;
                reopened.push(*key);
            }
        }
        self.queue.clear();
        for key in reopened {
            self.enqueue(key, experience);
        }
    }
}

/// The addresses above this one, the nearest first, each with and without its last slash.
fn ancestors(url: &Url) -> impl Iterator<Item = Url> {
    let address = url.as_str().split('?').next().unwrap_or_default().trim_end_matches('/');
    let slashes = address.rmatch_indices('/').map(|(at, _)| at);
    slashes.flat_map(|at| [&address[..=at], &address[..at]]).filter_map(|above| above.parse().ok())
}
