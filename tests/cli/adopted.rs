//! After `recount init`, a book's pages are stock mdBook's, and each block's output.
#![cfg(unix)]

use std::fs;
use std::path::Path;

use mdbook_driver::MDBook;
use regex::Regex;
use walkdir::WalkDir;

use crate::scratch::Scratch;

/// A copy of `tests/adopted`.
fn book() -> Scratch {
    let (book, folder) = (
        Scratch::lax(""),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/adopted"),
    );
    for entry in WalkDir::new(&folder).into_iter().flatten() {
        if let Ok(content) = fs::read(entry.path()) {
            book.write(
                entry
                    .path()
                    .strip_prefix(&folder)
                    .unwrap()
                    .to_str()
                    .unwrap(),
                content,
            );
        }
    }
    book
}

#[test]
fn an_adopted_books_pages_are_stock_mdbooks_but_for_the_outputs() {
    let (stock, adopted) = (book(), book());
    MDBook::load(stock.path("")).unwrap().build().unwrap();
    assert_eq!(adopted.run(&["init"]).code, Some(0));
    adopted.builds();

    let code = adopted.page("parts/code.html");
    for part in [
        "change: $7",
        "coin 100",
        "the till is &lt;empty&gt;",
        "a drawn diagram",
    ] {
        assert!(code.contains(part), "no `{part}` in {code}");
    }
    let output = Regex::new(r#"(?s)<!-- -->\n<div class="recount-output".*?</div>\n?"#).unwrap();
    assert_eq!(output.find_iter(&code).count(), 3);
    let theme = Regex::new(r"(?m)^.*<(link|script) [^>]*theme/recount/.*\n").unwrap();
    let lines = |html: &str| {
        Vec::from_iter(
            html.lines()
                .filter(|it| !it.trim().is_empty())
                .map(String::from),
        )
    };
    for page in [
        "index.html",
        "parts/code.html",
        "print.html",
        "404.html",
        "toc.html",
    ] {
        let [stock, ours] =
            [&stock, &adopted].map(|it| fs::read_to_string(it.path("book").join(page)).unwrap());
        let ours = output.replace_all(&ours, "");
        assert_eq!(
            lines(&theme.replace_all(&ours, "")),
            lines(&stock),
            "{page}"
        );
    }
}

#[test]
fn a_block_with_no_closing_fence_keeps_its_output() {
    let book = Scratch::with(
        "> ````rust\n> print!(\"{}\", 6 * 7); /*\n> ```\n> */\n\nAfter.",
        "listings = false",
    );
    book.warns(&[(1, "this fence is never closed")]);
    assert!(book.page("a.html").contains(">42</pre>"));
}

#[test]
fn forty_links_of_one_kind_get_one_warning_unless_the_chapter_is_strict() {
    let link = |number| format!("[Item](../std/item{number}.html)\n\n");
    let chapter = (0..40).map(link).collect::<String>() + "[Home](/index.html)\n";
    Scratch::lax(&chapter).warns(&[(1, "the first of 40 such"), (81, "the server's root")]);
    let two = link(0) + &link(1);
    Scratch::strict(&two).fails(&[(1, "item0"), (3, "item1")]);
}
