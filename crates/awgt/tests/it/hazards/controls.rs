//! Controls that are hard to find or to use.

use awgt_dom::Action;

use crate::support::{Visitor, assert_seen, explore, site};

#[tokio::test]
async fn changing_content_is_one_state_and_still_replays() {
    let server = site().start();
    let run = explore(&server, "/hazards/changing-content", &[]).await;

    run.only_failure("exception");
    assert_eq!(run.summary()["states"], 1);
    run.project.run(&["replay", "awgt-out"]).await.assert_code(1);
}

#[tokio::test]
async fn a_div_with_its_own_or_a_delegated_listener_is_clicked() {
    let server = site().start();
    explore(&server, "/hazards/div-listeners", &[]).await.assert_code(0);
    assert_seen(&server, &["own", "parent", "document"]);
}

#[tokio::test]
async fn a_controlled_input_gets_any_text() {
    let server = site().start();
    let mut visitor = Visitor::open(server.url("/hazards/controlled-input")).await;
    for text in ["hello", "你好 🌍", ""] {
        let target = visitor.control("Greeting");
        visitor.perform(Action::Fill { target, text: text.to_owned() }).await;
        visitor.assert_shows(&format!("State: [{text}]"));
    }
    visitor.leave().await;
}

#[tokio::test]
async fn controls_in_shadow_roots_and_frames_are_used_and_replayed() {
    let server = site().start();
    let run = explore(&server, "/hazards/shadow-roots/", &[]).await;

    assert_eq!(run.actions_of("the chart is missing"), ["open", "click"]);
    assert_eq!(run.actions_of("the map is missing"), ["open", "click"]);
}

#[tokio::test]
async fn a_hover_menu_is_opened_by_a_step() {
    let server = site().start();
    let run = explore(&server, "/hazards/hover-menus", &[]).await;

    assert_eq!(run.actions_of("the catalogue is missing"), ["open", "hover", "click"]);
    assert_eq!(run.actions_of("the history is missing"), ["open", "hover", "click"]);
}

#[tokio::test]
async fn a_banner_and_a_modal_are_dismissed_and_not_clicked_through() {
    let server = site().start();
    explore(&server, "/hazards/consent-banner", &[]).await.assert_code(0);

    assert_seen(&server, &["prices"]);
    assert!(!server.saw("GET /seen/through"));
}

#[tokio::test]
async fn a_strict_policy_and_meddled_built_ins_disturb_neither_awgt_nor_the_app() {
    let server = site().start();
    let mut visitor = Visitor::open(server.url("/hazards/strict-policy")).await;
    visitor.click("Run checks").await;

    visitor.assert_shows("Checked");
    assert_eq!(server.wait_for("GET /seen/checks").await.line, "GET /seen/checks?problems=");
    visitor.leave().await;
}
