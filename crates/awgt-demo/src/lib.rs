//! Stockroom: a small inventory app with seeded bugs, and a way to score a run against them.
//!
//! ```
//! # #[tokio::main]
//! # async fn main() -> Result<(), awgt_demo::DemoError> {
//! let demo = awgt_demo::Demo::start().await?;
//! assert!(demo.url().starts_with("http://127.0.0.1:"));
//! println!("Sign in at {} as {} with {}", demo.url(), awgt_demo::USER, awgt_demo::PASSWORD);
//! # Ok(())
//! # }
//! ```

mod api;
mod app;
mod bugs;
mod score;
mod seed;
mod session;
mod site;
mod store;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::sync::oneshot;

use crate::app::{App, Health};
pub use crate::bugs::{BUGS, Bug};
pub use crate::score::Score;

/// The name to sign in with.
pub const USER: &str = "mara@example.com";

/// The password to sign in with.
pub const PASSWORD: &str = "tangerine-forklift-4821";

/// The running app. It stops when the last clone is dropped.
#[derive(Clone, Debug)]
pub struct Demo {
    address: SocketAddr,
    app: Arc<App>,
    _stop_on_drop: Arc<oneshot::Sender<()>>,
}

/// Why the app could not start, or a run could not be scored.
#[derive(Debug, thiserror::Error)]
pub enum DemoError {
    /// No loopback port could be opened.
    #[error("cannot serve the demo on 127.0.0.1 ({0}); check that local ports may be opened")]
    Listen(#[from] io::Error),
    /// The text is not a run's summary.
    #[error("cannot score the run ({0}); give the summary.json that `awgt demo` wrote")]
    Summary(#[from] serde_json::Error),
}

impl Demo {
    /// Serves the app with all its [`BUGS`] on a free loopback port.
    pub async fn start() -> Result<Self, DemoError> {
        Self::serve(Health::Buggy).await
    }

    /// Serves the same app with every bug fixed.
    pub async fn start_healthy() -> Result<Self, DemoError> {
        Self::serve(Health::Healthy).await
    }

    /// The address of the home page, with a slash at its end.
    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Puts the data back as it was at the start. Nobody is signed out.
    pub fn reset(&self) {
        *self.app.store() = seed::store();
    }

    /// All the data as text, to tell whether anything has changed.
    pub fn data(&self) -> String {
        format!("{:#?}", self.app.store())
    }

    async fn serve(health: Health) -> Result<Self, DemoError> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let address = listener.local_addr()?;
        let listener = listener.tap_io(|connection| {
            // A connection on which this fails still works, only more slowly.
            connection.set_nodelay(true).ok();
        });
        let app = Arc::new(App::new(health));
        let router = site::routes(health)
            .merge(session::routes())
            .nest("/api", api::routes(&app))
            .with_state(Arc::clone(&app));
        let (stop, stopped) = oneshot::channel();
        let server = axum::serve(listener, router).with_graceful_shutdown(async {
            stopped.await.ok();
        });
        tokio::spawn(server.into_future());
        Ok(Self { address, app, _stop_on_drop: Arc::new(stop) })
    }
}
