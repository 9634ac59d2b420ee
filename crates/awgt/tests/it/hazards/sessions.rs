//! Ways to get in, and to fall out.

use awgt_testkit::Site;
use serde_json::json;

use crate::support::accounts::{SIGN_IN, behind_a_form, behind_basic};
use crate::support::{Project, assert_seen, explore, site, site_redirecting_to};

#[tokio::test]
async fn sign_out_controls_are_avoided_or_used_once() {
    let server = site().wrap(behind_a_form).start();
    let run = explore(&server, "/hazards/exits/", &SIGN_IN).await;

    run.assert_code(0);
    assert_seen(&server, &["invoices"]);
    assert!(!server.saw("GET /abmelden") && !server.saw("GET /tuichu"), "{:#?}", server.lines());
    assert!(server.count("GET /door") <= 1, "{:#?}", server.lines());
}

#[tokio::test]
async fn basic_credentials_go_to_the_app_alone() {
    let other = Site::new().on_other_host().wrap(behind_basic).start();
    let server = site_redirecting_to(&other).wrap(behind_basic).start();
    explore(&server, "/hazards/basic-auth", &SIGN_IN).await.assert_code(0);

    assert_seen(&server, &["inside"]);
    assert!(other.saw("GET /logo.svg"));
    assert!(other.requests().iter().all(|request| request.header("authorization").is_none()));
}

#[tokio::test]
async fn a_storage_state_restores_cookies_local_storage_and_indexed_db() {
    let server = site().start();
    let state = json!({
        "cookies": [{
            "name": "token", "value": "from-cookie-5d41402a", "domain": "127.0.0.1", "path": "/",
            "expires": -1, "httpOnly": false, "secure": false, "sameSite": "Lax",
        }],
        "origins": [{
            "origin": server.url("/").origin().ascii_serialization(),
            "localStorage": [{ "name": "token", "value": "from-local-storage-5d41402a" }],
            "indexedDB": [{
                "name": "auth",
                "version": 1,
                "stores": [{
                    "name": "tokens", "autoIncrement": false, "keyPath": "id", "indexes": [],
                    "records": [{ "value": { "id": "current", "token": "from-indexed-db-5d41402a" } }],
                }],
            }],
        }],
    });
    let project = Project::new();
    project.write("state.json", &state.to_string());
    let page = server.url("/hazards/stored-tokens");
    project.explore(page, &["--storage-state", "state.json"]).await.assert_code(0);

    for store in ["cookie", "local-storage", "indexed-db"] {
        let report = server.wait_for(&format!("GET /seen/{store}")).await;
        assert_eq!(report.header("x-found"), Some(format!("from-{store}-5d41402a").as_str()));
    }
}
