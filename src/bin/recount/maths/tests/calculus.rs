//! Derivatives, infinite sums and integrals, and the rest of what printed derivations use.

use std::f64::consts::PI;

use proptest::prelude::*;
use proptest::sample::select;
use recount::exact::{Polynomial, ratio};
use recount::notebook::{ByInput, Value};

use super::{Cell, cell, covers, holds, seeded};
use crate::maths::Coverage::Whole;

/// The formula has this value, and not one that is a little larger.
#[track_caller]
fn is_only(latex: &str, at: [f64; 2], value: f64) {
    let table = |value: f64| Value::from(ByInput::new("x, y").with([at], |_| value));
    assert_eq!(holds(latex, &table(value)), Ok(()), "{latex} at {at:?}");
    let why = holds(latex, &table(value * (1.0 + 1e-8))).expect_err(latex);
    assert!(why.contains("the formula gives"), "{latex}: {why}");
}

#[test]
fn each_notation_has_its_value_and_no_other() {
    for (latex, value) in [
        (r"\int_0^1 \text{d}u\, u + 1", 1.5),
        (
            r"\int\limits_0^1 \mathrm{d}u \int\limits_0^u \mathrm{d}v\, v",
            1.0 / 6.0,
        ),
        (
            r"\int_0^1 du \int_0^u dv + \left(\int_0^2 du\, u\right) \cdot 3",
            6.5,
        ),
        (r"\int_0^1 u^\prime\,\text{d}u^{\prime}", 0.5),
        (r"\int_0^1 \frac{du}{\sqrt u} + 1", 3.0),
        (r"\int_0^1 2\frac{u\,du}{1 + u^2}", 2_f64.ln()),
        (r"\int_{-\infty}^{\infty} e^{-u^2}\,du", PI.sqrt()),
        (r"\int_{-\infty}^0 e^u\,du", 1.0),
        (r"\int_0^\infty \frac{du}{1 + u^2}", PI / 2.0),
        (r"\int_0^\infty e^{-u} \sin u\,du", 0.5),
        (r"\int_0^1 \int_0^\infty (1 + u) e^{-v}\,dv\,du", 1.5),
        (r"\int_0^\infty \int_0^{2\pi} r e^{-r^2}\,d\theta\,dr", PI),
        (
            r"\int_0^\infty \int_0^\infty e^{-u^2 - v^2}\,du\,dv",
            PI / 4.0,
        ),
        (
            r"\sin 2x \cos 3xy + \int_0^\pi \sin 2u\,du",
            4_f64.sin() * 18_f64.cos(),
        ),
        (
            r"\sum_{k=1}^\infty \frac{k}{36} \left(\frac{35}{36}\right)^{k-1}",
            36.0,
        ),
        (r"\int_{-\infty}^\infty e^{-(u - 30)^2}\,du", PI.sqrt()),
        (r"\sum_{j=1}^{\infty} \frac{j}{(j + 1)!}", 1.0),
        (r"\sum_{j=0}^\infty \sum_{k=0}^j 2^{-j}", 4.0),
        (
            r"\sum_{k=0}^3 \begin{cases} 1, & k < 1 \\ 2 & \text{if } 1 \le k < y \\ 3 & \text{otherwise.} \end{cases}",
            8.0,
        ),
        (
            r"\int_0^1 \begin{cases} u & u < 1/3 \\ 1 & u \ge 1/3 \end{cases} du",
            13.0 / 18.0,
        ),
        (
            r"\cos^{-1} \frac12 + \sec^{-1} 2 + \tan^{-1}(1) + \sin^{-1} 1",
            PI * 17.0 / 12.0,
        ),
        (r"\cos 60^\circ + \sin 30^{\circ} + 90°", 1.0 + PI / 2.0),
        (
            r"\gcd(4, 6) + \operatorname{lcm}(4, 6, 5) + (12 \bmod 5) + ((-1) \bmod 3)",
            66.0,
        ),
        (
            r"\overbrace{2 + 3}^\text{both} + \underbrace{4 + 1}_{\text{again}}",
            10.0,
        ),
        (r"{1 + 9 \over 2} + {5 \choose 2}", 15.0),
        (
            r"\frac{\partial^3}{\partial x^2 \partial y} x^3 y^2 + 1",
            73.0,
        ),
        (r"y \frac{\partial}{\partial y} \ln e^{xy}", 6.0),
        (
            r"\frac{d}{dx} \int_x^{x^2} e^{xu}\,du",
            5.75 * 8_f64.exp() - 1.75 * 4_f64.exp(),
        ),
        (r"\frac{d^2}{dx^2} \int_0^x (x - u) \sin u\,du", 2_f64.sin()),
        (
            r"\frac{d}{dx} \prod_{k=1}^3 (x + k) + \frac{d}{du} 5u",
            52.0,
        ),
        (r"\int_0^1 \frac{d}{du} e^{u^2}\,du", 1_f64.exp() - 1.0),
    ] {
        is_only(latex, [2.0, 3.0], value);
    }
}

