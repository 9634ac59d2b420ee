//! The flags of `awgt graph`. Doc comments here are the text of `--help`.

use std::path::PathBuf;

use clap::Args;

use crate::llm::LlmFlags;

#[derive(Debug, Args)]
pub(crate) struct GraphFlags {
    /// A Vue project's folder, or a graph saved with --format json
    pub source: PathBuf,
    /// Print what changed since this saved graph, or this other folder
    #[arg(long, value_name = "OLD.json")]
    pub compare: Option<PathBuf>,
    /// Drop the edges between pages of different roles, which are otherwise only marked
    #[arg(long)]
    pub drop_cross_group: bool,
    #[command(flatten)]
    pub llm: LlmFlags,
}
