//! The rules for relations.

use recount::notebook::ByInput;

use super::{Cell, cell, covers};
use crate::maths::Coverage::{Given, Not, Part, Whole};

#[test]
fn equal_sides_answer_to_the_cell() {
    covers(
        Whole,
        &[
            r"P = \frac{2}{12} = \tie{a}{\frac16} = 0.167 \approx 17\%.",
            r"\frac16 = \tie{a}{0.16\ldots} \approx 0.2",
            r"\tie{a}{0.17} \approx 0.167",
            r"0.17 \approx \tie{a}{0.167} = \frac16",
            r"\tie{a}{\frac16} = 0.1666\cdots",
            r"\tie{a}{\frac16} + \tie{a}{\frac16} = \tie{b}{\frac13}",
            r"\int_0^t (2x + 1)\,dx - 1 = \tie{torn}{t^2 + t - 1}",
            r"\pi = 6\arcsin(3 \cdot \tie{a}{\frac16})",
            r"247 \cdot \tie{five}{5} \approx 1200",
            r"1200 \approx 247 \cdot \tie{five}{5}",
            r"\tie{five}{8 + -3} = 25^\frac12",
        ],
    );
    cell().refuses(&[
        (
            r"P = \frac{6}{35} \approx \tie{a}{0.17}",
            "gives 6/35, but `a` is 1/6",
        ),
        (r"P = \frac15 = \tie{a}{0.2}", "gives 1/5"),
        (r"P = 0.1712 \approx \tie{a}{0.17}", "gives 0.1712"),
        (r"\tie{a}{\frac16} = 0.17 \approx 0.171", "gives 0.171"),
        (r"\tie{a}{\frac16} \approx 0.16 \approx 0.2", "gives 0.16"),
        (r"\tie{five}{5} \approx 4.9", "gives 4.9"),
        (r"\tie{five}{5} = 0 \times 10^3", "gives 0"),
        (r"\tie{seven}{7} \approx 10 = 3 + 4", "not equal"),
        (r"247 \cdot \tie{five}{5} = 12 \cdot 10^2", "fails"),
        (r"\tie{five}{5} = \pi", "gives 3.14"),
        (r"\tie{five}{5} = 5 + e^{-1000}", "gives"),
        (r"\tie{five}{5} = \frac10", "divides by zero"),
        (r"\tie{a}{0.17} = 0.167", "unequal roundings"),
        (r"\tie{a}{\frac16} \approx \frac{1}{2\pi}", "no digits"),
        (
            r"\tie{a}{\frac16} = \tie{b}{\frac13}",
            r"`\frac16 = \frac13` fails: the left side is 1/6, and the right is 1/3",
        ),
        (
            r"\tie{sums}{\frac{N(N + 1)}{2}} = 2N - 1",
            "gives 5 at N = 3, but `sums` is 6",
        ),
        (r"\tie{torn}{t^2 + t - 1} = 0", "gives 0"),
        (r"\tie{torn}{t^2 + t - 1} = \tie{zero}{0}", "fails"),
        (r"\tie{five}{5} \cdot 2 = 10 \approx 12", "fails"),
        (r"\frac{149}{1000} = 0.15 \approx 0.2", "fails"),
        (r"\boxed{\tie{five}{5} = 6}", "gives 6"),
        (
            r"{\displaystyle \textcolor{red}{\tie{five}{5} = 6}}",
            "gives 6",
        ),
        (r"\tie{five}{5} \mathrel{=} 4", "gives 4"),
        (r"\tie{five}{5} {=} 4", "gives 4"),
        (r"\frac13 = \unchecked{p} = \tie{a}{\frac16}", "gives 1/3"),
    ]);
}

#[test]
fn each_equal_side_answers_to_every_cell_in_its_run() {
    let near = cell().with("near", recount::exact::ratio(171, 1000));
    near.refuses(&[(
        r"\tie{near}{0.17} = \tie{a}{0.17} = \frac16",
        "but `near` is",
    )]);
}

#[test]
fn exact_sides_must_be_equal_even_if_their_cell_is_not_exact() {
    let printed = cell().with("text", "0.78");
    assert!(
        printed
            .report(r"\frac13 + \frac49 = \frac79 \approx \tie{text}{0.78}")
            .is_ok()
    );
    printed.refuses(&[
        (r"\frac79 = \frac{39}{50} = \tie{text}{0.78}", "fails"),
        (r"\tie{X}{\sqrt2} = \sqrt2 + 10^{-12}", "fails"),
    ]);
}

