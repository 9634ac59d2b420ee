//! The flags that choose a strategy and set it up. Doc comments here are the text of `--help`.

use std::num::NonZeroUsize;
use std::sync::Arc;

use anyhow::Result;
use awgt_explore::{History, Llm, LlmOptions, Strategy, strategy_by_name};
use awgt_llm::Client;
use clap::{Args, ValueEnum};

#[derive(Debug, Args)]
#[command(next_help_heading = "Language model")]
pub(crate) struct LlmStrategyFlags {
    /// What `--strategy llm` tells the model of earlier steps
    #[arg(long = "llm-history", value_name = "KIND", default_value = "functionality")]
    #[arg(ignore_case = true)]
    history: HistoryKind,
    /// Of how many steps: a number, or all
    #[arg(long = "llm-history-length", value_name = "N", value_parser = length)]
    #[arg(default_value_t = LlmOptions::default().history_length)]
    history_length: usize,
    /// Show the model a page's text in place of its screenshot
    #[arg(long = "llm-text-only")]
    text_only: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum HistoryKind {
    None,
    Action,
    State,
    Functionality,
}

impl LlmStrategyFlags {
    /// The built-in strategy with this name.
    pub(crate) fn strategy(
        &self,
        name: &str,
        model: Option<&Arc<Client>>,
    ) -> Result<Box<dyn Strategy>> {
        let Some(model) = model.filter(|_| name.eq_ignore_ascii_case(Llm::NAME)) else {
            return Ok(strategy_by_name(name)?);
        };
        let options = LlmOptions {
            history: match self.history {
                HistoryKind::None => History::None,
                HistoryKind::Action => History::Action,
                HistoryKind::State => History::State,
                HistoryKind::Functionality => History::Functionality,
            },
            history_length: self.history_length,
            text_only: self.text_only,
        };
        Ok(Box::new(Llm::new(Arc::clone(model), options)))
    }
}

fn length(text: &str) -> Result<usize, &'static str> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(usize::MAX);
    }
    text.parse().map(NonZeroUsize::get).map_err(|_| "give a number from 1 up, or `all`")
}
