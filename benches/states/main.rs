//! Prints each abstraction's F1 on recorded pages, its time for a pair, and its time for a look-up.

#![expect(clippy::print_stdout, reason = "the table is the result")]
#![expect(clippy::cast_precision_loss, reason = "the counts are small")]

mod lookup;
mod recording;
mod score;

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use awgt_dom::page_pattern;
use awgt_state::{StateId, by_name, names};
use clap::Parser;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::recording::{Page, Recording};
use crate::score::Score;

const TIMED_PAIRS_IN_A_SET: usize = 10;

/// Scores the state abstractions on labelled pages, and times them.
#[derive(Parser)]
struct Flags {
    /// A folder that record-pages wrote, with its labels.txt
    #[arg(long, value_name = "DIR", required = true)]
    data: Vec<PathBuf>,
    /// An abstraction to score, with or without a threshold [default: all]
    #[arg(long, value_name = "NAME")]
    abstraction: Vec<String>,
    /// List each page's label and state, and time no look-ups
    #[arg(short, long)]
    verbose: bool,
}

fn main() -> Result<()> {
    let Flags { data, abstraction: mut chosen, verbose } = Flags::parse();
    if chosen.is_empty() {
        chosen.extend(names().into_iter().map(String::from));
    }
    let sets = data.iter().map(|folder| Recording::read(folder)).collect::<Result<Vec<_>>>()?;
    let lookups = lookup::times(if verbose { &[] } else { &chosen })?;

    let titles: Vec<_> =
        sets.iter().map(|set| format!("{} ({})", set.name, set.pages.len())).collect();
    println!("F1 (precision/recall) over all pairs of each set's pages\n");
    println!("| Abstraction | {} | Mean F1 | A pair | Among 10,000 |", titles.join(" | "));
    println!("{}|", "|---".repeat(sets.len() + 4));
    for name in &chosen {
        let mut scores = Vec::new();
        for set in &sets {
            let states = sort(name, &set.pages)?;
            if verbose {
                list(&set.pages, &states);
            }
            scores.push(Score::of(&set.pages, &states));
        }
        let lookup = lookups.get(name).map(|time| format!("{time:.1?}")).unwrap_or_default();
        println!("| `{name}` | {} | {:.1?} | {lookup} |", cells(&scores), pair_time(name, &sets)?);
    }
    // Labels that come from routes favour this rule, so it shows what they are worth.
    let by_pattern = |set: &Recording| {
        let patterns = set.pages.iter().map(|page| page_pattern(&page.outline.snapshot().url));
        Score::of(&set.pages, &patterns.collect::<Vec<_>>())
    };
    let scores: Vec<_> = sets.iter().map(by_pattern).collect();
    println!("| Paths with ids masked | {} | | |", cells(&scores));
    Ok(())
}

/// The state of each page, when a fresh abstraction meets them in order.
fn sort<'a>(name: &str, pages: impl IntoIterator<Item = &'a Page>) -> Result<Vec<StateId>> {
    let mut states = by_name(name)?;
    Ok(pages.into_iter().map(|page| states.state_of_pictured(&page.outline, &page.jpeg)).collect())
}

/// The mean time to sort two random pages of one set, from their outlines.
fn pair_time(name: &str, sets: &[Recording]) -> Result<Duration> {
    let mut rng = StdRng::seed_from_u64(0);
    let began = Instant::now();
    for set in sets {
        for _ in 0..TIMED_PAIRS_IN_A_SET {
            black_box(sort(name, set.pages.sample(&mut rng, 2))?);
        }
    }
    Ok(began.elapsed().div_f64((sets.len() * TIMED_PAIRS_IN_A_SET) as f64))
}

fn cells(scores: &[Score]) -> String {
    let mean = scores.iter().map(Score::f1).sum::<f64>() / scores.len() as f64;
    let each: Vec<_> = scores.iter().map(Score::to_string).collect();
    format!("{} | {mean:.3}", each.join(" | "))
}

fn list(pages: &[Page], states: &[StateId]) {
    let mut rows: Vec<_> = pages.iter().zip(states).zip(1..).collect();
    rows.sort_by_key(|((page, state), _)| (&page.label, **state));
    for ((page, state), number) in rows {
        println!(
            "{}\tstate {}\t{number}.json\t{}",
            page.label,
            state.0,
            page.outline.snapshot().url
        );
    }
}
