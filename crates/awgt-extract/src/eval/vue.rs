//! Stands in for Vue's app, its reactivity and its composition functions, and for vue-i18n.

use awgt_graph::UNKNOWN;
use rustc_hash::FxHashMap;

use super::{Derived, Kind, Machine, Native, ObjectId, Value, argument};
use crate::syntax::ir::{Name, kebab_case};

/// What the app registered with Vue.
#[derive(Default)]
pub(crate) struct App<'p> {
    pub roots: Vec<Value<'p>>,
    /// By name in kebab case.
    pub components: FxHashMap<Name, Value<'p>>,
    /// Some component was registered under a name that is not known.
    pub has_unnamed_components: bool,
    /// Tables of messages, the likeliest language first.
    pub messages: Vec<Value<'p>>,
    pub(super) mixins: Vec<Value<'p>>,
    /// `Vue.prototype`, or `globalProperties`.
    pub(super) globals: ObjectId,
    provided: FxHashMap<Name, Value<'p>>,
    /// The listeners of every event bus, by event.
    subscribers: FxHashMap<Name, Vec<Value<'p>>>,
}

impl<'p> Machine<'p> {
    /// Names that mean the same on any object that the evaluator does not know.
    pub(super) fn conventional(&mut self, key: &str) -> Option<Value<'p>> {
        Some(match key {
            "$router" | "router" => Value::Native(Native::Router),
            "$route" => Value::Native(Native::Route),
            "$store" => Value::Object(self.stores.vuex),
            "$t" | "$tc" | "t" => Value::Native(Native::Translate),
            _ => return None,
        })
    }

    /// Methods that mean the same on any such object: those of an event bus.
    pub(super) fn conventional_method(
        &mut self,
        receiver: &Value<'p>,
        name: &str,
        arguments: &[Value<'p>],
    ) -> Option<Value<'p>> {
        let (first, rest) = arguments.split_first()?;
        match name {
            "$on" | "on" => {
                let subscribers = self.app.subscribers.entry(first.as_key()?).or_default();
                // One instance of a component speaks for the others.
                let code = |it: &Value<'p>| {
                    if let Value::Closure(code, _) = it { Some(*code) } else { None }
                };
                subscribers.retain(|it| code(it) != rest.first().and_then(code));
                subscribers.extend(rest.first().cloned());
            }
            "$emit" | "emit" => {
                for subscriber in self.app.subscribers.get(&first.as_key()?)?.clone() {
                    self.maybe(|machine| machine.call(&subscriber, &Value::Unknown, rest));
                }
            }
            "$off" | "off" | "addEventListener" | "removeEventListener" | "$watch" => {}
            "$set" => self.set(first, argument(rest, 0).as_key().as_deref(), argument(rest, 1)),
            "$patch" if first.is_function() => {
                drop(self.call(first, receiver, std::slice::from_ref(receiver)));
            }
            "$patch" => {
                drop(self.call_external("Object.assign", &[receiver.clone(), first.clone()]));
            }
            "$nextTick" => drop(self.call(first, receiver, &[])),
            _ => return None,
        }
        Some(Value::Unknown)
    }

    pub(super) fn create_app(&mut self, root: &Value<'p>) -> Value<'p> {
        // `new Vue()` without anything to show is an event bus.
        let shows = |key| root.objects().any(|id| self.heap[id].properties.contains_key(key));
        if matches!(root, Value::Component(_))
            || ["render", "components", "setup", "extends"].into_iter().any(shows)
        {
            self.app.roots.push(root.clone());
        }
        Value::Native(Native::App)
    }

    pub(super) fn app_property(&mut self, key: &str) -> Value<'p> {
        match key {
            "prototype" | "globalProperties" => Value::Object(self.app.globals),
            "config" | "vueApp" => Value::Native(Native::App),
            _ => self.external(key),
        }
    }

    pub(super) fn app_method(&mut self, name: &str, arguments: &[Value<'p>]) -> Option<Value<'p>> {
        let (first, app) = (argument(arguments, 0), Value::Native(Native::App));
        match (name, arguments) {
            ("component", [name, component]) => match name.as_str() {
                Some(name) => drop(self.app.components.insert(kebab_case(name), component.clone())),
                None => self.app.has_unnamed_components = true,
            },
            ("use", [plugin, options @ ..]) if !plugin.is_unknown() => {
                let install =
                    if plugin.is_function() { plugin.clone() } else { self.get(plugin, "install") };
                self.call(&install, plugin, &[std::slice::from_ref(&app), options].concat());
            }
            ("mixin", _) => self.app.mixins.push(first.clone()),
            ("extend", _) => return Some(first.clone()),
            ("provide", _) => drop(self.vue_function(name, arguments)),
            ("use" | "mount" | "$mount" | "directive" | "filter", _) => {}
            _ => return None,
        }
        Some(app)
    }

    pub(super) fn vue_function(
        &mut self,
        name: &str,
        arguments: &[Value<'p>],
    ) -> Option<Value<'p>> {
        let (first, second) = (argument(arguments, 0), argument(arguments, 1));
        Some(match name {
            "createApp" | "createSSRApp" | "ViteSSG" => self.create_app(first),
            "defineComponent" if first.is_function() => self.object([("setup", first.clone())]),
            "defineComponent"
            | "defineNuxtComponent"
            | "defineAsyncComponent"
            | "markRaw"
            | "toRaw"
            | "readonly"
            | "defineConfig"
            | "defineNuxtConfig"
            | "defineNuxtRouteMiddleware"
            | "defineNuxtPlugin"
            | "route"
            | "defineRouter"
            | "boot"
            | "defineBoot"
            | "store"
            | "configure"
            | "resolveComponent" => first.clone(),
            "ref" | "shallowRef" => self.new_ref(first),
            "useState" | "useStorage" | "useLocalStorage" | "useSessionStorage" => {
                let initial = if second.is_function() {
                    self.call(second, &Value::Unknown, &[])
                } else {
                    second.clone()
                };
                self.new_ref(&initial)
            }
            "reactive" | "shallowReactive" | "observable" => {
                first.objects().for_each(|id| self.make_state(id));
                first.clone()
            }
            "computed" => {
                let getter = self.getter_from(first, &Value::Unknown);
                self.ref_to(getter)
            }
            "unref" | "toValue" => self.unwrap_ref(first),
            "toRef" => self.ref_into(first, second.as_str()?),
            "toRefs" | "storeToRefs" => {
                let keys = self.slots(first).into_iter();
                let refs: Vec<_> =
                    keys.map(|(key, _)| (key.clone(), self.ref_into(first, &key))).collect();
                self.partial_object(refs)
            }
            "provide" => {
                self.provide(first.as_key()?, second.clone());
                Value::Nullish
            }
            "inject" => self.inject(&first.as_key()?),
            "Symbol" => Value::text(format!("symbol {:?}", self.run.site)),
            "watch" => {
                // It may fire at any time, so what it stores is there to be shown.
                let seen = if first.is_function() {
                    self.call(first, &Value::Unknown, &[])
                } else {
                    self.unwrap_ref(first)
                };
                self.later(second.clone().bound(Value::Unknown, vec![seen, Value::Unknown]), false)
            }
            "onMounted" | "onBeforeMount" | "onActivated" | "watchEffect" => {
                self.later(first.clone(), true)
            }
            "onUnmounted"
            | "onBeforeUnmount"
            | "onDeactivated"
            | "onBeforeRouteLeave"
            | "onBeforeRouteUpdate" => Value::Nullish,
            "createI18n" | "VueI18n" => {
                self.add_messages(first);
                Value::External("i18n".into())
            }
            _ => return self.setup_function(name, arguments),
        })
    }

    pub(super) fn provide(&mut self, key: Name, value: Value<'p>) {
        self.app.provided.insert(key, value);
    }

    pub(super) fn inject(&self, key: &str) -> Value<'p> {
        self.app.provided.get(key).cloned().unwrap_or_default()
    }

    fn new_ref(&mut self, initial: &Value<'p>) -> Value<'p> {
        let value = self.unwrap_ref(initial);
        let value = self.widen(value);
        self.ref_to(value)
    }

    fn ref_to(&mut self, slot: Value<'p>) -> Value<'p> {
        let id = self.allocate(Kind::Ref);
        self.define(id, "value", slot);
        Value::Object(id)
    }

    fn ref_into(&mut self, object: &Value<'p>, key: &str) -> Value<'p> {
        self.ref_to(Value::from(Derived::Reader(object.clone(), key.into())).getter())
    }

    /// From a function, or from `{ get, set }`.
    pub(super) fn getter_from(&mut self, definition: &Value<'p>, this: &Value<'p>) -> Value<'p> {
        let (get, set) = match definition {
            Value::Object(_) => (self.get(definition, "get"), Some(self.get(definition, "set"))),
            _ => (definition.clone(), None),
        };
        Derived::Getter { get: get.bound(this.clone(), vec![this.clone()]), set }.into()
    }

    /// State starts with this value, and may come to hold any other.
    fn widen(&mut self, value: Value<'p>) -> Value<'p> {
        match value {
            Value::Object(id) if self.heap[id].kind == Kind::Ref => return value,
            Value::Object(id) if self.heap[id].region == self.run.region => self.make_state(id),
            Value::Closure(..) | Value::Derived(_) | Value::Native(_) => return value,
            _ => {}
        }
        value.or(Value::Unknown)
    }

    fn make_state(&mut self, id: ObjectId) {
        let object = &mut self.heap[id];
        if object.kind == Kind::Array {
            // Items stay as they are: a list of constants is a menu. An empty one is yet to be filled.
            object.is_inexact |= object.items.is_empty();
            object.items.extend(object.items.is_empty().then_some(Value::Unknown));
        } else if object.kind == Kind::Plain {
            object.kind = Kind::State;
            self.step(|machine| machine.adopt_state(id, &Value::Object(id)));
        }
    }

    pub(super) fn adopt_state(&mut self, owner: ObjectId, initial: &Value<'p>) {
        for (key, value) in self.slots(initial) {
            let value = self.widen(value);
            self.define(owner, key, value);
        }
    }

    fn add_messages(&mut self, options: &Value<'p>) {
        let messages = self.get(options, "messages");
        let locales = self.get(options, "locale").or(self.get(options, "fallbackLocale"));
        let first = self.slots(&messages).into_iter().take(1).map(|(locale, _)| locale);
        for locale in locales.strings().map(Name::from).chain(first) {
            let table = self.get(&messages, &locale);
            if matches!(table, Value::Object(_) | Value::Module(_)) {
                self.app.messages.push(table);
            }
        }
    }

    /// A message, with its placeholders unknown.
    pub(super) fn translate(&mut self, key: &Value<'p>) -> Value<'p> {
        let Some(key) = key.as_str() else { return Value::Unknown };
        for table in self.app.messages.clone() {
            let nested = key.split('.').fold(table.clone(), |table, part| self.get(&table, part));
            if let Some(message) = self.get(&table, key).as_str().or(nested.as_str()) {
                let singular = message.split(" | ").next().unwrap_or(message);
                return Value::text(without_placeholders(singular));
            }
        }
        Value::Unknown
    }
}

/// Placeholders nest in ICU messages: `{count, plural, one {Item} other {Items}}`.
fn without_placeholders(message: &str) -> String {
    let mut depth = 0_usize;
    let outside = message.chars().filter_map(|letter| {
        let before = depth;
        depth = (depth + usize::from(letter == '{')).saturating_sub(usize::from(letter == '}'));
        (before == 0).then_some(if depth == 0 { letter } else { UNKNOWN })
    });
    outside.collect()
}
