//! Makes an instance of a component, as Vue would: props, setup, data, methods and hooks.

use std::cell::Cell;
use std::rc::Rc;

use super::{
    Code, Derived, FrameId, Kind, Machine, Move, Native, ObjectId, SHORT_RUN, Value, argument,
};
use crate::project::{file_name, without_extension};
use crate::sources::FileId;
use crate::syntax::ir::{Expr, Listener, Name, Statement, camel_case, kebab_case};

const HOOKS: [&str; 5] = ["created", "beforeMount", "mounted", "activated", "fetch"];
const MAX_MIXINS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Definition {
    File(FileId),
    Options(ObjectId),
}

/// A listener that a parent puts on a component.
pub(crate) struct Listening<'p> {
    pub listener: &'p Listener,
    pub frame: FrameId,
    /// The component was seen to emit the event.
    pub has_fired: Cell<bool>,
}

/// How an instance is tied to its parent.
pub(crate) struct Wiring<'p> {
    pub listeners: Rc<[Listening<'p>]>,
    pub parent: Option<ObjectId>,
    /// No route, `v-model` or `v-bind` passes props that the template does not show.
    pub has_all_props: bool,
    /// What is to run once it is set up, and whether that is a hook and so certain to run.
    pub pending: Vec<(Value<'p>, bool)>,
}

pub(crate) struct Instance<'p> {
    pub this: ObjectId,
    /// The scope of its template, if it has a file of its own.
    pub frame: Option<FrameId>,
    /// What its render function gives, if it has one.
    pub rendered: Value<'p>,
    /// Its local components, by name in kebab case.
    pub components: Vec<(Name, Value<'p>)>,
    /// The moves that its hooks make.
    pub moves: Vec<Move<'p>>,
}

impl<'p> Machine<'p> {
    /// The components that a value stands for: a module, a lazy loader or options.
    pub(crate) fn definitions(&mut self, value: &Value<'p>) -> Vec<Definition> {
        let mut found = Vec::new();
        for value in value.alternatives() {
            let inner = match value {
                Value::Component(file) => {
                    found.push(Definition::File(*file));
                    continue;
                }
                Value::Module(file) => self.export(*file, "default").unwrap_or_default(),
                Value::Object(id) => {
                    let properties = &self.heap[*id].properties;
                    let Some(loader) = properties.get("loader").or(properties.get("component"))
                    else {
                        found.push(Definition::Options(*id));
                        continue;
                    };
                    loader.clone()
                }
                loader if loader.is_function() => {
                    let (resolved, returned) = self.settle(loader);
                    Value::any(resolved).or(returned)
                }
                _ => continue,
            };
            found.extend(self.step(|machine| machine.definitions(&inner)));
        }
        found
    }

    pub(crate) fn instantiate(
        &mut self,
        definition: Definition,
        props: Vec<(Name, Value<'p>)>,
        wiring: Wiring<'p>,
    ) -> Instance<'p> {
        let mut instance = self.compute(|machine| {
            let this = machine.allocate(Kind::Instance);
            machine.instances.insert(this, wiring);
            machine.run.instance = Some(this);
            let given =
                machine.partial_object(props.into_iter().map(|(key, it)| (camel_case(&key), it)));
            machine.define(this, "$attrs", given);
            let props = machine.allocate(Kind::State);
            machine.define(this, "$props", Value::Object(props));
            machine.set_up(this, definition)
        });
        let pending =
            self.instances.get_mut(&instance.this).map(|it| std::mem::take(&mut it.pending));
        for (callback, is_hook) in pending.unwrap_or_default() {
            let (_, moves) =
                self.run(SHORT_RUN, |it| it.call(&callback, &Value::Object(instance.this), &[]));
            instance.moves.extend(moves.into_iter().filter(|_| is_hook));
        }
        if instance.rendered.is_function() {
            let (render, this) = (instance.rendered, Value::Object(instance.this));
            instance.rendered =
                self.compute(|it| it.call(&render, &this, &[Value::Unknown, Value::Unknown]));
        }
        instance
    }

    fn set_up(&mut self, this: ObjectId, definition: Definition) -> Instance<'p> {
        let (file, options) = match definition {
            Definition::File(file) => (Some(file), self.options_of(file)),
            Definition::Options(id) => (None, Value::Object(id)),
        };
        let mut instance = Instance {
            this,
            frame: None,
            rendered: Value::Nullish,
            components: Vec::new(),
            moves: Vec::new(),
        };
        let mut layers = Vec::new();
        for options in self.app.mixins.clone().into_iter().chain([options]) {
            self.collect_layers(options, &mut layers);
        }
        // Data is made last, since it may use the methods and props of any layer.
        for layer in &layers {
            self.add_members(layer, &mut instance);
        }
        for layer in &layers {
            self.add_state(layer, &mut instance);
        }
        if let Some(file) = file {
            let module = self.module(file);
            let scope = self.inner_frame(module, None);
            self.block(self.sources.get(file).module.setup.as_deref().unwrap_or_default(), scope);
            instance.frame = Some(self.template_frame(scope, this));
        }
        instance
    }

    /// Options, after those that they extend or mix in.
    fn collect_layers(&mut self, options: Value<'p>, layers: &mut Vec<Value<'p>>) {
        let options =
            if let Value::Component(file) = options { self.options_of(file) } else { options };
        if !matches!(options, Value::Object(_)) || layers.len() > MAX_MIXINS {
            return;
        }
        let (base, mixins) = (self.get(&options, "extends"), self.get(&options, "mixins"));
        for inner in [base].into_iter().chain(self.items(&mixins).0) {
            self.step(|machine| machine.collect_layers(inner, layers));
        }
        layers.push(options);
    }

    fn add_members(&mut self, options: &Value<'p>, instance: &mut Instance<'p>) {
        let (id, this) = (instance.this, Value::Object(instance.this));
        let props = self.get(options, "props");
        self.declare_props(id, &props);
        for (name, method) in self.section(options, "methods") {
            self.define(id, name, method.bound(this.clone(), Vec::new()));
        }
        for (name, computed) in self.section(options, "computed") {
            let getter = self.getter_from(&computed, &this);
            self.define(id, name, getter);
        }
        let injected = self.get(options, "inject");
        for name in self.items(&injected).0.iter().filter_map(Value::as_key) {
            self.define(id, name.clone(), self.inject(&name));
        }
        let components = self.section(options, "components").into_iter();
        instance.components.extend(components.map(|(name, it)| (kebab_case(&name), it)));
    }

    fn add_state(&mut self, options: &Value<'p>, instance: &mut Instance<'p>) {
        let (id, this) = (instance.this, Value::Object(instance.this));
        let option = |machine: &mut Self, key: &str| {
            Some(machine.get(options, key)).filter(Value::is_function)
        };
        if let Some(setup) = option(self, "setup") {
            let context = self.partial_object([
                ("emit", Value::Native(Native::Emit(id))),
                ("root", this.clone()),
            ]);
            let props = self.get(&this, "$props");
            match self.call(&setup, &Value::Unknown, &[props, context]) {
                render if render.is_function() => instance.rendered = render,
                bindings => self.spread(id, &bindings),
            }
        }
        // The members of a class component are its data, methods and hooks at once.
        let class = option(self, "prototype");
        for data in class.iter().cloned().chain(option(self, "data")) {
            let data = self.call(&data, &this, std::slice::from_ref(&this));
            self.adopt_state(id, &data);
        }
        if class.is_some() {
            for (name, method) in
                self.slots(&this).into_iter().filter(|it| matches!(it.1, Value::Closure(..)))
            {
                self.define(id, name, method.bound(this.clone(), Vec::new()));
            }
        }
        if let Some(provide) = option(self, "provide") {
            let provided = self.call(&provide, &this, &[]);
            self.slots(&provided).into_iter().for_each(|(key, value)| self.provide(key, value));
        }
        for hook in HOOKS {
            let hook = self.get(if class.is_some() { &this } else { options }, hook);
            self.later(hook, true);
        }
        for (source, watcher) in self.section(options, "watch") {
            let handler =
                if watcher.is_function() { watcher } else { self.get(&watcher, "handler") };
            let seen = source.split('.').fold(this.clone(), |value, key| self.get(&value, key));
            if handler.is_function() {
                self.later(handler.bound(this.clone(), vec![seen, Value::Unknown]), false);
            }
        }
        instance.rendered = option(self, "render").unwrap_or(instance.rendered.clone());
    }

    /// Runs a hook or a watcher once the instance is set up.
    pub(super) fn later(&mut self, callback: Value<'p>, is_hook: bool) -> Value<'p> {
        let wiring = self.run.instance.and_then(|id| self.instances.get_mut(&id));
        if let Some(wiring) = wiring.filter(|_| callback.is_function()) {
            wiring.pending.push((callback, is_hook));
        }
        Value::Unknown
    }

    /// Gives each declared prop what the parent passes, or else its default.
    fn declare_props(&mut self, this: ObjectId, declared: &Value<'p>) -> Value<'p> {
        let (given, props) =
            (self.get(&Value::Object(this), "$attrs"), self.get(&Value::Object(this), "$props"));
        let mut slots = self.slots(&given);
        let has_all = self.instances.get(&this).is_some_and(|it| it.has_all_props);
        for (key, options) in self.entries(declared).0 {
            let Some(name) = key.as_str().or(options.as_str()).map(camel_case) else { continue };
            if slots.iter().all(|(key, _)| *key != name) {
                let default = match self.get(&options, "default") {
                    make if make.is_function() => {
                        Value::from(Derived::Getter { get: make, set: None })
                    }
                    _ if !matches!(options, Value::Object(_)) => Value::Nullish,
                    default => default,
                };
                slots.push((name, if has_all { default } else { default.or(Value::Unknown) }));
            }
        }
        for (name, slot) in slots {
            props.objects().for_each(|id| self.define(id, name.clone(), slot.clone()));
            if self.heap[this].properties.get(&name).is_none_or(|it| *it == Value::Unknown) {
                self.define(this, name, slot);
            }
        }
        props
    }

    /// The functions that only work while an instance is being set up.
    pub(super) fn setup_function(
        &mut self,
        name: &str,
        arguments: &[Value<'p>],
    ) -> Option<Value<'p>> {
        let id = self.run.instance?;
        let this = Value::Object(id);
        Some(match name {
            "defineProps" => self.declare_props(id, argument(arguments, 0)),
            "withDefaults" => {
                let defaults = self.slots(argument(arguments, 1)).into_iter();
                let declared: Vec<_> =
                    defaults.map(|(key, it)| (key, self.object([("default", it)]))).collect();
                let declared = self.object(declared);
                self.declare_props(id, &declared)
            }
            "defineEmits" => Value::Native(Native::Emit(id)),
            "defineExpose" => {
                self.spread(id, argument(arguments, 0));
                Value::Nullish
            }
            "defineOptions" | "definePageMeta" | "definePage" => Value::Nullish,
            "useAttrs" => self.get(&this, "$attrs"),
            "getCurrentInstance" => {
                let (app, emit) = (Value::Native(Native::App), Value::Native(Native::Emit(id)));
                self.partial_object([
                    ("proxy", this.clone()),
                    ("ctx", this),
                    ("appContext", app),
                    ("emit", emit),
                ])
            }
            _ => return None,
        })
    }

    pub(super) fn instance_property(&mut self, id: ObjectId, key: &str) -> Value<'p> {
        match key {
            "$emit" => Value::Native(Native::Emit(id)),
            "$parent" => self
                .instances
                .get(&id)
                .and_then(|it| it.parent)
                .map(Value::Object)
                .unwrap_or_default(),
            _ => {
                let global = self.heap[self.app.globals].properties.get(key).cloned();
                self.conventional(key).or(global).unwrap_or_default()
            }
        }
    }

    pub(super) fn emit(&mut self, instance: ObjectId, event: &Value<'p>, arguments: &[Value<'p>]) {
        let Some(listeners) = self.instances.get(&instance).map(|it| Rc::clone(&it.listeners))
        else {
            return;
        };
        for event in event.strings().map(kebab_case) {
            for listening in listeners.iter().filter(|it| it.listener.event == event) {
                listening.has_fired.set(true);
                self.fire(listening.listener, listening.frame, arguments);
            }
        }
    }

    pub(crate) fn fire(&mut self, listener: &'p Listener, frame: FrameId, arguments: &[Value<'p>]) {
        let handler = self.eval(&listener.handler, frame);
        let this = match &listener.handler {
            Expr::Member(member) => self.eval(&member.0, frame),
            _ => Value::Unknown,
        };
        self.call(&handler, &this, arguments);
    }

    /// The elements and texts in what a render function gives: lists, and slots as functions.
    pub(crate) fn leaves(&mut self, value: &Value<'p>) -> Vec<Value<'p>> {
        let mut leaves = Vec::new();
        for value in value.alternatives() {
            let inner = match value {
                Value::Closure(..) => vec![self.call(value, &Value::Unknown, &[Value::Unknown])],
                Value::Object(id) if self.heap[*id].kind == Kind::Array => self.items(value).0,
                Value::Object(_) => self
                    .slots(value)
                    .into_iter()
                    .map(|it| it.1)
                    .filter(Value::is_function)
                    .collect(),
                _ => {
                    leaves.push(value.clone());
                    continue;
                }
            };
            for inner in inner {
                leaves.extend(self.step(|machine| machine.leaves(&inner)));
            }
        }
        leaves
    }

    /// A prop that is evaluated only if the component reads it.
    pub(crate) fn thunk(expr: &'p Expr, frame: FrameId) -> Value<'p> {
        Derived::Thunk(Code(expr), frame).into()
    }

    /// What a page passes to `definePageMeta` or `definePage`, or has in a `<route>` block.
    pub(crate) fn page_macro(&mut self, file: FileId) -> Option<Value<'p>> {
        let module = &self.sources.get(file).module;
        let options = module.setup.iter().flatten().find_map(|statement| match statement {
            Statement::Expr(Expr::Call(call)) => match &call.callee {
                Expr::Name(name) if name.starts_with("definePage") => call.arguments.first(),
                _ => None,
            },
            _ => None,
        });
        let (options, frame) = (options.or(module.route.as_ref())?, self.module(file));
        Some(self.eval(options, frame))
    }

    /// Whether a component's file or its `name` option gives it this name.
    pub(crate) fn names_itself(&mut self, definition: Definition, kind: &str) -> bool {
        let options = match definition {
            Definition::File(file)
                if kebab_case(without_extension(file_name(self.sources.path(file)))) == kind =>
            {
                return true;
            }
            Definition::File(file) => self.options_of(file),
            Definition::Options(id) => Value::Object(id),
        };
        self.get(&options, "name").as_str().is_some_and(|name| kebab_case(name) == kind)
    }

    /// A component by the name that a template gives it in `<script setup>`.
    pub(crate) fn setup_binding(&mut self, frame: FrameId, name: &str) -> Option<Value<'p>> {
        let binding = self.file_of(frame).module.top_level.get(name)?;
        let value = self.eval(binding, frame);
        Some(self.unwrap_ref(&value))
    }
}
