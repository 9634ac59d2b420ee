//! Which dialog, form or wizard step a control belongs to.

use rustc_hash::FxHashMap;

use super::Candidate;
use crate::intent::{advances, record_command};
use crate::words::unquoted;
use crate::{ControlKind, NodeId, NodeRef, hash, mask_numbers, words};

/// How far up from a "Next" button its step is looked for.
const STEP_REACH: usize = 4;
/// How many nodes of a dialog or form are read.
const MOST_NODES: usize = 1500;

/// Hashes each of a page's dialogs and forms once.
#[derive(Default)]
pub(super) struct Contexts(FxHashMap<NodeId, u64>);

impl Contexts {
    pub(super) fn of(&mut self, control: &Candidate<'_>) -> u64 {
        let place = control.place;
        let scope = place.form.into_iter().chain(place.dialog).max_by_key(|scope| scope.id());
        if let Some(scope) = scope {
            return self.of_scope(scope).max(1);
        }
        if control.kind != ControlKind::Button || !advances(&control.name) {
            return 0;
        }
        let around = control.node.ancestors().take(STEP_REACH);
        around.map(|step| self.of_scope(step)).find(|context| *context != 0).unwrap_or(0)
    }

    /// A hash of its fields, or else of its heading, or 0 if it has neither.
    fn of_scope(&mut self, scope: NodeRef<'_>) -> u64 {
        *self.0.entry(scope.id()).or_insert_with(|| {
            // A table's fields come and go with its rows.
            let parts = scope.walk(|part| part.is_field() || part.tag() == "tbody");
            let fields = parts.take(MOST_NODES).filter(|part| part.is_field());
            let mut keys: Vec<u64> =
                fields.map(|field| hash::of_text(&field.field_key())).collect();
            if keys.is_empty() { of_heading(&scope.heading()) } else { hash::of_set(&mut keys) }
        })
    }
}

fn of_heading(heading: &str) -> u64 {
    let heading = words(&unquoted(heading));
    if heading.is_empty() {
        return 0;
    }
    // "Delete Alice?" and "Delete Bob?" are one dialog.
    if let Some(command) = record_command(&heading) {
        return hash::of_text(command);
    }
    // A single digit numbers a step; a longer number is data.
    let lasting = |word: &str| if word.len() == 1 { word.to_owned() } else { mask_numbers(word) };
    heading.split(' ').map(|word| hash::of_text(&lasting(word))).fold(0, hash::mix)
}
