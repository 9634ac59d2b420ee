//! Reads, writes and lists properties.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Derived, Kind, Machine, Native, ObjectId, Value};
use crate::syntax::ir::Name;

/// The last values of getters and props, by address.
#[derive(Default)]
pub(super) struct Computed<'p>(FxHashMap<*const Derived<'p>, Memo<'p>>);

struct Memo<'p> {
    /// Keeps the address in use.
    _source: Rc<Derived<'p>>,
    epoch: usize,
    /// The page on which it was computed, if that mattered.
    page: Option<PageKey>,
    value: Value<'p>,
}

type PageKey = Option<usize>;

impl<'p> Machine<'p> {
    pub(crate) fn get(&mut self, value: &Value<'p>, key: &str) -> Value<'p> {
        match value {
            Value::Union(_) => self.for_any(value, |machine, it| machine.get(it, key)),
            Value::Object(id) => self.own(*id, key),
            Value::Nullish | Value::Bool(_) | Value::Number(_) => Value::Nullish,
            Value::Text(_) => match (key, value.as_str()) {
                ("length", Some(text)) => Value::count(text.chars().count()),
                _ if key == "length" || key.parse::<usize>().is_ok() => Value::Unknown,
                _ => Value::Nullish,
            },
            Value::Module(file) => self.export(*file, key).unwrap_or_else(|| {
                let default = self.export(*file, "default").unwrap_or_default();
                if default == *value {
                    Value::Unknown
                } else {
                    self.step(|it| it.get(&default, key))
                }
            }),
            Value::Component(_) if key == "default" => value.clone(),
            Value::Component(file) => {
                let options = self.options_of(*file);
                self.step(|machine| machine.get(&options, key))
            }
            Value::Native(Native::Router) => self.router_property(key),
            Value::Native(Native::Route) => self.route_property(key),
            Value::Native(Native::App) => self.app_property(key),
            Value::External(name) => self.external_property(name, key),
            Value::Derived(derived) if matches!(**derived, Derived::Wrapper(_)) => {
                if matches!(key, "value" | "data") { Value::Unknown } else { value.clone() }
            }
            _ => self.conventional(key).unwrap_or_default(),
        }
    }

    fn own(&mut self, id: ObjectId, key: &str) -> Value<'p> {
        let object = &self.heap[id];
        let (kind, is_inexact) = (object.kind, object.is_inexact);
        if let Some(slot) = object.properties.get(key).cloned() {
            let value = self.force(slot, id);
            let value = self.with_carried(id, key, value);
            return if matches!(kind, Kind::State | Kind::Instance) {
                self.unwrap_ref(&value)
            } else {
                value
            };
        }
        match kind {
            Kind::Instance => self.instance_property(id, key),
            Kind::Array => self.array_property(id, key),
            Kind::Plain if !is_inexact => Value::Nullish,
            _ => self.conventional(key).unwrap_or_default(),
        }
    }

