//! When two controls are the same control.

use rustc_hash::FxHashMap;

use super::Candidate;
use crate::intent::command_word;
use crate::structure::Structure;
use crate::words::unquoted;
use crate::{ControlKind, Item, NodeId, hash, mask_numbers, page_pattern, words};

/// How many ancestors make up a control's kind of place.
const ANCESTORS: usize = 3;
/// Up to this many records may be hand-made cards, each with a button of its own.
const FEW: u32 = 6;
/// A record's like controls after this many, such as its tags, count as one.
const LAST_SLOT: u64 = 12;

pub(super) fn shape(control: &Candidate<'_>, structure: &Structure) -> u64 {
    let usage = match control.kind {
        ControlKind::Link(_) => 1,
        ControlKind::Hover => 2,
        ControlKind::DoubleClick => 3,
        ControlKind::RightClick => 4,
        ControlKind::Scroll => 5,
        // The element's own kind tells the rest apart.
        _ => 0,
    };
    let nodes = std::iter::once(control.node).chain(control.node.ancestors().take(ANCESTORS));
    nodes.map(|node| structure.kind(node)).fold(usage, hash::mix)
}

/// Makes the labels of one page's controls, which it must be given in document order.
#[derive(Default)]
pub(super) struct Labels {
    /// How many controls of a shape each cell or record has had so far.
    slots: FxHashMap<(NodeId, u64), u64>,
}

impl Labels {
    pub(super) fn of(&mut self, control: &Candidate<'_>, shape: u64) -> u64 {
        let record = control.item.filter(|item| item.is_record);
        let (wording, position) = match record {
            Some(record) => (in_record(control, record), self.slot(control, record, shape)),
            None => (alone(control), 0),
        };
        let icon = control.icon.unwrap_or_default();
        // Nothing but their order tells bare icons apart.
        let position = match control.node.parent() {
            Some(parent) if record.is_none() && wording.is_empty() && icon.is_empty() => {
                self.next(parent.id(), shape)
            }
            _ => position,
        };
        hash::mix(hash::mix(hash::of_text(&wording), hash::of_text(icon)), position)
    }

    /// The control's column, and its turn among those like it there.
    fn slot(&mut self, control: &Candidate<'_>, record: Item, shape: u64) -> u64 {
        match control.place.cell.filter(|(cell, _)| cell.id() > record.node) {
            // A calendar's days are all one control, whatever the weekday.
            Some(_) if is_day(&control.name) => 0,
            Some((cell, column)) => hash::mix(column, self.next(cell.id(), shape)),
            None => self.next(record.node, shape),
        }
    }

    fn next(&mut self, holder: NodeId, shape: u64) -> u64 {
        let count = self.slots.entry((holder, shape)).or_default();
        *count = LAST_SLOT.min(*count + 1);
        *count
    }
}

fn is_day(name: &str) -> bool {
    name.parse::<u8>().is_ok_and(|day| day <= 31)
}

/// The wording of a control that is in no record.
fn alone(control: &Candidate<'_>) -> String {
    let node = control.node;
    match &control.kind {
        _ if node.is_input(&["radio", "checkbox"]) => node.field_key() + &plain(&control.name),
        _ if node.is_field() => node.field_key(),
        ControlKind::Link(url) if control.name.is_empty() => page_pattern(url),
        _ if control.name.is_empty() => plain(node.attr("data-testid")),
        // "Tab 1" and "Tab 2" show different things, unlike "Inbox (1)" and "Inbox (2)".
        _ if matches!(node.role(), Some("tab" | "menuitem")) && is_numbered(&control.name) => {
            words(&control.name)
        }
        _ => plain(&control.name),
    }
}

fn is_numbered(name: &str) -> bool {
    name.rsplit_once(' ').is_some_and(|(_, last)| last.len() == 1)
}

/// The wording of a control in a record, without the record's data.
fn in_record(control: &Candidate<'_>, record: Item) -> String {
    let node = control.node;
    let Some(root) = node.other(record.node) else { return String::new() };
    if node.is_field() && node.has_attr("name") {
        return node.field_key();
    }
    let name = plain(&control.name);
    let is_row = root.role() == Some("row");
    let is_command = match control.kind {
        ControlKind::Link(_) => false,
        _ => !is_row || matches!(node.role(), Some("button" | "menuitem")),
    };
    if record.count > FEW || !is_command {
        return command_word(&name).to_owned();
    }
    if !name.contains(' ') {
        return name;
    }
    let others = root.runs().take(12).filter(|run| !node.contains(run.id()));
    let data: Vec<String> = others.map(|run| plain(&run.text)).collect();
    let is_data = |word: &str| data.iter().any(|run| run.split(' ').any(|other| other == word));
    name.split(' ').filter(|word| !is_data(word)).collect::<Vec<_>>().join(" ")
}

/// The name's words, without numbers and quotations. Signs such as `‹` stay if they are all of it.
fn plain(name: &str) -> String {
    match words(&mask_numbers(&unquoted(name))) {
        words if words.is_empty() => mask_numbers(name),
        words => words,
    }
}
