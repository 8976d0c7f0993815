//! Numbers and lists as prose writes them.

use recount::exact::ratio;
use recount::notebook::*;

use super::quote;

#[track_caller]
fn reads(value: impl Into<Value>, right: &[&str], wrong: &[&str]) {
    let value = value.into();
    for text in right {
        assert_eq!(quote(&value, text), Ok(()), "{text}");
    }
    for text in wrong {
        assert!(quote(&value, text).is_err(), "{text}");
    }
}

#[test]
fn prose_is_held_to_its_digits() {
    let right = ["19/2", "9.5", "9.50", "950%", "9½"];
    reads(ratio(19, 2), &right, &["10", "9", "9.6", "nine", "9⅓", ""]);
    reads(ratio(-1, 2), &["−1/2", "−½", "−0.5"], &["1/2", "½", "−"]);
    reads(ratio(-3, 2), &["−1½"], &["−½"]);
}

#[test]
fn every_fraction_of_one_character_is_read() {
    let all = "↉0/3 ½1/2 ⅓1/3 ⅔2/3 ¼1/4 ¾3/4 ⅕1/5 ⅖2/5 ⅗3/5 ⅘4/5 ⅙1/6 ⅚5/6 ⅐1/7 \
               ⅛1/8 ⅜3/8 ⅝5/8 ⅞7/8 ⅑1/9 ⅒1/10";
    for pair in all.split(' ') {
        let (symbol, plain) = pair.split_at(pair.ceil_char_boundary(1));
        reads(recount::exact::parse_number(plain).unwrap(), &[symbol], &[]);
    }
}

#[test]
fn powers_and_large_words_are_read() {
    let right = [
        "10⁶",
        "1 million",
        "1\u{a0}million",
        "1000 thousand",
        "100³",
    ];
    reads(
        1_000_000,
        &right,
        &["10⁵", "10⁻⁶", "−10⁶", "1 billion", "million"],
    );
    reads(
        1_400_000,
        &["1.4 million", "1 × 10⁶"],
        &["1 million", "10⁶"],
    );
    reads(2_147_483_648u64, &["2³¹", "2.1 billion"], &["2 billion"]);
    reads(
        2.53e-8,
        &["2.5 × 10⁻⁸"],
        &["2.6 × 10⁻⁸", "2.5 × 10⁸", "2.5 × 11⁻⁸"],
    );
    reads(
        1e-9,
        &["10⁻⁹"],
        &["10⁻⁸", "0⁻¹", "10⁻", "9⁹⁹⁹⁹⁹⁹⁹⁹⁹", "10⁹⁹⁹⁹⁹⁹⁹⁹⁹"],
    );
    reads(2000, &["0.0 million"], &["0e22", "0.0e22", "0 × 10⁹"]);
    reads("10⁶", &["10⁶"], &["1000000"]);
}

#[test]
fn a_list_is_read_whole() {
    let right = ["9, 8 and 7", "9, 8, 7", "9, 8, or 7", "9,\n8 or 7"];
    let wrong = ["9, 8", "9, 8, 7, 6", "9, 7 and 8", "9,8,7", "9"];
    reads([9, 8, 7], &right, &wrong);
    reads([2724, 10942], &["2,724, 10,942"], &["2, 724, 10, 942"]);
    reads(["a", "b"], &["a or b"], &["b or a"]);
    reads([8, 8], &["8 and 8"], &["8"]);
    reads(Vec::<u8>::new(), &[], &["", "0"]);
    let parts = ByInput::new("n").with(2..=3, |n| ratio(1, n));
    reads(parts, &["½ and 0.33"], &["½ and 0.34"]);
}
