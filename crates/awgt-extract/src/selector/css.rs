//! The pieces that selectors are made of.

/// Enough to tell an element by. The rest of a paragraph only makes a selector brittle.
const LONGEST_TEXT: usize = 60;

/// First words of classes that give a look or a passing state, and so name nothing.
const STYLING: &str = "absolute active align bg block border col cursor d disabled fa fas fit \
    flex float font full gap grid h hidden hover inline is items justify m ma mb me ml mr ms mt \
    mx my no overflow p pa pb pl pr pt px py q relative rounded row selected shadow text w";

pub(super) fn has_text(text: &str) -> String {
    let start: String = text.chars().take(LONGEST_TEXT).collect();
    format!(":has-text({})", quoted(start.trim_end()))
}

pub(super) fn text_is(text: &str) -> String {
    format!(":text-is({})", quoted(text))
}

/// `operator` is `=`, `$=` or `*=`.
pub(super) fn attribute(name: &str, operator: &str, value: &str) -> String {
    format!("[{name}{operator}{}]", quoted(value))
}

/// `None` for a class that would need escapes, such as Tailwind's `md:w-1/2`.
pub(super) fn class(name: &str) -> Option<String> {
    is_identifier(name).then(|| format!(".{name}"))
}

pub(super) fn id(name: &str) -> String {
    if is_identifier(name) { format!("#{name}") } else { attribute("id", "=", name) }
}

pub(super) fn is_styling(class: &str) -> bool {
    let first = class.split('-').next().unwrap_or(class);
    STYLING.split_whitespace().any(|word| word == first)
}

pub(super) fn inside(scope: Option<&str>, selector: &str) -> String {
    scope.map_or_else(|| selector.to_owned(), |scope| format!("{scope} {selector}"))
}

/// `ElSubMenu` as `el-sub-menu`.
pub(super) fn kebab_case(name: &str) -> String {
    let mut kebab = String::with_capacity(name.len() + 4);
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !kebab.is_empty() && !kebab.ends_with('-') {
            kebab.push('-');
        }
        kebab.push(letter.to_ascii_lowercase());
    }
    kebab
}

/// The text as a browser shows it. CSS and JSON escape control characters differently, so they go.
pub(super) fn collapsed(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(collapsed(text)).to_string()
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
}
