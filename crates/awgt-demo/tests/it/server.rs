use awgt_demo::{Demo, PASSWORD, USER};
use reqwest::header::{CONTENT_TYPE, COOKIE, SET_COOKIE};
use reqwest::redirect::Policy;
use reqwest::{Client, Method, RequestBuilder, Response};
use serde_json::{Value, json};

/// A client that keeps the session's cookie.
struct Visitor {
    base: String,
    cookie: String,
}

impl Visitor {
    fn new(demo: &Demo) -> Self {
        Self { base: demo.url(), cookie: String::new() }
    }

    async fn signed_in(demo: &Demo) -> Self {
        let response = Self::new(demo).sign_in(PASSWORD).await;
        let cookie = response.headers()[SET_COOKIE].to_str().unwrap();
        assert!(cookie.contains("HttpOnly"));
        Self { base: demo.url(), cookie: cookie.split(';').next().unwrap().into() }
    }

    async fn sign_in(&self, password: &str) -> Response {
        let request = self.request(Method::POST, "login");
        let form = request.header(CONTENT_TYPE, "application/x-www-form-urlencoded");
        form.body(format!("email={USER}&password={password}")).send().await.unwrap()
    }

    async fn status(&self, method: Method, path: &str) -> u16 {
        self.request(method, path).send().await.unwrap().status().as_u16()
    }

    async fn post(&self, path: &str, body: Value) -> (u16, Value) {
        let request = self.request(Method::POST, path).header(CONTENT_TYPE, "application/json");
        let response = request.body(body.to_string()).send().await.unwrap();
        (response.status().as_u16(), response.text().await.unwrap().parse().unwrap())
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        // In a workspace build reqwest has TLS, and so needs a provider.
        #[expect(deprecated, reason = "the default provider takes minutes of C to build")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client = Client::builder().no_proxy().redirect(Policy::none()).build().unwrap();
        client.request(method, format!("{}{path}", self.base)).header(COOKIE, &self.cookie)
    }
}

#[tokio::test]
async fn only_a_session_opens_pages_and_data() {
    let demo = Demo::start().await.unwrap();
    let stranger = Visitor::new(&demo);
    assert_eq!(stranger.status(Method::GET, "items").await, 303);
    assert_eq!(stranger.status(Method::GET, "api/items").await, 401);
    assert_eq!(stranger.sign_in("wrong").await.status(), 401);

    let user = Visitor::signed_in(&demo).await;
    assert_eq!(user.status(Method::GET, "items").await, 200);
    user.status(Method::POST, "logout").await;
    assert_eq!(user.status(Method::GET, "api/items").await, 401);
}

#[tokio::test]
async fn reading_changes_nothing_and_reset_undoes_writing() {
    let demo = Demo::start().await.unwrap();
    let (user, fresh) = (Visitor::signed_in(&demo).await, demo.data());
    for path in ["items", "items/1", "orders", "orders/1001", "suppliers", "settings"] {
        assert_eq!(user.status(Method::GET, &format!("api/{path}")).await, 200, "{path}");
    }
    assert_eq!(demo.data(), fresh);

    user.status(Method::DELETE, "api/items/1").await;
    assert_ne!(demo.data(), fresh);
    demo.reset();
    assert_eq!(demo.data(), fresh);
    assert_eq!(user.status(Method::GET, "api/items/1").await, 200);
}

#[tokio::test]
async fn a_bad_form_gets_a_message_for_each_field() {
    let demo = Demo::start().await.unwrap();
    let item = json!({ "name": "Heat gun", "category": " ", "supplier": "Acme", "price": "-1" });
    let (status, body) = Visitor::signed_in(&demo).await.post("api/items", item).await;
    assert_eq!(status, 422);
    let expected = json!({
        "name": "Another item has this name.",
        "category": "This field is required.",
        "price": "Enter a number from 0 to 99999.",
    });
    assert_eq!(body["fields"], expected);
}

#[tokio::test]
async fn only_the_healthy_app_is_free_of_bugs() {
    for (demo, status) in [(Demo::start().await, 500), (Demo::start_healthy().await, 200)] {
        let demo = demo.unwrap();
        let user = Visitor::signed_in(&demo).await;
        assert_eq!(user.status(Method::GET, "api/forecast").await, status);
        assert_eq!(user.post("api/items/1/notes", json!({ "text": "Dented" })).await.0, status);
        let script = user.request(Method::GET, "assets/pages/help.js").send().await.unwrap();
        assert_eq!(script.text().await.unwrap().contains("floorplan.svg"), status == 500);
    }
}

#[tokio::test]
async fn it_stops_with_its_last_clone() {
    let demo = Demo::start().await.unwrap();
    let (visitor, clone) = (Visitor::new(&demo), demo.clone());
    drop(demo);
    assert_eq!(visitor.status(Method::GET, "login").await, 200);
    drop(clone);
    let stopped = async { while visitor.request(Method::GET, "login").send().await.is_ok() {} };
    tokio::time::timeout(std::time::Duration::from_secs(10), stopped).await.unwrap();
}
