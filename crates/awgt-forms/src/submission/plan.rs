//! What the caller wants of a submission.

use std::collections::BTreeSet;

use awgt_dom::NodeId;

use crate::{Fill, Form};

/// How a form is to be filled.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The button to send it with. `None` is Enter in a field.
    pub button: Option<NodeId>,
    /// Which fields get a value.
    pub fill: Fill,
    /// Whether to send it at all.
    pub send: bool,
    /// Whether to go on through a wizard's later steps, and not stop at the next.
    pub follows_wizard: bool,
    /// Whether every box is ticked and every list chosen from, and not only some.
    pub thorough: bool,
    /// How often it is sent before it is given up.
    pub most_tries: u32,
    /// The keys of fields to leave as they are, unless the app asks for them.
    pub leave: BTreeSet<String>,
    /// A field's key, and a value to give it and not to mend.
    pub edge_case: Option<(String, String)>,
}

impl Plan {
    /// Fills the whole form, and sends it by its main button.
    pub fn new(form: &Form) -> Self {
        let button = form.submits.first().copied();
        Self {
            button,
            fill: Fill::All,
            send: true,
            follows_wizard: false,
            thorough: false,
            most_tries: 8,
            leave: BTreeSet::new(),
            edge_case: None,
        }
    }
}
