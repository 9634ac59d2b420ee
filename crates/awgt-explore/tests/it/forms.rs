//! Getting forms accepted, and what comes after.

use awgt_dom::{Action, Event, Purpose};
use awgt_explore::Options;
use awgt_forms::{SurveyOptions, survey};
use awgt_testkit::{SimulatedApp, Turn};

use crate::support::{explore, writing};

/// Takes a code of at least 14 characters, and breaks on a note that is not plain ASCII or is long.
fn vouchers(turn: &mut Turn) -> String {
    let value = |name: &str| turn.page.get(name).cloned().unwrap_or_default();
    let (title, note) = (value("title"), value("note"));
    let mut error = "";
    if turn.clicked("save") && title.chars().count() < 14 {
        turn.fetch("POST", "/api/vouchers", 422);
        error = "<p class=error>Use at least 14 characters.</p>";
    } else if turn.clicked("save") && (!note.is_ascii() || note.len() > 200) {
        turn.fetch("POST", "/api/vouchers", 500);
    } else if turn.clicked("save") {
        turn.fetch("POST", "/api/vouchers", 201);
        turn.go("/send");
    }
    if turn.url.path() == "/send" {
        return "<h1>Send it</h1><form><label>Recipient <input name=to></label><div class=g-recaptcha>Not a robot</div>
                <button id=send>Send</button></form>".into();
    }
    format!(
        "<h1>Vouchers</h1><form><div><label>Title <input name=title required></label>{error}</div>
         <div><label>Note <input name=note></label></div><button id=save>Save</button></form>"
    )
}

#[test]
fn a_refused_field_is_mended_and_the_form_behind_it_is_met() {
    let run = explore(writing(), vouchers);
    assert_eq!(run.log[..4], ["/", "save", "save", "/send"]);
    let forms = run.summary.forms.as_ref().unwrap();
    assert_eq!((forms.input_pages, forms.breadth, forms.depth), (2, 1, 2));
    assert_eq!(forms.never_accepted[0].message, "it has a CAPTCHA");
    assert!(run.seen("send").is_empty(), "{:?}", run.log);
}

#[test]
fn an_edge_case_that_breaks_the_server_is_a_failure() {
    let failures = explore(writing(), vouchers).summary.failures;
    let filled: Vec<_> = failures[0]
        .steps
        .iter()
        .filter(|step| matches!(step.action, Action::Fill { .. }))
        .collect();
    assert_eq!(failures[0].kind.as_str(), "server_error");
    assert!(filled.len() == 2 && filled[1].to_string().contains("Note"), "{filled:?}");
}

#[tokio::test]
async fn twenty_independent_boxes_make_twenty_one_states() {
    let mut tab = SimulatedApp::new(|turn| {
        let options = ('a'..='t').map(|name| {
            let id = format!("wants_{name}");
            if turn.clicked(&id) {
                turn.page.insert(id.clone(), "on".into());
            }
            let (checked, more) = match turn.page.get(&id) {
                Some(_) => ("checked", format!("<label>Details of {name} <input name=about_{name}></label>")),
                None => ("", String::new()),
            };
            format!("<label><input type=checkbox id={id} name={id} {checked}> Extra {name}</label>{more}")
        });
        format!("<form>{}<button>Save</button></form>", options.collect::<String>())
    });
    let forms = survey(&mut tab, &SimulatedApp::url("/"), SurveyOptions::default()).await.unwrap();
    assert_eq!((forms[0].states.len(), forms[0].fields.len()), (21, 40));
}

fn accepted_at_once(app: impl Fn(&mut Turn) -> String + Send + Sync + 'static, log: &[&str]) {
    let run = explore(Options { max_actions: Some(30), ..writing() }, app);
    assert!(run.log.windows(log.len()).any(|entries| entries == log), "{:?}", run.log);
    assert!(run.summary.forms.is_some_and(|forms| forms.breadth > 0), "{:?}", run.log);
}

#[test]
fn a_dialog_that_a_field_opens_is_answered() {
    let film = |turn: &mut Turn| {
        let form = "<form><label>Director <input name=director required></label><button id=save>Save</button></form>";
        if turn.clicked("save") {
            turn.fetch("POST", "/api/films", 201);
            return "<h1>Saved</h1>".into();
        }
        if turn.target != "director" {
            return form.to_owned();
        }
        format!(
            "<div inert>{form}</div><dialog open><ul><li><button id=lang>Fritz Lang</button></li></ul></dialog>"
        )
    };
    accepted_at_once(film, &["/", "lang", "save"]);
}

