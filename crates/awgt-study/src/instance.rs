//! An app for the length of one cell: started, waited for, reset and stopped.

use std::io::{self, Read, Seek, SeekFrom};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

use tempfile::NamedTempFile;
use tokio::net::TcpStream;
use tokio::process::Child;
use tokio::time::{sleep, timeout};
use url::Url;

use crate::cell::with_port;
use crate::group::{Group, shell};
use crate::plan::App;

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// How long an app has to end, or to accept a connection.
const PATIENCE: Duration = Duration::from_secs(5);

/// Why the app is of no use to this cell.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Trouble {
    #[error("cannot run the app's commands: {0}")]
    Shell(#[from] io::Error),
    #[error("another program has the app's port; end it, or use {{port}} in `url` and `start`")]
    PortTaken,
    #[error("the app's `{key}` command failed ({status}); run it by hand to see why")]
    Failed { key: &'static str, status: ExitStatus },
    #[error(
        "the app was not ready after {0:?}; check its `url` and commands, or raise `ready-timeout`"
    )]
    NotReady(Duration),
    #[error("the app died during the run")]
    Died,
}

/// A loopback port that nothing listens on at the moment.
pub(crate) fn free_port() -> io::Result<u16> {
    Ok(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port())
}

pub(crate) struct Instance<'a> {
    app: &'a App,
    url: &'a Url,
    folder: &'a Path,
    port: u16,
    /// What the commands print. It may hold secrets, so it has no name on disk.
    log: std::fs::File,
    /// Only an app that the study started is the study's to end.
    started: Option<(Group, Child)>,
}

impl<'a> Instance<'a> {
    pub(crate) fn new(app: &'a App, url: &'a Url, folder: &'a Path) -> Result<Self, Trouble> {
        let port = url.port_or_known_default().unwrap_or_default();
        let log = tempfile::Builder::new().append(true).tempfile().map(NamedTempFile::into_file)?;
        Ok(Self { app, url, folder, port, log, started: None })
    }

    /// Returns when the app is ready and has its first data. Call [`stop`](Self::stop) either way.
    pub(crate) async fn prepare(&mut self) -> Result<(), Trouble> {
        let commands = &self.app.commands;
        if let Some(start) = &commands.start {
            // Otherwise the run would explore whatever is there, with whatever data it has.
            timeout(PATIENCE, self.until_silent()).await.map_err(|_| Trouble::PortTaken)?;
            let stop = with_port(commands.stop.as_deref().unwrap_or_default(), self.port);
            let group = Group::new(&stop, self.folder)?;
            let child = group.spawn(&mut self.command(start)?)?;
            self.started = Some((group, child));
        }
        let limit = self.app.ready_timeout;
        let preparing = async {
            self.until_ready().await?;
            let Some(reset) = &commands.reset else { return Ok(()) };
            let status = self.run(reset).await?;
            if status.success() { Ok(()) } else { Err(Trouble::Failed { key: "reset", status }) }
        };
        timeout(limit, preparing).await.map_err(|_| Trouble::NotReady(limit))?
    }

    async fn until_ready(&mut self) -> Result<(), Trouble> {
        loop {
            // A command that ends well may have left the app running, as `docker compose up -d` does.
            if let Some((_, child)) = &mut self.started
                && let Some(status) = child.try_wait()?.filter(|status| !status.success())
            {
                return Err(Trouble::Failed { key: "start", status });
            }
            if self.answers().await {
                let Some(ready) = &self.app.commands.ready else { return Ok(()) };
                if self.run(ready).await?.success() {
                    return Ok(());
                }
            }
            sleep(BETWEEN_LOOKS).await;
        }
    }

    /// Whether the app's port accepts a connection.
    pub(crate) async fn answers(&self) -> bool {
        let address = format!("{}:{}", self.url.host_str().unwrap_or_default(), self.port);
        matches!(timeout(PATIENCE, TcpStream::connect(address)).await, Ok(Ok(_)))
    }

    async fn until_silent(&self) {
        while self.answers().await {
            sleep(BETWEEN_LOOKS).await;
        }
    }

    /// Ends the app, if the study started it: by its `stop` command, then by asking, then by force.
    pub(crate) async fn stop(mut self) {
        if let (Some(stop), Some(_)) = (&self.app.commands.stop, &self.started) {
            // If it fails and the app lives on, the next cell finds the port taken and says so.
            let _ = timeout(self.app.ready_timeout, self.run(stop)).await;
        }
        let Some((group, mut child)) = self.started.take() else { return };
        if group.terminate() {
            let _ =
                timeout(PATIENCE, async { tokio::join!(child.wait(), self.until_silent()) }).await;
        }
        group.kill().await;
    }

    /// The last line that the app's commands printed.
    pub(crate) fn last_words(&mut self) -> Option<String> {
        let length = self.log.metadata().ok()?.len();
        self.log.seek(SeekFrom::Start(length.saturating_sub(400))).ok()?;
        let mut tail = Vec::new();
        (&self.log).take(400).read_to_end(&mut tail).ok()?;
        String::from_utf8_lossy(&tail).trim().lines().next_back().map(str::to_owned)
    }

    async fn run(&self, line: &str) -> io::Result<ExitStatus> {
        let mut command = self.command(line)?;
        let mut child = match &self.started {
            Some((group, _)) => group.spawn(&mut command)?,
            None => command.spawn()?,
        };
        child.wait().await
    }

    fn command(&self, line: &str) -> io::Result<tokio::process::Command> {
        let mut command = shell(&with_port(line, self.port), self.folder);
        command.stdout(self.log.try_clone()?).stderr(self.log.try_clone()?);
        Ok(command)
    }
}
