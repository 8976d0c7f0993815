//! The rules for relations.

use recount::exact::{Polynomial, ratio};
use recount::notebook::ByInput;

use super::Cell;
use crate::maths::Coverage::{self, Given, Not, Part, Whole};
use crate::maths::mathml;

fn cell() -> Cell {
    let [t, u] = &['t', 'u'].map(Polynomial::from);
    let fibonacci = ByInput::new("n").with(0..=7, |n| [0, 1, 1, 2, 3, 5, 8, 13][n]);
    let pairs = (0..3).flat_map(|n| [[n, 2], [n, 3]]);
    Cell::default()
        .with("a", ratio(1, 6))
        .with("b", ratio(1, 3))
        .with("five", 5)
        .with("zero", 0)
        .with("sums", ByInput::new("N").with(1..=4, |n| n * (n + 1) / 2))
        .with("torn", t * t + t - 1)
        .with("F", fibonacci)
        .with(
            "V",
            ByInput::new("m, k").with(pairs, |[m, k]: [u32; 2]| k.pow(m)),
        )
        .with("R", (t * t + 1) / 2)
        .with("Q(u, t)", u - t)
        .with("C", &(t * t + t - 1).roots(0, 1).unwrap()[0])
        .with("X", 2_f64.sqrt())
}

#[track_caller]
fn covers(coverage: Coverage, formulas: &[&str]) {
    for latex in formulas {
        let report = cell()
            .report(latex)
            .unwrap_or_else(|why| panic!("{latex}: {why}"));
        assert_eq!(
            (report.coverage(), report.untied.len()),
            (coverage, 0),
            "{latex}"
        );
    }
}

#[test]
fn a_chain_needs_one_tie() {
    covers(
        Whole,
        &[
            r"P = \frac{2}{12} = \tie{a}{\frac16} = 0.167 \approx 17\%.",
            r"0.17 \approx P(X = 1) = \tie{a}{\frac16} < \frac15 \ne 100",
            r"\frac16 = \tie{a}{0.16\ldots} \approx 0.2",
            r"\tie{a}{\frac16} + \tie{a}{\frac16} = \tie{b}{\frac13}",
            r"\sum_{k=1}^N k = \tie{sums}{\frac{N(N + 1)}{2}} \le N^2",
            r"\int_0^t (2x + 1)\,dx - 1 = \tie{torn}{t^2 + t - 1}",
            r"\tie{five}{5} \equiv 26 \pmod 7",
            r"247 \cdot \tie{five}{5} \approx 1200",
            r"\begin{aligned} x &= \frac12 \\ & - \frac13 \\ &\quad = \tie{a}{\frac16} \\ y &= \tie{b}{1/3} \end{aligned}",
            r"\boxed{\text{length} = \tie{five}{5}\text{ m}}",
            r"\pi = 6\arcsin(3 \cdot \tie{a}{\frac16})",
        ],
    );
    cell().refuses(&[
        (
            r"\tie{a}{\frac16} = \tie{b}{\frac13}",
            r"`\frac16 = \frac13` fails: the left side is 1/6, and the right is 1/3",
        ),
        (r"\tie{a}{\frac16} > \tie{b}{\frac13}", "fails"),
        (r"\tie{a}{\frac16} \ne \tie{a}{\frac16}", "fails"),
        (r"\tie{a}{\frac16} \not= \frac{2}{12}", "fails"),
        (r"\tie{a}{\frac16} = 7", "fails"),
        (r"\tie{a}{\frac16} = \tie{given}{7}", "fails"),
        (
            r"\tie{a}{\frac16} + \tie{a}{\frac16} = \tie{a}{\frac16}",
            "fails",
        ),
        (r"\tie{a}{\frac16} \approx 0.16", "the value is 0.1667"),
        (r"\tie{b}{0.3} = \frac{3}{10}", "fails"),
        (r"\tie{a}{0.17} > 0.168", "fails"),
        (r"\tie{a}{0.17} \approx 0.999", "fails"),
        (r"\tie{five}{5} \approx 9.9", "fails"),
        (r"\frac{149}{1000} = 0.15 \approx 0.2", "fails"),
        (r"\tie{b}{\frac13} < x \le \tie{a}{\frac16}", "fails"),
        (r"\frac13 = P = \tie{a}{\frac16}", "fails"),
        (
            r"\tie{sums}{\frac{N(N + 1)}{2}} = 2N - 1",
            "at N = 3: the left side is 6, and the right is 5",
        ),
        (r"\tie{torn}{t^2 + t - 1} = 0", "fails"),
        (r"\tie{five}{5} = 27 \pmod 7", "fails"),
        (r"\tie{five}{5} = \frac10", "divides by zero"),
        (r"P \ne \tie{a}{\frac16}", "nothing checks its `≠`"),
        (r"\boxed{\tie{five}{5} = 6}", "fails"),
        (
            r"{\displaystyle \textcolor{red}{\tie{five}{5} = 6}}",
            "fails",
        ),
    ]);
}

