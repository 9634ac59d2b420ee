//! The syntax of vue-router 3, which is that of path-to-regexp 1. Whatever is not a parameter is
//! text, so nothing is an error.

use super::pattern::{Param, Slot, Syntax, Token, is_name_character};

pub(super) fn parse(pattern: &str) -> Syntax {
    let mut rest = pattern.strip_suffix('/').unwrap_or(pattern);
    let mut tokens = Vec::new();
    let mut text = String::new();
    let mut unnamed = 0;
    while let Some(first) = rest.chars().next() {
        let delimiter = ["/", "."].into_iter().find(|it| rest.starts_with(it)).unwrap_or_default();
        let Some((mut param, after)) = param(&rest[delimiter.len()..]) else {
            let mut characters = rest[first.len_utf8()..].chars();
            text.push(if first == '\\' { characters.next().unwrap_or(first) } else { first });
            rest = characters.as_str();
            continue;
        };
        rest = after;
        if param.name.is_empty() {
            param.name = if unnamed == 0 { "pathMatch".to_owned() } else { unnamed.to_string() };
            unnamed += 1;
        }
        // In `/:a?-b` the slash also belongs to what follows, so it stays when the value goes.
        let fills_segment = rest.is_empty() || rest.starts_with(delimiter);
        let prefix = if fills_segment { delimiter } else { "" };
        text.push_str(&delimiter[prefix.len()..]);
        let usual = if delimiter == "." { "[^.]+?" } else { "[^/]+?" }.to_owned();
        tokens.push(Token::Text(std::mem::take(&mut text)));
        tokens.push(Token::Slot(Slot { param, prefix, separator: delimiter, usual }));
    }
    tokens.extend((!text.is_empty()).then_some(Token::Text(text)));
    Syntax { tokens, scores: Vec::new() }
}

/// The `:name`, `:name(regex)`, `(regex)` or `*` at the start of `text`, and what follows it.
fn param(text: &str) -> Option<(Param, &str)> {
    if let Some(rest) = text.strip_prefix('*') {
        let pattern = Some(".*".to_owned());
        return Some((
            Param { name: String::new(), optional: false, repeated: false, pattern },
            rest,
        ));
    }
    let (name, rest) = match text.strip_prefix(':') {
        Some(named) => {
            let end = named.find(|it| !is_name_character(it)).unwrap_or(named.len());
            (end > 0).then(|| named.split_at(end))?
        }
        None => ("", text),
    };
    let (pattern, rest) = match group(rest) {
        Some((pattern, rest)) => (Some(pattern), rest),
        None if name.is_empty() => return None,
        None => (None, rest),
    };
    let param = Param {
        name: name.to_owned(),
        optional: rest.starts_with(['?', '*']),
        repeated: rest.starts_with(['+', '*']),
        pattern,
    };
    Some((param, rest.strip_prefix(['?', '*', '+']).unwrap_or(rest)))
}

/// The regular expression in brackets at the start of `text`, which cannot hold groups of its own.
fn group(text: &str) -> Option<(String, &str)> {
    let mut characters = text.strip_prefix('(')?.chars();
    let mut pattern = String::new();
    loop {
        match characters.next()? {
            '(' => return None,
            ')' => return (!pattern.is_empty()).then_some((pattern, characters.as_str())),
            '\\' => pattern.extend(['\\', characters.next()?]),
            '$' => pattern.push_str(r"\$"),
            other => pattern.push(other),
        }
    }
}
