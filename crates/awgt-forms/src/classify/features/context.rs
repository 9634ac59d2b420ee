//! The features that come from the first layer's guesses.

use super::Evidence;
use super::bag::{Bag, Key, bucket, key};
use crate::Category;
use crate::classify::model::{Example, best, softmax};

/// A class that is less likely than this makes no feature.
const UNLIKELY: f32 = 0.08;
/// How much of the first layer's scores the third starts from. They are too sure on a new site.
const TRUST: f32 = 0.75;

/// The classes that some scores leave open, with their probabilities.
fn likely(scores: &[f32]) -> Vec<(usize, f32)> {
    let mut chances = scores.to_vec();
    softmax(&mut chances);
    chances.into_iter().enumerate().filter(|(_, chance)| *chance > UNLIKELY).collect()
}

fn add_each(bag: &mut Bag, source: Key, classes: &[(usize, f32)], weight: f32) {
    for &(class, chance) in classes {
        bag.add(source.with(class), chance * weight);
    }
}

impl Evidence {
    /// What the second layer is given, after the first has scored each field.
    pub fn purpose(&self, guesses: &[Vec<f32>]) -> Example {
        let mut bag = Bag(self.form.features.clone());
        let mut present = vec![0.0_f32; Category::ALL.len()];
        for (class, chance) in guesses.iter().flat_map(|scores| likely(scores)) {
            present[class] = present[class].max(chance);
        }
        let present: Vec<_> = present.into_iter().enumerate().filter(|one| one.1 > 0.0).collect();
        add_each(&mut bag, key("has"), &present, 0.8);
        add_each(&mut bag, key("has among").with(guesses.len().min(4)), &present, 0.4);
        Example { features: bag.0, start: self.form.start.clone() }
    }

    /// What the third layer is given for each field, after the second has scored the purposes.
    pub fn in_context(&self, guesses: &[Vec<f32>], purpose: &[f32]) -> Vec<Example> {
        let purposes = likely(purpose);
        let open: Vec<_> = guesses.iter().map(|scores| likely(scores)).collect();
        let tops: Vec<usize> = guesses.iter().map(|scores| best(scores)).collect();
        let mut counts = vec![0_usize; Category::ALL.len()];
        for &top in &tops {
            counts[top] += 1;
        }
        let mut earlier = vec![0_usize; Category::ALL.len()];
        let mut examples = Vec::new();
        for (at, (&top, family)) in tops.iter().zip(&self.families).enumerate() {
            let mut bag = Bag::default();
            let (own, family) = (key("own").with(top), key(family));
            add_each(&mut bag, key("own"), &open[at], 0.5);
            add_each(&mut bag, family.and("purpose"), &purposes, 2.0);
            add_each(&mut bag, own.and("purpose"), &purposes, 1.0);
            for (side, other) in [("previous", at.checked_sub(1)), ("next", Some(at + 1))] {
                let other = other.and_then(|other| open.get(other)).map_or(&[][..], Vec::as_slice);
                add_each(&mut bag, family.and(side), other, 0.6);
                add_each(&mut bag, own.and(side), other, 0.6);
            }
            bag.add(own.and("earlier").with(earlier[top].min(2)), 0.6);
            bag.add(own.and("alike").with(bucket(counts[top])), 0.4);
            // A form seldom asks for one thing twice, and a first name goes with a last name.
            let others =
                (0..counts.len()).filter(|&class| counts[class] > usize::from(class == top));
            for class in others {
                bag.add(key("beside").with(class), 0.3);
                bag.add(own.and("beside").with(class), 0.25);
            }
            earlier[top] += 1;
            let start = guesses[at].iter().map(|score| score * TRUST).collect();
            examples.push(Example { features: bag.0, start });
        }
        examples
    }
}