#[test]
fn a_written_polynomial_has_derivatives() {
    covers(
        Whole,
        &[
            r"\tie{R}{R'(t) = \frac{dR}{dt} = \frac{\text{d}}{\text{d}t} R(t) = t}",
            r"\tie{R}{\frac{dR}{dt}(3t) = \frac{dR}{du}(3t) = 3t}",
            r"\tie{R}{\int_0^1 \frac{dR}{dy}\,dy = R(1) - R(0)}",
            r"\frac{\partial Q}{\partial u} + 4 = \tie{five}{5}",
            r"\tie{R}{R''(t) + R'(3) = 4}",
            r"\tie{R}{\frac{d}{dt} R(t^2) = 2t^3}",
            r"\tie{Q}{\frac{\partial Q}{\partial t} = -\frac{\partial}{\partial u} Q(u, t)}",
            r"\cos^{-1} \tie{b}{\frac13} \approx 70.53^\circ",
        ],
    );
    cell().refuses(&[
        (r"\tie{R}{R'(t) = 2t}", "fails"),
        (r"\tie{R}{\frac{d}{dt} \frac{t^3 + t}{2}}", "gives"),
        (r"\cos^{-1} \tie{b}{\frac13} \approx 70.52^\circ", "fails"),
    ]);
    let t = &Polynomial::from('t');
    let other = cell().with("R'", t * 7);
    assert!(other.report(r"\tie{R}{R'(t) + R(t) - R = 7t}").is_ok());
}

#[test]
fn what_has_no_clear_derivative_or_integral_is_refused_by_name() {
    cell().refuses(&[
        (r"\tie{F}{\frac{d}{dn} F(n) = 1}", "`F` is a table"),
        (r"\tie{F}{F'(n) = 1}", "`F` is a table"),
        (r"\tie{five}{\int_0^1 F(x)\,dx}", "`F` is a table"),
        (r"\tie{Q}{Q' = 1}", "ambiguous"),
        (r"\tie{V}{\frac{dm}{dk} = 0}", "does not depend on `k`"),
        (r"\tie{Q}{\frac{\partial R}{\partial u} = 0}", "ambiguous"),
        (r"\tie{R}{\frac{dR}{dQ} = 0}", "ambiguous"),
        (
            r"\tie{R}{\frac{d}{dt} \int_{-\infty}^t R(y)\,dy}",
            "cannot be tested",
        ),
        (
            r"\tie{sums}{\frac{d}{dN} \lfloor N \rfloor}",
            "cannot be differentiated",
        ),
        (
            r"\tie{sums}{\frac{d}{dN} \sum_{k=1}^N k}",
            "cannot be differentiated",
        ),
        (r"\tie{sums}{\frac{d}{dN} |N - 1|}", "divides by zero"),
        (r"\tie{sums}{-\frac{d}{dN} \ln(-N)}", "not positive"),
        (r"\tie{R}{\frac{d^2}{dt} t}", "the same order"),
        (r"\tie{R}{\frac{d}{dt} t \cdot \frac{d}{dt} t}", "ambiguous"),
        (r"\tie{R}{\frac{d}{dt} (t^2) \cdot t}", "ambiguous"),
        (r"\tie{zero}{\sum_{k=1}^3 k \bmod 2}", "ambiguous"),
        (
            r"\tie{zero}{\int_0^\pi 10^{15} \cos x + 1\,dx}",
            "too vague",
        ),
        (
            r"\tie{F}{\begin{cases} F(n) & n \ge 0 \\ 7 & n = 0 \end{cases}}",
            "none of the inputs",
        ),
        (r"\tie{five}{\cot^{-1} 1}", "ambiguous"),
        (r"\tie{five}{\overbrace{5}^{1}}", "cannot evaluate"),
        (r"\tie{five}{\begin{cases} 5 & 1 > 2 \end{cases}}", "no row"),
        (
            r"\tie{five}{\int_0^1 \begin{cases} 5 & x < 1/2 \end{cases} dx}",
            "no value",
        ),
    ]);
    let with_d = Cell::default().with("p", ByInput::new("d, h").with([[1, 2]], |_| 1));
    with_d.refuses(&[(r"\tie{p}{\frac{d}{dh} h}", "ambiguous")]);
    assert!(
        with_d
            .report(r"\tie{p}{\frac{\mathrm{d}}{\mathrm{d}h} dh}")
            .is_ok()
    );
}

