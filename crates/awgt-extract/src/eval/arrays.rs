//! The methods of arrays, sets and maps.

use super::{Kind, Machine, ObjectId, Value, argument};

impl<'p> Machine<'p> {
    pub(super) fn array_method(
        &mut self,
        id: ObjectId,
        name: &str,
        arguments: &[Value<'p>],
    ) -> Option<Value<'p>> {
        let (list, first) = (Value::Object(id), argument(arguments, 0));
        if matches!(name, "push" | "unshift" | "add" | "splice") {
            let added = arguments.get(if name == "splice" { 2 } else { 0 }..).unwrap_or_default();
            self.append(id, added, name == "splice");
            return Some(Value::Unknown);
        }
        let (items, is_inexact) = self.items(&list);
        Some(match name {
            "sort" | "toSorted" | "reverse" | "toReversed" | "values" => list,
            "pop" | "shift" | "at" => {
                let end = if name == "shift" || *first == Value::Number(0.0) {
                    items.first()
                } else {
                    items.last()
                };
                let item = if is_inexact {
                    Value::any(items.iter().cloned()).or(Value::Unknown)
                } else {
                    end.cloned().unwrap_or(Value::Nullish)
                };
                self.append(id, &[], name != "at");
                item
            }
            "slice" => match range(arguments, items.len()).filter(|_| !is_inexact) {
                Some(range) => self.array(items[range].into(), false),
                None => self.array(items, true),
            },
            "concat" => self.flatten(&[&[list], arguments].concat(), false),
            "flat" => self.flatten(&items, is_inexact),
            "join" if !is_inexact => {
                let separator = if arguments.is_empty() { &Value::text(",") } else { first };
                items
                    .into_iter()
                    .reduce(|text, it| text.concat(separator).concat(&it))
                    .unwrap_or(Value::text(""))
            }
            "includes" | "has" | "indexOf" => {
                let found = Search::new(items.iter().map(|item| item.equals(first)), is_inexact);
                if name == "indexOf" { found.position() } else { found.exists().into() }
            }
            "reduce" => {
                let start = usize::from(arguments.len() < 2);
                let mut total = arguments.get(1).or(items.first()).cloned().unwrap_or_default();
                for (index, item) in items.into_iter().enumerate().skip(start) {
                    let given = [total, item, Value::count(index)];
                    total = self.maybe_if(is_inexact, |it| it.call(first, &Value::Unknown, &given));
                }
                total
            }
            "forEach" | "map" | "flatMap" | "filter" | "find" | "findLast" | "findIndex"
            | "some" | "every" => {
                let visit = |(index, item): (usize, &Value<'p>)| {
                    let given = [item.clone(), Value::count(index), list.clone()];
                    self.maybe_if(is_inexact, |it| it.call(first, argument(arguments, 1), &given))
                };
                let results = items.iter().enumerate().map(visit).collect();
                self.gather(name, items, results, is_inexact)
            }
            _ => return None,
        })
    }

    pub(super) fn map_method(
        &mut self,
        id: ObjectId,
        name: &str,
        arguments: &[Value<'p>],
    ) -> Option<Value<'p>> {
        let (map, key) = (Value::Object(id), argument(arguments, 0));
        Some(match name {
            "set" => {
                self.set(&map, key.as_key().as_deref(), argument(arguments, 1));
                map
            }
            "get" => self.index(&map, key),
            "keys" | "values" | "entries" => self.call_external(&format!("Object.{name}"), &[map]),
            "forEach" => {
                for (key, value) in self.entries(&map).0 {
                    self.maybe(|it| {
                        it.call(argument(arguments, 0), &Value::Unknown, &[value, key])
                    });
                }
                Value::Nullish
            }
            _ => return None,
        })
    }

    /// What a method makes of its callback's results.
    fn gather(
        &mut self,
        name: &str,
        items: Vec<Value<'p>>,
        results: Vec<Value<'p>>,
        is_inexact: bool,
    ) -> Value<'p> {
        let truths = || results.iter().map(Value::truth);
        let passing = items.into_iter().zip(truths()).filter(|(_, truth)| *truth != Some(false));
        let found = Search::new(truths(), is_inexact);
        match name {
            "map" => self.array(results, is_inexact),
            "flatMap" => self.flatten(&results, is_inexact),
            "filter" => {
                let is_inexact = is_inexact || truths().any(|truth| truth.is_none());
                self.array(passing.map(|(item, _)| item).collect(), is_inexact)
            }
            "find" | "findLast" => {
                let enough = if found.is_certain { 1 } else { usize::MAX };
                let none = (found.exists() != Some(true)).then_some(Value::Nullish);
                Value::any(passing.map(|(item, _)| item).take(enough).chain(none))
            }
            "findIndex" => found.position(),
            "some" => found.exists().into(),
            "every" => {
                let failing = Search::new(truths().map(|it| it.map(|truth| !truth)), is_inexact);
                failing.exists().map(|fails| !fails).into()
            }
            _ => Value::Nullish,
        }
    }

    fn flatten(&mut self, parts: &[Value<'p>], mut is_inexact: bool) -> Value<'p> {
        let mut flat = Vec::new();
        for part in parts {
            if part.is_unknown() || part.objects().any(|id| self.heap[id].kind == Kind::Array) {
                let (items, is_partial) = self.items(part);
                flat.extend(items);
                is_inexact |= is_partial;
            } else {
                flat.push(part.clone());
            }
        }
        self.array(flat, is_inexact)
    }
}

/// The outcome of looking for the first item that passes a test.
struct Search {
    /// The first that passes for certain.
    first: Option<usize>,
    /// Nothing before it, or nothing at all, may pass.
    is_certain: bool,
    may_be_absent: bool,
}

impl Search {
    fn new(mut truths: impl Iterator<Item = Option<bool>>, is_inexact: bool) -> Self {
        let mut is_certain = true;
        let first = truths.position(|truth| {
            is_certain &= truth.is_some();
            truth == Some(true)
        });
        Self { first, is_certain, may_be_absent: is_inexact }
    }

    fn exists(&self) -> Option<bool> {
        match self.first {
            Some(_) => (!self.may_be_absent).then_some(true),
            None => (self.is_certain && !self.may_be_absent).then_some(false),
        }
    }

    fn position<'p>(&self) -> Value<'p> {
        if !self.is_certain || self.may_be_absent {
            return Value::Unknown;
        }
        self.first.map_or(Value::Number(-1.0), Value::count)
    }
}

/// The range that `slice`'s arguments select.
pub(super) fn range(arguments: &[Value], length: usize) -> Option<std::ops::Range<usize>> {
    let bound = |position, default| match argument(arguments, position) {
        Value::Nullish => Some(default),
        number @ Value::Number(_) => {
            let offset: isize = number.as_key()?.parse().ok()?;
            Some(
                usize::try_from(offset)
                    .map_or_else(|_| length.saturating_add_signed(offset), |it| it.min(length)),
            )
        }
        _ => None,
    };
    let start = bound(0, 0)?;
    Some(start..bound(1, length)?.max(start))
}
