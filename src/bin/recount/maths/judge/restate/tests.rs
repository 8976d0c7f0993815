//! Each form of number, and what it becomes.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use recount::exact::{Polynomial, Surd, ratio};
use recount::notebook::Value;

use super::{Script, quote, restate};

/// Each case is an old text and the new one, which is empty if there is to be none.
#[track_caller]
fn becomes(script: Script, value: impl Into<Value>, cases: &[(&str, &str)]) {
    let value = value.into();
    for (old, new) in cases {
        assert_eq!(
            restate(old, &value, script).unwrap_or_default(),
            *new,
            "{old}"
        );
    }
}

#[track_caller]
fn in_words(value: impl Into<Value>, cases: &[(&str, &str)]) {
    becomes(Script::Words, value, cases);
}

#[track_caller]
fn in_latex(value: impl Into<Value>, cases: &[(&str, &str)]) {
    becomes(Script::Latex, value, cases);
}

fn golden() -> Surd {
    (Surd::root_five() - 1) / 2
}

#[test]
fn a_decimal_keeps_its_places() {
    let cases = [
        ("0.10", "0.67"),
        (".1", ".7"),
        ("0.11…", "0.66…"),
        ("5%", "67%"),
        ("5.0 per cent", "66.7 per cent"),
        ("1.1…%", "66.6…%"),
        ("+0.1", "+0.7"),
        ("−$0.10", "$0.67"),
        ("1.0e3", "6.7e-1"),
        ("1.0e−3", "6.7e−1"),
        ("1.00 × 10³", "6.67 × 10⁻¹"),
    ];
    in_words(ratio(2, 3), &cases);
    in_words(
        ratio(-2, 3),
        &[("0.1", "−0.7"), ("-0.1", "-0.7"), ("0.1…", "−0.6…")],
    );
    in_words(ratio(-1, 1000), &[("0.1", "0.0")]);
    in_words(0.000_999_7, &[("2.5 × 10⁻⁸", "1.0 × 10⁻³")]);
    // A float this near a half cannot be rounded to two places.
    in_words(0.145, &[("0.99", "0.145")]);
}

#[test]
fn a_large_number_keeps_its_groups_and_its_scale() {
    let cases = [
        ("7", "2147483648"),
        ("1,000", "2,147,483,648"),
        ("1\u{202f}000.0", "2\u{202f}147\u{202f}483\u{202f}648.0"),
        ("1.4 billion", "2.1 billion"),
        ("3 billion", "2.1 billion"),
        ("2¹⁰", "2³¹"),
        ("10⁶", "2147483648"),
    ];
    in_words(1u64 << 31, &cases);
}

#[test]
fn an_exact_number_stays_exact_while_it_can() {
    in_words(
        ratio(19, 2),
        &[("1/3", "19/2"), ("9", "19/2"), ("2¼", "9½")],
    );
    in_words(ratio(1, 2048), &[("1/1,024", "1/2,048"), ("½", "1/2048")]);
    in_words(golden(), &[("1/2", "(√5 − 1)/2"), ("3 - √5", "(√5 - 1)/2")]);
    in_words(0.61803, &[("1/2", "0.6180"), ("1", "0.6180")]);
}

#[test]
fn an_empty_tie_gets_a_short_exact_value_or_four_digits() {
    in_words(ratio(15, 64), &[("", "15/64")]);
    in_words(ratio(2, 3).pow(30), &[("", "5.215 × 10⁻⁶")]);
    in_words(0.999_96, &[("", "1.000")]);
    in_words(-12.3456, &[("", "−12.35")]);
    in_words(12345.6, &[("", "1.235 × 10⁴")]);
    in_words([9, 8, 7], &[("", "9, 8 and 7")]);
    in_latex(ratio(-15, 64), &[("", r"-\frac{15}{64}")]);
    in_latex(2.5e-8, &[("", r"2.500 \times 10^{-8}")]);
    in_latex(golden(), &[("", r"\frac{\sqrt{5} - 1}{2}")]);
    in_latex([9, 8, 7], &[("", "9, 8, 7")]);
}

#[test]
fn a_list_keeps_its_joints_and_the_items_that_are_right() {
    let cases = [
        ("½, 0.1, or 1%", "½, 0.3, or 25%"),
        ("0.10 and 0.2", "0.50, 0.3 and 0.3"),
        ("1, 2, 3, 4 or 5", "1/2, 1/3 or 1/4"),
        ("0.5", ""),
    ];
    let thirds = [ratio(1, 2), ratio(1, 3), ratio(1, 4)];
    in_words(thirds.clone(), &cases);
    let cases = [
        (r"(\frac12,\ 0.1,\ 1\%)", r"(\frac12,\ 0.3,\ 25\%)"),
        (r"\frac13,1\%,0.1", r"\frac{1}{2},33\%,0.3"),
    ];
    in_latex(thirds, &cases);
    in_latex([2000, 3000], &[(r"1{,}000, 1\,000", r"2{,}000, 3\,000")]);
}

#[test]
fn latex_keeps_its_spelling() {
    let cases = [
        (r"51.8\%", r"66.7\%"),
        (r"0.11\dots", r"0.66\dots"),
        (r"1.1\ldots \times 10^{5}", r"6.6\ldots \times 10^{-1}"),
        (r"1.0\cdot 10^5", r"6.7\cdot 10^{-1}"),
        (r"1.0 \times 10^{-5}", r"6.7 \times 10^{-1}"),
        (r"\tfrac12", r"\tfrac{2}{3}"),
        (r"-\frac{671}{1296}", r"\frac{2}{3}"),
        ("1/2", "2/3"),
    ];
    in_latex(ratio(2, 3), &cases);
    in_latex(Polynomial::from(ratio(2, 3)), &cases);
    in_latex(Polynomial::from('x'), &[("1", ""), ("", "")]);
    in_latex(
        golden(),
        &[(r"\dfrac{3 - \sqrt5}{4}", r"\dfrac{\sqrt5 - 1}{2}")],
    );
    in_latex(
        1_234_567,
        &[("1{,}000", "1{,}234{,}567"), (r"1\,000", r"1\,234\,567")],
    );
}

#[test]
fn a_whole_number_after_approx_is_rounded_where_it_was() {
    let cases = [
        ("7", "1235"),
        ("3{,}400", "1{,}200"),
        ("500000", "1000"),
        ("0.1", "1234.6"),
    ];
    becomes(Script::Approximate, 1234.56, &cases);
}

#[test]
fn what_is_no_number_is_left_alone() {
    in_words(5, &[("nine", ""), ("2 + 2", ""), ("4 apples", "")]);
    for old in [
        r"\frac16 + \frac13",
        "2^{10} - 1",
        "n",
        "2n",
        r"\binom42",
        r"\frac{1 + 2}{3}",
        "2^{10}",
        "2k",
        "2e-1",
    ] {
        in_latex(5, &[(old, "")]);
    }
    in_words("0.4892", &[("0.49", "0.4892")]);
    in_words("<b>", &[("0.49", "")]);
    in_words(f64::NAN, &[("0.49", "")]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_number_can_be_written_in_any_form_and_then_stays(
        top in -99_999_999..99_999_999i64,
        bottom in 1..99_999i64,
        old in r"|−?[1-9](,000)?(\.[0-9]{1,6}…?)?(%| × 10⁻³|e4| million)?|[1-9]/[1-9]",
    ) {
        let value = ratio(top, bottom).into();
        let new = restate(&old, &value, Script::Words).unwrap();
        prop_assert_eq!(quote(&value, &new), Ok(()));
        prop_assert_eq!(restate(&new, &value, Script::Words), Some(new));
    }
}
