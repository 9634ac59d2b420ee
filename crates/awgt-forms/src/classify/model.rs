//! The parts of [`BuiltInClassifier`](crate::BuiltInClassifier), for training one.
//!
//! Three linear layers run in turn. The first scores each field by what it and its surroundings
//! say. The second reads the form's purpose from those guesses and the form's own words. The third
//! corrects each guess by the purpose and by the guesses for the other fields.

pub use super::describe::all_fields;
pub use super::features::Evidence;
pub use super::weights::Weights;
use super::{Category, Classification, FormPurpose};

/// What a layer is given for one field or form.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Example {
    /// Each feature's hash and value.
    pub features: Vec<(u32, f32)>,
    /// Each class's score before the layer adds to it.
    pub start: Vec<f32>,
}

/// The weights of the three layers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Model {
    /// For [`Evidence::fields`].
    pub fields: Weights,
    /// For [`Evidence::purpose`].
    pub purpose: Weights,
    /// For [`Evidence::in_context`].
    pub context: Weights,
}

impl Model {
    /// Reads what [`to_bytes`](Self::to_bytes) wrote. `None` if the bytes end early.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        let mut layer = || Weights::read(&mut bytes);
        Some(Self { fields: layer()?, purpose: layer()?, context: layer()? })
    }

    /// The weights, in the same bytes for the same weights.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for layer in [&self.fields, &self.purpose, &self.context] {
            layer.write(&mut bytes);
        }
        bytes
    }

    /// Runs the layers.
    pub fn predict(&self, evidence: &Evidence) -> Classification {
        let guesses: Vec<_> = evidence.fields().iter().map(|one| self.fields.scores(one)).collect();
        let purpose = self.purpose.scores(&evidence.purpose(&guesses));
        let category = |example| Category::ALL[best(&self.context.scores(example))];
        Classification {
            categories: evidence.in_context(&guesses, &purpose).iter().map(category).collect(),
            purpose: FormPurpose::ALL[best(&purpose)],
        }
    }
}

/// The class with the highest score.
pub(super) fn best(scores: &[f32]) -> usize {
    (0..scores.len()).max_by(|&one, &other| scores[one].total_cmp(&scores[other])).unwrap_or(0)
}

/// Turns scores into probabilities.
#[inline]
pub fn softmax(scores: &mut [f32]) {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    let mut sum = 0.0;
    for score in scores.iter_mut() {
        *score = (*score - top).exp();
        sum += *score;
    }
    for score in scores {
        *score /= sum;
    }
}
