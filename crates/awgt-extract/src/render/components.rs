//! Finds the component that a tag names, and renders it with its props, listeners and slots.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Part, Placed, Renderer, Scope};
use crate::eval::{Definition, Listening, Machine, ObjectId, Value, Wiring};
use crate::sources::{FileId, Sources};
use crate::syntax::ir::{Element, Expr, Name, Node, camel_case, capitalize, kebab_case};

/// How deep a component may nest in itself: enough for a menu.
const MAX_RECURSION: usize = 5;
const MAX_IDLE_TRIES: usize = 12;

/// The instance whose template an element is written in.
pub(super) struct Owner<'p> {
    definition: Definition,
    this: ObjectId,
    components: Vec<(Name, Value<'p>)>,
    /// The element that stands for it in its parent.
    pub usage: Option<Rc<Placed<'p>>>,
    rendered_slots: RefCell<Vec<Name>>,
}

impl Placed<'_> {
    /// Whether it is the root of its component, and so gets the attributes given to that.
    pub(super) fn is_root(&self) -> bool {
        let outer = self.lineage().skip(1).find(|it| it.kind() != "template");
        outer.map(std::ptr::from_ref) == self.scope.owner.usage.as_ref().map(Rc::as_ptr)
    }

    /// Whether the component gets no props but those written here, or forwarded from such a place.
    fn shows_all_props(&self) -> bool {
        let element = self.element;
        let forwards_shown = |spread: &Expr| {
            matches!(spread, Expr::Name(name) if name == "$attrs")
                && self.scope.owner.usage.as_ref().is_some_and(|it| it.shows_all_props())
        };
        (!self.is_root() || !element.spreads.is_empty())
            && element.spreads.iter().all(forwards_shown)
            && element.attributes.iter().all(|(name, _)| name != "is" && !name.starts_with('['))
            && element.listeners.iter().all(|it| !it.event.starts_with("update:"))
    }
}

