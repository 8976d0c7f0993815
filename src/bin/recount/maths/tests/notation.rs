//! Integrals, products, functions and the ways to dress a number.

use std::f64::consts::{E, PI};

use recount::exact::{Polynomial, ratio};
use recount::notebook::{ByInput, Value};

use super::{Cell, draw, holds};
use crate::maths::mathml;

#[test]
fn exact_notation_has_its_value_and_no_other() {
    let cases = [
        (r"\int_0^1 x^2\,dx + \int_1^0 \mathrm{d}x", ratio(-2, 3)),
        (r"\int_0^1 \int_0^x xy\,dy\,dx", ratio(1, 8)),
        (r"\int^2_0 x + 1 \, dx \cdot 2", ratio(8, 1)),
        (r"\int_0^1 \left(\int_0^x x\,dx\right) dx", ratio(1, 6)),
        (r"\int_0^\pi x\,dx / \pi^2", ratio(1, 2)),
        (r"\prod_{k=2}^{9} \left(1 - \frac1{k^2}\right)", ratio(5, 9)),
        (r"\frac{5!}{3!\,0!} + 3!^2", ratio(56, 1)),
        (r"|1 - 3|\,|-2| + \left|\frac12 - |-1|\right|", ratio(9, 2)),
        (
            r"\lceil \log_2 8 \rceil + \log_{10} 0.01 + \log \mathrm{e}",
            ratio(2, 1),
        ),
        (r"\exp(\ln 3)", ratio(3, 1)),
        (r"\sin\frac\pi6 + \cos^2 \frac\pi4 + \sin\pi", ratio(1, 1)),
        (
            r"\tan\frac\pi4 + \cot\frac\pi2 + \sec\frac\pi3 + \csc(-\frac\pi2)",
            ratio(2, 1),
        ),
        (r"\sin^2 100 + \cos^2 100", ratio(1, 1)),
        (
            r"\frac{\arctan 1 + \arcsin\frac12 + \arccos(-1)}{\pi}",
            ratio(17, 12),
        ),
        (r"\boxed{\mathbf{12}} \text{ throws}", ratio(12, 1)),
        (r"√16 + 2 \cdot -3", ratio(-2, 1)),
        (r"(1 + 1)\max(1, 2)", ratio(4, 1)),
        (&format!("{}1", "1+".repeat(3500)), ratio(3501, 1)),
    ];
    for (latex, value) in cases {
        assert_eq!(holds(latex, &(&value).into()), Ok(()), "{latex}");
        assert!(
            holds(latex, &(value + ratio(1, 10).pow(30)).into()).is_err(),
            "{latex}"
        );
    }
}

