//! A message as clauses of known words, numbers and dates.

use std::sync::LazyLock;

use awgt_dom::{Lexicon, words};
use regex::Regex;

use super::{Class, Format, compile};

/// What a word of `cues.txt` means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cue {
    /// It comes before its number: "at least 3".
    Bound(Side),
    /// It comes after its number: "3 or more".
    TrailingBound(Side),
    Unit(Unit),
    Class(Class),
    Format(Format),
    To,
    Exactly,
    Not,
    Required,
    Unique,
    Matches,
    Length,
    TooShort,
    TooLong,
    /// What follows is about the refused value, and no rule.
    Aside,
    Multiple,
    Positive,
    Negative,
    Even,
    Odd,
    Future,
    Past,
    Today,
    Weekday,
    Contains,
    Only,
    Alphanumeric,
    Invalid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    AtLeast,
    AtMost,
    Over,
    Under,
}

impl Side {
    pub(super) fn negated(self) -> Self {
        match self {
            Self::AtLeast => Self::Under,
            Self::AtMost => Self::Over,
            Self::Over => Self::AtMost,
            Self::Under => Self::AtLeast,
        }
    }

    pub(super) fn is_lower(self) -> bool {
        matches!(self, Self::AtLeast | Self::Over)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unit {
    Characters,
    Decimals,
    Words,
    Years,
    Days,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Cue(Cue),
    Number(f64),
    /// A date or a time of day.
    Moment(&'a str),
}

static CUES: LazyLock<Lexicon<Cue>> = LazyLock::new(|| {
    let sections = [
        ("at least", Cue::Bound(Side::AtLeast)),
        ("at most", Cue::Bound(Side::AtMost)),
        ("over", Cue::Bound(Side::Over)),
        ("under", Cue::Bound(Side::Under)),
        ("or more", Cue::TrailingBound(Side::AtLeast)),
        ("or less", Cue::TrailingBound(Side::AtMost)),
        ("to", Cue::To),
        ("exactly", Cue::Exactly),
        ("not", Cue::Not),
        ("required", Cue::Required),
        ("unique", Cue::Unique),
        ("matches", Cue::Matches),
        ("characters", Cue::Unit(Unit::Characters)),
        ("decimals", Cue::Unit(Unit::Decimals)),
        ("words", Cue::Unit(Unit::Words)),
        ("years", Cue::Unit(Unit::Years)),
        ("days", Cue::Unit(Unit::Days)),
        ("length", Cue::Length),
        ("too short", Cue::TooShort),
        ("too long", Cue::TooLong),
        ("aside", Cue::Aside),
        ("multiple", Cue::Multiple),
        ("positive", Cue::Positive),
        ("negative", Cue::Negative),
        ("even", Cue::Even),
        ("odd", Cue::Odd),
        ("future", Cue::Future),
        ("past", Cue::Past),
        ("today", Cue::Today),
        ("weekday", Cue::Weekday),
        ("contains", Cue::Contains),
        ("only", Cue::Only),
        ("upper", Cue::Class(Class::Upper)),
        ("lower", Cue::Class(Class::Lower)),
        ("letter", Cue::Class(Class::Letter)),
        ("digit", Cue::Class(Class::Digit)),
        ("symbol", Cue::Class(Class::Symbol)),
        ("space", Cue::Class(Class::Space)),
        ("alphanumeric", Cue::Alphanumeric),
        ("invalid", Cue::Invalid),
        ("integer", Cue::Format(Format::Integer)),
        ("number", Cue::Format(Format::Number)),
        ("date", Cue::Format(Format::Date)),
        ("date and time", Cue::Format(Format::DateTime)),
        ("time", Cue::Format(Format::Time)),
        ("duration", Cue::Format(Format::Duration)),
        ("email", Cue::Format(Format::Email)),
        ("url", Cue::Format(Format::Url)),
        ("domain", Cue::Format(Format::Domain)),
        ("phone", Cue::Format(Format::Phone)),
        ("postal code", Cue::Format(Format::PostalCode)),
        ("card", Cue::Format(Format::Card)),
        ("json", Cue::Format(Format::Json)),
        ("slug", Cue::Format(Format::Slug)),
        ("uuid", Cue::Format(Format::Uuid)),
        ("ip", Cue::Format(Format::Ip)),
        ("color", Cue::Format(Format::Color)),
        ("iban", Cue::Format(Format::Iban)),
        ("isbn", Cue::Format(Format::Isbn)),
    ];
    Lexicon::new(include_str!("cues.txt"), &sections)
});

static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r"(?x)
        (?<moment>
            [0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2} (?:[t\ ][0-9]{2}:[0-9]{2}[0-9:.]*)?
          | [0-9]{1,2}[./][0-9]{1,2}[./][0-9]{4}
          | [0-9]{1,2}:[0-9]{2} (?:\ ?[ap]m)? )
        | ipv[46]
        | (?<number> (?:(?-u:\B)-)? [0-9]+ (?:[.,][0-9]+)* )",
    )
});