#[test]
fn any_other_relation_is_tested_between_its_neighbours() {
    covers(
        Whole,
        &[
            r"\tie{a}{\frac16} < \tie{given}{\frac15} \ne 2",
            r"\sum_{k=1}^N k = \tie{sums}{\frac{N(N + 1)}{2}} \le N^2",
            r"\tie{five}{5} \equiv 19 \pmod 7",
            r"\tie{five}{5} = 12 \pmod 7",
            r"\begin{aligned} 19 &\equiv 12 \pmod 7 \\ &\equiv \tie{five}{5} \pmod 7 \end{aligned}",
            r"9 + 7 = 16 \equiv \tie{five}{5} \pmod{11}",
            r"\tie{given}{0} = t(t + 1) - 1 = \tie{torn}{t^2 + t - 1}",
        ],
    );
    cell().refuses(&[
        (r"\tie{a}{\frac16} > \tie{b}{\frac13}", "fails"),
        (r"\tie{a}{\frac16} \ne \tie{a}{\frac16}", "fails"),
        (r"\tie{a}{\frac16} \not= \frac{2}{12}", "fails"),
        (r"\tie{a}{\frac16} = \tie{given}{7}", "fails"),
        (r"\tie{a}{0.17} = \tie{given}{0.171}", "fails"),
        (r"\tie{a}{0.17} > 0.168", "fails"),
        (r"\tie{five}{5} = 27 \pmod 7", "fails"),
        (r"\tie{five}{5} \ne 12 \pmod 7", "fails"),
        (r"2^4 = 5 \equiv \tie{five}{5} \pmod{11}", "`2^4 = 5` fails"),
        (r"\tie{seven}{7} \ne 2 \quad \text{(mod 5)}", "the word"),
        (
            r"19 \equiv 12 \pmod 5 \\ \equiv \tie{five}{5} \pmod 7",
            r"`\pmod`",
        ),
        (r"\tie{five}{5} \pmod = 5", "cannot evaluate"),
        (r"\tie{five}{5} < 9 \pmod 7", "belong to"),
        (r"\tie{five}{5} \equiv 5", "cannot test the relation"),
        (r"\tie{torn}{t^2 + t - 1} \ge -2", "only at some inputs"),
        (r"P \ne \tie{a}{\frac16}", "nothing checks its `≠`"),
    ]);
    let bound = cell().report(r"P = 0.93 > \tie{a}{\frac16}").unwrap();
    assert_eq!(bound.untied[0].number, "0.93");
}

#[test]
fn only_the_first_side_may_be_a_name() {
    let names = [
        "P",
        r"\sigma^2",
        r"\hat p_1'",
        r"\langle x \rangle",
        r"\mathbb{E}[X^2]",
        r"\Pr(X = 1 \mid Y)",
        r"\operatorname{Var}(X)",
        r"\text{the mean}",
        "F",
        "e_1",
    ];
    for name in names {
        covers(Whole, &[&format!(r"{name} = \tie{{five}}{{5}}")]);
        assert!(
            cell()
                .report(&format!(r"\tie{{five}}{{5}} = {name}"))
                .is_err(),
            "{name}"
        );
    }
    cell().refuses(&[
        (r"x + y = \tie{five}{5}", "`x` has no value"),
        (r"e = \tie{five}{5}", "gives 2.718"),
        (r"e^{i\pi} = \tie{five}{5}", "`i` has no value"),
        (r"C = \tie{five}{5}", "gives 0.618"),
        (r"F(8) = \tie{five}{5}", "`F` has no value at 8"),
        (r"F_8 = \tie{five}{5}", "`F` has no value at 8"),
        (r"N^3 = \tie{sums}{N(N + 1)/2}", "gives 8 at N = 2"),
        (r"\tie{sums}{N(N + 1)/2} = N(M + 1)", "`M` has no value"),
        (r"\operatorname{lcm}(2, 3) = \tie{five}{5}", "gives 6"),
        (r"\mathrm{max}(2, 3) = \tie{five}{5}", "the word `max`"),
        (r"\text{4} = \tie{five}{5}", "the word `4`"),
        (r"= \tie{five}{5}", "nothing on one side"),
    ]);
    let inline = Cell {
        is_inline: true,
        ..cell()
    };
    assert_eq!(
        inline.report(r"\approx \tie{a}{0.17}").unwrap().coverage(),
        Whole
    );
}

