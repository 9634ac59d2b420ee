//! One linear layer, sparse and quantised.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::model::Example;

/// What one unit of a stored weight is worth.
const STEP: f32 = 1.0 / 32.0;
/// Weights of fewer units than this are dropped: they are most of the weights and decide nothing.
const LEAST: u8 = 2;

/// For each feature, the classes that it speaks for or against.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Weights {
    rows: FxHashMap<u32, Range<usize>>,
    /// A class and its weight.
    cells: Vec<(u8, i8)>,
}

impl Weights {
    /// Quantises rows that each have a feature's hash and one weight for each class.
    pub fn new<'a>(rows: impl IntoIterator<Item = (u32, &'a [f32])>) -> Self {
        let mut weights = Self::default();
        for (feature, row) in rows {
            #[expect(clippy::cast_possible_truncation, reason = "the cast saturates")]
            let units = row.iter().map(|weight| (weight / STEP).round() as i8);
            weights.push(feature, (0..).zip(units).filter(|cell| cell.1.unsigned_abs() >= LEAST));
        }
        weights
    }

    /// The example's starting scores plus what its features say.
    pub fn scores(&self, example: &Example) -> Vec<f32> {
        let mut scores = example.start.clone();
        for (feature, value) in &example.features {
            let Some(row) = self.rows.get(feature) else { continue };
            for &(class, units) in &self.cells[row.clone()] {
                if let Some(score) = scores.get_mut(usize::from(class)) {
                    *score += value * f32::from(units) * STEP;
                }
            }
        }
        scores
    }

    /// Each row as its hash, its length and its cells. An empty row ends the layer.
    pub(super) fn write(&self, bytes: &mut Vec<u8>) {
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_unstable_by_key(|(feature, _)| **feature);
        for (feature, row) in rows {
            let length = u8::try_from(row.len()).unwrap_or(u8::MAX);
            bytes.extend(feature.to_le_bytes());
            bytes.push(length);
            let cells = self.cells[row.clone()].iter().take(length.into());
            bytes.extend(cells.flat_map(|&(class, units)| [class, units.cast_unsigned()]));
        }
        bytes.extend([0; 5]);
    }

    /// Takes one layer off the front of the bytes.
    pub(super) fn read(bytes: &mut &[u8]) -> Option<Self> {
        let mut weights = Self::default();
        loop {
            let feature = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
            let length = usize::from(*bytes.split_off_first()?);
            if length == 0 {
                return Some(weights);
            }
            let (cells, _) = bytes.split_off(..2 * length)?.as_chunks();
            weights.push(feature, cells.iter().map(|&[class, units]| (class, units.cast_signed())));
        }
    }

    fn push(&mut self, feature: u32, cells: impl Iterator<Item = (u8, i8)>) {
        let start = self.cells.len();
        self.cells.extend(cells);
        if self.cells.len() > start {
            self.rows.insert(feature, start..self.cells.len());
        }
    }
}
