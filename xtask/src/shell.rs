//! Runs programs in the repository's root, and says so.

use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};

pub(crate) fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

pub(crate) fn say(message: &str) {
    eprintln!("==> {message}");
}

/// A command from words that spaces separate. Add an argument that may hold a space with `arg`.
pub(crate) fn command(line: &str) -> Result<Command> {
    let mut words = line.split_whitespace();
    let name = words.next().unwrap_or_default();
    // `Command` alone would not find `npm.cmd` on Windows.
    let program = which::which(name).ok();
    let program = program.with_context(|| format!("`{name}` is not on PATH; install it first"))?;
    let mut command = Command::new(program);
    command.args(words).current_dir(root());
    // `cargo run` sets these for xtask. Build scripts that watch them would otherwise run again
    // whenever a build by hand follows a build from here.
    for (variable, _) in std::env::vars_os() {
        let name = variable.to_string_lossy();
        if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&variable);
        }
    }
    Ok(command)
}

pub(crate) fn run(command: &mut Command) -> Result<()> {
    let ending = status(command)?;
    ensure!(ending.success(), "`{}` failed ({ending}); its message is above", words(command));
    Ok(())
}

pub(crate) fn status(command: &mut Command) -> Result<ExitStatus> {
    say(&words(command));
    command.status().with_context(|| format!("cannot start `{}`", words(command)))
}

/// Runs a command quietly.
pub(crate) fn succeeds(line: &str) -> bool {
    command(line).is_ok_and(|mut command| {
        let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
        status.is_ok_and(|status| status.success())
    })
}

/// What a command prints, if it succeeds.
pub(crate) fn output(line: &str) -> Option<String> {
    let output = command(line).ok()?.output().ok().filter(|output| output.status.success())?;
    String::from_utf8(output.stdout).ok()
}

fn words(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_stem().into_iter();
    let words: Vec<_> = program.chain(command.get_args()).map(|it| it.to_string_lossy()).collect();
    words.join(" ")
}
