//! What a widget offers: the things to click that were not on the page before it was touched.

use std::hash::BuildHasher;

use awgt_dom::{ControlKind, Intent, NodeRef, Outline, Traits};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Wish, find, native};
use crate::vocabulary::{ERRANDS, Errand};

/// How far above its text the element of an option may be.
const DEPTH: usize = 5;
/// The days of the shortest month.
const MONTH: usize = 28;

/// What is remembered of a widget's popup from one look to the next.
#[derive(Clone, Debug)]
pub(super) struct Popup {
    /// The text that the page showed before.
    page: FxHashSet<u64>,
    /// The options on offer at the last look.
    offered: FxHashSet<u64>,
    /// Those on offer when one was last clicked.
    passed: FxHashSet<u64>,
    /// Whether what was last clicked has a further level, as far as its markup says.
    may_go_on: bool,
}

/// The popup at one moment.
pub(super) struct Offer<'a> {
    options: Vec<NodeRef<'a>>,
    /// Those that the last click brought up.
    fresh: Vec<NodeRef<'a>>,
    /// The days of a calendar that can be chosen.
    days: Vec<NodeRef<'a>>,
    confirm: Option<NodeRef<'a>>,
    is_open: bool,
}

impl Popup {
    pub(super) fn before(page: &Outline) -> Self {
        Self {
            page: visible_runs(page).map(fingerprint).collect(),
            offered: FxHashSet::default(),
            passed: FxHashSet::default(),
            may_go_on: true,
        }
    }

    pub(super) fn look<'a>(&mut self, page: &'a Outline, handle: NodeRef<'a>) -> Offer<'a> {
        // Another list with the same options may have been fading out before.
        let own = find::open_popup(page, handle);
        let new = visible_runs(page).filter(|run| {
            own.is_some_and(|own| own.contains(run.id())) || !self.page.contains(&fingerprint(*run))
        });
        let mut items: Vec<_> = new.filter_map(|run| item_of(run, handle)).collect();
        items.dedup();
        // Once a choice is made, what else appears is the form's reaction, unless the popup stays.
        let stays = items.iter().any(|item| self.passed.contains(&identity(*item)));
        let is_expanded = find::expanded(handle).is_some();
        if !(self.passed.is_empty() || stays || is_expanded) {
            items.clear();
        }

        let all_days: Vec<_> = items.iter().copied().filter(|item| day(*item).is_some()).collect();
        let is_calendar = all_days.len() >= MONTH && !all_days.iter().any(|day| is_option(*day));
        // One new button or message is no popup.
        let is_list = items.len() > 2 || items.iter().copied().any(is_option);
        let is_open = is_expanded || is_list;
        self.offered = items.iter().copied().map(identity).collect();
        items.retain(|item| is_harmless(page, *item) && !is_disabled(*item));

        let confirm = items.iter().copied().rfind(|item| confirms(*item));
        let days = if is_calendar { one_month(&all_days) } else { Vec::new() };
        // Headings and buttons count only where nothing says that it is an option.
        let has_roles = items.iter().copied().any(is_option);
        items.retain(
            |item| if has_roles { is_option(*item) } else { item.role() != Some("button") },
        );
        items.retain(|item| !is_prompt(*item, handle));
        let is_fresh =
            |item: &NodeRef<'_>| self.may_go_on && !self.passed.contains(&identity(*item));
        let fresh = items.iter().copied().filter(is_fresh).collect();
        Offer { options: items, fresh, days, confirm, is_open }
    }

    pub(super) fn note_chosen(&mut self, option: NodeRef<'_>) {
        self.passed.extend(&self.offered);
        // A list that takes several options shows more when its filter is cleared.
        let is_of_list =
            option.role().map_or(option.has_attr("aria-selected"), |role| role == "option");
        self.may_go_on = !is_of_list || option.opens_something();
    }
}

impl<'a> Offer<'a> {
    pub(super) fn is_open(&self) -> bool {
        self.is_open
    }

    pub(super) fn is_empty(&self) -> bool {
        self.options.is_empty() && self.days.is_empty()
    }

    pub(super) fn is_calendar(&self) -> bool {
        !self.days.is_empty()
    }

    pub(super) fn with_text(&self, text: &str) -> Option<NodeRef<'a>> {
        native::with_text(&self.options, text)
    }

    /// What to click first.
    pub(super) fn pick(&self, wish: &Wish) -> Option<NodeRef<'a>> {
        if self.is_calendar() { self.day(wish, 0) } else { wish.among(&self.options) }
    }

    /// What to click after this many clicks: a cascader's next level, a range's end, or "OK".
    pub(super) fn further(&self, wish: &Wish, clicks: usize) -> Option<NodeRef<'a>> {
        match (self.is_calendar(), self.confirm) {
            (true, Some(confirm)) => Some(confirm),
            (true, None) => self.day(wish, 1).filter(|_| clicks == 1),
            (false, confirm) => wish.among(&self.fresh).or(confirm.filter(|_| clicks < 3)),
        }
    }

    /// The wished day of the month that is shown, or one so many days later.
    fn day(&self, wish: &Wish, later: usize) -> Option<NodeRef<'a>> {
        let last = self.days.len().checked_sub(1)?;
        let first = match wish {
            Wish::Option(nth) => nth % last.max(1),
            Wish::Text(date) => {
                let wished = date.get(8..10).and_then(|digits| digits.parse().ok());
                self.days.iter().position(|cell| day(*cell) == wished).unwrap_or(last / 2)
            }
            Wish::Checked(_) | Wish::File(_) => 0,
        };
        self.days.get(last.min(first + later)).copied()
    }
}

