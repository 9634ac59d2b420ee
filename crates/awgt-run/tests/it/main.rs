//! The run folder, through its public interface.

#![expect(clippy::unwrap_used, reason = "a test's helpers may panic too")]

mod coverage;
mod folder;
mod journal;
mod summary;

use std::path::Path;

use awgt_dom::{Action, Event};
use awgt_run::{Recorder, Settings, StepRecord};
use url::Url;

fn url(address: &str) -> Url {
    Url::parse("http://localhost:8000").unwrap().join(address).unwrap()
}

fn recorder(folder: &Path) -> Recorder {
    Recorder::create(folder, Settings::new(url("/"))).unwrap()
}

fn opening(path: &str, events: Vec<Event>) -> StepRecord {
    let steps = vec![Action::Open { url: url(path) }.into()];
    StepRecord {
        at_ms: 1118,
        steps,
        url: url(path),
        page: path.into(),
        state: 0,
        events,
        screenshot: None,
    }
}