#[test]
fn what_diverges_or_settles_slowly_is_refused() {
    for latex in [
        r"\sum_{k=1}^\infty \frac1k",
        r"\sum_{k=1}^\infty \frac1{k^2}",
        r"\sum_{k=0}^\infty (-1)^k",
        r"\sum_{k=0}^\infty 2^k",
        r"\sum_{k=0}^\infty 0",
        r"\sum_{k=1}^\infty (2^{-k} + 10^{-30})",
        r"\sum_{k=1}^\infty (2^{-k} + 10^{-30}/k)",
        r"\sum_{k=1}^\infty \lfloor k/10^6 \rfloor",
        r"\sum_{k=1}^\infty \max(2^{-k}, k - 10^6)",
        r"\int_1^\infty \frac{dx}{x}",
        r"\int_0^\infty \sin x\,dx",
        r"\int_0^\infty e^{-x} + 10^{-30}\,dx",
        r"\int_0^\infty e^{-x} + \max(0, x - 10^6)\,dx",
    ] {
        let why = holds(latex, &1.into()).expect_err(latex);
        assert!(why.contains("cannot be tested"), "{latex}: {why}");
    }
}

#[test]
fn zero_terms_do_not_end_a_sum() {
    for (latex, value) in [
        (r"\sum_{k=0}^\infty \binom{k}{100} 2^{-k}", ratio(2, 1)),
        (r"\sum_{k=0}^\infty \binom{5}{k}", ratio(32, 1)),
        (r"\sum_{k=0}^\infty (1 + (-1)^k) 2^{-k}", ratio(8, 3)),
        (r"\sum_{k=0}^\infty 2^{-k} \sin \frac{k\pi}{2}", ratio(2, 5)),
        (
            r"\sum_{k=0}^\infty \left(\binom0k + \binom{k}{100} 2^{-k}\right)",
            ratio(3, 1),
        ),
    ] {
        assert_eq!(holds(latex, &(&value).into()), Ok(()), "{latex}");
        assert!(
            holds(latex, &(value + ratio(1, 10_000_000)).into()).is_err(),
            "{latex}"
        );
    }
}

#[test]
fn nesting_stays_within_the_allowance() {
    let nested = |head: &str, body: &str, times| format!("{}{body}", head.repeat(times));
    for latex in [
        nested(r"\frac{d^{20}}{dx^{20}} ", r"\tan(x^x)", 30),
        nested(r"\sum_{k=0}^\infty 2^{-k} ", "1", 12),
        nested(r"\int_0^\infty du\, e^{-u} ", "x", 12),
        nested(r"\frac{d}{dx} \int_0^x dx\, e^x ", "x", 15),
        nested(
            r"\sum_{k=0}^\infty 2^{-k} \int_0^\infty du\, e^{-u} \frac{d}{dx} ",
            "x^k",
            6,
        ),
    ] {
        let table = ByInput::new("x").with([2], |_| ratio(7, 13));
        assert!(holds(&latex, &table.into()).is_err(), "{latex}");
    }
}

