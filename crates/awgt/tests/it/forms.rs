//! `awgt forms`, and `[values]`.

use std::collections::HashMap;

use awgt_testkit::{Server, Site};
use axum::Form;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect};
use axum::routing::get;
use serde_json::{Value, json};

use crate::support::{Outcome, Project, site};

fn joining(message: &str) -> String {
    format!(
        r#"<!doctype html><title>Join</title><form method="post">
        <p><label>Email <input type="email" name="email" required></label></p>
        <div><label for="team">Team name</label> <input id="team" name="team" required>{message}</div>
        <p><label><input type="checkbox" name="post" onchange="address.hidden = !checked"> Write to me</label></p>
        <p id="address" hidden><label>City <input name="city"></label></p>
        <button>Join</button></form>"#
    )
}

/// Serves `/join`, where a team's name needs 30 characters, which only a refusal says.
fn club() -> Server {
    let receive = async |Form(sent): Form<HashMap<String, String>>| {
        if sent["team"].chars().count() >= 30 {
            return Redirect::to("/welcome").into_response();
        }
        Html(joining(r#"<p class="error">Enter at least 30 characters.</p>"#)).into_response()
    };
    Site::new()
        .route("/join", get(Html(joining(""))).post(receive))
        .route("/welcome", get(Html("<h1>Welcome</h1>")))
        .start()
}

fn lines(run: &Outcome) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn field<'a>(form: &'a Value, name: &str) -> &'a Value {
    let found = form["fields"].as_array().unwrap().iter().find(|field| field["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {form:#}"))
}

#[tokio::test]
async fn it_lists_fields_values_and_states_and_sends_nothing() {
    let (project, server) = (Project::new(), club());
    let url = server.url("/join");
    let run = project.run(&["forms", url.as_str(), "--format=json", "--seed=3"]).await;
    let page = &lines(run.assert_code(0))[0];
    let (form, email) = (&page["forms"][0], field(&page["forms"][0], "email"));
    assert_eq!((&page["format"], &form["accepted"]), (&json!(1), &Value::Null));
    assert_eq!((&email["category"], &email["required"]), (&json!("email"), &json!(true)));
    assert!(field(form, "city")["value"].is_string(), "{run}");
    assert_eq!(form["states"].as_array().unwrap().len(), 2, "{run}");

    let text = project.run(&["forms", url.as_str(), "--seed=3"]).await;
    for words in ["Team name *", email["value"].as_str().unwrap(), "shows city", "--allow-writes"] {
        assert!(text.assert_code(0).stdout.contains(words), "no {words}{text}");
    }
    assert!(!server.saw("POST"));
}

#[tokio::test]
async fn with_writes_it_repairs_a_refused_value() {
    let (project, server) = (Project::new(), club());
    let run = project.run(&["forms", server.url("/join").as_str(), "--allow-writes"]).await;
    assert!(run.assert_code(0).stdout.contains("✓ accepted"), "{run}");
    assert!(server.saw("GET /welcome"));
}

#[tokio::test]
async fn each_page_gets_a_line_in_order_whatever_became_of_the_others() {
    let (project, dead) = (Project::new(), site().start().url("/?token=hunter2"));
    project.write("join.html", &joining(""));
    project.write("empty.html", "<p>Nothing to fill in.</p>");
    let pages = ["empty.html", "gone.html", dead.as_str(), "join.html"];
    let run = project.run(&[&["forms", "--format=json"], &pages[..]].concat()).await;

    let outline =
        |page: &Value| (page["forms"].as_array().unwrap().len(), page["error"].is_string());
    let outlines: Vec<_> = lines(run.assert_code(2)).iter().map(outline).collect();
    assert_eq!(outlines, [(0, false), (0, true), (0, true), (1, false)], "{run}");
    assert!(run.stderr.contains("gone.html") && run.stderr.contains("cannot reach"), "{run}");
    assert!(!run.to_string().contains("hunter2"), "{run}");

    project.run(&["forms", "gone.html"]).await.assert_error(&["gone.html", "cannot read"]);
    let empty = project.run(&["forms", "empty.html"]).await;
    assert_eq!(empty.assert_code(0).stdout.trim(), "empty.html has no form.");
}

#[tokio::test]
async fn a_file_is_read_in_its_declared_encoding_with_its_hidden_fields() {
    let project = Project::new();
    let html = b"<meta charset=iso-8859-1><form><label>Pr\xe9nom\x1b[2J <input name=a></label>\
        <input name=b style='display: none'><input name=c disabled><button>OK</button></form>";
    std::fs::write(project.path("old page.html"), html).unwrap();
    let run = project.run(&["forms", "old page.html", "--format=json"]).await;
    let form = &lines(run.assert_code(0))[0]["forms"][0];
    assert!(field(form, "a")["label"].as_str().unwrap().starts_with("Prénom"), "{run}");
    assert!(["b", "c"].iter().all(|name| field(form, name)["value"].is_null()), "{run}");

    let mut coloured = project.command(&["forms", "old page.html"]);
    let text = project.finish(coloured.env("CLICOLOR_FORCE", "1").spawn().unwrap()).await;
    assert!(text.stdout.contains("Prénom") && !text.stdout.contains("\x1b[2J"), "{text}");
}

