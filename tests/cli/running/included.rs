//! Rust that a chapter includes is a cell like any other.

use super::{block, without_crate};
use crate::scratch::Scratch;

const PROGRAM: &str = "fn main() {\n    // ANCHOR: body\n    let sum = 1 + 1;\n    // ANCHOR_END: body\n    \
                       println!(\"sum {sum}\");\n    assert_eq!(sum, 2);\n}\n";

/// The program by each kind of include. Those that name it are on lines 2, 6, 9, 11 and 15.
fn book(program: &str) -> Scratch {
    let chapter = [
        &block("", "{{#include code/sum.rs}}"),
        &block("", "{{#rustdoc_include code/sum.rs:body}}"),
        "{{#playground code/sum.rs editable}}\n\n{{#include code/part.md}}\n\n",
        &block("", "# let before = 0;\n{{#include code/sum.rs:3:6}}"),
    ];
    let book = without_crate(Scratch::strict(&chapter.concat()));
    book.write("src/code/sum.rs", program.replace('\n', "\r\n"))
        .write(
            "src/code/part.md",
            block("", "{{#rustdoc_include sum.rs:3}}"),
        );
    book
}

#[test]
fn it_runs_and_shows_its_output() {
    assert_eq!(book(PROGRAM).builds().matches(">sum 2</pre>").count(), 5);
}

#[test]
fn a_failure_names_the_chapter_and_the_file() {
    let each = |cause| [2, 6, 9, 11, 15].map(|line| (line, cause));
    book(&PROGRAM.replace("2)", "3)")).fails(&each("src/code/sum.rs:6: panicked: assertion"));
    let error = "src/code/sum.rs:5: error[E0425]: cannot find value `some` in this scope\n \
                 --> src/code/sum.rs:5:20\n  |\n5 |     println!";
    book(&PROGRAM.replace("{sum}", "{some}")).fails(&each(error));
}

#[test]
fn a_line_after_it_is_still_the_chapters() {
    let book = without_crate(Scratch::lax(&block(
        "",
        "{{#include lets.rs}}\nassert_eq!(a, b);",
    )));
    book.write("src/lets.rs", "let a = 1;\n\n\nlet b = 2;");
    book.fails(&[(3, "cell-1: panicked")]);
}

#[test]
fn a_string_may_include_a_file_or_quote_a_directive() {
    let code = r#"println!("{} {}", "{{#include word.txt}}", "{{#include gone.txt}}");"#;
    let book = without_crate(Scratch::strict(&format!(
        "{}```text\n{{{{#include}}}}\n```",
        block("", code)
    )));
    let page = book.write("src/word.txt", "found").builds();
    assert!(
        page.contains(">found {{#include gone.txt}}</pre>"),
        "{page}"
    );
    assert!(page.contains(">{{#include}}\n</code>"), "{page}");
}

#[test]
fn a_claim_must_be_written_in_its_chapter() {
    let book = without_crate(Scratch::lax(&block(",new:a", "// So.\n{{#include a.rs}}")));
    book.write("src/a.rs", "let a = 1;");
    book.fails(&[(1, "write it in its chapter")]);
}

#[test]
fn an_include_that_breaks_out_of_its_block_gets_one_warning() {
    for margin in ["> ", "- "] {
        let under = margin.replace('-', " ");
        let chapter = format!("{margin}```text\n{under}{{{{#include f.rs}}}}\n{under}```\n");
        let book = without_crate(Scratch::lax(&chapter));
        book.write("src/f.rs", "fn f() {\n    g();\n}");
        book.warns(&[(2, "the text of src/f.rs breaks out")]);
    }
}
