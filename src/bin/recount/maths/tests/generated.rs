//! True and slightly false formulas and chains, against an evaluator that shares no code with ours.

use num_traits::{Pow, Signed};
use proptest::prelude::*;
use proptest::sample::select;
use recount::exact::{Rational, ratio};
use recount::notebook::ByInput;

use super::{Cell, holds, seeded};
use crate::maths::{Coverage, mathml};

/// The values of `n` at which everything is evaluated.
const POINTS: [i64; 2] = [2, 3];

/// Some LaTeX, how tightly it binds, and its value at each point.
#[derive(Clone, Debug)]
struct Sample {
    latex: String,
    /// 0 for a sum, 1 for a product or a power, and 2 for what never needs brackets.
    binding: u8,
    values: [Rational; 2],
}

impl Sample {
    fn within(&self, binding: u8) -> String {
        match self.binding < binding {
            true => format!(r"\left({}\right)", self.latex),
            false => self.latex.clone(),
        }
    }
}

/// A template, how tightly it and its two operands bind, and its arithmetic.
type Shape = (&'static str, [u8; 3], fn(Rational, Rational) -> Rational);

fn whole(n: i64) -> Rational {
    ratio(n, 1)
}

const SHAPES: [Shape; 15] = [
    ("A + B", [0, 0, 1], |a, b| a + b),
    ("A - B", [0, 0, 1], |a, b| a - b),
    (r"A \cdot B", [1, 1, 1], |a, b| a * b),
    (r"A\,(B)", [1, 2, 0], |a, b| a * b),
    ("-A + B", [0, 1, 1], |a, b| b - a),
    (r"\frac{A}{1 + B^2}", [1, 0, 2], |a, b| {
        a / (whole(1) + &b * &b)
    }),
    ("A^3 - B/4", [0, 2, 1], |a, b| Pow::pow(a, 3) - b / whole(4)),
    (r"\lvert A - B \rvert", [2, 0, 1], |a, b| (a - b).abs()),
    (r"\max(A, B)", [2, 0, 0], Rational::max),
    (r"\lfloor A \rfloor + \lceil B \rceil", [0, 0, 0], |a, b| {
        a.floor() + b.ceil()
    }),
    (r"\binom{A}{2} + 3!\,(B)", [0, 0, 0], |a, b| {
        &a * (&a - whole(1)) / whole(2) + whole(6) * b
    }),
    (r"\sum_{k=1}^{3} (k \cdot A + B)", [0, 1, 1], |a, b| {
        whole(6) * a + whole(3) * b
    }),
    (r"\prod_{k=0}^{1} (A + k) - B", [0, 0, 1], |a, b| {
        &a * (&a + whole(1)) - b
    }),
    (r"\int_{A}^{B} x^2\,dx", [0, 0, 0], |a, b| {
        (Pow::pow(b, 3) - Pow::pow(a, 3)) / whole(3)
    }),
    (r"\sqrt{A^2} + \boxed{B}", [0, 2, 1], |a, b| a.abs() + b),
];

fn samples() -> impl Strategy<Value = Sample> {
    let constant = |latex, binding, value: Rational| Sample {
        latex,
        binding,
        values: [value.clone(), value],
    };
    let leaf = prop_oneof![
        (0..30_i64).prop_map(move |n| constant(n.to_string(), 2, whole(n))),
        (1..9_i64, 1..9_i64).prop_map(move |(a, b)| constant(
            format!(r"\tfrac{a}{b}"),
            1,
            ratio(a, b)
        )),
        Just(Sample {
            latex: "n".into(),
            binding: 2,
            values: POINTS.map(whole)
        }),
    ];
    leaf.prop_recursive(3, 8, 2, |inner| {
        (select(SHAPES.to_vec()), inner.clone(), inner).prop_map(
            |((template, bindings, value), a, b)| Sample {
                latex: template
                    .replace('A', &a.within(bindings[1]))
                    .replace('B', &b.within(bindings[2])),
                binding: bindings[0],
                values: [0, 1].map(|at| value(a.values[at].clone(), b.values[at].clone())),
            },
        )
    })
}

/// The sample, with a straight line added that takes it through these values.
fn moved(sample: &Sample, values: &[Rational; 2]) -> String {
    let [first, second] = [0, 1].map(|at| &values[at] - &sample.values[at]);
    let fraction = |x: Rational| format!(r"\frac{{{}}}{{{}}}", x.numer(), x.denom());
    format!(
        "{} + {}(3 - n) + {}(n - 2)",
        sample.latex,
        fraction(first),
        fraction(second)
    )
}

/// How far a side is from the one before, at each point.
fn offsets() -> impl Strategy<Value = [Rational; 2]> {
    let hair: Rational = Pow::pow(ratio(1, 10), 40);
    prop::array::uniform2(select(vec![
        whole(0),
        whole(0),
        whole(0),
        whole(0),
        -hair.clone(),
        hair,
        ratio(1, 7),
    ]))
}

/// A sign, and whether it holds if the right side is so much above the left.
type Sign = (&'static str, fn(&Rational) -> bool);

const SIGNS: [Sign; 6] = [
    ("=", |gap| *gap == whole(0)),
    (r"\ne", |gap| *gap != whole(0)),
    ("<", Signed::is_positive),
    (r"\le", |gap| !gap.is_negative()),
    (">", Signed::is_negative),
    (r"\ge", |gap| !gap.is_positive()),
];

fn cell(sample: &Sample) -> Cell {
    let mut values = ByInput::new("n");
    POINTS
        .iter()
        .zip(&sample.values)
        .for_each(|(n, value)| values.push(n, value));
    Cell::default().with("F", values)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_formula_passes_just_if_it_is_true(sample in samples(), offsets in offsets()) {
        let values = [0, 1].map(|at| &sample.values[at] + &offsets[at]);
        let latex = format!(r"\tie{{F}}{{{}}}", sample.latex);
        let verdict = cell(&Sample { values, ..sample }).report(&latex).map(drop);
        prop_assert_eq!(verdict.is_ok(), offsets == [0, 0].map(whole), "{}: {:?}", latex, verdict);
    }

    #[test]
    fn a_chain_passes_just_if_it_is_true(
        first in samples(),
        steps in prop::collection::vec((select(SIGNS.to_vec()), samples(), offsets()), 1..3),
        is_whole: bool,
        separator in select(vec!["", r"\\ &", r"\quad"]),
    ) {
        let (mut rest, mut values, mut is_true) = (String::new(), first.values.clone(), true);
        for ((sign, holds), sample, offsets) in &steps {
            values = [0, 1].map(|at| &values[at] + &offsets[at]);
            rest += &format!(" {separator} {sign} {}", moved(sample, &values));
            let is_slack = is_whole && holds(&whole(0)) && !offsets.contains(&whole(0));
            is_true &= offsets.iter().all(holds) && !is_slack;
        }
        let latex = match is_whole {
            true => format!(r"\begin{{aligned}} \tie{{F}}{{F(n) {rest}}} \end{{aligned}}"),
            false => format!(r"\begin{{aligned}} \tie{{F}}{{{}}} {rest} \end{{aligned}}", first.latex),
        };
        let verdict = cell(&first).check(&latex, |formula, report| (report.coverage(), formula.drawn(&report.marks(formula).parts)));
        prop_assert_eq!(verdict.is_ok(), is_true, "{}: {:?}", latex, verdict);
        if let Ok((coverage, marked)) = verdict {
            prop_assert_eq!(coverage, Coverage::Whole);
            prop_assert!(mathml::convert(&[(marked, true)], "")[0].is_ok(), "{}", latex);
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn functions_and_integrals_agree_with_calculus(x in 0.05..1.0_f64, y in 1.0..40.0_f64) {
        let cases = [
            (r"\sin y", y.sin()),
            (r"\cos(xy)", (x * y).cos()),
            (r"\tan x + \arccos x", x.tan() + x.acos()),
            (r"\arctan y - \arcsin(-x)", y.atan() + x.asin()),
            (r"\log_y x", x.log(y)),
            (r"\int_x^y \frac1t\,dt", (y / x).ln()),
            (r"\int_0^y e^{-xt}\,dt", -(-x * y).exp_m1() / x),
            (r"\int_0^y |t - x|\,dt", (x * x + (y - x).powi(2)) / 2.0),
            (r"\int_0^1 \lfloor t + x \rfloor\,dt", x),
        ];
        for (latex, value) in cases {
            let verdict = |value: f64| holds(latex, &ByInput::new("x, y").with([[x, y]], |_| value).into());
            prop_assert_eq!(verdict(value), Ok(()), "{}", latex);
            prop_assert!(verdict(value * (1.0 + 1e-8)).is_err(), "{}", latex);
        }
    }
}
