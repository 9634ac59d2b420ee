use awgt_dom::Purpose::{Beacon, Data, Media, Page, Script};
use awgt_dom::{
    BlockReason, Blocked, Event, Observation, Outline, Purpose, Request, Response, ScriptError,
    StackFrame,
};
use awgt_replay::{Finding, Oracles};
use awgt_testkit::{SimulatedApp, snapshot};

use crate::step;

const PAGE: &str =
    r#"<h1>Shop</h1><a id="link" href="/gone">Gone</a><button id="button">Go</button>"#;
const BLANK: &str = r#"<div id="root"></div>"#;

fn request(purpose: Purpose, address: &str) -> Request {
    let url = SimulatedApp::url("/").join(address).unwrap();
    Request { method: "GET".into(), url, purpose, own: address.starts_with('/') }
}

fn answer(purpose: Purpose, address: &str, status: u16) -> Event {
    let request = request(purpose, address);
    Event::Response(Response { request, status, reason: String::new(), excerpt: String::new() })
}

fn lost(purpose: Purpose, address: &str) -> Event {
    Event::RequestFailed { request: request(purpose, address), error: "net::ERR_FAILED".into() }
}

fn blocked(purpose: Purpose) -> Event {
    Event::Blocked(Blocked { request: request(purpose, "/api"), reason: BlockReason::Write })
}

fn error(message: &str, files: &[&str]) -> ScriptError {
    let frame =
        |file: &&str| StackFrame { function: "f".into(), file: (*file).into(), line: 1, column: 1 };
    ScriptError { message: message.into(), stack: files.iter().map(frame).collect() }
}

fn thrown(message: &str) -> Event {
    Event::Exception(error(message, &["http://app.test/app.js"]))
}

fn rejected(message: &str) -> Event {
    Event::Rejection(error(message, &[]))
}

fn logged(message: &str) -> Event {
    Event::ConsoleError(error(message, &[]))
}

fn findings(oracles: &Oracles, words: &str, events: &[Event], html: &str) -> Vec<Finding> {
    let before = Outline::new(snapshot("http://app.test/", PAGE));
    let snapshot = snapshot("http://app.test/", html);
    let steps = vec![step(Some(&before), words)];
    let seen =
        Observation { steps, miss: None, events: events.to_vec(), snapshot: snapshot.clone() };
    oracles.judge(Some(&before), &seen, &Outline::new(snapshot))
}

#[track_caller]
fn check(words: &str, events: &[Event], html: &str, expected: &[&str]) {
    let findings = findings(&Oracles::default(), words, events, html);
    let kinds: Vec<_> = findings.iter().map(|finding| finding.kind.as_str()).collect();
    assert_eq!(kinds, expected, "{events:?}");
}

#[test]
fn each_kind_is_found() {
    check("button", &[thrown("TypeError: boom")], PAGE, &["exception"]);
    check("button", &[rejected("Error: boom")], PAGE, &["rejection"]);
    check("button", &[logged("Failed to fetch the totals")], PAGE, &["console_error"]);
    check("button", &[answer(Beacon, "/log", 500)], PAGE, &["server_error"]);
    check(
        "link",
        &[answer(Page, "/gone", 301), answer(Page, "/gone/", 404)],
        PAGE,
        &["broken_link"],
    );
    check("/", &[answer(Media, "/logo.png", 404)], PAGE, &["broken_resource"]);
    check("button", &[], BLANK, &["blank_page"]);
    check("/", &[answer(Page, "/", 200)], BLANK, &["blank_page"]);
    check("/", &[], "<vite-error-overlay>Oops</vite-error-overlay>", &["error_overlay"]);
    check("button", &[Event::Hang], "", &["hang"]);
    check("button", &[Event::Hang, Event::Crash], "", &["crash"]);
}

#[test]
fn one_cause_is_one_finding() {
    let axios = "AxiosError: Request failed with status code 500";
    let after_500 =
        [answer(Data, "/api", 500), logged("Oops"), rejected(axios), thrown("TypeError: x")];
    check("button", &after_500, BLANK, &["server_error"]);

    let boom = "TypeError: Cannot read properties of undefined (reading 'name')";
    let echo = logged("The above error occurred in the <Cart> component:");
    check("button", &[thrown(boom), thrown(boom), echo, logged(boom)], BLANK, &["exception"]);

    let vue = logged(&format!("[Vue warn]: Error in render: \"{boom}\""));
    let router = logged(&format!("React Router caught the following error during render {boom}"));
    check("button", &[vue, logged(boom), router], BLANK, &["console_error"]);

    let no_chart =
        [answer(Script, "/chart.js", 404), thrown("ReferenceError: draw is not defined")];
    check("/", &no_chart, BLANK, &["broken_resource"]);

    let vite = "<vite-error-overlay>[plugin:vite:vue] Unexpected end</vite-error-overlay>";
    check("/", &[answer(Script, "/src/App.vue", 500)], vite, &["error_overlay"]);
    let next = "<div data-nextjs-dialog>Runtime TypeError</div>";
    check("button", &[thrown(boom)], next, &["exception"]);
}

