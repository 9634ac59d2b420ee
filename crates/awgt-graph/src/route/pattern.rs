//! One route's pattern.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use percent_encoding::percent_decode_str;
use regress::Regex;

use super::{UNKNOWN, readable, v3, v4, without_query};
use crate::Flavor;

/// Parameters' values by name, decoded. A repeated one has its parts joined by `/`, and an optional
/// one without a value is left out.
pub type Params = BTreeMap<String, String>;

/// A route's full path, such as `/pets/:id(\d+)/:tab?`.
#[derive(Clone, Debug)]
pub struct RoutePattern {
    text: String,
    flavor: Flavor,
    syntax: Syntax,
    // Compiled on first use: most routes of a large table are never tried.
    exact: OnceLock<Option<Regex>>,
    lenient: OnceLock<Option<Regex>>,
}

/// A part of a pattern that varies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    /// Its name. vue-router 3 calls the first unnamed one `pathMatch`, and numbers the rest.
    pub name: String,
    /// Whether it may be left out.
    pub optional: bool,
    /// Whether it takes several segments.
    pub repeated: bool,
    /// The regular expression that it must match, if it has one of its own.
    pub pattern: Option<String>,
}

/// A pattern that the router would refuse.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the route path `{pattern}` {problem}")]
pub struct PatternError {
    /// The pattern as given.
    pub pattern: String,
    problem: &'static str,
}

/// What the two flavors' syntaxes come down to.
#[derive(Clone, Debug, Default)]
pub(super) struct Syntax {
    pub tokens: Vec<Token>,
    /// vue-router 4's rank: for each segment, a score for each of its parts.
    pub scores: Vec<Vec<i32>>,
}

#[derive(Clone, Debug)]
pub(super) enum Token {
    Text(String),
    Slot(Slot),
}

#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub param: Param,
    /// What comes before the value, and goes if the value does.
    pub prefix: &'static str,
    /// What comes between repeated values.
    pub separator: &'static str,
    /// What a value matches if the parameter has no pattern of its own.
    pub usual: String,
}

impl RoutePattern {
    /// Reads a pattern in the syntax of one version of vue-router.
    pub fn parse(pattern: &str, flavor: Flavor) -> Result<Self, PatternError> {
        let error = |problem| PatternError { pattern: pattern.to_owned(), problem };
        let syntax = match flavor {
            Flavor::V3 => v3::parse(&readable(pattern)),
            Flavor::V4 => v4::parse(&readable(pattern)).map_err(error)?,
        };
        let (exact, lenient) = Default::default();
        let parsed = Self { text: pattern.to_owned(), flavor, syntax, exact, lenient };
        if parsed.params().any(|param| param.pattern.is_some()) && parsed.exact().is_none() {
            return Err(error("has a regular expression that is not valid"));
        }
        Ok(parsed)
    }

    /// The pattern as it was given.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The parameters, from left to right.
    pub fn params(&self) -> impl Iterator<Item = &Param> {
        self.syntax.tokens.iter().filter_map(|token| match token {
            Token::Text(_) => None,
            Token::Slot(slot) => Some(&slot.param),
        })
    }

    /// Whether it ends in a parameter that takes whatever is left: `*`, `/docs/:rest(.*)*`.
    pub fn is_catch_all(&self) -> bool {
        matches!(
            self.syntax.tokens.last(),
            Some(Token::Slot(slot)) if slot.param.pattern.as_deref() == Some(".*")
        )
    }

    /// The parameters' values, if the path matches. Letter case, query and hash do not count.
    pub fn matches(&self, path: &str) -> Option<Params> {
        self.capture(&readable(without_query(path)))
    }

    /// The path with these values. `None` if one is missing or does not suit its parameter.
    pub fn fill(&self, values: &Params) -> Option<String> {
        let mut path = String::new();
        for token in &self.syntax.tokens {
            match token {
                Token::Text(text) => path.push_str(text),
                Token::Slot(Slot { param, prefix, .. }) => match values.get(&param.name) {
                    Some(value) if !value.is_empty() => {
                        path.extend([prefix, encoded(value, param).as_str()]);
                    }
                    _ if param.optional => {}
                    _ => return None,
                },
            }
        }
        if path.is_empty() {
            path.push('/');
        }
        self.matches(&path).map(|_| path)
    }

    pub(super) fn scores(&self) -> &[Vec<i32>] {
        &self.syntax.scores
    }

    /// Whether the path matches without the benefit of the doubt that [`UNKNOWN`] gets.
    pub(super) fn surely_matches(&self, path: &str) -> bool {
        self.exact().is_some_and(|regex| regex.find(path).is_some())
    }

    /// Like [`Self::matches`], for a path that is already readable and has no query.
    pub(super) fn capture(&self, path: &str) -> Option<Params> {
        let regex = if path.contains(UNKNOWN) { self.lenient() } else { self.exact() };
        let found = regex?.find(path)?;
        let values = self.params().zip(1..).filter_map(|(param, group)| {
            let raw = path.get(found.group(group)?).filter(|raw| !raw.is_empty())?;
            let value = percent_decode_str(raw).decode_utf8().unwrap_or(raw.into());
            Some((param.name.clone(), value.into_owned()))
        });
        Some(values.collect())
    }

    fn exact(&self) -> Option<&Regex> {
        self.exact.get_or_init(|| self.compile(str::to_owned)).as_ref()
    }

    fn lenient(&self) -> Option<&Regex> {
        let or_unknown = |own: &str| format!("{own}|[^/{UNKNOWN}]*{UNKNOWN}[^/]*");
        self.lenient.get_or_init(|| self.compile(or_unknown)).as_ref()
    }

    /// Patterns hold JavaScript's regular expressions, look-ahead included, so `regress` runs them.
    fn compile(&self, adapt: impl Fn(&str) -> String) -> Option<Regex> {
        let source = self.syntax.tokens.iter().map(|token| match token {
            Token::Text(text) => escaped(text),
            Token::Slot(slot) => {
                slot.regex(&slot.param.pattern.as_deref().map_or(slot.usual.clone(), &adapt))
            }
        });
        let source: String = source.collect();
        let source = match self.flavor {
            Flavor::V3 => source.strip_suffix('/').unwrap_or(&source),
            Flavor::V4 => &source,
        };
        Regex::with_flags(&format!("^{source}/?$"), "i").ok()
    }
}

impl Slot {
    fn regex(&self, value: &str) -> String {
        let (prefix, separator) = (escaped(self.prefix), escaped(self.separator));
        let more = if self.param.repeated {
            format!("(?:{separator}(?:{value}))*")
        } else {
            String::new()
        };
        let optional = if self.param.optional { "?" } else { "" };
        format!("(?:{prefix}((?:{value}){more})){optional}")
    }
}

/// A regular expression that matches just this text.
pub(super) fn escaped(text: &str) -> String {
    let with_escape = |it| r"\.+*?^${}()[]|".contains(it).then_some('\\').into_iter().chain([it]);
    text.chars().flat_map(with_escape).collect()
}

pub(super) fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// A value with the characters escaped that would end it early.
fn encoded(value: &str, param: &Param) -> String {
    let value = value.replace('%', "%25").replace('?', "%3F").replace('#', "%23");
    let spans_segments = param.repeated || param.pattern.is_some();
    if spans_segments { value } else { value.replace('/', "%2F") }
}
