//! Runs oxc on a script or on a template's expression, and lowers imports and exports.

use std::ops::Range;

use oxc_allocator::Allocator;
use oxc_ast::ast;
use oxc_parser::Parser;
use oxc_semantic::{Scoping, SemanticBuilder, SymbolId};
use oxc_span::{GetSpan, SourceType, Span};
use rustc_hash::FxHashMap;

use super::Lines;
use super::ir::{Expr, Module, Name, Pattern, Statement, Test, Var};

/// The parser recurses once for each open bracket.
const MAX_OPEN_BRACKETS: usize = 2000;
const MAX_EXCERPT: usize = 120;

/// Lowers one program or expression.
pub(super) struct Lowering<'a> {
    pub module: &'a mut Module,
    pub text: &'a str,
    lines: Lines,
    /// Missing in a template, whose names are looked up when it is evaluated.
    scoping: Option<&'a Scoping>,
    imports: FxHashMap<SymbolId, (usize, Name)>,
    pub depth: usize,
    pub uses_arguments: bool,
}

pub(super) fn parse(
    text: &str,
    kind: SourceType,
    setup: Option<&Range<usize>>,
    module: &mut Module,
) {
    if is_too_deep(text) {
        return module.problems.push((1, "its brackets nest too deeply".to_owned()));
    }
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, text, kind).parse();
    let lines = Lines::of(text);
    if let Some(error) = parsed.diagnostics.errors().next() {
        let offset = error.labels.first().map_or(0, |label| label.offset() as usize);
        module.problems.push((lines.at(offset), error.message.to_string()));
    }
    let scoping = SemanticBuilder::new().build(&parsed.program).semantic.into_scoping();
    let mut lowering = Lowering::new(module, text, lines, Some(&scoping));
    for statement in &parsed.program.body {
        if let ast::Statement::ImportDeclaration(import) = statement {
            lowering.import(import);
        }
    }
    let (in_setup, plain): (Vec<_>, Vec<_>) = parsed.program.body.iter().partition(|statement| {
        setup.is_some_and(|range| range.contains(&(statement.span().start as usize)))
    });
    lowering.module.body = lowering.block(plain);
    if setup.is_some() {
        lowering.module.setup = Some(lowering.block(in_setup));
        for symbol in scoping.iter_bindings_in(scoping.root_scope_id()) {
            let value = lowering.symbol(symbol);
            lowering.module.top_level.insert(scoping.symbol_name(symbol).into(), value);
        }
    }
}

/// Makes `<script src>` the default export.
pub(super) fn forward(source: &str, module: &mut Module) {
    module.requests.push(source.into());
    let import = Expr::Import(module.requests.len() - 1, "default".into());
    module.exports.push(("default".into(), import));
}

/// An expression that starts on `line` of a template.
pub(super) fn expression(code: &str, line: u32, module: &mut Module) -> Expr {
    try_expression(code, line, module).unwrap_or_else(|problem| {
        module.problems.push(problem);
        Expr::Unknown
    })
}

fn try_expression(code: &str, line: u32, module: &mut Module) -> Result<Expr, (u32, String)> {
    thread_local! {
        /// A template has hundreds of small expressions, which share one arena.
        static ARENA: std::cell::RefCell<Allocator> = std::cell::RefCell::default();
    }
    if code.trim().is_empty() || is_too_deep(code) {
        return Ok(Expr::Unknown);
    }
    let lines = Lines::starting_at(line, code);
    ARENA.with_borrow_mut(|arena| {
        arena.reset();
        match Parser::new(arena, code, SourceType::ts()).parse_expression() {
            Ok(parsed) => Ok(Lowering::new(module, code, lines, None).expr(&parsed)),
            Err(errors) => Err(errors.errors().next().map_or((line, String::new()), |error| {
                let offset = error.labels.first().map_or(0, |label| label.offset() as usize);
                (lines.at(offset), error.message.to_string())
            })),
        }
    })
}

/// A listener's code as a function: it either names one, or is the body of one.
pub(super) fn handler(code: &str, line: u32, module: &mut Module) -> Expr {
    let wrapped = expression(&format!("$event => {{ {code}\n}}"), line, module);
    let Expr::Function(mut function) = wrapped else { return wrapped };
    let names_function = |statement: &mut Statement| {
        matches!(statement, Statement::Expr(Expr::Name(_) | Expr::Member(_) | Expr::Function(_)))
    };
    if function.body.len() == 1
        && let Some(Statement::Expr(named)) = function.body.pop_if(names_function)
    {
        return named;
    }
    Expr::Function(function)
}

/// The first two of a list of parameters, as in a `v-for` or a slot.
pub(super) fn patterns(code: &str, line: u32, module: &mut Module) -> (Pattern, Pattern) {
    let mut parameters = match expression(&format!("({code}) => 0"), line, module) {
        Expr::Function(function) => function.parameters.into_iter(),
        _ => Vec::new().into_iter(),
    };
    let mut next = || parameters.next().unwrap_or(Pattern::Ignore);
    (next(), next())
}

/// Code on one short line.
pub(super) fn excerpt(code: &str) -> Box<str> {
    let mut line = String::new();
    for word in code.split_whitespace() {
        line.push_str(if line.is_empty() { "" } else { " " });
        if line.len() + word.len() > MAX_EXCERPT {
            line.push('…');
            break;
        }
        line.push_str(word);
    }
    line.into()
}

fn is_too_deep(code: &str) -> bool {
    let mut open = 0_usize;
    code.bytes().any(|byte| {
        match byte {
            b'(' | b'[' | b'{' => open += 1,
            b')' | b']' | b'}' => open = open.saturating_sub(1),
            _ => {}
        }
        open > MAX_OPEN_BRACKETS
    })
}