#[tokio::test]
async fn a_captcha_is_the_reason_and_is_not_attempted() {
    let html = r#"<form method="post"><label>Email <input type="email" name="email"></label>
        <label>Type the captcha <input name="captcha" required></label><button>Send</button></form>"#;
    let (project, server) = (Project::new(), Site::new().route("/", get(Html(html))).start());
    let run = project.run(&["forms", server.url("/").as_str(), "--allow-writes"]).await;
    assert!(run.assert_code(0).stdout.contains("CAPTCHA"), "{run}");
    assert!(!server.saw("POST"));
}

#[tokio::test]
async fn values_are_fixed_by_label_or_name_for_forms_and_explore() {
    const TEAM: &str = "TheVeryLongNamedTeamOfTheNorthEast";
    for command in [&["forms"][..], &["explore", "--seed=1", "--max-actions=30"]] {
        let (project, server) = (Project::new(), club());
        let table = format!("[values]\n'team name' = '{TEAM}'\nemail = 'a=b@example.com'");
        project.write("awgt.toml", &table);
        let url = server.url("/join");
        project.run(&[command, &[url.as_str(), "--allow-writes"]].concat()).await.assert_code(0);
        let body = server.wait_for("POST /join").await.body;
        assert!(body.starts_with(&format!("email=a%3Db%40example.com&team={TEAM}")), "{body}");
    }
}

#[tokio::test]
async fn a_mistake_in_the_values_is_named() {
    let project = Project::new();
    for (text, word) in [("user.name = 'a'", "quotes"), ("tags = ['a']", "`tags`")] {
        project.write("awgt.toml", &format!("[values]\n{text}"));
        project.run(&["forms", "a.html"]).await.assert_error(&["awgt.toml", word]);
    }
    project.run(&["forms", "a.html", "--values", "Paris"]).await.assert_error(&["City=Paris"]);
}

#[tokio::test]
async fn the_files_allow_writes_holds_only_if_every_page_is_of_its_own_url() {
    let (project, own, other) = (Project::new(), club(), club());
    let pages = [own.url("/join"), other.url("/join")];
    project.write("awgt.toml", &format!("url = '{}'\nallow-writes = true", own.url("/")));
    let both = project.run(&["forms", pages[0].as_str(), pages[1].as_str()]).await;
    assert!(both.assert_code(0).stderr.contains("--allow-writes"), "{both}");
    assert!(!own.saw("POST") && !other.saw("POST"));

    project.run(&["forms", pages[0].as_str()]).await.assert_code(0);
    assert!(own.saw("POST /join"));
}

/// Serves `/stay`, which wants a long enough note and a PDF, and says so in an unmarked summary.
fn hotel() -> Server {
    let booking = |summary: &str| {
        Html(format!(
            r#"<!doctype html><title>Stay</title><form method="post">{summary}
            <p><label>Guest name <input name="guest" required></label>
            <span class="invalid-feedback" hidden>Enter digits only.</span></p>
            <p><label>Note <input name="note" required></label></p>
            <p><label>Voucher <input type="file" name="voucher" required></label></p>
            <button>Book</button></form>"#
        ))
    };
    let receive = async move |Form(sent): Form<HashMap<String, String>>| {
        let complaint = if sent["note"].len() < 30 {
            "Note must have at least 30 characters, unlike the guest name"
        } else if sent["voucher"].rsplit('.').next() != Some("pdf") {
            "We take the voucher as a pdf"
        } else {
            return Redirect::to("/booked").into_response();
        };
        (StatusCode::UNPROCESSABLE_ENTITY, booking(&format!("<p>{complaint}</p>"))).into_response()
    };
    Site::new()
        .route("/stay", get(booking("")).post(receive))
        .route("/booked", get(Html("<h1>Booked</h1>")))
        .start()
}

#[tokio::test]
async fn a_summary_is_about_the_field_that_it_names_first_and_hidden_messages_say_nothing() {
    let (project, server) = (Project::new(), hotel());
    let url = server.url("/stay");
    let run = project.run(&["forms", url.as_str(), "--allow-writes", "--format=json"]).await;
    let form = &lines(run.assert_code(0))[0]["forms"][0];
    assert_eq!(form["accepted"], true, "{run}");
    let guest = field(form, "guest")["value"].as_str().unwrap();
    assert!(guest.contains(char::is_alphabetic), "{run}");
}
