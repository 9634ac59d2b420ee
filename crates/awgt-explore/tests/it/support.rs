//! Runs an explorer on a simulated app, and tells what the app saw.

use std::sync::{Arc, Mutex};

use awgt_dom::{Action, Step};
use awgt_explore::{Explorer, Options, strategy_by_name};
use awgt_replay::{Credentials, Session};
use awgt_run::{Ending, Map, Recorder, Settings, Summary};
use awgt_testkit::{SimulatedApp, Turn};

pub(crate) struct Run {
    pub(crate) ending: Ending,
    pub(crate) summary: Summary,
    pub(crate) map: Option<Map>,
    pub(crate) steps: Vec<Step>,
    /// The path of each page that was loaded, and the id of each element that was clicked.
    pub(crate) log: Vec<String>,
}

impl Run {
    /// The entries of the log that start like this.
    pub(crate) fn seen(&self, start: &str) -> Vec<&str> {
        self.log.iter().map(String::as_str).filter(|entry| entry.starts_with(start)).collect()
    }

    pub(crate) fn first(&self, start: &str) -> usize {
        let position = self.log.iter().position(|entry| entry.starts_with(start));
        position.unwrap_or_else(|| panic!("no {start} in {:?}", self.log))
    }
}

/// The limit turns a run that would never end into a failed assertion.
pub(crate) fn reading() -> Options {
    Options { repeatable: true, max_actions: Some(400), ..Options::default() }
}

pub(crate) fn writing() -> Options {
    Options { allow_writes: true, ..reading() }
}

pub(crate) fn explore(
    options: Options,
    app: impl Fn(&mut Turn) -> String + Send + Sync + 'static,
) -> Run {
    run(Explorer::new(options), None, app)
}

/// Explores with writes allowed, signed in as `alice`.
pub(crate) fn explore_as_alice(app: impl Fn(&mut Turn) -> String + Send + Sync + 'static) -> Run {
    run(Explorer::new(writing()), Some(alice()), behind_sign_in(app))
}

pub(crate) fn alice() -> Credentials {
    Credentials { user: "alice".into(), password: "correct-horse-7".into() }
}

/// Nobody gets in once the app's data has the key `locked`.
pub(crate) fn behind_sign_in(
    app: impl Fn(&mut Turn) -> String + Send + Sync + 'static,
) -> impl Fn(&mut Turn) -> String + Send + Sync + 'static {
    move |turn| {
        if turn.clicked("sign-in") {
            turn.cookies.insert("user".into(), "alice".into());
            turn.go("/");
        }
        if turn.cookies.contains_key("user") && !turn.data.contains_key("locked") {
            return app(turn);
        }
        "<h1>Sign in</h1><form><label>Username <input name=username></label>
         <label>Password <input name=password type=password></label>
         <button id=sign-in>Sign in</button></form>"
            .into()
    }
}

pub(crate) fn run(
    explorer: Explorer,
    credentials: Option<Credentials>,
    app: impl Fn(&mut Turn) -> String + Send + Sync + 'static,
) -> Run {
    let run = try_run(explorer, credentials, app);
    assert!(!matches!(run.ending, Ending::Error(_)), "{:?}", run.ending);
    run
}

/// An error is the run's ending.
pub(crate) fn try_run(
    explorer: Explorer,
    credentials: Option<Credentials>,
    app: impl Fn(&mut Turn) -> String + Send + Sync + 'static,
) -> Run {
    let log = Arc::new(Mutex::new(Vec::new()));
    let entries = Arc::clone(&log);
    let mut tab = SimulatedApp::new(move |turn| {
        let entry = match turn.action {
            Action::Click { .. } => Some(turn.target.clone()),
            _ => turn.is_load().then(|| turn.url.path().to_owned()),
        };
        entries.lock().expect("an unpoisoned log").extend(entry);
        app(turn)
    });

    let folder = tempfile::tempdir().expect("a temporary folder");
    let home = SimulatedApp::url("/");
    let mut recorder = Recorder::create(folder.path().join("run"), Settings::new(home.clone()))
        .expect("a run folder");
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let ending = runtime.expect("a runtime").block_on(async {
        let (session, first) =
            Session::open(&mut tab, home, credentials, false).await.expect("a session");
        let ending = explorer.run(&mut tab, session, first, &mut recorder).await;
        ending.unwrap_or_else(|error| Ending::Error(error.to_string()))
    });
    let steps = tab.backend().steps.clone();
    let log = log.lock().expect("an unpoisoned log").clone();
    let map = awgt_run::Run::open(folder.path().join("run")).expect("a readable journal").map();
    Run { ending, summary: recorder.summary(), map, steps, log }
}

/// A table whose rows each have a name and a button, with the id `{verb}-{name}`.
pub(crate) fn table(names: impl IntoIterator<Item = impl AsRef<str>>, verb: &str) -> String {
    let rows = names.into_iter().map(|name| {
        let name = name.as_ref();
        format!("<tr><td>{name}</td><td>Active</td><td><button id='{verb}-{name}'>{verb}</button></td></tr>")
    });
    format!("<table><tbody>{}</tbody></table>", rows.collect::<String>())
}

/// Three pages with a navigation bar, a list and a form.
pub(crate) fn shop(turn: &mut Turn) -> String {
    let main = match turn.url.path() {
        "/orders" => table((1..=50).map(|row| format!("Order {row}")), "View"),
        "/notes" => {
            "<form><label>Title <input name=title required></label>
            <label>Text <textarea name=text></textarea></label><button id=save>Save</button></form>"
                .into()
        }
        _ => "<p>Welcome</p>".into(),
    };
    format!(
        "<nav><a href=/>Home</a><a href=/orders>Orders</a><a href=/notes>Notes</a>
         <button id=help>Help</button></nav><main><h1>Shop</h1>{main}</main>"
    )
}

/// Explores with a built-in strategy and writes allowed, for this many actions.
pub(crate) fn explore_by(
    strategy: &str,
    seed: u64,
    actions: u64,
    app: impl Fn(&mut Turn) -> String + Send + Sync + 'static,
) -> Run {
    let options = Options { seed, max_actions: Some(actions), ..writing() };
    let strategy = strategy_by_name(strategy).expect("a built-in strategy");
    run(Explorer::new(options).strategy(strategy), None, app)
}

/// A page of links, each named after the path that it leads to.
pub(crate) fn links(paths: &[&str]) -> String {
    let links = paths.iter().map(|path| ["<a href=/", path, ">", path, "</a>"].concat());
    format!("<h1>Links</h1>{}", links.collect::<String>())
}
