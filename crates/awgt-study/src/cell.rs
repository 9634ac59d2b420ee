//! One app, one arm and one seed.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml::{Table, Value};
use xxhash_rust::xxh3::xxh3_64;

use crate::plan::{App, Arm};
use crate::yardstick::Sighting;
use crate::{Job, Plan};

/// Stands for a free port, which is chosen anew for each cell.
pub(crate) const PORT: &str = "{port}";

#[derive(Clone, Copy)]
pub(crate) struct Cell<'a> {
    pub plan: &'a Plan,
    pub app: &'a App,
    pub arm: &'a Arm,
    pub seed: u64,
}

impl<'a> Cell<'a> {
    /// Every cell, in the order to run them in.
    ///
    /// Seed by seed, so that a study that is cut short is still balanced. The arms take turns to go
    /// first, so that none always meets a cold cache.
    pub(crate) fn all(plan: &'a Plan) -> Vec<Self> {
        let mut cells = Vec::new();
        for (round, &seed) in plan.seeds.iter().enumerate() {
            for app in &plan.apps {
                let arms = plan.arms.iter().cycle().skip(round).take(plan.arms.len());
                cells.extend(arms.map(|arm| Self { plan, app, arm, seed }));
            }
        }
        cells
    }

    /// Its folder, within the study's.
    pub(crate) fn folder(&self) -> PathBuf {
        let Arm { variant, abstraction, .. } = self.arm;
        format!("cells/{}/{variant}.{abstraction}.{}", self.app.name, self.seed).into()
    }

    pub(crate) fn job(&self, port: u16, out: &Path) -> Job {
        let filled = |text: &str| with_port(text, port);
        let mut flags = self.flags();
        flags.iter_mut().for_each(|(_, value)| fill_port(value, port));
        Job {
            url: self.app.url.as_deref().and_then(|url| filled(url).parse().ok()),
            strategy: self.arm.strategy.clone(),
            abstraction: self.arm.abstraction.clone(),
            seed: self.seed,
            budget: self.plan.budget,
            reset: self.app.commands.reset.as_deref().map(filled),
            commands: self.app.commands.given().map(|(_, line)| filled(line)).collect(),
            flags,
            out: out.to_owned(),
        }
    }

    fn flags(&self) -> Table {
        self.app.flags.clone().into_iter().chain(self.arm.flags.clone()).collect()
    }

    /// All that the plan says about this cell, beyond its folder's name.
    pub(crate) fn recipe(&self) -> Recipe {
        let budget = self.plan.budget;
        let mut settings = vec![
            ("strategy", self.arm.strategy.clone()),
            ("time", budget.time.as_millis().to_string()),
        ];
        settings.extend(budget.max_actions.map(|most| ("max-actions", most.to_string())));
        settings.extend(self.app.url.clone().map(|url| ("url", url)));
        settings.extend(self.app.commands.given().map(|(key, line)| (key, line.to_owned())));
        let flags = self.flags();
        settings.extend(flags.iter().map(|(key, value)| match key.as_str() {
            "header" => ("header", header_names(value)),
            other => (other, value.to_string()),
        }));
        let digest = |text: String| format!("{:016x}", xxh3_64(text.as_bytes()));
        Recipe(settings.into_iter().map(|(key, text)| (key.to_owned(), digest(text))).collect())
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}, seed {}", self.app.name, self.arm.label, self.seed)
    }
}

/// A header's value is a secret, and a token that was renewed is no change of plan.
fn header_names(value: &Value) -> String {
    let headers = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let names = headers.iter().filter_map(|header| header.as_str()?.split(':').next());
    names.collect::<Vec<_>>().join(",")
}

pub(crate) fn with_port(text: &str, port: u16) -> String {
    text.replace(PORT, &port.to_string())
}

pub(crate) fn fill_port(value: &mut Value, port: u16) {
    match value {
        Value::String(text) => *text = with_port(text, port),
        Value::Array(items) => items.iter_mut().for_each(|item| fill_port(item, port)),
        _ => {}
    }
}

/// A digest of each setting by its key: enough to name what changed, without keeping any value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Recipe(BTreeMap<String, String>);

impl Recipe {
    pub(crate) fn keys_that_differ(&self, other: &Self) -> Vec<String> {
        let keys = self.0.keys().chain(other.0.keys());
        keys.filter(|key| self.0.get(*key) != other.0.get(*key)).cloned().collect()
    }
}

/// The content of `cell.json`, which is written last: a cell without one has not been run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub format: u32,
    /// The program that ran it.
    pub build: String,
    pub recipe: Recipe,
    /// Why the run does not count, if it does not.
    pub spoiled: Option<String>,
    pub states: Vec<Sighting>,
}
