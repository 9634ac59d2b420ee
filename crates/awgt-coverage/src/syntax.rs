//! The statements, branches and functions of a script, by Istanbul's rules.
//!
//! A minifier writes `a(); if (b) c();` as `a(), b && c();`. Such expressions are taken apart
//! again, so that a production build has nearly the statements of its source.

use awgt_dom::UnitKind;
use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{
    Expression, ForStatementInit, Function, PropertyDefinition, VariableDeclarator,
};
use oxc_ast_visit::Visit;
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType};

/// A unit in a script. Offsets are in bytes.
pub(crate) struct Mark {
    pub(crate) kind: UnitKind,
    pub(crate) arm: u32,
    /// Where it is said to be.
    pub(crate) place: u32,
    /// The unit has run if the text here has.
    pub(crate) witness: u32,
    /// Where the arrow function starts, if the unit is its value.
    pub(crate) arrow: Option<u32>,
}

/// Nothing, if the script cannot be parsed.
pub(crate) fn marks(script: &str) -> Vec<Mark> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, script, SourceType::unambiguous()).parse();
    let mut marker = Marker::default();
    marker.visit_program(&parsed.program);
    marker.marks
}

#[derive(Default)]
struct Marker {
    marks: Vec<Mark>,
}

impl Marker {
    fn add(&mut self, kind: UnitKind, place: u32, witness: u32) {
        self.marks.push(Mark { kind, arm: 0, place, witness, arrow: None });
    }

    fn statement(&mut self, start: u32) {
        self.add(UnitKind::Statement, start, start);
    }

    fn branch(&mut self, start: u32) {
        self.add(UnitKind::Branch, start, start);
    }

    /// An operand of `&&`, `||` or `??`, which may start where the branch around it does.
    fn operand(&mut self, operand: &Expression) {
        if !matches!(operand.without_parentheses(), Expression::LogicalExpression(_)) {
            let start = start_of(operand);
            self.marks.push(Mark {
                kind: UnitKind::Branch,
                arm: 1,
                place: start,
                witness: start,
                arrow: None,
            });
        }
    }

    /// An expression that is there for its effect.
    fn effect(&mut self, expression: &Expression) {
        let start = start_of(expression);
        match expression.without_parentheses() {
            Expression::SequenceExpression(sequence) => {
                sequence.expressions.iter().for_each(|part| self.effect(part));
            }
            Expression::LogicalExpression(logical) => {
                self.headed(start, Some(&logical.left));
                self.effect(&logical.right);
            }
            Expression::ConditionalExpression(conditional) => {
                self.headed(start, Some(&conditional.test));
                self.effect(&conditional.consequent);
                self.effect(&conditional.alternate);
            }
            _ => self.statement(start),
        }
    }

    /// A statement that evaluates `head` first. Others may have been moved into that, as in
    /// `return a(), b`.
    fn headed(&mut self, start: u32, head: Option<&Expression>) {
        if let Some(Expression::SequenceExpression(head)) =
            head.map(Expression::without_parentheses)
            && let Some((value, effects)) = head.expressions.split_last()
        {
            for effect in effects {
                self.effect(effect);
            }
            self.statement(start_of(value));
        } else {
            self.statement(start);
        }
    }
}

fn start_of(expression: &Expression) -> u32 {
    expression.without_parentheses().span().start
}

impl<'a> Visit<'a> for Marker {
    fn enter_node(&mut self, node: AstKind<'a>) {
        let start = node.span().start;
        match node {
            AstKind::ExpressionStatement(it) => self.effect(&it.expression),
            AstKind::ReturnStatement(it) => self.headed(start, it.argument.as_ref()),
            AstKind::ThrowStatement(it) => self.headed(start, Some(&it.argument)),
            AstKind::IfStatement(it) => {
                self.headed(start, Some(&it.test));
                // The engine has no counter for an `else` that is not written.
                for arm in [&it.consequent].into_iter().chain(&it.alternate) {
                    self.branch(arm.span().start);
                }
            }
            AstKind::SwitchStatement(it) => self.headed(start, Some(&it.discriminant)),
            AstKind::SwitchCase(_) => self.branch(start),
            AstKind::ForStatement(it) => {
                self.headed(start, it.init.as_ref().and_then(ForStatementInit::as_expression));
            }
            AstKind::ForInStatement(_)
            | AstKind::ForOfStatement(_)
            | AstKind::WhileStatement(_)
            | AstKind::DoWhileStatement(_)
            | AstKind::TryStatement(_)
            | AstKind::BreakStatement(_)
            | AstKind::ContinueStatement(_)
            | AstKind::LabeledStatement(_) => self.statement(start),
            AstKind::VariableDeclarator(VariableDeclarator { init: Some(value), .. })
            | AstKind::PropertyDefinition(PropertyDefinition { value: Some(value), .. }) => {
                self.statement(start_of(value));
            }
            AstKind::ConditionalExpression(it) => {
                self.branch(start_of(&it.consequent));
                self.branch(start_of(&it.alternate));
            }
            AstKind::LogicalExpression(it) => {
                self.operand(&it.left);
                self.operand(&it.right);
            }
            AstKind::Function(Function { body: Some(body), .. }) => {
                self.add(UnitKind::Function, start, body.span.start);
            }
            AstKind::ArrowFunctionExpression(it) => {
                self.add(UnitKind::Function, start, it.body.span().start);
                if let Some(value) = it.get_expression() {
                    self.headed(start_of(value), Some(value));
                    if let Some(last) = self.marks.last_mut() {
                        last.arrow = Some(start);
                    }
                }
            }
            _ => {}
        }
    }
}
