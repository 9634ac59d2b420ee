//! The functions that a template hands to a UI library, and what they are called with.

use std::rc::Rc;

use super::actions::{Action, is_deliberate};
use super::{Part, Placed, Renderer};
use crate::eval::{Machine, Value};
use crate::syntax::ir::{camel_case, kebab_case};

/// The keys under which a table's column has a function that draws its cells.
const CELL_RENDERERS: [&str; 4] = ["render", "customRender", "cell", "cellRenderer"];

impl<'p> Renderer<'_, 'p> {
    /// What an element's listeners are given, as far as its attributes tell.
    pub(super) fn event_object(&mut self, placed: &Placed<'p>) -> Value<'p> {
        let (element, frame) = (placed.element, placed.scope.frame);
        if let Some(index) = element.attribute("index").filter(|_| placed.kind() == "el-menu-item")
        {
            return self.machine.partial_object([("index", Machine::thunk(index, frame))]);
        }
        let data = element.attributes.iter().filter_map(|(name, expr)| {
            Some((camel_case(name.strip_prefix("data-")?), Machine::thunk(expr, frame)))
        });
        let data: Vec<_> = data.collect();
        if data.is_empty() || placed.is_component.get() {
            return Value::Unknown;
        }
        let dataset = self.machine.partial_object(data);
        let target = self.machine.partial_object([("dataset", dataset)]);
        self.machine.partial_object([("target", target.clone()), ("currentTarget", target)])
    }

    /// Tries the listeners that a library takes as props, such as an upload's `on-success`.
    pub(super) fn callback_props(&mut self, placed: &Placed<'p>, actions: &mut Vec<Action<'p>>) {
        let names = placed.element.attributes.iter().map(|(name, _)| name);
        for name in names.filter(|name| name.starts_with("on") || name.starts_with("before")) {
            let kebab = kebab_case(name);
            let event =
                if kebab == "before-close" { Some("close") } else { kebab.strip_prefix("on-") };
            let Some(event) = event.filter(|it| is_deliberate(it) && !placed.is_component.get())
            else {
                continue;
            };
            let callback = self.attribute(placed, name).unwrap_or_default();
            let outcome = self.machine.try_out(|machine| machine.call_back(&[callback]));
            actions.push(Action { event: event.to_owned(), ..Action::click(outcome) });
        }
    }

    /// Renders the cells that a table's columns draw with functions.
    pub(super) fn columns(&mut self, table: &Rc<Placed<'p>>, out: &mut Vec<Part<'p>>) {
        let Some(columns) = table.element.attribute("columns") else { return };
        let cells = self.machine.compute(|machine| {
            let (columns, mut cells) = (machine.eval(columns, table.scope.frame), Vec::new());
            for column in machine.items(&columns).0 {
                let draw = Value::any(CELL_RENDERERS.map(|key| machine.get(&column, key)));
                for draw in draw.alternatives().iter().filter(|it| it.is_function()) {
                    cells.push(machine.call(
                        draw,
                        &Value::Unknown,
                        &[Value::Unknown, Value::Unknown],
                    ));
                }
            }
            cells
        });
        for cell in cells {
            self.markup(&cell, &table.inside(), out);
        }
    }
}
