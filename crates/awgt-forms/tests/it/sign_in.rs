use awgt_forms::find_sign_in;

use crate::page;

/// The ids of the user field, the password field and the button.
fn found(html: &str) -> Option<String> {
    let page = page(html);
    let form = find_sign_in(&page)?;
    let id = |id: Option<_>| id.and_then(|id| page.node(id)).map_or("-", |node| node.attr("id"));
    Some([form.user, form.password, form.submit].map(id).join(" "))
}

#[test]
fn it_is_found_with_or_without_a_form_or_known_words() {
    for html in [
        r#"<form><input id="u"><input id="p" type="password"><button id="s">Ymlaen</button></form>"#,
        r#"<div><input id="u"><div><input id="p" type="password"><button>Show</button></div>
            <button id="s" disabled>登录</button></div>"#,
        r#"<form><button>Sign in with Google</button><input name="team"><input id="u" type="email">
            <input id="p" type="password"><button id="s">Sign in</button></form>"#,
    ] {
        assert_eq!(found(html).as_deref(), Some("u p s"), "{html}");
    }
}

#[test]
fn each_half_of_a_two_step_form_is_found() {
    let first = r#"<h1>Sign in</h1><form><input id="u" type="email"><button id="s">Next</button>"#;
    assert_eq!(found(first).as_deref(), Some("u - s"));
    let second = r#"<form><input id="p" type="password"><button id="s">Continue</button>"#;
    assert_eq!(found(second).as_deref(), Some("- p s"));
}

#[test]
fn it_is_picked_from_beside_a_registration() {
    let html = r#"<form><input><input type="password"><button>Create account</button></form>
        <form><input id="u"><input id="p" type="password"><button id="s">Log in</button></form>"#;
    assert_eq!(found(html).as_deref(), Some("u p s"));
}

#[test]
fn other_forms_about_accounts_are_not_it() {
    for html in [
        r#"<form><input><input type="password"><input type="password"><button>Go</button>"#,
        r#"<form><input><input type="password" autocomplete="new-password"><button>Go</button>"#,
        r#"<h1>Register</h1><form><input><input type="password"><button>Submit</button>"#,
        r#"<form><input name="smtp_user"><input type="password"><button>Save</button>"#,
        r#"<form><input type="password"><button>Delete account</button>"#,
        r#"<title>Log in</title><form><input type="email"><button>Subscribe</button>"#,
        r#"<form><input type="email"><button>Next</button>"#,
    ] {
        assert_eq!(found(html), None, "{html}");
    }
}