#[test]
fn a_chain_goes_on_past_a_remark() {
    let remarks = [
        r"&& \text{(why)}",
        r"\quad \text{by (A)}",
        r"&& \text{since } \tie{given}{n \ge 2}",
        r"& y &= \tie{b}{\frac13}",
        ",",
    ];
    for remark in remarks {
        let chain = |last: &str| {
            let rows = [
                r"\tie{five}{5} &= 2 + 3",
                r"&= 4 + 1",
                &format!("&= {last}"),
            ];
            let rows = rows.join(&format!(r" {remark} \\ "));
            format!(r"\begin{{aligned}} {rows} \end{{aligned}}")
        };
        covers(Whole, &[&chain("30/6")]);
        cell().refuses(&[
            (&chain("4"), "`4 + 1 = 4` fails"),
            (&chain(r"\tie{zero}{0}"), "`4 + 1 = 0` fails"),
        ]);
    }
}

#[test]
fn digits_after_a_known_number_are_held_to_it() {
    covers(
        Whole,
        &[
            r"\tie{a}{0.17} \approx 0.167",
            r"0.17 \approx \tie{a}{0.167}",
        ],
    );
    cell().refuses(&[
        (r"\tie{a}{0.17} \approx 0.171", "fails"),
        (r"\tie{five}{5} \approx 4.9", "fails"),
        (r"\tie{five}{5} = 0 \times 10^3", "fails"),
        (r"\tie{a}{\frac16} = 0.17 \approx 0.171", "fails"),
        (r"\tie{five}{5} \cdot 2 = 10 \approx 12", "fails"),
    ]);
}

#[test]
fn a_relation_that_is_not_checked_is_listed_wherever_it_stands() {
    for (latex, listed) in [
        (r"\tie{five}{5} \overset{?}{=} 4", 1),
        (r"\tie{five}{5} \stackrel{0.5}{\le} 4", 1),
        (r"\left(\tie{five}{5} = 4\right)", 1),
        (r"\underbrace{\tie{five}{5} = 4}", 1),
        (r"\tie{five}{5} = \text{4}", 1),
        (r"\tie{five}{5} = \mathbb{4}", 1),
        (r"x = \tie{five}{5}, \quad = \tie{zero}{0}", 1),
        (
            r"\begin{aligned} \tie{five}{5} &= 5, \\ &+ \sum_{k=1}^2 k \end{aligned}",
            1,
        ),
        (r"\approx \tie{a}{0.17}", 0),
        (r"\Pr(X = 1) = \tie{a}{\frac16}", 0),
        (r"\sum_{k=1}^n x_k", 0),
    ] {
        assert_eq!(
            cell().report(latex).unwrap().open_parts().len(),
            listed,
            "{latex}"
        );
    }
    cell().refuses(&[(r"\tie{five}{5} \mathrel{=} 4", "fails")]);
    let loose = cell()
        .report(r"\tie{a}{\frac16} \overset{!}{=} \frac13")
        .unwrap()
        .untied;
    assert_eq!(loose.len(), 1);
}

