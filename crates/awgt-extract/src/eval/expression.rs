//! Evaluates expressions.

use std::rc::Rc;

use super::{Assumption, Code, Derived, FrameId, Kind, Machine, ObjectId, Value};
use crate::sources::Site;
use crate::syntax::ir::{Expr, Logic, Operator, Property, Test, Var};

impl<'p> Machine<'p> {
    pub(crate) fn eval(&mut self, expr: &'p Expr, frame: FrameId) -> Value<'p> {
        self.step(|machine| machine.eval_step(expr, frame))
    }

    fn eval_step(&mut self, expr: &'p Expr, frame: FrameId) -> Value<'p> {
        match expr {
            Expr::Unknown | Expr::Spread(_) => Value::Unknown,
            Expr::Nullish => Value::Nullish,
            Expr::Bool(truth) => Value::Bool(*truth),
            Expr::Number(number) => Value::Number(*number),
            Expr::Text(text) => Value::Text(text.clone()),
            Expr::Regex(regex) => Value::Regex(Code(regex)),
            Expr::Template(parts) => parts
                .iter()
                .fold(Value::text(""), |text, part| text.concat(&self.eval(part, frame))),
            Expr::Var(variable) => self.variable(frame, *variable).unwrap_or_default(),
            Expr::Name(name) => self.name(name, frame),
            Expr::Import(request, name) => self.import(self.file_of(frame), *request, name),
            Expr::Load(specifier) => {
                let specifier = self.eval(specifier, frame);
                self.load_computed(self.file_of(frame).id, &specifier)
            }
            Expr::This => self.frame(frame).this.clone(),
            Expr::Array(items) => {
                let (items, is_inexact) = self.eval_list(items, frame);
                self.array(items, is_inexact)
            }
            Expr::Object(properties, line) => self.eval_object(properties, *line, frame),
            Expr::Function(function) => Value::Closure(Code(function), self.pin(frame)),
            Expr::Member(member) => {
                let object = self.eval(&member.0, frame);
                if let Expr::Text(key) = &member.1 {
                    return self.read(&object, key, frame);
                }
                let key = self.eval(&member.1, frame);
                self.index(&object, &key)
            }
            Expr::Call(call) => self.eval_call(call, frame),
            Expr::Not(operand) => self.eval(operand, frame).truth().map(|truth| !truth).into(),
            Expr::TypeOf(operand) => {
                Value::any(self.eval(operand, frame).alternatives().iter().map(type_of))
            }
            Expr::Binary(operator, operands) => {
                binary(*operator, &self.eval(&operands.0, frame), &self.eval(&operands.1, frame))
            }
            Expr::Logical(logic, operands) => self.logical(*logic, &operands.0, &operands.1, frame),
            Expr::Conditional(parts) => {
                let (test, then, otherwise) = &**parts;
                match self.eval(&test.expr, frame).truth() {
                    Some(truth) => self.eval(if truth { then } else { otherwise }, frame),
                    None => (self.assuming(test, true, |it| it.eval(then, frame)))
                        .or(self.assuming(test, false, |it| it.eval(otherwise, frame))),
                }
            }
            Expr::Assign(assignment, line) => {
                let value = self.eval(&assignment.1, frame);
                self.at(frame, *line);
                self.bind(&assignment.0, value.clone(), frame);
                value
            }
            Expr::Sequence(parts) => {
                parts.iter().fold(Value::Nullish, |_, it| self.eval(it, frame))
            }
            Expr::Element(element) => Value::Markup(Code(element), self.pin(frame)),
        }
    }

    pub(super) fn at(&mut self, frame: FrameId, line: u32) {
        self.run.site = Site { file: self.file_of(frame).id, line };
    }

    pub(super) fn assume(&mut self, test: &'p Test, case: Option<&'p Test>, holds: bool) {
        let outer = self.run.assumptions.take();
        self.run.assumptions = Some(Rc::new(Assumption { test, case, holds, outer }));
    }

    pub(super) fn assuming<T>(
        &mut self,
        test: &'p Test,
        holds: bool,
        code: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.maybe(|machine| {
            machine.assume(test, None, holds);
            code(machine)
        })
    }

    /// A flag that the module assigns to, like a menu entry's `expanded`, may have any value.
    fn read(&mut self, object: &Value<'p>, key: &str, frame: FrameId) -> Value<'p> {
        let value = self.get(object, key);
        let is_flag = matches!(value, Value::Bool(_) | Value::Nullish);
        let is_shown = is_flag && self.frame(frame).is_template;
        if is_shown && self.file_of(frame).module.assigned.contains(key) {
            Value::Unknown
        } else {
            value
        }
    }

    fn name(&mut self, name: &'p str, frame: FrameId) -> Value<'p> {
        if let Some(local) = self.variable(frame, Var::named(name)) {
            return local;
        }
        if self.frame(frame).is_template {
            if let Some(binding) = self.file_of(frame).module.top_level.get(name) {
                let value = self.eval(binding, frame);
                return self.unwrap_ref(&value);
            }
            let this = self.frame(frame).this.clone();
            let value = self.get(&this, name);
            if value != Value::Unknown || name.starts_with('$') {
                return value;
            }
        }
        self.global(name)
    }

    /// Also tells whether a spread left the list inexact.
    pub(super) fn eval_list(
        &mut self,
        exprs: &'p [Expr],
        frame: FrameId,
    ) -> (Vec<Value<'p>>, bool) {
        let (mut values, mut is_inexact) = (Vec::with_capacity(exprs.len()), false);
        for expr in exprs {
            if let Expr::Spread(list) = expr {
                let list = self.eval(list, frame);
                let (items, is_partial) = self.items(&list);
                values.extend(items);
                is_inexact |= is_partial;
            } else {
                values.push(self.eval(expr, frame));
            }
        }
        (values, is_inexact)
    }

    fn eval_object(&mut self, properties: &'p [Property], line: u32, frame: FrameId) -> Value<'p> {
        self.at(frame, line);
        let id = self.allocate(Kind::Plain);
        for property in properties {
            let (key, value) = match property {
                Property::Spread(source) => {
                    let source = self.eval(source, frame);
                    self.spread(id, &source);
                    continue;
                }
                Property::Value(key, value) => (key, self.eval(value, frame)),
                Property::Getter(key, get) => (key, self.eval(get, frame).getter()),
            };
            match self.eval(key, frame).as_key() {
                Some(key) => self.define(id, key, value),
                None => self.heap[id].is_inexact = true,
            }
        }
        Value::Object(id)
    }

    /// Copies properties into an object that is being built.
    pub(super) fn spread(&mut self, target: ObjectId, source: &Value<'p>) {
        let is_certain = source.alternatives().len() == 1;
        for source in source.alternatives() {
            if let Value::Object(id) = *source {
                self.heap[target].is_inexact |= self.heap[id].is_inexact;
                if self.heap[id].properties.contains_key("path") {
                    self.heap[target].site = self.heap[id].site;
                }
            }
            self.heap[target].is_inexact |= source.is_unknown();
            for (key, value) in self.slots(source) {
                let old = self.heap[target].properties.get(&key).filter(|_| !is_certain).cloned();
                self.define(target, key, Value::any(old.into_iter().chain([value])));
            }
        }
    }

    fn logical(
        &mut self,
        logic: Logic,
        left: &'p Test,
        right: &'p Expr,
        frame: FrameId,
    ) -> Value<'p> {
        let value = self.eval(&left.expr, frame);
        let stops = |value: &Value| match logic {
            Logic::And => value.truth().map(|truth| !truth),
            Logic::Or => value.truth(),
            Logic::Coalesce => (!value.is_unknown()).then_some(*value != Value::Nullish),
        };
        match super::value::agreed(value.alternatives().iter().map(stops)) {
            Some(true) => value,
            Some(false) => self.eval(right, frame),
            None => {
                let other = self.assuming(left, logic == Logic::And, |it| it.eval(right, frame));
                let kept = value.alternatives().iter().filter(|it| stops(it) != Some(false));
                // Where `a && b` gives an unknown `a`, that is falsy; where `a || b` does, truthy.
                let kept = kept.map(|it| match (logic, &other) {
                    (Logic::And, _) if it.is_unknown() => Value::Bool(false),
                    (Logic::Or, Value::Bool(true)) if it.is_unknown() => Value::Bool(true),
                    _ => it.clone(),
                });
                Value::any(kept.chain([other.clone()]))
            }
        }
    }
}

fn type_of<'p>(value: &Value<'p>) -> Value<'p> {
    Value::text(match value {
        Value::Text(_) => "string",
        Value::Number(_) => "number",
        Value::Bool(_) => "boolean",
        Value::Closure(..) => "function",
        Value::Derived(derived) if matches!(**derived, Derived::Bound { .. }) => "function",
        Value::Object(_) | Value::Module(_) | Value::Component(_) => "object",
        Value::Nullish => "undefined",
        _ => return Value::Unknown,
    })
}

fn binary<'p>(operator: Operator, left: &Value<'p>, right: &Value<'p>) -> Value<'p> {
    let may_be_text = |it: &Value| it.alternatives().iter().any(|it| matches!(it, Value::Text(_)));
    match (operator, left, right) {
        (Operator::Equal, ..) => left.equals(right).into(),
        (Operator::NotEqual, ..) => left.equals(right).map(|equal| !equal).into(),
        (_, Value::Number(left), Value::Number(right)) => match operator {
            Operator::Add => Value::Number(left + right),
            Operator::Subtract => Value::Number(left - right),
            Operator::Less => Value::Bool(left < right),
            Operator::LessOrEqual => Value::Bool(left <= right),
            Operator::Greater => Value::Bool(left > right),
            Operator::GreaterOrEqual => Value::Bool(left >= right),
            _ => Value::Unknown,
        },
        (Operator::Add, ..) if may_be_text(left) || may_be_text(right) => left.concat(right),
        _ => Value::Unknown,
    }
}
