//! Runs statements, and takes values apart with patterns.

use super::{FrameId, Machine, Value};
use crate::syntax::ir::{Case, Expr, Pattern, Repeat, Statement, Test, Var};

/// The ways in which statements may end.
#[derive(Default)]
pub(super) struct Flow<'p> {
    /// None of the ways leads to the next statement.
    pub stops: bool,
    pub breaks: bool,
    pub continues: bool,
    pub returns: Option<Value<'p>>,
}

impl Flow<'_> {
    fn leaving() -> Self {
        Self { stops: true, ..Self::default() }
    }

    fn merge(self, other: Self, stops: bool) -> Self {
        let returns = match (self.returns, other.returns) {
            (Some(first), Some(second)) => Some(first.or(second)),
            (first, second) => first.or(second),
        };
        let (breaks, continues) = (self.breaks || other.breaks, self.continues || other.continues);
        Self { stops, breaks, continues, returns }
    }

    fn then(self, next: Self) -> Self {
        let stops = next.stops;
        self.merge(next, stops)
    }
}

impl<'p> Machine<'p> {
    pub(super) fn block(&mut self, statements: &'p [Statement], frame: FrameId) -> Flow<'p> {
        let mut flow = Flow::default();
        for statement in statements {
            flow = flow.then(self.step(|machine| machine.statement(statement, frame)));
            if flow.stops {
                break;
            }
        }
        flow
    }

    fn statement(&mut self, statement: &'p Statement, frame: FrameId) -> Flow<'p> {
        match statement {
            Statement::Expr(expr) => drop(self.eval(expr, frame)),
            Statement::Let(pattern, value) => {
                let value = self.eval(value, frame);
                self.bind(pattern, value, frame);
            }
            Statement::If(test, then, otherwise) => {
                return self.branch(test, then, otherwise, frame);
            }
            Statement::Switch(test, cases) => return self.switch(test, cases, frame),
            Statement::Each(repeat, body) => return self.each(repeat, body, frame),
            Statement::Try(body, handler) => {
                let tried = self.block(body, frame);
                let caught = self.maybe(|machine| machine.block(handler, frame));
                let stops = tried.stops && caught.stops;
                return tried.merge(caught, stops);
            }
            Statement::Maybe(body) => {
                let flow = self.maybe(|machine| machine.block(body, frame));
                return Flow { returns: flow.returns, ..Flow::default() };
            }
            Statement::Return(value, line) => {
                let value = self.eval(value, frame);
                if self.run.guard.is_some()
                    && self.run.calls.last().map(|it| &it.0) == self.run.guard.as_ref()
                {
                    self.at(frame, *line);
                    self.navigate(&value);
                }
                return Flow { returns: Some(value), ..Flow::leaving() };
            }
            Statement::Break => return Flow { breaks: true, ..Flow::leaving() },
            Statement::Continue => return Flow { continues: true, ..Flow::leaving() },
            Statement::Throw => return Flow::leaving(),
        }
        Flow::default()
    }

    fn branch(
        &mut self,
        test: &'p Test,
        then: &'p [Statement],
        otherwise: &'p [Statement],
        frame: FrameId,
    ) -> Flow<'p> {
        if let Some(truth) = self.eval(&test.expr, frame).truth() {
            return self.block(if truth { then } else { otherwise }, frame);
        }
        let then = self.assuming(test, true, |machine| machine.block(then, frame));
        let otherwise = self.assuming(test, false, |machine| machine.block(otherwise, frame));
        if then.stops != otherwise.stops {
            // After an early return, the rest of the function is the other branch.
            self.assume(test, None, otherwise.stops);
        }
        let stops = then.stops && otherwise.stops;
        then.merge(otherwise, stops)
    }

    fn switch(&mut self, test: &'p Test, cases: &'p [Case], frame: FrameId) -> Flow<'p> {
        let subject = self.eval(&test.expr, frame);
        let mut entries = Vec::new();
        let is_matched = cases.iter().enumerate().any(|(position, case)| {
            let Some(label) = &case.test else { return false };
            let matches = subject.equals(&self.eval(&label.expr, frame));
            entries.extend((matches != Some(false)).then_some(position));
            matches == Some(true)
        });
        let default = cases.iter().position(|case| case.test.is_none()).filter(|_| !is_matched);
        entries.extend(default);
        let mut flow = Flow { stops: is_matched || default.is_some(), ..Flow::default() };
        let is_uncertain = entries.len() > 1 || !flow.stops;
        for entry in entries {
            let arm = self.maybe_if(is_uncertain, |machine| {
                if is_uncertain && let Some(label) = &cases[entry].test {
                    machine.assume(test, Some(label), true);
                }
                cases[entry..].iter().fold(Flow::default(), |arm, case| {
                    if arm.stops { arm } else { arm.then(machine.block(&case.body, frame)) }
                })
            });
            let stops = flow.stops && arm.stops && !arm.breaks;
            flow = flow.merge(arm, stops);
        }
        Flow { breaks: false, ..flow }
    }