#[test]
fn a_complaint_on_another_tab_is_found() {
    let product = |turn: &mut Turn| {
        if turn.clicked("save") && turn.page.contains_key("code") {
            turn.fetch("POST", "/api/products", 201);
            return "<h1>Saved</h1>".into();
        } else if turn.clicked("save") {
            turn.fetch("POST", "/api/products", 422);
            turn.page.insert("refused".into(), String::new());
        }
        let pane = match turn.target.as_str() {
            "stock" | "code" if turn.page.contains_key("refused") => {
                "<label>Code <input name=code></label><p class=error>This field is required.</p>"
            }
            _ => "<label>Title <input name=title></label>",
        };
        format!(
            "<form><a role=tab id=details>Details</a><a role=tab id=stock>Stock</a><div>{pane}</div>
             <button id=save>Save</button></form>"
        )
    };
    accepted_at_once(product, &["save", "details", "stock", "save"]);
}

#[test]
fn a_file_that_is_sent_as_it_is_chosen_is_accepted() {
    let gallery = |turn: &mut Turn| {
        if matches!(turn.action, Action::Upload { .. }) {
            turn.fetch("POST", "/api/images", 201);
        }
        "<form><input type=file name=image><button type=button id=save>Save</button></form>".into()
    };
    let run = explore(writing(), gallery);
    assert_eq!(run.summary.forms.as_ref().unwrap().breadth, 1, "{:?}", run.steps);
    assert!(matches!(run.steps[1].action, Action::Upload { .. }), "{:?}", run.steps);
}

#[test]
fn a_filter_that_is_answered_with_data_is_accepted() {
    let run = explore(writing(), |turn| {
        if turn.clicked("apply") {
            let name = turn.page.get("name").cloned().unwrap_or_default();
            turn.fetch("GET", &format!("/api/rows?name={name}"), 200);
        }
        "<form><label>Name <input name=name></label><button id=apply>Apply</button></form>".into()
    });
    assert_eq!(run.summary.forms.unwrap().never_accepted, []);
}

#[tokio::test]
async fn a_survey_makes_an_account_but_changes_none() {
    for (name, is_sent) in [("", true), ("value=alice", false)] {
        let mut tab = SimulatedApp::new(move |_| {
            format!(
                "<form><label>Username <input name=username {name}></label>
                 <label>Password <input name=new type=password></label>
                 <label>Confirm password <input name=again type=password></label>
                 <button>Save</button></form>"
            )
        });
        let options = SurveyOptions { submit: true, ..SurveyOptions::default() };
        survey(&mut tab, &SimulatedApp::url("/"), options).await.unwrap();
        let steps = &tab.backend().steps;
        assert_eq!(steps.iter().any(|it| matches!(it.action, Action::Click { .. })), is_sent);
    }
}

#[tokio::test]
async fn a_complaint_about_a_later_step_is_mended_when_that_step_shows() {
    let mut tab = SimulatedApp::new(|turn| {
        let is_valid = turn.page.get("site").is_some_and(|site| site.starts_with("http"));
        if turn.clicked("save") && is_valid {
            turn.fetch("POST", "/join", 201);
            return "<h1>Welcome</h1>".into();
        } else if turn.clicked("save") {
            turn.fetch("POST", "/join", 200);
            if let Some(Event::Response(answer)) = turn.events.last_mut() {
                answer.request.purpose = Purpose::Page;
            }
            turn.page.insert("refused".into(), String::new());
        }
        let (mark, complaint) = match turn.page.get("refused") {
            Some(_) => ("aria-invalid=true aria-describedby=why", "Enter a valid URL."),
            None => ("", ""),
        };
        let second = |traits| {
            format!(
                "<input {traits} name=site aria-label=Profile {mark}><p {traits} id=why>{complaint}</p>"
            )
        };
        match turn.target.as_str() {
            "next" | "site" => format!("<form>{}<button id=save>Save</button></form>", second("")),
            _ => format!(
                "<form><input name=title aria-label=Title><button id=next type=button>Next</button>{}</form>",
                second("traits=UNRENDERED|UNTOUCHABLE")
            ),
        }
    });
    let options = SurveyOptions { submit: true, ..SurveyOptions::default() };
    let forms = survey(&mut tab, &SimulatedApp::url("/"), options).await.unwrap();
    assert_eq!(forms[0].accepted, Some(true), "{:?}", forms[0].reason);
}
