//! Holding an answer against the source. A problem's text goes to the model, and to the user.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use awgt_dom::Selector;
use regex::Regex;

const LONGEST_ANSWER: usize = 300;
/// Stage III may drop an edge whose condition has this mark, so a model must not set it.
const CROSS_ROLE: &str = "CROSS_ROLE";

/// A name or a string, with the sign before it that says what it is.
static TERM: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([.#:\[(=]?)("(?:[^"\\]|\\.)*"|[\w-]+)"#).expect("a valid pattern")
});

/// Something that a selector says about an element.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    Tag(String),
    Class(String),
    Attribute(String),
    /// An id, or an attribute's value.
    Value(String),
    Text(String),
}

/// The source, for looking things up in.
pub(crate) struct Evidence(String);

impl Evidence {
    pub(crate) fn new(source: &str) -> Self {
        Self(folded(source))
    }

    /// Whether `new` may replace the static selector `old`.
    pub(crate) fn check_selector(&self, old: &str, new: &str) -> Result<(), String> {
        if new == old {
            return Ok(());
        }
        check_shape(new)?;
        new.parse::<Selector>().map_err(|error| error.to_string())?;
        let (before, after) = (terms(old), terms(new));
        let has_text = before.iter().any(|term| matches!(term, Term::Text(_)));

        for lost in before.difference(&after) {
            if let Term::Value(text) | Term::Text(text) = lost {
                return Err(format!("the selector must keep {text:?}"));
            }
        }
        for added in after.difference(&before) {
            if has_text && matches!(added, Term::Text(_)) {
                return Err("the selector has its text already, and takes no other".to_owned());
            }
            self.check_term(added, old)?;
        }
        let narrowing = |terms: &BTreeSet<Term>| {
            terms.iter().filter(|term| !matches!(term, Term::Tag(_))).count()
        };
        if after.is_empty() || narrowing(&after) < narrowing(&before) {
            return Err("the selector is less specific than the given one".to_owned());
        }
        Ok(())
    }

    fn check_term(&self, term: &Term, old: &str) -> Result<(), String> {
        match term {
            Term::Tag(tag) if tag.contains('-') => {
                Err(format!("<{tag}> is a component, and no tag of the rendered page"))
            }
            Term::Tag(_) => Ok(()),
            Term::Class(class) if self.is_from_library(class, old) => Ok(()),
            Term::Text(text) | Term::Value(text) if text.contains("{{") || text.contains("${") => {
                Err(format!("{text:?} is code, and not what the page shows"))
            }
            Term::Class(text) | Term::Attribute(text) | Term::Value(text) | Term::Text(text) => {
                self.find(text)
            }
        }
    }

    /// A library's classes are not in the source, but start like its tags or its known classes.
    fn is_from_library(&self, class: &str, old: &str) -> bool {
        class.split_once('-').is_some_and(|(prefix, _)| {
            self.0.contains(&format!("<{prefix}-")) || old.contains(&format!(".{prefix}-"))
        })
    }

    /// A condition is an expression that stands in the source, or several joined by `&&` or `||`,
    /// each perhaps negated.
    pub(crate) fn check_condition(&self, condition: &str) -> Result<(), String> {
        check_shape(condition)?;
        if condition.contains(CROSS_ROLE) {
            return Err(format!("a condition cannot hold {CROSS_ROLE}"));
        }
        let parts = condition.split("&&").flat_map(|part| part.split("||"));
        parts.map(|part| part.trim_matches([' ', '!', '(', ')'])).try_for_each(|it| self.find(it))
    }

    fn find(&self, text: &str) -> Result<(), String> {
        let wanted = folded(text);
        if wanted.is_empty() || !self.0.contains(&wanted) {
            return Err(format!("{text:?} is not in the source"));
        }
        Ok(())
    }
}

fn check_shape(answer: &str) -> Result<(), String> {
    if !(1..=LONGEST_ANSWER).contains(&answer.chars().count()) || answer.contains(char::is_control)
    {
        return Err(format!("a value must be one line of 1 to {LONGEST_ANSWER} characters"));
    }
    Ok(())
}

fn terms(selector: &str) -> BTreeSet<Term> {
    let term = |(_, [sign, word]): (&str, [&str; 2])| {
        let string = serde_json::from_str::<String>(word).ok();
        Some(match (sign, string) {
            ("=", Some(value)) => Term::Value(value),
            (_, Some(text)) => Term::Text(text),
            (":", None) => return None,
            (".", None) => Term::Class(word.to_owned()),
            ("#", None) => Term::Value(word.to_owned()),
            ("[", None) => Term::Attribute(word.to_owned()),
            (_, None) => Term::Tag(word.to_owned()),
        })
    };
    TERM.captures_iter(selector).map(|found| found.extract()).filter_map(term).collect()
}

/// A template may break a text across lines, and a page shows it on one.
fn folded(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
