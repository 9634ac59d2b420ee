//! Trains the built-in field classifier, and prints how it does on sites that it has not seen.

#![expect(clippy::print_stdout, clippy::print_stderr, reason = "it prints its figures")]

mod data;
mod learn;
mod render;
mod train;

use std::collections::BTreeMap;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use awgt_dom::Outline;
use awgt_forms::FieldClassifier;
use awgt_forms::model::Model;
use clap::Parser;

use crate::data::Sample;
use crate::train::{FOLDS, Trainer};

/// Model-written forms of the kinds that the public data lacks: an app's own records, the newer
/// input types, and Chinese.
const APP_FORMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/app-forms.jsonl");

/// Trains the built-in field classifier, and cross-validates it by site.
#[derive(Parser)]
struct Flags {
    /// The folder with train.jsonl and autofill-train.jsonl
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// Where the forms' snapshots are kept between runs
    #[arg(long, value_name = "DIR")]
    cache: PathBuf,
    /// Where the weights go
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// List the mistakes
    #[arg(short, long)]
    verbose: bool,
}

fn main() -> Result<()> {
    let flags = Flags::parse();
    let mut samples = Vec::new();
    for (source, path) in [
        ("Formasaurus", flags.data.join("train.jsonl")),
        ("Firefox", flags.data.join("autofill-train.jsonl")),
        ("App forms", APP_FORMS.into()),
    ] {
        let records = data::read(&path)?;
        let pages = render::snapshots(&records, &flags.cache)?.into_iter().map(Outline::new);
        samples.extend(
            records.into_iter().zip(pages).map(|(one, page)| Sample::new(source, one, page)),
        );
    }

    let mut trainer = Trainer::new(&samples);
    cross_validate(&mut trainer, &samples, flags.verbose);
    let model = trainer.model(None);
    let bytes = model.to_bytes();
    fs_err::write(&flags.out, &bytes)?;
    println!("Wrote {} kB of weights to {}", bytes.len() / 1000, flags.out.display());
    time(&model, &samples);
    Ok(())
}

fn cross_validate(trainer: &mut Trainer<'_>, samples: &[Sample], verbose: bool) {
    let mut tallies: BTreeMap<(&str, &str), (u32, u32)> = BTreeMap::new();
    for fold in 0..FOLDS {
        let model = trainer.model(Some(fold));
        for sample in samples.iter().filter(|sample| sample.fold == fold) {
            let mut score = |what, name: &str, wanted: &str, given: &str| {
                let (right, all) = tallies.entry((sample.source, what)).or_default();
                *right += u32::from(wanted == given);
                *all += 1;
                if verbose && wanted != given {
                    println!(
                        "{} {what} {:?} {name:?}: {wanted}, not {given}",
                        sample.source, sample.domain
                    );
                }
            };
            let guess = model.predict(&sample.evidence);
            if let Some(purpose) = sample.purpose {
                let id = sample.page.node(sample.form).map_or("", |form| form.attr("id"));
                score("kinds", id, purpose.as_str(), guess.purpose.as_str());
            }
            for answer in &sample.answers {
                let given = answer.field.map_or("missing", |at| guess.categories[at].as_str());
                score("fields", &answer.name, answer.category.as_str(), given);
            }
        }
    }
    println!("Accuracy, cross-validated by site in {FOLDS} folds:");
    for ((source, what), (right, all)) in tallies {
        let share = 100.0 * f64::from(right) / f64::from(all);
        println!("  {source:<12} {what:<7} {share:.1}%  ({right} of {all})");
    }
}

fn time(model: &Model, samples: &[Sample]) {
    let start = Instant::now();
    for sample in samples {
        black_box(model.classify(&sample.page, sample.form, &sample.fields));
    }
    let fields: usize = samples.iter().map(|sample| sample.fields.len()).sum();
    let each = start.elapsed() / u32::try_from(fields.max(1)).unwrap_or(u32::MAX);
    println!("Features and prediction take {each:.1?} a field");
}
