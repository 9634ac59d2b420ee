//! A selector's text to its parts.

use super::{Combinator, Comparison, Compound, Selector, SelectorError, Test};

/// How deep `:has()` and `:not()` may nest.
const DEEPEST: usize = 4;

pub(super) fn selector(text: &str) -> Result<Selector, SelectorError> {
    let mut rest = Rest(text.trim());
    let mut parts = Vec::new();
    loop {
        let combinator = if !parts.is_empty() && rest.eat(">") {
            Combinator::Child
        } else {
            Combinator::Descendant
        };
        rest.0 = rest.0.trim_start();
        let compound = rest.compound(0).ok_or_else(|| SelectorError(rest.0.to_owned()))?;
        parts.push((combinator, compound));
        rest.0 = rest.0.trim_start();
        if rest.0.is_empty() {
            return Ok(Selector(parts));
        }
    }
}

/// What has not been read yet.
struct Rest<'a>(&'a str);

impl Rest<'_> {
    fn eat(&mut self, start: &str) -> bool {
        self.0.strip_prefix(start).map(|rest| self.0 = rest).is_some()
    }

    fn compound(&mut self, depth: usize) -> Option<Compound> {
        let tag = if self.eat("*") { Some("*".to_owned()) } else { self.name() };
        let mut tests: Vec<_> =
            tag.map(|tag| Test::Tag(tag.to_ascii_lowercase())).into_iter().collect();
        while self.0.starts_with(['.', '#', '[', ':']) {
            tests.push(self.test(depth)?);
        }
        (!tests.is_empty()).then_some(Compound(tests))
    }

    fn test(&mut self, depth: usize) -> Option<Test> {
        if self.eat(".") {
            return Some(Test::Class(self.name()?));
        }
        if self.eat("#") {
            let value = self.name()?;
            return Some(Test::Attribute {
                name: "id".to_owned(),
                comparison: Comparison::Equals,
                value,
            });
        }
        if self.eat("[") {
            return self.attribute().filter(|_| self.eat("]"));
        }
        if self.eat(":visible") {
            return Some(Test::Visible);
        }
        let test = if self.eat(":has-text(") {
            Test::HasText(self.string()?.to_lowercase())
        } else if self.eat(":text-is(") {
            Test::TextIs(self.string()?)
        } else if depth < DEEPEST && self.eat(":has(") {
            Test::Has(self.compound(depth + 1)?)
        } else if depth < DEEPEST && self.eat(":not(") {
            Test::Not(self.compound(depth + 1)?)
        } else {
            return None;
        };
        self.eat(")").then_some(test)
    }

    fn attribute(&mut self) -> Option<Test> {
        let name = self.name()?.to_ascii_lowercase();
        let operators = [
            ("=", Comparison::Equals),
            ("^=", Comparison::StartsWith),
            ("$=", Comparison::EndsWith),
            ("*=", Comparison::Contains),
        ];
        Some(match operators.into_iter().find(|(operator, _)| self.eat(operator)) {
            Some((_, comparison)) => Test::Attribute { name, comparison, value: self.string()? },
            None => {
                Test::Attribute { name, comparison: Comparison::Contains, value: String::new() }
            }
        })
    }

    fn name(&mut self) -> Option<String> {
        let is_part = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
        let (name, rest) =
            self.0.split_at(self.0.find(|letter| !is_part(letter)).unwrap_or(self.0.len()));
        self.0 = rest;
        (!name.is_empty()).then(|| name.to_owned())
    }

    fn string(&mut self) -> Option<String> {
        let mut strings = serde_json::Deserializer::from_str(self.0).into_iter::<String>();
        let string = strings.next()?.ok()?;
        self.0 = &self.0[strings.byte_offset()..];
        Some(string)
    }
}
