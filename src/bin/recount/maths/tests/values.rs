//! A tie with no relation in it, against each kind of value.

use std::f64::consts::{E, PI};

use proptest::prelude::*;
use recount::battle::{Battle, frontier};
use recount::exact::{Bracket, Polynomial, Surd, parse_number, ratio};
use recount::notebook::{ByInput, Value};

use super::{holds, seeded};

fn exact(text: &str) -> Value {
    text.parse::<Surd>().unwrap().into()
}

/// The bracket from these digits to one more in the last place.
fn digits(text: &str) -> Bracket {
    let places = text.split_once('.').unwrap().1.len();
    let low = parse_number(text).unwrap();
    let high = &low + parse_number(&format!("1e-{places}")).unwrap();
    Bracket::new(low, high)
}

#[track_caller]
fn passes(latex: &str, value: impl Into<Value>) {
    assert_eq!(holds(latex, &value.into()), Ok(()), "{latex}");
}

#[track_caller]
fn fails(latex: &str, value: impl Into<Value>, wanted: &str) {
    let why = holds(latex, &value.into()).expect_err(latex);
    assert!(why.contains(wanted), "{latex}: {why}");
}

/// The formula holds, and fails when any one digit or sign is changed.
#[track_caller]
fn passes_only_unchanged(latex: &str, value: impl Into<Value>) {
    let value = value.into();
    passes(latex, &value);
    for (place, old) in latex.char_indices() {
        let new = match (old, old.to_digit(10)) {
            ('+', _) => "-".into(),
            ('-', _) => "+".into(),
            (_, Some(digit)) => ((digit + 1) % 10).to_string(),
            _ => continue,
        };
        let mut changed = latex.to_owned();
        changed.replace_range(place..=place, &new);
        assert!(holds(&changed, &value).is_err(), "{changed}");
    }
}

fn at(name: &str, input: impl Into<Value>, value: impl Into<Value>) -> ByInput {
    let mut values = ByInput::new(name);
    values.push(input.into(), value.into());
    values
}

#[test]
fn exact_formulas_have_their_value_and_no_other() {
    let cases = [
        (r"1 + 2 \cdot 3 − 4 \div 8", "13/2"),
        (r"-2^2", "-4"),
        (r"2^{-2} \times 3^2 5", "45/4"),
        (r"2^10", "0"),
        (r"\tfrac12 + \dfrac{1}{2} \cdot \frac1{4}", "5/8"),
        (r"12/3/2 \cdot 5", "10"),
        (r"\frac{229-60\sqrt5}{192}", "(229-60√5)/192"),
        (r"\sqrt{5/4} + \sqrt{5 + 4}", "3+√5/2"),
        (r"\sqrt[3]{-\frac{8}{27}} + 8^{2/3} + \sqrt0", "10/3"),
        (
            r"\binom52 + \tbinom{3}{4} + \binom{3}{-1} + \binom{1/2}{2}",
            "79/8",
        ),
        (r"\sum_{k=1}^{4} k^2 + 1", "31"),
        (
            r"\sum_{i=1}^3 \sum\limits_{j=i}^3 ij + \sum_{k=1}^{0} k",
            "25",
        ),
        (r"\min(3, \tfrac13, \pi) + \max\{1, 2\}^2", "13/3"),
        (
            r"\lfloor -\tfrac12 \rfloor + 10\left\lceil \sqrt5 \right\rceil",
            "29",
        ),
        (
            r"\lfloor 100\pi \rfloor + \lceil e \rceil + \ln 1 + e^0",
            "318",
        ),
        (r"\Bigl[ 2\,\bigl\{1 + (2)\bigr\} \Bigr]\;{}\!\quad", "6"),
        (r"1{,}000 + 2\,000 + 0.5", "6001/2"),
        (
            r"\begin{aligned} &2\left(1 \right. \\ &\left. + 3\right) \end{aligned}",
            "8",
        ),
        (r"2{1 + 3} + {1 + 2}^2", "29"),
        (r"\sqrt2\sqrt8 + \ln(e^3) + \sqrt[20]{2^{20}}", "9"),
        (r"\sqrt2\sqrt3 - \sqrt6", "0"),
    ];
    for (latex, text) in cases {
        let number: Surd = text.parse().unwrap();
        passes(latex, &number);
        let near = number + "1e-35".parse::<Surd>().unwrap();
        fails(latex, near, "the formula gives");
    }
}

