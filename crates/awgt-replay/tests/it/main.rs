//! Oracles, sessions and replay, on simulated apps.

#![expect(clippy::unwrap_used, reason = "a test's helpers may panic too")]

mod ids;
mod investigation;
mod oracles;
mod session;

use awgt_dom::{Action, Outline, Step};
use awgt_testkit::SimulatedApp;

fn open(path: &str) -> Step {
    Action::Open { url: SimulatedApp::url(path) }.into()
}

/// `/path` opens, `id=text` fills, and `id` clicks.
fn step(page: Option<&Outline>, words: &str) -> Step {
    if words.starts_with('/') {
        return open(words);
    }
    let (id, text) = words.split_once('=').map_or((words, None), |(id, text)| (id, Some(text)));
    let page = page.unwrap();
    let (node, _) =
        page.snapshot().iter().find(|(_, node)| node.attribute("id") == Some(id)).unwrap();
    let target = page.locator(node);
    match text {
        Some(text) => Action::Fill { target, text: text.into() }.into(),
        None => Action::Click { target }.into(),
    }
}
