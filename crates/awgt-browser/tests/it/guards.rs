//! Pages that mislead the driver.

use awgt_browser::Rules;
use awgt_dom::Driver;

use crate::sessions::COUNTER;
use crate::support::{click, open, outline, serve, tab_on, tab_with};

#[tokio::test(flavor = "multi_thread")]
async fn writes_that_resemble_reads_are_held_back() {
    let server = serve(
        r#"<button onclick='send()'>Go</button><script>function send() {
             fetch('/api/authors/renew', { method: 'POST', body: '{}' });
             fetch('/api/saved', { method: 'POST', body: JSON.stringify({ name: 'Mine', query: '{job="api"}' }) });
           }</script>"#,
    );
    let mut tab = tab_on(&server).await;
    let page = open(&mut tab, &server).await;
    click(&mut tab, &page, "Go").await;
    assert!(!server.saw("POST"), "{:?}", server.lines());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_queued_write_is_not_sent_by_the_next_page() {
    let server = serve(
        "<button onclick='localStorage.outbox = 1; setTimeout(flush, 5000)'>Star</button><script>
           function flush() { if (localStorage.outbox) fetch('/api/star', { method: 'POST' }) }
           flush();
         </script>",
    );
    let mut tab = tab_on(&server).await;
    let page = open(&mut tab, &server).await;
    click(&mut tab, &page, "Star").await;
    open(&mut tab, &server).await;
    assert!(!server.saw("POST"), "{:?}", server.lines());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_prompts_default_answer_is_redacted() {
    let server = serve(
        "<button onclick='prompt(`Copy your key`, localStorage.token)'>Show</button>
         <script>localStorage.token = 'k7Qx91mZp4Lw82Rt'</script>",
    );
    let mut tab = tab_with(Rules { allow_writes: true, ..Rules::new(server.url("/")) }).await;
    let page = open(&mut tab, &server).await;
    let steps = format!("{:?}", click(&mut tab, &page, "Show").await.steps);
    assert!(!steps.contains("k7Qx91mZp4Lw82Rt"), "{steps}");
}

#[tokio::test(flavor = "multi_thread")]
async fn storage_is_kept_on_a_page_with_a_global_named_origin() {
    let server = serve(&format!("{COUNTER}<script>var origin = 'Paris'</script>"));
    let mut tab = tab_on(&server).await;
    let page = open(&mut tab, &server).await;
    click(&mut tab, &page, "Count").await;
    tab.keep_session().await.unwrap();
    tab.reset().await.unwrap();
    assert_eq!(outline(&open(&mut tab, &server).await).heading(), "1 1 1");
}