impl<'a> Lowering<'a> {
    fn new(
        module: &'a mut Module,
        text: &'a str,
        lines: Lines,
        scoping: Option<&'a Scoping>,
    ) -> Self {
        let imports = FxHashMap::default();
        Self { module, text, lines, scoping, imports, depth: 0, uses_arguments: false }
    }

    pub(super) fn line(&self, span: Span) -> u32 {
        self.lines.at(span.start as usize)
    }

    pub(super) fn test(&mut self, condition: &ast::Expression) -> Test {
        let text = excerpt(condition.span().source_text(self.text));
        Test { expr: self.expr(condition), text, line: self.line(condition.span()) }
    }

    pub(super) fn request(&mut self, specifier: &str) -> usize {
        self.module.requests.push(specifier.into());
        self.module.requests.len() - 1
    }

    fn symbol(&self, symbol: SymbolId) -> Expr {
        match self.imports.get(&symbol) {
            Some((request, name)) => Expr::Import(*request, name.clone()),
            None => Expr::Var(Var(symbol.index() as u64)),
        }
    }

    pub(super) fn reference(&mut self, identifier: &ast::IdentifierReference) -> Expr {
        let reference = self.scoping.zip(identifier.reference_id.get());
        if let Some(symbol) = reference.and_then(|(all, id)| all.get_reference(id).symbol_id()) {
            return self.symbol(symbol);
        }
        match identifier.name.as_str() {
            "undefined" => Expr::Nullish,
            name => {
                self.uses_arguments |= name == "arguments";
                if self.scoping.is_some() {
                    self.module.globals.insert(name.into());
                }
                Expr::Name(name.into())
            }
        }
    }

    pub(super) fn variable(identifier: &ast::BindingIdentifier) -> Var {
        let symbol = identifier.symbol_id.get();
        symbol.map_or_else(|| Var::named(&identifier.name), |symbol| Var(symbol.index() as u64))
    }

    pub(super) fn binding(&self, identifier: &ast::BindingIdentifier) -> Pattern {
        let is_mutable = self.scoping.zip(identifier.symbol_id.get()).is_some_and(|(all, id)| {
            all.symbol_scope_id(id) == all.root_scope_id() && all.symbol_is_mutated(id)
        });
        let variable = Self::variable(identifier);
        if is_mutable { Pattern::Mutable(variable) } else { Pattern::Var(variable) }
    }

    fn import(&mut self, import: &ast::ImportDeclaration) {
        use ast::ImportDeclarationSpecifier as Specifier;
        if import.import_kind.is_type() {
            return;
        }
        let request = self.request(&import.source.value);
        let Some(specifiers) = &import.specifiers else {
            return self.module.bare_imports.push(request);
        };
        for specifier in specifiers {
            let name = match specifier {
                Specifier::ImportSpecifier(named) => named.imported.name().as_str().into(),
                Specifier::ImportDefaultSpecifier(_) => "default".into(),
                Specifier::ImportNamespaceSpecifier(_) => "*".into(),
            };
            if let Some(symbol) = specifier.local().symbol_id.get() {
                self.imports.insert(symbol, (request, name));
            }
        }
    }

    pub(super) fn export(&mut self, export: &ast::ModuleDeclaration, out: &mut Vec<Statement>) {
        use ast::ModuleDeclaration as Export;
        match export {
            Export::ExportAllDeclaration(all) => {
                let request = self.request(&all.source.value);
                match &all.exported {
                    Some(name) => self.add_export(&name.name(), Expr::Import(request, "*".into())),
                    None => self.module.star_exports.push(request),
                }
            }
            Export::ExportFromDeclaration(from) => {
                let request = self.request(&from.source.value);
                for specifier in &from.specifiers {
                    let value = Expr::Import(request, specifier.local.name().as_str().into());
                    self.add_export(&specifier.exported.name(), value);
                }
            }
            Export::ExportNamedDeclaration(named) => {
                for specifier in &named.specifiers {
                    if let ast::ModuleExportName::IdentifierReference(local) = &specifier.local {
                        let value = self.reference(local);
                        self.add_export(&specifier.exported.name(), value);
                    }
                }
            }
            Export::ExportDeclaration(export) => {
                self.declaration(&export.declaration, out);
                let names = match &export.declaration {
                    ast::Declaration::VariableDeclaration(variables) => (variables.declarations)
                        .iter()
                        .flat_map(|variable| variable.id.get_binding_identifiers())
                        .collect(),
                    other => Vec::from_iter(other.id()),
                };
                for name in names {
                    self.add_export(&name.name, Expr::Var(Self::variable(name)));
                }
            }
            Export::ExportDefaultDeclaration(export) => {
                use ast::ExportDefaultDeclarationKind as Kind;
                let (name, value) = match &export.declaration {
                    Kind::FunctionDeclaration(it) => (it.id.as_ref(), self.function(it)),
                    Kind::ClassDeclaration(it) => (it.id.as_ref(), self.class(it)),
                    other => {
                        (None, other.as_expression().map_or(Expr::Unknown, |it| self.expr(it)))
                    }
                };
                let variable = name.map_or(Var::DEFAULT, Self::variable);
                out.push(Statement::Let(Pattern::Var(variable), value));
                self.add_export("default", Expr::Var(variable));
            }
            _ => {}
        }
    }

    pub(super) fn add_export(&mut self, name: &str, value: Expr) {
        self.module.exports.push((name.into(), value));
    }
}
