//! JSON and YAML, in files of their own or in a component's block.

use yaml_rust2::parser::{Event, Parser};

use super::ir::{Expr, Module, Pattern, Property, Statement, Var};
use super::{MAX_NESTING, script};

/// JSON is read as JavaScript, which admits the comments and trailing commas of a `tsconfig.json`.
pub(super) fn parse(text: &str, language: &str, line: u32, module: &mut Module) -> Expr {
    match language {
        "yaml" | "yml" => yaml(text, line, module),
        _ => script::expression(text, line, module),
    }
}

fn yaml(text: &str, first_line: u32, module: &mut Module) -> Expr {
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
                Expr::Object(std::iter::from_fn(entry).collect(), first_line)
            }
            Ok(Event::StreamEnd) => break,
            Ok(_) => continue,
            Err(error) => {
                let line = u32::try_from(error.marker().line()).unwrap_or(1);
                module
                    .problems
                    .push((first_line.saturating_add(line) - 1, error.info().to_owned()));
                break;
            }
        };
        match open.last_mut() {
            Some(parent) => parent.push(value),
            None => return value,
        }
    }
    Expr::Unknown
}

pub(super) fn export(value: Expr, module: &mut Module) {
    module.body.push(Statement::Let(Pattern::Var(Var::DEFAULT), value));
    module.exports.push(("default".into(), Expr::Var(Var::DEFAULT)));
}
