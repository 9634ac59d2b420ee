//! Hashes that are the same in every run and on every machine.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

pub(crate) fn of_text(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}

/// Combines two hashes. Their order matters.
pub(crate) fn mix(first: u64, second: u64) -> u64 {
    xxh3_64_with_seed(&second.to_le_bytes(), first)
}

/// Combines hashes whatever their order and however often each occurs. Empties the list.
pub(crate) fn of_set(members: &mut Vec<u64>) -> u64 {
    members.sort_unstable();
    members.dedup();
    members.drain(..).fold(0, mix)
}
