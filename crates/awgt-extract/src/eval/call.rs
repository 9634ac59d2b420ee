//! Calls functions and methods, known and unknown.

use super::{Derived, FrameId, Kind, Machine, Native, SHORT_RUN, Value, argument};
use crate::syntax::ir::{Call, Expr, Function, Var};

/// Steps that a call leaves to its caller, which may still have a move to make.
const CALLER_RESERVE: usize = 300;
/// Sorting or filtering unknown rows is costly and tells nothing. A function that has spent
/// this much on such long calls counts as idle.
const MAX_WASTE: usize = SHORT_RUN / 2;
const LONG_CALL: usize = 1000;
const MAX_CALL_DEPTH: usize = 48;
/// How often a function may be running at once: enough for a tree of routes. On unknown
/// arguments, going on would only repeat the same.
const MAX_RECURSION: usize = 6;

impl<'p> Machine<'p> {
    pub(super) fn eval_call(&mut self, call: &'p Call, frame: FrameId) -> Value<'p> {
        let (callee, key) = match &call.callee {
            Expr::Member(member) => {
                (self.eval(&member.0, frame), Some(self.eval(&member.1, frame)))
            }
            callee => (self.eval(callee, frame), None),
        };
        let (arguments, _) = self.eval_list(&call.arguments, frame);
        self.at(frame, call.line);
        let callee = match key {
            Some(Value::Text(name)) if !call.is_new => {
                let outer = self.run.in_interceptor;
                self.run.in_interceptor |= mentions_interceptors(&call.callee);
                let result = self.call_method(&callee, &name, &arguments);
                self.run.in_interceptor = outer;
                return result;
            }
            Some(key) => {
                let function = self.index(&callee, &key);
                if call.is_new { function } else { function.bound(callee, Vec::new()) }
            }
            None => callee,
        };
        if call.is_new {
            self.construct(&callee, &arguments)
        } else {
            self.call(&callee, &Value::Unknown, &arguments)
        }
    }

    pub(crate) fn call_method(
        &mut self,
        receiver: &Value<'p>,
        name: &str,
        arguments: &[Value<'p>],
    ) -> Value<'p> {
        let (first, rest) = (argument(arguments, 0), arguments.get(1..).unwrap_or_default());
        // A promise is the value that it gives.
        match name {
            "then" => {
                self.call_back(rest);
                return self
                    .maybe(|it| it.call(first, &Value::Unknown, std::slice::from_ref(receiver)));
            }
            "catch" | "finally" => {
                self.call_back(arguments);
                return receiver.clone();
            }
            _ => {}
        }
        if let Value::Union(alternatives) = receiver {
            // What is known to be a list gains nothing from also being treated as unknown.
            let has_items = receiver.objects().any(|id| !self.heap[id].items.is_empty());
            let site = self.run.site;
            return self.for_any(receiver, |machine, it| {
                machine.run.site = site;
                let is_idle = has_items && it.is_unknown()
                    || alternatives.len() > 32
                        && !it.is_function()
                        && !matches!(it, Value::Text(_));
                if is_idle { Value::Unknown } else { machine.call_method(it, name, arguments) }
            });
        }
        let known = match receiver {
            Value::Nullish => Some(Value::Nullish),
            Value::Text(text) => self.string_method(text, name, arguments),
            Value::Number(_) if name == "toString" => receiver.as_key().map(Value::Text),
            Value::Regex(regex) if name == "test" => Some(self.regex_test(regex.0, first)),
            Value::Object(id) if self.heap[*id].kind == Kind::Array => {
                self.array_method(*id, name, arguments)
            }
            Value::Object(id) if self.heap[*id].kind == Kind::Map => {
                self.map_method(*id, name, arguments)
            }
            Value::Native(Native::Router) => self.router_method(name, arguments),
            Value::Native(Native::App) => self.app_method(name, arguments),
            Value::Native(Native::Context(modules)) if name == "keys" => {
                Some(self.call_external("Object.keys", &[Value::Object(*modules)]))
            }
            _ if receiver.is_function() => match name {
                "call" => Some(self.call(receiver, first, rest)),
                "apply" => {
                    let (spread, _) = self.items(argument(arguments, 1));
                    Some(self.call(receiver, first, &spread))
                }
                "bind" => Some(receiver.clone().bound(first.clone(), rest.into())),
                _ => None,
            },
            _ => None,
        };
        known.unwrap_or_else(|| {
            let site = self.run.site;
            let method = self.get(receiver, name);
            self.run.site = site;
            if method.is_function() && !method.is_unknown() {
                return self.call(&method, receiver, arguments);
            }
            self.conventional_method(receiver, name, arguments)
                .unwrap_or_else(|| self.call(&method, receiver, arguments))
        })
    }

    pub(crate) fn call(
        &mut self,
        function: &Value<'p>,
        this: &Value<'p>,
        arguments: &[Value<'p>],
    ) -> Value<'p> {
        self.step(|machine| match function {
            Value::Union(_) => {
                machine.for_any(function, |machine, it| machine.call(it, this, arguments))
            }
            Value::Closure(code, frame) => {
                machine.call_closure(function, code.0, *frame, this, arguments)
            }
            Value::External(name) => machine.call_external(name, arguments),
            Value::Native(native) => machine.call_native(*native, arguments),
            Value::Derived(derived) => match &**derived {
                Derived::Bound { function, this, arguments: first } => {
                    machine.call(function, this, &[first, arguments].concat())
                }
                Derived::Reader(object, key) => machine.get(object, key),
                Derived::Constant(value) => value.clone(),
                Derived::Wrapper(callbacks) => {
                    for callback in callbacks {
                        let given = [arguments, &[Value::Unknown, Value::Unknown]].concat();
                        machine.maybe(|it| it.call(callback, this, &given));
                    }
                    machine.call_unknown("", arguments)
                }
                Derived::Getter { .. } | Derived::Thunk(..) => Value::Unknown,
            },
            _ => machine.call_unknown("", arguments),
        })
    }

    fn call_closure(
        &mut self,
        closure: &Value<'p>,
        function: &'p Function,
        outer: FrameId,
        this: &Value<'p>,
        arguments: &[Value<'p>],
    ) -> Value<'p> {
        let running = self.run.calls.iter().filter(|(other, _)| other == closure).count();
        let is_tree = |it: &Value| matches!(it, Value::Object(_));
        let limit = if arguments.iter().any(is_tree) { MAX_RECURSION } else { 1 };
        let address = std::ptr::from_ref(function);
        if running >= limit
            || self.run.calls.len() >= MAX_CALL_DEPTH
            || self.waste.get(&address).is_some_and(|&steps| steps > MAX_WASTE)
                && self.skips_idle_work(outer)
        {
            return Value::Unknown;
        }
        let (site, assumptions) = (self.run.site, self.run.assumptions.clone());
        self.run.calls.push((closure.clone(), outer));
        let frame = self.inner_frame(outer, (!function.is_arrow).then(|| this.clone()));
        if function.uses_arguments {
            let list = self.array(arguments.into(), false);
            self.declare(frame, Var::named("arguments"), list);
        }
        self.bind_list(&function.parameters, arguments, &Value::Nullish, frame);
        let reserve = CALLER_RESERVE.min(self.run.fuel / 2);
        self.run.fuel -= reserve;
        let (fuel, findings) = (self.run.fuel, self.run.findings);
        let flow = self.block(&function.body, frame);
        let (is_cut_short, spent) = (self.run.fuel == 0, fuel - self.run.fuel);
        self.run.fuel += reserve;

        self.run.calls.pop();
        self.release(frame);
        (self.run.site, self.run.assumptions) = (site, assumptions);
        let result = match flow.returns {
            _ if is_cut_short => Value::Unknown,
            Some(value) if flow.stops => value,
            Some(value) => value.or(Value::Nullish),
            None => Value::Nullish,
        };
        if spent > LONG_CALL && findings == self.run.findings && self.tells_nothing(&result) {
            *self.waste.entry(address).or_default() += spent;
            self.run.findings += 1;
        }
        result
    }

    /// Whether a caller would be as well off with an unknown value.
    fn tells_nothing(&self, result: &Value<'p>) -> bool {
        let has_data = |id| {
            let object: &super::heap::Object = &self.heap[id];
            !object.properties.is_empty() || !object.items.iter().all(Value::is_unknown)
        };
        result.truth().is_none()
            && result.strings().all(str::is_empty)
            && !result.objects().any(has_data)
            || result.objects().next().is_some() && !result.objects().any(has_data)
    }

    fn call_native(&mut self, native: Native, arguments: &[Value<'p>]) -> Value<'p> {
        let (first, rest) = (argument(arguments, 0), arguments.get(1..).unwrap_or_default());
        match native {
            Native::Navigate => self.navigate(first),
            Native::Translate => return self.translate(first),
            Native::Emit(instance) => self.emit(instance, first, rest),
            Native::Collect(list) => self.append(list, std::slice::from_ref(first), false),
            Native::UseStore(definition) => return self.use_store(definition),
            Native::Commit(context) => return self.send_to_vuex(context, false, arguments),
            Native::Dispatch(context) => return self.send_to_vuex(context, true, arguments),
            Native::Context(modules) => return self.index(&Value::Object(modules), first),
            Native::App => return self.create_app(first),
            Native::Router | Native::Route => {}
        }
        Value::Unknown
    }

    pub(super) fn construct(&mut self, class: &Value<'p>, arguments: &[Value<'p>]) -> Value<'p> {
        if !matches!(class, Value::Object(_)) {
            return self.call(class, &Value::Unknown, arguments);
        }
        let object = Value::Object(self.allocate(Kind::State));
        let prototype = self.get(class, "prototype");
        let members = self.call(&prototype, &object, &[]);
        for id in object.objects() {
            self.adopt_state(id, &members);
        }
        self.call_method(&object, "constructor", arguments);
        object
    }

    /// Code that is not in the project may call any function that it is given, now or later.
    pub(super) fn call_unknown(&mut self, name: &str, arguments: &[Value<'p>]) -> Value<'p> {
        let callbacks = self.callbacks(arguments);
        let name = name.rsplit('.').next().unwrap_or(name);
        let is_later = name.starts_with("use")
            || matches!(
                name,
                "debounce" | "throttle" | "once" | "handleSubmit" | "withModifiers" | "withKeys"
            );
        if is_later && !callbacks.is_empty() {
            return Derived::Wrapper(callbacks).into();
        }
        self.call_back(&callbacks);
        Value::Unknown
    }

    /// The functions among arguments and their options, as in `confirm({ onOk() {} })`.
    fn callbacks(&self, arguments: &[Value<'p>]) -> Vec<Value<'p>> {
        let literals = arguments.iter().flat_map(Value::objects).map(|id| &self.heap[id]);
        let options = literals.filter(|it| it.kind == Kind::Plain && it.region == self.run.region);
        let given = arguments.iter().chain(options.flat_map(|it| it.properties.values()));
        given.filter(|it| it.is_function()).cloned().collect()
    }

    pub(crate) fn call_back(&mut self, callbacks: &[Value<'p>]) {
        let unknown = [Value::Unknown, Value::Unknown, Value::Unknown];
        for callback in callbacks.iter().filter(|it| it.is_function()) {
            self.maybe(|machine| machine.call(callback, &Value::Unknown, &unknown));
        }
    }

    /// Calls a function with a `resolve` of its own, and gives what it resolves to or returns.
    pub(crate) fn settle(&mut self, executor: &Value<'p>) -> (Vec<Value<'p>>, Value<'p>) {
        let results = self.allocate(Kind::Array);
        let resolve = Value::Native(Native::Collect(results));
        let returned = self.call(executor, &Value::Unknown, &[resolve, Value::Unknown]);
        (self.heap[results].items.clone(), returned)
    }
}

fn mentions_interceptors(callee: &Expr) -> bool {
    let Expr::Member(member) = callee else { return false };
    matches!(&member.1, Expr::Text(key) if key == "interceptors")
        || mentions_interceptors(&member.0)
}
