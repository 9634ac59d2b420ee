//! Installs Debian packages.

use std::io::{IsTerminal, stdin};

use anyhow::Result;

use crate::shell::{command, output, run, say, status, succeeds};

/// Installs the packages. `false` if apt cannot be used here, or does not have them.
pub(crate) fn install(packages: &str) -> Result<bool> {
    let Some(apt_get) = apt_get() else { return Ok(false) };
    // One dead third-party source fails the update, and the other sources still serve.
    status(&mut command(&format!("{apt_get} update"))?)?;
    if !succeeds(&format!("apt-get install --simulate {packages}")) {
        say(&format!("apt does not offer {packages}"));
        return Ok(false);
    }
    run(&mut command(&format!("{apt_get} install --yes --no-install-recommends {packages}"))?)?;
    Ok(true)
}

/// How to run `apt-get` with the right to install, if that is possible.
fn apt_get() -> Option<String> {
    which::which("apt-get").ok()?;
    let is_root = output("id -u").is_some_and(|id| id.trim() == "0");
    let sudo = if is_root { "" } else { may_sudo().then_some("sudo")? };
    Some(format!("{sudo} env DEBIAN_FRONTEND=noninteractive apt-get -qq"))
}

fn may_sudo() -> bool {
    let ask = || command("sudo --validate").and_then(|mut sudo| run(&mut sudo)).is_ok();
    succeeds("sudo --non-interactive true") || (stdin().is_terminal() && ask())
}
