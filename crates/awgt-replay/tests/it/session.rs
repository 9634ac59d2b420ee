use awgt_dom::{Driver, Outline};
use awgt_replay::{Credentials, Session, SessionError};
use awgt_testkit::{SimulatedApp, Turn};

use crate::open;

const USER: &str =
    r#"<label>User name <input id="user" name="username" autocomplete="username"></label>"#;
const PASSWORD: &str = r#"<label>Password <input id="password" type="password"></label>"#;

pub(crate) fn credentials(password: &str) -> Credentials {
    Credentials { user: "ada".into(), password: password.into() }
}

/// The sign-in page or a redirect to it, unless the tab is signed in and the page is another.
pub(crate) fn gate(turn: &mut Turn) -> Option<String> {
    let valid = turn.data.entry("session".into()).or_insert_with(|| "1".into()).clone();
    if turn.url.path() != "/login" {
        let is_out = turn.cookies.get("session") != Some(&valid);
        return is_out.then(|| turn.go("/login")).map(|()| String::new());
    }
    let mut notice = "";
    if turn.clicked("submit") && turn.fetch("POST", "/login", 200) {
        if turn.page["user"] == "ada" && turn.page["password"] == "secret" {
            turn.cookies.insert("session".into(), valid);
            turn.go("/dashboard");
        }
        notice = "<p>Wrong name or password.</p>";
    }
    Some(format!(
        r#"<h1>Sign in</h1>{notice}<form>{USER}{PASSWORD}<button id="submit">Sign in</button></form>"#
    ))
}

fn private_app() -> SimulatedApp {
    SimulatedApp::new(|turn| gate(turn).unwrap_or_else(|| "<h1>Private</h1>".into())).read_only()
}

async fn sign_in(
    app: &mut SimulatedApp,
    start: &str,
    password: &str,
) -> Result<Session, SessionError> {
    let opened = Session::open(app, SimulatedApp::url(start), Some(credentials(password)), false);
    Ok(opened.await?.0)
}

async fn looks_out(session: &Session, app: &mut SimulatedApp, path: &str) -> bool {
    let seen = app.perform(&[open(path)]).await.unwrap();
    session.looks_signed_out(&Outline::new(seen.snapshot), &seen.events)
}

#[tokio::test]
async fn home_is_the_start_unless_that_is_the_sign_in_page() {
    for (start, home) in [("/orders", "/orders"), ("/login", "/dashboard")] {
        let mut app = private_app();
        let session = sign_in(&mut app, start, "secret").await.unwrap();
        assert_eq!(session.home().path(), home);
        app.reset().await.unwrap();
        assert!(!looks_out(&session, &mut app, "/orders").await);
    }
}

#[tokio::test]
async fn a_two_step_form_behind_a_link_is_found() {
    let mut app = SimulatedApp::new(|turn| {
        if turn.clicked("finish") && turn.page["password"] == "secret" {
            turn.cookies.insert("user".into(), turn.page["user"].clone());
            turn.go("/");
        }
        if turn.clicked("next") {
            turn.page.insert("step".into(), "2".into());
        }
        match (turn.url.path(), turn.cookies.get("user"), turn.page.contains_key("step")) {
            ("/", Some(user), _) => format!("<h1>Hello {user}</h1>"),
            ("/", None, _) => r#"<h1>Welcome</h1><a href="/enter">Log in</a>"#.into(),
            (.., false) => {
                format!(r#"<h1>Sign in</h1><form>{USER}<button id="next">Next</button></form>"#)
            }
            _ => format!(
                r#"<h1>Sign in</h1><form>{PASSWORD}<button id="finish">Sign in</button></form>"#
            ),
        }
    });
    let start = SimulatedApp::url("/");
    let (_, first) =
        Session::open(&mut app, start, Some(credentials("secret")), false).await.unwrap();
    assert_eq!(Outline::new(first.snapshot).heading(), "Hello ada");
    assert_eq!(first.steps, [open("/")]);
}

#[tokio::test]
async fn a_failed_sign_in_quotes_the_page() {
    let error = sign_in(&mut private_app(), "/", "guess").await.unwrap_err();
    insta::assert_snapshot!(error, @r#"signing in as "ada" failed, and the page says "Wrong name or password."; check --user and the password"#);
    assert!(!format!("{:?}", credentials("guess")).contains("guess"));
}

#[tokio::test]
async fn a_start_that_cannot_work_names_the_next_step() {
    let app = SimulatedApp::new(|turn| {
        match turn.url.path()[1..].parse() {
            Ok(status) => turn.status = status,
            Err(_) => turn.go("https://sso.example/authorize"),
        }
        "<p>No</p>".into()
    });
    for (mut app, start, advice) in [
        (app.clone(), "/401", "--user"),
        (app.clone(), "/404", "check the address"),
        (app, "/sso", "--allow-origin https://sso.example"),
        (private_app(), "/", "save a new --storage-state"),
    ] {
        let error =
            Session::open(&mut app, SimulatedApp::url(start), None, true).await.unwrap_err();
        assert!(error.to_string().contains(advice), "{error}");
    }
}

#[tokio::test]
async fn a_server_that_is_starting_is_waited_for() {
    let mut app = SimulatedApp::new(|turn| {
        turn.status =
            if turn.data.insert("warm".into(), String::new()).is_some() { 200 } else { 503 };
        format!("<h1>{}</h1>", turn.status)
    });
    let (_, first) = Session::open(&mut app, SimulatedApp::url("/"), None, false).await.unwrap();
    assert_eq!(Outline::new(first.snapshot).heading(), "200");
}

#[tokio::test]
async fn a_false_alarm_is_remembered_and_a_real_one_still_heard() {
    let mut app = private_app();
    let mut session = sign_in(&mut app, "/", "secret").await.unwrap();
    let login = SimulatedApp::url("/login");

    assert!(looks_out(&session, &mut app, "/login").await);
    assert!(!session.recover(&mut app, &login).await.unwrap());
    assert!(!looks_out(&session, &mut app, "/login").await);

    app.backend().data.insert("session".into(), "2".into());
    assert!(looks_out(&session, &mut app, "/orders").await);
    assert!(session.recover(&mut app, &login).await.unwrap());
    assert!(!looks_out(&session, &mut app, "/orders").await);
}
