//! Globals and packages: the language's own functions, and the helpers that route tables use.

use super::{Kind, Machine, Native, Value, argument};
use crate::sources::normalize;

impl<'p> Machine<'p> {
    /// A name that no scope declares.
    pub(super) fn global(&mut self, name: &str) -> Value<'p> {
        if name == "__dirname" {
            return Value::text("/");
        }
        self.auto_import(name).unwrap_or_else(|| self.external(name))
    }

    pub(super) fn external(&mut self, name: &str) -> Value<'p> {
        match name {
            "Vue" => Value::Native(Native::App),
            _ => self.conventional(name).unwrap_or_else(|| Value::External(name.into())),
        }
    }

    pub(super) fn external_property(&mut self, owner: &str, key: &str) -> Value<'p> {
        match owner {
            "window" | "top" | "self" | "globalThis" | "document" | "Vuex" | "VueRouter" | "_" => {
                self.external(key)
            }
            _ => self.conventional(key).unwrap_or_else(|| {
                let owner = if owner == "import.meta" {
                    owner
                } else {
                    owner.rsplit('.').next().unwrap_or(owner)
                };
                Value::External([owner, ".", key].concat().into())
            }),
        }
    }

    pub(super) fn call_external(&mut self, name: &str, arguments: &[Value<'p>]) -> Value<'p> {
        let known = (self.builtin(name, arguments))
            .or_else(|| self.router_function(name, arguments))
            .or_else(|| self.vue_function(name, arguments))
            .or_else(|| self.store_function(name, arguments));
        known.unwrap_or_else(|| self.call_unknown(name, arguments))
    }

    fn builtin(&mut self, name: &str, arguments: &[Value<'p>]) -> Option<Value<'p>> {
        let (first, rest) = (argument(arguments, 0), arguments.get(1..).unwrap_or_default());
        Some(match name {
            "Object.freeze" | "Promise.resolve" | "Promise.all" | "fileURLToPath" | "URL"
            | "encodeURI" | "sortBy" | "orderBy" | "uniq" | "uniqBy" => first.clone(),
            "Promise.reject" => Value::Unknown,
            "Promise" => match self.settle(first).0 {
                results if results.is_empty() => Value::Unknown,
                results => Value::any(results),
            },
            "String" | "encodeURIComponent" => Value::text("").concat(first),
            "Boolean" => first.truth().into(),
            "Array.isArray" | "isArray" => self.for_any(first, |machine, it| match it {
                Value::Object(id) => Value::Bool(machine.heap[*id].kind == Kind::Array),
                other => (!other.is_unknown()).then_some(false).into(),
            }),
            "Array.from" | "Set" if rest.is_empty() => {
                let (items, is_inexact) = self.items(first);
                self.array(items, is_inexact)
            }
            "Map" | "Object.fromEntries" => {
                let id = self.allocate(if name == "Map" { Kind::Map } else { Kind::Plain });
                for entry in self.items(first).0 {
                    let (key, value) = (self.get(&entry, "0"), self.get(&entry, "1"));
                    self.set(&Value::Object(id), key.as_key().as_deref(), &value);
                }
                Value::Object(id)
            }
            "Object.keys" | "Object.values" | "Object.entries" => {
                let (entries, is_inexact) = self.entries(first);
                let items = entries.into_iter().map(|(key, value)| match name {
                    "Object.keys" => key,
                    "Object.values" => value,
                    _ => self.array(vec![key, value], false),
                });
                let items = items.collect();
                self.array(items, is_inexact)
            }
            "Object.assign" | "merge" | "assign" => {
                for source in rest {
                    for (key, value) in self.entries(source).0 {
                        self.set(first, key.as_key().as_deref(), &value);
                    }
                    self.inherit_site(first, source);
                }
                first.clone()
            }
            // Serialised data is left as it is, to be copied when it is parsed.
            "JSON.stringify" if first.objects().any(|id| self.heap[id].kind == Kind::Array) => {
                self.object([("toJSON", first.clone())])
            }
            "JSON.parse" if matches!(first, Value::Object(_)) => {
                let data = self.get(first, "toJSON");
                self.deep_copy(&data)
            }
            "structuredClone" | "cloneDeep" | "clone" => self.deep_copy(first),
            "each" | "forEach" | "map" | "filter" | "find" => {
                self.call_method(first, if name == "each" { "forEach" } else { name }, rest)
            }
            "path.resolve" | "path.join" | "posix.resolve" | "posix.join" | "resolve" | "join" => {
                join_paths(arguments, name.ends_with("resolve"))
            }
            "import.meta.glob" | "import.meta.globEager" => {
                self.glob(first, argument(arguments, 1), name.ends_with("Eager"))
            }
            "require.context" => self.require_context(arguments)?,
            "require" => {
                let specifiers = Value::any(self.items(first).0);
                let module = self.load_computed(self.run.site.file, &specifiers);
                self.call(argument(arguments, 1), &Value::Unknown, &[module])
            }
            _ => return None,
        })
    }

    /// A copy of a route is still that route.
    fn inherit_site(&mut self, copy: &Value<'p>, original: &Value<'p>) {
        if let (Value::Object(copy), Value::Object(original)) = (copy, original)
            && self.heap[*original].properties.contains_key("path")
        {
            self.heap[*copy].site = self.heap[*original].site;
        }
    }

    fn deep_copy(&mut self, value: &Value<'p>) -> Value<'p> {
        self.step(|machine| {
            machine.for_any(value, |machine, value| {
                let Value::Object(id) = *value else { return value.clone() };
                if machine.heap[id].kind == Kind::Array {
                    let (items, is_inexact) = machine.items(value);
                    let items = items.iter().map(|item| machine.deep_copy(item)).collect();
                    return machine.array(items, is_inexact);
                } else if machine.heap[id].kind != Kind::Plain {
                    return value.clone();
                }
                let slots = machine.slots(value).into_iter();
                let slots: Vec<_> = slots.map(|(key, it)| (key, machine.deep_copy(&it))).collect();
                let copy = machine.object(slots);
                machine.inherit_site(&copy, value);
                copy
            })
        })
    }
}

/// `path.resolve` starts again at each absolute part, and `path.join` does not.
fn join_paths<'p>(parts: &[Value<'p>], restarts: bool) -> Value<'p> {
    let joined = parts.iter().fold(Value::text(""), |base, part| {
        Value::any(part.alternatives().iter().map(|part| match part {
            Value::Text(text) if restarts && text.starts_with('/') => part.clone(),
            Value::Text(_) => base.concat(&Value::text("/")).concat(part),
            _ if restarts => Value::Unknown,
            _ => base.concat(&Value::text("/")).concat(part),
        }))
    });
    Value::any(joined.alternatives().iter().map(|path| match path {
        Value::Text(text) if !text.starts_with(awgt_graph::UNKNOWN) => Value::text(normalize(text)),
        _ => Value::Unknown,
    }))
}
