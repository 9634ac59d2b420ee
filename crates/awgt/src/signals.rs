//! Ctrl-C and SIGTERM.

use std::io;

use anyhow::{Context, Result};
use tokio_util::sync::CancellationToken;

/// The user's requests to stop.
#[derive(Clone)]
pub(crate) struct Interrupts {
    /// Cancelled by the first signal: finish the step at hand.
    pub stop: CancellationToken,
    /// Cancelled by the second: drop it.
    pub abort: CancellationToken,
}

impl Interrupts {
    /// Takes over the signals, so that they no longer end the process.
    pub(crate) fn listen() -> io::Result<Self> {
        #[cfg(unix)]
        let (mut interrupt, mut terminate) = {
            use tokio::signal::unix::{SignalKind, signal};
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
        };
        #[cfg(windows)]
        let (mut interrupt, mut terminate) =
            (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_break()?);

        let (stop, abort) = (CancellationToken::new(), CancellationToken::new());
        let tokens = [stop.clone(), abort.clone()];
        tokio::spawn(async move {
            for token in tokens {
                tokio::select! {
                    _ = interrupt.recv() => token.cancel(),
                    _ = terminate.recv() => token.cancel(),
                }
            }
        });
        Ok(Self { stop, abort })
    }

    /// For work that has no results to keep: the first signal ends it with an error.
    pub(crate) async fn unless_stopped<T>(
        &self,
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        self.stop.run_until_cancelled(Box::pin(work)).await.context("interrupted")?
    }
}
