//! What the options of a drop-down or of a group of buttons say of it.

use super::bag::{Bag, bucket, key};
use super::cues::Text;

/// How many options are read as words. A list of countries shows itself within these.
const SAMPLE: usize = 8;

/// A field's options, summed up.
#[derive(Default)]
pub(super) struct Options {
    count: usize,
    pub(super) sample: Text,
    /// What their numbers look like.
    range: &'static str,
}

impl Options {
    pub(super) fn new(texts: &[&str]) -> Self {
        let number = |text: &&str| text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
        let numbers: Vec<u32> = texts.iter().filter_map(number).collect();
        let dialling = texts.iter().filter(|text| text.contains('+')).count();
        let range = match (numbers.iter().min(), numbers.iter().max()) {
            _ if dialling * 2 > texts.len() => "dialling codes",
            _ if numbers.len() * 2 < texts.len() => "words",
            (Some(1), Some(12)) => "months",
            (Some(1), Some(28..=31)) => "days",
            (Some(1850..=1995), _) => "past years",
            (Some(1996..=2100), _) => "recent years",
            (Some(0 | 1), _) => "counts",
            _ => "numbers",
        };
        let sample = Text::join(texts.iter().copied().take(SAMPLE), 120);
        Self { count: texts.len(), sample, range }
    }

    pub(super) fn add_to(&self, bag: &mut Bag, family: &str) {
        if self.count == 0 {
            return;
        }
        bag.add(key(family).and("options").with(bucket(self.count)), 0.6);
        if family != "checkbox" {
            bag.words(key("option"), &self.sample, 0.6);
            bag.cues(key("option"), &self.sample, 1.2);
            bag.add(key("range").and(self.range), 1.0);
        }
    }
}
