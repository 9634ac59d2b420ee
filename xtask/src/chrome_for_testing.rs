//! Downloads Google's headless shell, for machines where apt cannot install Debian's.

use std::env::consts::{ARCH, OS};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::locate;
use crate::shell::{command, run, say};

pub(crate) const SITE: &str = "https://googlechromelabs.github.io/chrome-for-testing";
const INDEX: &str = "last-known-good-versions-with-downloads.json";

/// Unpacks the stable release that the site lists for this machine into the folder.
pub(crate) fn install(site: &str, folder: &Path) -> Result<()> {
    say(&format!("Downloading Chrome for Testing into {}", folder.display()));
    fs_err::create_dir_all(folder)?;
    // The browser moves into place last, so an interrupted download is never taken for one.
    let scratch = tempfile::tempdir_in(folder)?;
    let (index, archive) = (scratch.path().join(INDEX), scratch.path().join("browser.zip"));
    download(&format!("{}/{INDEX}", site.trim_end_matches('/')), &index)?;
    download(&archive_url(&fs_err::read(index)?, platform()?)?, &archive)?;
    zip::ZipArchive::new(fs_err::File::open(archive)?)?.extract(scratch.path())?;

    let program = locate::unpacked_in(scratch.path()).context("the archive holds no browser")?;
    check_libraries(&program)?;
    let unpacked = program.parent().context("the browser is in no folder")?;
    Ok(fs_err::rename(unpacked, folder.join(unpacked.strip_prefix(scratch.path())?))?)
}

fn download(url: &str, file: &Path) -> Result<()> {
    let mut curl = command("curl --fail --location --progress-bar --connect-timeout 20 --output")?;
    run(curl.arg(file).args(["--url", url]))
}

fn platform() -> Result<&'static str> {
    Ok(match (OS, ARCH) {
        ("linux", "x86_64") => "linux64",
        ("linux", "aarch64") => "linux-arm64",
        ("macos", "x86_64") => "mac-x64",
        ("macos", "aarch64") => "mac-arm64",
        ("windows", "x86") => "win32",
        ("windows", _) => "win64",
        _ => bail!("there is no build for {OS} on {ARCH}"),
    })
}

fn archive_url(index: &[u8], platform: &str) -> Result<String> {
    let index: Value = serde_json::from_slice(index).context("the list of releases is not JSON")?;
    let builds = index["channels"]["Stable"]["downloads"]["chrome-headless-shell"].as_array();
    let build = builds.into_iter().flatten().find(|build| build["platform"] == platform);
    let url = build.and_then(|build| build["url"].as_str());
    Ok(url.with_context(|| format!("the stable release has no build for {platform}"))?.into())
}

/// On Linux the archive relies on system libraries, which a minimal installation lacks.
fn check_libraries(program: &Path) -> Result<()> {
    if OS == "linux" {
        let trial = Command::new(program).arg("--version").output()?;
        let complaint = String::from_utf8_lossy(&trial.stderr);
        ensure!(trial.status.success(), "the download does not start: {}", complaint.trim());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::env::consts::EXE_SUFFIX;
    use std::io::{Cursor, Write};

    use axum::routing::get;
    use axum::{Json, Router};
    use serde_json::json;
    use zip::write::{SimpleFileOptions, ZipWriter};

    use super::*;

    fn archive(script: &str) -> Vec<u8> {
        let folder = format!("chrome-headless-shell-{}", platform().unwrap());
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let executable = SimpleFileOptions::default().unix_permissions(0o755);
        zip.start_file(format!("{folder}/chrome-headless-shell{EXE_SUFFIX}"), executable).unwrap();
        write!(zip, "#!/bin/sh\n{script}\n").unwrap();
        zip.finish().unwrap().into_inner()
    }

    /// Installs from a loopback site that is laid out like Google's.
    fn install_from_mock(archive: Vec<u8>, folder: &Path) -> Result<()> {
        let runtime = tokio::runtime::Runtime::new()?;
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0"))?;
        let site = format!("http://{}", listener.local_addr()?);
        let builds = json!([
            { "platform": "another", "url": format!("{site}/another.zip") },
            { "platform": platform()?, "url": format!("{site}/shell.zip") },
        ]);
        let stable = json!({ "downloads": { "chrome-headless-shell": builds } });
        let router = Router::new()
            .route(&format!("/{INDEX}"), get(Json(json!({ "channels": { "Stable": stable } }))))
            .route("/shell.zip", get(archive));
        runtime.spawn(axum::serve(listener, router).into_future());
        install(&site, folder)
    }

    #[test]
    fn the_download_lands_where_awgt_looks() {
        let folder = tempfile::tempdir().unwrap();
        install_from_mock(archive("exit 0"), folder.path()).unwrap();
        assert!(locate::unpacked_in(folder.path()).is_some());
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_damaged_archive_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        install_from_mock(archive("exit 0")[..60].to_vec(), folder.path()).unwrap_err();
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_missing_library_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let archive = archive("echo 'libnss3.so: cannot open' >&2; exit 127");
        let error = install_from_mock(archive, folder.path()).unwrap_err();
        assert_eq!(error.to_string(), "the download does not start: libnss3.so: cannot open");
        assert_eq!(locate::unpacked_in(folder.path()), None);
    }
}
