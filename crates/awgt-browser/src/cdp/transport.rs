//! The two ways to a browser: a pair of pipes, and a WebSocket.

use std::future::ready;

use futures::{SinkExt, StreamExt};
use tokio::sync::mpsc;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message};

use super::Session;

impl Session {
    /// Over `--remote-debugging-pipe`, where a NUL ends each message.
    #[cfg(unix)]
    pub(crate) fn over_pipes(
        mut to_browser: tokio::net::unix::pipe::Sender,
        from_browser: tokio::net::unix::pipe::Receiver,
    ) -> Self {
        use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

        let (outgoing, mut queue) = mpsc::unbounded_channel::<String>();
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, 64).await > 0 {
                batch.push(String::new());
                if to_browser.write_all(batch.join("\0").as_bytes()).await.is_err() {
                    break;
                }
                batch.clear();
            }
        });
        let messages = BufReader::with_capacity(1 << 16, from_browser).split(0);
        let incoming = futures::stream::unfold(messages, |mut messages| async {
            Some((messages.next_segment().await.ok()??, messages))
        });
        Self::start(outgoing, incoming)
    }

    pub(crate) async fn over_websocket(address: &str) -> Result<Self, tungstenite::Error> {
        let unlimited = WebSocketConfig::default().max_message_size(None).max_frame_size(None);
        // With Nagle's algorithm, a command sent while another is open waits for a delayed ACK.
        let no_delay = true;
        let (socket, _) =
            tokio_tungstenite::connect_async_with_config(address, Some(unlimited), no_delay)
                .await?;
        let (mut sink, stream) = socket.split();

        let (outgoing, mut queue) = mpsc::unbounded_channel::<String>();
        tokio::spawn(async move {
            while let Some(text) = queue.recv().await {
                if sink.send(Message::text(text)).await.is_err() {
                    break;
                }
            }
            let _ = sink.close().await;
        });
        let incoming = stream.take_while(|message| ready(message.is_ok())).filter_map(|message| {
            ready(message.ok().filter(Message::is_text).map(|text| text.into_data().into()))
        });
        Ok(Self::start(outgoing, incoming))
    }
}
