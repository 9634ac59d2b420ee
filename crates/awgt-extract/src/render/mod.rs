//! Renders components in the evaluator, to find the elements that lead somewhere.
//!
//! A route's component is rendered once, with the current route unknown. The parts that turn out
//! to depend on it are set aside, and finished for each page on which the component is shown.

mod actions;
mod callbacks;
mod choices;
mod components;
mod conditions;
mod view;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use awgt_graph::{Branch, EdgeKind, Router};
use rustc_hash::FxHashMap;

use self::components::Owner;
use crate::eval::{Assumptions, Definition, FrameId, Machine, ObjectId, Target, Value};
use crate::selector::{Libraries, Selection};
use crate::sources::{FileId, Site};
use crate::syntax::ir::{Element, Listener, Name, Node, Test};

/// Steps for one route's component with all that is inside it.
const VIEW_BUDGET: usize = 20_000_000;
const MAX_DEPTH: usize = 400;

/// Something on a page that leads elsewhere.
pub(crate) struct Trigger<'p> {
    pub site: Site,
    pub selection: Selection,
    pub event: String,
    pub branch: Option<Branch>,
    pub ways: Vec<Way>,
    /// What its handler leaves in stores for the next page.
    pub writes: Vec<(ObjectId, Name, Value<'p>)>,
}

/// One outcome of a trigger.
pub(crate) struct Way {
    pub target: Target,
    pub kind: EdgeKind,
    pub condition: Option<String>,
    /// Where to report the target if it matches no route; nowhere, if it may be no route at all.
    pub site: Option<Site>,
    /// The code may never give this target, so it is not dead if its site has one that works.
    pub is_computed: bool,
}

/// A piece of a rendered component.
enum Part<'p> {
    Trigger(Rc<Trigger<'p>>),
    /// What is inside an element whose conditions depend on the page.
    When(Rc<Placed<'p>>, Vec<Part<'p>>),
    /// An element whose `v-for` or `is` depends on the page.
    Element(&'p Element, Scope<'p>),
    /// An element whose link or handlers do.
    Actions(Rc<Placed<'p>>),
}

/// Where in the rendered tree an element stands.
#[derive(Clone)]
struct Scope<'p> {
    frame: FrameId,
    owner: Rc<Owner<'p>>,
    parent: Option<Rc<Placed<'p>>>,
}

/// One rendering of an element.
struct Placed<'p> {
    element: &'p Element,
    scope: Scope<'p>,
    /// The tag that `is` stands for.
    resolved_tag: OnceCell<Name>,
    /// Its tests that depend on data.
    undecided: Vec<(&'p Test, bool)>,
    /// The tests under which a script made its `v-for` item.
    item_made_if: Assumptions<'p>,
    /// It stands for one of the project's components, and is not in the page itself.
    is_component: Cell<bool>,
    /// It is a menu or the like, and an item of it was found.
    has_items: Cell<bool>,
    as_ancestor: OnceCell<view::Appearance>,
}

pub(crate) struct Renderer<'m, 'p> {
    pub machine: &'m mut Machine<'p>,
    router: Router,
    libraries: Libraries,
    views: FxHashMap<Definition, Rc<[Part<'p>]>>,
    by_file_name: OnceCell<FxHashMap<Name, FileId>>,
    /// The tries of each component, and the steps of each listener, that led nowhere.
    idle_components: FxHashMap<Definition, usize>,
    idle_listeners: FxHashMap<*const Listener, usize>,
    /// Counts the rendered components whose text mentions a move.
    promising: usize,
    depth: usize,
    last_step: usize,
    /// The routes' components that were too large to finish.
    pub unfinished: Vec<FileId>,
}

impl<'m, 'p> Renderer<'m, 'p> {
    pub(crate) fn new(machine: &'m mut Machine<'p>, router: Router) -> Self {
        Self {
            libraries: Libraries::of(&machine.sources.project.package),
            machine,
            router,
            views: FxHashMap::default(),
            by_file_name: OnceCell::new(),
            idle_components: FxHashMap::default(),
            idle_listeners: FxHashMap::default(),
            promising: 0,
            depth: 0,
            last_step: 0,
            unfinished: Vec::new(),
        }
    }

    /// Drops what was rendered, since the stores have changed.
    pub(crate) fn forget(&mut self) {
        self.views.clear();
    }

    /// Adds the triggers that a component has on the machine's current page.
    pub(crate) fn triggers(&mut self, view: Definition, found: &mut Vec<Rc<Trigger<'p>>>) {
        self.last_step = self.machine.steps + VIEW_BUDGET;
        let parts = self.views.get(&view).cloned().unwrap_or_else(|| {
            let (page, mut parts) = (self.machine.page.take(), Vec::new());
            self.component(view, None, &mut parts);
            self.machine.page = page;
            self.views.entry(view).insert_entry(parts.into()).get().clone()
        });
        self.finish(&parts, found);
        if let Definition::File(file) = view
            && self.machine.steps > self.last_step
        {
            self.unfinished.push(file);
        }
    }

