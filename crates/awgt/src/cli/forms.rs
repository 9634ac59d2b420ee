//! The flags of `awgt forms`. Doc comments here are the text of `--help`.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use clap::Args;

use super::BrowserFlags;
use crate::llm::LlmFlags;

#[derive(Debug, Args)]
pub(crate) struct FormsFlags {
    /// URLs or HTML files; a file is opened with the network blocked
    #[arg(required = true, value_name = "PAGE")]
    pub pages: Vec<String>,
    /// Make the same values as another run with this seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub values: FixedValues,
    #[command(flatten)]
    pub browser: BrowserFlags,
    #[command(flatten)]
    pub llm: LlmFlags,
}

/// The flag of every command that fills forms, which is also the `[values]` table of `awgt.toml`.
#[derive(Debug, Args)]
pub(crate) struct FixedValues {
    /// Enter TEXT in the field with this label or name; may be repeated
    #[arg(long, alias = "value", value_name = "FIELD=TEXT", value_parser = fixed_value)]
    values: Vec<(String, String)>,
}

impl FixedValues {
    pub(crate) fn by_field(&self) -> BTreeMap<String, String> {
        self.values.iter().cloned().collect()
    }
}

fn fixed_value(text: &str) -> Result<(String, String)> {
    let pair = text.split_once('=').filter(|(field, _)| !field.trim().is_empty());
    let (field, text) = pair.context("write a label or name and its value, as in City=Paris")?;
    Ok((field.trim().to_owned(), text.to_owned()))
}
