//! Fields whose values depend on each other.

use awgt_dom::words;

use super::Entered;
use super::limits::Limits;
use crate::rules::Rule;
use crate::vocabulary::{Hint, Remark};
use crate::{Field, FieldKind, Form};

/// Words for the upper end of a range, beside those for the end of a period.
const UPPER_ENDS: [&str; 7] = ["max", "maximum", "upper", "highest", "最大", "最高", "上限"];

impl Form {
    /// The earlier field whose value this one asks for once more, as a confirmation does.
    pub fn original_of(&self, field: &Field) -> Option<&Field> {
        let repeats = |other: &&Field| match field.hint {
            _ if field.hint != other.hint => false,
            // A PIN is hidden as a password is, but neither confirms the other.
            Some(Hint::Password) if field.says(Remark::Pin) => other.says(Remark::Pin),
            Some(Hint::Password) => !other.says(Remark::Pin) || field.says(Remark::Repeats),
            Some(_) => field.says(Remark::Repeats),
            None => field.says(Remark::Repeats) && field.key.contains(&other.key),
        };
        self.earlier(field).find(repeats)
    }

    /// The fields before this one, the nearest first.
    pub(super) fn earlier(&self, field: &Field) -> impl Iterator<Item = &Field> {
        self.fields[..self.position(field)].iter().rev()
    }

    fn position(&self, field: &Field) -> usize {
        self.fields.iter().position(|other| other.node == field.node).unwrap_or(0)
    }
}

/// The value that the field has to repeat, by its wording or because the app said so.
pub(super) fn repeated<'a>(
    form: &Form,
    field: &Field,
    rules: &[Rule],
    entered: &'a Entered,
) -> Option<&'a String> {
    let must_match = rules.contains(&Rule::Matches);
    let alike = || form.earlier(field).find(|other| must_match && other.kind == field.kind);
    entered.get(&form.original_of(field).or_else(alike)?.key)
}

/// Keeps an end above its start and a start below its end. Tells whether there is such a field.
pub(super) fn tie(
    form: &Form,
    field: &Field,
    rules: &[Rule],
    entered: &Entered,
    limits: &mut Limits,
) -> bool {
    let said = rules.iter().rfind(|rule| matches!(rule, Rule::Greater | Rule::Less));
    let is_less = said == Some(&Rule::Less);
    let wording = words(&format!("{} {}", field.label, field.name));
    let is_end = field.says(Remark::Future)
        || wording.split(' ').any(|word| UPPER_ENDS.iter().any(|end| word.starts_with(end)));
    if said.is_none() && !is_end {
        return false;
    }
    // A message may name a field on either side, but an end follows its start.
    let later = form.fields.iter().skip(form.position(field) + 1).filter(|_| said.is_some());
    let others: Vec<&Field> = if is_less {
        later.chain(form.earlier(field)).collect()
    } else {
        form.earlier(field).chain(later).collect()
    };
    let is_alike = |other: &&Field| {
        other.kind == field.kind
            && (other.kind != FieldKind::Text || other.hint == field.hint || said.is_some())
            && !other.says(Remark::Birth)
    };
    for text in others.into_iter().filter(is_alike).filter_map(|other| entered.get(&other.key)) {
        match (limits.read(text), text.parse::<f64>().ok().filter(|it| it.is_finite())) {
            (Some(moment), _) if is_less => limits.before(moment),
            (Some(moment), _) => limits.after(moment),
            (_, Some(number)) if is_less => limits.add(&Rule::Below(number)),
            (_, Some(number)) => limits.add(&Rule::Above(number)),
            _ => continue,
        }
        return true;
    }
    false
}
