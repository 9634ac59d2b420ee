//! Objects and variables, and the rule by which a write replaces a value or only adds to it.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Machine, Value};
use crate::sources::{File, Site};
use crate::syntax::ir::{Name, Test, Var};

const MAX_ITEMS: usize = 20_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ObjectId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FrameId(usize);

/// A stretch of code that runs whole or not at all. A write replaces the old value only in the
/// region that made its target; anywhere else it may not happen, so both values remain.
pub(super) type Region = usize;

/// The undecided tests that the running code depends on, the innermost first.
pub(crate) type Assumptions<'p> = Option<Rc<Assumption<'p>>>;

#[derive(Debug)]
pub(crate) struct Assumption<'p> {
    pub test: &'p Test,
    /// What the test is compared with, in a `switch`.
    pub case: Option<&'p Test>,
    pub holds: bool,
    pub outer: Assumptions<'p>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Plain,
    Array,
    /// Its entries are kept as properties.
    Map,
    /// A ref or a computed value, which templates and reactive objects unwrap.
    Ref,
    /// Reactive state, which code that is never evaluated may write to.
    State,
    /// A component's `this`.
    Instance,
}

#[derive(Debug, Default)]
pub(crate) struct Object<'p> {
    pub kind: Kind,
    pub properties: IndexMap<Name, Value<'p>, FxBuildHasher>,
    pub items: Vec<Value<'p>>,
    /// It may have other properties, or lack some of its items.
    pub is_inexact: bool,
    /// It outlives a page: a module or a store made it.
    pub is_shared: bool,
    /// The literal that it, or what it is a copy of, was made by.
    pub site: Site,
    pub assumptions: Assumptions<'p>,
    pub(super) region: Region,
}

pub(super) struct Frame<'p> {
    pub file: &'p File,
    pub parent: Option<FrameId>,
    pub this: Value<'p>,
    pub variables: Vec<(Var, Value<'p>)>,
    /// Names in it are those of a template.
    pub is_template: bool,
    pub region: Region,
}

/// How to take a write back.
pub(super) enum Undo<'p> {
    Property(ObjectId, Name, Option<Value<'p>>),
    Items(ObjectId, usize, bool),
    Variable(FrameId, usize, Value<'p>),
}

/// The writes of a handler that is being tried out.
pub(super) struct Journal<'p> {
    /// Objects from here on are the handler's own.
    pub first_new: ObjectId,
    pub first_frame: usize,
    /// What the handler is certain to run. There, even state takes the value that it is given.
    pub region: Region,
    pub undo: Vec<Undo<'p>>,
    pub shared_writes: Vec<(ObjectId, Name, Value<'p>)>,
}

#[derive(Default)]
pub(crate) struct Heap<'p> {
    objects: Vec<Object<'p>>,
    frames: Vec<Frame<'p>>,
    /// Frames before this one may be referred to by a closure or a module.
    pinned: usize,
}

impl Heap<'_> {
    pub(super) fn frame_count(&self) -> usize {
        self.frames.len()
    }

    pub(super) fn next_object(&self) -> ObjectId {
        ObjectId(self.objects.len())
    }
}

impl<'p> std::ops::Index<ObjectId> for Heap<'p> {
    type Output = Object<'p>;

    fn index(&self, id: ObjectId) -> &Object<'p> {
        &self.objects[id.0]
    }
}

impl std::ops::IndexMut<ObjectId> for Heap<'_> {
    fn index_mut(&mut self, id: ObjectId) -> &mut Self::Output {
        &mut self.objects[id.0]
    }
}

impl<'p> Machine<'p> {
    pub(crate) fn allocate(&mut self, kind: Kind) -> ObjectId {
        self.heap.objects.push(Object {
            kind,
            is_shared: self.run.is_loading,
            site: self.run.site,
            assumptions: self.run.assumptions.clone(),
            region: self.run.region,
            ..Object::default()
        });
        ObjectId(self.heap.objects.len() - 1)
    }

