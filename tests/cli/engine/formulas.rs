//! Whole equations: the letters that cells write, the marks on the page, and what is left unchecked.

use serde_json::Value;

use super::{Chapter, assert_has, cell, claim};
use crate::scratch::Scratch;

const SQUARES: &str = r#"show("S", ByInput::new("n").with(0..=4, |n| n * n)).named("squares").written("S");
show("k", 3).named("three").written("k");"#;

fn squares() -> Chapter {
    Chapter::default().sound(&cell(SQUARES))
}

#[test]
fn a_failure_names_its_row_its_input_and_both_values() {
    let rows = r"$$\begin{aligned} S(n) &= \tie{squares}{n^2} \\
&= (n - 1)^2 + 2n - 1 \\
&= n^3 \end{aligned}$$";
    squares()
        .faulty(rows, 3, "the formula gives 8 at n = 2, but `squares` is 4")
        .faulty("$3 + 4 = 8$", 1, "the left side is 7")
        .faulty(&cell(r#"show("x", [1]).written("y");"#), 3, "a list")
        .faulty(&cell(r#"show("x", 1).written("yz");"#), 3, "is no letter")
        .fails();
    Scratch::lax("$1 + 1 = 0$").builds();
}

#[test]
fn a_letter_means_something_in_its_chapter_and_beside_its_tie() {
    let book = Scratch::strict(&squares().sound(r"$k + S(1) = \tie{squares@2}{4}$").text);
    book.write("src/SUMMARY.md", "- [A](a.md)\n- [B](b.md)");
    let two = |name: &str| cell(&format!(r#"show("x", 2).named("{name}").written("m");"#));
    let other = format!(
        "{}\n{}\n{}",
        two("two"),
        two("pair"),
        r"$k = \tie{two}{2}$, $\tie{three}{k = 3}$, $\tie{pair}{m = 2}$, $m = \tie{three}{3}$"
    );
    book.write("src/b.md", &other).builds();
    let ran = book
        .write("src/b.md", other.replace("k = 3", "k = 4"))
        .run(&[]);
    assert_has(&ran.stderr, &["has 1 problem", "`k = 4` fails"]);
}

#[test]
fn each_checked_part_has_its_own_link() {
    let prose = r"$$y = \tie{squares}{n^2} + \tie{three}{3}$$

$\tie{squares}{S(n) = S(n - 1) + 2n - 1}$";
    let page = Scratch::strict(&squares().sound(prose).text).builds();
    let link =
        |id, title| format!(r#"<a class="tie" href="a.html#cell-1-row-{id}" title="{title}""#);
    let parts = [
        format!(
            r#"<mo>=</mo><mrow><mtext class="part">{}"#,
            link("1-1", "Tested at 5 inputs: a test, and no proof")
        ),
        link("2-1", "Checked against its cell"),
        r#"data-value="3" aria-label="3"><math><mn>3</mn></math></a>"#.into(),
        link("1-2", "Tested at 4 inputs: a test, and no proof"),
    ];
    assert_has(&page, &parts.each_ref().map(String::as_str));
    assert_eq!(page.matches(r#"class="tie""#).count(), 3);
}

#[test]
fn what_nothing_checks_is_listed_and_counted() {
    let prose = r"$$\tie{squares}{S(n) = n^2}$$ $$\tie{given}{x = y}$$

$$x \le \tie{three}{3}$$

$$\unchecked{a < b}$$ $c = d$ $e$

Counts {{#tally whole-formulas}} {{#tally part-formulas}} {{#tally unchecked-formulas}} {{#tally given-formulas}}";
    let book = Scratch::strict(&squares().sound(prose).text);
    assert_has(&book.builds(), &["Counts 1 1 1 1"]);
    let listed = [
        "a name has no value to test this relation with",
        "--> src/a.md:9:5",
        r"this is marked `\unchecked`",
        "--> src/a.md:11:3",
        "this relation has no tie",
        "Displayed formulas: 1 checked whole",
    ];
    assert_has(&book.run(&["verify", "--unchecked"]).stdout, &listed);
    let json: Value =
        serde_json::from_str(&book.run(&["verify", "--unchecked", "--json"]).stdout).unwrap();
    assert_eq!(json[2]["latex"], "c = d");
}

#[test]
fn a_tie_in_a_statement_is_the_check_of_its_claim() {
    let statement = |text: &str| claim("new:a", text, r#"show("x", 9).named("nine");"#);
    let book = |text| Scratch::strict(&squares().sound(&statement(text)).text);
    assert_eq!(
        book(r"$\tie{nine}{S(k)}$").run(&["verify", "a"]).code,
        Some(0)
    );
    assert_eq!(
        book(r"$S(2) = \tie{nine}{9}$").run(&["verify", "a"]).code,
        Some(1)
    );
    book("[9](=given)").fails(&[(7, "made no check")]);
}

#[test]
fn printed_may_be_a_relation_that_fails_or_a_counterexample() {
    let erratum = |printed: &str| {
        let comment = format!("No.\nWhere: W.\nPrinted: {printed}\nCorrect: C.\nEffect: E.");
        let code = r#"differs("x", [1, 4], published([1, 5])).named("list"); equal("x", 1, 1);"#;
        Scratch::strict(&squares().sound(&claim("erratum:a", &comment, code)).text)
    };
    assert_has(
        &erratum(r"$\tie{squares}{S(n) = 2n}$").builds(),
        &["Refuted by its cell", "at index 1, 4"],
    );
    erratum("[5](=list.printed.1), as $1 + 1 = 3$").builds();
    erratum(r"$\tie{squares}{S(n) = n^2}$").fails(&[(10, "must fail somewhere")]);
    erratum("[1](=list.printed.0)").fails(&[(10, "Printed must quote")]);
}

#[test]
fn the_manuals_page_on_ties_is_checked_whole() {
    let manual = include_str!("../../../book/appendix/ties.md");
    let formulas = &manual[manual.find("## Formulas").unwrap()..manual.find("## Strict").unwrap()];
    let ran = Scratch::strict(formulas).run(&["verify", "--unchecked"]);
    assert_eq!(
        (ran.code, ran.stdout.matches("src/a.md").count()),
        (Some(0), 0),
        "{ran:?}"
    );
}