/// The message in lower case, with signs and small numbers as the words and digits for them.
pub(super) fn normalise(message: &str) -> String {
    const SPELLINGS: [(&str, &str); 20] = [
        (">=", " at least "),
        ("≥", " at least "),
        ("<=", " at most "),
        ("≤", " at most "),
        (">", " over "),
        ("<", " under "),
        (" zero", " 0"),
        (" two ", " 2 "),
        (" three ", " 3 "),
        // As terms, these would swallow the start of "at least" and "after".
        (" be a ", " be valid "),
        (" be an ", " be valid "),
        ("not a ", "invalid "),
        ("not an ", "invalid "),
        ("enter a ", "valid "),
        ("enter an ", "valid "),
        (" have a ", " contain "),
        (" have an ", " contain "),
        ("两位", "2位"),
        ("大小写", "大写 小写"),
        ("upper and lower", "uppercase lowercase "),
    ];
    SPELLINGS.iter().fold(message.to_lowercase(), |text, (from, to)| text.replace(from, to))
}

/// The tokens of each sentence, without what it says of the refused value.
pub(super) fn clauses(message: &str) -> impl Iterator<Item = Vec<Token<'_>>> {
    let sentences = message.split(['\n', ';', '。', '；', '！']).flat_map(|part| part.split(". "));
    sentences.map(|sentence| {
        let mut tokens = tokens(sentence);
        let aside = tokens.iter().position(|token| *token == Token::Cue(Cue::Aside));
        // At the start, the same words lead up to the rule: "Tiene que ser…".
        tokens.truncate(aside.filter(|at| *at > 0).unwrap_or(tokens.len()));
        tokens
    })
}

fn tokens(sentence: &str) -> Vec<Token<'_>> {
    let cues = |text: &str| -> Vec<Token<'_>> {
        if matches!(text.trim(), "-" | "–" | "~" | "～" | "〜" | "..") {
            return vec![Token::Cue(Cue::To)];
        }
        CUES.find(&words(text)).map(|term| Token::Cue(term.meaning)).collect()
    };
    let (mut tokens, mut done) = (Vec::new(), 0);
    for found in LITERAL.captures_iter(sentence) {
        let moment = found.name("moment");
        let Some(literal) = moment.or_else(|| found.name("number")) else { continue };
        tokens.extend(cues(&sentence[done..literal.start()]));
        done = literal.end();
        tokens.extend(match moment {
            Some(moment) => Some(Token::Moment(moment.as_str())),
            None => number(literal.as_str()).map(Token::Number),
        });
    }
    tokens.extend(cues(&sentence[done..]));
    tokens
}

/// Reads "1,000", "0,5" and "1.000,50" as their writers meant them.
fn number(text: &str) -> Option<f64> {
    let Some((whole, last)) = text.rsplit_once(['.', ',']) else { return text.parse().ok() };
    let is_comma = text[whole.len()..].starts_with(',');
    let is_thousands = last.len() == 3 && whole != "0" && (is_comma || last == "000");
    let point = if is_thousands { "" } else { "." };
    format!("{}{point}{last}", whole.replace(['.', ','], "")).parse().ok()
}
