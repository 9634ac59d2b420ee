use crate::{PEOPLE, each, page};

fn structure(html: &str) -> u64 {
    page(html).structure()
}

#[test]
fn data_and_passing_looks_do_not_change_it() {
    let row = r#"<li id="NAME" class="row">NAME <a href="/NAME">more</a>"#;
    let list = |names| format!("<ul>{}</ul>", each(names, row));
    let base = structure(&list(&PEOPLE[..1]));
    for html in [
        list(&PEOPLE),
        list(&PEOPLE).replace("more", "<b>much</b> more"),
        list(&PEOPLE).replace(r#""row""#, r#""row odd is-selected css-1x2y3z hover:bg-red-500""#),
        list(&PEOPLE) + r#"<div><div role="tooltip"><span>Tip</span></div></div>"#,
        list(&PEOPLE) + r#"<div class="toast"><p>Saved</p></div>"#,
        format!(r#"<body class="night">{}"#, list(&PEOPLE)),
    ] {
        assert_eq!(structure(&html), base, "{html}");
    }
}

#[test]
fn new_parts_change_it() {
    let base = r#"<main><ul><li>A</ul><div class="menu" traits="UNTOUCHABLE"></div></main>"#;
    for html in [
        base.replace("<li>A", ""),
        base.replace("<li>A", "<li><input>"),
        base.replace(r#"traits="UNTOUCHABLE""#, ""),
        format!(r#"{base}<p class="error">Required</p>"#),
    ] {
        assert_ne!(structure(&html), structure(base), "{html}");
    }
}

#[test]
fn rows_of_another_make_have_another_item_structure() {
    let page = page(
        r#"<ul><li>A <button>Go</button><li>B <button>Go</button>
        <li>C <span class="badge">new</span><button>Go</button></ul>"#,
    );
    let items: Vec<_> = page.controls().iter().filter_map(|control| control.item).collect();
    assert_eq!(items[0].structure, items[1].structure);
    assert_ne!(items[1].structure, items[2].structure);
}