#[test]
fn numbers_are_read_in_each_spelling() {
    let cases = [
        ("0.6745", "0.67449"),
        ("−0.67", "-0.67449"),
        (r"50.7\,\%", "0.50704"),
        (r"2.5 \times 10^{-8}", "2.54e-8"),
        (r"2 \cdot 10^3", "2100"),
        ("1e-8", "1.2e-8"),
        (r"1{,}234.5", "1234.54"),
        (r"0.123\,456", "0.1234561"),
        ("1,000,000", "1e6"),
        (r"\frac{1,000}{3}", "1000/3"),
        ("½", "1/2"),
        ("1/-2", "-1/2"),
        (r"\left(√5 − 1\right)/2", "(√5-1)/2"),
    ];
    for (latex, text) in cases {
        passes(latex, exact(text));
        assert!(holds(latex, &exact("77")).is_err(), "{latex}");
    }
    fails(
        "0.6746",
        0.67449,
        "the formula gives 0.6746, but `a` is 0.67449",
    );
    fails(r"\sqrt{5 + 4}", exact("4+√5"), "the formula gives 3");
    passes("2e - 1", 2.0 * E - 1.0);
}

#[test]
fn text_is_matched_and_never_rounded_again() {
    passes("RRB", "RRB");
    passes(r"\frac{65}{128}", "65/128");
    passes(r"50.78\%", "0.5078");
    fails("0.51", "0.5078", "is 0.5078");
    fails(r"\frac{65}{127}", "65/128", "is 65/128");
    fails("RRB", "RBB", "`R` has no value");
    passes("1/e", "0.3679");
    passes("1/e", "36.79%");
    fails("1/e", "0.3678", "is 0.3678");
    fails(r"\frac{10}{21}", "0.5", "the formula gives 10/21");
}

#[test]
fn constants_and_series_are_right_to_forty_places() {
    let cases = [
        (r"\pi", "3.1415926535897932384626433832795028841971"),
        ("e", "2.7182818284590452353602874713526624977572"),
        (r"\ln 2", "0.6931471805599453094172321214581765680755"),
        (
            r"-\ln\frac1{10}",
            "2.3025850929940456840179914546843642076011",
        ),
        (r"\sqrt2", "1.4142135623730950488016887242096980785696"),
        (r"e^\pi", "23.1406926327792690057290863679485473802661"),
    ];
    for (latex, text) in cases {
        passes(latex, digits(text));
        for sign in ["+", "-"] {
            fails(&format!("{latex} {sign} 10^{{-40}}"), digits(text), "gives");
        }
    }
}

#[test]
fn floats_are_held_to_ten_digits_at_any_size() {
    for (latex, x) in [(r"\pi^2/6", PI * PI / 6.0), ("e^{-300}", (-300f64).exp())] {
        passes(latex, x * (1.0 + 9e-11));
        fails(latex, x * (1.0 + 2e-10), "the formula gives");
        fails(latex, x * (1.0 - 2e-10), "the formula gives");
    }
    passes("10^{12} + 1", 1e12 + 1.0);
    fails("10^{12} + 2", 1e12 + 1.0, "the formula gives");
    passes("3^{100}", 3f64.powi(100));
    passes("x^2", at("x", 2f64.sqrt(), 2));
    passes(r"\lfloor 10x \rfloor", at("x", 0.3, 3));
    fails("1", f64::NAN, "not a number");
    fails("x", at("x", f64::INFINITY, 1), "`x` is not a number");
}

