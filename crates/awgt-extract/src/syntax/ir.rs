//! The owned form of a source file: only what the evaluator can make use of.

use std::hash::BuildHasher;
use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub(crate) type Name = CompactString;

/// A variable. Scripts number theirs by symbol; templates, which have no symbol table, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Var(pub u64);

impl Var {
    /// Holds a module's default export.
    pub(crate) const DEFAULT: Self = Self(u32::MAX as u64);

    pub(crate) fn named(name: &str) -> Self {
        Self(FxBuildHasher.hash_one(name) | 1 << 63)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Module {
    pub body: Vec<Statement>,
    /// `<script setup>`, which runs once for each instance.
    pub setup: Option<Vec<Statement>>,
    pub template: Vec<Node>,
    /// Its `<route>` block.
    pub route: Option<Expr>,
    /// The specifiers that it imports, which `Expr::Import` indexes.
    pub requests: Vec<Name>,
    /// Requests made for their side effects.
    pub bare_imports: Vec<usize>,
    pub star_exports: Vec<usize>,
    pub exports: Vec<(Name, Expr)>,
    pub top_level: FxHashMap<Name, Expr>,
    /// Properties that it assigns to, so that their first value proves nothing.
    pub assigned: FxHashSet<Name>,
    /// Global names that it uses.
    pub globals: FxHashSet<Name>,
    pub adds_routes: bool,
    /// Its text has a word that links and moves are written with.
    pub mentions_moves: bool,
    /// The line and the cause.
    pub problems: Vec<(u32, String)>,
}

#[derive(Debug)]
pub(crate) enum Statement {
    Expr(Expr),
    Let(Pattern, Expr),
    If(Test, Vec<Statement>, Vec<Statement>),
    Switch(Test, Vec<Case>),
    Each(Box<Repeat>, Vec<Statement>),
    /// The block and the `catch`.
    Try(Vec<Statement>, Vec<Statement>),
    /// Statements that may not run, like the body of a `while`.
    Maybe(Vec<Statement>),
    Return(Expr, u32),
    Break,
    Continue,
    Throw,
}

#[derive(Debug)]
pub(crate) struct Case {
    /// `None` for `default`.
    pub test: Option<Test>,
    pub body: Vec<Statement>,
}

/// A condition, with its text for the reader of the graph.
#[derive(Debug)]
pub(crate) struct Test {
    pub expr: Expr,
    pub text: Box<str>,
    pub line: u32,
}

/// The head of a loop, in a script or a `v-for`.
#[derive(Debug)]
pub(crate) struct Repeat {
    pub item: Pattern,
    pub key: Pattern,
    pub over: Expr,
}

#[derive(Debug)]
pub(crate) enum Expr {
    Unknown,
    Nullish,
    Bool(bool),
    Number(f64),
    Text(Name),
    Regex(Box<RegexLiteral>),
    Template(Vec<Expr>),
    Var(Var),
    /// A global in a script; in a template, any name.
    Name(Name),
    /// An export of a request; `*` is the namespace.
    Import(usize, Name),
    /// `import()` or `require()`.
    Load(Box<Expr>),
    This,
    Array(Vec<Expr>),
    Spread(Box<Expr>),
    Object(Vec<Property>, u32),
    Function(Box<Function>),
    Member(Box<(Expr, Expr)>),
    Call(Box<Call>),
    Not(Box<Expr>),
    TypeOf(Box<Expr>),
    Binary(Operator, Box<(Expr, Expr)>),
    Logical(Logic, Box<(Test, Expr)>),
    Conditional(Box<(Test, Expr, Expr)>),
    Assign(Box<(Pattern, Expr)>, u32),
    Sequence(Vec<Expr>),
    /// JSX, or a call of `h`.
    Element(Box<Element>),
}

impl Expr {
    pub(crate) fn member(self, key: &str) -> Self {
        Self::Member(Box::new((self, Self::Text(key.into()))))
    }
}

#[derive(Debug)]
pub(crate) struct RegexLiteral {
    pub pattern: String,
    pub global: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Logic {
    And,
    Or,
    Coalesce,
}

#[derive(Debug)]
pub(crate) enum Property {
    Value(Expr, Expr),
    Getter(Expr, Expr),
    Spread(Expr),
}

#[derive(Debug)]
pub(crate) struct Call {
    pub callee: Expr,
    pub arguments: Vec<Expr>,
    pub is_new: bool,
    pub line: u32,
}

#[derive(Debug)]
pub(crate) struct Function {
    /// Takes the list of arguments apart.
    pub parameters: Vec<Pattern>,
    pub body: Vec<Statement>,
    pub is_arrow: bool,
    pub uses_arguments: bool,
}

#[derive(Debug)]
pub(crate) enum Pattern {
    Ignore,
    Var(Var),
    /// A variable of a module that is assigned to later.
    Mutable(Var),
    /// What only an assignment can write to: a member, or a name in a template.
    Place(Box<Expr>),
    Object(Vec<(Expr, Pattern)>),
    Array(Vec<Pattern>),
    Rest(Box<Pattern>),
    Default(Box<(Pattern, Expr)>),
}

#[derive(Debug)]
pub(crate) enum Node {
    Element(Box<Element>),
    Text(Name),
    Interpolation(Expr),
    /// A child in JSX: text, elements, or functions that give them.
    Dynamic(Expr),
}

#[derive(Debug, Default)]
pub(crate) struct Element {
    pub tag: Name,
    /// The tag in kebab case.
    pub kind: Name,
    pub line: u32,
    pub attributes: Vec<(Name, Expr)>,
    /// `v-bind` without a name.
    pub spreads: Vec<Expr>,
    pub listeners: Vec<Listener>,
    /// Each with the outcome that shows the element: a `v-else` needs the tests before it to fail.
    pub tests: Vec<(Arc<Test>, bool)>,
    /// Directives such as `v-permission`, as written.
    pub restrictions: Vec<String>,
    pub repeat: Option<Repeat>,
    /// The slot that it fills, and the pattern for that slot's props.
    pub slot: Option<(Name, Pattern)>,
    pub children: Vec<Node>,
}

impl Element {
    pub(crate) fn attribute(&self, name: &str) -> Option<&Expr> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }
}

#[derive(Debug)]
pub(crate) struct Listener {
    /// In kebab case.
    pub event: Name,
    /// The key that a keyboard event is limited to.
    pub key: Option<Name>,
    pub handler: Expr,
}

/// `RouterLink` to `router-link`.
pub(crate) fn kebab_case(name: &str) -> Name {
    let mut kebab = Name::default();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !kebab.is_empty() && !kebab.ends_with(['-', ':']) {
            kebab.push('-');
        }
        kebab.push(letter.to_ascii_lowercase());
    }
    kebab
}

/// `base-path` to `basePath`.
pub(crate) fn camel_case(name: &str) -> Name {
    let mut words = name.split('-');
    let mut camel = Name::from(words.next().unwrap_or_default());
    camel.extend(words.map(capitalize));
    camel
}

pub(crate) fn capitalize(word: &str) -> Name {
    let mut letters = word.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
