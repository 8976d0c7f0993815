//! A true chain, in each layout, is whole. With anything else in the place of a side, it is refused.

use proptest::prelude::*;
use proptest::sample::select;

use super::{cell, covers, seeded};
use crate::maths::Coverage::Whole;

/// Each has a name and the sides `A`, `B` and `C`.
const LAYOUTS: [&str; 16] = [
    "p = A = B = C",
    r"p = A \quad = B \qquad = C \quad \text{(why)}",
    r"p = A \\ = B \\ = C",
    r"p = A = {} \\ B = {} \\ C",
    r"\boxed{p = A = B} = C.",
    r"\begin{aligned} p &= A \\ &= B \\ &= C \end{aligned}",
    r"\begin{align*} p &= A, \\ &= B, \\ &= C \\ &\vdots \end{align*}",
    r"\begin{aligned} &p \\ &\quad = A \\ &\quad = B = C \end{aligned}",
    r"\begin{aligned} p &= A && \text{(why)} \\ &= B \quad \text{by parts} \\ &= C \end{aligned}",
    r"\begin{aligned} p &= A \\ &\quad \text{(by symmetry)} \\ &= B \\ \text{so} \quad &= C \end{aligned}",
    r"\begin{aligned} p &= A && \text{since } \tie{given}{m \ge 2} \\ &= B \\ &= C \end{aligned}",
    r"\begin{aligned} p &= A & q &= \tie{seven}{7} \\ &= B & &= 3 + 4 \\ &= C \end{aligned}",
    r"\begin{aligned} q &= \tie{seven}{7} & p &= A \\ &= 3 + 4 & &= B \\ && &= C \end{aligned}",
    r"\begin{array}{rcl} p &=& A \\ &=& B \\ &=& C \end{array}",
    r"\begin{array}{rclrcl} q &=& \tie{seven}{7} & p &=& A \\ &=& 3 + 4 & &=& B = C \end{array}",
    r"q = \tie{seven}{7} \quad \text{and} \quad p = A = B = C",
];

const TRUE: [&str; 6] = [
    r"\frac{N(N + 1)}{2}",
    r"\sum_{k=1}^N k",
    r"\binom{N + 1}{2}",
    r"N^2 - \frac{N(N - 1)}{2}",
    r"-N + \tfrac12 N (N + 3)",
    r"\int_0^N \left(x + \tfrac12\right) dx",
];

/// Junk, unknown letters and false values. `#` is the true side that they replace.
const SPOILT: [&str; 26] = [
    "",
    "m",
    "m^3",
    "g(N)",
    r"\hat N",
    r"\pi",
    "e",
    "7",
    "2N - 1",
    "F(N + 7)",
    "# + 1",
    "# + 0m",
    r"# + e^{-1000}",
    r"# + \dots",
    r"\sinh 0 + #",
    r"(# = 1)",
    r"(#",
    r"\text{about}",
    r"\text{about } #",
    r"# \text{ dozen}",
    r"# \text{ plus } 1",
    r"# \to 0",
    r"\lim_{k \to 0} #",
    r"\underbrace{#}_{7}",
    r"\begin{pmatrix} # \end{pmatrix}",
    r"\langle N \rangle",
];

fn chain(layout: &str, sides: &[String; 3]) -> String {
    let slots = ["A", "B", "C"].into_iter().zip(sides);
    slots.fold(layout.to_owned(), |latex, (slot, side)| {
        latex.replace(slot, side)
    })
}

#[test]
fn a_row_that_opens_with_an_operator_goes_on_past_a_remark() {
    for remark in ["", ",", r"&& \text{(why)}", r"\\ &\text{less two}"] {
        let rows = |first| {
            format!(
                r"\begin{{aligned}} \tie{{five}}{{5}} &= {first} {remark} \\ &\quad - 2 \end{{aligned}}"
            )
        };
        covers(Whole, &[&rows(7)]);
        cell().refuses(&[(&rows(5), "gives 3")]);
    }
    covers(
        Whole,
        &[r"\begin{aligned} \tie{five}{5} &= 5 \\ -2 + 9 &= \tie{seven}{7} \end{aligned}"],
    );
    cell().refuses(&[(
        r"\begin{array}{rclcl} \tie{five}{5} &=& 5 &+& 2 \end{array}",
        "gives 7",
    )]);
}

#[test]
fn a_minus_goes_on_like_a_plus_unless_it_opens_a_column() {
    for layout in [
        r"\begin{array}{rcrcl} # &-& 2 &=& R \end{array}",
        r"# = 5 \\ + 0 \\ \ne 1, \quad # \\ - 2 = R",
        r"# \quad - 2 = R",
    ] {
        let latex = layout.replace('#', r"\tie{five}{5}");
        covers(Whole, &[&latex.replace('R', "3")]);
        cell().refuses(&[(&latex.replace('R', "-2"), "fails")]);
    }
}

#[test]
fn nothing_but_a_true_side_builds_in_any_layout() {
    for (layout, tied) in LAYOUTS
        .into_iter()
        .flat_map(|it| [0, 1, 2].map(|tied| (it, tied)))
    {
        let mut sides = [0, 1, 2].map(|at| TRUE[at + tied].to_owned());
        sides[tied] = format!(r"\tie{{sums}}{{{}}}", sides[tied]);
        covers(Whole, &[&chain(layout, &sides)]);
        for (at, spoilt) in (0..3).flat_map(|at| SPOILT.map(|it| (at, it))) {
            let mut sides = sides.clone();
            sides[at] = spoilt.replace('#', TRUE[at + tied]);
            if at == tied {
                sides[at] = format!(r"\tie{{sums}}{{{} }}", sides[at]);
            }
            let latex = chain(layout, &sides);
            assert!(cell().report(&latex).is_err(), "{latex}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn an_unknown_letter_is_found_whatever_stands_around_it(
        layout in select(LAYOUTS.to_vec()),
        at in 1..3_usize,
        before in prop::collection::vec(select(SCRAPS.to_vec()), 0..3),
        after in prop::collection::vec(select(SCRAPS.to_vec()), 0..3),
    ) {
        let mut sides = [r"\tie{sums}{N(N + 1)/2}", TRUE[1], TRUE[2]].map(String::from);
        sides[at] = format!("{} 2m {}", before.join(" "), after.join(" "));
        let latex = chain(layout, &sides);
        let report = cell().report(&latex);
        prop_assert!(report.is_err() || report.unwrap().coverage() != Whole, "{}", latex);
    }
}

const SCRAPS: [&str; 16] = [
    "+",
    "-",
    "N",
    "(",
    ")",
    ",",
    ".",
    "{}",
    "^",
    r"\quad",
    r"\\",
    "&",
    r"\text{ so }",
    r"\,",
    "=",
    r"\pmod",
];
