//! Which formulas are ours to set, and LaTeX that needs respelling first.

use super::{assert_has, cell, words};
use crate::scratch::Scratch;

#[test]
fn with_maths_off_only_a_tied_formula_is_ours() {
    let prose = r"Pay 5$ or 10$ into $B$2, as \\[ and \\] in D:\\Work\\[old\\] do.

$$ \hat{a}\_{k} = 0.125\\{p\\} $$ and $\nosuch$ and $a[i][j]$ and \\( x \\) and $ alone.

\begin{align} a \end{align}";
    let off = Scratch::with(prose, "maths = false").builds();
    let mut stock = String::new();
    pulldown_cmark::html::push_html(&mut stock, pulldown_cmark::Parser::new(prose));
    assert_eq!(
        words(&off).split_whitespace().collect::<String>(),
        words(&stock).split_whitespace().collect::<String>()
    );

    let tied = format!(
        r"{}$x$ is $\tie{{one}}{{1}}$",
        cell(r#"show("x", 1).named("one");"#)
    );
    let page = Scratch::with(&tied, "maths = false").builds();
    assert_has(&page, &["$x$ is <", "<mn>1</mn></math></a>"]);
    Scratch::with("$x = 0.5$", "maths = false\nstrict = true").fails(&[(1, "0.5 is not tied")]);
}

#[test]
fn a_mathjax_books_escapes_mean_the_same_between_any_delimiters() {
    let formulas = [
        r"\hat{a}\_{k} + b\_{k}",
        r"\max\\{a, b\\}",
        r"\begin{aligned} a &= b \\\\ c &= d \end{aligned}",
    ];
    let page = |open: &str, close: &str| {
        let chapter = formulas
            .map(|it| format!("{open} {it} {close}\n\n"))
            .concat();
        Scratch::with(&chapter, "[output.html]\nmathjax-support = true").builds()
    };
    let dollars = page("$$", "$$");
    assert_eq!(dollars, page(r"\\[", r"\\]"));
    assert_has(&dollars, &["<msub>", ">{<", "<mtable"]);
}

#[test]
fn macros_hold_from_their_definition_on() {
    let chapter = r"$$\newcommand{\norm}[1]{\lVert #1 \rVert}$$

Take $\norm{v}$, $\mbox{if $k$ is odd}$ and $\sum_{\substack{i \\ j}} x$.

$$ \unchecked{a = b \\ c = d} \tag{B} $$";
    let page = Scratch::strict(chapter).builds();
    assert_eq!(
        (page.matches("<math").count(), page.matches("<mtr").count()),
        (4, 4)
    );
    assert_has(&words(&page), &["‖v‖", "(B)"]);
    assert!(!page.contains(['$', '\\']), "{page}");
    Scratch::strict(r"$\norm{v}$ $\newcommand{\norm}[1]{#1}$")
        .fails(&[(1, r"bad LaTeX at `\norm")]);
}

#[test]
fn the_habits_of_katex_are_set() {
    let chapter = r"$$\begin{array}{|c|c|} \hline a & b \\ \hline \hline c & d \\ \hline \end{array}$$

$$\gdef\one{p} \def\two#1{#1 + q} \two\one \label{unnumbered}$$

$$\begin{equation} u = v \label{main} \end{equation}$$

See $\ref{main}$ and $\eqref{main}$.";
    let page = Scratch::lax(chapter).builds();
    let links = [
        r##"href="#a-eq-main">1</a>"##,
        r##"href="#a-eq-main">(1)</a>"##,
    ];
    assert_has(&page, &links);
    assert_has(
        &page,
        &[r#"<mtd columnspan="99""#, "<mi>p</mi><mo>+</mo><mi>q</mi>"],
    );
    assert!(
        !page.contains(['$', '\\']) && !page.contains("color:#"),
        "{page}"
    );
}

#[test]
fn a_reference_among_words_is_refused_by_name() {
    for command in [r"\eqref", r"\ref"] {
        let chapter = format!("By {command}{{main}}, they agree.");
        Scratch::strict(&chapter).fails(&[(1, "this reference is shown as text")]);
    }
}

#[test]
fn a_tie_is_seen_through_the_chapters_macros() {
    let five = cell(r#"show("x", 5).named("five");"#);
    let chapter = format!(
        r"$\newcommand{{\z}}{{}}$ 1$\z\tie{{five}}{{5}}${}{five}",
        "\n\n"
    );
    Scratch::strict(&chapter).fails(&[(1, "reads as part of the tied number")]);
}
