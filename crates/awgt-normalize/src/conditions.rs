//! One spelling for conditions, whether a template, a script or a model wrote them.

use crate::cross_group;
use crate::text::{Place, scan, words};

/// The condition on one line, in JavaScript's operators, without `this.` or brackets around the
/// whole. `None` if it says nothing.
pub(crate) fn standard(condition: &str) -> Option<String> {
    let words = words(condition, |place| place != Place::Quoted);
    let words = words.into_iter().map(|word| match word {
        "and" | "AND" => "&&",
        "or" | "OR" => "||",
        _ => word,
    });
    let line = without_this(&words.collect::<Vec<_>>().join(" "));
    let mut bare = line.as_str();
    while let Some(inner) = inside_brackets(bare) {
        bare = inner.trim();
    }
    (!matches!(bare, "" | "true" | "null" | "none")).then(|| bare.to_owned())
}

/// The condition of an edge that stands for two.
pub(crate) fn either(first: Option<&str>, second: Option<&str>) -> Option<String> {
    let (first, second) = (first?, second?);
    // A mark is no expression, and one unmarked way is enough for the edge to be unmarked.
    Some(if cross_group::is_mark(second) || first.split(" || ").any(|known| known == second) {
        first.to_owned()
    } else if cross_group::is_mark(first) || first == second {
        second.to_owned()
    } else {
        format!("{first} || {second}")
    })
}

fn without_this(condition: &str) -> String {
    const THIS: &str = "this.";
    let continues_a_name = |it: char| it.is_alphanumeric() || "_$.".contains(it);
    let mut kept = String::new();
    let mut resume = 0;
    for (at, character, place) in scan(condition) {
        let (before, rest) = condition.split_at(at);
        if place != Place::Quoted && rest.starts_with(THIS) && !before.ends_with(continues_a_name) {
            resume = at + THIS.len();
        }
        if at >= resume {
            kept.push(character);
        }
    }
    kept
}

/// What is in `(a || b)`, but not in `(a) || (b)`.
fn inside_brackets(condition: &str) -> Option<&str> {
    let inner = condition.strip_prefix('(')?.strip_suffix(')')?;
    let is_one_group = scan(condition).all(|(_, _, place)| place != Place::Top);
    (is_one_group && !inner.contains(")(")).then_some(inner)
}