#[test]
fn other_integrals_are_held_to_ten_digits() {
    let cases = [
        (r"\int_0^1 e^x\,dx", E - 1.0),
        (r"\int_0^1 \frac{4}{1 + x^2}\,dx", PI),
        (r"\int_{-1}^1 \sqrt{1 - x^2}\,dx", PI / 2.0),
        (r"\int_0^1 \frac1{\sqrt x}\,dx", 2.0),
        (r"\int_0^1 \ln x\,dx", -1.0),
        (r"\int_0^1 |x - 0.001|\,dx", 0.499_001),
        (r"\int_0^1 \lfloor x + 0.001 \rfloor\,dx", 0.001),
        (r"\int_0^1 \lfloor 3x \rfloor\,dx", 1.0),
        (r"\int_0^1 \min(x, \tfrac13)\,dx", 5.0 / 18.0),
        (r"\int_0^1 \int_0^x e^{-y}\,dy\,dx", 1.0 / E),
        (r"\int_0^\pi \sum_{k=1}^2 \sin(kx)\,dx", 2.0),
        (r"\int_1^0 \ln(1 - x)\,dx", 1.0),
        (r"\int_{-1}^8 \sqrt[3]{x}\,dx", 11.25),
        (r"\int_0^1 x^x\,dx", 0.783_430_510_712_134_4),
        (r"\int_0^1 \frac{\sin x}{x}\,dx", 0.946_083_070_367_183),
        (r"\int_0^{1/3} \sqrt{1 - 3x}\,dx", 2.0 / 9.0),
        (
            r"\int_0^1 \arccos x + \arctan x\,dx",
            1.0 + PI / 4.0 - 2_f64.ln() / 2.0,
        ),
        (r"\int_0^{\pi/4} \tan x\,dx", 2_f64.ln() / 2.0),
        (r"\int_0^1 \binom{x}{2} e^x\,dx", (E - 3.0) / 2.0),
        (r"\int_0^1 \int_0^1 |x - y|\,dx\,dy", 1.0 / 3.0),
        (r"\int_0^1 \int_0^1 \max(x, y)\,dx\,dy", 2.0 / 3.0),
        (r"\int_0^1 \int_0^1 \lfloor x + y \rfloor\,dx\,dy", 0.5),
        (
            r"\int_0^1 \int_0^1 \min(x + y, 0.01)\,dx\,dy",
            0.01 - 1e-6 / 6.0,
        ),
        (r"\int_0^1 \int_0^x \int_0^y e^z\,dz\,dy\,dx", E - 2.5),
        // No sample of a fixed rule would fall on these peaks.
        (
            r"\int_0^1 1 + 10^3 e^{-10^8 (x - 0.3)^2}\,dx",
            1.0 + PI.sqrt() / 10.0,
        ),
        (
            r"\int_0^1 e^x + \max(0, 1 - 10^6 |x - 0.3|)\,dx",
            E - 1.0 + 1e-6,
        ),
        (
            r"\int_0^1 1 + \frac{10^{-14}}{10^{-14} + (x - 0.3)^2}\,dx",
            1.0 + PI * 1e-7,
        ),
    ];
    for (latex, value) in cases {
        assert_eq!(holds(latex, &value.into()), Ok(()), "{latex}");
        assert!(
            holds(latex, &(value * (1.0 + 1e-9)).into()).is_err(),
            "{latex}"
        );
    }
    let peak = r"\int_0^1\int_0^1 1 + 10^8 e^{-10^8 ((x - 0.3)^2 + (y - 0.3)^2)}\,dx\,dy";
    assert!(holds(peak, &1.0.into()).is_err());
    assert_eq!(holds(r"\int_0^{2\pi} \sin x\,dx", &0.into()), Ok(()));
    Cell::default().with("a", 0).refuses(&[
        (r"\tie{a}{\int_0^1 \frac1x\,dx}", "does not settle"),
        (r"\tie{a}{\int_{-1}^1 \frac1x\,dx}", "infinite"),
        (r"\tie{a}{\int_1^2 e^{-1000x}\,dx}", "does not settle"),
        (r"\tie{a}{\int_0^1 \sin(10^9 x)\,dx}", "does not settle"),
        (
            r"\tie{a}{\int_0^1 (10^{20} + e^x) - 10^{20}\,dx}",
            "does not settle",
        ),
        (r"\tie{a}{\int_{-1}^1 \sqrt x\,dx}", "no value"),
        (
            r"\tie{a}{\int_0^1\int_0^1\int_0^1\int_0^1\int_0^1 e^{vwxyz}\,dv\,dw\,dx\,dy\,dz}",
            "too much work",
        ),
    ]);
}

#[test]
fn d_is_a_differential_only_where_it_closes_an_integral() {
    let [h, d, v] = &["h", "d", "v_B"].map(Polynomial::variable);
    let area = d * (d * d - h * h) / 2;
    assert_eq!(holds(r"\int_h^d dx\,dx", &area.into()), Ok(()));
    assert_eq!(
        holds(
            r"\int_h^d dJ_1 + \int_0^{v_B} d\,dh",
            &(d - h + d * v).into()
        ),
        Ok(())
    );
}

