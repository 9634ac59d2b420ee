//! Exploring the Vue app by its routes.

use awgt_testkit::{VueAccount, vue_app, vue_app_source};
use serde_json::{Value, json};

use crate::support::{Outcome, Project, explore, site};

async fn explore_clinic(account: VueAccount, flags: &[&str]) -> Outcome {
    let (server, project) = (vue_app(), Project::new());
    let url = server.url("/");
    let signed_in = [
        "explore",
        url.as_str(),
        "--user",
        account.user,
        "--password-env",
        "CLINIC",
        "--seed",
        "1",
    ];
    let mut command = project.command(&[&signed_in, flags].concat());
    project.finish(command.env("CLINIC", account.password).spawn().expect("awgt starts")).await
}

#[tokio::test]
async fn the_source_leads_to_every_route_that_the_role_has() {
    let source = vue_app_source();
    let flags = ["--source", source.to_str().unwrap(), "--allow-writes", "--max-actions", "200"];
    let run = explore_clinic(VueAccount::ADMIN, &flags).await;

    let routes = &run.assert_code(0).summary()["routes"];
    assert_eq!(routes["not_reached"], json!(["/login", "/prescriptions"]), "{run}");
    assert!(
        run.stdout.contains("21 of 23 routes") && run.stdout.contains("/prescriptions"),
        "{run}"
    );

    let map: Value = serde_json::from_str(&run.project.read("awgt-out/map.json")).unwrap();
    let mut edges = map["edges"].as_array().unwrap().iter();
    let by_dialog =
        |edge: &Value| edge["to"] == "/billing/day-summary" && edge["status"] == "confirmed";
    assert!(edges.any(by_dialog), "{map:#}");
}

#[tokio::test]
async fn without_the_source_the_routes_come_from_the_running_app() {
    let run = explore_clinic(VueAccount::RECEPTION, &["--max-actions", "150"]).await;
    let pages = run.assert_code(0).pages();
    assert!(pages.contains(&"/diagnostics".to_owned()), "nothing links to it: {run}");

    let map = run.project.read("awgt-out/map.json");
    assert!(map.contains("/billing/day-summary"), "it is added after sign-in: {map}");
    assert!(!map.contains("/admin/staff"), "this role never gets it: {map}");
}

#[tokio::test]
async fn the_papers_walk_needs_a_source() {
    explore(&site().start(), "/", &["--strategy", "graph"]).await.assert_error(&["--source"]);
}
