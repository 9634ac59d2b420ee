use std::sync::Arc;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use awgt_dom::{Driver, Event, Outline, ScriptError, StackFrame};
use awgt_replay::{Finding, Oracles, Replay, Replayer, Reset, ResetError, Session, Trace};
use awgt_run::{Failure, Status};
use awgt_testkit::{SimulatedApp, Turn};
use tokio_util::sync::CancellationToken;

use crate::session::{credentials, gate};
use crate::step;

fn shop(turn: &mut Turn) -> String {
    if let Some(page) = gate(turn) {
        return page;
    }
    let target = turn.target.clone();
    let is_new = turn.page.insert(format!("did {target}"), String::new()).is_none();
    let did = |turn: &Turn, id| turn.page.contains_key(&format!("did {id}"));
    match target.as_str() {
        _ if turn.data.contains_key("fixed") => {}
        "" if turn.url.path() == "/report" => turn.status = 500,
        "crash" => {
            let (function, file) = ("pay".into(), "http://app.test/app.js".into());
            let stack = vec![StackFrame { function, file, line: 1, column: 12 }];
            turn.events
                .push(Event::Exception(ScriptError { message: "Error: boom".into(), stack }));
        }
        "freeze" => turn.events.push(Event::Hang),
        "once" if turn.data.insert("once".into(), String::new()).is_none() => turn.throw("once"),
        "dark" => drop(turn.cookies.insert("dark".into(), String::new())),
        "print" if turn.cookies.contains_key("dark") => turn.throw("no dark ink"),
        "pay" if is_new && did(turn, "a") && did(turn, "c") => turn.throw("a and c clash"),
        "save" if turn.fetch("POST", "/notes", 201) => {
            turn.data.insert("note".into(), turn.page.get("note").cloned().unwrap_or_default());
        }
        "export" if turn.data.get("note").is_some_and(|note| !note.is_empty()) => {
            turn.throw("bad note");
        }
        _ => {}
    }
    let ids = ["a", "b", "c", "menu", "crash", "freeze", "once", "dark", "print", "save", "export"];
    let buttons = ids.into_iter().chain(did(turn, "menu").then_some("pay"));
    let buttons: Vec<_> = buttons.map(|id| format!(r#"<button id="{id}">{id}</button>"#)).collect();
    format!(
        r#"<h1>Shop</h1><a id="cart" href="/cart">Cart</a><a id="report" href="/report">Report</a>
        <input id="note" aria-label="Note">{}"#,
        buttons.concat()
    )
}

/// Clears the data, and with it every session.
struct Wipe(SimulatedApp);

#[async_trait]
impl Reset for Wipe {
    async fn reset(&self) -> Result<(), ResetError> {
        let mut backend = self.0.backend();
        backend.data = [("session".to_owned(), backend.steps.len().to_string())].into();
        Ok(())
    }
}

struct Scene {
    app: SimulatedApp,
    replayer: Replayer,
    trail: Vec<Trace>,
    finding: Finding,
}

impl Scene {
    /// Carries out the steps, the last of which must fail.
    async fn new(steps: &str, resets: bool) -> Self {
        let mut app = SimulatedApp::new(shop);
        let opened =
            Session::open(&mut app, SimulatedApp::url("/"), Some(credentials("secret")), false);
        let (session, first) = opened.await.unwrap();
        let oracles = Arc::new(Oracles::default());
        let (mut page, mut trail, mut findings) = (Outline::new(first.snapshot), vec![], vec![]);
        for words in steps.split(' ') {
            let step = step(Some(&page), words);
            let seen = app.perform(std::slice::from_ref(&step)).await.unwrap();
            trail.push(Trace { step, on: page.snapshot().url.clone() });
            let after = Outline::new(seen.snapshot.clone());
            findings = oracles.judge(Some(&page), &seen, &after);
            page = after;
        }
        app.backend().resets = 0;
        let reset = resets.then(|| Arc::new(Wipe(app.clone())) as Arc<dyn Reset>);
        let replayer = Replayer::new(session, oracles, reset);
        Self { app, replayer, trail, finding: findings.remove(0) }
    }

    async fn investigate_for(&mut self, time: Duration) -> Failure {
        let (deadline, stop) = (Instant::now() + time, CancellationToken::new());
        let Self { app, replayer, trail, finding } = self;
        replayer.investigate(app, finding, trail, deadline, &stop).await.unwrap()
    }

    async fn investigate(&mut self) -> Failure {
        self.investigate_for(Duration::from_mins(1)).await
    }
}

fn told(failure: &Failure) -> String {
    let steps: Vec<_> = failure.steps.iter().map(ToString::to_string).collect();
    format!("{:?}: {}", failure.status, steps.join(", ").replace(SimulatedApp::ORIGIN, ""))
}

#[tokio::test]
async fn a_shallow_failure_takes_one_trial() {
    for (steps, expected) in [
        ("/ a b cart c menu crash", r#"Confirmed: open /cart, click button "crash""#),
        ("/ a cart b report", "Confirmed: open /report"),
    ] {
        let mut scene = Scene::new(steps, false).await;
        assert_eq!(told(&scene.investigate().await), expected);
        let backend = scene.app.backend();
        assert_eq!((backend.forks, backend.resets), (1, 1));
    }
}

#[tokio::test]
async fn only_the_steps_that_matter_are_kept() {
    let mut scene =
        Scene::new("/ b cart b a note=x b print c b b menu b export b pay", false).await;
    let failure = scene.investigate().await;
    insta::assert_snapshot!(told(&failure), @r#"Confirmed: open /cart, click button "a", click button "c", click button "menu", click button "pay""#);
    assert!(scene.app.backend().resets <= 25);
}

#[tokio::test]
async fn a_cause_on_an_earlier_page_is_found() {
    let failure = Scene::new("/ a dark b /cart c print", false).await.investigate().await;
    insta::assert_snapshot!(told(&failure), @r#"Confirmed: open /, click button "dark", click button "print""#);
}

#[tokio::test]
async fn with_a_reset_the_steps_make_their_own_data() {
    let steps = "/ note=hi save /cart a /cart b /cart c /cart a /cart b /cart export";
    let failure = Scene::new(steps, true).await.investigate().await;
    assert_eq!((failure.status, failure.steps.len()), (Status::Confirmed, 4), "{}", told(&failure));

    let mut read_only = SimulatedApp::new(shop).read_only();
    let opened =
        Session::open(&mut read_only, SimulatedApp::url("/"), Some(credentials("secret")), false);
    let mut replayer = Replayer::new(opened.await.unwrap().0, Arc::default(), None);
    let replay = replayer.replay(&mut read_only, &failure).await.unwrap();
    assert!(matches!(replay, Replay::HeldBack { step: 2, .. }), "{replay:?}");
}

#[tokio::test]
async fn a_hang_is_confirmed_on_the_page_that_it_took_away() {
    let failure = Scene::new("/ cart a freeze", false).await.investigate().await;
    assert_eq!(told(&failure), r#"Confirmed: open /cart, click button "freeze""#);
    assert_eq!(failure.message, "the page /cart stopped answering");
}

#[tokio::test]
async fn what_does_not_come_back_is_flaky_and_what_had_no_time_is_unconfirmed() {
    let mut scene = Scene::new("/cart / a once", false).await;
    assert_eq!(scene.investigate().await.status, Status::Flaky);
    let failure = scene.investigate_for(Duration::ZERO).await;
    assert_eq!(told(&failure), r#"Unconfirmed: open /, click button "a", click button "once""#);
}

#[tokio::test]
async fn a_failure_replays_until_it_is_fixed() {
    let mut scene = Scene::new("/ crash", false).await;
    let map = r#"{"version":3,"sources":["webpack://shop/./src/pay.ts"],"mappings":"AAAA,UAIE"}"#;
    scene.app.backend().source_maps.insert("http://app.test/app.js".into(), map.into());
    let mut failure = scene.investigate().await;
    assert_eq!((failure.stack[0].file.as_str(), failure.stack[0].line), ("src/pay.ts", 5));

    let Scene { mut app, mut replayer, .. } = scene;
    assert_eq!(replayer.replay(&mut app, &failure).await.unwrap(), Replay::Fails);
    app.backend().data.insert("fixed".into(), String::new());
    assert_eq!(replayer.replay(&mut app, &failure).await.unwrap(), Replay::Passes);
    failure.steps.remove(0);
    let replay = replayer.replay(&mut app, &failure).await.unwrap();
    assert!(matches!(replay, Replay::Stuck { step: 0, .. }), "{replay:?}");
}

#[cfg(unix)]
#[tokio::test]
async fn a_reset_command_that_fails_is_quoted() {
    use awgt_replay::ResetCommand;
    ResetCommand::new("true").reset().await.unwrap();
    let error = ResetCommand::new("echo no database >&2; exit 3").reset().await.unwrap_err();
    insta::assert_snapshot!(error, @"the --reset command failed (exit status: 3: no database); run it by hand to see why");
}

#[tokio::test]
async fn shrinking_that_was_postponed_is_finished_later() {
    let mut scene =
        Scene::new("/ b cart b a note=x b print c b b menu b export b pay", false).await;
    scene.replayer = scene.replayer.postponing_after(1);
    let first = scene.investigate().await;
    assert!(
        first.status == awgt_run::Status::Confirmed && first.steps.len() > 5,
        "{}",
        told(&first)
    );

    let (deadline, stop) = (Instant::now() + Duration::from_mins(1), CancellationToken::new());
    let later = scene.replayer.shrink_postponed(&mut scene.app, deadline, &stop).await;
    assert_eq!((later[0].steps.len(), &later[0].id), (5, &first.id));
}