    fn each(&mut self, repeat: &'p Repeat, body: &'p [Statement], frame: FrameId) -> Flow<'p> {
        let list = self.eval(&repeat.over, frame);
        let (entries, is_inexact) = self.entries(&list);
        let mut flow = Flow::default();
        for (key, item) in entries {
            let turn = self.maybe_if(is_inexact, |machine| {
                let (inner, outer) =
                    (machine.turn(repeat, key, item, frame), machine.run.assumptions.clone());
                let turn = machine.block(body, inner);
                machine.run.assumptions = outer;
                turn
            });
            let is_last = turn.stops && !turn.continues && !is_inexact;
            let stops = is_last && !turn.breaks && !flow.breaks;
            flow = flow.merge(turn, stops);
            if is_last || self.run.fuel == 0 {
                break;
            }
        }
        Flow { breaks: false, continues: false, ..flow }
    }

    /// The scope of one turn of a loop.
    pub(crate) fn turn(
        &mut self,
        repeat: &'p Repeat,
        key: Value<'p>,
        item: Value<'p>,
        frame: FrameId,
    ) -> FrameId {
        let inner = self.inner_frame(frame, None);
        self.bind(&repeat.item, item, inner);
        self.bind(&repeat.key, key, inner);
        inner
    }

    pub(crate) fn bind(&mut self, pattern: &'p Pattern, value: Value<'p>, frame: FrameId) {
        match pattern {
            Pattern::Ignore => {}
            Pattern::Var(variable) => self.declare(frame, *variable, value),
            Pattern::Mutable(variable) => self.declare(frame, *variable, value.or(Value::Unknown)),
            Pattern::Place(place) => self.assign(place, value, frame),
            Pattern::Rest(inner) => self.bind(inner, value, frame),
            Pattern::Default(parts) => {
                let given = value.alternatives().iter().filter(|it| **it != Value::Nullish);
                let is_missing = value.alternatives().contains(&Value::Nullish);
                let default = is_missing.then(|| self.eval(&parts.1, frame));
                self.bind(&parts.0, Value::any(given.cloned().chain(default)), frame);
            }
            Pattern::Object(fields) => {
                let mut taken = Vec::new();
                for (key, field) in fields {
                    let part = if matches!(field, Pattern::Rest(_)) {
                        self.without(&value, &taken)
                    } else {
                        let key = self.eval(key, frame);
                        taken.extend(key.as_key());
                        self.index(&value, &key)
                    };
                    self.bind(field, part, frame);
                }
            }
            Pattern::Array(patterns) => match self.items(&value) {
                (items, false) => self.bind_list(patterns, &items, &Value::Nullish, frame),
                (items, true) => self.bind_list(patterns, &[], &Value::any(items), frame),
            },
        }
    }

    fn without(&mut self, object: &Value<'p>, keys: &[crate::syntax::ir::Name]) -> Value<'p> {
        let rest = self.allocate(super::Kind::Plain);
        self.spread(rest, object);
        self.heap[rest].properties.retain(|key, _| !keys.contains(key));
        Value::Object(rest)
    }

    /// Patterns beyond the values get `missing`.
    pub(super) fn bind_list(
        &mut self,
        patterns: &'p [Pattern],
        values: &[Value<'p>],
        missing: &Value<'p>,
        frame: FrameId,
    ) {
        for (position, pattern) in patterns.iter().enumerate() {
            let value = match pattern {
                Pattern::Rest(_) => {
                    self.array(values.get(position..).unwrap_or_default().into(), false)
                }
                _ => values.get(position).unwrap_or(missing).clone(),
            };
            self.bind(pattern, value, frame);
        }
    }

    fn assign(&mut self, place: &'p Expr, value: Value<'p>, frame: FrameId) {
        match place {
            Expr::Var(variable) => self.reassign(frame, *variable, value),
            Expr::Member(member) => {
                let (object, key) = (self.eval(&member.0, frame), self.eval(&member.1, frame));
                self.set(&object, key.as_key().as_deref(), &value);
            }
            Expr::Name(name) if name == "location" => self.open(&value),
            Expr::Name(name) if self.variable(frame, Var::named(name)).is_some() => {
                self.reassign(frame, Var::named(name), value);
            }
            Expr::Name(name) if self.frame(frame).is_template => {
                if let Some(binding) = self.file_of(frame).module.top_level.get(name) {
                    let reference = self.eval(binding, frame);
                    self.set(&reference, Some("value"), &value);
                } else {
                    self.set(&self.frame(frame).this.clone(), Some(name), &value);
                }
            }
            _ => {}
        }
    }
}
