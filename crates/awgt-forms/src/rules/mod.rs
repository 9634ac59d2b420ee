//! The rules that validation messages and help texts state.

mod bounds;
mod clause;
mod quoted;
mod token;

use regex::Regex;

/// Only this many letters of a message are read.
const LONGEST_MESSAGE: usize = 600;

/// What an app asks of a field's value.
#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// It must not be empty.
    Required,
    /// It must differ from those that the app has.
    Unique,
    /// It must equal another field's.
    Matches,
    /// At least so many characters.
    MinLength(usize),
    /// At most so many characters.
    MaxLength(usize),
    /// Longer than the refused value.
    TooShort,
    /// Shorter than the refused value.
    TooLong,
    /// At least so many words.
    MinWords(usize),
    /// This number or a greater one.
    Min(f64),
    /// This number or a smaller one.
    Max(f64),
    /// A greater number than this.
    Above(f64),
    /// A smaller number than this.
    Below(f64),
    /// A multiple of this number.
    MultipleOf(f64),
    /// An odd number.
    Odd,
    /// At most so many decimal places.
    Decimals(usize),
    /// Greater or later than another field's.
    Greater,
    /// Smaller or earlier than another field's.
    Less,
    /// Later than this date or time, as it was written.
    After(String),
    /// Earlier than this date or time, as it was written.
    Before(String),
    /// A date to come.
    Future,
    /// A date gone by.
    Past,
    /// The birth date of someone at least so many years old.
    MinAge(usize),
    /// A date at least so many days from today.
    MinDays(usize),
    /// A date at most so many days from today.
    MaxDays(usize),
    /// Monday to Friday.
    Weekday,
    /// A value of this kind.
    Format(Format),
    /// A date or time written like this, in lower case: `dd/mm/yyyy`.
    Layout(String),
    /// Shaped like this example or mask: `INV-0001`, `###-##`.
    Like(String),
    /// A match of this regular expression.
    Pattern(String),
    /// At least so many characters of this class.
    Contains(Class, usize),
    /// No character of this class.
    Without(Class),
    /// Characters of these classes alone.
    Only(Vec<Class>),
    /// It starts with this text.
    StartsWith(String),
    /// It ends with this text.
    EndsWith(String),
    /// One of these values.
    OneOf(Vec<String>),
    /// The message states no rule that can be read.
    Unknown,
}

/// A kind of value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Format {
    /// Whatever suits the field's category: a name, a street, a sentence.
    Text,
    Letters,
    Digits,
    /// A few capital letters.
    Code,
    Slug,
    Password,
    Integer,
    Number,
    Date,
    DateTime,
    Time,
    Duration,
    Email,
    Url,
    Domain,
    Ip,
    Phone,
    PostalCode,
    Card,
    CardExpiry,
    Iban,
    Isbn,
    Json,
    Uuid,
    Color,
}

/// A class of characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Class {
    Letter,
    Upper,
    Lower,
    Digit,
    Symbol,
    Space,
}

impl Class {
    pub(crate) fn has(self, letter: char) -> bool {
        match self {
            Self::Letter => letter.is_alphabetic(),
            Self::Upper => letter.is_uppercase(),
            Self::Lower => letter.is_lowercase(),
            Self::Digit => letter.is_ascii_digit(),
            Self::Symbol => letter.is_ascii_punctuation(),
            Self::Space => letter.is_whitespace(),
        }
    }
}

impl Rule {
    /// The rules that a message states, or [`Rule::Unknown`] alone.
    ///
    /// ```
    /// use awgt_forms::Rule;
    ///
    /// let rules = Rule::read("长度在 3 到 5 个字符");
    /// assert_eq!(rules, [Rule::MinLength(3), Rule::MaxLength(5)]);
    /// ```
    pub fn read(message: &str) -> Vec<Self> {
        let message: String = message.chars().take(LONGEST_MESSAGE).collect();
        let (mut found, rest) = quoted::read(&message);
        let is_shown = found.iter().any(|rule| matches!(rule, Self::Pattern(_) | Self::Like(_)));
        found.extend(token::clauses(&token::normalise(&rest)).flat_map(|it| clause::read(&it)));
        let is_counted =
            found.iter().any(|it| matches!(it, Self::MinLength(_) | Self::MaxLength(_)));
        let mut rules = Vec::new();
        for rule in found {
            let is_moot = match rule {
                // "Must match ABC-123" is not about another field.
                Self::Matches => is_shown,
                Self::TooShort | Self::TooLong => is_counted,
                _ => false,
            };
            if !is_moot && !rules.contains(&rule) {
                rules.push(rule);
            }
        }
        if rules.is_empty() { vec![Self::Unknown] } else { rules }
    }
}

/// Compiles one of this crate's own expressions.
pub(crate) fn compile(source: &str) -> Regex {
    Regex::new(source).expect("the tests compile each built-in expression")
}
