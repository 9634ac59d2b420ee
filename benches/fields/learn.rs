//! Fitting one layer: softmax regression by stochastic gradient descent, with dropout.

use awgt_forms::model::{Example, Weights, softmax};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashMap;

/// A class whose error is below this is not updated, which is most classes most of the time.
const NEGLIGIBLE: f32 = 0.003;

/// How one layer is fitted.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    pub(crate) epochs: u8,
    /// The first epoch's step size. It falls in a line to nothing.
    pub(crate) rate: f32,
    /// The share of an example's features that each visit leaves out.
    pub(crate) dropout: f32,
}

/// An example with its answer.
pub(crate) struct Lesson<'a> {
    pub(crate) example: &'a Example,
    pub(crate) class: usize,
    /// A hash of the site that it is from.
    pub(crate) site: u64,
}

pub(crate) fn fit(lessons: &[Lesson<'_>], schedule: Schedule) -> Weights {
    let classes = lessons.first().map_or(1, |lesson| lesson.example.start.len());
    let features = shared_features(lessons);
    let offsets: FxHashMap<u32, usize> =
        features.iter().copied().zip((0..).step_by(classes)).collect();
    // A site's header form is on each of its pages, and must not count as that many sites.
    let mut alike: FxHashMap<(u64, usize), f32> = FxHashMap::default();
    for lesson in lessons {
        *alike.entry((lesson.site, lesson.class)).or_default() += 1.0;
    }
    let mut inputs: Vec<(&Lesson<'_>, Vec<(usize, f32)>)> = Vec::new();
    for lesson in lessons {
        let known = |(feature, value): &(u32, f32)| Some((*offsets.get(feature)?, *value));
        inputs.push((lesson, lesson.example.features.iter().filter_map(known).collect()));
    }

    let mut weights = vec![0.0_f32; features.len() * classes];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut kept, mut errors) = (Vec::new(), Vec::new());
    let boost = 1.0 / (1.0 - schedule.dropout);
    for epoch in 0..schedule.epochs {
        let rate = schedule.rate * (1.0 - f32::from(epoch) / f32::from(schedule.epochs));
        inputs.shuffle(&mut rng);
        for (lesson, input) in &inputs {
            let rate = rate / alike[&(lesson.site, lesson.class)].sqrt();
            kept.clear();
            let survivors = input.iter().filter(|_| rng.random::<f32>() >= schedule.dropout);
            kept.extend(survivors.map(|&(offset, value)| (offset, value * boost)));
            errors.clone_from(&lesson.example.start);
            for &(offset, value) in &kept {
                for (score, weight) in errors.iter_mut().zip(&weights[offset..offset + classes]) {
                    *score += weight * value;
                }
            }
            softmax(&mut errors);
            errors[lesson.class] -= 1.0;
            for (class, error) in errors.iter().enumerate().filter(|one| one.1.abs() > NEGLIGIBLE) {
                for &(offset, value) in &kept {
                    weights[offset + class] -= rate * error * value;
                }
            }
        }
    }
    Weights::new(features.into_iter().zip(weights.chunks(classes)))
}

/// The features that at least two sites have, in order. The rest would only memorise one site.
fn shared_features(lessons: &[Lesson<'_>]) -> Vec<u32> {
    let mut only_site: FxHashMap<u32, Option<u64>> = FxHashMap::default();
    for lesson in lessons {
        for (feature, _) in &lesson.example.features {
            only_site
                .entry(*feature)
                .or_insert(Some(lesson.site))
                .take_if(|site| *site != lesson.site);
        }
    }
    let shared = only_site.into_iter().filter(|(_, site)| site.is_none());
    let mut features: Vec<u32> = shared.map(|(feature, _)| feature).collect();
    features.sort_unstable();
    features
}
