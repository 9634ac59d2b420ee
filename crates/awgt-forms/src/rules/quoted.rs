//! Rules that show their own text: a pattern, a layout, an example, a list.

use std::sync::LazyLock;

use regex::Regex;

use super::{Rule, compile};

type Reader = fn(&str) -> Option<Rule>;

const QUOTES: [char; 9] = ['"', '\'', '“', '”', '‘', '’', '«', '»', '`'];

/// Each expression's first group that matches goes to its reader.
static READERS: LazyLock<Vec<(Regex, Reader)>> = LazyLock::new(|| {
    let readers: [(&str, Reader); 7] = [
        (
            r#"(?i)(?:pattern|regex|expression|match|following|模式)\W*?\s["'/]{0,2}([\^\[(\\].*[$\])}+*])"#,
            |source| Some(Rule::Pattern(source.to_owned())),
        ),
        (
            r"(?ix-u) \b( (?:yyyy|jjjj|aaaa|dd|tt|jj|gg|mm) (?:[-/.](?:yyyy|jjjj|aaaa|yy|dd|tt|jj|gg|mm)){1,2}
                (?:[\ t]hh:mm(?::ss)?)? | yyyymmdd | hh:mm(?::ss)? )\b",
            |layout| Some(Rule::Layout(layout.to_lowercase())),
        ),
        (
            r"(?i)(?:one of(?: the following)?(?: values)?|(?:allowed|valid) values(?: are)?|enum value\. expected)\s*:?\s*(.+?)(?:, received.*)?$|(?:should|must) be ('.+' or '.+')",
            one_of,
        ),
        (
            r#"(?i)(?:start|begin)s? with:? (?:["'“]([^"'”]+)|(?-i:([A-Z0-9#@+][^\s,]*)))|以\s*(\S+?)\s*开头"#,
            |text| Some(Rule::StartsWith(bare(text).to_owned())),
        ),
        (
            r#"(?i)ends? (?:with|in):? (?:["'“]([^"'”]+)|(?-i:([A-Z0-9.@][^\s,]*)))|以\s*(\S+?)\s*结尾"#,
            |text| Some(Rule::EndsWith(bare(text).to_owned())),
        ),
        (
            r#"(?ix) (?:e\.g\.?|example|like|such\ as|format|form|pattern|match|z\.\ ?b\.|ex\.|ej\.|например|例如|格式|例) (?:\ is|\ of)? [\s:：,"'“]*
                (?-i:( [(+]? (?:[A-Z0-9\#]|xx+) (?:[-A-Z0-9\#x()/_.:]|\ [0-9X\#])+ ))"#,
            like,
        ),
        (r"^([(+]?[A-Z0-9#x][-A-Z0-9#x()/_. ]{3,})$", like),
    ];
    readers.into_iter().map(|(source, reader)| (compile(source), reader)).collect()
});

/// The rules, and the message without their text, whose words and numbers would mislead.
pub(super) fn read(message: &str) -> (Vec<Rule>, String) {
    let (mut rules, mut rest) = (Vec::new(), message.trim().to_owned());
    for (expression, reader) in READERS.iter() {
        let groups = expression.captures(&rest);
        let Some(shown) = groups.and_then(|groups| groups.iter().skip(1).flatten().next()) else {
            continue;
        };
        if let Some(rule) = reader(shown.as_str()) {
            rules.push(rule);
            rest.replace_range(shown.range(), " ");
        }
    }
    (rules, rest)
}

fn one_of(list: &str) -> Option<Rule> {
    let list = list.replace(" or ", ",");
    let items = list.split([',', '|']).map(|item| bare(item.trim().trim_matches(['[', ']', '.'])));
    let items: Vec<_> = items.filter(|item| !item.is_empty()).map(str::to_owned).collect();
    // "One of !@#$" lists characters.
    let are_values = items.iter().all(|item| item.contains(char::is_alphanumeric));
    (items.len() > 1 && are_values).then_some(Rule::OneOf(items))
}

fn like(example: &str) -> Option<Rule> {
    let mut example = bare(example);
    if !example.contains('(') {
        example = example.trim_end_matches([')', '.']);
    }
    let is_mask = example.contains(|letter: char| letter.is_ascii_digit() || letter == '#')
        || ["XX", "xx", "AA", "NN"].iter().any(|run| example.contains(run));
    let mask = || (is_mask && example.len() > 2).then(|| Rule::Like(example.to_owned()));
    layout_of(example).map(Rule::Layout).or_else(mask)
}

/// The layout of an example that is a date.
fn layout_of(example: &str) -> Option<String> {
    let separator = example.chars().find(|letter| matches!(letter, '-' | '/' | '.'))?;
    let parts: Option<Vec<u16>> = example.split(separator).map(|part| part.parse().ok()).collect();
    let order = match parts?[..] {
        [1900..2100, 1..=12, 1..=31] => ["yyyy", "mm", "dd"],
        [1..=12, 1..=31, 1900..2100] if separator != '.' => ["mm", "dd", "yyyy"],
        [1..=31, 1..=12, 1900..2100] => ["dd", "mm", "yyyy"],
        _ => return None,
    };
    Some(order.join(&separator.to_string()))
}

fn bare(text: &str) -> &str {
    text.trim().trim_end_matches('.').trim_matches(QUOTES)
}
