use std::fs;

use awgt_run::{Ending, Recorder, Run, RunError, Settings};

use crate::{opening, recorder, url};

#[test]
fn the_last_run_is_kept_once() {
    let parent = tempfile::tempdir().unwrap();
    let out = parent.path().join("out.v1");
    for page in ["/first", "/second", "/third"] {
        let mut recorder = recorder(&out);
        recorder.step(opening(page, vec![])).unwrap();
        recorder.screenshot("state-0", b"jpeg").unwrap();
        recorder.finish(Ending::TimeUp).unwrap();
    }
    assert_eq!(Run::open(&out).unwrap().summary().pages, ["/third"]);
    let kept = Run::open(parent.path().join("out.v1.previous")).unwrap();
    assert_eq!(kept.summary().pages, ["/second"]);
    assert_eq!(fs::read_dir(&parent).unwrap().count(), 2);
}

#[test]
fn what_is_no_run_is_left_alone() {
    let parent = tempfile::tempdir().unwrap();
    let diary = parent.path().join("journal.jsonl");
    fs::write(&diary, "{\"format\": 1}\n").unwrap();
    for taken in [parent.path(), &diary] {
        let refusal = Recorder::create(taken, Settings::new(url("/"))).err();
        assert!(matches!(refusal, Some(RunError::Occupied(_))), "{refusal:?}");
    }
    assert!(matches!(Recorder::check(diary.join("out")), Err(RunError::Write { .. })));
    assert_eq!(fs::read_dir(&parent).unwrap().count(), 1);
}

#[test]
fn a_users_file_in_an_old_run_is_never_deleted() {
    let parent = tempfile::tempdir().unwrap();
    let out = parent.path().join("out");
    drop(recorder(&out));
    fs::write(out.join("notes.txt"), "mine").unwrap();
    drop(recorder(&out));

    let refusal = Recorder::create(&out, Settings::new(url("/"))).err().unwrap();
    assert!(refusal.to_string().contains("notes.txt is in the way"), "{refusal}");
    assert!(parent.path().join("out.previous/notes.txt").exists());
}

#[test]
fn a_run_in_progress_can_be_read_but_not_replaced() {
    let out = tempfile::tempdir().unwrap();
    let mut recorder = recorder(out.path());
    recorder.step(opening("/", vec![])).unwrap();

    assert!(matches!(Recorder::check(&out), Err(RunError::InUse(_))));
    assert_eq!(Run::open(&out).unwrap().summary(), recorder.summary());
}

#[test]
fn a_run_is_private() {
    let parent = tempfile::tempdir().unwrap();
    let out = parent.path().join("deep/out");
    let picture = recorder(&out).screenshot("../up", b"jpeg").unwrap();

    assert_eq!(picture, "screenshots/---up.jpg");
    assert_eq!(fs::read_to_string(out.join(".gitignore")).unwrap(), "*\n");
    #[cfg(unix)]
    for path in [out.join("journal.jsonl"), out.join(picture), out] {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(fs::metadata(&path).unwrap().mode() & 0o077, 0, "{path:?}");
    }
}
