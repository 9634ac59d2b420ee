//! Addresses and numbers that are set aside for tests and fiction.

use std::sync::LazyLock;

use rand::{Rng, RngExt};
use regex::Regex;

use super::Recipe;
use super::locale::Locale;
use crate::FieldKind;
use crate::rules::compile;

/// The test numbers of the payment networks: Visa twice, Mastercard and American Express.
const CARDS: [&str; 4] =
    ["4111111111111111", "4242424242424242", "5555555555554444", "378282246310005"];

/// Whether every e-mail address and URL in the text is at a domain that RFC 2606 reserves.
pub(super) fn reaches_nobody(text: &str) -> bool {
    static HOST: LazyLock<Regex> =
        LazyLock::new(|| compile(r"://([^/?#\s]+)|@([\w-]+(?:\.[\w-]+)+)"));
    let reserved =
        [".example.com", ".example.org", ".example.net", ".example", ".test", ".invalid"];
    HOST.captures_iter(text).filter_map(|it| it.get(1).or(it.get(2))).all(|host| {
        let host = format!(".{}", host.as_str().to_lowercase());
        reserved.iter().any(|domain| host.ends_with(domain))
    })
}

/// Whether the text, if it is meant as a phone or card number, ends as one of these does.
pub(super) fn is_test_number(text: &str) -> bool {
    let digits = digits(text);
    let exchange = digits.len().checked_sub(7).map(|start| &digits[start..]);
    CARDS.contains(&digits.as_str()) || exchange.is_some_and(|it| it.starts_with("55501"))
}

pub(super) fn card(recipe: &Recipe<'_>, rng: &mut impl Rng) -> String {
    let grouped = ["4111 1111 1111 1111", "4111-1111-1111-1111"];
    choose(CARDS.iter().chain(&grouped).map(ToString::to_string).collect(), recipe, rng)
}

pub(super) fn phone(recipe: &Recipe<'_>, rng: &mut impl Rng) -> String {
    // North America keeps 555-0100 to 555-0199 for fiction, and so do the regulators of Britain,
    // France and Germany with their ranges here. China has none: its number is the customary
    // example, a carrier's service line.
    let local: &[&str] = match recipe.locale {
        Locale::French => &["+336399812##", "06399812##"],
        Locale::German => &["+4930231251##", "030231251##"],
        Locale::Chinese => &["13800138000"],
        _ => &[],
    };
    let anywhere = [
        "+120255501##",
        "20255501##",
        "202-555-01##",
        "(202) 555-01##",
        "+4420794601##",
        "077009001##",
        "120255501##",
        "+1 202 555 01##",
        "202 555 01##",
        "555-01##",
        "55501##",
        "06399812##",
        "13800138000",
    ];
    let end = format!("{:02}", rng.random_range(0..100));
    choose(local.iter().chain(&anywhere).map(|it| it.replace("##", &end)).collect(), recipe, rng)
}

/// One of the numbers, laid out as the field asks. Its digits are never changed to fit.
fn choose(numbers: Vec<String>, recipe: &Recipe<'_>, rng: &mut impl Rng) -> String {
    let limits = &recipe.limits;
    let drawn = limits.pattern.as_ref().and_then(|it| it.draw(0, |text| it.matches(text), rng));
    let templates = limits.mask.iter().chain(&drawn);
    let laid_out = templates.flat_map(|it| numbers.iter().filter_map(|number| lay_out(number, it)));
    let all = laid_out.chain(numbers.iter().cloned());
    let is_typable =
        |number: &String| recipe.field.kind != FieldKind::Number || digits(number) == *number;
    let mut fitting: Vec<_> = all.filter(|it| limits.accepts(it) && is_typable(it)).collect();
    if fitting.is_empty() {
        fitting = numbers;
    }
    fitting.swap_remove(recipe.variant % fitting.len())
}

/// The number's digits in the template's places, if it has just as many.
fn lay_out(number: &str, template: &str) -> Option<String> {
    if number.starts_with('+') != template.starts_with('+') {
        return None;
    }
    let mut digits = number.chars().filter(char::is_ascii_digit);
    let place = |letter: char| match letter {
        '0'..='9' | '#' | 'X' | 'x' | 'N' => digits.next(),
        other => Some(other),
    };
    let text: Option<String> = template.chars().map(place).collect();
    text.filter(|_| digits.next().is_none())
}

fn digits(text: &str) -> String {
    text.chars().filter(char::is_ascii_digit).collect()
}
