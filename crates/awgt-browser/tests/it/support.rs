//! A tab on a server that has one page.

use std::sync::Arc;

use awgt_browser::{Browser, Launch, Rules, Tab};
use awgt_dom::{Action, Driver, Observation, Outline};
use awgt_testkit::{Server, Site};
use axum::response::Html;
use axum::routing::get;
use url::Url;

pub(crate) fn serve(body: &str) -> Server {
    let page = Html(format!("<!doctype html><meta charset=utf-8><title>Test</title>{body}"));
    Site::new().route("/", get(move || std::future::ready(page.clone()))).start()
}

pub(crate) async fn tab_with(rules: Rules) -> Tab {
    let browser = Browser::launch(Launch::default()).await.expect("a browser");
    browser.open_tab(rules).await.expect("a tab")
}

pub(crate) async fn tab_on(server: &Server) -> Tab {
    tab_with(Rules::new(server.url("/"))).await
}

pub(crate) async fn open(tab: &mut dyn Driver, server: &Server) -> Observation {
    tab.perform(&[Action::Open { url: server.url("/") }.into()]).await.expect("a page")
}

pub(crate) fn outline(page: &Observation) -> Outline {
    Outline::new(Arc::clone(&page.snapshot))
}

pub(crate) async fn click(tab: &mut dyn Driver, page: &Observation, name: &str) -> Observation {
    let page = outline(page);
    let control = page.controls().iter().find(|control| control.name == name);
    let target = page.locator(control.expect("a control of that name").node);
    let after = tab.perform(&[Action::Click { target }.into()]).await.expect("a click");
    assert_eq!(after.miss, None);
    after
}

/// The `file:` address of a page in `testdata/widgets`.
pub(crate) fn widget_page(name: &str) -> Url {
    let folder = Url::from_directory_path(env!("CARGO_MANIFEST_DIR")).expect("an absolute path");
    folder.join(&format!("../../testdata/widgets/{name}")).expect("a file name")
}

/// What the page's `output` says.
pub(crate) fn output(page: &Outline) -> String {
    let mut nodes = page.root().expect("a page").subtree();
    nodes.find(|node| node.tag() == "output").expect("an output").shown_text()
}
