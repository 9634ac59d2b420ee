//! Labelled forms from real sites. They are filled with the network blocked, and never submitted.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use awgt_browser::{Rules, Tab};
use awgt_dom::{Action, Driver, Node, Traits};
use awgt_forms::{FormSurvey, survey};
use parking_lot::Mutex;
use serde::Deserialize;
use url::Url;

use crate::score::{Score, Tabs, failed_interactions, options};

/// One line of a data file.
#[derive(Deserialize)]
struct Labelled {
    id: String,
    form_type: Option<String>,
    html: String,
    /// Each field's category, by its name.
    fields: BTreeMap<String, String>,
}

pub(crate) fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs_err::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut files = entries.collect::<Result<Vec<_>>>()?;
    files.retain(|path| path.extension().is_some_and(|it| it == "jsonl"));
    files.sort();
    ensure!(!files.is_empty(), "{} has no .jsonl file; see docs/forms.md", folder.display());
    Ok(files)
}

/// Scores at most `count` of a file's forms, taken at even distances.
pub(crate) async fn measure(
    tabs: &Tabs<'_>,
    file: &Path,
    count: usize,
    verbose: bool,
) -> Result<Score> {
    let all = read(file)?;
    let count = count.min(all.len());
    let folder = tempfile::tempdir()?;
    let base =
        Url::from_directory_path(folder.path()).map_err(|()| anyhow!("a relative TMPDIR"))?;
    let score = Mutex::new(Score::default());
    let work = async |tab: &mut Tab, index| {
        let (form, name): (&Labelled, _) =
            (&all[index * all.len() / count], format!("{index}.html"));
        let document = format!("<!doctype html><meta charset=\"utf-8\">{}", form.html);
        fs_err::write(folder.path().join(&name), document)?;
        let url = base.join(&name)?;
        let fillable = fillable(tab, &url, form).await?;
        let surveys = survey(tab, &url, options(index, false)).await;
        let surveys = surveys.inspect_err(|error| eprintln!("{}: {error}", form.id));
        let faults = add(&mut score.lock(), form, &fillable, &surveys.unwrap_or_default());
        for fault in faults.iter().filter(|_| verbose) {
            eprintln!("{}: {fault}", form.id.escape_debug());
        }
        Ok(())
    };
    tabs.share(&Rules { offline: true, ..Rules::new(base.clone()) }, 0..count, work).await?;
    Ok(score.into_inner())
}

fn read(file: &Path) -> Result<Vec<Labelled>> {
    let text = fs_err::read_to_string(file)?;
    let lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
    let parse = |(line, number)| {
        serde_json::from_str(line).with_context(|| format!("{}, line {number}", file.display()))
    };
    lines.filter(|(line, _)| !line.trim().is_empty()).map(parse).collect()
}

/// The labelled fields that a person could and should fill, by the browser and the labels alone.
async fn fillable(tab: &mut Tab, url: &Url, form: &Labelled) -> Result<BTreeSet<String>> {
    tab.set_hidden_fields(true);
    let seen = tab.perform(&[Action::Open { url: url.clone() }.into()]).await?;
    let closed = Traits::DISABLED | Traits::UNTOUCHABLE | Traits::COVERED | Traits::UNRENDERED;
    let is_open = |node: &&Node| {
        matches!(node.tag.as_str(), "input" | "select" | "textarea")
            && !node.traits.intersects(closed)
            && node.attribute("readonly").is_none()
    };
    let is_wanted = |name: &&str| {
        form.fields.get(*name).is_some_and(|it| !matches!(it.as_str(), "honeypot" | "captcha"))
    };
    let names = seen.snapshot.nodes.iter().filter(is_open).filter_map(|it| it.attribute("name"));
    Ok(names.filter(is_wanted).map(str::to_owned).collect())
}

/// Adds a form to the score, and returns what fell short in filling it.
fn add(
    score: &mut Score,
    form: &Labelled,
    fillable: &BTreeSet<String>,
    surveys: &[FormSurvey],
) -> Vec<String> {
    let fields = || surveys.iter().flat_map(|survey| &survey.fields);
    for (name, category) in &form.fields {
        let first = fields().find(|field| field.name == *name);
        score.field_accuracy.count(first.is_some_and(|it| it.category.as_str() == category));
    }
    if let Some(kind) = &form.form_type {
        score.kind_accuracy.count(surveys.first().is_some_and(|it| it.kind.as_str() == kind));
    }
    score.add_page(surveys, !fillable.is_empty());
    let is_filled = |name: &String| fields().any(|it| it.name == *name && it.value.is_some());
    let missed: Vec<_> = fillable.iter().filter(|name| !is_filled(name)).collect();
    score.coverage.add(fillable.len() - missed.len(), fillable.len());

    let mut faults = failed_interactions(surveys);
    if !missed.is_empty() {
        faults.push(format!("never filled: {missed:?}"));
    }
    faults
}