#[test]
fn digits_are_rounded_or_cut_off() {
    let value = Value::from(ratio(-2, 3));
    for (latex, is_right) in [
        ("-0.667", true),
        ("-0.666", false),
        (r"-0.666\ldots", true),
        (r"-0.667\dots", false),
        ("-0.665...", false),
    ] {
        assert_eq!(holds(latex, &value).is_ok(), is_right, "{latex}");
    }
    assert_eq!(holds(r"2\times10^3", &2499.into()), Ok(()));
    assert!(holds(r"2\times10^12", &2_000_000_000_000_i64.into()).is_err());
}

#[test]
fn a_float_is_zero_on_the_scale_of_its_neighbours() {
    let values =
        |last| Value::from(ByInput::new("n").with([1, 0], |n| if n == 1 { 1.0 } else { last }));
    assert_eq!(holds("n", &values(-6e-17)), Ok(()));
    assert!(holds("n", &values(1e-12)).is_err());
    assert!(holds("0", &(-6e-17).into()).is_err());
}

#[test]
fn a_subscript_may_be_text() {
    let values = ByInput::new("V_{HR}").with([2], |v| v * v);
    assert_eq!(holds(r"V_\text{HR}^2", &values.into()), Ok(()));
}

#[test]
fn a_macro_means_the_same_to_the_reader_as_to_the_page() {
    let cell = Cell::default().with("a", 3);
    assert!(
        cell.report(r"\newcommand{\half}[1]{\frac{#1}{2}} \tie{a}{\half6}")
            .is_ok()
    );
    cell.refuses(&[
        (r"\renewcommand{\sqrt}[1]{#1} \tie{a}{\sqrt9}", "gives 9"),
        (r"\newcommand{\x}{\x} \x", "2000 macros"),
        (r"\newcommand{\x}[1]{\x{#1#1}} \x1", "20000 bytes"),
        (r"\newcommand{\x}{\tie{a}{1}}", "no tie"),
        (r"\frac{1 \\ 2}{3}", "cannot break a line"),
        (r"\text\tie{a}{3}", "write a tie as"),
        (r"\tie{a}{\tie{a}{3}}", "another"),
    ]);
}

#[test]
fn what_is_respelt_is_drawn_as_its_plain_form() {
    for (written, plain) in [
        (
            r"a = b \\[2pt] c = d",
            r"\begin{gathered} a = b \\ c = d \end{gathered}",
        ),
        (r"\mbox{if $k$ is odd}", r"\text{if }k\text{ is odd}"),
        (r"x \tag{A}", r"x \qquad \text{(A)}"),
        (
            r"\sum_{\substack{i \\ j}}",
            r"\sum_{\begin{subarray}{c} i \\ j \end{subarray}}",
        ),
        (
            r"\gdef\half{\frac12} \def\two#1#2{#2#1} \half \two ab",
            r"\frac12 ba",
        ),
        (r"x \label{plain}", "x"),
        (
            r"{a + b \over c} {n \choose k}",
            r"{\frac{a + b}{c}} {\binom{n}{k}}",
        ),
        (r"a \unchecked{= b}", "a = b"),
        (r"P_1^\text{even}", r"P_1^{\text{even}}"),
        (
            r"\DeclareMathOperator{\gm}{GM} \gm x % why",
            r"\operatorname{GM} x",
        ),
    ] {
        assert_eq!(draw(written).unwrap(), draw(plain).unwrap(), "{written}");
    }
}

#[test]
fn a_formula_that_upsets_the_converter_is_refused_alone() {
    for bad in [
        r"\begin{gathered} b_\\ \end{gathered}",
        r"\begin{matrix} \sqrt & b \end{matrix}",
        r"\begin{gathered} \hat\\ b \end{gathered}",
    ] {
        let formulas = [r"\sqrt{}", bad, r"\frac{}{}x^{}"].map(|it| (it.to_owned(), true));
        let results = mathml::convert(&formulas, "");
        assert!(results[0].is_ok() && results[2].is_ok(), "{bad}");
        assert!(results[1].as_ref().unwrap_err().contains("bad LaTeX"));
    }
}
