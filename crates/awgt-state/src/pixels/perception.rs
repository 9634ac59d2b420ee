//! The test of Yee's "A Perceptual Metric for Production Testing" (2004), for luminance.

use super::picture::Picture;

/// In degrees, across the picture.
const FIELD_OF_VIEW: f32 = 27.0;
const LEVELS: usize = 8;
/// The level whose blur the eye adapts to: the first whose 2ⁿ is above the degrees in view.
const ADAPTATION_LEVEL: usize = 5;
const KERNEL: [f32; 5] = [0.05, 0.25, 0.4, 0.25, 0.05];
/// Busy surroundings raise the threshold of sight by at most this factor.
const MOST_ELEVATION: f32 = 10.0;
/// Keeps divisors and logarithms off zero.
const TINY: f32 = 1e-5;

/// A picture, blurred again and again. The difference of two levels is one band of frequencies.
pub(super) struct Pyramid {
    width: usize,
    levels: Vec<Vec<f32>>,
}

impl Pyramid {
    pub(super) fn new(Picture { width, luminance }: Picture) -> Self {
        let mut levels = vec![luminance];
        for finer in 0..LEVELS - 1 {
            levels.push(blur(&levels[finer], width));
        }
        Self { width, levels }
    }

    /// Whether a person could see a difference in no more than `limit` pixels.
    pub(super) fn differs_in_at_most(&self, other: &Self, limit: usize) -> bool {
        let pixels = self.levels[0].len();
        if (self.width, pixels) != (other.width, other.levels[0].len()) {
            return false;
        }
        let bands = Band::all(self.width);
        let mut visible = (0..pixels).filter(|pixel| self.differs_at(other, *pixel, &bands));
        visible.nth(limit).is_none()
    }

    fn differs_at(&self, other: &Self, pixel: usize, bands: &[Band]) -> bool {
        let at = |level: usize| (self.levels[level][pixel], other.levels[level][pixel]);
        let difference = (at(0).0 - at(0).1).abs();
        if difference < TINY {
            return false;
        }
        let adaptation = f32::midpoint(at(ADAPTATION_LEVEL).0, at(ADAPTATION_LEVEL).1).max(TINY);
        let thresholds = difference / threshold_of_sight(adaptation);
        // The elevation is dear, and mostly cannot change the answer.
        if thresholds <= 1.0 || thresholds > MOST_ELEVATION {
            return thresholds > 1.0;
        }
        let (mut weighted, mut total) = (0.0, 0.0);
        for (level, band) in bands.iter().enumerate() {
            let (fine, coarse, around) = (at(level), at(level + 1), at(level + 2));
            let detail = f32::max((fine.0 - coarse.0).abs(), (fine.1 - coarse.1).abs());
            let contrast = detail / around.0.max(around.1).max(TINY);
            let masking = masking(contrast * sensitivity(band.frequency, adaptation));
            weighted += contrast * band.dullness * masking;
            total += contrast;
        }
        thresholds > weighted / total.max(TINY)
    }
}

struct Band {
    /// In cycles a degree.
    frequency: f32,
    /// How many times less sensitive the eye is here than at its best.
    dullness: f32,
}

impl Band {
    #[expect(clippy::cast_precision_loss, reason = "a picture's width is small")]
    fn all(width: usize) -> Vec<Self> {
        let degrees = (2.0 * (FIELD_OF_VIEW / 2.0).to_radians().tan()).to_degrees();
        let best = sensitivity(3.248, 100.0);
        std::iter::successors(Some(width as f32 / degrees / 2.0), |finer| Some(finer / 2.0))
            .map(|frequency| Self { frequency, dullness: best / sensitivity(frequency, 100.0) })
            .take(LEVELS - 2)
            .collect()
    }
}

/// The least change of luminance that an adapted eye sees, after Ward Larson et al. (1997).
fn threshold_of_sight(adaptation: f32) -> f32 {
    let exponent = match adaptation.log10() {
        ..-3.94 => -2.86,
        log @ ..-1.44 => (0.405 * log + 1.6).powf(2.18) - 2.86,
        log @ ..-0.0184 => log - 0.395,
        log @ ..1.9 => (0.249 * log + 0.65).powf(2.7) - 0.72,
        log => log - 1.255,
    };
    10_f32.powf(exponent)
}

/// Barten's contrast sensitivity function (1989).
fn sensitivity(frequency: f32, luminance: f32) -> f32 {
    let gain = 440.0 * (1.0 + 0.7 / luminance).powf(-0.2);
    let decay = (0.3 * (1.0 + 100.0 / luminance).powf(0.15) * frequency).exp();
    gain * frequency / decay * (1.0 + 0.06 * decay).sqrt()
}

/// Daly's masking function (1993): how much a pattern of this contrast hides a change.
fn masking(contrast: f32) -> f32 {
    (1.0 + (0.0153 * (392.498 * contrast).powf(0.7)).powi(4)).powf(0.25)
}

/// Applies the kernel down and then across, a row at a time. Edge pixels repeat.
fn blur(picture: &[f32], width: usize) -> Vec<f32> {
    const REACH: usize = KERNEL.len() / 2;
    let last_row = picture.len() / width - 1;
    let mut blurred = vec![0.0; picture.len()];
    let mut padded = vec![0.0; width + 2 * REACH];
    for (y, row) in blurred.chunks_mut(width).enumerate() {
        padded.fill(0.0);
        for (tap, weight) in KERNEL.into_iter().enumerate() {
            let source = (y + tap).saturating_sub(REACH).min(last_row);
            add_scaled(&mut padded[REACH..][..width], &picture[source * width..], weight);
        }
        let (first, last) = (padded[REACH], padded[REACH + width - 1]);
        padded[..REACH].fill(first);
        padded[REACH + width..].fill(last);
        for (tap, weight) in KERNEL.into_iter().enumerate() {
            add_scaled(row, &padded[tap..], weight);
        }
    }
    blurred
}

fn add_scaled(sums: &mut [f32], values: &[f32], weight: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += weight * value;
    }
}
