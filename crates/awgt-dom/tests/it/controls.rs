use awgt_dom::{ControlKind, Outline};

use crate::{PEOPLE, each, named, page};

/// Each control as `Kind tag "name"`, with a question mark for a guess.
fn list(html: &str) -> Vec<String> {
    let page = page(html);
    let describe = |control: &awgt_dom::Control| {
        let kind = match &control.kind {
            ControlKind::Link(_) => "Link".to_owned(),
            other => format!("{other:?}"),
        };
        let tag = page.node(control.node).map_or("", awgt_dom::NodeRef::tag);
        format!("{kind} {tag} {}{}", control.name, if control.guessed { "?" } else { "" })
    };
    page.controls().iter().map(describe).collect()
}

#[test]
fn links_lead_to_other_pages_and_the_rest_are_buttons() {
    let html = r##"<a href="/b">B</a> <a href="#/c">C</a> <a href="#">D</a> <a href="#top">E</a>
        <a href="javascript:f()">F</a> <a href="mailto:a@example.com">G</a>
        <a href="/h" data-method="post">H</a>"##;
    let expected =
        ["Link a B", "Link a C", "Button a D", "Button a E?", "Button a F", "Button a H"];
    assert_eq!(list(html), expected);
}

#[test]
fn development_tools_are_no_part_of_the_app() {
    let app = "<button>Show</button>";
    for tool in [
        "<div><nextjs-portal><button>Open in editor</button></nextjs-portal></div>",
        "<vite-error-overlay onclick><a href='/file'>App.vue</a></vite-error-overlay>",
        "<div id='djDebug'><input type='checkbox'></div>",
        "<div class='sf-toolbar open'><button>Profiler</button></div>",
    ] {
        let html = format!("{tool}{app}");
        assert_eq!(list(&html), ["Button button Show"], "{tool}");
        assert_eq!(page(&html).structure(), page(app).structure(), "{tool}");
    }
}

#[test]
fn the_parts_of_a_control_are_no_controls() {
    let html = r#"<button><svg traits="ON_CLICK"></svg><span traits="POINTER">Save</span></button>
        <li role="menuitem" onclick><a href="/b">Books</a></li>
        <a href="/c"><button>Cars</button></a>
        <div onclick traits="POINTER"><i class="fa fa-cog"></i><span id="label">Options</span></div>
        <label traits="POINTER"><input type="checkbox" traits="UNTOUCHABLE"><span>Mute</span></label>"#;
    let expected = [
        "Button button Save",
        "Link a Books",
        "Link a Cars",
        "Button div Options",
        "Toggle input Mute",
    ];
    assert_eq!(list(html), expected);
}

#[test]
fn a_clickable_row_and_its_buttons_are_all_controls() {
    let html =
        r#"<table><tr onclick><td>Alice<td><button>Edit</button><i onclick title="Pin"></i>"#;
    assert_eq!(list(html), ["Button tr Alice Edit", "Button button Edit", "Button i Pin"]);
}

#[test]
fn a_delegating_container_is_no_control_but_its_targets_are_guessed() {
    let html = r#"<body onclick><h1 id="top">Title</h1><div>Prose</div><span data-id="3">Mark</span>
        <ul onclick traits="ON_DOUBLE_CLICK"><li>One<li>Two</ul>"#;
    let expected = [
        "Button span Mark?",
        "Button li One?",
        "DoubleClick li One?",
        "Button li Two?",
        "DoubleClick li Two?",
    ];
    assert_eq!(list(html), expected);
}

#[test]
fn a_frameworks_root_gives_nothing() {
    let rows = each(&PEOPLE, "<p>NAME</p>");
    let traits = "ON_CLICK|ON_HOVER|ON_DOUBLE_CLICK|ON_CONTEXT_MENU";
    assert_eq!(list(&format!(r#"<div id="root" traits="{traits}">{rows}</div>"#)), [""; 0]);
}

#[test]
fn what_a_person_cannot_use_is_left_out() {
    let html = r#"<button disabled>A</button> <div inert><button>B</button></div>
        <li class="disabled"><a href="/c">C</a></li> <a href="/d" traits="UNTOUCHABLE">D</a>
        <input readonly aria-label="E"> <div role="button" aria-disabled="true">F</div>"#;
    assert_eq!(list(html), [""; 0]);
    let page = page(html);
    let disabled: Vec<_> = page.disabled_buttons().iter().map(|button| &button.name).collect();
    assert_eq!(disabled, ["A", "F"]);
}

#[test]
fn one_element_gives_a_control_for_each_gesture() {
    let page = page(r#"<html traits="SCROLLS"><a href="/m" traits="ON_HOVER">Menu</a>"#);
    let actions = page.controls().iter().filter_map(|control| page.action(control));
    let actions: Vec<_> = actions.map(|action| action.to_string()).collect();
    let expected =
        ["scroll to the end of the page", r#"click link "Menu""#, r#"hover over link "Menu""#];
    assert_eq!(actions, expected);
}

#[test]
fn names_follow_aria() {
    let html = r#"<label for="a">Label</label><input id="a" placeholder="no">
        <input placeholder="Placeholder"> <input type="submit" value="Value">
        <button aria-label="Aria">no</button> <button><img alt="Alt"><i aria-hidden="true">no</i></button>
        <button><svg><title>Drawing</title></svg></button> <button title="Title">&#xf1f8;</button>"#;
    let page = page(html);
    let names: Vec<_> = page.controls().iter().map(|control| &control.name).collect();
    assert_eq!(names, ["Label", "Placeholder", "Value", "Aria", "Alt", "Drawing", "Title"]);
}

#[test]
fn only_the_pages_own_landmarks_are_shared() {
    let page = page(
        r#"<nav><a href="/a">A</a></nav> <div class="sidebar"><a href="/b">B</a></div>
        <main><header><a href="/c">C</a></header></main>"#,
    );
    assert_eq!(["A", "B", "C"].map(|name| named(&page, name).shared), [true, true, false]);
}

#[test]
fn the_heading_is_that_of_the_dialog_on_top() {
    let base = "<header><h1>Site</h1></header><main><h2>Users</h2></main>";
    assert_eq!(page(base).heading(), "Users");
    let dialog =
        r#"<div class="modal" traits="FIXED"><div class="modal-title">New user</div></div>"#;
    assert_eq!(page(&format!("{base}{dialog}")).heading(), "New user");
}

#[test]
fn a_page_with_only_empty_boxes_is_blank() {
    assert!(page(r#"<div id="root" onclick><div></div></div>"#).is_blank());
    assert!(Outline::new(awgt_dom::Snapshot::empty("about:blank".parse().unwrap())).is_blank());
    for html in ["Hello", "<canvas></canvas>", "<input>"] {
        assert!(!page(html).is_blank(), "{html}");
    }
}
