//! Training the three layers in turn.
//!
//! A later layer must learn from guesses as unsure as those on a new site, so each form's guesses
//! come from weights that were fitted without its fold.

use std::collections::BTreeMap;

use awgt_forms::model::{Example, Model, Weights};

use crate::data::Sample;
use crate::learn::{Lesson, Schedule, fit};

pub(crate) const FOLDS: u8 = 10;

const FIELDS: Schedule = Schedule { epochs: 16, rate: 0.05, dropout: 0.15 };
const PURPOSE: Schedule = Schedule { epochs: 40, rate: 0.03, dropout: 0.2 };
const CONTEXT: Schedule = Schedule { epochs: 24, rate: 0.025, dropout: 0.3 };

/// Folds to leave out, one bit each.
type Folds = u16;

pub(crate) struct Trainer<'a> {
    samples: &'a [Sample],
    /// First layers take most of the time, and the models of different folds share them.
    first_layers: BTreeMap<Folds, Weights>,
}

impl<'a> Trainer<'a> {
    pub(crate) fn new(samples: &'a [Sample]) -> Self {
        Self { samples, first_layers: BTreeMap::new() }
    }

    /// A model of which no part has seen the fold, if one is given.
    pub(crate) fn model(&mut self, without: Option<u8>) -> Model {
        let left_out = without.map_or(0, |fold| 1 << fold);
        let samples: Vec<&Sample> =
            self.samples.iter().filter(|one| is_in(one, left_out)).collect();

        let guess = |sample: &&Sample| {
            let layer = self.first_layer(left_out | bit(sample));
            sample.evidence.fields().iter().map(|field| layer.scores(field)).collect()
        };
        let guesses: Vec<Vec<Vec<f32>>> = samples.iter().map(guess).collect();

        let with_guesses = || samples.iter().zip(&guesses);
        let forms: Vec<Example> =
            with_guesses().map(|(one, first)| one.evidence.purpose(first)).collect();
        let anonymous: Vec<Example> =
            with_guesses().map(|(one, first)| one.anonymous.purpose(first)).collect();
        let purpose_layer = |left_out| {
            let taught = samples.iter().zip(&forms).chain(samples.iter().zip(&anonymous));
            let taught = taught.filter(|(one, _)| is_in(one, left_out));
            let lessons = taught.filter_map(|(one, example)| {
                Some(Lesson { example, class: one.purpose? as usize, site: one.site })
            });
            fit(&lessons.collect::<Vec<_>>(), PURPOSE)
        };
        let by_fold: Vec<Weights> = (0..FOLDS).map(|fold| purpose_layer(1 << fold)).collect();

        let in_context = with_guesses().zip(&forms).map(|((one, first), form)| {
            one.evidence.in_context(first, &by_fold[usize::from(one.fold)].scores(form))
        });
        let in_context: Vec<Vec<Example>> = in_context.collect();
        let taught = samples.iter().zip(&in_context);
        let lessons: Vec<_> = taught.flat_map(|(one, fields)| lessons(one, fields)).collect();
        Model {
            fields: self.first_layer(left_out).clone(),
            purpose: purpose_layer(0),
            context: fit(&lessons, CONTEXT),
        }
    }

    fn first_layer(&mut self, left_out: Folds) -> &Weights {
        self.first_layers.entry(left_out).or_insert_with(|| {
            let taught = self.samples.iter().filter(|one| is_in(one, left_out));
            let lessons = taught.flat_map(|one| {
                lessons(one, one.evidence.fields()).chain(lessons(one, one.anonymous.fields()))
            });
            fit(&lessons.collect::<Vec<_>>(), FIELDS)
        })
    }
}

fn bit(sample: &Sample) -> Folds {
    1 << sample.fold
}

fn is_in(sample: &Sample, left_out: Folds) -> bool {
    bit(sample) & left_out == 0
}

fn lessons<'a>(sample: &'a Sample, fields: &'a [Example]) -> impl Iterator<Item = Lesson<'a>> {
    sample.answers.iter().filter_map(|answer| {
        let example = &fields[answer.field?];
        Some(Lesson { example, class: answer.category as usize, site: sample.site })
    })
}
