//! What a user can do with an element: follow its link, or set off its listeners.

use std::rc::Rc;

use awgt_graph::{Edge, EdgeKind};

use super::components::is_blank;
use super::{Part, Placed, Renderer, Trigger, Way, conditions};
use crate::eval::{Machine, Move, Outcome, Target, Value};
use crate::selector::Selection;
use crate::sources::Site;
use crate::syntax::ir::Listener;

/// Tags whose `to` or `href` is no link.
const NOT_LINKS: [&str; 6] = ["teleport", "portal", "link", "base", "use", "image"];
/// The starts of the names of events that no deliberate action causes.
const PASSIVE_EVENTS: [&str; 24] = [
    "load",
    "error",
    "scroll",
    "resize",
    "hook",
    "vue:",
    "ready",
    "mounted",
    "mouseenter",
    "mouseleave",
    "mouseover",
    "mouseout",
    "mousemove",
    "pointermove",
    "touchmove",
    "transition",
    "animation",
    "before-",
    "after-",
    "progress",
    "timeupdate",
    "ended",
    "focus",
    "blur",
];

/// A listener that has taken this many steps in a row without a move counts as idle.
const MAX_IDLE_STEPS: usize = 10_000;

/// An action that was tried out.
pub(super) struct Action<'p> {
    pub event: String,
    pub outcome: Outcome<'p>,
    /// The value of its link, if it is one.
    pub link: Option<Value<'p>>,
    /// The text of the entry that was picked, where a component makes its own entries.
    pub label: Option<String>,
}

impl<'p> Action<'p> {
    pub(super) fn click(outcome: Outcome<'p>) -> Self {
        Self { event: "click".to_owned(), outcome, link: None, label: None }
    }
}

