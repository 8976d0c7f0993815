//! Where each problem points, and what would mend it.

use super::cell;
use crate::maths::Remedy;

/// The part that a formula's one problem points at, and its remedy with the part that it changes.
fn problem(latex: &str) -> (&str, String) {
    let (_, report) = cell().judged(latex).unwrap();
    let [refusal] = report.refusals()[..] else {
        panic!("{latex} should have one problem");
    };
    let remedy = match refusal.remedy.clone() {
        Some(Remedy::Restate { span, .. }) => format!("restate {}", &latex[span]),
        Some(Remedy::Uncheck(span)) => format!("uncheck {}", &latex[span]),
        Some(Remedy::Untie { span, .. }) => format!("untie {}", &latex[span]),
        Some(Remedy::Give(span)) => format!("give {}", &latex[span]),
        None => String::new(),
    };
    (&latex[refusal.span.clone()], remedy)
}

#[test]
fn a_problem_points_at_its_cause() {
    for (latex, cause, remedy) in [
        (r"\tie{five}{5} = 2 + m^3", "m", "uncheck 2 + m^3"),
        (
            r"\tie{five}{5} = \frac{1}{\sinh 2}",
            r"\sinh",
            r"uncheck \frac{1}{\sinh 2}",
        ),
        (r"x + \tie{five}{5} = 9", "x", r"uncheck x + \tie{five}{5}"),
        (
            r"\newcommand{\f}[1]{#1 \cdot y} \tie{five}{5} = \f{2}",
            r"\f{2}",
            r"uncheck \f{2}",
        ),
        (r"\tie{five}{5} \to 0", r"\to", r"uncheck \to"),
        (r"y = \tie{five}{5x}", "x", r"untie \tie{five}{5x}"),
        (
            r"\tie{F}{F(5n) = 5F(n)}",
            "=",
            r"untie \tie{F}{F(5n) = 5F(n)}",
        ),
        (r"\tie{torn}{t^2 + t - 1} = \tie{zero}{0}", "=", "uncheck ="),
        (
            r"\tie{a}{\frac16} \approx \tie{b}{0.3}",
            r"\approx",
            r"uncheck \approx",
        ),
        (
            r"\begin{aligned} x &= 1 \\ &= y \end{aligned}",
            r"x &= 1 \\ &= y",
            r"uncheck x &= 1 \\ &= y",
        ),
        (r"\tie{a}{\frac17}\text{ m}", r"\frac17", r"restate \frac17"),
        (r"\tie{a}{\frac16} \approx 16\%", r"16\%", r"restate 16\%"),
        (r"x = \tie{a}{}", r"\tie{a}{}", "restate "),
    ] {
        assert_eq!(problem(latex), (cause, remedy.into()), "{latex}");
    }
}

#[test]
fn nothing_hides_a_relation_that_fails() {
    for latex in [
        r"\tie{a}{\frac16} = \frac17",
        r"\tie{a}{\frac16} = \tie{b}{\frac13}",
        r"\tie{a}{\frac16} > \tie{b}{\frac13}",
        r"\tie{F}{F(n) = n}",
        r"\tie{five}{5} = 1/0",
        "3 + 4 = 8",
    ] {
        assert_eq!(problem(latex).1, "", "{latex}");
    }
}
