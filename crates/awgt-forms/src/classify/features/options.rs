//! What a drop-down's options say of it.

use awgt_dom::NodeRef;

use super::bag::{Bag, bucket, key};
use super::cues::Text;

/// How many options are read as words. A list of countries shows itself within these.
const SAMPLE: usize = 8;

pub(super) fn add(bag: &mut Bag, select: NodeRef<'_>) {
    let runs = select.subtree().filter(|part| part.is_text());
    let options: Vec<&str> = runs.map(|run| run.node().text.as_str()).collect();
    bag.add(key("options").with(bucket(options.len())), 0.5);
    let sample = Text::join(options.iter().copied().take(SAMPLE), 120);
    bag.words(key("option"), &sample, 0.8);
    bag.cues(key("option"), &sample, 1.0);

    let numbers: Vec<u32> = options.iter().filter_map(|text| text.parse().ok()).collect();
    let range = match (numbers.iter().min(), numbers.iter().max()) {
        _ if numbers.len() * 2 < options.len() => "words",
        (Some(1), Some(12)) => "months",
        (Some(1), Some(28..=31)) => "days",
        (Some(1850..=1995), _) => "past years",
        (Some(1996..=2100), _) => "recent years",
        (Some(0 | 1), _) => "counts",
        _ => "numbers",
    };
    bag.add(key("range").and(range), 1.0);
    let dialling = options.iter().filter(|text| text.contains('+')).count();
    if dialling * 2 > options.len() {
        bag.add(key("dialling codes"), 1.0);
    }
}
