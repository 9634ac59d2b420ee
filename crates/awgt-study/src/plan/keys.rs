//! TOML that remembers where each key stands, so that a mistake can name its line.

use std::time::Duration;

use serde::Deserialize;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Value};

/// What is wrong at a place in the text.
pub(super) struct Mistake {
    pub offset: usize,
    pub message: String,
}

impl From<toml::de::Error> for Mistake {
    /// Without the parser's quotation of the line, which may hold a secret header.
    fn from(error: toml::de::Error) -> Self {
        let offset = error.span().unwrap_or_default().start;
        Self { offset, message: error.message().to_owned() }
    }
}

/// The entries of a table that have not been taken yet, in the order of the file.
pub(super) struct Keys<'a> {
    entries: Vec<Entry<'a>>,
    asked_for: Vec<&'static str>,
}

impl<'a> Keys<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Mistake> {
        Self::new(DeTable::parse(text)?.into_inner())
    }

    fn new(table: DeTable<'a>) -> Result<Self, Mistake> {
        let entry = |(key, value): (Spanned<std::borrow::Cow<'a, str>>, _)| Entry {
            key: key.get_ref().to_lowercase(),
            offset: key.span().start,
            value,
        };
        let mut entries: Vec<_> = table.into_iter().map(entry).collect();
        entries.sort_by_key(|entry| entry.offset);
        refuse_repeats(entries.iter().map(|entry| (entry, &entry.key)))?;
        Ok(Self { entries, asked_for: Vec::new() })
    }

    pub(super) fn take(&mut self, key: &'static str) -> Option<Entry<'a>> {
        self.asked_for.push(key);
        let index = self.entries.iter().position(|entry| entry.key == key)?;
        Some(self.entries.remove(index))
    }

    /// The entries that are left, each of which must have one of these keys.
    pub(super) fn rest_among(self, known: &[String]) -> Result<Vec<Entry<'a>>, Mistake> {
        let Some(unknown) = self.entries.iter().find(|entry| !known.contains(&entry.key)) else {
            return Ok(self.entries);
        };
        let mut names: Vec<&str> = self.asked_for;
        names.extend(known.iter().map(String::as_str));
        let (key, names) = (&unknown.key, names.join(", "));
        Err(unknown.mistake(format!("unknown key `{key}`; the keys here are {names}")))
    }

    pub(super) fn entries(&self) -> &[Entry<'a>] {
        &self.entries
    }
}

/// A key's value, or one item of it. No mistake quotes a value, which may be a secret.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    /// In lower case.
    pub key: String,
    offset: usize,
    value: Spanned<DeValue<'a>>,
}

impl<'a> Entry<'a> {
    pub(super) fn mistake(&self, message: impl Into<String>) -> Mistake {
        Mistake { offset: self.offset, message: message.into() }
    }

    pub(super) fn must_be(&self, what: &str) -> Mistake {
        self.mistake(format!("`{}` must be {what}", self.key))
    }

    pub(super) fn value(&self) -> Result<Value, Mistake> {
        Ok(Value::deserialize(ValueDeserializer::from(self.value.clone()))?)
    }

    pub(super) fn text(&self) -> Result<String, Mistake> {
        let text = self.value.get_ref().as_str().filter(|text| !text.trim().is_empty());
        text.map(str::to_owned).ok_or_else(|| self.must_be("a text in quotes"))
    }

    pub(super) fn number(&self) -> Result<u64, Mistake> {
        let number = self.value()?.as_integer().and_then(|number| number.try_into().ok());
        number.ok_or_else(|| self.must_be("a whole number, and not negative"))
    }

    pub(super) fn duration(&self) -> Result<Duration, Mistake> {
        let text = match self.value()? {
            Value::String(text) => text,
            other => other.to_string(),
        };
        let parse = |text: &str| humantime::parse_duration(&text.to_lowercase()).ok();
        let duration = parse(&text).or_else(|| parse(&format!("{text}s")));
        let is_sane = |it: &Duration| !it.is_zero() && *it <= Duration::from_hours(24 * 365);
        duration.filter(is_sane).ok_or_else(|| self.must_be(r#"a duration such as "90s" or "5m""#))
    }

    pub(super) fn is_table(&self) -> bool {
        self.value.get_ref().is_table()
    }

    pub(super) fn is_list(&self) -> bool {
        self.value.get_ref().is_array()
    }

    pub(super) fn table(&self, example: &str) -> Result<Keys<'a>, Mistake> {
        let table = self.value.get_ref().as_table();
        Keys::new(table.ok_or_else(|| self.must_be(&format!("a table, as in {example}")))?.clone())
    }

    /// The items of a list that has some. Any other value stands for a list of one.
    pub(super) fn items(&self) -> Result<Vec<Self>, Mistake> {
        let Some(items) = self.value.get_ref().as_array() else { return Ok(vec![self.clone()]) };
        if items.is_empty() {
            return Err(self.must_be("a list that is not empty"));
        }
        let item = |value: &Spanned<DeValue<'a>>| Self {
            key: self.key.clone(),
            offset: value.span().start,
            value: value.clone(),
        };
        Ok(items.iter().map(item).collect())
    }
}

/// Refuses the second of two entries that have the same name.
pub(super) fn refuse_repeats<'e, 'a: 'e, N: Ord + Copy + std::fmt::Display>(
    named: impl IntoIterator<Item = (&'e Entry<'a>, N)>,
) -> Result<(), Mistake> {
    let mut seen = std::collections::BTreeSet::new();
    match named.into_iter().find(|(_, name)| !seen.insert(*name)) {
        Some((entry, name)) => Err(entry.mistake(format!("`{name}` is given twice"))),
        None => Ok(()),
    }
}
