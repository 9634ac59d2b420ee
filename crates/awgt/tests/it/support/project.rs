//! Running the `awgt` binary in a folder of its own.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;

use serde_json::Value;
use tempfile::TempDir;
use tokio::process::{Child, Command};

use super::accounts::PASSWORD;

/// A temporary folder that is awgt's working directory and its home.
#[derive(Clone)]
pub(crate) struct Project(Arc<TempDir>);

impl Project {
    pub(crate) fn new() -> Self {
        Self(Arc::new(TempDir::new().unwrap()))
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Every file in the project, at any depth.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        fn below(path: &Path) -> Vec<PathBuf> {
            match path.read_dir() {
                Ok(entries) => entries.flat_map(|entry| below(&entry.unwrap().path())).collect(),
                Err(_) => vec![path.to_owned()],
            }
        }
        below(self.0.path())
    }

    /// A value for `--browser`: the usual browser with more flags, and free of any limit that awgt
    /// has on the size of files. Each start adds its process id to `browser.pids`.
    #[cfg(unix)]
    pub(crate) fn browser_with(&self, flags: &str) -> &'static str {
        let browser = awgt_browser::find_browser().unwrap();
        let (browser, pids) = (browser.display(), self.path("browser.pids"));
        let script = format!(
            "#!/bin/sh\nulimit -S -f unlimited\necho $$ >> '{}'\nexec '{browser}' {flags} \"$@\"\n",
            pids.display()
        );
        // A file that this process has open for writing cannot be run while another test forks.
        self.write("browser.txt", &script);
        let mut install = std::process::Command::new("install");
        assert!(
            install
                .args(["browser.txt", "browser"])
                .current_dir(&*self.0)
                .status()
                .unwrap()
                .success()
        );
        "./browser"
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_awgt"));
        command.args(arguments);
        command
    }

    /// A program that runs in the project, with the test account's password in `PASSWORD`.
    pub(crate) fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command
            .current_dir(&*self.0)
            .env("HOME", self.0.path())
            .env("AWGT_BROWSER", awgt_browser::find_browser().unwrap())
            .env("PASSWORD", PASSWORD)
            .env("DEMO_PASSWORD", awgt_demo::PASSWORD)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true);
        command
    }

    pub(crate) async fn finish(&self, child: Child) -> Outcome {
        let output = child.wait_with_output().await.unwrap();
        Outcome {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
            project: self.clone(),
        }
    }

    pub(crate) async fn run(&self, arguments: &[&str]) -> Outcome {
        self.finish(self.command(arguments).spawn().unwrap()).await
    }

    /// Starts a seeded, bounded run. Later flags win, so `flags` can change the bounds.
    pub(crate) fn start_exploring(&self, url: impl AsRef<str>, flags: &[&str]) -> Child {
        let usual = ["explore", url.as_ref(), "--seed=1", "--max-actions=40", "--time=90s"];
        self.command(&usual).args(flags).spawn().unwrap()
    }

    pub(crate) async fn explore(&self, url: impl AsRef<str>, flags: &[&str]) -> Outcome {
        self.finish(self.start_exploring(url, flags)).await
    }
}

/// What a finished command left.
pub(crate) struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
    pub project: Project,
}

impl Outcome {
    #[track_caller]
    pub(crate) fn assert_code(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{self}");
        self
    }

    /// Asserts exit status 2, and one line of error that holds each of the words.
    #[track_caller]
    pub(crate) fn assert_error(&self, words: &[&str]) {
        self.assert_code(2);
        assert_eq!(self.stderr.lines().count(), 1, "{self}");
        assert!(self.stderr.starts_with("error: "), "{self}");
        assert!(words.iter().all(|word| self.stderr.contains(word)), "not all of {words:?}{self}");
    }

    pub(crate) fn summary(&self) -> Value {
        serde_json::from_str(&self.project.read("awgt-out/summary.json")).unwrap()
    }

    pub(crate) fn pages(&self) -> Vec<String> {
        serde_json::from_value(self.summary()["pages"].take()).unwrap()
    }

    pub(crate) fn failures(&self) -> Vec<Value> {
        serde_json::from_value(self.summary()["failures"].take()).unwrap()
    }

    /// The confirmed failure whose message holds the words.
    #[track_caller]
    pub(crate) fn failure(&self, words: &str) -> Value {
        let says = |failure: &Value| failure["message"].as_str().unwrap().contains(words);
        let failure = self.failures().into_iter().find(says);
        let failure = failure.unwrap_or_else(|| panic!("no failure says {words:?}{self}"));
        assert_eq!(failure["status"], "confirmed", "{self}");
        failure
    }

    /// The run's one failure, which must be confirmed and of this kind.
    #[track_caller]
    pub(crate) fn only_failure(&self, kind: &str) -> Value {
        self.assert_code(1);
        assert_eq!(self.failures().len(), 1, "{self}");
        let failure = self.failure("");
        assert_eq!(failure["kind"], kind, "{self}");
        failure
    }

    /// The `action` of each step of the confirmed failure whose message holds the words.
    #[track_caller]
    pub(crate) fn actions_of(&self, words: &str) -> Vec<String> {
        let failure = self.failure(words);
        let steps = failure["steps"].as_array().unwrap();
        steps.iter().map(|step| step["action"].as_str().unwrap().to_owned()).collect()
    }

    /// The journal's lines, each of which must be JSON.
    pub(crate) fn journal(&self) -> Vec<Value> {
        let journal = self.project.read("awgt-out/journal.jsonl");
        journal.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Every step that exploration took, in order.
    pub(crate) fn steps(&self) -> Vec<Value> {
        let journal = self.journal();
        let explored = journal.iter().filter(|entry| entry.get("at_ms").is_some());
        explored.filter_map(|entry| entry["steps"].as_array()).flatten().cloned().collect()
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n--- stdout\n{}--- stderr\n{}", self.stdout, self.stderr)
    }
}
