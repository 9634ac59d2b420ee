//! Saved pages, opened in a browser that is kept off the network.

use std::path::{Path, absolute};

use anyhow::{Context, Result, anyhow};
use awgt_browser::{Browser, Rules};
use awgt_dom::{Action, Driver, Snapshot};
use serde::Deserialize;
use url::Url;

use crate::recording::Recording;

/// A row of `states.csv`.
#[derive(Deserialize)]
struct Saved {
    name: String,
    url: String,
    page: String,
}

pub(crate) async fn record(browser: &Browser, data: &Path, out: &mut Recording) -> Result<()> {
    let list = data.join("states.csv");
    let saved: Vec<Saved> = csv::Reader::from_reader(fs_err::File::open(&list)?)
        .deserialize()
        .collect::<Result<_, _>>()
        .with_context(|| format!("{} needs the columns name, url and page", list.display()))?;
    let origin = Url::parse("http://localhost/")?;
    let rules = Rules { offline: true, ..Rules::new(address_of(&list)?) };
    let mut tab = browser.open_tab(rules).await?;
    for Saved { name, url, .. } in &saved {
        let file = address_of(&data.join(format!("states/{name}.html")))?;
        let seen = tab.perform(&[Action::Open { url: file }.into()]).await?;
        let url = origin.join(url).with_context(|| format!("{name} has a bad address"))?;
        out.add(&Snapshot { url, ..(*seen.snapshot).clone() }, &tab.screenshot().await?)?;
    }
    out.label(&saved.into_iter().map(|saved| saved.page).collect::<Vec<_>>())
}

fn address_of(file: &Path) -> Result<Url> {
    fs_err::metadata(file)?;
    Url::from_file_path(absolute(file)?).map_err(|()| anyhow!("cannot open {}", file.display()))
}
