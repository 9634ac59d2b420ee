//! The browser's process: starting it, and making sure that it ends.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::sync::watch;

use crate::BrowserError;
use crate::cdp::Session;

/// Each flag turns off something that costs time, calls home, or waits for a person.
const FLAGS: &[&str] = &[
    "--disable-back-forward-cache",
    "--disable-background-networking",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-breakpad",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-dev-shm-usage",
    "--disable-domain-reliability",
    "--disable-extensions",
    "--disable-features=AutofillServerCommunication,HttpsUpgrades,MediaRouter,OptimizationHints,\
     PaintHolding,Prerender2,RenderDocument,Translate",
    "--disable-hang-monitor",
    "--disable-ipc-flooding-protection",
    "--disable-popup-blocking",
    "--disable-prompt-on-repost",
    "--disable-renderer-backgrounding",
    "--disable-search-engine-choice-screen",
    "--disable-smooth-scrolling",
    "--disable-sync",
    "--allow-pre-commit-input",
    "--enable-automation",
    "--force-color-profile=srgb",
    "--mute-audio",
    "--no-default-browser-check",
    "--no-first-run",
    "--password-store=basic",
    "--use-mock-keychain",
];

const HEADLESS_FLAGS: &[&str] = &[
    "--headless",
    "--hide-scrollbars",
    // With no mouse attached, `@media (hover: hover)` would not match.
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,\
     availablePointerTypes=4",
];

/// A running browser, which is killed with all its children when this is dropped.
pub(crate) struct Process {
    child: Child,
    /// The line of its standard error that best explains an early end.
    last_words: watch::Receiver<String>,
    _profile: TempDir,
}

impl Process {
    pub(crate) async fn start(path: &Path, headed: bool) -> Result<(Self, Session), BrowserError> {
        let profile =
            tempfile::Builder::new().prefix("awgt-").tempdir().map_err(BrowserError::Profile)?;
        let mut profile_flag = std::ffi::OsString::from("--user-data-dir=");
        profile_flag.push(profile.path());

        let mut command = Command::new(path);
        command.args(FLAGS).args(if headed { &[] } else { HEADLESS_FLAGS }).arg(profile_flag);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        command.kill_on_drop(true);
        Self::connect(command, profile).await.map_err(|error| BrowserError::Launch {
            path: path.to_owned(),
            reason: error.to_string(),
        })
    }

    /// Chromium exits when its pipe closes, so it cannot outlive even a killed awgt. And unlike a
    /// debugging port, a pipe is out of other users' reach.
    #[cfg(unix)]
    #[expect(clippy::unused_async, reason = "the other platforms' version waits")]
    async fn connect(mut command: Command, profile: TempDir) -> std::io::Result<(Self, Session)> {
        use command_fds::{CommandFdExt, FdMapping};
        use tokio::net::unix::pipe::pipe;

        // Chromium refuses to start its sandbox as root.
        if rustix::process::geteuid().is_root() {
            command.arg("--no-sandbox");
        }
        let (to_browser, its_input) = pipe()?;
        let (its_output, from_browser) = pipe()?;
        let pipes = vec![
            FdMapping { parent_fd: its_input.into_blocking_fd()?, child_fd: 3 },
            FdMapping { parent_fd: its_output.into_blocking_fd()?, child_fd: 4 },
        ];
        command.fd_mappings(pipes).map_err(std::io::Error::other)?;
        // In a group of its own, Ctrl-C does not reach it before the run has been wound up.
        command.arg("--remote-debugging-pipe").process_group(0);
        Ok((Self::spawn(command, profile)?, Session::over_pipes(to_browser, from_browser)))
    }

    #[cfg(not(unix))]
    async fn connect(mut command: Command, profile: TempDir) -> std::io::Result<(Self, Session)> {
        use std::io::Error;

        command.arg("--remote-debugging-port=0");
        let mut process = Self::spawn(command, profile)?;
        let announced = process.last_words.wait_for(|line| line.starts_with(LISTENING)).await;
        let address =
            announced.map_err(|_| Error::other("it exited"))?[LISTENING.len()..].to_owned();
        Ok((process, Session::over_websocket(&address).await.map_err(Error::other)?))
    }

    fn spawn(mut command: Command, profile: TempDir) -> std::io::Result<Self> {
        let mut child = command.arg("--no-startup-window").spawn()?;
        let (said, last_words) = watch::channel(String::new());
        if let Some(stderr) = child.stderr.take() {
            tokio::spawn(async move {
                let mut lines = BufReader::new(stderr).split(b'\n');
                // Not logged: the pages' console messages come this way, with their secrets.
                while let Ok(Some(line)) = lines.next_segment().await {
                    said.send_if_modified(|kept| {
                        let line = String::from_utf8_lossy(&line);
                        let is_final = kept.contains("FATAL") || kept.starts_with(LISTENING);
                        let replace = !is_final && !line.trim().is_empty();
                        if replace {
                            line.trim().clone_into(kept);
                        }
                        replace
                    });
                }
            });
        }
        Ok(Self { child, last_words, _profile: profile })
    }

    /// Why a browser that never answered did not.
    pub(crate) async fn explain_silence(&mut self) -> String {
        let end_of_output = self.last_words.wait_for(|_| false);
        let _ = tokio::time::timeout(Duration::from_millis(500), end_of_output).await;
        match self.last_words.borrow().as_str() {
            "" => "it does not answer as a browser does".to_owned(),
            words => words.chars().filter(|letter| !letter.is_control()).take(400).collect(),
        }
    }

    /// Ends the browser and waits for that, so that its profile can be removed.
    pub(crate) async fn end(mut self) {
        self.kill_group();
        let _ = self.child.kill().await;
    }

    /// The program is often a shell script, whose child would survive it.
    fn kill_group(&self) {
        #[cfg(unix)]
        if let Some(group) = self.child.id().and_then(|id| id.try_into().ok()) {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = Pid::from_raw(group).map(|group| kill_process_group(group, Signal::KILL));
        }
    }
}

const LISTENING: &str = "DevTools listening on ";

impl Drop for Process {
    fn drop(&mut self) {
        self.kill_group();
    }
}
