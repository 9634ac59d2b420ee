//! Installs the tools that are missing, and builds what the tests serve.

use std::env;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use crate::shell::{command, root, run, say, succeeds};
use crate::{apt, chrome_for_testing, locate};

pub(crate) fn rust_components() -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if !succeeds(&format!("cargo {subcommand} --version")) {
            say(&format!("Installing {component}"));
            run(&mut command(&format!("rustup component add {component}"))?)?;
        }
    }
    Ok(())
}

pub(crate) fn node_tools() -> Result<()> {
    if !succeeds("npm --version") {
        say("Installing Node.js, which checks the JavaScript");
        ensure!(
            apt::install("nodejs npm")?,
            "npm is missing; install Node.js 18 or later from https://nodejs.org and run this again"
        );
    }
    // `npm ls` fails if a tool is missing or is not the version that package.json pins.
    if !succeeds("npm ls") {
        say("Installing the JavaScript linter and type checker into node_modules");
        run(&mut command("npm ci --no-audit --no-fund")?)?;
    }
    Ok(())
}

/// Builds the Vue test app, unless its build is newer than all its sources.
pub(crate) fn vue_app() -> Result<()> {
    let app = root().join("testdata/vue/clinic");
    let changed = |file: &str| last_change(&app.join(file)).ok();
    if changed("dist/index.html") >= Some(last_change(&app)?) {
        return Ok(());
    }
    node_tools()?;
    say("Building the Vue test app");
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        run(command("npm ci --no-audit --no-fund")?.current_dir(&app))?;
    }
    run(command("npm run --silent build")?.current_dir(&app))
}

/// Also builds it with Istanbul's counters. Only a benchmark needs that plug-in.
pub(crate) fn vue_app_with_istanbul() -> Result<()> {
    vue_app()?;
    say("Building the Vue test app with Istanbul");
    for step in [
        "npm install --no-save --no-audit --no-fund vite-plugin-istanbul@6.0.2",
        "npm run --silent build -- --config istanbul.config.mjs",
    ] {
        run(command(step)?.current_dir(root().join("testdata/vue/clinic")))?;
    }
    Ok(())
}

/// When a file, or any source file in a folder, was last written.
fn last_change(path: &Path) -> Result<SystemTime> {
    if !path.is_dir() {
        return Ok(fs_err::metadata(path)?.modified()?);
    }
    let mut last = SystemTime::UNIX_EPOCH;
    for entry in fs_err::read_dir(path)? {
        let path = entry?.path();
        if !path.ends_with("dist") && !path.ends_with("node_modules") {
            last = last.max(last_change(&path)?);
        }
    }
    Ok(last)
}

pub(crate) fn browser() -> Result<()> {
    if locate::installed().is_none() {
        say("No browser found; installing one");
        install_browser()?;
    }
    let browser =
        locate::installed().context("the new browser is not on PATH; set AWGT_BROWSER")?;
    let shown = browser.display();
    ensure!(browser.is_file(), "AWGT_BROWSER names {shown}, which is no file; correct or unset it");
    say(&format!("Using the browser {shown}"));
    Ok(())
}

fn install_browser() -> Result<()> {
    // With no font at all, Chromium draws no text.
    if apt::install("chromium-headless-shell fonts-liberation")? {
        return Ok(());
    }
    let folder = locate::cache_folder()
        .context("there is no cache folder to put a browser in; install Chrome or Chromium")?;
    let site = env::var("AWGT_CHROME_FOR_TESTING_URL");
    let site = site.as_deref().unwrap_or(chrome_for_testing::SITE);
    chrome_for_testing::install(site, &folder)
        .context("cannot install Chrome for Testing, so install Chrome or Chromium yourself")
}
