//! Self-signed and development servers.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::Extension;
use axum::Router;
use axum::extract::ws::Message;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use hyper::ext::ReasonPhrase;
use tokio::sync::Notify;

use crate::support::{assert_seen, explore, site};

#[tokio::test]
async fn a_self_signed_certificate_is_accepted_on_loopback() {
    let server = site().self_signed().start();
    explore(&server, "/hazards/self-signed", &[]).await.assert_code(0);
    assert_seen(&server, &["secure"]);
}

#[cfg(unix)]
#[tokio::test]
async fn elsewhere_a_self_signed_certificate_needs_insecure() {
    let server = site().self_signed().start();
    let project = crate::support::Project::new();
    let browser =
        project.browser_with("--no-proxy-server '--host-resolver-rules=MAP app.test 127.0.0.1'");
    let url = format!("app.test:{}/hazards/self-signed", server.url("/").port().unwrap());

    project.explore(&url, &["--browser", browser]).await.assert_error(&["--insecure"]);
    assert_eq!(server.lines(), [""; 0]);

    project.explore(&url, &["--browser", browser, "--insecure"]).await.assert_code(0);
    assert_seen(&server, &["secure"]);
}

/// Acts like Vite and a proxy before it: not ready at first, then outdated, then a hot reload.
#[derive(Default)]
struct DevServer {
    compiled: AtomicBool,
    bundled: AtomicBool,
    reload: Notify,
}

fn like_a_dev_server(site: Router) -> Router {
    let server = Arc::new(DevServer::default());
    let routes = Router::new()
        .route("/node_modules/.vite/deps/view.js", get(dependency))
        .route("/hot", any(hot_reload))
        .with_state(server.clone());
    site.merge(routes).layer(middleware::from_fn_with_state(server, cold_compile))
}

async fn cold_compile(State(dev): State<Arc<DevServer>>, request: Request, next: Next) -> Response {
    if !dev.compiled.swap(true, Ordering::Relaxed) {
        return (StatusCode::SERVICE_UNAVAILABLE, "Compiling").into_response();
    }
    if request.uri().path().ends_with("/settings") {
        tokio::time::sleep(std::time::Duration::from_millis(700)).await;
    }
    next.run(request).await
}

async fn dependency(State(dev): State<Arc<DevServer>>) -> Response {
    if dev.bundled.swap(true, Ordering::Relaxed) {
        let script = "export const render = (root, html) => (root.innerHTML = html);";
        return ([(header::CONTENT_TYPE, "text/javascript")], script).into_response();
    }
    dev.reload.notify_one();
    let reason = Extension(ReasonPhrase::from_static(b"Outdated Optimize Dep"));
    (StatusCode::GATEWAY_TIMEOUT, reason, ()).into_response()
}

async fn hot_reload(State(dev): State<Arc<DevServer>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.protocols(["vite-hmr"]).on_upgrade(async move |mut socket| {
        dev.reload.notified().await;
        drop(socket.send(Message::text(r#"{"type":"full-reload"}"#)).await);
        socket.recv().await;
    })
}

#[tokio::test]
async fn a_dev_server_is_waited_out() {
    let server = site().wrap(like_a_dev_server).start();
    let run = explore(&server, "/hazards/dev-server/", &[]).await;

    run.assert_code(0);
    assert_eq!(run.summary()["flaky"], serde_json::json!([]), "{run}");
    assert_seen(&server, &["rendered", "settings"]);
}

#[tokio::test]
async fn a_dev_servers_error_overlay_is_a_failure() {
    let server = site().start();
    let run = explore(&server, "/hazards/dev-server/overlay", &[]).await;

    assert_eq!(run.assert_code(1).actions_of("Failed to resolve import"), ["open", "click"]);
}
