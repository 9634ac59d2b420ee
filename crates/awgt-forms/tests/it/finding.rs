use awgt_forms::{Form, FormKind, find_forms};

use crate::page;

/// Each form as `keys -> buttons`, with a star on a required field.
fn forms(html: &str) -> Vec<String> {
    let page = page(html);
    let describe = |form: &Form| {
        let key = |f: &awgt_forms::Field| format!("{}{}", f.key, if f.required { "*" } else { "" });
        let fields: Vec<_> = form.fields.iter().map(key).collect();
        let submits: Vec<_> = form.submits.iter().map(|button| page.name(*button)).collect();
        format!("{} -> {}", fields.join(", "), submits.join(", "))
    };
    find_forms(&page).iter().map(describe).collect()
}

#[test]
fn the_main_button_comes_first_and_deleting_last() {
    let html = r#"<form method="post"><input name="title" required>
        <button name="x">Delete</button> <button type="button">Cancel</button>
        <input type="submit" value="Save"> <input type="submit" value="Save and add another">
        <input type="reset"></form>"#;
    assert_eq!(forms(html), ["title* -> Save, Save and add another, Delete"]);
}

#[test]
fn fields_with_no_form_element_go_with_their_button() {
    let html = r#"<header><input placeholder="Search"></header>
        <main><div><div><input name="a"><button title="Show"></button></div><div><input name="b"></div>
        <button disabled>Save</button></div></main>"#;
    assert_eq!(forms(html), ["search -> ", "a, b -> Save"]);
}

#[test]
fn a_dialogs_footer_sends_its_form() {
    let html = r#"<div role="dialog"><div><form class="el-form"><div class="el-form-item is-required">
        <div><input name="name"></div></div></form></div>
        <footer><button type="button">取消</button><button type="button">确定</button></footer></div>"#;
    assert_eq!(forms(html), ["name* -> 确定"]);
}

#[test]
fn a_button_may_name_its_form() {
    let html = r#"<button form="f">Go</button><form id="f"><input name="a"></form>"#;
    assert_eq!(forms(html), ["a -> Go"]);
}

#[test]
fn traps_and_unusable_fields_are_left_out() {
    let html = r#"<form><input name="a"><input name="b" readonly><input name="c" disabled>
        <input name="honeypot"><input name="url" tabindex="-1" autocomplete="off">
        <input name="d" traits="UNTOUCHABLE"></form>"#;
    assert_eq!(forms(html), ["a -> "]);
}

#[test]
fn a_lists_boxes_are_no_form() {
    let rows = r#"<li><input type="checkbox"> Milk <button>Edit</button>"#.repeat(3);
    let html = format!(r#"<div><input name="new"><button>Add</button><ul>{rows}</ul></div>"#);
    assert_eq!(forms(&html), ["new -> Add"]);
}

#[test]
fn the_signature_is_blind_to_rows_and_values() {
    let signature = |html: String| find_forms(&page(&format!("<form>{html}</form>")))[0].signature;
    let rows = |count, name| {
        let row = |row| format!(r#"<input name="line-{row}-{name}" value="{count}">"#);
        (0..count).map(row).collect::<String>()
    };
    assert_eq!(signature(rows(1, "price")), signature(rows(30, "price")));
    assert_ne!(signature(rows(1, "price")), signature(rows(1, "title")));
}

#[test]
fn only_forms_that_change_nothing_are_searches() {
    let kind = |html| find_forms(&page(html))[0].kind;
    for html in [
        r#"<form><input name="q"></form>"#,
        r#"<form method="post"><input name="query"><button>OK</button></form>"#,
        r#"<form method="post"><input name="title"><button>Suchen</button></form>"#,
        r#"<form method="get"><select name="year"></select><button>Go</button></form>"#,
    ] {
        assert_eq!(kind(html), FormKind::Search, "{html}");
    }
    for html in [
        r#"<form><input name="title"><button>Go</button></form>"#,
        r#"<form method="get"><input name="title"><button>Save</button></form>"#,
        r#"<form method="post"><input type="search"><button>Save search</button></form>"#,
    ] {
        assert_eq!(kind(html), FormKind::Other, "{html}");
    }
}

#[test]
fn a_fields_row_is_no_button_whatever_it_says() {
    let page = crate::page(
        "<form><div traits=ON_CLICK><b>Send</b> me news <input type=checkbox name=news></div>
         <button type=button>Next</button></form>",
    );
    let form = &awgt_forms::find_forms(&page)[0];
    assert_eq!(form.submits.iter().map(|button| page.name(*button)).collect::<Vec<_>>(), ["Next"]);
}

#[test]
fn a_radio_group_is_labelled_by_its_own_legend() {
    let radios = r#"<label><input type="radio" name="by"> Post</label>
        <label><input type="radio" name="by"> Courier</label>"#;
    let first = |others: &str| {
        let html =
            format!("<form><fieldset><legend>Delivery *</legend>{radios}{others}</fieldset>");
        let field = find_forms(&page(&html)).remove(0).fields.remove(0);
        (field.label, field.required)
    };
    assert_eq!(first(""), ("Delivery".to_owned(), true));
    assert_eq!(first(r#"<input name="street">"#), ("Post".to_owned(), false));
}

#[test]
fn a_hint_under_a_delegating_listener_is_no_button() {
    let html = r#"<main onclick=""><form><input name="mobile"><span id="hint">Enter exactly 10 digits.</span>
        <button type="button">Next</button></form></main>"#;
    assert_eq!(forms(html), ["mobile -> Next"]);
}
