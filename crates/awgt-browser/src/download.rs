//! Loading scripts and source maps as DevTools does: by the browser, with the session's cookies.

use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use chromiumoxide::cdp::browser_protocol::io::{CloseParams, ReadParams};
use chromiumoxide::cdp::browser_protocol::network::{
    LoadNetworkResourceOptions, LoadNetworkResourceParams,
};
use url::Url;

use crate::cdp::Session;
use crate::monitor::App;

const LOAD_LIMIT: Duration = Duration::from_secs(10);
const LARGEST_FILE: usize = 200 << 20;
/// A larger answer would hold up a step's messages, which come the same way.
const PART_BYTES: i64 = 512 << 10;

/// Loads the app's own files through a page.
#[derive(Clone)]
pub(crate) struct Downloader {
    pub(crate) app: Arc<App>,
    pub(crate) page: Session,
    pub(crate) frame: String,
}

pub(crate) struct File {
    pub(crate) bytes: Vec<u8>,
    /// Its `SourceMap` header.
    pub(crate) map_header: Option<String>,
}

impl Downloader {
    pub(crate) async fn source_map_at(&self, script: &Url) -> Option<String> {
        let File { bytes, map_header } = self.download(script).await?;
        self.source_map(script, &String::from_utf8_lossy(&bytes), map_header.as_deref()).await
    }

    pub(crate) async fn source_map(
        &self,
        script: &Url,
        text: &str,
        header: Option<&str>,
    ) -> Option<String> {
        let address = header.or_else(|| map_address(text))?;
        if address.starts_with("data:") {
            return content_of(address);
        }
        String::from_utf8(self.download(&script.join(address).ok()?).await?.bytes).ok()
    }

    pub(crate) async fn download(&self, url: &Url) -> Option<File> {
        if !self.app.scope.lock().owns(url) {
            return None;
        }
        let page = &self.page;
        let request = LoadNetworkResourceParams {
            frame_id: Some(self.frame.clone().into()),
            ..LoadNetworkResourceParams::new(
                url.as_str(),
                LoadNetworkResourceOptions::new(false, true),
            )
        };
        let resource =
            tokio::time::timeout(LOAD_LIMIT, page.call(request)).await.ok()?.ok()?.resource;
        let stream = resource.stream?;
        let mut bytes = Vec::new();
        while bytes.len() < LARGEST_FILE {
            let read = ReadParams { size: Some(PART_BYTES), ..ReadParams::new(stream.clone()) };
            let part = page.call(read).await.ok()?;
            if part.base64_encoded == Some(true) {
                BASE64_STANDARD.decode_vec(part.data, &mut bytes).ok()?;
            } else {
                bytes.extend(part.data.into_bytes());
            }
            if part.eof {
                break;
            }
        }
        page.post(CloseParams::new(stream));

        let headers = resource.headers.as_ref().and_then(|headers| headers.inner().as_object());
        let header =
            headers.into_iter().flatten().find(|(name, _)| name.eq_ignore_ascii_case("sourcemap"));
        let map_header = header.and_then(|(_, value)| value.as_str()).map(str::to_owned);
        Some(File { bytes, map_header })
    }
}

/// The source map that a script holds in a comment.
pub(crate) fn inline_map(script: &str) -> Option<String> {
    content_of(map_address(script)?)
}

fn map_address(script: &str) -> Option<&str> {
    let address = script.rsplit_once("sourceMappingURL=")?.1.split_whitespace().next()?;
    // Otherwise it is part of code that writes such comments, as a style loader does.
    (!address.contains(['"', '\'', '`'])).then_some(address)
}

fn content_of(address: &str) -> Option<String> {
    let (_, encoded) = address.strip_prefix("data:")?.split_once(";base64,")?;
    String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()
}
