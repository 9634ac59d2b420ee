//! What filling forms needs of the driver: uploads, unrendered fields and saved pages.

use awgt_browser::Rules;
use awgt_dom::{Action, Driver, Locator, Miss, Observation, Traits};
use url::Url;

use crate::support::{open, outline, output, serve, tab_on, tab_with, widget_page};

fn upload(button: &str, file: &str) -> Action {
    Action::Upload { target: Locator::by_role("button", button), file: file.to_owned() }
}

#[tokio::test]
async fn uploads_reach_hidden_inputs_and_drop_zones() {
    let url = widget_page("uploads.html");
    let mut tab = tab_with(Rules::new(url.clone())).await;
    tab.perform(&[Action::Open { url }.into()]).await.unwrap();
    for (button, file, shown) in [
        ("Browse", "a.png", "a.png image/png 48"),
        ("Browse", "a.JPG", "a.JPG image/jpeg 48"),
        ("Browse", "a.gif", "a.gif image/gif 48"),
        ("Drop here", "a.svg", "a.svg image/svg+xml 48"),
        ("Drop here", "a \"b\".pdf", "a \"b\".pdf application/pdf"),
        ("Browse", "notes", "notes text/plain"),
    ] {
        let seen = tab.perform(&[upload(button, file).into()]).await.unwrap();
        assert_eq!(output(&outline(&seen)), shown);
    }
}

#[tokio::test]
async fn an_upload_to_what_takes_no_file_misses() {
    let server = serve("<button>Save</button>");
    let mut tab = tab_on(&server).await;
    open(&mut tab, &server).await;
    let seen = tab.perform(&[upload("Save", "a.txt").into()]).await.unwrap();
    assert!(matches!(seen.miss, Some(Miss::Unusable(_))));
}

#[tokio::test]
async fn unrendered_fields_are_shown_on_request_and_give_no_controls() {
    let server = serve(
        "<form><input name=shown required><p hidden>Trap <input name=trap></p>\
         <input type=hidden name=token></form><p hidden>Aside</p>",
    );
    let names = |seen: &Observation| -> Vec<(String, bool)> {
        let named = seen.snapshot.nodes.iter().filter_map(|node| {
            Some((node.attribute("name")?.to_owned(), node.traits.contains(Traits::UNRENDERED)))
        });
        named.collect()
    };
    let mut tab = tab_with(Rules { offline: true, ..Rules::new(server.url("/")) }).await;
    assert_eq!(names(&open(&mut tab, &server).await), [("shown".to_owned(), false)]);

    tab.set_hidden_fields(true);
    let seen = tab.perform(&[]).await.unwrap();
    assert_eq!(names(&seen), [("shown".to_owned(), false), ("trap".to_owned(), true)]);
    let page = outline(&seen);
    let [field] = page.controls() else { panic!("{:?}", page.controls()) };
    assert_ne!(page.node(field.node).unwrap().attr("validationmessage"), "");
    assert_eq!(page.root().unwrap().shown_text(), "");
    let texts: Vec<_> = seen.snapshot.nodes.iter().filter(|node| node.is_text()).collect();
    assert!(matches!(texts[..], [only] if only.text == "Trap"));
}

#[tokio::test]
async fn saved_pages_are_read_in_their_encoding_one_after_another() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, content: &[u8]| {
        let path = folder.path().join(name);
        fs_err::write(&path, content).unwrap();
        Url::from_file_path(path).unwrap()
    };
    let first = save("1.html", b"<meta charset=windows-1252><a href=2.html>Caf\xe9</a>");
    save("2.html", b"<output>Second</output>");
    let mut tab = tab_with(Rules { offline: true, ..Rules::new(first.clone()) }).await;
    for _ in 0..2 {
        let click = Action::Click { target: Locator::by_role("link", "Café") };
        tab.perform(&[Action::Open { url: first.clone() }.into()]).await.unwrap();
        let seen = tab.perform(&[click.into()]).await.unwrap();
        assert_eq!(output(&outline(&seen)), "Second");
        tab.reset().await.unwrap();
    }
}

#[test]
fn offline_cuts_off_all_but_files_and_loopback() {
    let url = |text: &str| Url::parse(text).unwrap();
    let rules = Rules { offline: true, ..Rules::new(url("file:///page.html")) };
    for near in ["file:///a.css", "http://localhost:1/", "http://[::1]/", "data:,"] {
        assert!(!rules.is_cut_off(&url(near)), "{near}");
    }
    for far in ["https://example.com/", "file://example.com/share"] {
        assert!(rules.is_cut_off(&url(far)), "{far}");
    }
}
