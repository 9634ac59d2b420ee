//! Loading a script's source map as DevTools does: by the browser, with the session's cookies.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use chromiumoxide::cdp::browser_protocol::io::{CloseParams, ReadParams};
use chromiumoxide::cdp::browser_protocol::network::{
    LoadNetworkResourceOptions, LoadNetworkResourceParams,
};
use url::Url;

use super::Tab;

const LOAD_LIMIT: Duration = Duration::from_secs(10);
const LARGEST_FILE: usize = 200 << 20;

impl Tab {
    pub(super) async fn load_source_map(&self, script: &Url) -> Option<String> {
        let script = self.unredacted(script);
        let (source, header) = self.download(&script).await?;
        let comment = source
            .rsplit_once("sourceMappingURL=")
            .and_then(|(_, rest)| rest.split_whitespace().next());
        let address = header.as_deref().or(comment)?;
        if let Some((_, inline)) =
            address.strip_prefix("data:").and_then(|data| data.split_once(";base64,"))
        {
            return String::from_utf8(BASE64_STANDARD.decode(inline).ok()?).ok();
        }
        Some(self.download(&script.join(address).ok()?).await?.0)
    }

    /// The text of one of the app's own files, and its `SourceMap` header.
    async fn download(&self, url: &Url) -> Option<(String, Option<String>)> {
        if !self.app.scope.lock().owns(url) {
            return None;
        }
        let page = &self.context.page;
        let request = LoadNetworkResourceParams {
            frame_id: Some(self.context.monitor.state().targets.main_frame.clone().into()),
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
            let part = page.call(ReadParams::new(stream.clone())).await.ok()?;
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
        let header = header.and_then(|(_, value)| value.as_str()).map(str::to_owned);
        Some((String::from_utf8_lossy(&bytes).into_owned(), header))
    }
}
