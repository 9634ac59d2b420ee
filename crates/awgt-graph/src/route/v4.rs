//! The syntax of vue-router 4, and how it ranks routes.

use std::cmp::Ordering;
use std::iter::Peekable;
use std::str::Chars;

use super::pattern::{Param, Slot, Syntax, Token, escaped, is_name_character};

// The router's own scores for the parts of a segment.
const EMPTY_SEGMENT: i32 = 90;
const TEXT: i32 = 80;
const PARAM: i32 = 60;
const WITH_PATTERN: i32 = 10;
const OPTIONAL: i32 = -8;
const REPEATED: i32 = -20;
const WILDCARD: i32 = -50;

enum Part {
    Text(String),
    Param(Param),
}

pub(super) fn parse(pattern: &str) -> Result<Syntax, &'static str> {
    let mut syntax = Syntax::default();
    for parts in segments(pattern)? {
        let scores = parts.iter().map(score);
        syntax.scores.push(if parts.is_empty() { vec![EMPTY_SEGMENT] } else { scores.collect() });
        // An optional parameter that has a segment to itself takes the slash with it when it goes.
        let prefix = if matches!(parts[..], [Part::Param(_)]) { "/" } else { "" };
        if prefix.is_empty() && !parts.is_empty() {
            syntax.tokens.push(Token::Text("/".to_owned()));
        }
        syntax.tokens.extend(parts.iter().enumerate().map(|(at, part)| match part {
            Part::Text(text) => Token::Text(text.clone()),
            Part::Param(param) => {
                let usual = usual_value(param, &parts[at + 1..]);
                Token::Slot(Slot { param: param.clone(), prefix, separator: "/", usual })
            }
        }));
    }
    Ok(syntax)
}

fn segments(pattern: &str) -> Result<Vec<Vec<Part>>, &'static str> {
    let mut characters = match pattern {
        "" => return Ok(vec![Vec::new()]),
        "/" => return Ok(vec![vec![Part::Text(String::new())]]),
        _ => pattern.strip_prefix('/').ok_or("does not start with `/`")?.chars().peekable(),
    };
    let mut segments = Vec::new();
    let mut parts = Vec::new();
    while let Some(character) = characters.next() {
        match character {
            '/' => segments.push(std::mem::take(&mut parts)),
            ':' => {
                let param = param(&mut characters)?;
                if param.repeated && parts.len() > 1 {
                    return Err("has a repeated parameter that is not alone in its segment");
                }
                parts.extend((!param.name.is_empty()).then_some(Part::Param(param)));
            }
            _ => {
                let literal = if character == '\\' { characters.next() } else { Some(character) };
                match parts.last_mut() {
                    Some(Part::Text(text)) => text.extend(literal),
                    _ => parts.push(Part::Text(literal.into_iter().collect())),
                }
            }
        }
    }
    segments.push(parts);
    Ok(segments)
}

/// Reads what follows a colon.
fn param(characters: &mut Peekable<Chars>) -> Result<Param, &'static str> {
    let name = std::iter::from_fn(|| characters.next_if(|&it| is_name_character(it))).collect();
    let mut pattern = String::new();
    if characters.next_if_eq(&'(').is_some() {
        loop {
            match characters.next().ok_or("has a `(` that is never closed")? {
                // `\)` is how a group inside the expression is closed.
                ')' if pattern.ends_with('\\') => pattern.replace_range(pattern.len() - 1.., ")"),
                ')' => break,
                other => pattern.push(other),
            }
        }
    }
    let modifier = characters.next_if(|it| matches!(it, '?' | '*' | '+'));
    Ok(Param {
        name,
        optional: matches!(modifier, Some('?' | '*')),
        repeated: matches!(modifier, Some('+' | '*')),
        pattern: (!pattern.is_empty()).then_some(pattern),
    })
}

/// In `/:from-:to`, `from` ends at the first `-`.
fn usual_value(param: &Param, following: &[Part]) -> String {
    match following {
        [Part::Text(text), Part::Param(next), ..] if !param.repeated && next.pattern.is_none() => {
            format!("[^/](?:(?!{})[^/])*", escaped(text))
        }
        _ => "[^/]+?".to_owned(),
    }
}

fn score(part: &Part) -> i32 {
    let Part::Param(param) = part else { return TEXT };
    let bonuses = [
        (param.pattern.is_some(), WITH_PATTERN),
        (param.optional, OPTIONAL),
        (param.repeated, REPEATED),
        (param.pattern.as_deref() == Some(".*"), WILDCARD),
    ];
    PARAM + bonuses.iter().filter(|(applies, _)| *applies).map(|(_, bonus)| bonus).sum::<i32>()
}

/// `Less` if the route with the scores `a` is tried first. This is not a total order, so it is not
/// for `sort`: the router inserts each route by a binary search, and the result depends on that.
pub(super) fn rank(a: &[Vec<i32>], b: &[Vec<i32>]) -> Ordering {
    let ends_below_zero =
        |scores: &[Vec<i32>]| scores.last().and_then(|it| it.last()).is_some_and(|&it| it < 0);
    let differing = a.iter().zip(b).map(|(a, b)| rank_segment(a, b)).find(|order| order.is_ne());
    differing.unwrap_or_else(|| match a.len().abs_diff(b.len()) {
        1 if ends_below_zero(a) => Ordering::Greater,
        1 if ends_below_zero(b) => Ordering::Less,
        _ => b.len().cmp(&a.len()),
    })
}

fn rank_segment(a: &[i32], b: &[i32]) -> Ordering {
    let differing = a.iter().zip(b).map(|(a, b)| b.cmp(a)).find(|order| order.is_ne());
    // Plain text comes before text with a parameter. Otherwise more parts are more specific.
    let is_plain = a == [TEXT] || b == [TEXT];
    differing.unwrap_or(if is_plain { a.len().cmp(&b.len()) } else { b.len().cmp(&a.len()) })
}
