//! What a claim must do, and the commands that report on claims.

use serde_json::Value;

use super::{Chapter, assert_has, cell, claim};
use crate::scratch::Scratch;

const ERRATUM: &str = "It is [1/6](=a).\nWhere: Here.\nPrinted: [0.2](=a.printed)\n\
                       Correct: $\\tie{a}{\\frac16}$\nEffect: None.";
const WITNESS: &str = r#"differs("p", ratio(1, 6), published("0.20")).named("a");"#;
const MENDED: &str = r#"equal("c", ratio(1, 6), "1/6");"#;

fn erratum() -> String {
    let comment = ERRATUM.replace("[0.2]", "[0.20]");
    claim(
        "erratum:dice-slip",
        &comment,
        &format!("{WITNESS}\n{MENDED}"),
    )
}

#[test]
fn a_claim_must_check_what_its_verdict_needs() {
    let fields = "S.\nWhere: W.\nPrinted: P.\nCorrect: C.\nEffect: E.";
    Chapter::default()
        .faulty(
            &claim("new:a", "S.", r#"show("x", 1);"#),
            1,
            "a: this claim made no check",
        )
        .faulty(
            &claim("new:b", "S.", "assert_eq!(1, 1);"),
            1,
            "call `recount::notebook::equal",
        )
        .faulty(
            &claim("erratum:c", fields, MENDED),
            1,
            "an erratum needs `differs`",
        )
        .faulty(&claim("erratum:d", fields, WITNESS), 1, "and another check")
        .faulty(&claim("erratum:e", "S.\nWhere: W.", ""), 1, "`// Printed:`")
        .faulty(
            &claim("new:a", "S.", MENDED),
            1,
            "duplicate id, first used at src/a.md:1",
        )
        .faulty(&claim("proved:f", "S.", ""), 1, "unknown verdict `proved`")
        .faulty(&claim("new:G", "S.", ""), 1, "bad id")
        .faulty(
            "```rust,new:h\nlet x = 1;\n```",
            1,
            "must open with its statement",
        )
        .faulty(
            &claim("new:i", "See [this](a.md).", MENDED),
            1,
            "holds no links",
        )
        .fails();
}

#[test]
fn a_check_that_never_runs_fails_a_strict_chapter() {
    let traps = [
        r#"for n in 5..5 { equal("x", n, 99); }"#,
        r#"(1..4).map(|n| equal("x", n, 99));"#,
        r#"fn more() { recount::notebook::at_most("x", 1, 0); }"#,
        r#"equal("x", 1, 1); if false { equal("x", 1, 99); }"#,
        r#"use recount::notebook::equal as same; if false { same("x", 1, 99); }"#,
        r#"if true { return; } equal("x", 1, 99);"#,
        "#[test] fn more() {}",
    ];
    let add = |chapter: Chapter, code| chapter.faulty(&cell(code), 3, "never runs");
    let chapter = traps.into_iter().fold(Chapter::default(), add);
    let own = "fn above(a: u8, b: u8, c: u8) -> u8 { a + b + c } if false { above(1, 2, 3); }";
    let chapter = chapter.sound(&cell(own)).sound(&cell(
        "\tfor n in 0..2 { equal(\"√語\", n, n); below(\"x\", n, 2); }",
    ));
    Scratch::lax(&chapter.text).warns(&chapter.problems);
    chapter.fails();
}

#[test]
fn printed_is_what_the_witness_refutes() {
    Scratch::strict(&erratum()).builds();
    let swapped = erratum().replace("[0.20](=a.printed)", "[0.17](=a)");
    Scratch::strict(&swapped).fails(&[(4, "Printed must quote what a `differs` check refutes")]);
    let refuted = erratum().replace("[1/6](=a)", "[0.20](=a.printed)");
    Scratch::strict(&refuted).fails(&[(2, "the correction quotes only what")]);
}

#[test]
fn verify_sees_all_that_a_build_sees() {
    let good = claim(
        "new:a-good",
        "It is [2](=two).",
        r#"equal("x", 1 + 1, 2).named("two");"#,
    );
    for (fault, cause) in [
        ("It is [3](=two).", "`two` is 2"),
        ("[dead](#link)", "broken link"),
        ("```rust\npanic!();\n```", "panicked"),
    ] {
        let book = Scratch::strict(&format!("{good}\n{fault}"));
        let ran = book.run(&["verify"]);
        assert_eq!(ran.code, Some(1), "{fault}");
        assert_has(&ran.stderr, &[cause]);
        assert!(!book.path("book").exists());
    }
}

#[test]
fn one_claim_is_verified_with_its_statement() {
    let named = cell(r#"show("x", 1 + 1).named("two");"#);
    let check = r#"equal("x", 2, 2);"#;
    let (good, bad) = (
        claim("new:good", "[2](=two).", check),
        claim("new:bad", "[3](=two).", check),
    );
    let book = Scratch::strict(&format!("{named}\n{good}\n{bad}\n```rust\npanic!();\n```"));
    let ran = book.run(&["verify", "bad"]);
    assert_eq!(ran.code, Some(1));
    assert_has(&ran.stdout, &["FAILED  new  bad"]);
    let ran = book.run(&["verify", "good"]);
    assert_eq!(ran.code, Some(0), "{ran:?}");
    assert_has(&ran.stdout, &["ok  new  good", "\n2.\n", "x: 2 equals 2"]);

    let unnamed = cell(r#"if false { show("x", 2).named("two"); }"#);
    let ran = book
        .write("src/a.md", unnamed + &good)
        .run(&["verify", "good"]);
    assert_has(&ran.stderr, &["no cell names a value `two`"]);
}

#[test]
fn the_errata_are_ready_to_send() {
    let source = "\n[source]: https://example.com/dice 'A, B'";
    let book = Scratch::strict(&(erratum() + source));
    book.write("src/SUMMARY.md", "# Summary\n\n# Two dice\n\n- [A](a.md)");
    let expected = "# Errata: Two dice\n\n## dice-slip\n\nIt is 1/6.\n\n- **Where:** Here.\n\
                    - **Printed:** 0.20\n- **Correct:** ${\\frac16}$\n- **Effect:** None.\n\
                    - **Source:** [A, B](https://example.com/dice)\n";
    assert_eq!(book.run(&["errata", "dice"]).stdout, expected);
    let json: Value = serde_json::from_str(&book.run(&["errata", "--json"]).stdout).unwrap();
    assert_eq!(
        (&json[0]["id"], &json[0]["printed"]),
        (&"dice-slip".into(), &"0.20".into())
    );
    assert_has(
        &book.run(&["errata", "cards"]).stderr,
        &["no puzzle `cards`: the book has dice"],
    );

    let ran = book
        .write("src/a.md", erratum().replace("[1/6]", "[1/7]"))
        .run(&["errata"]);
    assert_eq!((ran.code, &*ran.stdout), (Some(1), ""));
}

#[test]
fn a_slip_carried_forward_is_one_mistake() {
    let second = erratum()
        .replace("dice-slip", "dice-again")
        .replace("(=a", "(=b");
    let second = second.replace("{a}", "{b}").replace("\"a\"", "\"b\"");
    let second = second.replace("// Effect", "// Follows: dice-slip\n// Effect");
    let counts = "Counts {{#count}} {{#count dice erratum}} {{#count new}} {{#tally mistakes}} \
                  {{#tally results}} {{#tally inputs}} {{#tally formulas}} {{#tally tied-formulas}}";
    let maths = r"[50](=given) $$x$$ $$\tie{a}{1/6}$$";
    let chapter = format!(
        "{}\n{second}\n{counts} {maths}\n\n{{{{#errata}}}}",
        erratum()
    );
    let page = Scratch::strict(&chapter).builds();
    assert_has(&page, &["Counts 2 2 0 1 7 1 2 1", "carried forward"]);
    Scratch::strict(&second).fails(&[(1, "which is not another erratum")]);
}
