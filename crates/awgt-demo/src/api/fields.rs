//! Validates a submitted form, with one message for each field that is wrong.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::Deserialize;

use super::Refusal;

const LONGEST_TEXT: usize = 200;

pub(super) type Problems = BTreeMap<&'static str, String>;

/// What is read from here may be used only once [`finish`](Self::finish) has succeeded.
#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Fields {
    values: HashMap<String, String>,
    #[serde(skip)]
    problems: Problems,
}

impl Fields {
    pub(super) fn text(&mut self, name: &'static str) -> String {
        let text = self.values.get(name).map_or("", |value| value.trim()).to_owned();
        if text.is_empty() {
            self.refuse(name, "This field is required.");
        } else if text.chars().count() > LONGEST_TEXT {
            self.refuse(name, format!("Use at most {LONGEST_TEXT} characters."));
        }
        text
    }

    pub(super) fn number<T>(&mut self, name: &'static str, range: RangeInclusive<T>) -> T
    where
        T: FromStr + PartialOrd + Display + Default,
    {
        let number = self.text(name).parse().ok().filter(|number| range.contains(number));
        number.unwrap_or_else(|| {
            self.refuse(name, format!("Enter a number from {} to {}.", range.start(), range.end()));
            T::default()
        })
    }

    /// A field's first problem is the one that is shown.
    pub(super) fn refuse(&mut self, name: &'static str, message: impl Into<String>) {
        self.problems.entry(name).or_insert_with(|| message.into());
    }

    pub(super) fn finish(self) -> Result<(), Refusal> {
        if self.problems.is_empty() { Ok(()) } else { Err(Refusal::Invalid(self.problems)) }
    }
}
