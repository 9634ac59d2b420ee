use std::num::NonZeroU8;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use awgt_llm::{Config, LlmError};
use axum::routing::post;
use futures::future::join_all;
use tokio::sync::Barrier;

use crate::script::Step::Say;
use crate::script::*;

#[tokio::test]
async fn a_second_run_is_answered_from_the_cache_even_without_a_budget() {
    let folder = tempfile::tempdir().unwrap();
    let server = scripted(&[Say("no"), Say(SEVEN)]);
    let cached = Config { cache: Some(folder.path().join("llm")), ..config(&server) };
    let first = client(cached.clone());
    pick(&first, "same").await.unwrap();
    assert_eq!(first.usage().to_string(), "2 requests, 2000 tokens in, 20 out; 0 from the cache");

    let second = client(Config { budget: Some(0), ..cached.clone() });
    assert_eq!(pick(&second, "same").await.unwrap(), 7);
    assert_eq!(second.usage().to_string(), "0 requests, 0 tokens in, 0 out; 2 from the cache");

    pick(&first, "other").await.unwrap();
    pick(&client(Config { model: "large".into(), ..cached }), "same").await.unwrap();
    assert_eq!(server.requests().len(), 4);
}

#[cfg(unix)]
#[tokio::test]
async fn the_cache_is_its_owners_and_holds_no_key() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let cache = folder.path().join("llm");
    let server = scripted(&[Say(r#"{"number": 7, "echo": "sk-test/0123456789"}"#)]);
    pick(&client(Config { cache: Some(cache.clone()), ..config(&server) }), "").await.unwrap();

    let file = cache.read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(fs_err::read_to_string(&file).unwrap(), r#"{"number": 7, "echo": "[key]"}"#);
    for path in [cache, file] {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0);
    }
}

#[tokio::test]
async fn nothing_is_sent_once_the_budget_is_spent() {
    let server = scripted(&[Say(SEVEN)]);
    let client = client(Config { budget: Some(1050), ..config(&server) });
    pick(&client, "first").await.unwrap();

    let error = pick(&client, "second").await.unwrap_err();
    assert!(matches!(error, LlmError::OverBudget(1050)) && !error.is_fatal());
    assert_eq!(server.requests().len(), 1);
}

#[tokio::test]
async fn requests_under_way_count_against_the_budget() {
    let server = scripted(&[Say(SEVEN)]);
    let client = client(Config { budget: Some(1500), ..config(&server) });
    let data = "x".repeat(3000);
    join_all((0..4).map(|_| pick(&client, &data))).await;
    assert_eq!(server.requests().len(), 1);
}

#[tokio::test]
async fn requests_overlap_up_to_the_limit() {
    let (open, most) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicUsize::new(0)));
    let (seen, pair) = (Arc::clone(&most), Arc::new(Barrier::new(2)));
    let server = serve(post(async move || {
        seen.fetch_max(open.fetch_add(1, SeqCst) + 1, SeqCst);
        pair.wait().await;
        tokio::time::sleep(Duration::from_millis(10)).await;
        open.fetch_sub(1, SeqCst);
        completion(SEVEN)
    }));
    let client = client(Config { concurrency: NonZeroU8::new(2).unwrap(), ..config(&server) });

    assert!(join_all((0..6).map(|_| pick(&client, ""))).await.iter().all(Result::is_ok));
    assert_eq!(most.load(SeqCst), 2);
}