#[test]
fn a_wide_enclosure_proves_nothing() {
    fails("e^{-300}", 0, "the formula gives");
    fails(r"10^{70}(\sqrt2\sqrt2 - 2)", 1, "the formula gives");
    let rough = Bracket::new(ratio(1, 1), ratio(2, 1));
    fails("x", at("x", &rough, ratio(3, 2)), "too vague");
    fails(r"\lfloor x \rfloor", at("x", &rough, 1), "too near a whole");
    let root = digits("1.41421356237309504880");
    passes("x^2", at("x", &root, 2));
    passes("x^2 - 2", at("x", &root, 0));
}

#[test]
fn polynomials_are_identities() {
    let [x, e, l] = &['x', 'e', 'ℓ'].map(Polynomial::from);
    passes(r"\tfrac12(x + \ell)(x - \ell)", (x * x - l * l) / 2);
    passes(r"\frac{1 - x^3}{1 - x}", x * x + x + 1);
    passes(r"\frac1e + \frac{e^2 - 1}{e}", e);
    passes(r"\sum_{k=0}^{3} \binom3k x^k", (x + 1).pow(3));
    passes(
        r"\binom{x}{2}\sqrt{20}",
        x * (x - 1) * Polynomial::from(Surd::root_five()),
    );
    fails(
        "x^2 - 1",
        x * x + 1,
        "the formula gives x² − 1, but `a` is x² + 1",
    );
    fails(r"\frac{x}{1 + x}", x, "gives (x)/(x + 1)");
    fails(r"\frac{x - x}{x - x}", x, "divides by zero");
    fails(r"\frac{x}{\frac1x - \frac1x}", x, "divides by zero");
    fails(r"\sqrt{x^2}", x, "whole power");
    fails(r"2^x", x, "whole power");
    fails(r"\sqrt2 x", x, "a + b√5");
    fails("(x + e + \\ell + 1)^{1000}", x + e + l, "too much work");
}

#[test]
fn lists_take_one_formula_or_one_each() {
    passes(r"\frac12", [ratio(1, 2), ratio(1, 2)]);
    passes(
        r"\min(1, 2),\, 1{,}000, 0.33",
        [ratio(1, 1), ratio(1000, 1), ratio(1, 3)],
    );
    passes("(1, 2), (3, 4)", [[1, 2], [3, 4]]);
    passes("(n, n^2)", at("n", 3, [3, 9]));
    fails("(n, n^3)", at("n", 3, [3, 9]), "at n = 3, element 1");
    fails("1", [1, 2], "gives 1 at element 1, but `a` is 2");
    fails("1, 2", [1, 2, 3], "a list of 2, but `a` is a list of 3");
    fails("1, 2", 1, "`,` is out of place");
    fails("1", Vec::<u8>::new(), "no values");
    fails("1", ByInput::new("N"), "no values");
}

#[test]
fn inputs_are_the_variables() {
    let squares = ByInput::new("N").with(2..=6, |n| n * n);
    passes("N^2", &squares);
    let wrong = holds("2N", &(&squares).into());
    assert_eq!(
        wrong.unwrap_err(),
        "the formula gives 6 at N = 3, but `a` is 9"
    );
    fails("n^2", &squares, "`n` has no value: the cell's inputs are N");
    fails(r"N^2 + \sum_{k=1}^{0} y", &squares, "`y` has no value");
    fails(r"\sum_{k=1}^{N} k + k", &squares, "`k` has no value");
    passes("2e", at("e", 3, 6));
    passes(r"2\varepsilon", at("ε", 3, 6));
    passes("t_{-}^2 t_-", at("t_-", 2, 8));
    passes(r"L_{\text{min}}'", at("L_{min}'", 2, 2));
}

#[test]
fn any_change_to_the_closed_form_of_the_battle_fails() {
    let mut chances = ByInput::new("L, D");
    for (living, dead) in [(1, 1), (4, 2), (9, 3), (200, 14)] {
        let chance = Battle::new(living, dead).unwrap().exact_chance().unwrap();
        chances.push([living, dead], chance);
    }
    let tail = r"\frac{2}{2^{2L+D-1}} \sum_{k=0}^{L-1} \binom{2L+D-1}{k}";
    let centre = r"1 - \frac{1}{2^{2L+D-1}} \sum_{k=L}^{L+D-1} \binom{2L+D-1}{k}";
    passes_only_unchanged(tail, &chances);
    passes_only_unchanged(centre, &chances);
}

