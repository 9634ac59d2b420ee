use std::fs;

use awgt_run::{Run, RunError, Summary};

/// Users keep such folders, so every release must read this one. Never write it anew.
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1");
const JOURNAL: &str = include_str!("../fixtures/format-1/journal.jsonl");

fn read(journal: impl AsRef<[u8]>) -> Result<Summary, RunError> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("journal.jsonl"), journal).unwrap();
    Run::open(&folder).map(|run| run.summary())
}

#[test]
fn format_1_reads_as_it_was_written() {
    let run = Run::open(FOLDER).unwrap();
    let written: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/format-1/summary.json")).unwrap();
    let derived = serde_json::to_value(run.summary()).unwrap();

    for (field, value) in written.as_object().unwrap() {
        assert_eq!(&derived[field], value, "{field}");
    }
    assert_eq!(run.settings().password_env.as_deref(), Some("SHOP_PASSWORD"));
}

#[test]
fn a_journal_cut_anywhere_keeps_its_whole_lines() {
    let first_line = JOURNAL.find('\n').unwrap();
    for cut in (first_line..JOURNAL.len()).step_by(7) {
        let kept = &JOURNAL.as_bytes()[..cut];
        let ends_line = JOURNAL.as_bytes()[cut] == b'\n';
        let whole = kept.iter().rposition(|byte| *byte == b'\n').filter(|_| !ends_line);
        assert_eq!(read(kept).unwrap(), read(&kept[..whole.unwrap_or(cut)]).unwrap(), "{cut}");
    }
}

#[test]
fn additions_and_line_endings_change_nothing() {
    let later = JOURNAL
        .replace(r#""entry":"step","#, r#""entry":"step","worker":2,"#)
        .replace(r#""events":["#, r#""events":[{"event":"teleport"},"#)
        .replace('\n', "\n{\"entry\":\"weather\",\"blocks\":[1]}\n\n");
    let windows = format!("\u{feff}{}", JOURNAL.replace('\n', "\r\n"));

    assert_eq!(read(later).unwrap(), read(JOURNAL).unwrap());
    assert_eq!(read(windows).unwrap(), read(JOURNAL).unwrap());
}

#[test]
fn damage_names_its_line() {
    let mut lines: Vec<_> = JOURNAL.lines().collect();
    lines[2] = &lines[2][..30];
    assert!(matches!(read(lines.join("\n")), Err(RunError::Damaged { line: 3, .. })));
}

#[test]
fn other_files_and_formats_are_refused() {
    let newer = read("{\"entry\":\"start\",\"format\":2,\"settings\":7}\n");
    assert!(matches!(newer, Err(RunError::NewerFormat { format: 2, .. })));
    for journal in [&b""[..], b"\xff\xfe", b"{}\n"] {
        assert!(matches!(read(journal), Err(RunError::NotARun(_))));
    }
    assert!(matches!(Run::open(format!("{FOLDER}/missing")), Err(RunError::NotARun(_))));
}
