//! Ties, in words and in formulas.

use super::{Chapter, assert_has, cell, claim};
use crate::scratch::Scratch;

fn named() -> Chapter {
    Chapter::default().sound(&cell(
        r#"equal("half", ratio(1, 2), published("1/2")).named("half");
show("list", [3, 5, 8]).named("list");
show("loss", ratio(-1, 6)).named("loss");
let sums = ByInput::new("N").with(1..=4, |n| (1..=n).sum::<u64>());
at_most("sums", sums, [1, 4, 9, 16]).named("sums");
show("areas", ByInput::new("a, b").with([[2, 3], [2, 4]], |[a, b]| a * b)).named("areas");
table(with_maths(r"A $\tie{half}{\frac12}$ is [50%](=half)"), ["x"], [row![1]]);"#,
    ))
}

#[test]
fn sound_ties_lead_to_their_rows() {
    let prose = r"## A [½](=half) heading

[50%](=half) [**0.5**](=half) [3, 5 and 8](=list) [5](=list.1) [3, 5](=list.0..2) [−0.167](=loss)
[6](=sums@3) [9](=sums.printed@3) [8](=areas@2,4) [0.125](=given) [0, 1] 1 − [1/2](=half.printed)

| In a table | [0.50](=half) |
|---|---|

<p>In HTML, [1/2](=half).</p>

$\tie{sums}{\frac{N(N + 1)}{2}} \le \tie{sums.printed}{N^2}$ and [$\frac12$](=half), where

$$\tie{areas@2,3}{ab} = \tie{areas.0}{6}.$$";
    let statement = claim(
        "new:a",
        r"It is [1/2](=half), or $\tie{half}{2^{-1}}$.",
        r#"equal("x", 1, 1);"#,
    );
    let page = Scratch::strict(&named().sound(prose).sound(&statement).text).builds();
    assert_has(
        &page,
        &[r#"<tr id="cell-1-row-3">"#, "<strong>0.5</strong></a>"],
    );
    let links = |row| {
        page.matches(&format!(r#"class="tie" href="a.html#cell-1-row-{row}-"#))
            .count()
    };
    assert_eq!([1, 2, 3, 4, 5].map(links), [10, 3, 1, 5, 3]);
}

#[test]
fn a_wrong_tie_names_its_line_and_cause() {
    named()
        .each(&[
            ("[0.51](=half)", "the text has 0.51, but `half` is 0.5"),
            ("[1](=half)", "`half` is 1/2"),
            ("[0.167](=loss)", "`loss` is -0.1666"),
            ("[3, 5](=list)", "a list of 3, not of 2"),
            ("[3, 5, 9](=list)", "8, not 9"),
            ("[5](=list.3)", "no part `.3`, but 3 elements"),
            ("[5](=list@1)", "only values by input"),
            ("[5](=list.printed)", "only a check has a printed side"),
            ("[6](=sums@5)", "no value at N = 5"),
            ("[6](=areas@2)", "several values"),
            ("[6](=nobody)", "no cell names a value `nobody`"),
            (r"$\tie{half}{\frac13}$", "1/2"),
            (r"$\tie{sums}{N^2}$", "at N = 2"),
            (r"$\tie{half}{\sinh 1}$", r"\sinh"),
            (r"$\tie{half}$", "write a tie as"),
            ("[1](= half x)", "this tie is not read"),
            ("[1] (=half)", "this tie is not read"),
            (r"\tie{half}{1}", "this tie is not read"),
        ])
        .faulty(
            &claim("new:a", "It is [0.6](=half).", r#"equal("x", 1, 1);"#),
            2,
            "`half` is 0.5",
        )
        .faulty(
            &cell(r#"show("x", 1).named("twice"); show("y", 2).named("twice");"#),
            3,
            "already used in the cell at src/a.md:",
        )
        .faulty(
            &cell(r#"show("x", 1).named("given");"#),
            3,
            "marks an input",
        )
        .fails();
}

#[test]
fn a_tie_covers_its_whole_number() {
    let pieces = [
        "[0.5](=half)%",
        "[0.5](=half) per cent",
        "[5](=list.1) million",
        "−[0.5](=half)",
        "(-[0.5](=half))",
        "1[5](=list.1)",
        "[5](=list.1)0",
        "[5](=list.1)²",
        "[5](=list.1)<sup>2</sup>",
        "[5](=list.1) 000 people",
        "19 [961](=many)",
        r"19 $\tie{many}{961}$",
        "It is .[5](=list.1)",
        "[5](=list.1),5 metres",
        "[5](=list.1)k",
        "[5](=list.1)-million",
        r"[5](=list.1)$\%$",
        "− [5](=list.1)",
        "It is − [5](=list.1)",
        r"−$\tie{half}{\frac12}$",
        r"$1 - \tie{half}{1 - \frac12}$",
        r"$\tie{half}{0.5}\%$",
        r"$\tie{half}{0.5}$%",
        r"$x = -\tie{half}{0.5}$",
    ];
    let faults = pieces.map(|piece| (piece, "reads as part of the tied number"));
    named()
        .sound(&cell(r#"show("x", 961).named("many");"#))
        .each(&faults)
        .sound(r"[3](=list.0)–[5](=list.1) $1 - \tie{half}{0.5}$, [3](=list.0)/[5](=list.1)")
        .fails();
}

#[test]
fn a_number_is_checked_as_it_is_shown() {
    let values = cell(
        r#"show("x", 3.4856e-8).named("tiny");
show("x", 12.5).named("price");
show("x", ratio(17, 5)).named("odd");
show("x", 57.0 / 200.0).named("edge");
show("x", ByInput::new("p").with([0.14, 0.54, 0.1 + 0.2], |p| 2.0 * p)).named("twice");"#,
    );
    let prose = "[50&nbsp;%](=half), [3.49 × 10<sup>−8</sup>](=tiny), [$12.50](=price), \
                 [1.08](=twice@0.54), [0.6](=twice@0.3), [−0.166…](=loss).";
    let page = Scratch::strict(&named().sound(&values).sound(prose).text).builds();
    assert_has(&page, &["3.49 × 10⁻⁸</a>", "$12.50</a>"]);
    named()
        .sound(&values)
        .each(&[
            ("[0,5](=half)", "a comma is ambiguous"),
            (r"$\tie{half}{0{,}5}$", "a comma is ambiguous"),
            ("[3.](=odd)", "`.` is out of place"),
            ("[1 7/5](=odd)", "not a number"),
            ("[28%](=edge)", "could round either way"),
            ("[29%](=edge)", "could round either way"),
            ("[1.08](=twice@0.5)", "no value at p = 0.5"),
        ])
        .fails();
}
