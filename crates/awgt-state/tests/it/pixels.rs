use awgt_state::{Abstraction, Pixels};
use awgt_testkit::outline;
use jpeg_encoder::{ColorType, Encoder};

const WIDTH: u16 = 64;

fn jpeg(height: u16, grey: impl Fn(u16, u16) -> u8) -> Vec<u8> {
    let places = (0..height).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
    let pixels: Vec<_> = places.flat_map(|(x, y)| [grey(x, y); 3]).collect();
    let mut jpeg = Vec::new();
    Encoder::new(&mut jpeg, 90).encode(&pixels, WIDTH, height, ColorType::Rgb).expect("a picture");
    jpeg
}

/// A black square on white.
fn square(left: u16, side: u16) -> Vec<u8> {
    jpeg(WIDTH, |x, y| if (left..left + side).contains(&x) && y < side { 0 } else { 255 })
}

fn states(pictures: &[Vec<u8>]) -> Vec<u32> {
    let (mut states, page) = (Pixels::default(), outline("https://example.com", "<p>"));
    pictures.iter().map(|jpeg| states.state_of_pictured(&page, jpeg).0).collect()
}

#[test]
fn a_small_change_is_the_same_state_and_a_large_one_is_not() {
    // The squares cover 1.6% and 14% of the picture.
    let pictures = [square(0, 0), square(0, 8), square(0, 24), square(32, 24), square(1, 24)];
    assert_eq!(states(&pictures), [0, 0, 1, 2, 1]);
}

#[test]
fn a_change_of_every_pixel_counts_only_if_it_can_be_seen() {
    assert_eq!(states(&[255, 252, 235].map(|grey| jpeg(WIDTH, |_, _| grey))), [0, 0, 1]);
}

#[test]
fn fine_detail_masks_a_change() {
    let stripes = |light| jpeg(WIDTH, move |x, _| if x % 2 == 0 { light } else { 0 });
    assert_eq!(states(&[stripes(255), stripes(235)]), [0, 0]);
}

#[test]
fn the_index_finds_a_state_among_many() {
    let stripe = |at, grey| jpeg(WIDTH, move |x, _| if x / 8 == at { 0 } else { grey });
    let pictures = [255, 254].into_iter().flat_map(|grey| (0..8).map(move |at| stripe(at, grey)));
    assert_eq!(states(&pictures.collect::<Vec<_>>()), [0, 1, 2, 3, 4, 5, 6, 7].repeat(2));
}

#[test]
fn other_sizes_and_unreadable_pictures_match_no_picture() {
    let pictures = [square(0, 0), jpeg(1, |_, _| 255), b"no picture".to_vec(), Vec::new()];
    assert_eq!(states(&pictures), [0, 1, 2, 2]);
}
