//! The book around a chapter: its summary, its configuration and its other files.

use super::{assert_has, claim};
use crate::scratch::Scratch;

#[track_caller]
fn assert_ends(book: &Scratch, code: i32, message: &str) {
    let ran = book.run(&["--json"]);
    assert_eq!(ran.code, Some(code), "{ran:?}");
    assert_has(&ran.stderr, &[message]);
}

#[test]
fn the_summary_is_read_as_mdbook_reads_it() {
    let book = Scratch::strict("{{#ledger}}");
    let summary = "- [A](a.md)\n- [Later]()\n  - [B](sub/README.md)\n- [C](./dés%20à.md)";
    let claim = |label| claim(label, "One.", r#"equal("x", 1, 1);"#);
    book.write("src/SUMMARY.md", summary)
        .write("src/sub/README.md", claim("new:b"))
        .write("src/dés à.md", claim("new:c"))
        .write("src/404.md", "Lost.");
    assert_has(
        &book.builds(),
        &["\"sub/index.html#b\"", "\"d%C3%A9s%20%C3%A0.html#c\""],
    );

    assert_ends(
        book.write("src/left.md", "\n```rust\n```"),
        1,
        "src/left.md:2: this cell is in no chapter",
    );
    book.write("src/SUMMARY.md", "- [A](a.md)\n- [C](d%C3%A9s%20à.md)");
    assert_ends(&book, 1, "src/SUMMARY.md:2: mdBook decodes only %20");
}

#[test]
fn a_missing_chapter_is_made_or_named() {
    let book = Scratch::strict("");
    book.write("src/SUMMARY.md", "- [A](a.md)\n- [B](b.md)")
        .builds();
    assert!(book.path("src/b.md").exists());

    let book = Scratch::with("", "[build]\ncreate-missing = false");
    book.write("src/SUMMARY.md", "- [A](a.md)\n- [B](b.md)");
    assert_ends(&book, 1, "src/SUMMARY.md:2: there is no chapter src/b.md");
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_named() {
    let book = Scratch::strict("");
    std::os::unix::fs::symlink("nowhere", book.path("src/gone.md")).unwrap();
    assert_ends(&book, 1, "src/gone.md:1: cannot read this file");
}

#[test]
fn mdbooks_other_settings_are_kept() {
    let book = Scratch::with(
        "Text.",
        "[output.markdown]\n[output.html]\nadditional-css = [\"mine.css\"]",
    );
    book.write("mine.css", "p {}");
    for _ in 0..2 {
        let ran = book.run(&[]);
        assert_has(&ran.stdout, &["book/html/index.html"]);
    }
    assert!(book.path("book/markdown/a.md").exists());
    assert_has(&book.page("html/a.html"), &["Text."]);
}

#[cfg(unix)]
#[test]
fn other_preprocessors_run_before_and_after() {
    let other = |name, order| {
        format!(
            "[preprocessor.{name}]\ncommand = \"sh ./{name}.sh\"\nrenderers = [\"html\"]\n{order} = [\"recount\"]\n"
        )
    };
    let book = Scratch::with(
        "```rust\nprintln!(\"EARLY\");\n```\n\nLATE",
        &(other("early", "before") + &other("late", "after")),
    );
    // The input is a pair, of which the second is the book.
    let script = |edit| format!(r#"sed -e 's/^.*,{{"items"/{{"items"/' -e 's/]$//' -e '{edit}'"#);
    book.write("early.sh", script("s/EARLY/sooner/"))
        .write("late.sh", script("s/LATE/later/"));
    assert_has(&book.builds(), &[">sooner</pre>", "later"]);
}

#[test]
fn bad_settings_are_named() {
    for (setting, message) in [
        ("strcit = true", "unknown field `strcit`"),
        ("strict = \"a.md\"", "`strict` is true, false, or a list"),
        ("timeout = 0", "`timeout` is a number of seconds"),
        ("timeout = ", "book.toml"),
    ] {
        assert_ends(&Scratch::with("", setting), 2, message);
    }
    let book = Scratch::lax("");
    assert_ends(
        book.write("book.toml", "[preprocessor.recount]\nmanifest = \"a\""),
        2,
        "which is no file",
    );
    assert_ends(
        book.write("book.toml", "[book]\ntitle = \"T\""),
        2,
        "run `recount init`",
    );
}

#[test]
fn the_book_is_found_from_a_folder_within_it() {
    let book = Scratch::strict("Found.");
    let status = crate::command(&[])
        .current_dir(book.path("src"))
        .output()
        .unwrap()
        .status;
    assert!(status.success());
    assert_has(&book.page("a.html"), &["Found."]);
}