impl<'p> Renderer<'_, 'p> {
    pub(super) fn actions(&mut self, placed: &Rc<Placed<'p>>, out: &mut Vec<Part<'p>>) {
        self.own_actions(placed, &placed.element.listeners.iter().collect::<Vec<_>>(), true, out);
    }

    pub(super) fn own_actions(
        &mut self,
        placed: &Rc<Placed<'p>>,
        listeners: &[&'p Listener],
        may_link: bool,
        out: &mut Vec<Part<'p>>,
    ) {
        let element = placed.element;
        if element.attributes.is_empty() && element.spreads.is_empty() && listeners.is_empty() {
            return;
        }
        let before = std::mem::take(&mut self.machine.read_page);
        let mut actions = Vec::new();
        if may_link {
            actions.extend(self.link(placed));
            actions.extend(self.choice(placed));
            self.options(placed, &mut actions, out);
            self.columns(placed, out);
            self.callback_props(placed, &mut actions);
        }
        for listener in
            listeners.iter().filter(|it| is_deliberate(&it.event) && !placed.leaves_to_items(it))
        {
            let arguments = [self.event_object(placed), Value::Unknown, Value::Unknown];
            let (frame, start) = (placed.scope.frame, self.machine.steps);
            let waste = self.idle_listeners.entry(*listener).or_default();
            if *waste > MAX_IDLE_STEPS && self.machine.skips_idle_work(frame) {
                continue;
            }
            let outcome = self.machine.try_out(|it| it.fire(listener, frame, &arguments));
            *waste = if outcome.moves.is_empty() { *waste + self.machine.steps - start } else { 0 };
            let event = listener.key.as_ref().map_or_else(
                || listener.event.to_string(),
                |key| format!("{}.{key}", listener.event),
            );
            actions.push(Action { event, ..Action::click(outcome) });
        }
        if std::mem::replace(&mut self.machine.read_page, before) && self.machine.page.is_none() {
            return out.push(Part::Actions(Rc::clone(placed)));
        }
        for action in actions.into_iter().filter(|action| !action.outcome.moves.is_empty()) {
            let trigger = self.trigger(placed, action);
            out.push(Part::Trigger(Rc::new(trigger)));
        }
    }

    /// An attribute's value, which `v-bind` may give too.
    pub(super) fn attribute(&mut self, placed: &Placed<'p>, name: &str) -> Option<Value<'p>> {
        let (element, frame) = (placed.element, placed.scope.frame);
        if let Some(expr) = element.attribute(name) {
            return Some(self.machine.compute(|machine| machine.eval(expr, frame)));
        }
        element.spreads.iter().find_map(|spread| {
            let value = self.machine.compute(|machine| {
                let object = machine.eval(spread, frame);
                machine.get(&object, name)
            });
            value
                .alternatives()
                .iter()
                .any(|it| !it.is_unknown() && *it != Value::Nullish)
                .then_some(value)
        })
    }

    fn link(&mut self, placed: &Placed<'p>) -> Option<Action<'p>> {
        let kind = placed.kind();
        if NOT_LINKS.contains(&kind) && placed.element.tag != "Link" {
            return None;
        }
        let address = if kind.starts_with("van-") { "url" } else { "href" };
        let (to, href) = (self.attribute(placed, "to"), self.attribute(placed, address));
        let link = to.clone().or(href.clone())?;
        let outcome = self.machine.try_out(|machine| {
            machine.navigate(&to.unwrap_or_default());
            let follow = if kind == "nuxt-link" { Machine::navigate } else { Machine::open };
            follow(machine, &href.unwrap_or_default());
        });
        Some(Action { link: Some(link), ..Action::click(outcome) })
    }

    fn trigger(&mut self, placed: &Rc<Placed<'p>>, action: Action<'p>) -> Trigger<'p> {
        let holder = holder(placed, &action.event);
        let site =
            Site { file: self.machine.file_of(holder.scope.frame).id, line: holder.element.line };
        let shown_if = conditions::of_element(placed);
        let needs_page = self.machine.page.is_some();
        let way = |it: &Move<'p>| {
            // `to` also names where to put a dialog, or a number to count to.
            let is_doubtful = action.link.is_some()
                && matches!(&it.target, Target::Path(path) if !path.starts_with('/'))
                && !["link", "item"].iter().any(|word| placed.kind().contains(word));
            let kind = match it.target {
                _ if it.is_intercepted => EdgeKind::Guard,
                Target::Back => EdgeKind::Back,
                _ => EdgeKind::Action,
            };
            let condition = conditions::join(
                shown_if.iter().cloned().chain(conditions::about_access(&it.assumptions)),
            );
            let reported_at =
                if action.link.is_some() || it.site == Site::default() { site } else { it.site };
            Way {
                target: it.target.clone(),
                kind,
                condition,
                site: (!is_doubtful).then_some(reported_at),
                is_computed: needs_page || follows_pattern_test(it),
            }
        };
        let (intercepted, own): (Vec<_>, Vec<_>) =
            action.outcome.moves.iter().partition(|it| it.is_intercepted);
        for found in intercepted {
            if !self
                .machine
                .routing
                .intercepted
                .iter()
                .any(|it| it.site == found.site && it.target == found.target)
            {
                self.machine.routing.intercepted.push(found.clone());
            }
        }
        let ways: Vec<_> = own.into_iter().map(way).collect();
        let selection =
            if ways.is_empty() { Selection::default() } else { self.select(placed, &action) };
        let event =
            if action.event.starts_with("update:") { "change".to_owned() } else { action.event };
        Trigger {
            site,
            selection,
            event,
            branch: conditions::branch(placed),
            ways,
            writes: action.outcome.writes,
        }
    }

    /// Moves that a component makes by itself when it appears.
    pub(super) fn add_hooks(moves: &[Move<'p>], out: &mut Vec<Part<'p>>) {
        let own = moves.iter().filter(|it| !it.is_intercepted && it.target != Target::Back);
        out.extend(own.map(|it| Part::Trigger(Rc::new(Trigger::without_element(it, "mounted")))));
    }
}

impl<'p> Trigger<'p> {
    pub(crate) fn without_element(found: &Move<'p>, event: &str) -> Self {
        let condition = conditions::join(conditions::describe(&found.assumptions));
        Self {
            site: found.site,
            selection: Selection { selector: Edge::NO_ELEMENT.to_owned(), ..Selection::default() },
            event: event.to_owned(),
            branch: None,
            ways: vec![Way {
                target: found.target.clone(),
                kind: EdgeKind::Guard,
                condition,
                site: Some(found.site),
                is_computed: false,
            }],
            writes: Vec::new(),
        }
    }
}

pub(super) fn is_deliberate(event: &str) -> bool {
    !PASSIVE_EVENTS.iter().any(|passive| event.starts_with(passive))
}

/// The element that a reader would call the trigger. A component that only wraps the content it
/// is given or passes the event on, like a button of the app's own, counts where it is used.
fn holder<'a, 'p>(mut placed: &'a Placed<'p>, event: &str) -> &'a Placed<'p> {
    while let Some(usage) = &placed.scope.owner.usage
        && placed.is_root()
        && (!usage.element.children.iter().all(is_blank)
            || usage.element.listeners.iter().any(|it| it.event == event))
    {
        placed = usage;
    }
    placed
}

/// Whether an undecided regular expression stands before a move. It may be what sorts targets out.
fn follows_pattern_test(found: &Move) -> bool {
    std::iter::successors(found.assumptions.as_deref(), |it| it.outer.as_deref())
        .any(|it| it.test.text.contains(".test("))
}
