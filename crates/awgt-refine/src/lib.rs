#![doc = include_str!("../README.md")]

mod batch;
mod check;
mod code;
mod element;
mod outcome;

use std::io;
use std::path::Path;

use awgt_graph::Graph;
use awgt_llm::{Client, LlmError};
use futures::future::try_join_all;

use batch::Verdict;
use code::Code;
use element::Element;
pub use outcome::{Fallback, Outcome};

const BATCH: usize = 30;

/// A graph after stage II.
#[derive(Clone, Debug)]
pub struct Refined {
    /// The same edges in the same order. Only selectors and conditions differ.
    pub graph: Graph,
    /// What the model changed, and where it could not help.
    pub outcome: Outcome,
}

/// Why a graph was not refined at all.
#[derive(Debug, thiserror::Error)]
pub enum RefineError {
    /// The project's folder is not there.
    #[error("a model needs the project's source: {0}")]
    Source(#[from] io::Error),
    /// The model cannot be used: a wrong key, say, or no server.
    #[error(transparent)]
    Model(#[from] LlmError),
}

/// Asks the model about every element in `graph`, whose files are relative to `source_root`.
pub async fn refine(
    mut graph: Graph,
    source_root: &Path,
    client: &Client,
) -> Result<Refined, RefineError> {
    let root = fs_err::canonicalize(source_root)?;
    let files = element::by_file(&graph.edges);
    let asked = files.iter().map(|(file, elements)| refine_file(&root, file, elements, client));
    let verdicts = try_join_all(asked).await?;

    let mut outcome = Outcome::default();
    for (element, verdict) in files.values().flatten().zip(verdicts.into_iter().flatten()) {
        outcome.asked += element.edges.len();
        match verdict {
            Ok(change) => outcome.changed += element.apply(&change, &mut graph.edges),
            Err(reason) => outcome.fall_back(element, reason),
        }
    }
    Ok(Refined { graph, outcome })
}

/// One verdict for each element, in order.
async fn refine_file(
    root: &Path,
    file: &str,
    elements: &[Element],
    client: &Client,
) -> Result<Vec<Verdict>, LlmError> {
    let code = match Code::read(root, file) {
        Ok(code) if elements.iter().any(|element| element.is_built_by_script) => code,
        Ok(code) => code.without_script(),
        Err(error) => {
            return Ok(vec![Err(format!("the file is not read: {error}")); elements.len()]);
        }
    };
    let batches = elements.chunks(BATCH).map(|batch| batch::ask(client, &code, batch, elements));
    Ok(try_join_all(batches).await?.concat())
}
