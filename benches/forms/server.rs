//! Serves generated forms on loopback, and keeps a ledger for each.

use std::future::IntoFuture;
use std::net::Ipv4Addr;
use std::sync::Arc;

use anyhow::Result;
use axum::Router;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;
use parking_lot::Mutex;
use tokio::net::TcpListener;
use url::Url;

use crate::generate::{Errors, Form, Reply};
use crate::render::{View, page};
use crate::validate::{Ledger, Refusals, Sent};

const NOTICES: [&str; 4] = [
    "Thank you. We will be in touch.",
    "Your entry was successfully created.",
    "All done! Your details are with us.",
    "Saved.",
];

pub(crate) struct Served {
    pub form: Form,
    pub ledger: Mutex<Ledger>,
}

/// It serves until the program ends.
pub(crate) struct Server {
    pub origin: Url,
    pub forms: Arc<[Served]>,
}

impl Server {
    pub(crate) async fn start(forms: impl IntoIterator<Item = Form>) -> Result<Self> {
        let forms = forms.into_iter().map(|form| Served { form, ledger: Mutex::default() });
        let forms: Arc<[Served]> = forms.collect();
        let routes = Router::new()
            .route("/forms/{index}", get(show).post(receive))
            .route("/entries/{index}", get(Html(page("Entry", "<p>Reference 20417.</p>"))))
            .with_state(Arc::clone(&forms));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let origin = format!("http://{}", listener.local_addr()?).parse()?;
        tokio::spawn(axum::serve(listener, routes).into_future());
        Ok(Self { origin, forms })
    }

    pub(crate) fn url(&self, index: usize) -> Result<Url> {
        Ok(self.origin.join(&format!("/forms/{index}"))?)
    }
}

fn blank(form: &Form) -> String {
    View { form, sent: &Sent::default(), refusals: &Refusals::new() }.html()
}

async fn show(
    State(forms): State<Arc<[Served]>>,
    Path(index): Path<usize>,
) -> Result<Html<String>, StatusCode> {
    let Served { form, .. } = forms.get(index).ok_or(StatusCode::NOT_FOUND)?;
    Ok(Html(page(form.title, &blank(form))))
}

async fn receive(
    State(forms): State<Arc<[Served]>>,
    Path(index): Path<usize>,
    body: Bytes,
) -> Result<Response, StatusCode> {
    let Served { form, ledger } = forms.get(index).ok_or(StatusCode::NOT_FOUND)?;
    let sent = Sent::read(&body);
    let refusals = ledger.lock().receive(form, &sent);
    let notice = format!(r#"<p class="notice">{}</p>"#, NOTICES[index % NOTICES.len()]);
    let (status, content) = match form.style.reply {
        _ if !refusals.is_empty() => {
            // Many frameworks answer a refusal with 200, so that only the page tells.
            let says_so = form.style.reply == Reply::Script || form.style.errors == Errors::Summary;
            let status = if says_so { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
            (status, View { form, sent: &sent, refusals: &refusals }.html())
        }
        Reply::Redirect => return Ok(Redirect::to(&format!("/entries/{index}")).into_response()),
        Reply::Notice => (StatusCode::OK, notice + &blank(form)),
        Reply::Script => (StatusCode::CREATED, notice),
    };
    let is_fragment = form.style.reply == Reply::Script;
    let html = if is_fragment { content } else { page(form.title, &content) };
    Ok((status, Html(html)).into_response())
}
