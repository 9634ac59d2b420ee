//! Keeping, resetting and forking cookies and storage.

use awgt_browser::Rules;
use awgt_dom::Driver;

use crate::support::{click, open, outline, serve, tab_with};

/// Its heading counts the clicks in a cookie, in local storage and in session storage.
pub(crate) const COUNTER: &str = "<h1></h1><button onclick='count()'>Count</button><script>
    const cookie = () => +document.cookie.slice(2);
    const show = () => document.querySelector('h1').textContent =
        `${cookie()} ${localStorage.n ?? 0} ${sessionStorage.n ?? 0}`;
    function count() {
        const n = cookie() + 1;
        document.cookie = `n=${n}`;
        localStorage.n = sessionStorage.n = n;
        show();
    }
    show();
    </script>";

#[tokio::test(flavor = "multi_thread")]
async fn reset_and_fork_start_from_the_kept_session() {
    let server = serve(COUNTER);
    // A read-only tab would undo what a click stored.
    let mut tab = tab_with(Rules { allow_writes: true, ..Rules::new(server.url("/")) }).await;
    let page = open(&mut tab, &server).await;
    click(&mut tab, &page, "Count").await;
    tab.reset().await.unwrap();
    let page = open(&mut tab, &server).await;
    assert_eq!(outline(&page).heading(), "0 0 0", "nothing has been kept");

    let page = click(&mut tab, &page, "Count").await;
    tab.keep_session().await.unwrap();
    click(&mut tab, &page, "Count").await;
    let mut fork = tab.fork().await.unwrap();
    assert_eq!(outline(&open(&mut *fork, &server).await).heading(), "1 1 1");
    assert_eq!(outline(&open(&mut tab, &server).await).heading(), "2 2 2", "a fork shares nothing");

    tab.reset().await.unwrap();
    assert_eq!(outline(&open(&mut tab, &server).await).heading(), "1 1 1");
}
