//! Includes, and the limits on a chapter's size.

use super::{Chapter, assert_has};
use crate::scratch::Scratch;

fn fenced(argument: &str) -> String {
    format!("```text\n{{{{#include {argument}}}}}\n```")
}

#[test]
fn a_listing_comes_from_the_crate() {
    let chapter = "```rust,ignore\n{{#include ../code/lib.rs:rule}}\n```\n\n{{#include part.txt}}\n\n\
                   A <!-- {{#include gone.txt}} --> `{{#include gone.txt}}` \\{{#include escaped}}";
    let code = "\u{feff}impl A {\r\n    // ANCHOR: rule\r\n    fn f() {\r\n        g()\r\n    }\r\n    // ANCHOR_END: rule\r\n}";
    let book = Scratch::strict(chapter);
    book.write("code/lib.rs", code)
        .write("src/part.txt", "Outer {{#include in/a.txt:2}}");
    let page = book.write("src/in/a.txt", "one\ntwo").builds();
    assert_has(
        &page,
        &[
            "code/lib.rs</figcaption>",
            ">fn f() {\n    g()\n}</code>",
            "Outer two",
        ],
    );
    assert_has(
        &page,
        &["<code>{{#include gone.txt}}</code>", "{{#include escaped}}"],
    );
}

#[test]
fn a_broken_include_is_blamed_on_its_directive() {
    let faults = [
        ("gone.txt", "cannot read `gone.txt`"),
        ("my data.txt", "mdBook ends the name at a space"),
        ("outer.txt", "`outer.txt`: broken include `gone.txt`"),
        ("data.txt:4:2", "nothing at the lines or anchor `4:2`"),
        ("data.txt:9", "nothing at the lines"),
        ("data.txt:missing", "or anchor `missing`"),
        ("loop.txt", "it includes itself"),
        ("latin.txt", "not UTF-8"),
        (".", "not a plain file"),
    ];
    let add = |chapter: Chapter, (file, cause)| chapter.faulty(&fenced(file), 2, cause);
    let chapter = faults.into_iter().fold(Chapter::default(), add);
    let chapter = chapter
        .faulty("{{#playground data.txt:a}}", 1, "takes no anchor")
        .sound("{{#include data.txt}}")
        .faulty("After them, 0.5.", 1, "0.5 is not tied");
    Scratch::strict(&chapter.text)
        .write("src/data.txt", "a\nb\nc\nIt is so\n")
        .write("src/my data.txt", "text")
        .write("src/outer.txt", "{{#include gone.txt}}")
        .write(
            "src/loop.txt",
            "{{#include loop.txt}} {{#include loop.txt}}",
        )
        .write("src/latin.txt", b"d\xe9s")
        .fails(&chapter.problems);
}

#[test]
fn what_is_too_large_is_refused() {
    Scratch::lax(&"word ".repeat(2 << 20)).fails(&[(1, "a chapter may hold 8 MiB")]);

    let book = Scratch::lax("{{#include 0.txt}}");
    for level in 0..8 {
        let next = format!("{{{{#include {}.txt}}}}", level + 1);
        book.write(&format!("src/{level}.txt"), next.repeat(10));
    }
    book.write("src/8.txt", "x")
        .fails(&[(1, "a chapter may make 2000 includes")]);
}
