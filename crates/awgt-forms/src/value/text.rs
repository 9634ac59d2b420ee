//! A value of each format.

use awgt_dom::{NodeRef, Outline};
use fake::Fake;
use fake::faker::lorem::en::Words;
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::fit::{around, fit, like};
use super::locale::Noun;
use super::moment::Moment;
use super::{MARKER, Recipe, date, number, reserved};
use crate::rules::Format;
use crate::vocabulary::Hint;
use crate::{Category, FieldKind};

pub(super) fn make(recipe: &Recipe<'_>, rng: &mut impl Rng) -> String {
    let Recipe { limits, variant, .. } = recipe;
    let options = limits.options.iter().filter(|option| reserved::reaches_nobody(option));
    if let Some(option) = options.cycle().nth(*variant) {
        return option.clone();
    }
    // Five digits keep names apart, and make a slug look like an id.
    let token = format!("{MARKER}{}", rng.random_range(10_000..100_000));
    let pick = |options: &[&str]| {
        let mut turn = options.iter().cycle().skip(*variant).take(options.len());
        (*turn.find(|option| limits.accepts(option)).unwrap_or(&options[0])).to_owned()
    };
    let address = |before: &[&str], after: &[&str]| {
        let all = before.iter().flat_map(|before| after.iter().map(move |after| (before, after)));
        let all: Vec<_> =
            all.map(|(before, after)| around(before, &token, after, limits)).collect();
        pick(&all.iter().map(String::as_str).collect::<Vec<_>>())
    };
    let text = match (recipe.format, &limits.mask) {
        (Format::Date | Format::DateTime | Format::Time, _) => return date::make(recipe, rng),
        (Format::Phone, _) => return reserved::phone(recipe, rng),
        (Format::Card, _) => return reserved::card(recipe, rng),
        (Format::Email, _) => return address(&[""], &["@example.com", "@example.org", "@a.test"]),
        (Format::Domain, _) => return address(&[""], &[".example.com", ".test"]),
        (Format::Url, _) => {
            return address(&["https://example.com/", "http://www.example.org/"], &[""]);
        }
        (Format::Integer | Format::Number, _) => {
            let number = number::make(recipe, rng);
            if limits.pattern.is_none() || !matches!(recipe.field.kind, FieldKind::Text) {
                return number;
            }
            number
        }
        (Format::CardExpiry, _) => match &limits.layout {
            Some(layout) => Moment::TO_COME.write(layout),
            None => pick(&["12/35", "12/2035", "1235", "12", "2035"]),
        },
        // RFC 5737 keeps this network for documentation.
        (Format::Ip, _) => format!("192.0.2.{}", rng.random_range(1..255)),
        (Format::Color, _) => format!("#{:06x}", rng.random_range(0..1 << 24)),
        // The examples of their standards.
        (Format::Iban, _) => pick(&["GB82WEST12345698765432", "DE89370400440532013000"]),
        (Format::Isbn, _) => pick(&["9780306406157", "0306406152"]),
        (Format::Duration, _) => pick(&["01:30:00", "PT90M", "90"]),
        (Format::Json, _) => pick(&[&format!(r#"{{"name": "{token}"}}"#), "[]", "{}"]),
        (Format::Uuid, _) => {
            let (head, tail) = (rng.random::<u32>(), rng.random::<u64>() >> 16);
            format!("{head:08x}-0000-4000-8000-{tail:012x}")
        }
        (Format::Password, _) => match variant {
            0 => format!("{token}-Qz!{}", letters(4, rng)),
            1 => format!("{token:.7}Qz@7"),
            _ => format!("{token}Qz"),
        },
        (_, Some(mask)) => like(mask, *variant, rng),
        (Format::PostalCode, _) => {
            pick(&[recipe.locale.place().0, "SW1A 1AA", "100000", "1010", "K1A 0B1", "20500-0003"])
        }
        (Format::Digits, _) => {
            let count = limits.length.clamp([6, 4, 10][variant % 3]);
            let count = if recipe.field.category == Category::CardSecurityCode { 3 } else { count };
            (0..count).map(|_| rng.random_range('1'..='9')).collect()
        }
        (Format::Letters, _) => format!("{MARKER}{}", letters(4, rng)),
        (Format::Code, _) => letters(3 - variant % 2, rng).to_uppercase(),
        (Format::Slug, _) => token,
        (Format::Text, _) => words(recipe, token, rng),
    };
    fit(&text, limits, rng)
}

/// Words that suit the field's category. The marker comes first, so that it outlasts a cut.
fn words(recipe: &Recipe<'_>, token: String, rng: &mut impl Rng) -> String {
    let Recipe { field, locale, .. } = recipe;
    let tag = format!("Awgt{}", letters(3, rng));
    let mut fake = |noun| locale.noun(noun, rng);
    let joined = |name: String| format!("{tag}{}", name.to_lowercase().replace(' ', ""));
    match (field.hint, field.category) {
        _ if field.kind == FieldKind::Multiline || recipe.variant > 0 => {
            let words: Vec<String> = Words(6..9).fake_with_rng(rng);
            format!("{token} {}.", words.join(" "))
        }
        (Some(Hint::Search), _) => word_of(recipe.page, rng).unwrap_or(token),
        (Some(Hint::Username | Hint::Identifier | Hint::Prose), _) => token,
        (_, Category::FullName) if field.hint.is_none() => joined(fake(Noun::LastName)),
        (_, Category::FullName) => {
            format!("{} {}", joined(fake(Noun::FirstName)), fake(Noun::LastName))
        }
        (_, Category::LastName) => joined(fake(Noun::LastName)),
        (_, Category::FirstName) | (Some(Hint::PersonName), _) => joined(fake(Noun::FirstName)),
        (_, Category::Organization) => format!("{tag} {}", fake(Noun::Company)),
        (_, Category::StreetAddress) => format!("{tag} {} 12", fake(Noun::Street)),
        (_, Category::City) => format!("{tag} {}", fake(Noun::City)),
        (_, Category::State) => fake(Noun::State),
        (_, Category::Country) => locale.place().1.to_owned(),
        _ => token,
    }
}

fn letters(count: usize, rng: &mut impl Rng) -> String {
    (0..count).map(|_| rng.random_range('a'..='z')).collect()
}

/// Mostly a word from one of the page's records, so that a search finds something.
fn word_of(page: &Outline, rng: &mut impl Rng) -> Option<String> {
    let in_record = |run: &NodeRef<'_>| page.item(run.id()).is_some_and(|item| item.is_record);
    let runs = page.root()?.subtree().filter(|node| node.is_text()).filter(in_record);
    let words = runs.filter_map(|run| run.node().text.split(' ').next());
    let word = words.filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic));
    word.choose(rng).filter(|_| rng.random_ratio(3, 4)).map(str::to_owned)
}
