//! Shell commands, and making sure that what they start ends.

use std::io;
use std::path::Path;
use std::process::Stdio;

use tokio::process::{Child, Command};

/// A command line for `sh`, or for `cmd` on Windows, that is killed when its child is dropped.
pub(crate) fn shell(line: &str, folder: &Path) -> Command {
    let mut shell = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    #[cfg(windows)]
    shell.arg("/C").raw_arg(line);
    #[cfg(not(windows))]
    shell.arg("-c").arg(line);
    shell.current_dir(folder).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    shell.kill_on_drop(true);
    shell
}

/// A process group that cannot outlive this process, even if this one is killed.
///
/// Its leader waits for the end of its standard input, a pipe that only this process holds, and then
/// ends the group. While the leader lives, the group's id cannot pass to other processes.
#[cfg(unix)]
pub(crate) struct Group {
    leader: Child,
    id: rustix::process::Pid,
}

#[cfg(unix)]
impl Group {
    const WATCH: &str = r#"
        trap '' TERM
        read -r _
        (trap - TERM; eval "$1")
        kill -s TERM 0
        sleep 2
        kill -s KILL 0
    "#;

    /// The leader runs `last_command` first, if it is left to end the group.
    pub(crate) fn new(last_command: &str, folder: &Path) -> io::Result<Self> {
        let mut watch = shell(Self::WATCH, folder);
        watch.args(["awgt-study", last_command]);
        let leader = watch.stdin(Stdio::piped()).process_group(0).kill_on_drop(false).spawn()?;
        let id = leader.id().and_then(|id| rustix::process::Pid::from_raw(id.try_into().ok()?));
        Ok(Self { id: id.ok_or(io::ErrorKind::NotFound)?, leader })
    }

    pub(crate) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        command.process_group(self.id.as_raw_nonzero().get()).spawn()
    }

    /// Asks every process to end. Returns whether the system has such a request.
    pub(crate) fn terminate(&self) -> bool {
        rustix::process::kill_process_group(self.id, rustix::process::Signal::TERM).is_ok()
    }

    pub(crate) async fn kill(mut self) {
        // These fail only if the group is gone already.
        let _ = rustix::process::kill_process_group(self.id, rustix::process::Signal::KILL);
        let _ = self.leader.wait().await;
    }
}

/// Without process groups only the shell itself is killed, and the rest is up to `stop`.
#[cfg(not(unix))]
pub(crate) struct Group;

#[cfg(not(unix))]
#[expect(
    clippy::unused_self,
    clippy::unused_async,
    clippy::unnecessary_wraps,
    reason = "as on Unix"
)]
impl Group {
    pub(crate) fn new(_last_command: &str, _folder: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    pub(crate) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub(crate) fn terminate(&self) -> bool {
        false
    }

    pub(crate) async fn kill(self) {}
}