#[test]
fn any_change_to_a_short_formula_fails() {
    let z = 0.674_489_750_196_081_7;
    for latex in [r"\frac{1}{2z^2}", "1/(2z^2)"] {
        passes_only_unchanged(latex, at("z", z, 1.099_054_669_158));
    }
    passes_only_unchanged(r"1/\sqrt{2}", 0.5f64.sqrt());
    passes_only_unchanged(r"\frac{2}{16}(1 + 4)", ratio(5, 8));
    passes_only_unchanged(r"\tfrac12 \cdot 1 + \tfrac12 \cdot (-1)", 0);
    passes_only_unchanged(r"\frac{229-60\sqrt5}{192}", exact("(229-60√5)/192"));
    passes_only_unchanged(r"7 - \ell", at("ℓ", 3, 4));
}

#[test]
fn a_ceiling_is_exact_whatever_feeds_it() {
    let latex = r"\left\lceil \frac{D^2}{2z^2} - \frac{D}{2} + \frac{5 + z^2}{12} \right\rceil";
    let quartile = digits("0.6744897501960817432");
    for z in [Value::from(0.674_489_750_196_081_7), quartile.into()] {
        let mut armies = ByInput::new("D, z");
        for dead in (3..=1500).chain([1_000_000]) {
            armies.push([dead.into(), z.clone()], frontier(dead).unwrap().living());
        }
        passes_only_unchanged(latex, armies);
        let mut million = ByInput::new("D, z");
        million.push(
            [1_000_000.into(), z],
            frontier(1_000_000).unwrap().living() + 1,
        );
        fails(latex, million, "the formula gives");
    }
}

#[test]
fn what_cannot_be_evaluated_is_refused_by_name() {
    let cases = [
        (r"\int_0^1 1", "differential"),
        (r"1 + 0\sinh 1", r"`\sinh`"),
        (r"1 + \cdots + 1", r"`\cdots`"),
        (r"1 \text{ or so} + 0", "the word `or so`"),
        ("(1 = 1)", "`=`"),
        ("1 = 1", "uses nothing from its cell"),
        ("1% 2", "a percent sign is"),
        ("101_2", "`_`"),
        (r"1\times10^-3", "missing"),
        ("1!!", "`!`"),
        (r"1{,}5", "a comma is ambiguous"),
        (r"3\frac{1}{1{,}000}", "mixed number"),
        ("5001!", "from 0 to 5000"),
        (r"\prod_{k=1}^{99999} k", "too"),
        (r"\sin 10^9", "too large"),
        (r"\begin{cases} 1 \end{cases}", "each case"),
        ("x", "`x` has no value"),
        (r"2\frac14", "mixed number"),
        (r"4\,{\frac{1}{4}}", "mixed number"),
        ("1/2x", "ambiguous"),
        (r"\ln 2x", "ambiguous"),
        (r"\ln 2/2", "ambiguous"),
        (r"\ln(e)^2", "ambiguous"),
        ("1^2^3", "ambiguous"),
        (r"2\;3^0", "cannot read `2 3`"),
        ("2^0 + 0.", "`.`"),
        (r"2\boxed{0 + 1}", "ambiguous"),
        (r"\sqrt{[2]}1", "gives 1.41"),
        (r"1\text{ million}", "the word"),
        (r"1\text{ or 2}", "the word"),
        ("0 - - -1", "`-` is out of place"),
        ("", "empty"),
        ("(1", "`)` is missing"),
        ("(1]", "`)` is missing"),
        ("1)", "`)` is out of place"),
        (r"\frac1", "lacks an argument"),
        (r"\min(1)", r"\min(a, b)"),
        (r"\sum_k 1", r"\sum_{k=a}^{b}"),
        (r"\prod_{k=1}^\infty 1", "infinite limit"),
        (r"1/\infty", r"`\infty`"),
        (r"\sum_{k=1}^{3/2} 1", "whole numbers"),
        (r"\binom{1}{1/2}", "whole number"),
        (r"\sqrt[0]{1}", "positive whole number"),
        ("1/0", "divides by zero"),
        (r"\pi/0", "divides by zero"),
        ("0^{-1/2}", "divides by zero"),
        (r"1/(\pi - \pi)", "cannot be told from zero"),
        (r"\sqrt{-1}", "negative"),
        (r"\ln 0", "not positive"),
        ("9^{9^{9^9}}", "too long"),
        (r"e^{10^6\pi}", "too large"),
        (r"\binom{10^9}{10^8}", "too"),
        (r"\sum_{k=1}^{10^{15}} 1", "at most 100000 terms"),
        (&"(".repeat(3000), "nested"),
        (&r"\ln".repeat(1000), "nested"),
        (&"1+".repeat(10_000), "at most 20000"),
    ];
    for (latex, wanted) in cases {
        fails(latex, 1, wanted);
    }
}

