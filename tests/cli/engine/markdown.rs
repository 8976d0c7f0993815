//! Links and maths, judged on the pages that mdBook writes.

use super::{Chapter, assert_has, cell, words};
use crate::scratch::Scratch;

#[test]
fn links_that_work_are_accepted() {
    let chapter = "## Même chose\n\n## When $n=2$ holds\n\n## Long {#short}\n\nOdds\n: A ratio[^a].\n\n\
                   [a](#m%C3%AAme-chose) [b](#when-n2-holds) [c](#short) [d](#odds) [e](#footnote-a)\n\
                   [f](print.html) [g](./) [h](a.md?x=1) [i](demo.html) [j](mailto:a@example.com)\n\n[^a]: Note.";
    Scratch::strict(chapter)
        .write("src/demo.html", "<p>")
        .builds();
}

#[test]
fn a_dead_link_names_its_line() {
    let chapter = Chapter::default()
        .sound("## Long {#short}\n\n## When $n=2$ holds")
        .each(&[
            ("[a](#long)", "has no `#long`"),
            ("[a](#when--holds)", "has no `#when--holds`"),
            ("[a](gone.md)", "there is no gone.html"),
            ("<a href='nowhere.md'>a</a>", "there is no nowhere.html"),
            ("<img src='missing.png' alt='a'>", "there is no missing.png"),
            (r"[a](C:\notes\a.md)", "a path on one computer"),
        ]);
    Scratch::lax(&chapter.text).fails(&chapter.problems);
}

#[test]
fn verify_finds_the_dead_links_that_a_build_finds_among_cells() {
    let book = Scratch::lax(
        r##"[a](#cell-1) [b](#cell-1-row-1) [c](#dot) [d](#cell-1-row-2)

```rust
use recount::notebook::*;
show("one", 1);
figure(drawing("<svg><g id='dot'/><image href='still.png'/></svg>"), "c", "a");
let picture = |n: usize| drawing(format!("<svg><image href='frame-{n}.png'/></svg>"));
explore("c", slider("s", 0..3).starting_at(1), |n| Frame::new(picture(*n), "a"));
```"##,
    );
    let (built, verified) = (book.run(&[]), book.run(&["verify"]));
    assert_eq!((built.code, verified.code), (Some(1), Some(1)));
    assert_eq!(built.stderr, verified.stderr);
    assert_eq!(built.stderr.matches("src/a.md:").count(), 3, "{built:?}");
    let dead = ["`#cell-1-row-2`", "`still.png`", "`frame-1.png`"];
    assert_has(&built.stderr, &dead);
}

#[test]
fn house_rules_fail_a_strict_chapter_and_warn_in_another() {
    let in_text = Chapter::default().each(&[
        ("[here][missing]", "does not define `[missing]`"),
        ("Half $x of a formula", "opens no formula"),
        (r"$\frca{a}{b}$", r"bad LaTeX at `\frca"),
        (
            r"| $\|v\|$ |
|---|",
            r"\lVert",
        ),
        ("{{#legder}}", "unknown directive"),
    ]);
    let on_pages = [
        "<img src=https://example.com/a.png alt=a>",
        "<link rel=stylesheet href='https://example.com/a.css'>",
    ];
    let on_pages = on_pages.map(|tag| Chapter::default().faulty(tag, 1, "loaded from outside"));
    for chapter in on_pages.into_iter().chain([in_text]) {
        Scratch::lax(&chapter.text).warns(&chapter.problems);
        chapter.fails();
    }
    Scratch::lax("{{#count eratum}}\n\n{{#tally all}}")
        .fails(&[(1, "cannot count"), (3, "cannot tally")]);
}

#[test]
fn mdbooks_warnings_are_passed_on() {
    for command in ["build", "verify"] {
        let ran = Scratch::strict("A Vec<T> here.").run(&[command]);
        assert_eq!(ran.code, Some(0));
        assert_has(
            &ran.stderr,
            &["warning: unclosed HTML tag `<t>` found in `a.md`"],
        );
    }
}

#[test]
fn maths_is_found_wherever_it_is_read() {
    let formulas = |chapter: &str| Scratch::strict(chapter).builds().matches("<math").count();
    assert_eq!(
        formulas(r"Stakes run $5-$10, or US$3/CA$4, or \$x\$, in `$x$`."),
        0
    );
    assert_eq!(
        formulas(r"\\( a_1 * b_1 * c \\) and \\[ d \\] but not \( e \)"),
        2
    );
    assert_eq!(
        formulas("<details>\n<summary>Why $x>1$</summary>\n</details>"),
        1
    );
    assert_eq!(formulas("> $$x\n> + y\n> -\n> z$$"), 1);

    let page = Scratch::strict("![A plot of $x^2$](a.svg)")
        .write("src/a.svg", "<svg/>")
        .builds();
    assert_has(&page, &[r#"alt="A plot of x^2""#]);
}

#[test]
fn equations_are_numbered_through_a_chapter() {
    let chapter = r"$$\begin{equation} a \label{first} \end{equation}$$

$$\begin{equation} c \end{equation}$$

By $\eqref{first}$.";
    let page = words(&Scratch::strict(chapter).builds());
    assert_eq!(["(1)", "(2)"].map(|it| page.matches(it).count()), [2, 1]);
}

#[test]
fn a_chapter_saved_on_windows_gives_the_same_page() {
    let chapter = format!(
        "# Title\n\n{}\nIt is [1](=x), or\n$$x\n+ y$$\n",
        cell(r#"show("x", 1).named("x");"#)
    );
    let windows = format!("\u{feff}{}", chapter.replace('\n', "\r\n"));
    let book = Scratch::strict(&windows);
    book.write("src/SUMMARY.md", "\u{feff}# Summary\r\n\r\n- [A](a.md)\r\n");
    assert_eq!(book.builds(), Scratch::strict(&chapter).builds());
}
