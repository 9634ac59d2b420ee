//! Getting forms accepted, and what comes after.

use awgt_dom::Action;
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
