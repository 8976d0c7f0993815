//! Where each problem points, and what would mend it.

use proptest::prelude::*;
use proptest::sample::select;

use super::{cell, draw, seeded};
use crate::maths::{Refusal, Remedy};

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

/// Each part that is not understood is put in `\unchecked`, until none is left.
fn migrated(latex: &str) -> Option<String> {
    let mut latex = latex.to_owned();
    for _ in 0..12 {
        let (_, report) = cell().judged(&latex).ok()?;
        let edit = |refusal: &Refusal| match refusal.remedy.clone()? {
            Remedy::Uncheck(span) => Some((span.clone(), span)),
            Remedy::Untie { span, contents } => Some((span.clone(), contents..span.end - 1)),
            _ => None,
        };
        let Some((span, kept)) = report.refusals().into_iter().find_map(edit) else {
            return Some(latex);
        };
        let marked = format!(r"\unchecked{{{}}}", &latex[kept]);
        latex.replace_range(span, &marked);
        assert!(cell().judged(&latex).is_ok(), "{latex}");
    }
    panic!("this is never mended: {latex}");
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn the_migration_ends_and_draws_the_same(scraps in prop::collection::vec(select(SCRAPS.to_vec()), 1..7)) {
        let latex = scraps.join(" ");
        let text = |latex: &str| {
            let mathml = draw(latex).ok()?;
            let pieces = mathml.split('<').filter_map(|it| Some(it.split_once('>')?.1));
            Some(pieces.collect::<String>())
        };
        if let Some(migrated) = migrated(&latex)
            && let Some(before) = text(&latex)
        {
            prop_assert_eq!(text(&migrated), Some(before), "{}", migrated);
        }
    }
}

const SCRAPS: [&str; 22] = [
    r"\tie{five}{5}",
    r"\tie{F}{F(n) = y}",
    r"\tie{given}{x}",
    r"\tie{a}{y}",
    "=",
    "<",
    r"\to",
    "5",
    "x",
    "+",
    ",",
    "^2",
    r"\quad",
    r"\\",
    r"\text{ so }",
    r"\pmod 7",
    r"\boxed{x = y}",
    r"\left( x = 1 \right)",
    r"\frac{x}{2}",
    r"\implies",
    r"\begin{aligned} x &= y \\ &= 2 \end{aligned}",
    r"\unchecked{z}",
];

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