impl<'p> Renderer<'_, 'p> {
    /// The project's components that an element may be, and whether that depends on the page.
    pub(super) fn resolve(&mut self, placed: &Placed<'p>) -> (Vec<Definition>, bool) {
        let Some(is) = placed.element.attribute("is") else {
            return (self.named(&placed.element.tag, &placed.element.kind, &placed.scope), false);
        };
        let ((value, mut definitions), must_wait) = self.attempt(|machine| {
            let value = machine.eval(is, placed.scope.frame);
            let definitions = machine.definitions(&value);
            (value, definitions)
        });
        for value in value.alternatives() {
            let tag = match value {
                Value::Text(tag) => tag.as_str(),
                Value::External(name) if placed.element.kind == "component" => name,
                _ => continue,
            };
            definitions.extend(self.named(tag, &kebab_case(tag), &placed.scope));
            placed.resolved_tag.get_or_init(|| kebab_case(tag));
        }
        (definitions, must_wait)
    }

    fn named(&mut self, tag: &str, kind: &str, scope: &Scope<'p>) -> Vec<Definition> {
        let owner = &scope.owner;
        let is_word = tag == kind && !tag.contains('-');
        if is_word && HTML_TAGS.split(' ').any(|html| html == tag) {
            return Vec::new();
        }
        let registered = owner.components.iter().rfind(|(name, _)| name == kind).map(|(_, it)| it);
        let registered = registered.or(self.machine.app.components.get(kind)).cloned();
        let found = self.machine.compute(|machine| {
            let camel = camel_case(tag);
            let mut names = [capitalize(&camel), camel].into_iter();
            let value =
                names.find_map(|name| machine.setup_binding(scope.frame, &name)).or(registered)?;
            Some(machine.definitions(&value))
        });
        found.unwrap_or_else(|| {
            let sources = self.machine.sources;
            let has_own_name =
                self.machine.compute(|machine| machine.names_itself(owner.definition, kind));
            let project = sources.project;
            let is_automatic = self.machine.app.has_unnamed_components
                || project.is_nuxt()
                || project.dependency("unplugin-vue-components").is_some();
            if has_own_name {
                return vec![owner.definition];
            }
            let index = self.by_file_name.get_or_init(|| index_components(sources));
            let file = index.get(kind.trim_start_matches("lazy-")).filter(|_| is_automatic);
            file.map(|file| Definition::File(*file)).into_iter().collect()
        })
    }

    pub(super) fn component(
        &mut self,
        definition: Definition,
        usage: Option<&Rc<Placed<'p>>>,
        out: &mut Vec<Part<'p>>,
    ) {
        let (first_part, promising) = (out.len(), self.promising);
        let listeners: Rc<[Listening]> = usage.map(|it| listeners(it)).unwrap_or_default();
        let mut rendered_slots = Vec::new();
        // Tables and forms repeat the same widgets by the thousand, and most never lead anywhere.
        let is_idle =
            self.idle_components.get(&definition).is_some_and(|&tries| tries >= MAX_IDLE_TRIES);
        if !usage.is_some_and(|it| is_idle && self.machine.skips_idle_work(it.scope.frame)) {
            rendered_slots = self.instance(definition, usage, &listeners, out);
            if out.len() == first_part && self.promising == promising {
                *self.idle_components.entry(definition).or_default() += 1;
            }
        }
        let Some(usage) = usage else { return };
        // What the component did not take up may reach the page in a way that was not followed.
        let is_silent = out.len() == first_part;
        for child in &usage.element.children {
            if !rendered_slots.iter().any(|name| name == slot_of(child)) {
                self.node(child, &usage.inside(), out);
            }
        }
        let unheard = listeners.iter().filter(|it| !it.has_fired.get()).map(|it| it.listener);
        self.own_actions(usage, &unheard.collect::<Vec<_>>(), is_silent, out);
    }

    /// Renders one instance, and gives the names of the slots that it rendered.
    fn instance(
        &mut self,
        definition: Definition,
        usage: Option<&Rc<Placed<'p>>>,
        listeners: &Rc<[Listening<'p>]>,
        out: &mut Vec<Part<'p>>,
    ) -> Vec<Name> {
        let props = usage.map(|it| self.props(it.element, it.scope.frame)).unwrap_or_default();
        if usage.is_some_and(|usage| self.is_too_deep(definition, usage, &props)) {
            return Vec::new();
        }
        let wiring = Wiring {
            listeners: Rc::clone(listeners),
            parent: usage.map(|it| it.scope.owner.this),
            has_all_props: usage.is_some_and(|it| it.shows_all_props()),
            pending: Vec::new(),
        };
        let (instance, _) =
            self.machine.watching_page(|it| it.instantiate(definition, props, wiring));
        Self::add_hooks(&instance.moves, out);
        let owner = Rc::new(Owner {
            definition,
            this: instance.this,
            components: instance.components,
            usage: usage.cloned(),
            rendered_slots: RefCell::default(),
        });
        let rendered = self.machine.compute(|machine| machine.leaves(&instance.rendered));
        let markup_frame = rendered
            .iter()
            .find_map(|it| if let Value::Markup(_, frame) = it { Some(*frame) } else { None });
        if let Some(frame) = instance.frame.or(markup_frame) {
            let module = &self.machine.file_of(frame).module;
            self.promising += usize::from(module.mentions_moves);
            let scope = Scope { frame, owner: Rc::clone(&owner), parent: usage.cloned() };
            if instance.frame.is_some() {
                self.nodes(&module.template, &scope, out);
            }
            self.markup(&Value::any(rendered), &scope, out);
        } else if usage.is_none() {
            // A root without markup of its own shows the components that it registers.
            let registered = Value::any(owner.components.iter().map(|(_, it)| it.clone()));
            for inner in self.machine.compute(|machine| machine.definitions(&registered)) {
                if matches!(inner, Definition::File(_)) {
                    self.component(inner, None, out);
                }
            }
        }
        owner.rendered_slots.take()
    }

    /// A component inside itself goes on only while it is given known data.
    fn is_too_deep(
        &mut self,
        definition: Definition,
        usage: &Placed<'p>,
        props: &[(Name, Value<'p>)],
    ) -> bool {
        let owners = std::iter::successors(Some(&usage.scope.owner), |it| {
            Some(&it.usage.as_ref()?.scope.owner)
        });
        match owners.filter(|owner| owner.definition == definition).count() {
            0 => false,
            1..MAX_RECURSION => self.machine.compute(|machine| {
                let props = machine.object(props.iter().cloned());
                !machine
                    .entries(&props)
                    .0
                    .iter()
                    .any(|(_, value)| matches!(value, Value::Object(_)))
            }),
            _ => true,
        }
    }

    pub(super) fn props(
        &mut self,
        element: &'p Element,
        frame: crate::eval::FrameId,
    ) -> Vec<(Name, Value<'p>)> {
        let mut props = Vec::new();
        for spread in &element.spreads {
            props.extend(self.machine.compute(|machine| {
                let object = machine.eval(spread, frame);
                machine.slots(&object)
            }));
        }
        props.extend(element.attributes.iter().map(|(name, expr)| match expr {
            Expr::Text(text) if text.is_empty() => (name.clone(), Value::Unknown),
            Expr::Text(text) => (name.clone(), Value::Text(text.clone())),
            _ => (name.clone(), Machine::thunk(expr, frame)),
        }));
        props
    }

    /// Renders what the parent gives for a `<slot>`, or else the slot's own content.
    pub(super) fn slot(&mut self, slot: &Rc<Placed<'p>>, out: &mut Vec<Part<'p>>) {
        let owner = &slot.scope.owner;
        let Some((usage, name, given)) = filling(slot.element, owner) else {
            return self.nodes(&slot.element.children, &slot.inside(), out);
        };
        owner.rendered_slots.borrow_mut().push(name.into());
        let props = self.props(slot.element, slot.scope.frame);
        for node in given {
            let own = if let Node::Element(element) = node { element.slot.as_ref() } else { None };
            let frame = self.machine.inner_frame(usage.scope.frame, None);
            if let Some((_, pattern)) = own.or(usage.element.slot.as_ref()) {
                self.machine.compute(|machine| {
                    let props = machine.partial_object(
                        props.iter().map(|(key, it)| (camel_case(key), it.clone())),
                    );
                    machine.bind(pattern, props, frame);
                });
            }
            self.node(
                node,
                &Scope {
                    frame,
                    owner: Rc::clone(&usage.scope.owner),
                    parent: Some(Rc::clone(slot)),
                },
                out,
            );
        }
    }
}

/// The element that fills a `<slot>`, the slot's name, and the nodes for it.
pub(super) fn filling<'o, 'p>(
    slot: &'p Element,
    owner: &'o Owner<'p>,
) -> Option<(&'o Rc<Placed<'p>>, &'p str, Vec<&'p Node>)> {
    let name = match slot.attribute("name") {
        Some(Expr::Text(name)) => name,
        Some(_) => return None,
        None => "default",
    };
    let usage = owner.usage.as_ref()?;
    let given: Vec<_> = usage.element.children.iter().filter(|it| slot_of(it) == name).collect();
    given.iter().any(|it| !is_blank(it)).then_some((usage, name, given))
}

pub(super) fn slot_of(node: &Node) -> &str {
    match node {
        Node::Element(element)
            if element.kind == "template" || element.attribute("slot").is_some() =>
        {
            element.slot.as_ref().map_or("default", |(name, _)| name)
        }
        _ => "default",
    }
}

pub(super) fn is_blank(node: &Node) -> bool {
    matches!(node, Node::Text(text) if text.trim().is_empty())
}

fn listeners<'p>(usage: &Placed<'p>) -> Rc<[Listening<'p>]> {
    let listening =
        |listener| Listening { listener, frame: usage.scope.frame, has_fired: Cell::new(false) };
    usage.element.listeners.iter().map(listening).collect()
}

/// The files under `components/`, by the names that automatic imports give them.
fn index_components(sources: &Sources) -> FxHashMap<Name, FileId> {
    let (mut index, mut short_names) = (FxHashMap::default(), Vec::new());
    for (file, path) in sources.all() {
        let Some((_, inner)) =
            path.strip_suffix(".vue").and_then(|it| it.split_once("components/"))
        else {
            continue;
        };
        let inner = inner.trim_end_matches(".client").trim_end_matches("/index");
        let words: Vec<Name> = inner.split('/').map(kebab_case).collect();
        // Nuxt puts the folders' names in front, unless the file's name repeats them.
        let full = words.iter().rev().fold(Name::default(), |name, folder| match name.as_str() {
            "" => folder.clone(),
            rest if rest.starts_with(folder.as_str()) => name,
            rest => [folder, "-", rest].concat().into(),
        });
        index.entry(full).or_insert(file);
        short_names.extend(words.last().map(|name| (name.clone(), file)));
    }
    for (name, file) in short_names {
        index.entry(name).or_insert(file);
    }
    index
}

const HTML_TAGS: &str = "div span template a p i li ul button img input label h1 h2 h3 h4 h5 h6 td tr th table \
    tbody thead form select option textarea b strong em small br hr ol nav header footer main aside section \
    article menu dialog link code pre svg path video audio details summary time";