    fn finish(&mut self, parts: &[Part<'p>], found: &mut Vec<Rc<Trigger<'p>>>) {
        for part in parts {
            let mut rest = Vec::new();
            match part {
                Part::Trigger(trigger) => found.push(Rc::clone(trigger)),
                Part::When(placed, inner) => {
                    if self.test(placed.element, placed.scope.frame).is_some() {
                        self.finish(inner, found);
                    }
                }
                Part::Element(element, scope) => self.element(element, scope, &mut rest),
                Part::Actions(placed) => self.actions(placed, &mut rest),
            }
            self.finish(&rest, found);
        }
    }

    /// Evaluates something, and tells whether the result has to wait for a page.
    fn attempt<T>(&mut self, code: impl FnOnce(&mut Machine<'p>) -> T) -> (T, bool) {
        let (result, read_page) = self.machine.watching_page(|machine| machine.compute(code));
        (result, read_page && self.machine.page.is_none())
    }

    fn nodes(&mut self, nodes: &'p [Node], scope: &Scope<'p>, out: &mut Vec<Part<'p>>) {
        for node in nodes {
            self.node(node, scope, out);
        }
    }

    fn node(&mut self, node: &'p Node, scope: &Scope<'p>, out: &mut Vec<Part<'p>>) {
        match node {
            Node::Element(element) => self.element(element, scope, out),
            Node::Dynamic(expr) => {
                let value = self.machine.compute(|machine| machine.eval(expr, scope.frame));
                self.markup(&value, scope, out);
            }
            Node::Text(_) | Node::Interpolation(_) => {}
        }
    }

    /// Renders what a render function gives.
    fn markup(&mut self, value: &Value<'p>, scope: &Scope<'p>, out: &mut Vec<Part<'p>>) {
        for leaf in self.machine.compute(|machine| machine.leaves(value)) {
            if let Value::Markup(element, frame) = leaf {
                self.element(element.0, &Scope { frame, ..scope.clone() }, out);
            }
        }
    }

    fn element(&mut self, element: &'p Element, scope: &Scope<'p>, out: &mut Vec<Part<'p>>) {
        self.machine.steps += 10;
        if self.depth > MAX_DEPTH || self.machine.steps > self.last_step {
            return;
        }
        let (turns, must_wait) = self.attempt(|machine| {
            let Some(repeat) = &element.repeat else { return vec![(scope.frame, None)] };
            let list = machine.eval(&repeat.over, scope.frame);
            let turns = machine.entries(&list).0.into_iter().map(|(key, item)| {
                let made_if =
                    item.objects().next().and_then(|id| machine.heap[id].assumptions.clone());
                (machine.turn(repeat, key, item, scope.frame), made_if)
            });
            turns.collect()
        });
        if must_wait {
            return out.push(Part::Element(element, scope.clone()));
        }
        self.depth += 1;
        for (frame, item_made_if) in turns {
            self.place(element, Scope { frame, ..scope.clone() }, item_made_if, out);
        }
        self.depth -= 1;
    }

    /// `None` if the element is not shown; else its undecided tests, and whether any needs a page.
    fn test(
        &mut self,
        element: &'p Element,
        frame: FrameId,
    ) -> Option<(Vec<(&'p Test, bool)>, bool)> {
        let (mut undecided, mut needs_page) = (Vec::new(), false);
        for (test, wanted) in &element.tests {
            match self.attempt(|machine| machine.eval(&test.expr, frame).truth()) {
                (_, true) => needs_page = true,
                (Some(truth), _) if truth != *wanted => return None,
                (Some(_), _) => {}
                (None, _) => undecided.push((&**test, *wanted)),
            }
        }
        Some((undecided, needs_page))
    }

    fn place(
        &mut self,
        element: &'p Element,
        scope: Scope<'p>,
        item_made_if: Assumptions<'p>,
        out: &mut Vec<Part<'p>>,
    ) {
        let Some((undecided, needs_page)) = self.test(element, scope.frame) else { return };
        let placed = Rc::new(Placed {
            element,
            scope,
            undecided,
            item_made_if,
            resolved_tag: OnceCell::new(),
            is_component: Cell::new(false),
            has_items: Cell::new(false),
            as_ancestor: OnceCell::new(),
        });
        if needs_page {
            let mut inner = Vec::new();
            self.content(&placed, &mut inner);
            out.push(Part::When(placed, inner));
        } else {
            self.content(&placed, out);
        }
    }

    fn content(&mut self, placed: &Rc<Placed<'p>>, out: &mut Vec<Part<'p>>) {
        if placed.element.kind == "slot" {
            return self.slot(placed, out);
        }
        let (definitions, must_wait) = self.resolve(placed);
        if must_wait && placed.element.repeat.is_none() {
            out.push(Part::Element(placed.element, placed.scope.clone()));
        } else if definitions.is_empty() {
            self.nodes(&placed.element.children, &placed.inside(), out);
            self.actions(placed, out);
        } else {
            placed.is_component.set(true);
            for definition in definitions {
                self.component(definition, Some(placed), out);
            }
        }
    }
}

impl<'p> Placed<'p> {
    fn kind(&self) -> &str {
        self.resolved_tag.get().unwrap_or(&self.element.kind)
    }

    /// The scope of its children.
    fn inside(self: &Rc<Self>) -> Scope<'p> {
        Scope { parent: Some(Rc::clone(self)), ..self.scope.clone() }
    }

    /// Itself, and then what it is inside.
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |it| it.scope.parent.as_deref())
    }
}