fn visible_runs(page: &Outline) -> impl Iterator<Item = NodeRef<'_>> {
    let is_shown = |part: NodeRef<'_>| !part.has(Traits::COVERED) && !is_unseen(part);
    let nodes = page.root().into_iter().flat_map(|root| root.walk(|part| part.tag() == "select"));
    nodes.filter(move |run| run.is_text() && run.parent().is_some_and(is_shown))
}

/// An option's text may let clicks through to the option, which is seen all the same.
fn is_unseen(part: NodeRef<'_>) -> bool {
    part.has(Traits::UNRENDERED)
        || std::iter::once(part).chain(part.ancestors().take(2)).all(NodeRef::is_out_of_reach)
}

/// What a run of text says and where it is, in a way that lasts while the page changes around it.
fn fingerprint(run: NodeRef<'_>) -> u64 {
    let place = run.ancestors().fold(0, |sum, part| FxBuildHasher.hash_one((sum, part.tag())));
    FxBuildHasher.hash_one((place, run.text.as_str()))
}

/// The same for an option.
fn identity(item: NodeRef<'_>) -> u64 {
    let first = item.subtree().find(|part| part.is_text());
    first.map_or(0, fingerprint)
}

/// What a click on this text would choose, if anything.
fn item_of<'a>(run: NodeRef<'a>, handle: NodeRef<'a>) -> Option<NodeRef<'a>> {
    let around = || run.ancestors().take(DEPTH).take_while(|part| !part.contains(handle.id()));
    let is_entry = |part: &NodeRef<'_>| {
        matches!(part.role(), Some("listitem" | "cell" | "gridcell" | "button"))
            || part.has(Traits::POINTER)
            || (part.has(Traits::ON_CLICK) && part.size() < 6 && !part.has_attr("role"))
    };
    let item = around().find(|part| is_option(*part)).or_else(|| around().find(is_entry))?;
    let is_remark = matches!(item.role(), Some("alert" | "status" | "columnheader" | "group"));
    let is_reachable = !item.is_out_of_reach() || is_disabled(item);
    let is_value = !is_option(item) && find::is_in_box(handle, item);
    (is_reachable && !is_remark && !is_value).then_some(item)
}

fn is_option(node: NodeRef<'_>) -> bool {
    matches!(
        node.attr("role"),
        "option" | "menuitem" | "menuitemcheckbox" | "menuitemradio" | "treeitem"
    )
}

fn is_disabled(item: NodeRef<'_>) -> bool {
    std::iter::once(item).chain(item.ancestors().take(2)).any(|part| {
        part.has(Traits::DISABLED)
            || part.attr("aria-disabled") == "true"
            || part.attr("class").split(' ').any(|class| class.ends_with("disabled"))
    })
}

/// A popup may also hold a link that leaves the form, or a button that deletes an option.
fn is_harmless(page: &Outline, item: NodeRef<'_>) -> bool {
    let first = page.controls().partition_point(|control| control.node < item.id());
    let mut own = page.controls()[first..].iter().take_while(|control| control.node == item.id());
    own.all(|control| {
        !matches!(control.kind, ControlKind::Link(_))
            && (item.role() == Some("option")
                || !matches!(control.intent, Intent::Destroy | Intent::SignOut))
    })
}

/// Whether it stands for no value: by its looks, or by the `select` behind the widget.
fn is_prompt(item: NodeRef<'_>, handle: NodeRef<'_>) -> bool {
    let text = item.shown_text();
    let mut options = find::select_behind(handle).into_iter().flat_map(NodeRef::children);
    text.trim_matches(['-', '—', ' ']).is_empty()
        || options.any(|option| !native::is_real_option(option) && option.shown_text() == text)
}

fn confirms(item: NodeRef<'_>) -> bool {
    let name = item.name();
    item.role() == Some("button")
        && (["ok", "apply", "done", "confirm", "确定"]
            .contains(&name.to_lowercase().replace(' ', "").as_str())
            || ERRANDS.mentions(&name, Errand::Save))
}

fn day(cell: NodeRef<'_>) -> Option<u8> {
    cell.shown_text().parse().ok().filter(|day| (1..=31).contains(day))
}

/// The free days of the first whole month, without those of its neighbours that fill the grid.
fn one_month<'a>(cells: &[NodeRef<'a>]) -> Vec<NodeRef<'a>> {
    let from_first = cells.iter().copied().skip_while(|cell| day(*cell) != Some(1));
    let month = from_first.zip(1..).take_while(|(cell, number)| day(*cell) == Some(*number));
    let is_free = |cell: &NodeRef<'_>| !is_disabled(*cell);
    let free: Vec<_> = month.map(|(cell, _)| cell).filter(is_free).collect();
    if free.is_empty() { cells.iter().copied().filter(is_free).collect() } else { free }
}
