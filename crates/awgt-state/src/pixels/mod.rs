//! `pixels`: states by how many pixels a person could see to differ.

mod perception;
mod picture;

use std::collections::BTreeMap;

use awgt_dom::Outline;

use self::perception::Pyramid;
use self::picture::{Picture, Thumbnail};
use crate::search::{States, digest, part};
use crate::{Abstraction, StateId};

/// How many states a screenshot is compared with in full.
const CANDIDATES: usize = 3;

/// A page joins a state if Yee's perceptual test (PDiff) fails at most the threshold's share of
/// their screenshots' pixels. The viewing conditions are those of Crawljax, so colour is ignored.
///
/// The test has no useful lower bound. So where Crawljax tries every state, this tries the three
/// with the closest thumbnails, and takes the first that passes. Screenshots are JPEGs of the
/// viewport, and those of different sizes never match. A page without one goes by its address.
#[derive(Clone, Debug)]
pub struct Pixels {
    threshold: f64,
    states: States,
    by_brightness: BTreeMap<(u32, StateId), Known>,
}

#[derive(Clone, Debug)]
struct Known {
    thumbnail: Thumbnail,
    /// Its pyramid would take five hundred times the room.
    jpeg: Box<[u8]>,
}

impl Pixels {
    /// With this share of pixels, from 0 to 1.
    pub fn new(threshold: f64) -> Self {
        Self { threshold, states: States::default(), by_brightness: BTreeMap::new() }
    }
}

impl Default for Pixels {
    /// The median for near-duplicate pages in the data of Yandrapally et al. (ICSE 2020).
    fn default() -> Self {
        Self::new(0.038)
    }
}

impl Abstraction for Pixels {
    fn name(&self) -> &'static str {
        "pixels"
    }

    fn state_of(&mut self, page: &Outline) -> StateId {
        self.states.exact(digest(&page.snapshot().url))
    }

    fn needs_screenshot(&self) -> bool {
        true
    }

    fn state_of_pictured(&mut self, page: &Outline, jpeg: &[u8]) -> StateId {
        let Some(picture) = Picture::decode(jpeg) else { return self.state_of(page) };
        self.states.get_or_search(digest(jpeg), |new| {
            let thumbnail = picture.thumbnail();
            let limit = part(self.threshold, picture.luminance.len());
            let mut pyramid = None;
            let found = nearest(&self.by_brightness, &thumbnail).find(|(_, known)| {
                Picture::decode(&known.jpeg).is_some_and(|other| {
                    let ours = pyramid.get_or_insert_with(|| Pyramid::new(picture.clone()));
                    ours.differs_in_at_most(&Pyramid::new(other), limit)
                })
            });
            if let Some((state, _)) = found {
                return state;
            }
            let key = (thumbnail.brightness(), new);
            self.by_brightness.insert(key, Known { thumbnail, jpeg: jpeg.into() });
            new
        })
    }
}

/// The states with the closest thumbnails, the closest first.
fn nearest<'a>(
    by_brightness: &'a BTreeMap<(u32, StateId), Known>,
    thumbnail: &Thumbnail,
) -> std::vec::IntoIter<(StateId, &'a Known)> {
    let own = (thumbnail.brightness(), StateId(0));
    let mut best: Vec<(u32, StateId, &Known)> = Vec::new();
    let mut scan = |side: &mut dyn Iterator<Item = (&(u32, StateId), &'a Known)>| {
        for ((brightness, state), known) in side {
            // Thumbnails are at least as far apart as their sums.
            if best.get(CANDIDATES - 1).is_some_and(|last| brightness.abs_diff(own.0) > last.0) {
                break;
            }
            best.push((thumbnail.distance(&known.thumbnail), *state, known));
            best.sort_by_key(|(distance, state, _)| (*distance, *state));
            best.truncate(CANDIDATES);
        }
    };
    scan(&mut by_brightness.range(own..));
    scan(&mut by_brightness.range(..own).rev());
    best.into_iter().map(|(_, state, known)| (state, known)).collect::<Vec<_>>().into_iter()
}
