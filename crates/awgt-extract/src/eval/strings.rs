//! The methods of strings and of the app's regular expressions.

use awgt_graph::UNKNOWN;
use regex::{Regex, RegexBuilder};

use super::{Machine, Value, argument, arrays, known_start};
use crate::syntax::ir::RegexLiteral;

const MAX_REGEX_BYTES: usize = 1 << 18;

impl<'p> Machine<'p> {
    pub(super) fn string_method(
        &mut self,
        text: &str,
        name: &str,
        arguments: &[Value<'p>],
    ) -> Option<Value<'p>> {
        let first = argument(arguments, 0);
        let is_known = !text.contains(UNKNOWN);
        let unless_absent = |is_found: bool| (is_found || is_known).then_some(is_found).into();
        Some(match (name, first.as_str()) {
            ("toString", _) => Value::text(text),
            ("toLowerCase" | "toLocaleLowerCase", _) => Value::text(text.to_lowercase()),
            ("toUpperCase" | "toLocaleUpperCase", _) => Value::text(text.to_uppercase()),
            ("trim", _) => Value::text(text.trim()),
            ("concat", _) => arguments.iter().fold(Value::text(text), |all, it| all.concat(it)),
            ("startsWith", Some(start)) if !start.starts_with(known_start(text)) => {
                Value::Bool(text.starts_with(start))
            }
            ("startsWith", Some(start)) => unless_absent(text.starts_with(start)),
            ("endsWith", Some(end)) => unless_absent(text.ends_with(end)),
            ("includes", Some(part)) => unless_absent(text.contains(part)),
            ("indexOf" | "lastIndexOf", Some(part)) => {
                let found = if name == "indexOf" { text.find(part) } else { text.rfind(part) };
                match found.map(|at| &text[..at]) {
                    Some(before) if !before.contains(UNKNOWN) => {
                        Value::count(before.chars().count())
                    }
                    None if is_known => Value::Number(-1.0),
                    _ => Value::Unknown,
                }
            }
            ("split", Some(separator)) if !separator.is_empty() => {
                self.array(text.split(separator).map(Value::text).collect(), false)
            }
            ("slice" | "substring" | "charAt", _) if is_known => {
                let letters: Vec<char> = text.chars().collect();
                let most = if name == "charAt" { 1 } else { usize::MAX };
                let range = arrays::range(arguments, letters.len())?;
                Value::text(letters[range].iter().take(most).collect::<String>())
            }
            ("replace" | "replaceAll", _) => self.replace(text, name == "replaceAll", arguments)?,
            ("match", _) if is_known => {
                let Value::Regex(literal) = first else { return None };
                let Some(groups) = self.regex(literal.0)?.captures(text) else {
                    return Some(Value::Nullish);
                };
                let groups = groups
                    .iter()
                    .map(|it| it.map_or(Value::Nullish, |it| Value::text(it.as_str())));
                let groups = groups.collect();
                self.array(groups, literal.0.global)
            }
            _ => Value::Unknown,
        })
    }

    fn replace(&mut self, text: &str, is_all: bool, arguments: &[Value<'p>]) -> Option<Value<'p>> {
        let (pattern, replacement) = (argument(arguments, 0), argument(arguments, 1));
        let replacements = replacement.spellings();
        let replaced: Vec<String> = if let Value::Regex(literal) = pattern {
            let limit = usize::from(!literal.0.global);
            let regex = self.regex(literal.0)?;
            replacements
                .iter()
                .map(|with| regex.replacen(text, limit, with.as_str()).into())
                .collect()
        } else {
            let (pattern, limit) = (pattern.as_str()?, if is_all { usize::MAX } else { 1 });
            replacements.iter().map(|with| text.replacen(pattern, with, limit)).collect()
        };
        Some(Value::any(replaced.into_iter().map(Value::text)))
    }

    pub(super) fn regex_test(
        &mut self,
        literal: &'p RegexLiteral,
        subject: &Value<'p>,
    ) -> Value<'p> {
        self.for_any(subject, |machine, subject| {
            subject.as_str().and_then(|text| Some(machine.regex(literal)?.is_match(text))).into()
        })
    }

    /// `None` for what the `regex` crate lacks, such as look-ahead.
    fn regex(&mut self, literal: &'p RegexLiteral) -> Option<&Regex> {
        let compile =
            || RegexBuilder::new(&literal.pattern).size_limit(MAX_REGEX_BYTES).build().ok();
        self.regexes.entry(&literal.pattern).or_insert_with(compile).as_ref()
    }
}
