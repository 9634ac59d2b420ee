//! The selectors that are read from the Vue app's source, tried on the running app.
//!
//! A claim is one element of a template and one page that it is said to lead to. It is tried from
//! the first and the last page that it starts on. It holds if, each time, the selector finds exactly
//! one element and using that element ends on the page.
//!
//! An element that repeats for each row of run-time data has no one rendering. Each of those in
//! [`ROWS`] is one claim, which holds if the first and the last match both lead there. The strict
//! figure counts them all as failed.

use std::collections::BTreeMap;

use awgt_browser::{Browser, Launch, Rules, Tab};
use awgt_dom::{Action, Driver, Event, NodeId, Outline, Selector};
use awgt_graph::{Edge, EdgeKind, Graph};
use awgt_normalize::{Options, normalize};
use awgt_testkit::{Server, VueAccount, vue_app, vue_app_source};

use self::Input::{Click, Fill};

/// The template and the destination of each element that is rendered once for each row.
const ROWS: [(&str, &str); 6] = [
    ("PatientList.vue", r"/patients/:id(\d+)"),
    ("PatientList.vue", "/appointments/book"),
    ("AppointmentList.vue", r"/patients/:id(\d+)/visits"),
    ("PrescriptionsView.vue", r"/patients/:id(\d+)"),
    ("SearchView.vue", r"/patients/:id(\d+)"),
    ("InvoiceList.vue", "/billing/invoices/:number"),
];

