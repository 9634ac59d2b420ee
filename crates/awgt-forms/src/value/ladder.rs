//! The kinds of value that a field is tried with, the likeliest first.

use super::date::LAYOUTS;
use crate::rules::{Class, Format, Rule};
use crate::vocabulary::Hint;
use crate::{Category, Field, FieldKind};

/// A format, and which of its variants: a date's layout, a number's size.
pub(super) type Rung = (Format, usize);

/// What is tried in a text field whose messages state no rule.
const OTHERS: [Rung; 13] = [
    (Format::Number, 0),
    (Format::Letters, 0),
    (Format::Date, 0),
    (Format::Text, 1),
    (Format::Code, 0),
    (Format::Digits, 0),
    (Format::Email, 0),
    (Format::Url, 0),
    (Format::Json, 0),
    (Format::DateTime, 0),
    (Format::Phone, 0),
    (Format::Time, 0),
    (Format::Slug, 0),
];

pub(super) fn of(field: &Field, rules: &[Rule]) -> Vec<Rung> {
    let guessed = guessed(field);
    // Any other digits in such a field might be someone's number.
    let is_reserved = guessed == Format::Card || (guessed == Format::Phone && field.hint.is_some());
    let typed = if is_reserved { Some(guessed) } else { typed(field.kind) };
    let stated = stated(rules, guessed);
    let format = typed.or(stated).unwrap_or(guessed);
    let variants = match format {
        Format::Date | Format::DateTime => LAYOUTS.len(),
        Format::Phone | Format::PostalCode => 6,
        Format::Number | Format::Integer => 5,
        Format::Time if typed.is_some() => 5,
        Format::Password | Format::Json | Format::Digits | Format::CardExpiry | Format::Card => 3,
        Format::Text if !rules.iter().any(|rule| matches!(rule, Rule::Like(_))) => 1,
        _ => 2,
    };
    let mut rungs: Vec<Rung> = (0..variants).map(|variant| (format, variant)).collect();
    if typed.is_none() {
        let others = OTHERS.into_iter().filter(|rung| !rungs.contains(rung));
        rungs.extend(others.collect::<Vec<_>>());
    }
    rungs
}

/// The format that the input's type leaves no doubt of.
fn typed(kind: FieldKind) -> Option<Format> {
    Some(match kind {
        FieldKind::Email => Format::Email,
        FieldKind::Url => Format::Url,
        FieldKind::Password => Format::Password,
        FieldKind::Number | FieldKind::Range => Format::Number,
        FieldKind::Date | FieldKind::Month | FieldKind::Week => Format::Date,
        FieldKind::DateTime => Format::DateTime,
        FieldKind::Time => Format::Time,
        FieldKind::Color => Format::Color,
        _ => return None,
    })
}

/// The format that the latest rules name or imply.
fn stated(rules: &[Rule], guessed: Format) -> Option<Format> {
    let is_dated = matches!(guessed, Format::Date | Format::DateTime | Format::Time);
    let is_free = matches!(guessed, Format::Text | Format::Slug);
    let named = rules.iter().rev().find_map(|rule| match rule {
        // "Enter a valid number" beside a phone number is about that.
        Rule::Format(Format::Number) if matches!(guessed, Format::Phone | Format::Card) => None,
        Rule::Format(Format::Date) if guessed == Format::CardExpiry => None,
        Rule::Format(format) => Some(*format),
        _ => None,
    });
    let implied = rules.iter().rev().find_map(|rule| match rule {
        _ if guessed == Format::CardExpiry => None,
        Rule::Layout(layout) if layout.starts_with("hh") => Some(Format::Time),
        Rule::Layout(layout) if layout.contains("hh") => Some(Format::DateTime),
        Rule::After(text) | Rule::Before(text) if text.len() < 9 && text.contains(':') => {
            Some(Format::Time)
        }
        _ if is_dated => None,
        Rule::Layout(_) | Rule::After(_) | Rule::Before(_) | Rule::Future | Rule::Past => {
            Some(Format::Date)
        }
        Rule::Min(_)
        | Rule::Max(_)
        | Rule::Above(_)
        | Rule::Below(_)
        | Rule::MultipleOf(_)
        | Rule::Odd
        | Rule::Decimals(_) => Some(Format::Number),
        Rule::Only(classes) if is_free && *classes == [Class::Digit] => Some(Format::Digits),
        _ => None,
    });
    named.or(implied)
}

/// The format by the field's own words, which are precise, or else by its category.
fn guessed(field: &Field) -> Format {
    match (field.hint, field.category) {
        _ if field.kind == FieldKind::Multiline => Format::Text,
        (None | Some(Hint::Count | Hint::Phone), Category::CardNumber) => Format::Card,
        (_, Category::CardExpiry) => Format::CardExpiry,
        (_, Category::CardSecurityCode) => Format::Digits,
        (Some(Hint::Email), _) | (None, Category::Email | Category::UsernameOrEmail) => {
            Format::Email
        }
        (Some(Hint::Url), _) | (None, Category::Url) => Format::Url,
        (Some(Hint::PostalCode), _) | (None | Some(Hint::Phone), Category::PostalCode) => {
            Format::PostalCode
        }
        (Some(Hint::Phone), _) | (None, Category::Phone) => Format::Phone,
        (Some(Hint::Password), _) => Format::Password,
        (Some(Hint::Amount), _) => Format::Number,
        (Some(Hint::Count | Hint::Year), _)
        | (None, Category::Number | Category::HouseNumber)
        | (None | Some(Hint::Date), Category::Day | Category::Month | Category::Year) => {
            Format::Integer
        }
        (Some(Hint::Date), _) | (None, Category::Date | Category::BirthDate) => Format::Date,
        (Some(Hint::Time), _) => Format::Time,
        (Some(Hint::Color), _) => Format::Color,
        _ => Format::Text,
    }
}