#[test]
fn what_is_not_checked_is_not_counted() {
    covers(
        Part,
        &[
            r"\tie{torn}{t^2 + t - 1} = \tie{zero}{0}",
            r"\tie{torn}{t^2 + t - 1} \ge -2",
            r"\tie{sums}{\frac{N(N + 1)}{2}}, \quad N \ge 2",
            r"x + y = \tie{a}{\frac16}",
            r"x \le \tie{a}{\frac16}",
            r"1 + 2 + \dots + N = \tie{sums}{\frac{N(N + 1)}{2}}",
            r"\tie{five}{5}\text{ m} = 1\text{ rod}",
            r"\tie{a}{\frac16} \to 0",
            r"e = \tie{five}{5}",
            r"e < \tie{five}{5}",
            r"e \equiv \tie{five}{5} \pmod 7",
            r"\tie{F}{F(n)} = \tie{five}{5}",
            r"\tie{five}{5} \approx P \approx \tie{a}{\frac16}",
            r"\begin{aligned} \tie{five}{5} &= 5 && \text{(why)} \\ &\quad + 2 \end{aligned}",
            r"\begin{aligned} \tie{five}{5} &= 7 && \text{as } n > 1 \\ &\quad - 2 \end{aligned}",
            r"\tie{a}{\frac16} \approx \frac{1}{2\pi} + x",
        ],
    );
    covers(
        Not,
        &[
            r"F(n) = F(n - 1)",
            r"C = 0",
            r"\operatorname{GM}(a) \ge 0 \qquad \text{(A)}",
        ],
    );
    covers(Given, &[r"\tie{given}{3 + 4 = 8}", r"x = \tie{given}{0.5}"]);
}

#[test]
fn arithmetic_is_checked_unasked_and_ties_nothing() {
    covers(Whole, &["3 + 4 = 7", r"1 + 1 = 0 \pmod 2"]);
    cell().refuses(&[
        ("3 + 4 = 8", "fails"),
        (
            r"x = \tie{five}{5} \quad\text{and}\quad 3 < 2",
            "`3 < 2` fails",
        ),
    ]);
    let loose = cell().report(r"P = \frac{2}{14} = \frac17").unwrap().untied;
    assert_eq!(
        Vec::from_iter(loose.iter().map(|it| &*it.number)),
        [r"\frac{2}{14}", r"\frac17"]
    );
}

#[test]
fn a_tie_holds_a_whole_relation_in_the_letters_of_its_cell() {
    covers(
        Whole,
        &[
            r"\tie{F}{F(n) = F(n - 1) + F(n - 2)}, \quad \tie{given}{n \ge 2}",
            r"\tie{F}{F_{n+1} F_{n-1} - F_n^2 = (-1)^n}",
            r"\tie{F}{\sum_{k=0}^n F_k = F_{n+2} - 1}",
            r"\tie{V}{V(m) = k\,V(m - 1) = V}",
            r"\tie{R}{R(t) - R(1 - t) = t - \tfrac12}",
            r"\tie{R}{\int_0^1 R(x)\,dx = \tfrac23}",
            r"\tie{Q}{Q(3, 1) = 2}",
            r"\tie{C}{C^2 + C - 1 = 0}",
            r"\tie{X}{X^2 - 2 = 0}",
            r"\tie{sums}{2N - 1 \le N^2}",
            r"F(5) = \tie{five}{5}",
            r"\begin{gathered} \tie{F}{F(1) = 1, \\ F(2) = 1} \end{gathered}",
        ],
    );
    cell().refuses(&[
        (
            r"\tie{F}{F(n) = F(n - 1) + F(n - 3)}",
            "at n = 3: the left side is 2, and the right is 1",
        ),
        (r"\tie{F}{F(n) = F(n - 9)}", "`F` has no value at"),
        (r"\tie{F}{F(n) = G(n)}", "`G` has no value"),
        (r"\tie{V}{V(m) = 2\,V(m - 1)}", "at m = 1, k = 3"),
        (r"\tie{C}{C^2 + C - 1 = 10^{-20}}", "fails"),
        (r"\tie{X}{X^2 - 2 = 10^{-12}}", "fails"),
        (r"\tie{X}{X^2 < 2}", "fails"),
        (r"\tie{R}{R(t) \ge 0}", "only at some inputs"),
        (r"\tie{a}{2 + 2 = 4}", "uses nothing from its cell"),
        (r"\tie{sums}{2N - 2 \le N^2}", "never met with equality"),
        (r"\tie{sums}{N \to N}", "cannot evaluate"),
        (r"2 + \tie{sums}{N = N}", "whole sides"),
        (r"\tie{sums}{N = N, 7}", "in no relation"),
        (r"F(4) = \tie{five}{5}", "fails"),
    ]);
}

