//! A form's state graph: the sets of fields that its choices bring forth.
//!
//! This is algorithm 1 of "Automated Web Application Testing: End-to-End Test Case Generation with
//! Large Language Models and Screen Transition Graphs", with two changes. States differ by their
//! fields and not by their HTML. And a control is tried only in the first state that has it, so
//! twenty independent checkboxes make 21 states and not a million.

use std::collections::BTreeSet;

use awgt_dom::{Action, ControlKind, Intent, Outline, Step};
use petgraph::graph::{DiGraph, NodeIndex};

use super::{FormsError, Visit};
use crate::submission::{find_again, keys_of};
use crate::{FieldKind, Form, Operation, Wish};

const MOST_STATES: usize = 64;
/// A longer list is one of values, such as countries, of which the first few are tried.
const MOST_OPTIONS: usize = 8;

pub(super) struct State {
    pub(super) fields: BTreeSet<String>,
    /// What leads to it from the page as it opens.
    pub(super) steps: Vec<Step>,
}

pub(super) struct StateGraph {
    /// Each edge has the name of the control that it uses.
    pub(super) graph: DiGraph<State, String>,
}

/// One thing to try in a state.
enum Trial {
    Field { key: String, wish: Wish },
    Button(Action),
}

impl StateGraph {
    /// The keys of the fields that decide which state the form is in.
    pub(super) fn conditions(&self) -> BTreeSet<String> {
        self.graph.edge_weights().cloned().collect()
    }

    pub(super) async fn explore(
        visit: &mut Visit<'_>,
        root: &Form,
        may_write: bool,
    ) -> Result<Self, FormsError> {
        let mut graph = DiGraph::new();
        graph.add_node(State { fields: keys_of(root), steps: Vec::new() });
        let mut tried = BTreeSet::new();
        let mut next = 0;
        while let Some(State { fields, steps }) = graph.node_weight(NodeIndex::new(next)) {
            let (from, fields, way) = (NodeIndex::new(next), fields.clone(), steps.clone());
            next += 1;
            visit.return_to(&way).await?;
            let Some(form) = find_again(&visit.page, &fields) else { continue };
            let place = visit.page.locator(form.node);

            for (name, trial) in trials(&visit.page, &form, &mut tried, may_write) {
                let steps = carry_out(visit, &fields, trial).await?;
                let now = visit.form_at(&fields, &place).map(|form| keys_of(&form));
                if now.as_ref() == Some(&fields) {
                    continue;
                }
                if let Some(now) = now.filter(|_| graph.node_count() < MOST_STATES) {
                    let known = graph.node_indices().find(|state| graph[*state].fields == now);
                    let to = known.unwrap_or_else(|| {
                        graph.add_node(State { fields: now, steps: [way.clone(), steps].concat() })
                    });
                    graph.update_edge(from, to, name);
                }
                // There is no undoing in a browser, so the way is taken again.
                visit.return_to(&way).await?;
            }
        }
        Ok(Self { graph })
    }
}

/// The uses of the form's controls that no earlier state had.
fn trials(
    page: &Outline,
    form: &Form,
    tried: &mut BTreeSet<String>,
    may_write: bool,
) -> Vec<(String, Trial)> {
    let mut trials = Vec::new();
    for field in form.fields.iter().filter(|field| tried.insert(field.key.clone())) {
        let node = page.node(field.node);
        let wishes: Vec<_> = match field.kind {
            FieldKind::Checkbox => vec![Wish::Checked(crate::fill::needs_value(page, field))],
            FieldKind::Radio => {
                (0..field.choices.len().min(MOST_OPTIONS)).map(Wish::Option).collect()
            }
            FieldKind::Select => {
                (0..node.map_or(0, |node| crate::fill::options(node).count()).min(MOST_OPTIONS))
                    .map(Wish::Option)
                    .collect()
            }
            FieldKind::Picker => (0..3).map(Wish::Option).collect(),
            _ => Vec::new(),
        };
        trials.extend(
            wishes
                .into_iter()
                .map(|wish| (field.key.clone(), Trial::Field { key: field.key.clone(), wish })),
        );
    }

    let holder = page.node(form.node);
    // "Add details" may sound like a way to send it, but is declared to be none.
    let sends =
        |button: awgt_dom::NodeId| match form.submits.iter().position(|other| *other == button) {
            Some(0) => true,
            Some(_) => page.node(button).is_some_and(|node| node.attr("type") != "button"),
            None => false,
        };
    let buttons = page.controls().iter().filter(|control| {
        let is_plain = page
            .node(control.node)
            .is_some_and(|node| node.tag() != "input" && node.attr("type") != "reset");
        control.kind == ControlKind::Button
            && (control.intent == Intent::Look || (may_write && control.intent == Intent::Change))
            && is_plain
            && !control.guessed
            && !control.name.is_empty()
            && !sends(control.node)
            && holder.is_some_and(|holder| holder.contains(control.node))
    });
    for button in
        buttons.filter(|button| tried.insert(format!("button {}", button.name))).take(MOST_OPTIONS)
    {
        trials.extend(
            page.action(button)
                .map(|click| (format!("button {}", button.name), Trial::Button(click))),
        );
    }
    trials
}

/// Returns the steps that it took.
async fn carry_out(
    visit: &mut Visit<'_>,
    fields: &BTreeSet<String>,
    trial: Trial,
) -> Result<Vec<Step>, FormsError> {
    let (key, wish) = match trial {
        Trial::Button(click) => return Ok(visit.perform(&[click.into()]).await?.steps),
        Trial::Field { key, wish } => (key, wish),
    };
    let form = find_again(&visit.page, fields);
    let Some(field) = form.and_then(|form| form.fields.into_iter().find(|field| field.key == key))
    else {
        return Ok(Vec::new());
    };
    let mut operation = Operation::new(&visit.page, &field, wish);
    let mut taken = Vec::new();
    while let Some(steps) = operation.next(&visit.page) {
        taken.extend(visit.perform(&steps).await?.steps);
    }
    Ok(taken)
}
