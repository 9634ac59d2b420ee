//! What the figures and tables share: an arm's look, and how numbers are written.

use crate::stats::real;
use crate::{MeasureResults, Results};

/// Okabe and Ito's palette, which readers with any common colour blindness can tell apart.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#777777"];
/// For print without colour. Their number is prime to that of the colours, so 35 arms differ.
const DASHES: [&str; 5] = ["none", "6 2.5", "1.5 2", "7 2 1.5 2", "3 3"];

/// A rough width of a letter in a figure, which has no way to measure its text.
const LETTER_WIDTH: f64 = 6.2;

/// How an arm is drawn, in every figure.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub colour: &'static str,
    pub dashes: &'static str,
}

impl Pen {
    pub(super) fn of(arm: &str, results: &Results) -> Self {
        let index = results.arms.iter().position(|it| it == arm).unwrap_or_default();
        Self { colour: COLOURS[index % COLOURS.len()], dashes: DASHES[index % DASHES.len()] }
    }
}

pub(super) fn text_width(text: &str) -> f64 {
    real(text.chars().count()) * LETTER_WIDTH
}

/// How a measure is shown: as a percentage if it has a whole, and else as a count.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    factor: f64,
    decimals: usize,
    pub suffix: &'static str,
}

impl Unit {
    pub(super) fn of(results: &MeasureResults) -> Self {
        let is_large = results.arms.iter().any(|arm| arm.estimate.mean >= 1000.0);
        match results.total {
            Some(total) => Self { factor: 100.0 / real(total), decimals: 1, suffix: " (%)" },
            None => Self { factor: 1.0, decimals: usize::from(!is_large), suffix: "" },
        }
    }

    pub(super) fn scale(self, count: f64) -> f64 {
        count * self.factor
    }

    pub(super) fn number(self, count: f64) -> String {
        let digits = format!("{:.*}", self.decimals, self.scale(count).abs());
        let is_negative = count < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit));
        format!("{}{digits}", if is_negative { "−" } else { "" })
    }

    pub(super) fn interval(self, estimate: crate::stats::Estimate) -> String {
        format!("[{}, {}]", self.number(estimate.low), self.number(estimate.high))
    }
}
