//! Getting the text and the source map of each script, in the background.

use std::sync::Arc;

use awgt_dom::Script;
use chromiumoxide::cdp::js_protocol::runtime::EvaluateParams;
use serde::Deserialize;
use tokio::sync::Mutex;
use tokio::task::{JoinSet, spawn_blocking};
use url::Url;

use super::identity::{Identity, Origin, key};
use crate::download::{Downloader, inline_map};

#[derive(Default)]
pub(super) struct Scripts {
    loading: JoinSet<Option<Vec<Script>>>,
    loaded: Vec<Script>,
    /// One download at a time leaves the server to the page.
    turn: Arc<Mutex<()>>,
}

impl Scripts {
    /// Starts to load a script, unless this tab or one of its forks has done that.
    pub(super) fn load(&mut self, script: &Identity, files: &Downloader) {
        let Identity { key, length, .. } = *script;
        if !files.app.scripts_asked_for.lock().insert(key) {
            return;
        }
        match &script.origin {
            Origin::Bundle => {}
            // A development server's libraries are in no figure.
            Origin::File(url) if is_library(url.path()) => {}
            Origin::File(url) => {
                let (url, files, turn) = (url.clone(), files.clone(), Arc::clone(&self.turn));
                self.loading.spawn(async move {
                    let _turn = turn.lock().await;
                    from_file(key, length, url, &files).await
                });
            }
            Origin::Inline => {
                self.loading.spawn(from_page(key, length, files));
            }
        }
    }

    pub(super) async fn next(&mut self) -> Option<Script> {
        while self.loaded.is_empty() {
            self.loaded = self.loading.join_next().await?.ok().flatten().unwrap_or_default();
        }
        self.loaded.pop()
    }
}

async fn from_file(key: u64, length: u32, mut url: Url, files: &Downloader) -> Option<Vec<Script>> {
    let file = files.download(&url).await?;
    let decoding = spawn_blocking(move || {
        let text = decode(file.bytes, length)?;
        let modules = evaluated_modules(&text);
        Some((text, modules))
    });
    let (text, modules) = decoding.await.ok()??;
    if let Some(modules) = modules {
        return Some(modules);
    }
    let map = files.source_map(&url, &text, file.map_header.as_deref()).await;
    files.app.redactor.lock().url(&mut url);
    Some(vec![Script { key, name: url.path().to_owned(), text, map }])
}

/// The page is asked now, since the next step may replace it.
fn from_page(
    key: u64,
    length: u32,
    files: &Downloader,
) -> impl Future<Output = Option<Vec<Script>>> + use<> {
    #[derive(Deserialize)]
    struct Answer {
        result: Text,
    }
    #[derive(Deserialize)]
    struct Text {
        value: String,
    }

    let search = format!("[...document.scripts].find(s => s.text.length === {length})?.text");
    let search = EvaluateParams { silent: Some(true), ..EvaluateParams::new(search) };
    let answer = files.page.call_as::<Answer, _>(search);
    async move {
        let text = answer.await.ok()?.result.value;
        let name = format!("inline-{:08x}.js", key >> 32);
        Some(vec![Script { key, name, map: inline_map(&text), text }])
    }
}

/// The text as the browser read it. `None` if the server has sent another one this time.
fn decode(bytes: Vec<u8>, length: u32) -> Option<String> {
    let text = String::from_utf8_lossy(&bytes);
    let text = text.strip_prefix('\u{feff}').unwrap_or(&text);
    if utf16_length(text) == Some(length) {
        return Some(text.to_owned());
    }
    // Without a charset, each byte is read as a character. Which one does not matter here.
    let one_each = |byte: u8| if byte.is_ascii() { char::from(byte) } else { '_' };
    (u32::try_from(bytes.len()) == Ok(length)).then(|| bytes.into_iter().map(one_each).collect())
}

fn utf16_length(text: &str) -> Option<u32> {
    text.encode_utf16().count().try_into().ok()
}

/// The app's modules, if this is a bundle that holds each in a string and passes that to `eval`.
fn evaluated_modules(bundle: &str) -> Option<Vec<Script>> {
    let module = |(at, call): (usize, &str)| {
        let argument = bundle[at + call.len()..].trim_start_matches("__webpack_require__.ts(");
        let text = String::deserialize(&mut serde_json::Deserializer::from_str(argument)).ok()?;
        let name = text.rsplit_once("//# sourceURL=")?.1.split_whitespace().next()?.to_owned();
        let key = key(&name, utf16_length(&text)?);
        name.starts_with("webpack").then_some(Script { key, name, text, map: None })
    };
    let mut modules = bundle.match_indices("eval(").filter_map(module).peekable();
    modules.peek()?;
    let own = modules.filter(|module| !module.name.rsplit('!').next().is_some_and(is_library));
    Some(own.map(|module| Script { map: inline_map(&module.text), ..module }).collect())
}

fn is_library(path: &str) -> bool {
    path.contains("/node_modules/")
}