/// A template in `#`, and its function.
type Layer = (&'static str, fn(f64, f64) -> f64);

/// Each is smooth everywhere, and may use `x` as well.
const LAYERS: [Layer; 14] = [
    (r"\sin(#)", |u, _| u.sin()),
    (r"\cos(#) - x", |u, x| u.cos() - x),
    (r"\tan\left(\frac{\sin(#)}{2}\right)", |u, _| {
        (u.sin() / 2.0).tan()
    }),
    (r"e^{\cos(#)}", |u, _| u.cos().exp()),
    (r"\ln(2 + (#)^2)", |u, _| (2.0 + u * u).ln()),
    (r"\arctan(#)", |u, _| u.atan()),
    (r"\arcsin\frac{\sin(#)}{2}", |u, _| (u.sin() / 2.0).asin()),
    (r"\arccos\frac{\cos(#)}{3}", |u, _| (u.cos() / 3.0).acos()),
    (r"x^2 \cdot (#) / (1 + x)", |u, x| x * x * u / (1.0 + x)),
    (r"\sqrt[3]{1 + (#)^2}", |u, _| (1.0 + u * u).cbrt()),
    (r"(1 + x)^{\sin(#)}", |u, x| (1.0 + x).powf(u.sin())),
    (r"\log_{2 + x}(3 + \sin(#))", |u, x| {
        (3.0 + u.sin()).log(2.0 + x)
    }),
    (r"\lvert \sin(#) - 2 \rvert", |u, _| 2.0 - u.sin()),
    (r"\sum_{k=1}^2 \frac{(#)^k}{k}", |u, _| u + u * u / 2.0),
];

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_derivative_is_its_difference_quotient(
        layers in prop::collection::vec(select(LAYERS.to_vec()), 1..4),
        x in 0.2..1.5_f64,
        is_second: bool,
    ) {
        let latex = layers.iter().fold("x".to_owned(), |inner, (outer, _)| outer.replace('#', &inner));
        let f = |x: f64| layers.iter().fold(x, |u, (_, outer)| outer(u, x));
        let step = 1e-4;
        let (head, quotient) = match is_second {
            true => (r"\frac{d^2}{dx^2}", (f(x + step) - 2.0 * f(x) + f(x - step)) / (step * step)),
            false => (r"\frac{d}{dx}", (f(x + step) - f(x - step)) / (2.0 * step)),
        };
        let cell = Cell::default().with("q", ByInput::new("x, q").with([[x, quotient]], |_| 0));
        let near = |offset| {
            cell.report(&format!(r"\tie{{q}}{{\left| {head} ({latex}) - q - {offset}(1 + q^2) \right| < 10^{{-4}} (1 + q^2)}}")).map(drop)
        };
        prop_assert_eq!(near("0"), Ok(()), "{}", latex);
        prop_assert!(near("0.0003").is_err(), "{}", latex);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn infinite_sums_and_integrals_have_their_closed_forms(x in 0.05..0.9_f64, y in 0.5..20.0_f64) {
        let [x, y] = [x, y].map(|it| (it * 100.0).round() / 100.0);
        for (latex, value) in [
            (r"\sum_{k=0}^\infty x^k", 1.0 / (1.0 - x)),
            (r"\sum_{k=1}^\infty k (-x)^{k-1}", (1.0 + x).powi(-2)),
            (r"\sum_{k=1}^\infty \frac{x^k}{k}", -(-x).ln_1p()),
            (r"\sum_{k=0}^\infty \frac{y^k}{k!}", y.exp()),
            (r"\int_0^\infty u^2 e^{-xu}\,du", 2.0 / x.powi(3)),
            (r"\int_y^\infty \frac{du}{u^3}", 0.5 / (y * y)),
            (r"\int_0^\infty e^{-yu} \cos(xu)\,du", y / (x * x + y * y)),
            (r"\int_{-\infty}^\infty e^{-x(u - y)^2}\,du", (PI / x).sqrt()),
        ] {
            is_only(latex, [x, y], value);
        }
    }
}
