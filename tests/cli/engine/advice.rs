//! A first slip gets a message that says what to write, and ordinary prose gets none.

use super::{Chapter, assert_has, cell, claim, words};
use crate::scratch::Scratch;

#[test]
fn a_compile_error_says_what_a_cell_needs() {
    let chapter = Chapter::default()
        .faulty("```rust\nequal(\"x\", 1, 1);\n```", 2, "needs its own `use")
        .faulty("```rust\nChart::new(1, 2);\n```", 2, "needs its own `use")
        .faulty(&cell(r#""3".parse::<u8>()?;"#), 3, "`# Ok::<(), Box<")
        .faulty(&cell("use absent::Thing;"), 3, "`cargo add --dev`")
        .faulty(&cell("ratio(1, 3).to_f64();"), 3, "`Surd::from(x)`")
        .faulty(&cell("ratio(1, 3) * 2;"), 3, "`Surd::from(x)`")
        .faulty(&cell("1 - ratio(1, 3);"), 3, "`Surd::from(x)`")
        .sound(&cell("(1 - Surd::from(ratio(1, 3)) * 2).to_f64();"));
    let book = Scratch::strict(&chapter.text);
    book.fails(&chapter.problems);
    let messages = book.run(&[]).stderr;
    assert!(!messages.contains("mod cell_"), "{messages}");
}

#[test]
fn a_slip_in_the_text_says_what_to_write() {
    let values = r#"show("x", ByInput::new("n").with(5..=6, |n| n)).named("three");"#;
    Chapter::default()
        .sound(&cell(values))
        .each(&[
            ("[5](=tree@5)", "is it `three`?"),
            ("[5](=givne)", "is it `given`?"),
            ("[5](=three.5)", "`@` picks a value by its input"),
            (r"$x = 20\%$", r"write \tie{name}{20\%}."),
            ("About 20%", "write [20%](=name)."),
            ("$x = 20%$", r"a percent sign is `\%`"),
            ("[5](=three@n=5)", "with no name or `=`"),
            (r"\begin{align} a &= b \end{align}", "between `$$`"),
        ])
        .faulty(
            &claim("erratum:a", "True.\nPrinted: False.", ""),
            1,
            "`// Where:` line, a `// Correct:` line, a `// Effect:` line",
        )
        .fails();
}

#[test]
fn latex_in_a_plain_caption_gets_a_warning() {
    let table = |caption| cell(&format!(r#"table({caption:?}, ["x"], [row![1]]);"#));
    Scratch::strict(&(table("Like $q^n$") + &table("From $1 to $2")))
        .warns(&[(1, "wrap it in `with_maths(…)`")]);
}

#[test]
fn a_guide_with_no_maths_keeps_its_dollar_signs() {
    let prose = "After the $ prompt, put $HOME/bin on $PATH. Type $$ or $env:Path, not $$.";
    assert_has(&words(&Scratch::lax(prose).builds()), &[prose]);
}

#[test]
fn dbg_names_the_line_of_the_chapter() {
    let code = "```rust\ndbg!(1);\n```\n";
    let book = Scratch::lax(code);
    assert_has(&book.builds(), &["[src/a.md:2:1] 1 = 1"]);
    // The program is not compiled again.
    book.write("src/a.md", format!("Prose.\n\n{code}"));
    assert_has(&book.builds(), &["[src/a.md:4:1] 1 = 1"]);
}

#[test]
fn the_examples_of_the_manual_build() {
    let manual = include_str!("../../../book/appendix/writing.md").replace('\r', "");
    let blocks = manual.split("````markdown\n").skip(1);
    let examples = blocks.filter_map(|block| Some(block.split_once("````")?.0));
    let examples: Vec<_> = examples.filter(|it| !it.contains("#include")).collect();
    let book = Scratch::strict(&examples.join("\n"));
    assert_eq!(book.run(&["update"]).code, Some(0));
    let page = book.builds();
    assert_has(&page, &["dice-seven", "dice-eleven", "<svg"]);
}
