//! Signing in, and staying in.

use awgt_testkit::Site;
use serde_json::json;

use crate::support::accounts::{
    PASSWORD, SESSION, SIGN_IN, USER, behind_a_form, behind_basic, with_an_expiring_session,
};
use crate::support::{Project, assert_seen, explore, site, site_redirecting_to};

#[tokio::test]
async fn a_form_is_found_by_the_redirect_to_it() {
    let server = site().wrap(behind_a_form).start();
    explore(&server, "/sign-in/app/", &SIGN_IN).await.assert_code(0);

    assert_seen(&server, &["invoices"]);
    assert_eq!(server.count("POST /sign-in/form"), 1);
}

#[tokio::test]
async fn a_form_may_ask_in_two_steps() {
    let server = site().wrap(behind_a_form).start();
    explore(&server, "/sign-in/two-step", &SIGN_IN).await.assert_code(0);
    assert_seen(&server, &["invoices"]);
}

#[tokio::test]
async fn a_refusal_is_an_error_that_quotes_the_page() {
    let server = site().wrap(behind_a_form).start();
    let flags = ["--user", "grace", "--password-env", "PASSWORD"];
    let run = explore(&server, "/sign-in/app/", &flags).await;

    run.assert_error(&["That name and password do not match"]);
    assert!(!run.project.path("awgt-out").exists());
}

#[tokio::test]
async fn an_expired_session_is_renewed() {
    let server = site().wrap(with_an_expiring_session).start();
    explore(&server, "/sign-in/app/", &SIGN_IN).await.assert_code(0);

    assert_eq!(server.count("POST /sign-in/form"), 2, "{:#?}", server.lines());
    assert_seen(&server, &["invoices"]);
}

#[tokio::test]
async fn basic_authentication_without_the_right_account_names_the_flag() {
    let server = site().wrap(behind_basic).start();
    explore(&server, "/sign-in/app/", &[]).await.assert_error(&["401", "--user"]);

    let flags = ["--user", "grace", "--password-env", "PASSWORD"];
    explore(&server, "/sign-in/app/", &flags).await.assert_error(&[]);
}

#[tokio::test]
async fn credentials_in_the_url_are_used_and_not_written_down() {
    let server = site().wrap(behind_basic).start();
    let mut url = server.url("/sign-in/app/");
    url.set_username(USER).unwrap();
    url.set_password(Some(PASSWORD)).unwrap();
    let run = Project::new().explore(url, &[]).await;

    run.assert_code(0);
    assert_seen(&server, &["invoices"]);
    crate::secrets::assert_nowhere(&run, &[PASSWORD]);
}

#[tokio::test]
async fn a_storage_state_signs_in_unless_it_is_stale() {
    let server = site().wrap(behind_a_form).start();
    let project = Project::new();
    let explore_with = async |session: &str| {
        let cookie = json!({
            "name": "sid", "value": session, "domain": "127.0.0.1", "path": "/",
            "expires": -1, "httpOnly": true, "secure": false, "sameSite": "Lax",
        });
        let state = json!({ "cookies": [cookie], "origins": [] });
        project.write("state.json", &format!("\u{feff}{state}\r\n"));
        project.explore(server.url("/sign-in/app/"), &["--storage-state", "state.json"]).await
    };

    explore_with("a-session-that-has-ended").await.assert_error(&["sign"]);
    let run = explore_with(&format!("{SESSION}0")).await;
    run.assert_code(0);
    assert_seen(&server, &["invoices"]);
    crate::secrets::assert_nowhere(&run, &[SESSION]);
}

#[tokio::test]
async fn a_header_goes_in_scope_only() {
    let other = Site::new().on_other_host().start();
    let server = site_redirecting_to(&other).start();
    let page = format!("/safety/other-origin?partner={}", other.url("/seen/link"));
    let run = explore(&server, &page, &["--header", "X-Api-Key: 9f8e7d6c5b4a3921"]).await;

    run.assert_code(0);
    for request in server.requests() {
        assert_eq!(request.header("x-api-key"), Some("9f8e7d6c5b4a3921"), "{}", request.line);
    }
    assert_seen(&other, &["logo"]);
    assert!(other.requests().iter().all(|request| request.header("x-api-key").is_none()));
    crate::secrets::assert_nowhere(&run, &["9f8e7d6c5b4a3921"]);
}