#[test]
fn a_page_that_does_not_compile_is_one_finding_that_says_why() {
    let overlay = format!("{PAGE}<div data-nextjs-dialog>Build Error Expression expected</div>");
    let found = findings(&Oracles::default(), "/", &[answer(Page, "/", 500)], &overlay);
    assert_eq!(found.len(), 1);
    assert!(found[0].message.ends_with("Build Error Expression expected"), "{found:?}");

    let snapshot = snapshot("http://app.test/", &overlay);
    let page = Outline::new(snapshot.clone());
    let events = vec![logged("Error: Expression expected")];
    let later = Observation { steps: Vec::new(), miss: None, events, snapshot };
    assert_eq!(Oracles::default().judge(Some(&page), &later, &page), []);
}

#[test]
fn separate_causes_stay_separate() {
    check(
        "/",
        &[thrown("Error: a"), answer(Data, "/api", 500)],
        PAGE,
        &["server_error", "exception"],
    );
    check("/", &[thrown("Error: boom"), logged("no price")], PAGE, &["exception", "console_error"]);
    check("/", &[blocked(Beacon), thrown("Error: boom")], PAGE, &["exception"]);
    check("/", &[answer(Data, "/me", 401), thrown("TypeError: boom")], PAGE, &["exception"]);
    check(
        "/",
        &[lost(Script, "https://ads.example/a.js"), logged("no price")],
        PAGE,
        &["console_error"],
    );
    check("/", &[lost(Data, "/api"), rejected("TypeError: Failed to fetch")], PAGE, &["rejection"]);
    let from_cdn = Event::Exception(error("Error: boom", &["http://static.app.test/a.js"]));
    check("/", &[from_cdn], PAGE, &["exception"]);
}

#[test]
fn a_healthy_apps_noise_is_nothing() {
    let foreign =
        error("TypeError: boom", &["https://ads.example/a.js", "chrome-extension://a/b.js"]);
    let outdated = answer(Script, "/node_modules/.vite/deps/vue.js?v=1", 504);
    for events in [
        vec![answer(Media, "/favicon.ico", 404), answer(Script, "/app.js.map", 404)],
        vec![
            answer(Data, "https://ads.example/", 503),
            answer(Media, "https://ads.example/a.png", 404),
        ],
        vec![answer(Data, "/api/me", 401), logged("Not signed in")],
        vec![answer(Data, "/api/draft", 404), logged("AxiosError: nothing there")],
        vec![
            answer(Data, "/api", 422),
            rejected("AxiosError: Request failed with status code 422"),
        ],
        vec![blocked(Data), thrown("TypeError: result is undefined"), logged("Could not save")],
        vec![lost(Data, "https://ads.example/"), logged("Could not load the weather")],
        vec![rejected("TypeError: Failed to fetch"), rejected("AxiosError: Network Error")],
        vec![
            rejected("AbortError: The user aborted a request."),
            rejected("CanceledError: canceled"),
        ],
        vec![thrown("ResizeObserver loop limit exceeded"), thrown("Script error.")],
        vec![
            logged("Warning: findDOMNode is deprecated"),
            logged("Each child in a list should have"),
        ],
        vec![outdated, thrown("TypeError: boom")],
        vec![Event::Exception(foreign)],
        vec![answer(Page, "/gone", 404), answer(Media, "/sad.png", 404)],
    ] {
        check("button", &events, PAGE, &[]);
    }
    check("/gone", &[answer(Page, "/gone", 404)], PAGE, &[]);
    check("button", &[], "<div data-nextjs-dialog>Preferences</div>", &[]);
}

#[test]
fn a_blank_page_with_an_excuse_is_nothing() {
    check("button", &[blocked(Data)], BLANK, &[]);
    check("/", &[answer(Page, "/", 200), lost(Script, "https://cdn.example/react.js")], BLANK, &[]);
    check("/", &[answer(Page, "/", 200)], "", &[]);
    check("/", &[answer(Page, "/", 204)], BLANK, &[]);
    check("/", &[Event::Download { url: SimulatedApp::url("/a.csv") }], BLANK, &[]);
}

#[test]
fn a_script_that_another_site_did_not_serve_is_missed_later_too() {
    let oracles = Oracles::default();
    let count = |event| findings(&oracles, "button", &[event], PAGE).len();
    assert_eq!(count(thrown("ReferenceError: gtag is not defined")), 1);
    assert_eq!(count(lost(Script, "https://cdn.example/jquery.datepicker.js")), 0);

    assert_eq!(count(thrown("ReferenceError: gtag is not defined")), 0);
    assert_eq!(count(thrown("TypeError: $(...).datepicker is not a function")), 0);
    assert_eq!(count(thrown("ReferenceError: saveDraft is not defined")), 1);
}

#[test]
fn a_server_error_quotes_the_debug_pages_exception() {
    let Event::Response(response) = answer(Page, "/report?year=1", 500) else { unreachable!() };
    let excerpt =
        "<title>ZeroDivisionError: division by zero\n // Werkzeug Debugger</title>".into();
    let events = [Event::Response(Response { excerpt, ..response })];
    assert_eq!(
        findings(&Oracles::default(), "/", &events, PAGE)[0].message,
        "GET /report answered 500: ZeroDivisionError: division by zero"
    );
}
