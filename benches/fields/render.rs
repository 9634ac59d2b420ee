//! Snapshots of saved forms, from a browser that is kept off the network.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use awgt_browser::{Browser, Launch, Rules};
use awgt_dom::{Action, Driver, Snapshot};
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use crate::data::Record;

/// Each record's snapshot. Those that the cache lacks are taken and added to it.
pub(crate) fn snapshots(records: &[Record], cache: &Path) -> Result<Vec<Arc<Snapshot>>> {
    fs_err::create_dir_all(cache)?;
    let path =
        |record: &Record| cache.join(format!("{:016x}.json", xxh3_64(record.html.as_bytes())));
    let missing: Vec<_> = records.iter().filter(|record| !path(record).exists()).collect();
    if !missing.is_empty() {
        eprintln!("Opening {} forms in a browser", missing.len());
        tokio::runtime::Runtime::new()?.block_on(async {
            let folder = tempfile::tempdir()?;
            let address = |name: &str| {
                Url::from_file_path(folder.path().join(name))
                    .map_err(|()| anyhow!("the temporary folder's path is not absolute"))
            };
            let browser = Browser::launch(Launch::default()).await?;
            let mut tab =
                browser.open_tab(Rules { offline: true, ..Rules::new(address("0.html")?) }).await?;
            tab.set_hidden_fields(true);
            for (number, record) in missing.into_iter().enumerate() {
                let name = format!("{number}.html");
                let html = format!("<!doctype html><meta charset=utf-8>{}", record.html);
                fs_err::write(folder.path().join(&name), html)?;
                let seen = tab.perform(&[Action::Open { url: address(&name)? }.into()]).await?;
                fs_err::write(path(record), serde_json::to_vec(&seen.snapshot)?)?;
            }
            browser.close().await;
            anyhow::Ok(())
        })?;
    }
    let read = |record| {
        let path = path(record);
        serde_json::from_slice(&fs_err::read(&path)?)
            .with_context(|| format!("{} is no snapshot; delete it", path.display()))
    };
    records.iter().map(read).collect()
}
