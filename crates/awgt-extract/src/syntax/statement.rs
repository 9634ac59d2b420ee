//! Lowers statements, functions, classes and patterns.

use oxc_ast::ast;

use super::MAX_NESTING;
use super::ir::{Call, Case, Expr, Function, Pattern, Property, Repeat, Statement, Var};
use super::script::Lowering;

impl Lowering<'_> {
    /// Function declarations move to the front, as they are hoisted.
    pub(super) fn block<'s, 'a: 's>(
        &mut self,
        statements: impl IntoIterator<Item = &'s ast::Statement<'a>>,
    ) -> Vec<Statement> {
        let mut out = Vec::new();
        for statement in statements {
            self.statement(statement, &mut out);
        }
        out.sort_by_key(|it| !matches!(it, Statement::Let(Pattern::Var(_), Expr::Function(_))));
        out
    }

    fn statement(&mut self, statement: &ast::Statement, out: &mut Vec<Statement>) {
        use ast::Statement as Js;
        if self.depth > MAX_NESTING {
            return;
        }
        self.depth += 1;
        match statement {
            Js::BlockStatement(block) => out.extend(self.block(&block.body)),
            Js::ExpressionStatement(it) => out.push(self.expression_statement(&it.expression)),
            Js::IfStatement(it) => {
                let (then, otherwise) = (self.block([&it.consequent]), self.block(&it.alternate));
                out.push(Statement::If(self.test(&it.test), then, otherwise));
            }
            Js::SwitchStatement(it) => {
                let cases = it.cases.iter().map(|case| Case {
                    test: case.test.as_ref().map(|test| self.test(test)),
                    body: self.block(&case.consequent),
                });
                let cases = cases.collect();
                out.push(Statement::Switch(self.test(&it.discriminant), cases));
            }
            Js::ForOfStatement(it) => {
                let (item, over) = (self.loop_variable(&it.left), self.expr(&it.right));
                let repeat = Repeat { item, key: Pattern::Ignore, over };
                out.push(Statement::Each(repeat.into(), self.block([&it.body])));
            }
            Js::ForInStatement(it) => {
                let (key, over) = (self.loop_variable(&it.left), self.expr(&it.right));
                let repeat = Repeat { item: Pattern::Ignore, key, over };
                out.push(Statement::Each(repeat.into(), self.block([&it.body])));
            }
            Js::ForStatement(it) => out.push(match self.indexed_loop(it) {
                Some(repeat) => Statement::Each(repeat.into(), self.block([&it.body])),
                None => Statement::Maybe(self.block([&it.body])),
            }),
            Js::WhileStatement(it) => out.push(Statement::Maybe(self.block([&it.body]))),
            Js::DoWhileStatement(it) => out.push(Statement::Maybe(self.block([&it.body]))),
            Js::LabeledStatement(it) => self.statement(&it.body, out),
            Js::TryStatement(it) => {
                let rethrow = || vec![Statement::Throw];
                let handler =
                    it.handler.as_ref().map_or_else(rethrow, |it| self.block(&it.body.body));
                let attempt = Statement::Try(self.block(&it.block.body), handler);
                // First, since a `return` in the block must not hide it.
                out.extend(self.block(it.finalizer.iter().flat_map(|block| &block.body)));
                out.push(attempt);
            }
            Js::ReturnStatement(it) => {
                let value = it.argument.as_ref().map_or(Expr::Nullish, |value| self.expr(value));
                out.push(Statement::Return(value, self.line(it.span)));
            }
            Js::BreakStatement(_) => out.push(Statement::Break),
            Js::ContinueStatement(_) => out.push(Statement::Continue),
            Js::ThrowStatement(_) => out.push(Statement::Throw),
            _ => {
                if let Some(declaration) = statement.as_declaration() {
                    self.declaration(declaration, out);
                } else if let Some(export) = statement.as_module_declaration() {
                    self.export(export, out);
                }
            }
        }
        self.depth -= 1;
    }

    fn expression_statement(&mut self, expression: &ast::Expression) -> Statement {
        if let ast::Expression::AssignmentExpression(assignment) = expression
            && let Some(target) = assignment.left.as_member_expression()
            && target.is_specific_member_access("module", "exports")
        {
            self.add_export("default", Expr::Var(Var::DEFAULT));
            return Statement::Let(Pattern::Var(Var::DEFAULT), self.expr(&assignment.right));
        }
        Statement::Expr(self.expr(expression))
    }

    fn loop_variable(&mut self, left: &ast::ForStatementLeft) -> Pattern {
        let ast::ForStatementLeft::VariableDeclaration(variables) = left else {
            return Pattern::Ignore;
        };
        variables.declarations.first().map_or(Pattern::Ignore, |first| self.pattern(&first.id))
    }

    /// `for (let i = 0; i < list.length; i++)` visits the keys of `list`.
    fn indexed_loop(&mut self, head: &ast::ForStatement) -> Option<Repeat> {
        let ast::ForStatementInit::VariableDeclaration(variables) = head.init.as_ref()? else {
            return None;
        };
        let ast::Expression::BinaryExpression(test) = head.test.as_ref()? else { return None };
        let bounds = variables.declarations.iter().filter_map(|variable| variable.init.as_ref());
        let length = (bounds.chain([&test.right]))
            .filter_map(ast::Expression::as_member_expression)
            .find(|member| member.static_property_name() == Some("length"))?;
        let key = self.pattern(&variables.declarations.first()?.id);
        Some(Repeat { item: Pattern::Ignore, key, over: self.expr(length.object()) })
    }

    pub(super) fn declaration(&mut self, declaration: &ast::Declaration, out: &mut Vec<Statement>) {
        let value = match declaration {
            ast::Declaration::VariableDeclaration(variables) if !variables.declare => {
                return out.extend(variables.declarations.iter().map(|variable| {
                    let value = variable.init.as_ref().map_or(Expr::Nullish, |it| self.expr(it));
                    Statement::Let(self.pattern(&variable.id), value)
                }));
            }
            ast::Declaration::FunctionDeclaration(it) if it.body.is_some() => self.function(it),
            ast::Declaration::ClassDeclaration(class) => self.class(class),
            ast::Declaration::TSEnumDeclaration(enumeration) => self.enumeration(enumeration),
            _ => return,
        };
        if let Some(name) = declaration.id() {
            out.push(Statement::Let(Pattern::Var(Self::variable(name)), value));
        }
    }

    fn enumeration(&mut self, enumeration: &ast::TSEnumDeclaration) -> Expr {
        let mut next = 0.0;
        let members = enumeration.body.members.iter().map(|member| {
            let value = member.initializer.as_ref().map_or(Expr::Number(next), |it| self.expr(it));
            if let Expr::Number(number) = value {
                next = number + 1.0;
            }
            Property::Value(Expr::Text(member.id.static_name().as_str().into()), value)
        });
        Expr::Object(members.collect(), self.line(enumeration.span))
    }

    pub(super) fn function(&mut self, function: &ast::Function) -> Expr {
        let outer = std::mem::take(&mut self.uses_arguments);
        let parameters = self.parameters(&function.params);
        let body = self.block(function.body.iter().flat_map(|body| &body.statements));
        let uses_arguments = std::mem::replace(&mut self.uses_arguments, outer);
        Expr::Function(Function { parameters, body, is_arrow: false, uses_arguments }.into())
    }

    pub(super) fn arrow(&mut self, arrow: &ast::ArrowFunctionExpression) -> Expr {
        let parameters = self.parameters(&arrow.params);
        let body = match &arrow.body {
            ast::ArrowFunctionBody::FunctionBody(body) => self.block(&body.statements),
            value => Vec::from_iter(
                value
                    .as_expression()
                    .map(|it| Statement::Return(self.expr(it), self.line(arrow.span))),
            ),
        };
        Expr::Function(Function { parameters, body, is_arrow: true, uses_arguments: false }.into())
    }

    /// A class is an object of its static members and its decorator's options, whose `prototype`
    /// is a function that makes the members of an instance.
    pub(super) fn class(&mut self, class: &ast::Class) -> Expr {
        let line = self.line(class.span);
        let (mut statics, mut members) = (Vec::new(), Vec::new());
        for decorator in &class.decorators {
            if let ast::Expression::CallExpression(call) = &decorator.expression {
                statics.extend(self.arguments(&call.arguments).into_iter().map(Property::Spread));
            }
        }
        if let Some(heritage) = &class.heritage {
            let callee = self.expr(&heritage.expression).member("prototype");
            let call = Call { callee, arguments: Vec::new(), is_new: false, line };
            members.push(Property::Spread(Expr::Call(call.into())));
        }
        for member in &class.body.body {
            let property = match member {
                ast::ClassElement::MethodDefinition(method) => {
                    let (key, value) = (self.key(&method.key), self.function(&method.value));
                    match method.kind {
                        ast::MethodDefinitionKind::Get => Property::Getter(key, value),
                        ast::MethodDefinitionKind::Set => continue,
                        _ => Property::Value(key, value),
                    }
                }
                ast::ClassElement::PropertyDefinition(field) => {
                    let Some(value) = &field.value else { continue };
                    Property::Value(self.key(&field.key), self.expr(value))
                }
                _ => continue,
            };
            if member.r#static() { &mut statics } else { &mut members }.push(property);
        }
        let body = vec![Statement::Return(Expr::Object(members, line), line)];
        let make =
            Function { parameters: Vec::new(), body, is_arrow: false, uses_arguments: false };
        statics.push(Property::Value(Expr::Text("prototype".into()), Expr::Function(make.into())));
        Expr::Object(statics, line)
    }

    fn parameters(&mut self, parameters: &ast::FormalParameters) -> Vec<Pattern> {
        let mut patterns = Vec::new();
        for parameter in &parameters.items {
            let pattern = self.pattern(&parameter.pattern);
            patterns.push(match &parameter.initializer {
                Some(default) => Pattern::Default((pattern, self.expr(default)).into()),
                None => pattern,
            });
        }
        patterns.extend(parameters.rest.as_ref().map(|rest| self.rest(&rest.rest)));
        patterns
    }

    fn rest(&mut self, rest: &ast::BindingRestElement) -> Pattern {
        Pattern::Rest(self.pattern(&rest.argument).into())
    }

    fn pattern(&mut self, pattern: &ast::BindingPattern) -> Pattern {
        match pattern {
            ast::BindingPattern::BindingIdentifier(identifier) => self.binding(identifier),
            ast::BindingPattern::AssignmentPattern(it) => {
                Pattern::Default((self.pattern(&it.left), self.expr(&it.right)).into())
            }
            ast::BindingPattern::ObjectPattern(object) => {
                let fields = object.properties.iter();
                let mut fields: Vec<_> = fields
                    .map(|field| (self.key(&field.key), self.pattern(&field.value)))
                    .collect();
                fields.extend(object.rest.as_ref().map(|rest| (Expr::Unknown, self.rest(rest))));
                Pattern::Object(fields)
            }
            ast::BindingPattern::ArrayPattern(array) => {
                let items = array.elements.iter().map(Option::as_ref);
                let mut items: Vec<_> =
                    items.map(|item| item.map_or(Pattern::Ignore, |it| self.pattern(it))).collect();
                items.extend(array.rest.as_ref().map(|rest| self.rest(rest)));
                Pattern::Array(items)
            }
        }
    }
}
