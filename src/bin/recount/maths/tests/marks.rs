//! What the page marks, and what each mark's card is told.

use super::cell;
use crate::maths::{Accuracy, mathml};

/// The text of a formula, with each marked part in brackets after the number of its link.
fn marked(latex: &str) -> String {
    let drawn = cell().check(latex, |formula, report| {
        formula.drawn(&report.marks(formula).parts)
    });
    let mathml = mathml::convert(&[(drawn.unwrap(), true)], "")
        .remove(0)
        .unwrap();
    let mathml = mathml::wrap_marks(&mathml, |link, part| Some(format!("[{link}:{part}]")));
    let texts = mathml
        .split('<')
        .filter_map(|it| Some(it.split_once('>')?.1));
    let text: String = texts.collect();
    text.replace("&#61;", "=")
        .replace("&#43;", "+")
        .replace("&lt;", "<")
        .replace('\u{a0}', " ")
}

#[test]
fn only_what_is_checked_is_marked() {
    for (latex, wanted) in [
        (
            r"P = \tie{five}{5} = 2 + 3 = \unchecked{x + y}",
            "P=[0:5=2+3]=x+y",
        ),
        (
            r"\tie{zero}{0} + \tie{five}{5} y^{\tie{five}{5}}",
            "[0:0]+[1:5]y[2:5]",
        ),
        (r"\tie{five}{5} \unchecked{=} \tie{zero}{0}", "[0:5]=[1:0]"),
        (r"\tie{five}{5} < 3 + 3", "[0:5][1:<]3+3"),
        (r"x = \tie{five}{5\text{ m}}", "x=[0:5] m"),
        (
            r"\begin{aligned} \tie{F}{F_2 &= 0 \\ &+ 1} \\ x \end{aligned}",
            "[0:F2][0:=0][0:+1]x",
        ),
        (
            r"x = \boxed{\tie{five}{5} = \left(5\right)}",
            "x=[0:5=&#40;5&#41;]",
        ),
    ] {
        assert_eq!(marked(latex), wanted, "{latex}");
    }
}

#[test]
fn a_card_has_up_to_three_inputs_with_one_at_which_the_bound_is_met() {
    let latex = r"\tie{F}{(n - 4)^2 + F(n) \ge F(n)}";
    let marks = cell()
        .check(latex, |formula, report| report.marks(formula))
        .unwrap();
    let comparison = marks.links[0].comparison.as_ref().unwrap();
    let rows = comparison
        .samples
        .iter()
        .map(|it| [&*it.inputs, &it.left, &it.right]);
    let wanted = [
        ["n = 0", "16", "0"],
        ["n = 4", "3", "3"],
        ["n = 7", "22", "13"],
    ];
    assert_eq!(Vec::from_iter(rows), wanted);
    assert_eq!((comparison.sign, comparison.tried), ("≥", Some(8)));
    assert!(marks.is_whole && !comparison.is_with_cell);
}

#[test]
fn a_verdict_says_how_far_the_sides_agree() {
    for (latex, accuracy) in [
        (r"\tie{five}{2 + 3}", Accuracy::Exact),
        (r"\tie{five}{\ln e^5}", Accuracy::Bits(3584)),
        (
            r"\tie{five}{\sum_{k=1}^{100} \ln e^{1/20}}",
            Accuracy::Bits(128),
        ),
        (r"\tie{X}{\sqrt2}", Accuracy::Digits(10)),
        (r"\tie{five}{\int_0^{\ln 6} e^x\,dx}", Accuracy::Digits(10)),
        (
            r"\tie{five}{\sum_{k=1}^\infty 5 \cdot 2^{-k}}",
            Accuracy::Estimated,
        ),
        (
            r"\tie{five}{\int_0^\infty 5e^{-x}\,dx}",
            Accuracy::Estimated,
        ),
        (r"\tie{five}{\int_0^1 -5\ln x\,dx}", Accuracy::Estimated),
    ] {
        let marks = cell()
            .check(latex, |formula, report| report.marks(formula))
            .unwrap();
        assert_eq!(
            marks.links[0].comparison.as_ref().unwrap().accuracy,
            accuracy,
            "{latex}"
        );
    }
}
