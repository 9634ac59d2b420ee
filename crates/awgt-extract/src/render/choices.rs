//! Menus, drop-downs, tabs and the like: the user picks an item, and its container acts.

use std::rc::Rc;

use super::actions::Action;
use super::{Part, Placed, Renderer};
use crate::eval::{Machine, Value};
use crate::syntax::ir::Listener;

/// A kind of container, in any UI library. Tags are given by their ends.
struct Family {
    container: &'static str,
    items: &'static [&'static str],
    /// The attributes that may identify an item, the likeliest first.
    keys: &'static [&'static str],
}

const FAMILIES: [Family; 6] = [
    Family { container: "menu", items: &["menu-item"], keys: &["index", "name", "value", "key"] },
    Family {
        container: "dropdown",
        items: &["dropdown-item", "doption"],
        keys: &["command", "name", "value", "key"],
    },
    Family {
        container: "tabs",
        items: &["tab-pane", "tab-panel", "tab"],
        keys: &["name", "value", "key"],
    },
    Family { container: "tabbar", items: &["tabbar-item"], keys: &["name"] },
    Family { container: "select", items: &["option"], keys: &["value"] },
    Family {
        container: "radio-group",
        items: &["radio", "radio-button"],
        keys: &["value", "label"],
    },
];

const PICK_EVENTS: [&str; 11] = [
    "select",
    "on-select",
    "command",
    "click",
    "on-click",
    "menu-item-click",
    "tab-click",
    "tab-change",
    "change",
    "on-change",
    "input",
];
/// Props from which a library's component makes its entries.
const OPTION_LISTS: [&str; 5] = ["options", "items", "model", "actions", "links"];
const MAX_OPTIONS: usize = 2000;

impl Placed<'_> {
    /// Whether a listener has been tried for each of the container's items.
    pub(super) fn leaves_to_items(&self, listener: &Listener) -> bool {
        self.has_items.get() && is_pick(listener)
    }
}

impl<'p> Renderer<'_, 'p> {
    /// Picks the element, if it is an item of a container that acts on that.
    pub(super) fn choice(&mut self, item: &Placed<'p>) -> Option<Action<'p>> {
        let family =
            FAMILIES.iter().find(|it| it.items.iter().any(|end| item.kind().ends_with(end)))?;
        let acts = |it: &&Placed<'p>| {
            it.kind().ends_with(family.container)
                && !it.is_component.get()
                && (it.element.attribute("router").is_some()
                    || it.element.listeners.iter().any(is_pick))
        };
        let container = item.lineage().skip(1).find(acts)?;
        let key = family.keys.iter().find_map(|name| self.attribute(item, name))?;
        container.has_items.set(true);
        let is_router = container.element.attribute("router").is_some()
            && self.attribute(container, "router") != Some(Value::Bool(false));
        let location = is_router.then(|| self.attribute(item, "route").unwrap_or(key.clone()));
        let outcome = self.machine.try_out(|machine| {
            machine.navigate(&location.unwrap_or_default());
            pick(machine, container, &key, &Value::Unknown);
        });
        Some(Action::click(outcome))
    }

    /// Picks each entry of a component that makes its entries from a list.
    pub(super) fn options(
        &mut self,
        container: &Rc<Placed<'p>>,
        actions: &mut Vec<Action<'p>>,
        out: &mut Vec<Part<'p>>,
    ) {
        let mut lists =
            OPTION_LISTS.iter().filter(|name| container.element.attribute(name).is_some());
        let Some(list) = lists.find_map(|name| self.attribute(container, name)) else { return };
        let mut options = self.machine.items(&list).0;
        let mut next = 0;
        while let Some(option) = options.get(next).filter(|_| next < MAX_OPTIONS).cloned() {
            next += 1;
            if !matches!(option, Value::Object(_)) {
                continue;
            }
            // Vuetify hands an entry's `props` to the item that it makes.
            let props = self.machine.compute(|it| it.get(&option, "props"));
            let holders = [&option, &props];
            let mut read = |keys: &[&str]| {
                let places = keys.iter().flat_map(|key| holders.map(|holder| (holder, key)));
                let mut values =
                    places.map(|(holder, key)| self.machine.compute(|it| it.get(holder, key)));
                values.find(|value| *value != Value::Nullish).unwrap_or(Value::Nullish)
            };
            let (key, label, link) = (
                read(&["key", "value"]),
                read(&["label", "title", "text", "name"]),
                read(&["to", "route"]),
            );
            let (address, children, handler) = (
                read(&["href"]),
                read(&["children", "items"]),
                read(&["command", "onClick", "onSelect", "click", "callback"]),
            );
            let (children, _) = self.machine.items(&children);
            if children.iter().any(|child| matches!(child, Value::Object(_))) {
                options.extend(children);
                continue;
            }
            self.markup(&label, &container.inside(), out);
            let is_picked = key != Value::Nullish
                && FAMILIES.iter().any(|it| container.kind().ends_with(it.container));
            container.has_items.set(container.has_items.get() || is_picked);
            let outcome = self.machine.try_out(|machine| {
                machine.navigate(&link);
                machine.open(&address);
                machine.call(&handler, &option, &[Value::Unknown]);
                if is_picked {
                    pick(machine, container, &key, &option);
                }
            });
            actions.push(Action {
                label: label.as_str().map(str::to_owned),
                ..Action::click(outcome)
            });
        }
    }
}

fn is_pick(listener: &Listener) -> bool {
    PICK_EVENTS.contains(&listener.event.as_str()) || listener.event.starts_with("update:")
}

/// Tells a container's listeners which item was picked, in the shape that its library uses.
fn pick<'p>(
    machine: &mut Machine<'p>,
    container: &Placed<'p>,
    key: &Value<'p>,
    option: &Value<'p>,
) {
    for listener in container.element.listeners.iter().filter(|it| is_pick(it)) {
        let picked = match (container.kind(), listener.event.as_str()) {
            ("a-menu", "click" | "select") => {
                let keys = machine.array(vec![key.clone()], true);
                machine.partial_object([
                    ("key", key.clone()),
                    ("keyPath", keys),
                    ("item", option.clone()),
                ])
            }
            ("el-tabs", "tab-click") => {
                let props = machine.partial_object([("name", key.clone())]);
                machine.partial_object([
                    ("name", key.clone()),
                    ("paneName", key.clone()),
                    ("props", props),
                ])
            }
            ("select", "change" | "input") => {
                let target = machine.partial_object([("value", key.clone())]);
                machine.partial_object([("target", target)])
            }
            _ => key.clone(),
        };
        machine.fire(listener, container.scope.frame, &[picked, option.clone(), Value::Unknown]);
    }
}