const SIGN_IN: [Input; 2] = [
    Fill(r#"[name="username"]"#, VueAccount::ADMIN.user),
    Fill(r#"[name="password"]"#, VueAccount::ADMIN.password),
];
const SEARCH: &str = ".top-bar input";
const NEXT: Input = Click(r#"button:has-text("Next")"#);

#[derive(Clone, Copy)]
enum Input {
    Click(&'static str),
    Fill(&'static str, &'static str),
}

/// What a person has to do before and after using the element, which no graph says.
fn needs(edge: &Edge) -> (&'static [Input], &'static [Input]) {
    match (template(edge), edge.to.as_str()) {
        ("LoginView.vue", "/dashboard") => (&SIGN_IN, &[]),
        ("TopBar.vue", "/search") => (&[Fill(SEARCH, "an")], &[]),
        ("PatientForm.vue", r"/patients/:id(\d+)") => (
            &[
                Fill(r#".el-form-item:has-text("Full name") input"#, "Noor Aziz"),
                Fill(r#"input[type="tel"]"#, "2025550188"),
            ],
            &[],
        ),
        ("BookingWizard.vue", "/appointments/:id/confirmation") => {
            (&[NEXT, NEXT, Fill("textarea", "Sore throat")], &[])
        }
        ("InvoiceList.vue", "/billing/day-summary") => {
            (&[], &[Click(".el-message-box .el-button--primary")])
        }
        ("InvoiceDetail.vue", _) if edge.selector.contains("Mark as paid") => {
            (&[Click(r#"button:has-text("Take payment")"#)], &[])
        }
        _ => (&[], &[]),
    }
}

/// An address of the edge's first page at which the element is shown.
fn start(edge: &Edge) -> String {
    let query = match (template(edge), edge.to.as_str()) {
        ("SearchView.vue", "/patients") => "?q=nobody",
        ("BookingWizard.vue", _) => "?patient=1",
        _ => "",
    };
    let path = edge.from.replace(r":id(\d+)", "1").replace(":id", "1");
    path.replace(":number", "INV-1001") + query
}

/// Who can see the element. `None` is a visitor who has not signed in.
fn account(edge: &Edge) -> Option<VueAccount> {
    if ["/login", "/forgot-password"].contains(&edge.from.as_str()) {
        None
    } else if [&edge.from, &edge.to].iter().any(|page| *page == "/prescriptions") {
        Some(VueAccount::DOCTOR)
    } else {
        Some(VueAccount::ADMIN)
    }
}

/// Whether one role can open both ends.
fn is_within_a_role(edge: &Edge) -> bool {
    let is_closed_to_doctors = |page: &&String| {
        ["/admin", "/billing", "/patients/new"].iter().any(|start| page.starts_with(start))
    };
    account(edge) != Some(VueAccount::DOCTOR)
        || ![&edge.from, &edge.to].iter().any(is_closed_to_doctors)
}

fn repeats(edge: &Edge) -> bool {
    ROWS.contains(&(template(edge), &edge.to))
}

fn template(edge: &Edge) -> &str {
    edge.source.file.rsplit('/').next().unwrap()
}

#[tokio::test]
async fn static_selectors_find_one_element_and_lead_where_the_edge_says() {
    let graph = normalize(awgt_extract::extract(&vue_app_source()).unwrap(), Options::default());
    let mut claims: BTreeMap<_, Vec<&Edge>> = BTreeMap::new();
    for edge in &graph.edges {
        if edge.kind == EdgeKind::Action && edge.from != edge.to {
            let claim = (&edge.source.file, edge.source.line, &edge.to);
            claims.entry(claim).or_default().push(edge);
        }
    }
    assert!(claims.len() >= 50, "only {} selectors were extracted", claims.len());

    let server = vue_app();
    let browser = Browser::launch(Launch { executable: None, headed: false }).await.unwrap();
    let mut users = Vec::new();
    for account in [None, Some(VueAccount::ADMIN), Some(VueAccount::DOCTOR)] {
        users.push((account, User::new(&browser, &server, &graph, account).await));
    }
    let (mut failures, mut repeated) = (Vec::new(), 0);
    'claims: for (claim, edges) in &mut claims {
        edges.retain(|edge| is_within_a_role(edge));
        let mut ends: Vec<_> = edges.first().into_iter().chain(edges.last()).collect();
        ends.dedup();
        assert!(!ends.is_empty(), "no role can take {claim:?}");
        for edge in ends {
            let (_, user) = users.iter_mut().find(|(who, _)| *who == account(edge)).unwrap();
            if let Err(why) = user.check(edge).await {
                failures.push(format!("{claim:?}: {} from {}: {why}", edge.selector, edge.from));
                continue 'claims;
            }
        }
        repeated += usize::from(repeats(edges[0]));
    }
    browser.close().await;

    let (all, held) = (claims.len(), claims.len() - failures.len());
    let strictly = held - repeated;
    println!("{held} of {all} hold; {strictly} do strictly\n{}", failures.join("\n"));
    assert!(held * 100 >= all * 95, "only {held} of {all} hold");
}

/// A tab that is signed in as one role, or not at all.
struct User<'a> {
    tab: Tab,
    page: Outline,
    server: &'a Server,
    graph: &'a Graph,
}

impl<'a> User<'a> {
    async fn new(
        browser: &Browser,
        server: &'a Server,
        graph: &'a Graph,
        account: Option<VueAccount>,
    ) -> Self {
        let url = server.url("/login");
        let mut tab = browser.open_tab(Rules::new(url.clone())).await.unwrap();
        let seen = tab.perform(&[Action::Open { url }.into()]).await.unwrap();
        let mut user = Self { tab, page: Outline::new(seen.snapshot), server, graph };
        if let Some(VueAccount { user: name, password }) = account {
            let name = Fill(r#"[name="username"]"#, name);
            let password = Fill(r#"[name="password"]"#, password);
            user.give(&[name, password, Click(r#"[type="submit"]"#)]).await.unwrap();
            user.tab.keep_session().await.unwrap();
        }
        user
    }

    async fn check(&mut self, edge: &Edge) -> Result<(), String> {
        let mut outcome = self.follow(edge, <[NodeId]>::first).await;
        if outcome.as_ref().is_ok_and(|matches| *matches > 1) {
            outcome = self.follow(edge, <[NodeId]>::last).await;
        }
        // Signing in or out changes who this is, and a failure may leave a dialog open.
        if outcome.is_err() || edge.from == "/login" || edge.to == "/login" {
            self.tab.reset().await.unwrap();
        }
        outcome.map(drop)
    }

    /// Uses one of the elements that the selector finds, and returns how many it found.
    async fn follow(
        &mut self,
        edge: &Edge,
        pick: fn(&[NodeId]) -> Option<&NodeId>,
    ) -> Result<usize, String> {
        let (before, after) = needs(edge);
        self.perform(Action::Visit { url: self.server.url(&start(edge)) }).await?;
        self.give(before).await?;
        for opener in &edge.via {
            // A click would close a submenu that is open.
            if self.find(&edge.selector)?.is_empty() {
                self.perform(Action::Click { target: self.page.locator(self.only(opener)?) })
                    .await?;
            }
        }
        let matches = self.find(&edge.selector)?;
        let node = pick(&matches).filter(|_| repeats(edge) || matches.len() == 1);
        let target = self.page.locator(*node.ok_or(format!("{} elements match", matches.len()))?);
        if edge.event.starts_with("key") {
            self.perform(Action::Press { target, key: "Enter".to_owned() }).await?;
        } else {
            self.perform(Action::Click { target }).await?;
        }
        self.give(after).await?;

        let path = self.page.snapshot().url.path();
        if self.is_at(&edge.to) { Ok(matches.len()) } else { Err(format!("it leads to {path}")) }
    }

    fn is_at(&self, page: &str) -> bool {
        self.graph.page_at(self.page.snapshot().url.path()).is_some_and(|at| at.path == page)
    }

    async fn give(&mut self, inputs: &[Input]) -> Result<(), String> {
        for input in inputs {
            let (Click(selector) | Fill(selector, _)) = *input;
            let target = self.page.locator(self.only(selector)?);
            self.perform(match *input {
                Click(_) => Action::Click { target },
                Fill(_, text) => Action::Fill { target, text: text.to_owned() },
            })
            .await?;
        }
        Ok(())
    }

    async fn perform(&mut self, action: Action) -> Result<(), String> {
        let seen = self.tab.perform(&[action.into()]).await.unwrap();
        let threw = |event: &Event| matches!(event, Event::Exception(_) | Event::Rejection(_));
        assert!(!seen.events.iter().any(threw), "the app threw: {:#?}", seen.events);
        self.page = Outline::new(seen.snapshot);
        seen.miss.map_or(Ok(()), |miss| Err(miss.to_string()))
    }

    fn find(&self, selector: &str) -> Result<Vec<NodeId>, String> {
        Ok(selector.parse::<Selector>().map_err(|error| error.to_string())?.find(&self.page))
    }

    fn only(&self, selector: &str) -> Result<NodeId, String> {
        match self.find(selector)?[..] {
            [node] => Ok(node),
            ref matches => Err(format!("{} elements match {selector}", matches.len())),
        }
    }
}
