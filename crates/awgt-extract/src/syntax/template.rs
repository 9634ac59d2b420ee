//! Gives meaning to a template's directives and interpolations.

use std::sync::Arc;

use super::html::{Markup, Tag};
use super::ir::{
    Element, Expr, Listener, Module, Node, Pattern, Repeat, Test, camel_case, kebab_case,
};
use super::{jsx, script};

/// How many earlier tests of its chain a `v-else` repeats.
const MAX_CHAIN: usize = 16;

const KEYS: [&str; 9] = ["enter", "space", "esc", "tab", "delete", "up", "down", "left", "right"];

pub(super) fn lower(markup: Vec<Markup>, module: &mut Module) {
    module.template = nodes(markup, module);
}

fn nodes(markup: Vec<Markup>, module: &mut Module) -> Vec<Node> {
    let mut nodes = Vec::new();
    let mut chain = Vec::new();
    for node in markup {
        match node {
            Markup::Tag(tag) => nodes.push(Node::Element(element(tag, &mut chain, module).into())),
            Markup::Text(text, line) => interpolate(&text, line, &mut nodes, module),
        }
    }
    nodes
}

fn interpolate(text: &str, line: u32, nodes: &mut Vec<Node>, module: &mut Module) {
    let mut rest = text;
    while let Some((before, after)) = rest.split_once("{{")
        && let Some((code, after)) = after.split_once("}}")
    {
        nodes.push(Node::Text(before.into()));
        nodes.push(Node::Interpolation(script::expression(code, line, module)));
        rest = after;
    }
    if !rest.is_empty() {
        nodes.push(Node::Text(if rest.trim().is_empty() { " " } else { rest }.into()));
    }
}

/// `chain` holds the tests of the `v-if` and `v-else-if` siblings just before the tag.
fn element(tag: Tag, chain: &mut Vec<Arc<Test>>, module: &mut Module) -> Element {
    let (line, kind) = (tag.line, kebab_case(&tag.name));
    let mut element = Element { tag: tag.name.as_str().into(), kind, line, ..Element::default() };
    if tag.attribute("v-else").or(tag.attribute("v-else-if")).is_some() {
        element.tests.extend(chain.iter().take(MAX_CHAIN).map(|test| (Arc::clone(test), false)));
    } else {
        chain.clear();
    }
    for (name, code) in &tag.attributes {
        let (directive, argument, modifiers) = split_directive(name);
        match directive {
            "" if name == "slot" => {
                element.slot.get_or_insert(("".into(), Pattern::Ignore)).0 = code.into();
                element.attributes.push((name.into(), Expr::Text(code.into())));
            }
            "" if name == "slot-scope" => {
                let slot = element.slot.get_or_insert(("default".into(), Pattern::Ignore));
                slot.1 = script::patterns(code, line, module).0;
            }
            "" => element.attributes.push((name.into(), Expr::Text(code.into()))),
            "slot" => {
                let name = if argument.is_empty() { "default" } else { argument };
                element.slot = Some((name.into(), script::patterns(code, line, module).0));
            }
            "if" | "else-if" | "show" => {
                let expr = script::expression(code, line, module);
                let test = Arc::new(Test { expr, text: script::excerpt(code), line });
                if directive != "show" {
                    chain.push(Arc::clone(&test));
                }
                element.tests.push((test, true));
            }
            "for" => element.repeat = repeat(code, line, module),
            "bind" if argument.is_empty() => {
                element.spreads.push(script::expression(code, line, module));
            }
            "bind" if matches!(argument, "class" | "style") => {}
            "bind" => {
                let code = if code.is_empty() { camel_case(argument) } else { code.into() };
                element.attributes.push((argument.into(), script::expression(&code, line, module)));
            }
            "on" if argument.is_empty() => {
                if let Expr::Object(listeners, _) = script::expression(code, line, module) {
                    jsx::add_props(&mut element, "on-", listeners);
                }
            }
            "on" if !code.trim().is_empty() => {
                let key = modifiers.split('.').find(|modifier| KEYS.contains(modifier));
                element.listeners.push(Listener {
                    event: kebab_case(argument),
                    key: key.filter(|_| argument.starts_with("key")).map(Into::into),
                    handler: script::handler(code, line, module),
                });
            }
            "model" => model(argument, code, &mut element, module),
            "text" => {
                element.children.push(Node::Interpolation(script::expression(code, line, module)));
            }
            _ if ["perm", "auth", "role", "access"]
                .iter()
                .any(|word| directive.to_ascii_lowercase().contains(word)) =>
            {
                element.restrictions.push(format!("{name}({})", script::excerpt(code)));
            }
            _ => {}
        }
    }
    element.children.extend(nodes(tag.children, module));
    element
}

/// `@keyup.enter` to `on`, `keyup` and `enter`. A plain attribute gives three empty strings.
fn split_directive(name: &str) -> (&str, &str, &str) {
    let (head, modifiers) = name.split_once('.').unwrap_or((name, ""));
    let shorthand = [(':', "bind"), ('@', "on"), ('#', "slot")]
        .into_iter()
        .find_map(|(sign, directive)| Some((directive, head.strip_prefix(sign)?)));
    let longhand = head.strip_prefix("v-").map(|long| long.split_once(':').unwrap_or((long, "")));
    let (directive, argument) = shorthand.or(longhand).unwrap_or_default();
    (directive, argument, modifiers)
}

fn repeat(code: &str, line: u32, module: &mut Module) -> Option<Repeat> {
    let is_keyword = |&(at, word): &(usize, &str)| {
        code[..at].ends_with(|before: char| before.is_whitespace() || before == ')')
            && code[at + word.len()..].starts_with(char::is_whitespace)
    };
    let (at, _) = code.match_indices("in").chain(code.match_indices("of")).find(is_keyword)?;
    let head = code[..at].trim();
    let head = head.strip_prefix('(').and_then(|head| head.strip_suffix(')')).unwrap_or(head);
    let (item, key) = script::patterns(head, line, module);
    Some(Repeat { item, key, over: script::expression(&code[at + 2..], line, module) })
}

/// `v-model` is a prop and a listener, which runs before the element's other listeners.
fn model(argument: &str, code: &str, element: &mut Element, module: &mut Module) {
    let prop = if argument.is_empty() { "model-value" } else { argument };
    let handler = script::handler(&format!("{code} = $event"), element.line, module);
    let event = kebab_case(&format!("update:{prop}"));
    element.listeners.insert(0, Listener { event, key: None, handler });
}
