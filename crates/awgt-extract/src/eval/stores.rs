//! Stands in for Vuex and Pinia.

use rustc_hash::FxHashMap;

use super::{Derived, Kind, Machine, Native, ObjectId, Value, argument};

#[derive(Default)]
pub(super) struct Stores<'p> {
    /// The app's one Vuex store, which is also the context of its root module.
    pub vuex: ObjectId,
    /// Vuex's handlers with their first argument bound, by whether they are actions and by name.
    handlers: FxHashMap<(bool, String), Vec<Value<'p>>>,
    /// Pinia's stores, by their definition.
    pinia: FxHashMap<ObjectId, ObjectId>,
}

impl<'p> Machine<'p> {
    /// Components refer to the store whether or not it has been made yet.
    pub(super) fn prepare_vuex(&mut self) {
        self.run.is_loading = true;
        let (state, getters) = (self.allocate(Kind::State), self.allocate(Kind::State));
        self.stores.vuex = self.vuex_context("", state, getters);
        self.run.is_loading = false;
    }

    fn vuex_context(&mut self, namespace: &str, state: ObjectId, getters: ObjectId) -> ObjectId {
        let context = self.allocate(Kind::Plain);
        self.heap[context].is_inexact = true;
        self.define(context, "namespace", Value::text(namespace));
        self.define(context, "state", Value::Object(state));
        self.define(context, "getters", Value::Object(getters));
        self.define(context, "commit", Value::Native(Native::Commit(context)));
        self.define(context, "dispatch", Value::Native(Native::Dispatch(context)));
        context
    }

