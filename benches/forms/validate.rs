//! The server's side of a form: what it accepts, and what it has been sent.

use std::collections::{BTreeMap, BTreeSet};

use crate::generate::{Field, Form, Shown};
use crate::rule::{self, Surroundings};

/// The message for each refused field, by its name.
pub(crate) type Refusals = BTreeMap<&'static str, String>;

/// A request's body. A file is sent as its name alone.
#[derive(Debug, Default)]
pub(crate) struct Sent(Vec<(String, String)>);

impl Sent {
    pub(crate) fn read(body: &[u8]) -> Self {
        Self(url::form_urlencoded::parse(body).into_owned().collect())
    }

    pub(crate) fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value.trim())
    }

    pub(crate) fn has(&self, name: &str, value: &str) -> bool {
        self.0.iter().any(|(key, sent)| key == name && sent == value)
    }

    /// Whether the sub-form at this index was open.
    pub(crate) fn shows(&self, index: usize, shown: Shown) -> bool {
        match shown {
            Shown::Always | Shown::AsStep => true,
            Shown::When { name, value } => self.has(name, value),
            Shown::ByButton(_) => self.has(&format!("opened{index}"), "1"),
        }
    }
}

/// What has happened to one form.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    pub submissions: usize,
    pub accepted: usize,
    /// The fields that have come with a value which somebody must have entered.
    pub filled: BTreeSet<&'static str>,
    /// The indices of the sub-forms that were open in an accepted submission.
    pub accepted_parts: BTreeSet<usize>,
    /// The last refusal, as the value and the message for each field.
    pub last_refusal: Vec<String>,
    /// For each field, the first value that was sent and all that were accepted.
    taken: BTreeMap<&'static str, Vec<String>>,
}

impl Ledger {
    /// Validates a submission, and records it.
    pub(crate) fn receive(&mut self, form: &Form, sent: &Sent) -> Refusals {
        let parts = form.parts.iter().enumerate();
        let open = parts.filter(|(index, part)| sent.shows(*index, part.shown));
        let fields: Vec<_> = open.clone().flat_map(|(_, part)| &part.fields).collect();
        let mut refusals = Refusals::new();
        for field in &fields {
            let (name, value) = (field.input.name, sent.get(field.input.name));
            if !value.is_empty() && value != field.input.untouched() {
                self.filled.insert(name);
                self.taken.entry(name).or_insert_with(|| vec![value.to_owned()]);
            }
            refusals.extend(self.objection(field, sent, form.style.voice).map(|it| (name, it)));
        }

        self.submissions += 1;
        if refusals.is_empty() {
            self.accepted += 1;
            self.accepted_parts.extend(open.map(|(index, _)| index));
            for (name, values) in &mut self.taken {
                values.push(sent.get(name).to_owned());
            }
        } else {
            let line = |(name, message)| format!("{name} = {:?}: {message}", sent.get(name));
            self.last_refusal = refusals.iter().map(|(name, it)| line((*name, it))).collect();
        }
        refusals
    }

    /// The message of the first rule that the field breaks.
    fn objection(&self, field: &Field, sent: &Sent, voice: usize) -> Option<String> {
        let Field { input, is_required } = field;
        let value = sent.get(input.name);
        let partner = input.partner().map_or("", |partner| sent.get(partner.name));
        let say = |word| rule::message(word, voice, input.label);
        let must_repeat = !partner.is_empty() && input.rules.iter().any(|it| it.word() == "same");
        if value.is_empty() && !must_repeat {
            let word = if input.control == "checkbox" { "ticked" } else { "required" };
            return is_required.then(|| say(word));
        }
        let is_closed_list = !input.options.is_empty() && input.control != "datalist";
        if is_closed_list && !input.options.contains(&value) {
            return Some(say("option"));
        }
        let is_taken = self.taken.get(input.name).is_some_and(|it| it.iter().any(|it| it == value));
        let around = Surroundings { partner, is_taken };
        let broken = input.rules.iter().find(|rule| !rule.holds(value, &around))?;
        Some(broken.message(voice, input.label))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Part;
    use crate::pool::Input;

    #[test]
    fn a_sub_form_counts_only_while_it_is_open_and_a_first_value_is_taken() {
        let part = |shown, name| {
            let input = Input::named(name).unwrap().clone();
            Part { shown, fields: vec![Field { input, is_required: true }] }
        };
        let when = Shown::When { name: "more", value: "on" };
        let parts = vec![part(Shown::Always, "username"), part(when, "zip")];
        let (form, mut ledger) = (Form { parts, ..Form::simple(0) }, Ledger::default());
        let mut refused = |body: &str| -> Vec<_> {
            ledger.receive(&form, &Sent::read(body.as_bytes())).into_keys().collect()
        };
        assert_eq!(refused("username=ada&zip=1"), ["username"]);
        assert_eq!(refused("username=grace&zip=1"), [""; 0]);
        assert_eq!(refused("username=grace&more=on"), ["username", "zip"]);
        assert_eq!((ledger.accepted, ledger.filled.len()), (1, 1));
    }
}
