//! One chat completion, in whichever form the server accepts.

use std::sync::atomic::{AtomicUsize, Ordering};

use async_openai::error::OpenAIError;
use async_openai::types::chat::{
    CreateChatCompletionRequest, ResponseFormat, ResponseFormatJsonSchema,
};
use serde::Deserialize;

use crate::question::Prompt;
use crate::transport::{self, Api};
use crate::usage::estimate;
use crate::{Config, LlmError};

/// Which optional parameters a request has. No server tells which it takes, except by refusing.
#[derive(Clone, Copy, Debug)]
enum Dialect {
    /// A schema, temperature 0 and `max_tokens`.
    Structured,
    /// Reasoning models refuse a temperature, and take `max_completion_tokens` only.
    Reasoning,
    /// No schema but the one in the prompt.
    Plain,
}

const DIALECTS: [Dialect; 3] = [Dialect::Structured, Dialect::Reasoning, Dialect::Plain];

pub(crate) struct Chat {
    api: Api,
    /// The index of the dialect that worked last.
    dialect: AtomicUsize,
}

pub(crate) struct Completion {
    pub text: String,
    pub input_tokens: u64,
    pub output_tokens: u64,
}

impl Chat {
    pub(crate) fn new(config: &Config) -> Result<Self, LlmError> {
        Ok(Self { api: transport::connect(config)?, dialect: AtomicUsize::new(0) })
    }

    pub(crate) async fn complete(
        &self,
        config: &Config,
        prompt: &Prompt,
    ) -> Result<Completion, LlmError> {
        let mut dialect = self.dialect.load(Ordering::Relaxed);
        let response: Response = loop {
            let request = request(config, prompt, DIALECTS[dialect]);
            let sent = self.api.chat().create_byot(request).await;
            match sent.map_err(|error| own_error(config, error)) {
                Err(LlmError::Refused { status: 400 | 422 | 501, .. })
                    if dialect + 1 < DIALECTS.len() =>
                {
                    dialect += 1;
                }
                sent => break sent?,
            }
        };
        self.dialect.store(dialect, Ordering::Relaxed);

        let choice = response.choices.into_iter().next();
        let text = choice.and_then(|choice| choice.message.content).unwrap_or_default();
        let counted = response.usage.unwrap_or_default();
        // Some servers that do not count say 0.
        let or_estimate = |count: Option<u64>, guess| count.filter(|&it| it > 0).unwrap_or(guess);
        Ok(Completion {
            input_tokens: or_estimate(counted.prompt_tokens, prompt.estimated_tokens),
            output_tokens: or_estimate(counted.completion_tokens, estimate(&text)),
            text,
        })
    }
}

#[expect(deprecated, reason = "`max_tokens` is the only limit that many servers know")]
fn request(config: &Config, prompt: &Prompt, dialect: Dialect) -> CreateChatCompletionRequest {
    let json_schema = ResponseFormatJsonSchema {
        name: "answer".to_owned(),
        description: None,
        schema: prompt.schema.clone(),
        strict: None,
    };
    let schema = Some(ResponseFormat::JsonSchema { json_schema });
    let limit = Some(config.answer_tokens);
    let (response_format, temperature, max_tokens, max_completion_tokens) = match dialect {
        Dialect::Structured => (schema, Some(0.0), limit, None),
        Dialect::Reasoning => (schema, None, None, limit),
        Dialect::Plain => (None, Some(0.0), limit, None),
    };
    CreateChatCompletionRequest {
        model: config.model.clone(),
        messages: prompt.messages.clone(),
        response_format,
        temperature,
        max_tokens,
        max_completion_tokens,
        ..Default::default()
    }
}

fn own_error(config: &Config, error: OpenAIError) -> LlmError {
    if let OpenAIError::Boxed(error) = error
        && let Ok(error) = error.downcast()
    {
        return *error;
    }
    LlmError::NotCompatible { server: config.server() }
}

/// What is read of a reply. The library's type demands fields that some servers leave out.
#[derive(Deserialize)]
struct Response {
    choices: Vec<Choice>,
    usage: Option<Counts>,
}

#[derive(Deserialize)]
struct Choice {
    message: Message,
}

#[derive(Deserialize)]
struct Message {
    content: Option<String>,
}

#[derive(Default, Deserialize)]
struct Counts {
    prompt_tokens: Option<u64>,
    completion_tokens: Option<u64>,
}
