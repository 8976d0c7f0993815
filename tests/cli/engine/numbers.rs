//! The strict rule on numbers.

use super::{Chapter, cell, claim};
use crate::scratch::Scratch;

#[test]
fn every_result_in_a_strict_chapter_is_tied() {
    let results = [
        "It is 0.5.",
        "It is .5",
        "About 5% of them",
        "About 5 per cent",
        "Just 19/2",
        "Just ½",
        "All 21 of them",
        "All 1,024",
        "Some 2 million",
        "Some 10⁶",
        "Some 1e6",
        "Some 10<sup>6</sup>",
        "Some 12 000",
        "Some 1.234.567",
        "It is 0,17",
        "Rust 0.35 s",
        "Python 3.75 s",
        "In May 2500 people came",
        "## A 0.5 heading",
        "| 0.5 |\n|---|",
        "[A 0.5 link](a.md)",
        "<!-- note --> The chance is 0.9876.",
        "<p>It is <b>0.5</b></p>",
        "<span title='0.5'>x</span>",
        "2**5**",
        "0&#46;5",
        "$x = 0.5y$",
        r"$x \le \frac{1}{2}$",
        r"$x = 1{,}024.$",
        r"$x = 5\%$",
    ];
    Chapter::default()
        .each(&results.map(|it| (it, "is not tied to a cell")))
        .fails();
}

#[test]
fn what_is_no_result_is_left_alone() {
    let chapter = r"# Up to 20

See <https://doi.org/10.1145/12345>, doi:10.1145/12345 and [this](https://example.com/0.1234).
On May 17, 2019, in June 2020 or 2021-01-30, with Rust 1.95, v0.5 or 0.5.2, at (2,4) or 1,2,3, in UTF-8 and `0.1234`.

21. An item[^1].

[^1]: $\frac{x + 30}{2} \le 7 \hspace{0.5em} y_{100}$

<!--
TODO: was 0.1234, cost $5
-->

<script>const n = 0.125; console.log(`${n}`);</script>

```text
0.1234
```";
    Scratch::strict(chapter).builds();
}

#[test]
fn a_statement_is_text_too() {
    let check = r#"at_most("x", ratio(1, 6), "0.999");"#;
    let chapter = Chapter::default()
        .faulty(
            &claim("new:a", "It is 0.999.", check),
            2,
            "0.999 is not tied",
        )
        .faulty(
            &claim("new:b", "It needs 2,099 of them.", check),
            2,
            "2,099 is not tied",
        );
    chapter.fails();
}

#[test]
fn another_chapter_is_warned_of_long_decimals_alone() {
    let check = r#"rounds_to("x", ratio(1, 6), "0.167");"#;
    let chapter = Chapter::default()
        .sound("It is 0.25, or 25%, of 100.")
        .faulty("It is 0.125.", 1, "0.125 is not tied")
        .sound(&claim("new:a", "It is 0.167.", check))
        .faulty(
            &claim("new:b", "It is 0.168.", check),
            2,
            "0.168 is not tied",
        );
    Scratch::lax(&chapter.text).warns(&chapter.problems);
}

#[test]
fn a_number_in_a_caption_is_built_from_a_value() {
    let typed = [
        r#"table("It is 0.25 here", ["x"], [row![1]]);"#,
        r#"figure(drawing("<svg></svg>"), "c", format!("A {} at 48%", "line"));"#,
        r#"figure(drawing("<svg></svg>"), with_maths(r"$x = \frac{1}{4}$"), "a");"#,
        r#"explore("c", slider("s", 0..2), |_| Frame::new(drawing("<svg></svg>"), "All 100"));"#,
    ];
    let computed = r#"rounds_to("0.25 here", 0.25, "0.25");
table(format!("It is {} here", 1.0 / 4.0), ["x"], [row![1]]);"#;
    let add = |chapter: Chapter, code| chapter.faulty(&cell(code), 1, "is typed into a caption");
    typed
        .into_iter()
        .fold(Chapter::default(), add)
        .sound(&cell(computed))
        .fails();
}

#[test]
fn strictness_goes_by_chapter_or_folder() {
    let book = Scratch::with("0.5", r#"strict = ["./deep"]"#);
    book.write(
        "src/SUMMARY.md",
        "- [A](a.md)\n- [B](deep/b.md)\n- [C](deeper.md)",
    );
    let ran = book
        .write("src/deep/b.md", "0.5")
        .write("src/deeper.md", "0.5")
        .run(&[]);
    super::assert_has(&ran.stderr, &["has 1 problem", "--> src/deep/b.md:1:1"]);

    let ran = Scratch::with("", r#"strict = ["typo"]"#).run(&[]);
    super::assert_has(
        &ran.stderr,
        &["`strict` lists src/typo, which does not exist"],
    );
}

#[test]
fn a_tie_holds_every_sign_and_word_that_changes_its_number() {
    let values = r#"show("x", 5).named("five");
show("x", -3).named("minus");
show("x", ratio(1, 800)).named("small");"#;
    let beside = [
        "−£[5](=five)",
        "[5](=five) Million",
        "[5](=five)‰",
        "[5](=five)K",
    ];
    Chapter::default()
        .sound(&cell(values))
        .sound("£[5](=five), [–3](=minus) and [1.25‰](=small)")
        .each(&beside.map(|it| (it, "reads as part of the tied number")))
        .faulty("[0.00e+00](=small)", 1, "the text has 0.00e+00")
        .fails();
}
