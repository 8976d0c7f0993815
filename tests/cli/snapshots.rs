//! What the command writes, kept whole. After a change that is meant, run these tests with
//! `INSTA_UPDATE=always`, and read the difference in `tests/cli/snapshots`.

use insta::assert_snapshot;

use crate::scratch::Scratch;

fn cell(code: &str) -> String {
    format!("```rust\nuse recount::{{exact::*, notebook::*}};\n{code}\n```\n")
}

/// A chapter's page, with a line for each tag.
fn page(chapter: &str) -> String {
    Scratch::strict(chapter).builds().replace("><", ">\n<")
}

#[test]
fn a_claim_with_its_rows_and_ties() {
    assert_snapshot!(page(
        r#"```rust,erratum:dice-eleven
// Two dice make eleven in [2](=eleven) ways.
// Where: The table of throws.
// Printed: [1](=eleven.printed)
// Correct: $\tie{eleven}{2}$
// Effect: Eleven is *likelier* than twelve.
use recount::{exact::*, notebook::*};
# let ways = |sum: i64| (1..=6).filter(|a| (1..=6).contains(&(sum - a))).count();

differs("ways", ways(11), published(1)).named("eleven");
println!("between <two> rows");
equal("by sum", ByInput::new("sum").with(2..=4, ways), [1, 2, 3]).named("ways");
show("chance", ratio(ways(11) as i64, 36)).named("chance");
```

Four comes in [3](=ways@4) ways, and eleven with chance $\tie{chance}{\frac1{18}}$.

{{#ledger}}"#
    ));
}

#[test]
fn a_table_a_drawing_and_an_explorer() {
    let table = r#"table(with_maths("Powers, $2^n$"), ["n", "power"], [row![3, 8]]);"#;
    let drawing = r#"figure(drawing("<svg viewBox='0 0 9 9'></svg>"), "Empty", "Nothing");"#;
    let explorer = r#"explore_two("Pairs", slider("n", 1..=2), choice("side", ["a"]), |n, side| {
    Frame::new(drawing("<svg></svg>"), format!("{n}{side}")).reading("n", n)
});"#;
    assert_snapshot!(page(&[table, drawing, explorer].map(cell).concat()));
}

#[test]
fn each_kind_of_chart() {
    let charts = [
        (
            "lines",
            r#"line("up", [(0, 0), (2, 3)]).dashed("down", [(0, 3), (2, 1)])"#,
        ),
        (
            "guides",
            r#"dots("d", [(1, 1), (4, 9)]).mark("m", 2, 4).level("l", 6).upright("u", 3)"#,
        ),
        (
            "logarithmic",
            r#"line("l", [(1, 1), (1000, 100)]).log_x().log_y()"#,
        ),
        (
            "bars",
            r#"bars("a", [(1, 2), (2, -1)]).bars("b", [(1, 1), (2, 3)])"#,
        ),
        ("flat bars", r#"bars("a", [(2, "cats"), (5, "dogs")])"#),
        ("heat", "heat([(0, 0, 1), (0, 1, 2), (1, 0, 3), (1, 1, 4)])"),
    ];
    let figure = |(_, chart)| format!(r#"figure(Chart::new("x", "y").{chart}, "c", "a");"#);
    let page = page(&cell(&charts.map(figure).join("\n")));
    let figures: Vec<_> = page.split("<figure>").skip(1).collect();
    assert_eq!(figures.len(), charts.len());
    for ((name, _), figure) in charts.into_iter().zip(figures) {
        assert_snapshot!(name.replace(' ', "_"), figure);
    }
}

#[test]
fn the_common_errors() {
    let chapter = [
        &cell(r#"equal("sum", 1 + 1, 2).named("two");"#),
        &cell(r#"equal("product", 2 * 3, published(5));"#),
        "```rust,new:no-check\n// Nothing is checked.\n```\n",
        "```rsut\n```\n",
        "It is [3](=two), or 0.125, or $\\tie{two}{\\frac12}$, or $\\nosuch$.\n",
        "{{#include gone.txt}}\n",
        "An empty [](=two), a mistyped [2](=tow), and {{#include part.txt}}\n",
        &cell("assert_eq!(1 + 1, 3);"),
        "```rust\n{{#include code.rs}}\n```\n",
    ];
    let book = Scratch::strict(&chapter.join("\n"));
    book.write("src/part.txt", "an included [2.5](=two).")
        .write(
            "src/code.rs",
            "let none: Option<u8> = None;\nnone.expect(\"a number\");",
        );
    assert_snapshot!(book.run(&[]).stderr);
}
