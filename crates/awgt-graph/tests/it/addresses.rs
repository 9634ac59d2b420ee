use awgt_graph::{Mode, Router};
use url::Url;

fn router(mode: Mode, base: &str) -> Router {
    Router { mode, base: base.to_owned(), ..Router::default() }
}

fn url(rest: &str) -> Url {
    format!("https://example.com{rest}").parse().unwrap()
}

#[test]
fn the_path_is_what_follows_the_base_or_the_hash() {
    for (mode, base, address, path) in [
        (Mode::History, "/", "/pets?x=1#top", Some("/pets")),
        (Mode::History, "./", "/pets", Some("/pets")),
        (Mode::History, "/app/", "/APP/pets", Some("/pets")),
        (Mode::History, "app", "/app", Some("/")),
        (Mode::History, "/app", "/apple", None),
        (Mode::Hash, "/", "/index.html#/pets?x=1", Some("/pets")),
        (Mode::Hash, "/", "/", Some("/")),
    ] {
        assert_eq!(router(mode, base).path_of(&url(address)).as_deref(), path, "{address}");
    }
}

#[test]
fn an_address_stays_on_the_apps_origin() {
    let app = url("/app/index.html?v=1#/start");
    for (mode, base, path, address) in [
        (Mode::History, "/app/", "/pets?x=1", "/app/pets?x=1"),
        (Mode::History, "/", "//example.org/x", "//example.org/x"),
        (Mode::History, "https://example.org/app", "/pets", "/app/pets"),
        (Mode::Hash, "/", "/pets", "/app/index.html?v=1#/pets"),
    ] {
        assert_eq!(router(mode, base).url_of(&app, path), Some(url(address)));
    }
    assert_eq!(Router::default().url_of(&app, "pets"), None);
}
