//! From what the user names as a source to a finished graph.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use awgt_graph::Graph;
use awgt_llm::Client;
use awgt_normalize::{Options, normalize};
use tokio::sync::oneshot;

use crate::terminal;

/// As much as a main thread has. Parsers recurse as deep as the code nests.
const STACK_BYTES: usize = 8 << 20;

/// The graph of a project's folder, refined if there is a `model`, or the one saved in a file.
pub(crate) async fn load_graph(
    source: &Path,
    options: Options,
    model: Option<&Client>,
) -> Result<Graph> {
    let name = source.display();
    ensure!(source.exists(), "{name} does not exist; name a project's folder or a saved graph");
    if !source.is_dir() {
        ensure!(
            model.is_none(),
            "--llm needs the source, and {name} is a file; name the project's folder"
        );
        let text = fs_err::read_to_string(source).context("cannot read a saved graph")?;
        let saved = Graph::from_json(&text).with_context(|| name.to_string())?;
        // It was normalized when it was saved, and a later release's rules should not change it.
        return Ok(if options == Options::default() { saved } else { normalize(saved, options) });
    }

    let mut graph = extract(source).await?;
    if let Some(model) = model {
        let refined = awgt_refine::refine(graph, source, model).await?;
        terminal::note(&refined.outcome.to_string());
        graph = refined.graph;
    }
    Ok(normalize(graph, options))
}

/// Extracts on a thread that nothing joins, so that Ctrl-C need not wait for a huge folder.
async fn extract(folder: &Path) -> Result<Graph> {
    let (sender, extracted) = oneshot::channel();
    let folder = folder.to_owned();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(move || drop(sender.send(awgt_extract::extract(&folder))))?;
    Ok(extracted.await.context("reading the source failed")??)
}
