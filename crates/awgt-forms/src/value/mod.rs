//! Made-up values that a field should accept, and that reach nobody.

mod constraints;
mod date;
mod number;

use awgt_dom::{NodeRef, Outline};
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use self::constraints::Constraints;
use crate::vocabulary::Hint;
use crate::{Field, FieldKind};

const MARKER: &str = "awgt";

/// Whether the text holds a value that this crate made up. Numbers and dates carry no marker.
pub fn is_made_up(text: &str) -> bool {
    let mut parts = text.as_bytes().windows(MARKER.len() + 1);
    parts.any(|part| {
        part.split_last().is_some_and(|(next, start)| {
            start.eq_ignore_ascii_case(MARKER.as_bytes()) && next.is_ascii_alphanumeric()
        })
    })
}

pub(crate) fn make(page: &Outline, node: NodeRef<'_>, field: &Field, rng: &mut impl Rng) -> String {
    use FieldKind::{Color, Date, DateTime, Month, Multiline, Number, Range, Time, Week};
    // Five digits keep names apart, and make a slug look like an id.
    let token = format!("{MARKER}{}", rng.random_range(10_000..100_000));
    let constraints = Constraints::of(node);
    let text = match (field.kind, field.hint) {
        (Date | Time | DateTime | Month | Week, _) => return date::typed(node, field, rng),
        (Number | Range, hint) => return number::make(node, hint, rng),
        (_, Some(Hint::Email)) => return constraints.fit_around("", &token, "@example.com"),
        (_, Some(Hint::Url)) => return constraints.fit_around("https://example.com/", &token, ""),
        (Color, _) | (_, Some(Hint::Color)) => format!("#{:06x}", rng.random_range(0..1 << 24)),
        (Multiline, _) => format!("Some text from {token}."),
        (_, Some(Hint::Date)) => date::written(node, field, rng),
        (_, Some(Hint::Time)) => "10:30".to_owned(),
        (_, hint @ Some(Hint::Amount | Hint::Count | Hint::Year)) => number::make(node, hint, rng),
        // North America keeps 555-0100 to 555-0199 for fiction.
        (_, Some(Hint::Phone)) => format!("+120255501{:02}", rng.random_range(0..100)),
        (_, Some(Hint::PostalCode)) => "20500".to_owned(),
        (_, Some(Hint::Password)) => format!("{token}-Qz!{}", letters(rng)),
        (_, Some(Hint::PersonName)) => format!("Awgt{}", letters(rng)),
        (_, Some(Hint::Search)) => word_of(page, rng).unwrap_or(token),
        (_, Some(Hint::Username | Hint::Identifier | Hint::Prose) | None) => token,
    };
    constraints.fit(&text, rng)
}

fn letters(rng: &mut impl Rng) -> String {
    (0..4).map(|_| rng.random_range('a'..='z')).collect()
}

/// Mostly a word from one of the page's records, so that a search finds something.
fn word_of(page: &Outline, rng: &mut impl Rng) -> Option<String> {
    let in_record = |run: &NodeRef<'_>| page.item(run.id()).is_some_and(|item| item.is_record);
    let runs = page.root()?.subtree().filter(|node| node.is_text()).filter(in_record);
    let words = runs.filter_map(|run| run.node().text.split(' ').next());
    let word = words.filter(|word| word.len() > 2 && word.chars().all(char::is_alphabetic));
    word.choose(rng).filter(|_| rng.random_ratio(3, 4)).map(str::to_owned)
}
