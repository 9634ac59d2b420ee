//! The rules of one sentence.

use super::token::{Cue, Token};
use super::{Class, Format, Rule, bounds};

pub(super) fn read(tokens: &[Token<'_>]) -> Vec<Rule> {
    let has = |cue| tokens.contains(&Token::Cue(cue));
    if has(Cue::Unique) {
        return vec![Rule::Unique];
    }
    let mut rules = bounds::read(tokens);
    let is_counted = !rules.is_empty();
    let characters = characters(tokens, &rules);
    let format = format(tokens).filter(|format| *format != Format::Number || characters.is_empty());
    rules.extend(characters);
    rules.extend(format.map(Rule::Format));

    let is_negated = has(Cue::Not);
    let side = bounds::comparison(tokens, false).filter(|_| !is_counted);
    let is_ahead = match (has(Cue::Future), has(Cue::Past)) {
        // "Not more than 30 days in the future" does not forbid the future.
        (true, false) => Some(!is_negated || is_counted),
        (false, true) => Some(is_negated && !is_counted),
        _ => side.filter(|_| has(Cue::Today)).map(super::token::Side::is_lower),
    };
    rules.extend(is_ahead.map(|is_ahead| if is_ahead { Rule::Future } else { Rule::Past }));
    let plain = [
        (has(Cue::Positive), Rule::Above(0.0)),
        (has(Cue::Negative) && is_negated, Rule::Min(0.0)),
        (has(Cue::Negative) && !is_negated && !has(Cue::Invalid), Rule::Below(0.0)),
        (has(Cue::Even), Rule::MultipleOf(2.0)),
        (has(Cue::Odd), Rule::Odd),
        (has(Cue::TooShort), Rule::TooShort),
        (has(Cue::TooLong), Rule::TooLong),
        (has(Cue::Weekday), Rule::Weekday),
    ];
    rules.extend(plain.into_iter().filter_map(|(holds, rule)| holds.then_some(rule)));
    if rules.iter().all(|rule| matches!(rule, Rule::Format(_))) {
        rules.extend(match side {
            _ if has(Cue::Required) && (!has(Cue::Invalid) || rules.is_empty()) => {
                Some(Rule::Required)
            }
            Some(side) => Some(if side.is_lower() { Rule::Greater } else { Rule::Less }),
            None => (has(Cue::Matches) && !has(Cue::Invalid)).then_some(Rule::Matches),
        });
    }
    rules
}

/// The kind of value asked for. A message may start with the field's name, so the last noun wins.
fn format(tokens: &[Token<'_>]) -> Option<Format> {
    let mut formats = tokens.iter().enumerate().filter_map(|(at, token)| match token {
        Token::Cue(Cue::Format(format)) => Some((at, *format)),
        _ => None,
    });
    let (at, last) = formats.clone().next_back()?;
    let follows_demand = at > 0 && tokens[at - 1] == Token::Cue(Cue::Exactly);
    let is_asked = tokens.contains(&Token::Cue(Cue::Invalid))
        || follows_demand
        || matches!(last, Format::Integer | Format::Json);
    // "Número de teléfono" and "integer number" are more than numbers.
    let precise = formats.rfind(|(_, format)| *format != Format::Number).map(|found| found.1);
    is_asked.then(|| precise.unwrap_or(last))
}

/// The classes of characters that a value must have, may have, or must not have.
fn characters(tokens: &[Token<'_>], counted: &[Rule]) -> Vec<Rule> {
    let has = |cue| tokens.contains(&Token::Cue(cue));
    let opening = tokens.iter().position(|token| {
        matches!(token, Token::Cue(Cue::Contains | Cue::Only | Cue::Class(_) | Cue::Alphanumeric))
    });
    let mut classes = Vec::new();
    for token in &tokens[opening.unwrap_or(tokens.len())..] {
        match token {
            Token::Cue(Cue::Class(class)) => classes.push(*class),
            Token::Cue(Cue::Format(Format::Number)) => classes.push(Class::Digit),
            Token::Cue(Cue::Alphanumeric) => classes.extend([Class::Letter, Class::Digit]),
            _ => {}
        }
    }
    // Many languages put the noun first: "lettres majuscules".
    if classes.iter().any(|class| matches!(class, Class::Upper | Class::Lower)) {
        classes.retain(|class| *class != Class::Letter);
    }
    let is_counted = |class: &Class| {
        counted.iter().any(|rule| match rule {
            Rule::Contains(other, _) => other == class,
            Rule::Only(others) => others.contains(class),
            Rule::MaxLength(_) => *class == Class::Digit && classes.len() == 1,
            _ => false,
        })
    };
    let open: Vec<_> = classes.iter().copied().filter(|class| !is_counted(class)).collect();
    if open.is_empty() {
        Vec::new()
    } else if has(Cue::Only) || has(Cue::Alphanumeric) {
        vec![Rule::Only(classes)]
    } else if has(Cue::Not) {
        open.into_iter().map(Rule::Without).collect()
    } else if has(Cue::Contains) || bounds::comparison(tokens, false).is_some() {
        open.into_iter().map(|class| Rule::Contains(class, 1)).collect()
    } else {
        match open[..] {
            [Class::Upper] => vec![Rule::Without(Class::Lower)],
            [Class::Lower] => vec![Rule::Without(Class::Upper)],
            _ => vec![Rule::Only(open)],
        }
    }
}
