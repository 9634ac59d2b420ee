//! Lowers JSX and calls of `h` to the elements that templates are made of.

use oxc_ast::ast;
use oxc_span::{GetSpan, Span};

use super::ir::{Element, Expr, Listener, Node, Property, kebab_case};
use super::script::Lowering;

impl Lowering<'_> {
    pub(super) fn jsx(&mut self, jsx: &ast::JSXElement) -> Expr {
        let name = &jsx.opening_element.name;
        let mut element = self.element(name.span().source_text(self.text), jsx.span);
        if let ast::JSXElementName::IdentifierReference(component) = name {
            element.attributes.push(("is".into(), self.reference(component)));
        }
        for attribute in &jsx.opening_element.attributes {
            match attribute {
                ast::JSXAttributeItem::SpreadAttribute(it) => {
                    element.spreads.push(self.expr(&it.argument));
                }
                ast::JSXAttributeItem::Attribute(it) => {
                    let value = match &it.value {
                        Some(ast::JSXAttributeValue::StringLiteral(text)) => {
                            Expr::Text(text.value.as_str().into())
                        }
                        Some(ast::JSXAttributeValue::ExpressionContainer(it)) => self.contained(it),
                        Some(_) => Expr::Unknown,
                        None => Expr::Text("".into()),
                    };
                    add_prop(&mut element, it.name.span().source_text(self.text), value);
                }
            }
        }
        self.with_children(element, &jsx.children)
    }

    pub(super) fn jsx_fragment(&mut self, fragment: &ast::JSXFragment) -> Expr {
        self.with_children(self.element("template", fragment.span), &fragment.children)
    }

    /// `h(tag, props, children)`, where the props may be left out.
    pub(super) fn hyperscript(&mut self, call: &ast::CallExpression) -> Expr {
        let mut arguments = self.arguments(&call.arguments).into_iter();
        let mut element = match arguments.next() {
            Some(Expr::Text(tag)) => self.element(&tag, call.span),
            component => {
                let name = call.arguments.first().map(|it| it.span().source_text(self.text));
                let name = name.filter(|name| name.chars().all(char::is_alphanumeric));
                let mut element = self.element(name.unwrap_or("component"), call.span);
                element.attributes.extend(component.map(|component| ("is".into(), component)));
                element
            }
        };
        for (position, argument) in arguments.enumerate() {
            match argument {
                Expr::Object(props, _) if position == 0 => add_props(&mut element, "", props),
                child => element.children.push(Node::Dynamic(child)),
            }
        }
        Expr::Element(element.into())
    }

    fn element(&self, tag: &str, span: Span) -> Element {
        Element {
            tag: tag.into(),
            kind: kebab_case(tag),
            line: self.line(span),
            ..Element::default()
        }
    }

    fn contained(&mut self, container: &ast::JSXExpressionContainer) -> Expr {
        container.expression.as_expression().map_or(Expr::Nullish, |it| self.expr(it))
    }

    fn with_children(&mut self, mut element: Element, children: &[ast::JSXChild]) -> Expr {
        if self.depth > super::MAX_NESTING {
            return Expr::Unknown;
        }
        self.depth += 1;
        for child in children {
            element.children.push(match child {
                ast::JSXChild::Text(text) => Node::Text(text.value.as_str().into()),
                ast::JSXChild::Element(it) => match self.jsx(it) {
                    Expr::Element(inner) => Node::Element(inner),
                    other => Node::Dynamic(other),
                },
                ast::JSXChild::Fragment(it) => Node::Dynamic(self.jsx_fragment(it)),
                ast::JSXChild::ExpressionContainer(it) => Node::Dynamic(self.contained(it)),
                ast::JSXChild::Spread(it) => Node::Dynamic(self.expr(&it.expression)),
            });
        }
        self.depth -= 1;
        Expr::Element(element.into())
    }
}

pub(super) fn add_props(element: &mut Element, prefix: &str, props: Vec<Property>) {
    for prop in props {
        match prop {
            Property::Value(Expr::Text(name), value) => {
                add_prop(element, &format!("{prefix}{name}"), value);
            }
            Property::Spread(value) => element.spreads.push(value),
            _ => {}
        }
    }
}

fn add_prop(element: &mut Element, name: &str, value: Expr) {
    let kebab = kebab_case(name);
    match (name, value) {
        // Vue 2 groups them.
        ("props" | "attrs", Expr::Object(props, _)) => add_props(element, "", props),
        ("on" | "nativeOn", Expr::Object(props, _)) => add_props(element, "on-", props),
        ("v-slots", slots) => element.children.push(Node::Dynamic(slots)),
        (_, value) => match kebab.trim_start_matches("native-").strip_prefix("on-") {
            Some(event) => {
                element.listeners.push(Listener { event: event.into(), key: None, handler: value });
            }
            None => element.attributes.push((name.into(), value)),
        },
    }
}
