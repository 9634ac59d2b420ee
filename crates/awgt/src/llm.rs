//! The flags that let a command use a language model. Doc comments on them are the text of `--help`.

use std::num::NonZeroU8;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use awgt_llm::{Client, Config, SecretString};
use clap::builder::NonEmptyStringValueParser;
use clap::{Args, value_parser};
use url::Url;

use crate::{cli, terminal};

const OPENAI_URL: &str = "https://api.openai.com/v1";
const OPENAI_KEY: &str = "OPENAI_API_KEY";

#[derive(Debug, Args)]
#[command(next_help_heading = "Language model")]
pub(crate) struct LlmFlags {
    /// Use this model; without it, nothing is sent to one
    #[arg(id = "llm", long, value_name = "MODEL", value_parser = NonEmptyStringValueParser::new())]
    model: Option<String>,
    /// The model's OpenAI-compatible server, such as localhost:11434/v1
    // A string, since clap quotes a value that it cannot parse, and an address may hold a secret.
    #[arg(long, value_name = "URL", default_value = OPENAI_URL)]
    llm_url: String,
    /// The variable that holds the server's key [default: OPENAI_API_KEY, for api.openai.com only]
    #[expect(clippy::doc_markdown, reason = "backticks would show in `--help`")]
    #[arg(long, value_name = "VAR")]
    llm_key_env: Option<String>,
    /// Ask nothing more once this many tokens are used
    #[arg(long, value_name = "TOKENS", default_value_t = 1_000_000)]
    llm_budget: u64,
    /// The most tokens in one reply, reasoning included
    #[arg(long, value_name = "TOKENS", default_value_t = Config::ANSWER_TOKENS)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    llm_answer_tokens: u32,
    /// How long one request may take
    #[arg(long, value_name = "DURATION", default_value = "2m", value_parser = cli::duration)]
    llm_timeout: Duration,
    /// How many requests may be under way at once
    #[arg(long, value_name = "N", default_value_t = Config::CONCURRENCY)]
    llm_concurrency: NonZeroU8,
    /// Keep replies in this folder [default: awgt/llm in your cache folder]
    #[arg(long, value_name = "DIR")]
    llm_cache: Option<PathBuf>,
    /// Neither read nor keep replies
    #[arg(long, conflicts_with = "llm_cache")]
    llm_no_cache: bool,
}

impl LlmFlags {
    /// The client that the flags describe, or `None` without `--llm`.
    pub(crate) fn client(&self) -> Result<Option<Client>> {
        let typed: Vec<_> = std::env::args_os().filter_map(|it| it.into_string().ok()).collect();
        let config = self.config(&typed, |name| std::env::var(name).ok())?;
        Ok(config.map(Client::new).transpose()?)
    }

    fn config(
        &self,
        typed: &[String],
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Option<Config>> {
        let Some(model) = &self.model else { return Ok(None) };
        let base_url = cli::address(&self.llm_url).context("--llm-url")?;
        ensure!(
            base_url.username().is_empty() && base_url.password().is_none(),
            "--llm-url holds a user or password; name the key's variable with --llm-key-env"
        );
        let usual_cache = || Some(dirs::cache_dir()?.join("awgt").join("llm"));
        Ok(Some(Config {
            api_key: self.key_variable(&base_url, typed).map(|it| key(it, variable)).transpose()?,
            cache: self.llm_cache.clone().or_else(usual_cache).filter(|_| !self.llm_no_cache),
            budget: Some(self.llm_budget),
            answer_tokens: self.llm_answer_tokens,
            timeout: self.llm_timeout,
            concurrency: self.llm_concurrency,
            model: model.clone(),
            base_url,
        }))
    }

    /// A key goes only to the server that it was named for.
    fn key_variable(&self, server: &Url, typed: &[String]) -> Option<&str> {
        let is_typed = |flag| typed.iter().any(|it| it.split('=').next() == Some(flag));
        let mut named = self.llm_key_env.as_deref();
        if is_typed("--llm-url") && !is_typed("--llm-key-env") && named.take().is_some() {
            terminal::note(
                "a file's `llm-key-env` holds only for its own `llm-url`; \
                 pass --llm-key-env to use it here",
            );
        }
        let is_openai = Url::parse(OPENAI_URL).is_ok_and(|it| it.origin() == server.origin());
        named.or(is_openai.then_some(OPENAI_KEY))
    }
}

/// Tokens cost the same when the command then fails.
pub(crate) fn note_usage(model: Option<&Client>, has_succeeded: bool) {
    if let Some(usage) = model.map(Client::usage)
        && (has_succeeded || usage.requests > 0)
    {
        terminal::note(&format!("model usage: {usage}"));
    }
}

fn key(name: &str, variable: impl Fn(&str) -> Option<String>) -> Result<SecretString> {
    let key = variable(name).filter(|key| !key.trim().is_empty());
    // The name is not quoted: it may be the key itself, given by mistake.
    let key = key.context(match name {
        OPENAI_KEY => "OPENAI_API_KEY is not set; set it, or name another server with --llm-url",
        _ => "the variable that --llm-key-env names is not set; give its name, not the key",
    })?;
    Ok(key.trim().into())
}

#[cfg(test)]
mod tests {
    use awgt_llm::ExposeSecret;
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        llm: LlmFlags,
    }

    /// Only settings are made here. No client is, so nothing is sent.
    fn config(typed: &str, from_file: &str) -> Result<Option<Config>> {
        let typed: Vec<_> = typed.split_whitespace().map(str::to_owned).collect();
        let words = typed.iter().map(String::as_str).chain(from_file.split_whitespace());
        let flags = Command::try_parse_from(std::iter::once("awgt").chain(words))?.llm;
        flags.config(&typed, |name| name.ends_with("_KEY").then(|| format!("in {name}\n")))
    }

    #[test]
    fn there_is_no_model_unless_one_is_named() {
        assert!(config("--llm-url localhost:1/v1 --llm-key-env MY_KEY", "").unwrap().is_none());
    }

    #[test]
    fn a_key_goes_only_to_the_server_that_it_is_meant_for() {
        let file = "--llm-key-env=WORK_KEY";
        for (typed, from_file, key) in [
            ("", "", Some("in OPENAI_API_KEY")),
            ("--llm-url api.openai.com/v1", "", Some("in OPENAI_API_KEY")),
            ("--llm-url http://api.openai.com/v1", "", None),
            ("--llm-url api.openai.com.example.com/v1", "", None),
            ("--llm-url localhost:8080/v1", "", None),
            ("--llm-url example.com --llm-key-env MY_KEY", "", Some("in MY_KEY")),
            ("", "--llm-url=example.com --llm-key-env=WORK_KEY", Some("in WORK_KEY")),
            ("--llm-url=example.org", file, None),
        ] {
            let config = config(&format!("--llm m {typed}"), from_file).unwrap().unwrap();
            assert_eq!(config.api_key.as_ref().map(ExposeSecret::expose_secret), key, "{typed}");
        }
    }

    #[test]
    fn a_secret_in_the_wrong_place_is_not_repeated() {
        for typed in ["--llm-key-env sk-secret", "--llm-url https://me:sk-secret@example.com"] {
            let error = config(&format!("--llm m {typed}"), "").unwrap_err();
            assert!(!format!("{error:?}").contains("sk-secret"));
        }
    }
}
