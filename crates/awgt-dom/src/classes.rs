//! Which class names say what an element is, and not how it looks at the moment.

use crate::{NodeRef, hash};

/// The element's classes that can be written in a selector and will be there on the next visit.
pub(crate) fn literal(node: NodeRef<'_>) -> impl Iterator<Item = &str> {
    node.attr("class")
        .split_ascii_whitespace()
        .filter(|class| is_stable(class) && !class.contains(|letter: char| letter.is_numeric()))
}

/// A hash of the stable classes in a `class` attribute, in any order.
///
/// Parts with digits are left out, so `row1` equals `row2`, and `Card_title__x7Kq2` keeps the part
/// that a person wrote.
pub(crate) fn hash(attribute: &str) -> u64 {
    let of_class = |class| {
        parts(class)
            .filter(|part| !part.bytes().any(|byte| byte.is_ascii_digit()))
            .fold(0, |sum, part| hash::mix(sum, hash::of_text(part)))
    };
    let stable = attribute.split_ascii_whitespace().filter(|class| is_stable(class));
    stable.map(of_class).fold(0, u64::wrapping_add)
}

/// The words of a class name or id, with `-` or `_` between them.
pub(crate) fn parts(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split(['-', '_']).filter(|part| !part.is_empty())
}

/// Whether one of the element's classes ends in one of these words: `el-dialog` and `MuiDialog-root`
/// are dialogs, and `dialog-title` is not.
pub(crate) fn names_a(node: NodeRef<'_>, nouns: &[&str]) -> bool {
    node.attr("class").split_ascii_whitespace().any(|class| {
        let class = class.strip_suffix("-root").unwrap_or(class).as_bytes();
        nouns.iter().any(|noun| {
            class.len().checked_sub(noun.len()).is_some_and(|start| {
                class[start..].eq_ignore_ascii_case(noun.as_bytes())
                    && (start == 0
                        || matches!(class[start - 1], b'-' | b'_')
                        || class[start].is_ascii_uppercase())
            })
        }) && ![&b"has-"[..], b"with-", b"no-"].iter().any(|prefix| class.starts_with(prefix))
    })
}

fn is_stable(class: &str) -> bool {
    let is_plain = class.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter));
    // `--` starts a BEM modifier.
    is_plain
        && !class.contains("--")
        && !is_generated(class)
        && !parts(class).next().is_none_or(starts_a_look)
        && !parts(class).any(is_state)
}

/// The output of styled-components (`bdVaJa`) and Aphrodite, which changes with an element's state.
fn is_generated(class: &str) -> bool {
    let capitals = class.bytes().skip(1).filter(u8::is_ascii_uppercase).count();
    (class.len() <= 7 && capitals >= 2 && !class.contains(['-', '_'])) || class.contains("-o_O-")
}

/// Prefixes of generated names, of state flags, and of the utilities that scripts switch to show a
/// state.
#[rustfmt::skip]
fn starts_a_look(prefix: &str) -> bool {
    matches!(
        prefix,
        "css" | "sc" | "jsx" | "svelte" | "emotion" | "astro" | "ng" | "is" | "has" | "router"
            | "bg" | "text" | "border" | "ring" | "shadow" | "opacity" | "font" | "fw" | "rotate"
            | "translate" | "scale" | "cursor" | "outline" | "fill" | "stroke" | "underline"
            | "line" | "animate" | "transition" | "pointer" | "status" | "state" | "theme" | "in"
    )
}

fn is_state(part: &str) -> bool {
    // `tabActive` and `isOpen` end in their state.
    match part.bytes().rposition(|byte| byte.is_ascii_uppercase()) {
        Some(last) => is_state_word(&part[last..].to_ascii_lowercase()),
        None => is_state_word(part),
    }
}

#[rustfmt::skip]
fn is_state_word(word: &str) -> bool {
    matches!(
        word,
        "active" | "inactive" | "open" | "opened" | "closed" | "selected" | "current" | "checked"
            | "show" | "showing" | "shown" | "hide" | "hidden" | "visible" | "invisible" | "on"
            | "off" | "expanded" | "collapsed" | "collapsing" | "disabled" | "enabled" | "hover"
            | "hovered" | "focus" | "focused" | "pressed" | "highlight" | "highlighted" | "odd"
            | "even" | "first" | "last" | "loading" | "loaded" | "ready" | "busy" | "valid"
            | "invalid" | "dirty" | "touched" | "filled" | "empty" | "enter" | "leave" | "done"
            | "completed" | "read" | "unread" | "today" | "weekend" | "sorted" | "asc" | "desc"
            | "ascending" | "descending" | "success" | "warning" | "danger" | "positive"
            | "negative" | "dark" | "light" | "dragging" | "scrolled" | "stuck"
    )
}
