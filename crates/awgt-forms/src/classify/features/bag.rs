//! Collecting hashed features.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::cues::Text;

/// How many letters of a word are hashed together, so that stems and compounds are recognised.
const GRAM: usize = 4;

/// A feature's name, hashed as it is built up. The hash is the same on every platform.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(u64);

pub(super) fn key(name: &str) -> Key {
    Key(0).and(name)
}

impl Key {
    pub(super) fn and(self, part: &str) -> Self {
        Self(xxh3_64_with_seed(part.as_bytes(), self.0))
    }

    pub(super) fn with(self, number: usize) -> Self {
        Self(xxh3_64_with_seed(&(number as u64).to_le_bytes(), self.0))
    }
}

/// Features with their values.
#[derive(Default)]
pub(super) struct Bag(pub(super) Vec<(u32, f32)>);

impl Bag {
    pub(super) fn add(&mut self, key: Key, value: f32) {
        self.0.push(((key.0 >> 32) as u32, value));
    }

    /// Adds a set of features so that a large set weighs no more than a small one.
    pub(super) fn spread(&mut self, keys: impl IntoIterator<Item = Key>, weight: f32) {
        let mut keys: Vec<Key> = keys.into_iter().collect();
        keys.sort_unstable();
        keys.dedup();
        let value = weight / f32::from(u16::try_from(keys.len()).unwrap_or(u16::MAX)).sqrt();
        for key in keys {
            self.add(key, value);
        }
    }

    pub(super) fn words(&mut self, source: Key, text: &Text, weight: f32) {
        self.spread(text.words().map(|word| source.and(word)), weight);
    }

    pub(super) fn cues(&mut self, source: Key, text: &Text, weight: f32) {
        let source = source.and("cue");
        self.spread(text.cues.iter().map(|cue| source.and(cue.name)), weight);
    }

    pub(super) fn grams(&mut self, source: Key, text: &Text, weight: f32) {
        let padded = format!(" {} ", text.plain);
        let starts = || padded.char_indices().map(|(at, _)| at).chain([padded.len()]);
        let grams = starts().zip(starts().skip(GRAM)).map(|(start, end)| &padded[start..end]);
        let source = source.and("gram");
        self.spread(grams.map(|gram| source.and(gram)), weight);
    }
}

/// A count on a scale that grows coarser.
pub(super) fn bucket(count: usize) -> usize {
    [1, 2, 3, 4, 6, 9, 14, 25, 40, 70, 150].partition_point(|edge| *edge <= count)
}
