//! The rules that a clause states with a number or a date.

use super::token::{Cue, Side, Token, Unit};
use super::{Class, Rule};

/// "At least 2 digits" asks for some digits; "at least 6 digits" is about the length.
const FEW: usize = 3;

pub(super) fn read(tokens: &[Token<'_>]) -> Vec<Rule> {
    let is_literal = |token: &Token<'_>| !matches!(token, Token::Cue(_));
    let places: Vec<_> = (0..tokens.len()).filter(|at| is_literal(&tokens[*at])).collect();
    let is_length = tokens.contains(&Token::Cue(Cue::Length));
    let mut rules = Vec::new();
    let mut nth = 0;
    while let Some(&at) = places.get(nth) {
        let start = nth.checked_sub(1).map_or(0, |previous| places[previous] + 1);
        let until = |nth: usize| places.get(nth + 1).copied().unwrap_or(tokens.len());
        let (before, after) = (&tokens[start..at], &tokens[at + 1..until(nth)]);
        let side = side(before, after);
        let is_joined = matches!(
            after,
            [Token::Cue(Cue::To)] | [Token::Cue(Cue::Unit(_)), Token::Cue(Cue::To)]
        );
        if let Some(&end) = places.get(nth + 1).filter(|_| is_joined) {
            nth += 1;
            let measure = Measure::of(&tokens[end + 1..until(nth)], is_length);
            rules.extend(measure.bound(Side::AtLeast, tokens[at], true));
            rules.extend(measure.bound(Side::AtMost, tokens[end], true));
        } else if let (true, Token::Number(step)) =
            (before.contains(&Token::Cue(Cue::Multiple)), tokens[at])
        {
            rules.push(Rule::MultipleOf(step));
        } else {
            let measure = Measure::of(after, is_length);
            match side {
                Some(side) => rules.extend(measure.bound(side, tokens[at], false)),
                None => rules.extend(measure.exact(tokens[at], before)),
            }
        }
        nth += 1;
    }
    rules
}

/// Which side of a number the words around it allow.
fn side(before: &[Token<'_>], after: &[Token<'_>]) -> Option<Side> {
    let trailing = after.iter().take(2).find_map(|token| match token {
        Token::Cue(Cue::TrailingBound(side)) => Some(*side),
        _ => None,
    });
    // "8 characters minimum" ends with its bound.
    let closing = match after {
        [Token::Cue(Cue::Unit(_)), Token::Cue(Cue::Bound(side))] => Some(*side),
        _ => None,
    };
    trailing.or_else(|| comparison(before, true)).or(closing)
}

/// The last comparison among the tokens, turned round by a "not" before it.
pub(super) fn comparison(tokens: &[Token<'_>], is_counted: bool) -> Option<Side> {
    let (at, side) = tokens.iter().enumerate().rev().find_map(|(at, token)| match token {
        Token::Cue(Cue::Bound(side)) => Some((at, *side)),
        _ => None,
    })?;
    // In "Not valid: at least 3", the "not" belongs to other words.
    // But in "cannot be on or before" it stands right by the bound, and no number follows.
    let is_denied = tokens[..at].last() == Some(&Token::Cue(Cue::Not)) && !is_counted;
    let is_negated = (matches!(side, Side::Over | Side::Under)
        && tokens[..at].contains(&Token::Cue(Cue::Not)))
        || is_denied;
    Some(if is_negated { side.negated() } else { side })
}

/// What a number counts.
#[derive(Clone, Copy)]
enum Measure {
    Value,
    Unit(Unit),
    Class(Class),
}

impl Measure {
    fn of(after: &[Token<'_>], is_length: bool) -> Self {
        let is_bound = |token: &&Token<'_>| matches!(token, Token::Cue(Cue::TrailingBound(_)));
        match after.iter().find(|token| !is_bound(token)) {
            Some(Token::Cue(Cue::Unit(unit))) => Self::Unit(*unit),
            Some(Token::Cue(Cue::Class(class))) => Self::Class(*class),
            Some(Token::Cue(Cue::Format(super::Format::Number))) => Self::Class(Class::Digit),
            Some(Token::Cue(Cue::Alphanumeric)) => Self::Unit(Unit::Characters),
            _ if is_length => Self::Unit(Unit::Characters),
            _ => Self::Value,
        }
    }

    fn bound(self, side: Side, literal: Token<'_>, in_range: bool) -> Vec<Rule> {
        let number = match literal {
            Token::Number(number) => number,
            Token::Moment(text) if side.is_lower() => return vec![Rule::After(text.to_owned())],
            Token::Moment(text) => return vec![Rule::Before(text.to_owned())],
            Token::Cue(_) => return Vec::new(),
        };
        let count = match side {
            Side::Over => count(number).saturating_add(1),
            Side::Under => count(number).saturating_sub(1),
            _ => count(number),
        };
        let length = if side.is_lower() { Rule::MinLength(count) } else { Rule::MaxLength(count) };
        vec![match (self, side.is_lower()) {
            (Self::Value, _) => match side {
                Side::AtLeast => Rule::Min(number),
                Side::AtMost => Rule::Max(number),
                Side::Over => Rule::Above(number),
                Side::Under => Rule::Below(number),
            },
            (Self::Class(class), true) if count <= FEW && !in_range => Rule::Contains(class, count),
            (Self::Class(class @ (Class::Digit | Class::Upper)), true) => {
                return vec![length, Rule::Only(vec![class])];
            }
            (Self::Unit(Unit::Characters) | Self::Class(_), _) => length,
            (Self::Unit(Unit::Decimals), _) => Rule::Decimals(count),
            (Self::Unit(Unit::Words), true) => Rule::MinWords(count),
            (Self::Unit(Unit::Years), true) => Rule::MinAge(count),
            (Self::Unit(Unit::Years), false) => Rule::MaxDays(count.saturating_mul(365)),
            (Self::Unit(Unit::Days), true) => Rule::MinDays(count),
            (Self::Unit(Unit::Days), false) => Rule::MaxDays(count),
            (Self::Unit(Unit::Words), false) => return Vec::new(),
        }]
    }

    /// A count with no comparison: "must be 6 digits".
    fn exact(self, literal: Token<'_>, before: &[Token<'_>]) -> Vec<Rule> {
        let Token::Number(number) = literal else { return Vec::new() };
        let count = count(number);
        let length = [Rule::MinLength(count), Rule::MaxLength(count)];
        match self {
            Self::Class(class) if count <= FEW && before.contains(&Token::Cue(Cue::Contains)) => {
                vec![Rule::Contains(class, count)]
            }
            Self::Class(class) => length.into_iter().chain([Rule::Only(vec![class])]).collect(),
            // Without other words, "200 characters" is a counter's.
            Self::Unit(Unit::Characters) if !before.is_empty() => length.into(),
            Self::Unit(Unit::Decimals) => vec![Rule::Decimals(count)],
            Self::Value if before.last() == Some(&Token::Cue(Cue::Exactly)) => {
                vec![Rule::Min(number), Rule::Max(number)]
            }
            _ => Vec::new(),
        }
    }
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the cast saturates")]
fn count(number: f64) -> usize {
    number as usize
}
