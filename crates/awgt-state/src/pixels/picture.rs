//! A screenshot as the light that a display gives off.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

const GAMMA: f32 = 4.2;
/// The luminance of white, in cd/m².
const WHITE: f32 = 20.0;
/// What red, green and blue add to luminance in Adobe RGB.
const WEIGHTS: [f32; 3] = [0.2974, 0.6273, 0.0753];
/// A larger picture counts as unreadable, since a pyramid takes 32 bytes a pixel.
const LONGEST_SIDE: usize = 4096;
const THUMBNAIL_SIDE: usize = 16;

#[derive(Clone)]
pub(super) struct Picture {
    /// At least 1.
    pub(super) width: usize,
    /// Row by row, in cd/m².
    pub(super) luminance: Vec<f32>,
}

impl Picture {
    pub(super) fn decode(jpeg: &[u8]) -> Option<Self> {
        let options = DecoderOptions::default()
            .jpeg_set_out_colorspace(ColorSpace::RGB)
            .set_max_width(LONGEST_SIDE)
            .set_max_height(LONGEST_SIDE);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(jpeg), options);
        let rgb = decoder.decode().ok()?;
        let (width, height) = decoder.dimensions()?;
        let light: Vec<_> =
            (0..=u8::MAX).map(|value| WHITE * (f32::from(value) / 255.0).powf(GAMMA)).collect();
        let of_pixel = |pixel: &[u8; 3]| {
            pixel.iter().zip(WEIGHTS).map(|(value, weight)| weight * light[*value as usize]).sum()
        };
        let luminance: Vec<_> = rgb.as_chunks().0.iter().map(of_pixel).collect();
        (!luminance.is_empty() && luminance.len() == width * height)
            .then_some(Self { width, luminance })
    }

    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "0 to 255")]
    pub(super) fn thumbnail(&self) -> Thumbnail {
        let height = self.luminance.len() / self.width;
        let mut blocks = [(0.0, 0.0); THUMBNAIL_SIDE * THUMBNAIL_SIDE];
        for (y, row) in self.luminance.chunks(self.width).enumerate() {
            let blocks = &mut blocks[y * THUMBNAIL_SIDE / height * THUMBNAIL_SIDE..];
            let runs = row.chunks(self.width.div_ceil(THUMBNAIL_SIDE));
            for ((light, most), run) in blocks.iter_mut().zip(runs) {
                for pixel in run {
                    (*light, *most) = (*light + pixel, *most + WHITE);
                }
            }
        }
        Thumbnail(blocks.map(|(light, most)| (255.0 * light / f32::max(most, WHITE)) as u8))
    }
}

/// The mean luminance of each block of a picture.
#[derive(Clone, Debug)]
pub(super) struct Thumbnail([u8; THUMBNAIL_SIDE * THUMBNAIL_SIDE]);

impl Thumbnail {
    pub(super) fn brightness(&self) -> u32 {
        self.0.iter().copied().map(u32::from).sum()
    }

    pub(super) fn distance(&self, other: &Self) -> u32 {
        self.0.iter().zip(other.0).map(|(ours, theirs)| u32::from(ours.abs_diff(theirs))).sum()
    }
}
