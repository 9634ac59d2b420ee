//! Where a browser may be installed.
//!
//! `xtask` includes this file by its path, so it uses nothing else of this crate.

use std::env;
use std::path::{Path, PathBuf};

const HEADLESS_SHELL_COMMANDS: &[&str] = &["chromium-headless-shell", "chrome-headless-shell"];

/// Chrome comes first: Ubuntu's `chromium` is a snap, which is confined and slow to start.
const BROWSER_COMMANDS: &[&str] = &[
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
];

/// Below one of the [`application_folders`].
const APPLICATIONS: &[&str] = if cfg!(target_os = "macos") {
    &[
        "Google Chrome.app/Contents/MacOS/Google Chrome",
        "Chromium.app/Contents/MacOS/Chromium",
        "Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    ]
} else if cfg!(windows) {
    &[
        r"Google\Chrome\Application\chrome.exe",
        r"Chromium\Application\chrome.exe",
        r"Microsoft\Edge\Application\msedge.exe",
    ]
} else {
    &["google/chrome/chrome", "microsoft/msedge/msedge"]
};

/// The browser that `AWGT_BROWSER` names, else a headless shell, which starts and navigates
/// faster, else a full browser.
pub(crate) fn installed() -> Option<PathBuf> {
    chosen()
        .or_else(|| on_path(HEADLESS_SHELL_COMMANDS))
        .or_else(downloaded)
        .or_else(installed_with_window)
}

/// The browser that `AWGT_BROWSER` names, else one that can show a window.
pub(crate) fn installed_with_window() -> Option<PathBuf> {
    chosen().or_else(|| on_path(BROWSER_COMMANDS)).or_else(|| {
        let folders = application_folders();
        APPLICATIONS
            .iter()
            .flat_map(|application| folders.iter().map(move |folder| folder.join(application)))
            .find(|path| path.is_file())
    })
}

/// Where `cargo xtask` unpacks Chrome for Testing. `None` if the user has no home folder.
pub(crate) fn cache_folder() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("awgt").join("browser"))
}

/// The headless shell in a folder that a Chrome for Testing archive was unpacked into.
pub(crate) fn unpacked_in(folder: &Path) -> Option<PathBuf> {
    let program = format!("chrome-headless-shell{}", env::consts::EXE_SUFFIX);
    let entries = folder.read_dir().ok()?.flatten();
    entries.map(|entry| entry.path().join(&program)).filter(|path| path.is_file()).max()
}

fn downloaded() -> Option<PathBuf> {
    unpacked_in(&cache_folder()?)
}

/// A name that leads nowhere is kept, so that it gives an error and not another browser.
fn chosen() -> Option<PathBuf> {
    let name = env::var_os("AWGT_BROWSER").filter(|name| !name.is_empty())?;
    Some(which::which(&name).unwrap_or_else(|_| name.into()))
}

fn on_path(commands: &[&str]) -> Option<PathBuf> {
    commands.iter().find_map(|command| which::which(command).ok())
}

fn application_folders() -> Vec<PathBuf> {
    if cfg!(target_os = "macos") {
        let personal = dirs::home_dir().map(|home| home.join("Applications"));
        [PathBuf::from("/Applications")].into_iter().chain(personal).collect()
    } else if cfg!(windows) {
        let variables = ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"];
        variables.into_iter().filter_map(env::var_os).map(PathBuf::from).collect()
    } else {
        vec![PathBuf::from("/opt")]
    }
}
