//! JSON and YAML files, as modules with a default export.

use yaml_rust2::parser::{Event, Parser};

use super::ir::{Expr, Module, Pattern, Property, Statement, Var};
use super::{MAX_NESTING, script};

/// JSON is read as JavaScript, which admits the comments and trailing commas of a `tsconfig.json`.
pub(super) fn json(text: &str, module: &mut Module) {
    let value = script::expression(text, 1, module);
    export(value, module);
}

pub(super) fn yaml(text: &str, module: &mut Module) {
    let mut parser = Parser::new_from_str(text);
    // The children so far of each open collection. Events, unlike a tree, never expand an alias.
    let mut open: Vec<Vec<Expr>> = Vec::new();
    while open.len() < MAX_NESTING {
        let value = match parser.next_token().map(|(event, _)| event) {
            Ok(Event::Scalar(text, ..)) => Expr::Text(text.into()),
            Ok(Event::Alias(_)) => Expr::Unknown,
            Ok(Event::MappingStart(..) | Event::SequenceStart(..)) => {
                open.push(Vec::new());
                continue;
            }
            Ok(Event::SequenceEnd) => Expr::Array(open.pop().unwrap_or_default()),
            Ok(Event::MappingEnd) => {
                let mut parts = open.pop().unwrap_or_default().into_iter();
                let entry = || Some(Property::Value(parts.next()?, parts.next()?));
                Expr::Object(std::iter::from_fn(entry).collect(), 1)
            }
            Ok(Event::StreamEnd) => return,
            Ok(_) => continue,
            Err(error) => {
                let line = u32::try_from(error.marker().line()).unwrap_or(1);
                return module.problems.push((line, error.info().to_owned()));
            }
        };
        match open.last_mut() {
            Some(parent) => parent.push(value),
            None => return export(value, module),
        }
    }
}

fn export(value: Expr, module: &mut Module) {
    module.body.push(Statement::Let(Pattern::Var(Var::DEFAULT), value));
    module.exports.push(("default".into(), Expr::Var(Var::DEFAULT)));
}
