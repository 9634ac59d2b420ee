//! Restoring the app's data between replays.

use std::io::{self, Read, Seek};
use std::process::Stdio;

use async_trait::async_trait;
use tokio::process::Command;

use crate::messages;

/// Puts the app's data back as it was when the run began.
#[async_trait]
pub trait Reset: Send + Sync {
    /// Returns when the app is ready for use again.
    async fn reset(&self) -> Result<(), ResetError>;
}

/// Why the data could not be restored.
#[derive(Debug, thiserror::Error)]
pub enum ResetError {
    /// The shell could not be started.
    #[error("cannot start the --reset command: {0}")]
    Start(#[from] io::Error),
    /// It ran and failed, for this reason.
    #[error("the --reset command failed ({0}); run it by hand to see why")]
    Failed(String),
}

/// A [`Reset`] that runs a command line in `sh`, or in `cmd` on Windows.
#[derive(Clone, Debug)]
pub struct ResetCommand(pub String);

impl ResetCommand {
    /// The command is not run until the first reset.
    pub fn new(command: impl Into<String>) -> Self {
        Self(command.into())
    }

    fn shell(&self) -> Command {
        #[cfg(windows)]
        let mut shell = Command::new("cmd");
        #[cfg(windows)]
        shell.arg("/C").raw_arg(&self.0);
        #[cfg(not(windows))]
        let mut shell = Command::new("sh");
        #[cfg(not(windows))]
        shell.arg("-c").arg(&self.0);
        shell
    }
}

#[async_trait]
impl Reset for ResetCommand {
    async fn reset(&self) -> Result<(), ResetError> {
        // A file and no pipe: the command may restart a server, which would hold a pipe open. Nor is
        // it killed when the run ends, which would leave the data half restored.
        let mut log = tempfile::tempfile()?;
        let mut shell = self.shell();
        shell.stdin(Stdio::null()).stdout(Stdio::null()).stderr(log.try_clone()?);
        let status = shell.status().await?;
        if status.success() {
            return Ok(());
        }
        let mut said = Vec::new();
        log.rewind()?;
        log.read_to_end(&mut said)?;
        Err(ResetError::Failed(match String::from_utf8_lossy(&said).trim().lines().next_back() {
            Some(line) => format!("{status}: {}", messages::one_line(line, 200)),
            None => status.to_string(),
        }))
    }
}
