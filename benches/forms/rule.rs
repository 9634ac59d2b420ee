//! What the server asks of a value, and how it words a refusal.

use std::net::IpAddr;
use std::time::SystemTime;

use anyhow::{Context, Result, bail};
use regex::Regex;
use url::Url;

use crate::pool::{Input, entries};

/// How many wordings `messages.txt` has for each rule.
pub(crate) const VOICES: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    word: &'static str,
    arguments: Vec<&'static str>,
    /// Whether the markup gives it away.
    is_stated: bool,
    check: Check,
}

#[derive(Clone, Debug)]
enum Check {
    Shape(Regex),
    Between(f64, f64),
    Test(fn(&str) -> bool),
    /// A test of the value and that of the field which the argument names.
    Beside(fn(&str, &str) -> bool),
    Unique,
}

/// What a rule may need to know besides the value.
pub(crate) struct Surroundings<'a> {
    pub partner: &'a str,
    pub is_taken: bool,
}

impl Rule {
    /// Reads a rule of `pool.txt`, such as `+length 3 20`.
    pub(crate) fn read(text: &'static str) -> Result<Self> {
        let mut words = text.trim_start_matches('+').split(' ');
        let word = words.next().context("an empty rule")?;
        let arguments: Vec<_> = words.collect();
        let check = Check::named(word, &arguments)?;
        Ok(Self { word, arguments, is_stated: text.starts_with('+'), check })
    }

