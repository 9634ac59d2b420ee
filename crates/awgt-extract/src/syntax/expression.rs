//! Lowers expressions. Types, `await` and optional chaining leave no trace.

use oxc_ast::ast::{self, AssignmentOperator, BinaryOperator, LogicalOperator, UnaryOperator};

use super::MAX_NESTING;
use super::ir::{Call, Expr, Logic, Operator, Pattern, Property, RegexLiteral};
use super::script::Lowering;

impl Lowering<'_> {
    pub(super) fn expr(&mut self, expression: &ast::Expression) -> Expr {
        if self.depth > MAX_NESTING {
            return Expr::Unknown;
        }
        self.depth += 1;
        let lowered = self.bare_expr(expression.get_inner_expression());
        self.depth -= 1;
        lowered
    }

    fn bare_expr(&mut self, expression: &ast::Expression) -> Expr {
        use ast::Expression as Js;
        match expression {
            Js::BooleanLiteral(it) => Expr::Bool(it.value),
            Js::NullLiteral(_) => Expr::Nullish,
            Js::NumericLiteral(it) => Expr::Number(it.value),
            Js::StringLiteral(it) => Expr::Text(it.value.as_str().into()),
            Js::RegExpLiteral(it) => regex(&it.regex),
            Js::TemplateLiteral(it) => self.template(it),
            Js::Identifier(identifier) => self.reference(identifier),
            Js::ThisExpression(_) => Expr::This,
            Js::ImportMeta(_) => Expr::Name("import.meta".into()),
            Js::ArrayExpression(array) => {
                let items = array.elements.iter().map(|item| match item {
                    ast::ArrayExpressionElement::SpreadElement(it) => self.spread(it),
                    _ => item.as_expression().map_or(Expr::Nullish, |it| self.expr(it)),
                });
                Expr::Array(items.collect())
            }
            Js::ObjectExpression(object) => self.object(object),
            Js::ArrowFunctionExpression(arrow) => self.arrow(arrow),
            Js::FunctionExpression(function) => self.function(function),
            Js::ClassExpression(class) => self.class(class),
            Js::AwaitExpression(it) => self.expr(&it.argument),
            Js::AssignmentExpression(assignment) => self.assignment(assignment),
            Js::UpdateExpression(it) => {
                Expr::Assign((self.target(&it.argument), Expr::Unknown).into(), self.line(it.span))
            }
            Js::BinaryExpression(it) => {
                let operands = (self.expr(&it.left), self.expr(&it.right));
                Expr::Binary(operator(it.operator), operands.into())
            }
            Js::LogicalExpression(it) => {
                let logic = match it.operator {
                    LogicalOperator::And => Logic::And,
                    LogicalOperator::Or => Logic::Or,
                    LogicalOperator::Coalesce => Logic::Coalesce,
                };
                Expr::Logical(logic, (self.test(&it.left), self.expr(&it.right)).into())
            }
            Js::ConditionalExpression(it) => Expr::Conditional(
                (self.test(&it.test), self.expr(&it.consequent), self.expr(&it.alternate)).into(),
            ),
            Js::UnaryExpression(it) => match (it.operator, self.expr(&it.argument)) {
                (UnaryOperator::LogicalNot, value) => Expr::Not(value.into()),
                (UnaryOperator::Typeof, value) => Expr::TypeOf(value.into()),
                (UnaryOperator::UnaryNegation, Expr::Number(number)) => Expr::Number(-number),
                (UnaryOperator::Void, value) => Expr::Sequence(vec![value, Expr::Nullish]),
                _ => Expr::Unknown,
            },
            Js::SequenceExpression(it) => {
                Expr::Sequence(it.expressions.iter().map(|part| self.expr(part)).collect())
            }
            Js::CallExpression(call) => self.call(call),
            Js::NewExpression(it) => {
                let (callee, arguments) = (self.expr(&it.callee), self.arguments(&it.arguments));
                Expr::Call(
                    Call { callee, arguments, is_new: true, line: self.line(it.span) }.into(),
                )
            }
            Js::ImportExpression(import) => self.load(&import.source),
            Js::ChainExpression(chain) => match &chain.expression {
                ast::ChainElement::CallExpression(call) => self.call(call),
                ast::ChainElement::TSNonNullExpression(it) => self.expr(&it.expression),
                other => other.as_member_expression().map_or(Expr::Unknown, |it| self.member(it)),
            },
            Js::JSXElement(element) => self.jsx(element),
            Js::JSXFragment(fragment) => self.jsx_fragment(fragment),
            other => other.as_member_expression().map_or(Expr::Unknown, |it| self.member(it)),
        }
    }

    fn template(&mut self, template: &ast::TemplateLiteral) -> Expr {
        let mut parts = Vec::new();
        for (index, quasi) in template.quasis.iter().enumerate() {
            parts.push(Expr::Text(quasi.value.cooked.unwrap_or(quasi.value.raw).as_str().into()));
            parts.extend(template.expressions.get(index).map(|part| self.expr(part)));
        }
        if parts.len() == 1 { parts.remove(0) } else { Expr::Template(parts) }
    }

    fn spread(&mut self, spread: &ast::SpreadElement) -> Expr {
        Expr::Spread(self.expr(&spread.argument).into())
    }

    fn object(&mut self, object: &ast::ObjectExpression) -> Expr {
        let properties = object.properties.iter().filter_map(|property| match property {
            ast::ObjectPropertyKind::SpreadProperty(it) => {
                Some(Property::Spread(self.expr(&it.argument)))
            }
            ast::ObjectPropertyKind::ObjectProperty(it) => {
                let (key, value) = (self.key(&it.key), self.expr(&it.value));
                match it.kind {
                    ast::PropertyKind::Init => Some(Property::Value(key, value)),
                    ast::PropertyKind::Get => Some(Property::Getter(key, value)),
                    ast::PropertyKind::Set => None,
                }
            }
        });
        Expr::Object(properties.collect(), self.line(object.span))
    }

    pub(super) fn key(&mut self, key: &ast::PropertyKey) -> Expr {
        match key.name() {
            Some(name) => Expr::Text(name.into()),
            None => key.as_expression().map_or(Expr::Unknown, |it| self.expr(it)),
        }
    }

    fn member(&mut self, member: &ast::MemberExpression) -> Expr {
        let object = self.expr(member.object());
        match member {
            ast::MemberExpression::StaticMemberExpression(it) => {
                self.module.adds_routes |= it.property.name.starts_with("addRoute");
                object.member(&it.property.name)
            }
            ast::MemberExpression::PrivateFieldExpression(it) => object.member(&it.field.name),
            ast::MemberExpression::ComputedMemberExpression(it) => {
                Expr::Member((object, self.expr(&it.expression)).into())
            }
        }
    }

    pub(super) fn arguments(&mut self, arguments: &[ast::Argument]) -> Vec<Expr> {
        let lowered = arguments.iter().map(|argument| match argument {
            ast::Argument::SpreadElement(spread) => self.spread(spread),
            _ => argument.as_expression().map_or(Expr::Unknown, |it| self.expr(it)),
        });
        lowered.collect()
    }

    fn call(&mut self, call: &ast::CallExpression) -> Expr {
        let first = call.arguments.first().and_then(ast::Argument::as_expression);
        if let Some(first) = first {
            if call.callee.is_specific_id("require") && call.arguments.len() == 1 {
                return self.load(first);
            } else if call.callee.is_specific_id("h") {
                return self.hyperscript(call);
            }
        }
        let (callee, arguments) = (self.expr(&call.callee), self.arguments(&call.arguments));
        Expr::Call(Call { callee, arguments, is_new: false, line: self.line(call.span) }.into())
    }

    fn load(&mut self, specifier: &ast::Expression) -> Expr {
        match self.expr(specifier) {
            Expr::Text(specifier) => Expr::Import(self.request(&specifier), "*".into()),
            computed => Expr::Load(computed.into()),
        }
    }

    fn assignment(&mut self, assignment: &ast::AssignmentExpression) -> Expr {
        let value = self.expr(&assignment.right);
        let Some(target) = assignment.left.as_simple_assignment_target() else { return value };
        let value = match (assignment.operator, self.target(target)) {
            (AssignmentOperator::Addition, Pattern::Place(old)) => {
                Expr::Binary(Operator::Add, (*old, value).into())
            }
            (operator, _) if operator.is_assign() || operator.is_logical() => value,
            _ => Expr::Unknown,
        };
        Expr::Assign((self.target(target), value).into(), self.line(assignment.span))
    }

    fn target(&mut self, target: &ast::SimpleAssignmentTarget) -> Pattern {
        let place = match target {
            ast::SimpleAssignmentTarget::AssignmentTargetIdentifier(it) => self.reference(it),
            _ => match (target.as_member_expression(), target.get_expression()) {
                (Some(member), _) => {
                    self.module.assigned.extend(member.static_property_name().map(Into::into));
                    self.member(member)
                }
                (_, inner) => inner.map_or(Expr::Unknown, |it| self.expr(it)),
            },
        };
        Pattern::Place(place.into())
    }
}

fn regex(regex: &ast::RegExp) -> Expr {
    let flags = if regex.flags.contains(ast::RegExpFlags::I) { "(?i)" } else { "" };
    let pattern = format!("{flags}{}", regex.pattern.text);
    Expr::Regex(RegexLiteral { pattern, global: regex.flags.contains(ast::RegExpFlags::G) }.into())
}

fn operator(operator: BinaryOperator) -> Operator {
    match operator {
        BinaryOperator::Addition => Operator::Add,
        BinaryOperator::Subtraction => Operator::Subtract,
        BinaryOperator::Equality | BinaryOperator::StrictEquality => Operator::Equal,
        BinaryOperator::Inequality | BinaryOperator::StrictInequality => Operator::NotEqual,
        BinaryOperator::LessThan => Operator::Less,
        BinaryOperator::LessEqualThan => Operator::LessOrEqual,
        BinaryOperator::GreaterThan => Operator::Greater,
        BinaryOperator::GreaterEqualThan => Operator::GreaterOrEqual,
        _ => Operator::Other,
    }
}