    fn array_property(&self, id: ObjectId, key: &str) -> Value<'p> {
        let array = &self.heap[id];
        // A filtered route table is read as the role that sees all of it would.
        let is_route = |item: &Value| matches!(item, Value::Object(id) if self.heap[*id].properties.contains_key("path"));
        let is_exact =
            !array.is_inexact || !array.items.is_empty() && array.items.iter().all(is_route);
        match key.parse::<usize>() {
            Ok(index) if is_exact => array.items.get(index).cloned().unwrap_or(Value::Nullish),
            Ok(_) => Value::any(array.items.iter().cloned().chain([Value::Unknown])),
            Err(_) if key == "length" && is_exact => Value::count(array.items.len()),
            Err(_) if key == "length" => Value::Unknown,
            Err(_) => Value::Nullish,
        }
    }

    /// Adds what handlers store here: those that open this page, or else all.
    fn with_carried(&mut self, id: ObjectId, key: &str, value: Value<'p>) -> Value<'p> {
        let writes = self.carried.get(&id).into_iter().flatten().filter(|write| write.0 == key);
        if writes.clone().next().is_none() {
            return value;
        }
        let mut destinations = writes.clone().map(|write| &write.2).filter(|it| !it.is_empty());
        let varies = destinations.next().is_some_and(|first| destinations.any(|it| it != first));
        self.read_page |= varies;
        let page = self.page.as_ref().map(|page| page.index).filter(|_| varies);
        let leads_here = |pages: &Vec<usize>| page.is_some_and(|page| pages.contains(&page));
        let is_entered = writes.clone().any(|write| leads_here(&write.2));
        let relevant = writes.filter(|write| !is_entered || leads_here(&write.2));
        Value::any(relevant.map(|write| write.1.clone()).chain([value]))
    }

    /// The value of a property, which may be a getter or a prop.
    fn force(&mut self, slot: Value<'p>, this: ObjectId) -> Value<'p> {
        let derived = match &slot {
            Value::Union(_) => {
                return self.for_any(&slot, |machine, it| machine.force(it.clone(), this));
            }
            Value::Derived(it) if matches!(**it, Derived::Getter { .. } | Derived::Thunk(..)) => it,
            _ => return slot,
        };
        let page = self.page.as_ref().map(|page| page.index);
        if let Some(memo) = self.computed.0.get(&Rc::as_ptr(derived))
            && memo.epoch == self.epoch
            && memo.page.is_none_or(|known| known == page)
        {
            self.read_page |= memo.page.is_some();
            return memo.value.clone();
        }
        // The value is the same whoever asks, and a parent's method is no recursion of its child's.
        let asker = (self.run.assumptions.take(), std::mem::take(&mut self.run.calls));
        // A getter that comes to read itself finds this.
        let (epoch, source) = (self.epoch, Rc::clone(derived));
        let pending = Memo { _source: source, epoch, page: None, value: Value::Unknown };
        self.computed.0.insert(Rc::as_ptr(derived), pending);
        let (value, read_page) = self.watching_page(|machine| match &**derived {
            Derived::Getter { get, .. } => machine.call(get, &Value::Object(this), &[]),
            Derived::Thunk(expr, frame) => machine.eval(expr.0, *frame),
            _ => Value::Unknown,
        });
        (self.run.assumptions, self.run.calls) = asker;
        self.read_page |= read_page;
        if self.run.fuel > 0 {
            let (epoch, page) = (self.epoch, read_page.then_some(page));
            let memo = Memo { _source: Rc::clone(derived), epoch, page, value: value.clone() };
            self.computed.0.insert(Rc::as_ptr(derived), memo);
        } else {
            self.computed.0.remove(&Rc::as_ptr(derived));
        }
        value
    }

    pub(crate) fn unwrap_ref(&mut self, value: &Value<'p>) -> Value<'p> {
        if !value.objects().any(|id| self.heap[id].kind == Kind::Ref) {
            return value.clone();
        }
        self.for_any(value, |machine, it| match it {
            Value::Object(id) if machine.heap[*id].kind == Kind::Ref => {
                machine.step(|it| it.own(*id, "value"))
            }
            other => other.clone(),
        })
    }

    /// `object[key]`. An unknown key may pick any property.
    pub(super) fn index(&mut self, object: &Value<'p>, key: &Value<'p>) -> Value<'p> {
        self.for_any(key, |machine, key| match key.as_key() {
            Some(key) => machine.get(object, &key),
            None if *key == Value::Nullish => Value::Nullish,
            // A setting of the build picks one entry for good, not each in turn.
            None if matches!(key, Value::External(name) if name.starts_with("env.")) => {
                Value::Unknown
            }
            None if object.objects().any(|id| machine.heap[id].kind == Kind::Instance) => {
                Value::Unknown
            }
            None => Value::any(
                machine.entries(object).0.into_iter().map(|it| it.1).chain([Value::Unknown]),
            ),
        })
    }

    pub(super) fn set(&mut self, object: &Value<'p>, key: Option<&str>, value: &Value<'p>) {
        self.for_any(object, |machine, object| {
            match (object, key) {
                (Value::Object(_), Some("length")) => {}
                (Value::Object(id), _) if machine.heap[*id].kind == Kind::Array => {
                    machine.append(*id, std::slice::from_ref(value), true);
                }
                (Value::Object(id), Some(key)) => machine.step(|it| it.set_own(*id, key, value)),
                (Value::Object(id), None) => machine.heap[*id].is_inexact = true,
                (Value::External(name), Some(key)) => match (&**name, key) {
                    ("location", "href" | "pathname") | ("window", "location") => {
                        machine.open(value);
                    }
                    ("location", "hash") => machine.open(&Value::text("#").concat(value)),
                    _ => {}
                },
                _ => {}
            }
            Value::Nullish
        });
    }

    fn set_own(&mut self, id: ObjectId, key: &str, value: &Value<'p>) {
        match self.heap[id].properties.get(key).cloned() {
            Some(Value::Derived(slot)) if matches!(*slot, Derived::Getter { .. }) => {
                if let Derived::Getter { set: Some(set), .. } = &*slot {
                    self.call(set, &Value::Object(id), std::slice::from_ref(value));
                }
            }
            Some(reference @ Value::Object(inner))
                if self.heap[inner].kind == Kind::Ref && self.heap[id].kind != Kind::Plain =>
            {
                self.set(&reference, Some("value"), value);
            }
            _ => self.write(id, key, value.clone()),
        }
    }

    /// An object's properties, with getters not yet run.
    pub(crate) fn slots(&mut self, value: &Value<'p>) -> Vec<(Name, Value<'p>)> {
        let mut slots = Vec::new();
        for value in value.alternatives() {
            match value {
                Value::Object(id) => {
                    slots.extend(
                        self.heap[*id].properties.iter().map(|(key, it)| (key.clone(), it.clone())),
                    );
                }
                Value::Module(file) => slots.extend(self.exports(*file)),
                _ => {}
            }
        }
        self.spend(slots.len() / 4);
        slots
    }

    /// The items of a list, and whether there may be fewer. An unknown list has one unknown item.
    pub(crate) fn items(&mut self, list: &Value<'p>) -> (Vec<Value<'p>>, bool) {
        let (mut items, mut is_inexact) = (Vec::new(), list.alternatives().len() > 1);
        for id in list.objects() {
            items.extend(self.heap[id].items.iter().cloned());
            is_inexact |= self.heap[id].is_inexact;
        }
        if list.objects().count() > 1 {
            let mut seen = rustc_hash::FxHashSet::default();
            items.retain(|item| !matches!(item, Value::Object(id) if !seen.insert(*id)));
        }
        if list.alternatives().iter().any(Value::is_unknown) {
            // Beside known items, an unknown one adds nothing.
            items.extend(items.is_empty().then_some(Value::Unknown));
            is_inexact = true;
        }
        self.spend(items.len() / 8);
        (items, is_inexact)
    }

    /// The keys and values of a list or an object, and whether there may be others or fewer.
    pub(crate) fn entries(&mut self, value: &Value<'p>) -> (Vec<(Value<'p>, Value<'p>)>, bool) {
        let (items, mut is_inexact) = self.items(value);
        let key = |index, item: &Value| {
            if item.is_unknown() { Value::Unknown } else { Value::count(index) }
        };
        let mut entries: Vec<_> =
            items.into_iter().enumerate().map(|(at, it)| (key(at, &it), it)).collect();
        for (key, _) in self.slots(value) {
            let item = self.get(value, &key);
            entries.push((Value::Text(key), item));
        }
        let is_open = |id| self.heap[id].kind != Kind::Array && self.heap[id].is_inexact;
        if entries.is_empty() && (value.objects().any(is_open) || matches!(value, Value::Number(_)))
        {
            entries.push((Value::Unknown, Value::Unknown));
            is_inexact = true;
        }
        (entries, is_inexact)
    }
}
