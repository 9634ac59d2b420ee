//! `awgt graph`.

use anyhow::{Result, ensure};
use awgt_llm::Client;
use awgt_normalize::Options;

use super::{Invocation, Verdict};
use crate::cli::{Format, GraphFlags};
use crate::llm;
use crate::load_graph::load_graph;
use crate::terminal::{self, ChangeReport, GraphReport};

pub(crate) async fn graph(flags: GraphFlags, invocation: &Invocation) -> Result<Verdict> {
    let model = flags.llm.client()?;
    let printing = print(&flags, invocation.format, model.as_ref());
    let printed = invocation.interrupts.unless_stopped(printing).await;
    llm::note_usage(model.as_ref(), printed.is_ok());
    printed.map(|()| Verdict::Clean)
}

async fn print(flags: &GraphFlags, format: Format, model: Option<&Client>) -> Result<()> {
    let options = Options { drop_cross_group: flags.drop_cross_group };
    if let Some(old) = &flags.compare {
        ensure!(!format.is_drawing(), "--compare draws nothing; use --format text or json");
        let old = load_graph(old, options, None).await?;
        let report = ChangeReport::new(&load_graph(&flags.source, options, model).await?, &old);
        return terminal::result(format, &report, &report);
    }

    let graph = load_graph(&flags.source, options, model).await?;
    let report = GraphReport(&graph);
    match format {
        Format::Text | Format::Json => terminal::result(format, &report, &graph.document()),
        Format::Dot => terminal::print(&graph.to_dot()),
        Format::Mermaid => terminal::print(&graph.to_mermaid()),
    }?;
    // Whoever sends the output to a file should still hear that it may be incomplete.
    if format != Format::Text && !graph.diagnostics.is_empty() {
        let count = graph.diagnostics.len();
        terminal::note(&format!("parts of the source were not read ({count}); see --format text"));
    }
    Ok(())
}
