use std::fs;

use crate::{assert_refused, command, json, text};

#[test]
fn the_whole_book_is_checked_and_built_in_an_empty_folder() {
    let folder = tempfile::tempdir().unwrap();
    let output = command(&[]).current_dir(&folder).output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    assert!(String::from_utf8_lossy(&output.stdout).contains("index.html"));

    let page =
        |name: &str| fs::read_to_string(folder.path().join("target/book").join(name)).unwrap();
    assert!(page("index.html").contains("recount-code"));
    assert!(page("appendix/ledger.html").contains("battle/million.html#battle-million"));
    assert_eq!(
        fs::read_dir(folder.path().join("target")).unwrap().count(),
        1
    );
}

#[test]
fn a_users_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let notes = folder.path().join("notes.txt");
    fs::write(&notes, "mine").unwrap();
    assert_refused(
        &["build", "--out", folder.path().to_str().unwrap()],
        "notes.txt is not part",
    );
    assert_refused(
        &["build", "--out", notes.to_str().unwrap()],
        "cannot write the book to",
    );
    assert_eq!(fs::read_to_string(notes).unwrap(), "mine");
}

#[test]
fn verify_takes_an_id_or_a_prefix() {
    let found = json(&["verify", "battle-dead-"]);
    let ids: Vec<_> = found
        .as_array()
        .unwrap()
        .iter()
        .map(|claim| &claim["id"])
        .collect();
    assert_eq!(ids, ["battle-dead-loss", "battle-dead-walk"]);
    assert_eq!(
        (&found[0]["verdict"], &found[0]["passed"]),
        (&"erratum".into(), &true.into())
    );
    let chapter = fs::read_to_string(found[0]["file"].as_str().unwrap()).unwrap();
    let fence = chapter
        .lines()
        .nth(found[0]["line"].as_u64().unwrap() as usize - 1);
    assert_eq!(fence, Some("```rust,erratum:battle-dead-loss"));

    assert!(text(&["verify", "battle-dead-loss"]).contains("0 differs from 1 (published)"));
    assert_refused(
        &["verify", "nothing"],
        "no claim has an id that starts with `nothing`",
    );
}
