//! Which arms reached the same things.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::reading::Item;
use super::{Overlap, Reach, Region, Sample};

/// `None` if no run reached anything that has an identity.
pub(super) fn overlap(samples: &[Sample]) -> Option<Overlap> {
    let mut things: BTreeMap<Item, (&str, BTreeSet<usize>)> = BTreeMap::new();
    for (index, sample) in samples.iter().enumerate() {
        for (item, place) in sample.readings.iter().flat_map(|reading| &reading.reached) {
            things.entry(*item).or_insert_with(|| (place, BTreeSet::new())).1.insert(index);
        }
    }
    let reach = |(index, sample): (usize, &Sample)| {
        let reached = things.values().filter(|(_, arms)| arms.contains(&index));
        let alone = reached.clone().filter(|(_, arms)| arms.len() == 1);
        Reach {
            arm: sample.arm.to_owned(),
            reached: reached.count(),
            alone: alone.clone().count(),
            places: commonest_first(alone.map(|(place, _)| (*place).to_owned())),
        }
    };
    let region = |(arms, count): (&BTreeSet<usize>, _)| Region {
        arms: arms.iter().map(|&index| samples[index].arm.to_owned()).collect(),
        count,
    };
    let regions = commonest_first(things.values().map(|(_, arms)| arms));
    (!things.is_empty()).then(|| Overlap {
        reached: things.len(),
        arms: samples.iter().enumerate().map(reach).collect(),
        regions: regions.into_iter().map(region).collect(),
    })
}

fn commonest_first<T: Ord>(values: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = BTreeMap::new();
    for value in values {
        *counts.entry(value).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| Reverse(*count));
    counts
}
