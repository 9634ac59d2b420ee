use serde_json::json;

use super::{ElementView, Libraries, Selection, Trigger, select};

/// An element from `tag|name=value|name=value|text`, where a part without `=` is a run of text.
fn view(written: &str) -> ElementView<'_> {
    let mut parts = written.split('|');
    let mut view = ElementView { tag: parts.next().unwrap(), ..ElementView::default() };
    for part in parts {
        match part.split_once('=') {
            Some((name, value)) => view.attributes.push((name.to_owned(), value.to_owned())),
            None => view.text.push(part.to_owned()),
        }
    }
    view
}

/// `path` is the element and then its ancestors. A `to` is also the link's address.
fn selection(package: &str, event: &str, path: &[&str]) -> Selection {
    let element = view(path[0]);
    let href = element.attributes.iter().find(|(name, _)| name == "to").map(|(_, to)| to.clone());
    let ancestors = path[1..].iter().map(|written| view(written)).collect();
    let trigger = Trigger { element, ancestors, event, href, ..Trigger::default() };
    select(&trigger, &Libraries::of(&json!({ "dependencies": { package: "*" } })))
}

#[track_caller]
fn assert_selects(package: &str, event: &str, path: &[&str], expected: &str) {
    assert_eq!(selection(package, event, path).selector, format!("{expected}:visible"));
}

#[test]
fn a_component_is_found_by_what_its_library_renders() {
    for (package, element, expected) in [
        ("element-plus", "ElButton|Save", r#".el-button:has-text("Save")"#),
        ("element-plus", "el-tab-pane|label=Fees|Due", r#".el-tabs__item:has-text("Fees")"#),
        ("element-plus", "el-page-header|Edit", ".el-page-header__back"),
        ("element-ui", "el-page-header|Edit", ".el-page-header__left"),
        ("element-ui", "el-button|icon=el-icon-edit", ".el-button:has(.el-icon-edit)"),
        ("ant-design-vue", "a-button|icon=EditOutlined", ".ant-btn:has(.anticon-edit)"),
        ("@arco-design/web-vue", "a-button|Save", r#".arco-btn:has-text("Save")"#),
        ("vuetify", "v-list-item|title=Inbox", r#".v-list-item:has-text("Inbox")"#),
        ("quasar", "q-btn|icon=home", r#".q-btn:has-text("home")"#),
        ("quasar", "q-item|to=/mail", r#".q-item[href$="/mail"]"#),
        ("bootstrap-vue", "b-nav-item|class=wide|Home", r#".nav-link:has-text("Home")"#),
        ("naive-ui", "NButton|title=Add", r#".n-button[title="Add"]"#),
        ("vant", "van-cell|title=Orders|to=/orders", r#".van-cell:has-text("Orders")"#),
        ("view-design", "Button|Save", r#".ivu-btn:has-text("Save")"#),
        ("view-design", "button|Save", r#"button:has-text("Save")"#),
        ("primevue", "Button|icon=pi pi-check", ".p-button:has(.pi-check)"),
        ("buefy", "b-button|Save", r#":text-is("Save")"#),
    ] {
        assert_selects(package, "click", &[element], expected);
    }
}

#[test]
fn plain_elements_and_links() {
    for (element, expected) in [
        ("button|data-testid=save|Save", r#"[data-testid="save"]"#),
        ("RouterLink|to=/about|About", r#"a[href$="/about"]:has-text("About")"#),
        ("router-link|to=/about|tag=p|About", r#"p:has-text("About")"#),
        ("NuxtLink|to=/über", "a"),
        ("div|class=mt-2 md:flex tile|Stock", r#"div.tile:has-text("Stock")"#),
        ("div|Stock", r#"div:has-text("Stock"):not(:has(div:has-text("Stock")))"#),
        ("img|alt=Home", r#"img[alt="Home"]"#),
        ("StatCard", ".stat-card"),
        ("button|Say \"hi\"\n\u{1b} \\", r#"button:has-text("Say \"hi\" \\")"#),
    ] {
        assert_selects("vue", "click", &[element], expected);
    }
}

#[test]
fn enter_goes_to_the_field_and_submit_to_the_button() {
    let enter = |path: &[&str], expected| assert_selects("vue", "keyup.enter", path, expected);
    enter(&["el-input|placeholder=Find"], r#"input[placeholder="Find"]"#);
    enter(&["el-input|type=password"], r#"input[type="password"]"#);
    enter(&["el-input", "el-form-item|label=Code"], r#".el-form-item:has-text("Code") input"#);
    assert_selects("vue", "submit", &["el-form|class=login"], r#".el-form.login [type="submit"]"#);
}

#[test]
fn submenus_are_opened_from_the_outside_in() {
    let path = ["el-menu-item|Tax", "el-sub-menu|Reports", "el-sub-menu|Money", "el-menu"];
    let titles =
        ["Money", "Reports"].map(|it| format!(".el-sub-menu__title:has-text({it:?}):visible"));
    assert_eq!(selection("element-plus", "click", &path).via, titles);
}

#[test]
fn a_drop_down_is_not_named_after_its_own_items() {
    let via = |dropdown| {
        let path = ["el-dropdown-item|Quit", "el-dropdown-menu|Me|Quit", dropdown, "header"];
        selection("element-plus", "click", &path).via
    };
    assert_eq!(
        via("el-dropdown|More|Me|Quit"),
        [r#".el-dropdown:has-text("More") [aria-haspopup]:visible"#]
    );
    assert_eq!(via("el-dropdown|Me|Quit"), ["header .el-dropdown [aria-haspopup]:visible"]);
}

#[test]
fn a_link_with_nothing_known_is_found_by_what_holds_it() {
    assert_selects("vue", "click", &["router-link", "li", "ul|class=hits"], ".hits a");
    assert_selects("vue", "click", &["router-link", "el-table-column"], ".el-table__row a");
}

#[test]
fn scopes_end_where_a_dialog_leaves_its_parents() {
    let path = ["el-button|OK", "div|class=foot", "el-dialog", "div|class=page"];
    let found = selection("element-plus", "click", &path);
    assert_eq!(found.selector, r#".el-dialog .el-button:has-text("OK"):visible"#);
    assert_eq!(found.narrower, [r#".foot .el-button:has-text("OK"):visible"#]);
}