    pub(crate) fn word(&self) -> &'static str {
        self.word
    }

    pub(crate) fn partner(&self) -> Option<&'static Input> {
        let name = self.arguments.first().filter(|_| matches!(self.check, Check::Beside(_)))?;
        Input::named(name)
    }

    pub(crate) fn holds(&self, value: &str, around: &Surroundings<'_>) -> bool {
        match &self.check {
            Check::Shape(shape) => shape.is_match(value),
            Check::Between(low, high) => value.parse().is_ok_and(|it| (*low..=*high).contains(&it)),
            Check::Test(test) => test(value),
            Check::Beside(test) => test(value, around.partner),
            Check::Unique => !around.is_taken,
        }
    }

    /// The attributes that state this rule, each after a space.
    pub(crate) fn attributes(&self) -> String {
        match (self.word, &self.arguments[..]) {
            _ if !self.is_stated => String::new(),
            ("max_length", [most]) => format!(r#" maxlength="{most}""#),
            ("length", [least, most]) => format!(r#" minlength="{least}" maxlength="{most}""#),
            ("range", [least, most]) => format!(r#" min="{least}" max="{most}""#),
            ("digits", [count]) => format!(r#" inputmode="numeric" pattern="[0-9]{{{count}}}""#),
            ("extension", list) => format!(r#" accept="{}""#, list.join(",")),
            (attribute, list) => format!(r#" {attribute}="{}""#, list.concat()),
        }
    }

    pub(crate) fn message(&self, voice: usize, label: &str) -> String {
        let argument = |index: usize| self.arguments.get(index).copied().unwrap_or_default();
        message(self.word, voice, label)
            .replace("{1}", self.partner().map_or(argument(0), |partner| partner.label))
            .replace("{2}", argument(1))
            .replace("{all}", &self.arguments.join(", ").replace('.', ""))
    }
}

/// The wording for a rule, with its arguments left to fill in.
pub(crate) fn message(word: &str, voice: usize, label: &str) -> String {
    let wording = entries(include_str!("messages.txt"))
        .find_map(|line| line.strip_prefix(word)?.strip_prefix(" | ")?.split(" | ").nth(voice));
    wording.expect("every rule has its wordings").replace("{label}", label)
}

impl Check {
    fn named(word: &str, arguments: &[&str]) -> Result<Self> {
        let shape = |pattern: &str| Ok(Self::Shape(Regex::new(&format!("(?s)^(?:{pattern})$"))?));
        Ok(match (word, arguments) {
            ("min_length", [least]) => return shape(&format!(".{{{least}}}.*")),
            ("max_length", [most]) => return shape(&format!(".{{0,{most}}}")),
            ("length", [least, most]) => return shape(&format!(".{{{least},{most}}}")),
            ("exact_length", [count]) => return shape(&format!(".{{{count}}}")),
            ("words", [least]) => return shape(&format!(r"(\S+(\s+|$)){{{least},}}")),
            ("digits", [count]) => return shape(&format!("[0-9]{{{count}}}")),
            ("pattern", [pattern]) => return shape(pattern),
            ("prefix", [start]) => return shape(&format!("{}.+", regex::escape(start))),
            ("date", [format]) => return shape(&date_pattern(format)),
            ("extension", list) => return shape(&format!(r"(?i).+(\{})", list.join(r"|\"))),
            ("min", [least]) => Self::Between(least.parse()?, f64::MAX),
            ("max", [most]) => Self::Between(f64::MIN, most.parse()?),
            ("range", [least, most]) => Self::Between(least.parse()?, most.parse()?),
            ("number", []) => Self::Between(f64::MIN, f64::MAX),
            // The browser enforces a step, and a box that is sent has been ticked.
            ("step", [_]) | ("ticked", []) => Self::Test(|_| true),
            ("url", []) => Self::Test(|it| Url::parse(it).is_ok_and(|url| url.has_host())),
            ("ip", []) => Self::Test(|it| it.parse::<IpAddr>().is_ok()),
            ("json", []) => Self::Test(|it| serde_json::from_str::<serde_json::Value>(it).is_ok()),
            ("card", []) => Self::Test(is_card_number),
            // ISO dates sort as text.
            ("past", []) => Self::Test(|it| *it < *years_ago(0)),
            ("future", []) => Self::Test(|it| *it > *years_ago(0)),
            ("adult", []) => Self::Test(|it| *it <= *years_ago(18)),
            ("same", [_]) => Self::Beside(|it, other| it == other),
            ("after", [_]) => Self::Beside(|it, other| it > other),
            ("above", [_]) => Self::Beside(|it, other| it.parse::<f64>().ok() > other.parse().ok()),
            ("unique", []) => Self::Unique,
            _ => return shape(fixed_pattern(word)?),
        })
    }
}

fn fixed_pattern(word: &str) -> Result<&'static str> {
    Ok(match word {
        "integer" => "-?[0-9]+",
        "email" => r"[^@\s]+@[^@\s]+\.[a-z]{2,}",
        "phone" => r"\+?([ ().-]*[0-9]){7,15}",
        "letters" => r"\p{L}+",
        "alphanumeric" => "[A-Za-z0-9]+",
        "word" => "[A-Za-z0-9_]+",
        "slug" => "[a-z0-9-]+",
        "lowercase" => r"\P{Lu}+",
        "uppercase" => r"\P{Ll}+",
        "no_spaces" => r"\S+",
        "has_digit" => ".*[0-9].*",
        "has_upper" => ".*[A-Z].*",
        "has_symbol" => ".*[^A-Za-z0-9].*",
        _ => bail!("no rule is called `{word}`"),
    })
}

fn date_pattern(format: &str) -> String {
    let days = format.replace("DD", "(0[1-9]|[12][0-9]|3[01])");
    days.replace("MM", "(0[1-9]|1[0-2])").replace('Y', "[0-9]")
}

/// Today's day and month in an earlier year, as `YYYY-MM-DD`.
fn years_ago(years: u32) -> String {
    let now = humantime::format_rfc3339(SystemTime::now()).to_string();
    format!("{}{}", now[..4].parse::<u32>().unwrap_or_default() - years, &now[4..10])
}

/// Luhn's check.
fn is_card_number(text: &str) -> bool {
    let digits = text.chars().rev().filter(|it| *it != ' ').map(|it| it.to_digit(10));
    let Some(digits) = digits.collect::<Option<Vec<_>>>() else { return false };
    let weighted = digits.iter().zip([1, 2].iter().cycle()).map(|(digit, weight)| digit * weight);
    (13..=19).contains(&digits.len())
        && weighted.map(|it| it / 10 + it % 10).sum::<u32>().is_multiple_of(10)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pool::POOL;

    #[test]
    fn rules_tell_good_values_from_bad() {
        for (rule, good, bad) in [
            ("length 3 5", "añob", "ab"),
            ("words 3", "one two three", "onetwo three"),
            ("range -40 -5", "-7.5", "0"),
            ("date DD/MM/YYYY", "31/12/2020", "12/31/2020"),
            ("extension .pdf .txt", "a.TXT", "a.png"),
            ("card", "4242 4242 4242 4242", "4242424242424241"),
            ("adult", "1990-01-01", "2999-01-01"),
            ("above min_price", "10", "8"),
        ] {
            let (read, around) = (Rule::read(rule), Surroundings { partner: "9", is_taken: false });
            let read = read.unwrap();
            assert!(read.holds(good, &around) && !read.holds(bad, &around), "{rule}");
        }
    }

    #[test]
    fn every_rule_has_a_whole_message_in_every_voice() {
        for rule in POOL.iter().flat_map(|input| &input.rules) {
            assert!((0..VOICES).all(|voice| !rule.message(voice, "Label").contains('{')));
        }
    }
}