    fn root_part(&mut self, key: &str) -> Value<'p> {
        self.heap[self.stores.vuex].properties.get(key).cloned().unwrap_or_default()
    }

    pub(super) fn store_function(
        &mut self,
        name: &str,
        arguments: &[Value<'p>],
    ) -> Option<Value<'p>> {
        let first = argument(arguments, 0);
        Some(match name {
            "createStore" | "Store" => {
                let state = self.root_part("state").objects().next()?;
                self.load(|machine| machine.add_vuex_module(first, "", state));
                Value::Object(self.stores.vuex)
            }
            "useStore" => Value::Object(self.stores.vuex),
            "defineStore" => {
                let definition = arguments.get(1).unwrap_or(first).clone();
                Value::Native(Native::UseStore(
                    self.object([("definition", definition)]).objects().next()?,
                ))
            }
            "getModule" => self.construct(first, &[]),
            "mapState" | "mapWritableState" | "mapGetters" | "mapActions" | "mapMutations" => {
                let (keys, owner) = arguments.split_last()?;
                let mut mapped = Vec::new();
                for (alias, key) in self.entries(keys).0 {
                    let alias = alias.as_str().or(key.as_str())?.to_owned();
                    mapped.push((alias, self.map_store_member(name, argument(owner, 0), &key)));
                }
                self.object(mapped)
            }
            _ => return None,
        })
    }

    /// `owner` is a Pinia store's function, a Vuex namespace, or nothing.
    fn map_store_member(&mut self, helper: &str, owner: &Value<'p>, key: &Value<'p>) -> Value<'p> {
        let namespace = owner.as_str().unwrap_or_default().trim_end_matches('/');
        let name = key.as_str().unwrap_or_default();
        let full_name = format!("{namespace}/{name}").trim_start_matches('/').to_owned();
        let holder = match (owner, helper) {
            (Value::Native(Native::UseStore(definition)), _) => self.use_store(*definition),
            (_, "mapActions" | "mapMutations") => {
                let send =
                    self.root_part(if helper == "mapActions" { "dispatch" } else { "commit" });
                return send.bound(Value::Unknown, vec![Value::text(full_name)]);
            }
            (_, "mapGetters") => {
                return Derived::Reader(self.root_part("getters"), full_name.into()).into();
            }
            _ => {
                let state = self.root_part("state");
                namespace.split_terminator('/').fold(state, |state, part| self.get(&state, part))
            }
        };
        if key.is_function() {
            key.clone().bound(Value::Unknown, vec![holder])
        } else if helper == "mapActions" {
            self.get(&holder, name)
        } else {
            Derived::Reader(holder, name.into()).into()
        }
    }

    fn add_vuex_module(&mut self, options: &Value<'p>, namespace: &str, state: ObjectId) {
        self.add_store_state(state, options);
        let (root_state, root_getters) = (self.root_part("state"), self.root_part("getters"));
        let Some(all_getters) = root_getters.objects().next() else { return };
        let getters = if namespace.is_empty() { all_getters } else { self.allocate(Kind::State) };
        let context = self.vuex_context(namespace, state, getters);
        self.define(context, "rootState", root_state.clone());
        self.define(context, "rootGetters", root_getters.clone());
        for (name, getter) in self.section(options, "getters") {
            let given = vec![
                Value::Object(state),
                Value::Object(getters),
                root_state.clone(),
                root_getters.clone(),
            ];
            let getter = getter.bound(Value::Unknown, given).getter();
            self.define(all_getters, format!("{namespace}{name}"), getter.clone());
            self.define(getters, name, getter);
        }
        for (is_action, section, first) in [(false, "mutations", state), (true, "actions", context)]
        {
            for (name, handler) in self.section(options, section) {
                let handler =
                    handler.bound(Value::Object(self.stores.vuex), vec![Value::Object(first)]);
                self.stores
                    .handlers
                    .entry((is_action, format!("{namespace}{name}")))
                    .or_default()
                    .push(handler);
            }
        }
        for (name, module) in self.section(options, "modules") {
            let is_namespaced = self.get(&module, "namespaced").truth() == Some(true);
            let inner =
                if is_namespaced { format!("{namespace}{name}/") } else { namespace.to_owned() };
            let inner_state = self.allocate(Kind::State);
            self.define(state, name, Value::Object(inner_state));
            self.step(|machine| machine.add_vuex_module(&module, &inner, inner_state));
        }
    }

    /// The members of one option, such as `methods`.
    pub(super) fn section(
        &mut self,
        options: &Value<'p>,
        key: &str,
    ) -> Vec<(crate::syntax::ir::Name, Value<'p>)> {
        let section = self.get(options, key);
        self.slots(&section)
    }

    fn add_store_state(&mut self, owner: ObjectId, options: &Value<'p>) {
        let state = self.get(options, "state");
        let state =
            if state.is_function() { self.call(&state, &Value::Unknown, &[]) } else { state };
        self.adopt_state(owner, &state);
    }

    /// `commit` or `dispatch`.
    pub(super) fn send_to_vuex(
        &mut self,
        context: ObjectId,
        is_action: bool,
        arguments: &[Value<'p>],
    ) -> Value<'p> {
        let (name, payload) = match argument(arguments, 0) {
            message @ Value::Object(_) => (self.get(message, "type"), message),
            name => (name.clone(), argument(arguments, 1)),
        };
        let is_root = self.get(argument(arguments, 2), "root").truth() == Some(true);
        let namespace = self.get(&Value::Object(context), "namespace");
        let name = if is_root { name } else { namespace.concat(&name) };
        let handlers =
            name.strings().filter_map(|it| self.stores.handlers.get(&(is_action, it.to_owned())));
        match Value::any(handlers.flatten().cloned()) {
            Value::Nullish => Value::Unknown,
            handlers => self.call(&handlers, &Value::Unknown, std::slice::from_ref(payload)),
        }
    }

    pub(super) fn use_store(&mut self, holder: ObjectId) -> Value<'p> {
        if let Some(store) = self.stores.pinia.get(&holder) {
            return Value::Object(*store);
        }
        self.load(|machine| {
            let id = machine.allocate(Kind::State);
            let (store, definition) =
                (Value::Object(id), machine.get(&Value::Object(holder), "definition"));
            machine.stores.pinia.insert(holder, id);
            if definition.is_function() {
                let members = machine.call(&definition, &Value::Unknown, &[]);
                machine.spread(id, &members);
                return store;
            }
            for (name, getter) in machine.section(&definition, "getters") {
                let getter = machine.getter_from(&getter, &store);
                machine.define(id, name, getter);
            }
            for (name, action) in machine.section(&definition, "actions") {
                machine.define(id, name, action.bound(store.clone(), Vec::new()));
            }
            machine.add_store_state(id, &definition);
            store
        })
    }
}
