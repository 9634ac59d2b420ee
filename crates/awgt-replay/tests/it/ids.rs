use awgt_dom::{Purpose, Request, Response};
use awgt_replay::Finding;
use awgt_run::FailureKind::{self, BrokenResource, Exception, ServerError};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn of_message(message: &str) -> String {
    Finding::new(Exception, message, "http://localhost/".parse().unwrap()).id()
}

fn of_request(kind: FailureKind, address: &str) -> String {
    let url: url::Url = address.parse().unwrap();
    let request =
        Request { method: "GET".into(), url: url.clone(), purpose: Purpose::Data, own: true };
    let response = Response { request, status: 500, reason: String::new(), excerpt: String::new() };
    Finding { response: Some(response), ..Finding::new(kind, address, url) }.id()
}

#[test]
fn data_in_a_message_does_not_change_the_id() {
    for (one, other) in [
        ("Error: order 17 has no total", "Uncaught Error: order 2040 has no total"),
        ("Error: can't save 'Ada' yet", "Error: can't save 'Grace Hopper' yet"),
        ("no user ada@example.com", "no user grace@example.org"),
        ("lost 3f2b8c1e-aaaa-4bbb-8ccc-0123456789ab", "lost deadbeef-1234-4321-9abc-abcdefabcdef"),
        ("at 2031-01-04T09:15:02.113Z: -3.5 left", "at 2032-11-30T23:00:59.000Z: 12 left"),
        ("GET http://localhost:3000/a/1?q=x broke", "GET http://127.0.0.1:81/a/22 broke"),
        ("TypeError: e.total is not a function", "TypeError: Qt.total is not a function"),
        ("bad row {\"name\":\"Ada\"}", "bad row {\"id\":3,\"tags\":[]}"),
        ("TypeError: boom\n    at a (x.js:1:2)", "Caught by the router: TypeError: boom"),
    ] {
        assert_eq!(of_message(one), of_message(other), "{one}");
    }
}

#[test]
fn code_in_a_message_does() {
    let reading = |name| format!("TypeError: Cannot read properties of null (reading '{name}')");
    assert_ne!(of_message(&reading("price")), of_message(&reading("name")));
    assert_ne!(of_message("save is not defined"), of_message("load is not defined"));
}

#[test]
fn requests_go_by_their_route() {
    let server = |address| of_request(ServerError, address);
    assert_eq!(server("http://localhost:1/items/7/?a=1"), server("http://localhost:2/items/81"));
    assert_eq!(server("http://a.test/shop/red-hat_12/"), server("http://a.test/shop/mug_7/"));
    assert_ne!(server("http://a.test/items/7"), server("http://a.test/users/7"));

    let file = |name| of_request(BrokenResource, &format!("http://a.test/assets/{name}"));
    assert_eq!(file("chart-BxK_qZrT.js"), file("chart-4f2a91c0.js"));
    assert_ne!(file("icon-settings.png"), file("icon-calendar.png"));
}

#[test]
fn ids_are_the_same_on_every_machine() {
    insta::assert_snapshot!(of_message("Error: order 17 has no total"), @"0198a765");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_number_and_quoted_text_are_data(number: i64, text in "[^\"\\pC]{0,40}") {
        let message = format!("Error: row {number} named \"{text}\" is bad");
        prop_assert_eq!(of_message(&message), of_message("Error: row 1 named \"a\" is bad"));
    }

    #[test]
    fn any_message_has_an_id(message in "\\PC{0,600}") {
        prop_assert_eq!(of_message(&message).len(), 8);
    }
}