/// Well-formed formulas, many of them huge, tiny or undefined.
fn formulas() -> impl Strategy<Value = String> {
    let leaves = [
        "0", "1", "2", "-3", "0.001", "99999", "10^{30}", "x", "e", r"\pi",
    ];
    let shapes = [
        "A + B",
        "A - (B)",
        "(A)(B)",
        r"\frac{A}{B}",
        "(A)^{B}",
        r"\sqrt[A]{B}",
        r"\sqrt{A}",
        r"\binom{A}{B}",
        r"\ln(A)",
        r"\min(A, B)",
        r"\sin(A) + \arctan(B)",
        r"\log_{A}(B)",
        r"(A)!",
        r"\int_0^{A} (B)\,dx",
        r"\lceil A \rceil",
        r"\sum_{x=1}^{A} (B)",
    ];
    let leaf = prop::sample::select(leaves.to_vec()).prop_map(String::from);
    leaf.prop_recursive(4, 16, 2, move |inner| {
        let shape = prop::sample::select(shapes.to_vec());
        (shape, inner.clone(), inner)
            .prop_map(|(shape, a, b)| shape.replace('A', &a).replace('B', &b))
    })
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn every_formula_ends_in_a_verdict(latex in formulas()) {
        let unlikely = ratio(1_234_577, 7_654_337);
        prop_assert!(holds(&latex, &at("x", ratio(7, 2), &unlikely).into()).is_err());
        let polynomial = Polynomial::from('x') + Polynomial::from(unlikely);
        prop_assert!(holds(&latex, &polynomial.into()).is_err());
    }

    #[test]
    fn scraps_of_latex_end_in_a_verdict(
        latex in r"(\\(frac|sqrt|sum|ln|left|lfloor|begin\{|,|\\)?|[\]\[0-2ex_^{}()=,./&é −-]){0,14}"
    ) {
        prop_assert!(holds(&latex, &[ratio(-77, 13), ratio(77, 13)].into()).is_err());
    }

    #[test]
    fn nothing_unknown_is_dropped(place in 0..64usize, unknown in r"\\sinh |y|=|\\dots ") {
        let known = r"\frac { 1 } { 2 } \sqrt [ 3 ] { 8 } + \sum _ { k = 1 } ^ { 0 } k ^ { 2 }
            + 0 \min \left( 1 , \ln 2 \right) \, { } + \binom { 2 } { 3 }";
        let mut pieces: Vec<&str> = known.split_whitespace().collect();
        prop_assert_eq!(holds(&pieces.join(" "), &1.into()), Ok(()));
        pieces.insert(place % (pieces.len() + 1), &unknown);
        prop_assert!(holds(&pieces.join(" "), &1.into()).is_err());
    }

    #[test]
    fn functions_agree_with_floating_point(x in 0.001..50.0f64, y in -9.0..9.0f64) {
        for (latex, value) in [("x^y", x.powf(y)), (r"\ln x", x.ln()), ("e^{xy}", (x * y).exp())] {
            let mut values = ByInput::new("x, y");
            values.push([x, y], value);
            prop_assert_eq!(holds(latex, &values.into()), Ok(()));
        }
    }
}
