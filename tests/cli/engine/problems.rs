//! Where a problem points, how it is drawn, and what it does not hide.

use serde_json::{Value, json};

use super::{assert_has, cell, claim};
use crate::command;
use crate::scratch::Scratch;

const HALF: &str = r#"show("x", ratio(1, 2)).named("half");"#;

/// Each problem's file, line and column, and the column where it ends.
fn places(book: &Scratch) -> Vec<String> {
    let place = |problem: &Value| {
        let span = &problem["span"];
        let file = span["file"].as_str().unwrap();
        format!(
            "{file}:{}:{}-{}",
            span["line"], span["column"], span["end_column"]
        )
    };
    book.run(&["--json"]).problems().iter().map(place).collect()
}

#[test]
fn a_problem_points_at_its_cause_wherever_that_was_written() {
    let chapter = [
        "\u{feff}Café [0.6](=half) {{#include b.txt:2}} 0.25",
        "> ```rust,new:a\n> // It is\n> //   just [**0.7**](=half).\n> ```",
        "[dead](#link)",
        &cell(HALF),
    ];
    let book = Scratch::strict(&chapter.join("\n\n").replace('\n', "\r\n"));
    book.write("src/b.txt", "one\r\nnaïve {{#include c.txt}} 0.125\r\n")
        .write("src/c.txt", "\u{feff}[1](=nobody)");
    let expected = [
        "src/a.md:1:7-10",
        "src/a.md:1:40-44",
        "src/a.md:5:16-19",
        "src/b.txt:2:26-31",
        "src/c.txt:1:1-13",
    ];
    assert_eq!(places(&book), expected);
}

#[test]
fn included_prose_is_as_strict_as_its_chapter() {
    for (settings, severity) in [("strict = ['a.md']", "error"), ("", "warning")] {
        let book = Scratch::with("{{#include ../b.txt}}", settings);
        let problems = book.write("b.txt", "0.125").run(&["--json"]).problems();
        let found = Vec::from_iter(problems.iter().map(|it| (&it["file"], &it["severity"])));
        assert_eq!(found, [(&json!("b.txt"), &json!(severity))]);
    }
}

#[test]
fn json_has_the_span_and_the_replacement() {
    let book = Scratch::strict(&claim("new:a", "It is [61%](=half).", HALF));
    let ran = book.run(&["verify", "--json"]);
    let claims: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(claims[0]["problems"], json!(ran.problems()));
    let failure = "src/a.md:2: a: the text has 61%, but `half` is 50% (its cell is at src/a.md:1)";
    assert_eq!(claims[0]["failures"], json!([failure]));

    let span =
        json!({"file": "src/a.md", "line": 2, "column": 11, "end_line": 2, "end_column": 14});
    let replacement = json!({"span": span, "text": "50%", "command": "recount update"});
    assert_eq!(claims[0]["problems"][0]["replacement"], replacement);
}

#[test]
fn there_is_colour_only_where_it_is_wanted() {
    let book = Scratch::strict("It is 0.125.");
    let has_colour = |forced: &str| {
        let mut command = command(&["verify"]);
        command.current_dir(book.path("")).env_remove("NO_COLOR");
        let output = command.env("CLICOLOR_FORCE", forced).output().unwrap();
        output.stderr.contains(&0x1b)
    };
    assert!(!has_colour("") && has_colour("1"));
}

#[test]
fn a_very_long_line_is_named_and_not_shown() {
    let ran = Scratch::strict(&("é ".repeat(5000) + "0.125")).run(&[]);
    assert!(ran.stderr.len() < 500, "{ran:?}");
    assert_has(&ran.stderr, &["src/a.md:1:10001"]);
}

#[test]
fn a_panic_hides_only_what_may_depend_on_it() {
    let squares =
        r#"show("x", ByInput::new("n").with(0..=6, |n: i64| n * n)).named("sq").written("F");"#;
    let panics = |later: &str| cell(&format!("None::<u8>.unwrap(); {later}"));
    let book = |later: &str, text: &str| {
        Scratch::strict(&format!("{}{}{text}", cell(squares), panics(later)))
    };
    let panic = (7, "panicked");
    let late = r#"show("y", 1).named("late");"#;
    book("", r"$$\tie{sq}{\partial_n F(n) = 2n}$$").fails(&[panic, (9, "")]);
    book(late, "[1](=late.0) [1](=other)").fails(&[panic, (9, "no cell names a value `other`")]);
    book(late, "[1](=late) [dead](#link)").fails(&[panic, (9, "broken link")]);
    book(r#"show("y", 1).named(format!("a{}", 1));"#, "[1](=a1)").fails(&[panic]);
    book(r#"show("y", 1).written("G");"#, r"$\tie{sq}{F(n) = G n^2}$").fails(&[panic]);
}

#[test]
fn a_check_that_cannot_compare_says_so_first() {
    let cause = "x: a float is never exact: compare it with digits in quotes, or a bound \
                 (computed 0.1, against 0.2)";
    Scratch::strict(&cell(r#"differs("x", 0.1, 0.2);"#)).fails(&[(3, cause)]);
    let float = cell(r#"show("x", 0.25).named("x");"#);
    Scratch::strict(&format!("[1/4](=x)\n\n{float}")).fails(&[(1, "1: a float is never exact")]);
}

#[test]
fn one_slip_in_a_chain_is_one_problem() {
    let chain = r"$p = \tie{half}{\frac12} = 0.6 = 50\%$";
    let book = Scratch::strict(&format!("{chain}\n\n{}", cell(HALF)));
    assert_eq!(places(&book), ["src/a.md:1:28-31"]);
}

#[test]
fn the_listing_points_at_each_unchecked_part() {
    let formula = r"$$\tie{half}{\frac12} = \unchecked{\aleph}$$";
    let book = Scratch::strict(&format!("{formula}\n\n{}", cell(HALF)));
    insta::assert_snapshot!(book.run(&["verify", "--unchecked"]).stdout);

    let listed = book.run(&["verify", "--unchecked", "--json"]).stdout;
    let part = &serde_json::from_str::<Value>(&listed).unwrap()[0];
    assert_eq!(
        (&part["line"], &part["span"]["column"]),
        (&json!(1), &json!(25))
    );
}

#[test]
fn the_closing_line_reads_well_for_any_count() {
    let claims = |sums: &[u8]| {
        let one = |(index, sum)| {
            claim(
                &format!("new:a{index}"),
                "It adds.",
                &format!(r#"equal("x", 1 + 1, {sum});"#),
            )
        };
        sums.iter().enumerate().map(one).collect::<String>()
    };
    for (sums, line) in [
        (&[][..], "There is no block to run."),
        (&[2], "The one claim holds. 1 block ran:"),
        (&[3], "The one claim fails. 1 block ran:"),
        (&[2, 2], "Both claims hold. 2 blocks ran:"),
        (&[2, 3, 3], "1 of 3 claims holds. 3 blocks ran:"),
    ] {
        let said = Scratch::strict(&claims(sums)).run(&["verify"]).stdout;
        assert!(said.lines().last().unwrap().starts_with(line), "{said}");
    }
}
