//! What an expression may evaluate to.

use std::rc::Rc;

use awgt_graph::UNKNOWN;
use compact_str::{ToCompactString, format_compact};

use super::heap::{FrameId, ObjectId};
use crate::sources::FileId;
use crate::syntax::ir::{Element, Expr, Function, Name, RegexLiteral};

/// Beyond these, a value is no longer a choice among constants, nor a path or a label.
const MAX_ALTERNATIVES: usize = 64;
const MAX_COMBINATIONS: usize = 16;
const MAX_TEXT: usize = 2000;

/// A reference into a parsed file, equal only to itself.
#[derive(Debug)]
pub(crate) struct Code<'p, T>(pub &'p T);

impl<T> Clone for Code<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Code<'_, T> {}

impl<T> PartialEq for Code<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Value<'p> {
    #[default]
    Unknown,
    /// `null` or `undefined`.
    Nullish,
    Bool(bool),
    Number(f64),
    /// It holds [`UNKNOWN`] where a part is not known.
    Text(Name),
    Regex(Code<'p, RegexLiteral>),
    Object(ObjectId),
    Closure(Code<'p, Function>, FrameId),
    /// A module's namespace.
    Module(FileId),
    /// The default export of a `.vue` file, which has not necessarily run.
    Component(FileId),
    /// JSX, with the variables that it sees.
    Markup(Code<'p, Element>, FrameId),
    /// A global or a package's export, by its last names: `ref`, `Object.keys`.
    External(Rc<str>),
    Native(Native),
    Derived(Rc<Derived<'p>>),
    /// Any one of two or more values, none of them a union.
    Union(Rc<[Value<'p>]>),
}

/// Parts of Vue and its libraries that the evaluator stands in for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Native {
    Router,
    /// The current route.
    Route,
    /// A guard's `next`, and a router's `push` taken from it.
    Navigate,
    /// `createApp(..)`, and `Vue` itself.
    App,
    Translate,
    /// `$emit` of an instance.
    Emit(ObjectId),
    /// A promise's `resolve`, which adds to this list.
    Collect(ObjectId),
    /// Pinia's `useStore`, with the definition.
    UseStore(ObjectId),
    /// Vuex's `commit` and `dispatch`, with the context of a module.
    Commit(ObjectId),
    Dispatch(ObjectId),
    /// What `require.context` gives, with the modules by key.
    Context(ObjectId),
}

/// A value made of others.
#[derive(Debug, PartialEq)]
pub(crate) enum Derived<'p> {
    /// A function with its `this` and first arguments.
    Bound { function: Value<'p>, this: Value<'p>, arguments: Vec<Value<'p>> },
    /// A function that reads a property: what `mapState` makes.
    Reader(Value<'p>, Name),
    /// A function that gives a constant: what a glob maps a file to.
    Constant(Value<'p>),
    /// What a library made of these callbacks. Calling it or its members may call them.
    Wrapper(Vec<Value<'p>>),
    /// A property that is computed when it is read.
    Getter { get: Value<'p>, set: Option<Value<'p>> },
    /// A prop, which is evaluated when it is read.
    Thunk(Code<'p, Expr>, FrameId),
}

impl<'p> From<Derived<'p>> for Value<'p> {
    fn from(derived: Derived<'p>) -> Self {
        Self::Derived(Rc::new(derived))
    }
}

impl From<Option<bool>> for Value<'_> {
    fn from(truth: Option<bool>) -> Self {
        truth.map_or(Self::Unknown, Self::Bool)
    }
}

impl<'p> Value<'p> {
    pub(crate) fn text(text: impl Into<Name>) -> Self {
        let text: Name = text.into();
        let is_known = text.is_empty() || text.chars().any(|letter| letter != UNKNOWN);
        if is_known && text.len() <= MAX_TEXT { Self::Text(text) } else { Self::Unknown }
    }

    pub(crate) fn count(count: usize) -> Self {
        u32::try_from(count).map_or(Self::Unknown, |count| Self::Number(count.into()))
    }

    /// Any of these. None at all gives `Nullish`.
    pub(crate) fn any(values: impl IntoIterator<Item = Self>) -> Self {
        let mut distinct: Vec<Self> = Vec::new();
        for value in values {
            if distinct.is_empty() {
                distinct.extend_from_slice(value.alternatives());
                continue;
            }
            for alternative in value.alternatives() {
                if distinct.len() < MAX_ALTERNATIVES {
                    if !distinct.contains(alternative) {
                        distinct.push(alternative.clone());
                    }
                } else if distinct.len() == MAX_ALTERNATIVES {
                    distinct.push(Self::Unknown);
                }
            }
        }
        if distinct.len() > 1 {
            Self::Union(distinct.into())
        } else {
            distinct.pop().unwrap_or(Self::Nullish)
        }
    }

    pub(crate) fn or(self, other: Self) -> Self {
        if self == other { self } else { Self::any([self, other]) }
    }

    pub(crate) fn alternatives(&self) -> &[Self] {
        match self {
            Self::Union(alternatives) => alternatives,
            single => std::slice::from_ref(single),
        }
    }

    pub(crate) fn bound(self, this: Self, arguments: Vec<Self>) -> Self {
        Derived::Bound { function: self, this, arguments }.into()
    }

    pub(crate) fn getter(self) -> Self {
        Derived::Getter { get: self, set: None }.into()
    }

    pub(crate) fn is_unknown(&self) -> bool {
        match self {
            Self::Unknown | Self::External(_) => true,
            Self::Derived(derived) => matches!(**derived, Derived::Wrapper(_)),
            _ => false,
        }
    }

    pub(crate) fn is_function(&self) -> bool {
        match self {
            Self::Closure(..) | Self::Derived(_) => true,
            Self::Native(native) => !matches!(native, Native::Router | Native::Route | Native::App),
            Self::Union(alternatives) => alternatives.iter().any(Self::is_function),
            _ => false,
        }
    }

    /// Whether it is truthy, if that is certain.
    pub(crate) fn truth(&self) -> Option<bool> {
        match self {
            Self::Nullish => Some(false),
            Self::Bool(truth) => Some(*truth),
            Self::Number(number) => Some(*number != 0.0),
            Self::Text(text) => Some(!text.is_empty()),
            Self::Union(alternatives) => agreed(alternatives.iter().map(Self::truth)),
            other => (!other.is_unknown()).then_some(true),
        }
    }

    /// Its text, if it is one string that is known in full.
    pub(crate) fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) if !text.contains(UNKNOWN) => Some(text),
            _ => None,
        }
    }

    /// The strings that it may be, as far as they are known in full.
    pub(crate) fn strings(&self) -> impl Iterator<Item = &str> {
        self.alternatives().iter().filter_map(Self::as_str)
    }

    pub(crate) fn objects(&self) -> impl Iterator<Item = ObjectId> + use<'_, 'p> {
        self.alternatives().iter().filter_map(|value| match value {
            Self::Object(id) => Some(*id),
            _ => None,
        })
    }

    /// As a property's name.
    pub(crate) fn as_key(&self) -> Option<Name> {
        match self {
            Self::Number(number) => Some(format_compact!("{number}")),
            Self::Bool(truth) => Some(truth.to_compact_string()),
            other => other.as_str().map(Name::from),
        }
    }

    /// The strings that it may turn into. Beside an unknown, an empty value is taken for the
    /// placeholder that state starts with, and is dropped.
    pub(crate) fn spellings(&self) -> Vec<Name> {
        let is_open = self.alternatives().iter().any(Self::is_unknown);
        let real = self.alternatives().iter().filter(|it| !is_open || it.truth() != Some(false));
        let spell = |value: &Self| match value {
            Self::Text(text) => text.clone(),
            other => other.as_key().unwrap_or_else(|| UNKNOWN.to_compact_string()),
        };
        real.map(spell).collect()
    }

    pub(crate) fn concat(&self, other: &Self) -> Self {
        let (heads, mut tails) = (self.spellings(), other.spellings());
        if heads.len() > 1 && tails.len() > 1 && heads.len() * tails.len() > MAX_COMBINATIONS {
            tails = Self::Unknown.spellings();
        }
        let joined = heads.iter().flat_map(|head| {
            tails.iter().map(move |tail| {
                let tail =
                    if head.ends_with(UNKNOWN) { tail.trim_start_matches(UNKNOWN) } else { tail };
                Self::text(format_compact!("{head}{tail}"))
            })
        });
        Self::any(joined.take(MAX_ALTERNATIVES + 1))
    }

    /// Whether the two are equal, if that is certain.
    pub(crate) fn equals(&self, other: &Self) -> Option<bool> {
        let pairs = self.alternatives().iter().flat_map(|left| {
            other.alternatives().iter().map(move |right| match (left, right) {
                _ if left.is_unknown() || right.is_unknown() => None,
                (Self::Text(a), Self::Text(b)) if a.contains(UNKNOWN) || b.contains(UNKNOWN) => {
                    let may_begin = |a: &str, b: &str| {
                        a.contains(UNKNOWN) && known_start(b).starts_with(known_start(a))
                    };
                    (!may_begin(a, b) && !may_begin(b, a)).then_some(false)
                }
                // `==` and `===` differ here, and the lowering does not keep them apart.
                (Self::Text(_), Self::Number(_)) | (Self::Number(_), Self::Text(_)) => {
                    (left.as_key() != right.as_key()).then_some(false)
                }
                _ => Some(left == right),
            })
        });
        agreed(pairs)
    }
}

pub(crate) fn known_start(text: &str) -> &str {
    text.split(UNKNOWN).next().unwrap_or_default()
}

/// The answer that all give, if they do.
pub(crate) fn agreed(mut answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let first = answers.next()??;
    answers.all(|answer| answer == Some(first)).then_some(first)
}