#[test]
fn what_is_not_understood_is_refused() {
    cell().refuses(&[
        (
            r"\tie{five}{5} \overset{?}{=} 4",
            "cannot test the relation",
        ),
        (r"\tie{a}{\frac16} \to 0", r"the relation `\to`"),
        (r"3 \mid \tie{seven}{7}", r"the relation `\mid`"),
        (r"\left(\tie{five}{5} = 4\right)", "within brackets"),
        (r"\tie{five}{5} = \mathbb{4}", r"`\mathbb`"),
        (r"\tie{five}{5} = 1 + \dots + 4", r"`\dots`"),
        (
            r"x = \tie{five}{5}, \quad = \tie{zero}{0}",
            "nothing on one side",
        ),
        (r"\text{half of } 5 = \tie{five}{5}", "the word `half of`"),
        (r"12 \text{ mod } 5 = \tie{five}{5}", "the word `mod`"),
        (r"\tie{five}{5} = \text{about } 7", "the word `about`"),
        (
            r"\tie{five}{5} \quad \text{which is} = \tie{a}{1/6}",
            "the word `which is`",
        ),
        (r"\tie{R}{\frac{f(t^2)}{f(t)}}", "`f` has no value"),
        (r"\tie{F}{F^2(n) = n F(n)^2}", "ambiguous"),
        (r"\tie{F}{F[n] = n F(n)}", "ambiguous"),
        (r"\max(1,500, 5) = \tie{five}{5}", "ambiguous"),
        (
            r"\prod_{k=1}^2 k \cdot \prod_{j=1}^2 j = \tie{five}{5}",
            "ambiguous",
        ),
        (r"\tie{five}{5} = 9 + 3 \bmod 7", "ambiguous"),
        (r"\tie{five}{\unchecked{5}}", "cannot hold"),
    ]);
}

#[test]
fn a_unit_follows_a_lone_number() {
    covers(
        Whole,
        &[r"\boxed{\text{length} = 2 + 3 = \tie{five}{5}\text{ m} = 5.0\text{ m}}"],
    );
    covers(
        Part,
        &[r"\tie{five}{5}\text{ m} \unchecked{=} 1\text{ rod}"],
    );
    cell().refuses(&[
        (r"\tie{five}{5}\text{ m} = 5\text{ km}", "different units"),
        (r"\tie{five}{5}\text{ m} = 5", "different units"),
        (
            r"\tie{five}{5}\text{ m} = 2 + 3 = 5\text{ km}",
            "different units",
        ),
        (r"\tie{five}{5} = 2 + 3\mathrm{i}", "the word `i`"),
        (r"N = \tie{five}{5 \text{ and a half}}", "the word"),
        (r"N = \tie{five}{5 \text{ Dozens}}", "the word"),
    ]);
}

#[test]
fn a_condition_narrows_the_inputs() {
    let halving = r"\tie{F}{F(n + 1) < 2F(n)}";
    for condition in [
        r", \quad \tie{given}{n \ge 3}",
        r"\text{ for } n \ge 3",
        r"\\ \text{if } 2 < n",
        r", n > \tie{given}{2}",
    ] {
        covers(Whole, &[&format!("{halving}{condition}")]);
    }
    covers(Whole, &[r"\tie{F}{n - 1} \quad \text{for } 2 \le n \le 4"]);
    cell().refuses(&[
        (halving, "fails at n = 0"),
        (
            &format!(r"{halving} \text{{ for }} n \ge 2"),
            "fails at n = 2",
        ),
        (
            &format!(r"{halving} \text{{ for }} n \ge 5"),
            "at only 2 of its cell's 8 inputs",
        ),
        (
            &format!(r"{halving}, \tie{{given}}{{m \ge 3}}"),
            "fails at n = 0",
        ),
        (r"\tie{F}{F(5n) = 5F(n)}", "at only 2"),
        (r"\tie{F}{F(n) < 20} \text{ for } m \ge 3", "has no tie"),
        (
            r"\tie{F}{F(n) \le n} \text{ for } n \le 5 \\ \tie{F}{F(n) \le n}",
            "fails at n = 6",
        ),
    ]);
}

#[test]
fn a_condition_governs_only_what_stands_before_it() {
    let [few, many] = [r"\tie{F}{F(n) < 3}", r"\tie{F}{F(n) > 2}"];
    covers(
        Whole,
        &[
            &format!(r"{few} \text{{ for }} n < 4, \quad {many} \text{{ for }} n \ge 4"),
            &format!(r"{few} \\ \text{{for }} n < 4 \\ {many} \\ \text{{for }} n \ge 4"),
            &format!(r"\text{{for }} n < 4, \quad {few}"),
            &format!(r"{many} \text{{ for }} n > 3 \text{{ and }} n < 7"),
        ],
    );
    for latex in [
        format!(r"{many} \text{{ for }} n \ge 1, \quad {many} \text{{ for }} n \ge 4"),
        format!(r"\tie{{given}}{{n \ge 1}}, {many}, \tie{{given}}{{n \ge 4}}, {many}"),
        format!(r"{many} \text{{ unless }} \tie{{given}}{{n \ge 4}}"),
        format!(
            r"{many} \text{{ for }} \tie{{given}}{{n \ge 4}} \text{{ or }} \tie{{given}}{{n < 7}}"
        ),
        r"\begin{aligned} \tie{F}{F(n)} &> 2 && \tie{given}{n \ge 4} \\ &> 1 \end{aligned}".into(),
    ] {
        assert!(
            cell()
                .report(&latex)
                .map(drop)
                .unwrap_err()
                .contains("fails at n = "),
            "{latex}"
        );
    }
}