#[test]
fn a_letter_before_a_bracket_is_a_factor_unless_it_is_a_function() {
    let products = ByInput::new("F").with(2..=3, |f| f * (f - 1));
    assert!(
        cell()
            .with("p", products)
            .report(r"\tie{p}{F(F - 1)}")
            .is_ok()
    );
}

#[test]
fn a_printed_relation_is_a_quotation() {
    let printed = Cell {
        is_quoted: true,
        ..cell()
    };
    for latex in ["3 + 4 = 8", r"\tie{five}{5} = 6", r"\tie{F}{F(n) = n}"] {
        assert!(printed.report(latex).is_ok(), "{latex}");
    }
    printed.refuses(&[
        (r"\tie{F}{F(n) < 20}", "must fail somewhere"),
        (r"\tie{F}{F(n) = y}", "`y` has no value"),
    ]);
}

#[test]
fn a_tie_is_a_value_of_its_own() {
    let beside = [
        r"\tie{five}{5}\,\%",
        r"\tie{five}{5}\text{ million}",
        r"1\tie{five}{5}",
        r"0.\tie{five}{5}",
        r"\tie{five}{5}{,}000",
        r"\tie{five}{5},000",
        r"\tie{five}{5}{,}5",
        r"\tie{five}{5}\,000",
        r"-\tie{five}{5}\text{ m}",
        r"\boxed{-\tie{five}{5}}",
        r"2\tie{b}{\frac13}",
        r"\tie{five}{5}\frac13",
        r"1 - \tie{a}{\frac13 - \frac16}",
        r"\tie{five}{2 + 3}^2",
        r"x\tie{five}{2 + 3}",
        r"x/\tie{five}{1 \cdot 5}",
    ];
    for latex in beside {
        cell().refuses(&[(&format!("P = {latex}"), "reads as part of the tied number")]);
    }
    covers(
        Part,
        &[
            r"1 - \tie{a}{\frac16} + \tie{five}{2 + 3}",
            r"x^{\tie{five}{2 + 3}} y_{\tie{five}{5}} (\tie{five}{2 + 3})",
        ],
    );
}

#[test]
fn a_number_needs_its_tie_however_it_is_dressed() {
    let numbers = [
        r"\boxed{\frac17}",
        r"\mathbf{1234}",
        r"1234\text{ throws}",
        r"12\,000",
        "12,000",
        "0{,}17",
        r"{1\over7}",
        r"\text{0.5}",
        r"\begin{cases} \frac17 & x \end{cases}",
        r"\sqrt2",
        "½",
        r"0.5\,y",
        "1e-8",
    ];
    for number in numbers {
        for sign in ["=", r"\simeq", r"\leqslant"] {
            let latex = format!("P {sign} {number}");
            assert_eq!(cell().report(&latex).unwrap().untied.len(), 1, "{latex}");
        }
    }
}

#[test]
fn only_what_is_checked_is_marked() {
    let marked = |latex: &str| {
        let drawn = cell().check(latex, |formula, report| {
            formula.drawn(&report.marks(formula).parts)
        });
        let mathml = mathml::convert(&[(drawn.unwrap(), true)], "")
            .remove(0)
            .unwrap();
        let mathml = mathml::wrap_marks(&mathml, |tie, part| Some(format!("[{tie}:{part}]")));
        let texts = mathml
            .split('<')
            .filter_map(|it| Some(it.split_once('>')?.1));
        texts
            .collect::<String>()
            .replace("&#61;", "=")
            .replace("&#43;", "+")
    };
    assert_eq!(
        marked(r"P = \tie{five}{5} = 2 + 3 = x + y"),
        "P=[0:5=2+3]=x+y"
    );
    assert_eq!(
        marked(r"\tie{zero}{0} + \tie{five}{5} y^{\tie{five}{5}}"),
        "[0:0]+[1:5]y[2:5]"
    );
    assert_eq!(
        marked(r"\tie{sums}{N(N + 1)/2} = \tie{zero}{0}")
            .matches("]=[1:0]")
            .count(),
        1
    );
    assert_eq!(
        marked(r"\begin{aligned} \tie{F}{F_2 &= 0 \\ &+ 1} \\ x \end{aligned}"),
        "[0:F2][0:=0][0:+1]x"
    );
    assert_eq!(
        marked(r"x = \boxed{\tie{five}{5} = \left(5\right)}"),
        "x=[0:5=&#40;5&#41;]"
    );
}
