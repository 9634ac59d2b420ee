//! Asking until an answer passes its check.

use std::fmt;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::sync::Semaphore;

use crate::cache::Cache;
use crate::chat::Chat;
use crate::question::{self, Prompt};
use crate::usage::Meter;
use crate::{Config, LlmError, Question, Usage};

const TRIES: usize = 3;

/// One model on one server. Share it by reference: its limits hold for all questions together.
pub struct Client {
    config: Config,
    chat: Chat,
    cache: Option<Cache>,
    meter: Meter,
    slots: Semaphore,
}

impl Client {
    /// Makes the cache folder, and sends nothing.
    pub fn new(config: Config) -> Result<Self, LlmError> {
        Ok(Self {
            chat: Chat::new(&config)?,
            cache: config.cache.as_deref().map(Cache::open).transpose().map_err(LlmError::Cache)?,
            meter: Meter::default(),
            slots: Semaphore::new(config.concurrency.get().into()),
            config,
        })
    }

    /// Asks for a `T`, and returns what `check` makes of it. Pass `Ok` to take any `T`.
    ///
    /// The model is shown why its reply did not parse, or the text with which `check` turned it
    /// down, and has three tries. `T` must be a struct: some servers take no other schema. Its
    /// doc comments are part of the schema, so the model reads them.
    pub async fn ask<T: DeserializeOwned + JsonSchema, U>(
        &self,
        question: &Question,
        mut check: impl FnMut(T) -> Result<U, String>,
    ) -> Result<U, LlmError> {
        let mut prompt = Prompt::new::<T>(question);
        let mut problem = String::new();
        for _ in 0..TRIES {
            let reply = self.reply(&prompt).await?;
            problem = match question::parse(&reply).and_then(&mut check) {
                Ok(answer) => return Ok(answer),
                Err(problem) => problem,
            };
            tracing::debug!(?problem, "the model's answer was turned down");
            prompt.reflect(&reply, &problem);
        }
        Err(LlmError::NoValidAnswer(problem))
    }

    /// What has been used so far.
    pub fn usage(&self) -> Usage {
        self.meter.usage()
    }

    /// Bad replies are cached too, so that a second run takes the same course and costs nothing.
    async fn reply(&self, prompt: &Prompt) -> Result<String, LlmError> {
        let Config { base_url, model, answer_tokens, budget, .. } = &self.config;
        let request = || json!([base_url, model, answer_tokens, prompt.messages]).to_string();
        let entry = self.cache.as_ref().map(|cache| cache.entry(&request()));
        if let Some(reply) = entry.as_ref().and_then(crate::cache::Entry::read) {
            self.meter.count_cached();
            return Ok(reply);
        }

        // Only a closed semaphore fails, and this one is never closed.
        let _slot = self.slots.acquire().await;
        let _reserved = self.meter.reserve(prompt.estimated_tokens, *budget)?;
        let completion = self.chat.complete(&self.config, prompt).await?;
        self.meter.count_request(completion.input_tokens, completion.output_tokens);

        if let Some(Err(error)) = entry.map(|entry| entry.write(&completion.text)) {
            tracing::warn!("the model's reply is not cached: {error}");
        }
        Ok(completion.text)
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client")
            .field("model", &self.config.model)
            .field("server", &self.config.server())
            .finish_non_exhaustive()
    }
}