    pub(crate) fn array(&mut self, mut items: Vec<Value<'p>>, is_inexact: bool) -> Value<'p> {
        self.spend(items.len() / 8);
        items.truncate(MAX_ITEMS);
        let id = self.allocate(Kind::Array);
        self.heap[id].items = items;
        self.heap[id].is_inexact = is_inexact;
        Value::Object(id)
    }

    pub(crate) fn object<K: Into<Name>>(
        &mut self,
        properties: impl IntoIterator<Item = (K, Value<'p>)>,
    ) -> Value<'p> {
        let id = self.allocate(Kind::Plain);
        self.heap[id].properties.extend(properties.into_iter().map(|(key, it)| (key.into(), it)));
        Value::Object(id)
    }

    /// An object that has other properties too.
    pub(crate) fn partial_object<K: Into<Name>>(
        &mut self,
        properties: impl IntoIterator<Item = (K, Value<'p>)>,
    ) -> Value<'p> {
        let object = self.object(properties);
        object.objects().for_each(|id| self.heap[id].is_inexact = true);
        object
    }

    /// Sets a property outright, as building an object does.
    pub(crate) fn define(&mut self, object: ObjectId, key: impl Into<Name>, value: Value<'p>) {
        self.heap[object].properties.insert(key.into(), value);
    }

    /// Assigns to a property, as code does.
    pub(super) fn write(&mut self, id: ObjectId, key: &str, value: Value<'p>) {
        let object = &mut self.heap[id];
        let old = object.properties.get(key).cloned();
        let is_state = matches!(object.kind, Kind::Ref | Kind::State | Kind::Instance);
        if let Some(journal) = self.run.journal.as_mut().filter(|it| id < it.first_new) {
            journal.undo.push(Undo::Property(id, key.into(), old.clone()));
            if is_state && object.is_shared {
                journal.shared_writes.push((id, key.into(), value.clone()));
            }
        }
        let is_certain = self.run.journal.as_ref().is_some_and(|it| it.region == self.run.region);
        let value = match old {
            _ if is_certain => value,
            // An instance's own field, unlike its data, is not shown before it is filled.
            Some(Value::Nullish) if object.kind == Kind::Instance => value,
            Some(old) if is_state || object.region != self.run.region => old.or(value),
            _ => value,
        };
        let is_changed = object.properties.insert(key.into(), value.clone()) != Some(value);
        if is_state && is_changed {
            self.regions += 1;
            self.epoch = self.regions;
        }
    }

    pub(super) fn append(&mut self, id: ObjectId, items: &[Value<'p>], is_inexact: bool) {
        let array = &mut self.heap[id];
        if let Some(journal) = self.run.journal.as_mut().filter(|it| id < it.first_new) {
            journal.undo.push(Undo::Items(id, array.items.len(), array.is_inexact));
        }
        array.is_inexact |= is_inexact || array.region != self.run.region;
        let room = MAX_ITEMS.saturating_sub(array.items.len());
        array.items.extend(items.iter().take(room).cloned());
    }

    pub(super) fn roll_back(&mut self, undo: Vec<Undo<'p>>) {
        for step in undo.into_iter().rev() {
            match step {
                Undo::Property(id, key, Some(old)) => self.define(id, key, old),
                Undo::Property(id, key, None) => drop(self.heap[id].properties.shift_remove(&key)),
                Undo::Items(id, length, is_inexact) => {
                    self.heap[id].items.truncate(length);
                    self.heap[id].is_inexact = is_inexact;
                }
                Undo::Variable(id, slot, old) => self.heap.frames[id.0].variables[slot].1 = old,
            }
        }
    }

    pub(super) fn frame(&self, id: FrameId) -> &Frame<'p> {
        &self.heap.frames[id.0]
    }

    pub(crate) fn file_of(&self, frame: FrameId) -> &'p File {
        self.frame(frame).file
    }

    pub(super) fn root_frame(&mut self, file: &'p File) -> FrameId {
        let (variables, region) = (Vec::new(), self.run.region);
        let this = Value::Unknown;
        self.heap.frames.push(Frame {
            file,
            parent: None,
            this,
            variables,
            is_template: false,
            region,
        });
        FrameId(self.heap.frames.len() - 1)
    }

    /// A scope inside `parent`, with a `this` of its own if one is given.
    pub(crate) fn inner_frame(&mut self, parent: FrameId, this: Option<Value<'p>>) -> FrameId {
        let outer = self.frame(parent);
        self.heap.frames.push(Frame {
            file: outer.file,
            parent: Some(parent),
            this: this.unwrap_or_else(|| outer.this.clone()),
            variables: Vec::new(),
            is_template: outer.is_template,
            region: self.run.region,
        });
        FrameId(self.heap.frames.len() - 1)
    }

    pub(super) fn template_frame(&mut self, parent: FrameId, instance: ObjectId) -> FrameId {
        let frame = self.inner_frame(parent, Some(Value::Object(instance)));
        self.heap.frames[frame.0].is_template = true;
        frame
    }

    /// Keeps a frame for as long as the machine lives.
    pub(super) fn pin(&mut self, frame: FrameId) -> FrameId {
        self.heap.pinned = self.heap.pinned.max(frame.0 + 1);
        frame
    }

    /// Frees the frame of a call that has ended, and later ones, unless they are pinned.
    pub(super) fn release(&mut self, frame: FrameId) {
        self.heap.frames.truncate(frame.0.max(self.heap.pinned));
    }

    pub(super) fn declare(&mut self, frame: FrameId, variable: Var, value: Value<'p>) {
        self.heap.frames[frame.0].variables.push((variable, value));
    }

    fn locate(&self, mut id: FrameId, variable: Var) -> Option<(FrameId, usize)> {
        loop {
            let frame = self.frame(id);
            match frame.variables.iter().rposition(|(known, _)| *known == variable) {
                Some(slot) => return Some((id, slot)),
                None => id = frame.parent?,
            }
        }
    }

    pub(super) fn variable(&self, frame: FrameId, variable: Var) -> Option<Value<'p>> {
        let (id, slot) = self.locate(frame, variable)?;
        Some(self.frame(id).variables[slot].1.clone())
    }

    pub(super) fn reassign(&mut self, frame: FrameId, variable: Var, value: Value<'p>) {
        let Some((id, slot)) = self.locate(frame, variable) else { return };
        let frame = &mut self.heap.frames[id.0];
        let old = std::mem::take(&mut frame.variables[slot].1);
        if let Some(journal) = self.run.journal.as_mut().filter(|it| id.0 < it.first_frame) {
            journal.undo.push(Undo::Variable(id, slot, old.clone()));
        }
        frame.variables[slot].1 =
            if frame.region == self.run.region { value } else { old.or(value) };
    }
}
