//! The time to find a page's state among 10,000, on generated pages.

use std::collections::HashMap;
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use awgt_dom::{Node, NodeId, Outline, Rect, Snapshot};
use awgt_state::{Abstraction, by_name};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

const STATES: usize = 10_000;
const LOOKUPS: u32 = 200;
/// Few, so that a path alone does not find the state.
const PATHS: u32 = 100;
/// A page has this many lists, each of one of the site's kinds of component.
const LISTS: usize = 6;
const COMPONENTS: u64 = 500;
const TAGS: [&str; 20] = [
    "div", "span", "a", "button", "p", "ul", "li", "img", "input", "label", "h2", "h3", "section",
    "form", "dl", "dt", "dd", "i", "small", "figure",
];

/// Each abstraction's mean time for a page that it has not seen: a known one with one more row.
/// Those that need screenshots are left out.
pub(crate) fn times(names: &[String]) -> Result<HashMap<&String, Duration>> {
    let mut filled: Vec<(&String, Box<dyn Abstraction>, usize)> = Vec::new();
    for name in names {
        let states = by_name(name)?;
        filled.extend((!states.needs_screenshot()).then_some((name, states, 0)));
    }
    let mut seed = 0;
    while filled.iter().any(|(.., count)| *count < STATES) && seed < 2 * STATES as u64 {
        let page = page(seed, 0)?;
        for (_, states, count) in filled.iter_mut().filter(|(.., count)| *count < STATES) {
            *count = (states.state_of(&page).index() + 1).max(*count);
        }
        seed += 1;
    }
    let pages = (0..LOOKUPS).map(|seed| page(seed.into(), 1)).collect::<Result<Vec<_>>>()?;
    let time = |(name, mut states, count): (_, Box<dyn Abstraction>, _)| {
        ensure!(count >= STATES, "{name} makes only {count} states; pass -v to time no look-ups");
        let began = Instant::now();
        for page in &pages {
            black_box(states.state_of(page));
        }
        Ok((name, began.elapsed() / LOOKUPS))
    };
    filled.into_iter().map(time).collect()
}

/// It has about 600 elements.
fn page(seed: u64, more_rows: u32) -> Result<Outline> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut nodes = Vec::new();
    let body = add(&mut nodes, None, "body")?;
    for rows in std::iter::once(more_rows).chain([0; LISTS - 1]) {
        let list = add(&mut nodes, Some(body), "div")?;
        let component = rng.random_range(0..COMPONENTS);
        for _ in 0..rows + rng.random_range(3..18) {
            add_component(&mut nodes, list, component)?;
        }
    }
    let part = rng.random_range(0..PATHS);
    // The query keeps the addresses unlike for `url`.
    let url = format!("https://example.com/part{part}?id={seed}").parse()?;
    Ok(Outline::new(Arc::new(Snapshot { url, title: String::new(), nodes, hidden_links: vec![] })))
}

fn add_component(nodes: &mut Vec<Node>, list: NodeId, kind: u64) -> Result<()> {
    let mut rng = StdRng::seed_from_u64(kind);
    let mut open = vec![add(nodes, Some(list), "div")?];
    for _ in 0..9 {
        open.truncate(rng.random_range(1..=open.len()));
        open.push(add(nodes, open.last().copied(), TAGS[rng.random_range(..TAGS.len())])?);
    }
    Ok(())
}

fn add(nodes: &mut Vec<Node>, parent: Option<NodeId>, tag: &str) -> Result<NodeId> {
    let id = NodeId(nodes.len().try_into()?);
    let bounds = Rect { x: 0, y: 0, width: 100, height: 20 };
    nodes.push(Node { parent, tag: tag.into(), bounds, ..Node::default() });
    Ok(id)
}