#[test]
fn what_is_not_checked_is_listed_once_and_not_counted() {
    for latex in [
        r"\unchecked{1 + 2 + \dots + N} = \tie{sums}{\frac{N(N + 1)}{2}}",
        r"\frac{2}{12} = \unchecked{\lim_{n \to \infty} p_n} = \tie{a}{\frac16}",
        r"\tie{torn}{t^2 + t - 1} \unchecked{=} \tie{zero}{0}",
        r"\tie{a}{\frac16} \unchecked{\approx x + 0.123}",
        r"\unchecked{(\tie{five}{5} = 7)}",
        r"x \le \tie{a}{\frac16}",
        r"\tie{given}{2x = 14} \implies x = \tie{seven}{7}",
        r"x = \tie{five}{5} \\ (1 + 2)",
        r"\tie{a}{0.17}\,D^2",
    ] {
        covers(Part, &[latex]);
        assert_eq!(
            cell().report(latex).unwrap().open_parts().len(),
            1,
            "{latex}"
        );
    }
    covers(Not, &[r"\unchecked{\det A = 36}", r"\sum_{k=1}^n x_k"]);
    covers(Given, &[r"\tie{given}{3 + 4 = 8}", r"x = \tie{given}{0.5}"]);
    cell().refuses(&[(r"\unchecked{x = \tie{five}{6}}", "gives 6")]);
}

#[test]
fn a_displayed_relation_needs_a_tie_unless_it_is_plain_arithmetic() {
    covers(Whole, &["3 + 4 = 7", r"1 + 1 = 0 \pmod 2"]);
    cell().refuses(&[
        ("3 + 4 = 8", "fails"),
        ("F(3) = 10", "has no tie"),
        (r"x = \tie{five}{5}, \quad y < 2", "has no tie"),
        (r"\sum_{k=1}^{200000} k = 1", "at most 100000 terms"),
    ]);
    let inline = Cell {
        is_inline: true,
        ..cell()
    };
    for latex in [
        r"7 \text{ mod } 5 = 2",
        r"2 \text{ weeks} = 14",
        r"3 + 4 = 2 \quad (\text{mod } 5)",
        r"\pi \approx 2 + 1",
    ] {
        assert_eq!(inline.report(latex).unwrap().coverage(), Not, "{latex}");
    }
    inline.refuses(&[("x = 3 + 4 = 8", "fails")]);
    let untied = inline.report(r"P = \frac{2}{14} = \frac17").unwrap().untied;
    let numbers: Vec<_> = untied.iter().map(|it| &*it.number).collect();
    assert_eq!(numbers, [r"\frac{2}{14}", r"\frac17"]);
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
        (
            r"\tie{F}{F(n) = F(n - 9)}",
            "at only 0 of its cell's 8 inputs",
        ),
        (r"\tie{F}{F(n) = G(n)}", "`G` has no value"),
        (r"\tie{V}{V(m) = 2\,V(m - 1)}", "at m = 1, k = 3"),
        (r"\tie{C}{C^2 + C - 1 = 10^{-20}}", "fails"),
        (r"\tie{X}{X^2 - 2 = 10^{-12}}", "fails"),
        (r"\tie{X}{X^2 < 2}", "fails"),
        (r"\tie{R}{R(t) \ge 0}", "only at some inputs"),
        (r"\tie{a}{2 + 2 = 4}", "uses nothing from its cell"),
        (r"\tie{sums}{2N - 2 \le N^2}", "never met with equality"),
        (r"\tie{sums}{N \to N}", "cannot test the relation"),
        (r"2 + \tie{sums}{N = N}", "whole sides"),
        (r"\tie{sums}{N = N, 7}", "in no relation"),
        (r"F(4) = \tie{five}{5}", "gives 3"),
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
        cell().refuses(&[(latex, "reads as part of the tied number")]);
        assert!(cell().report(&format!("P = {latex}")).is_err(), "{latex}");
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
        r"\$365",
        r"47^\circ",
        r"365\,\mathrm{m/s}",
    ];
    for number in numbers {
        for sign in ["=", r"\simeq", r"\leqslant"] {
            let latex = format!("P {sign} {number}");
            let inline = Cell {
                is_inline: true,
                ..cell()
            };
            assert_eq!(inline.report(&latex).unwrap().untied.len(), 1, "{latex}");
        }
    }
}
