//! The form of a number in decimal digits, such as `−$1,234.5`, `33.3…%` or `2.5 × 10⁻⁸`.

use std::f64::consts::LOG10_2;
use std::sync::LazyLock;

use num_traits::Pow;
use recount::exact::{Surd, ratio};
use recount::notebook::Value;
use recount::notebook::record::bounds;
use regex::{Captures, Regex};

use crate::maths::quote;
use crate::raised::raised;

/// No number is read that has more digits than this, so none is written.
const MOST_DIGITS: usize = 1000;

/// The powers of ten that a number's ending may stand for, as `%` and `million` do.
const SCALES: [i64; 6] = [-2, 2, 3, 6, 9, 12];

static DECIMAL: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x) ^
        (?<sign> [-−+]?) (?<currency> [$£€¥]?)
        (?<whole> (?: [0-9]+ (?: (?<group> [,_\s]) [0-9]{3})* )?)
        (?: \. (?<places> [0-9]+))?
        (?<dots> …?)
        (?: (?<times> [eE] | \s? [×·] \s? 10) (?<exponent> [⁻⁰¹²³⁴-⁹]+ | \^? [-−+]? [0-9]+))?
        (?<ending> [\s%…A-Za-z-]*) $";
    Regex::new(pattern).expect("a valid pattern")
});

#[derive(Default)]
pub(super) struct Form<'a> {
    sign: &'a str,
    currency: &'a str,
    whole: &'a str,
    /// What marks thousands.
    group: &'a str,
    places: usize,
    dots: &'a str,
    /// What leads to the exponent, if it has one.
    times: &'a str,
    exponent: &'a str,
    ending: &'a str,
    /// The power of ten that the ending stands for.
    scale: i64,
}

impl<'a> Form<'a> {
    pub(super) fn read(text: &'a str) -> Option<Self> {
        let found = DECIMAL.captures(text)?;
        let part = |name| found.name(name).map_or("", |part| part.as_str());
        let ending = part("ending");
        let stands_for = |scale: &i64| quote(&ten_to(*scale).into(), &format!("1{ending}")).is_ok();
        let form = Self {
            sign: part("sign"),
            currency: part("currency"),
            whole: part("whole"),
            group: part("group"),
            places: part("places").len(),
            dots: part("dots"),
            times: part("times"),
            exponent: part("exponent"),
            ending,
            scale: match ending {
                "" | "…" => 0,
                _ => SCALES.into_iter().find(stands_for)?,
            },
        };
        (1..MOST_DIGITS)
            .contains(&(form.whole.len() + form.places))
            .then_some(form)
    }

    /// The form that shows this many significant digits of a number.
    pub(super) fn significant(number: &Surd, count: usize) -> Self {
        let size = number.clone().max(-number);
        let (_, power) = scientific(&size, count - 1, false);
        let places = usize::try_from(count as i64 - 1 - power).ok();
        match places.filter(|places| *places > 0 && power >= -4) {
            Some(places) => Self {
                whole: "0",
                places,
                ..Self::default()
            },
            None => Self {
                whole: "1",
                places: count - 1,
                times: " × 10",
                exponent: "¹",
                ..Self::default()
            },
        }
    }

    /// A number in this form, with `more` places than it had.
    pub(super) fn write(&self, number: &Surd, more: usize) -> Option<String> {
        let is_cut = !self.dots.is_empty() || self.ending.contains('…');
        let is_rounding = self.places > 0 || is_cut || !self.times.is_empty() || self.scale != 0;
        // A whole number claims to be exact, and says nothing of how many places are wanted.
        if more > 0 && !is_rounding {
            return None;
        }
        let places = self.places + more;
        let size = number.clone().max(-number) / ten_to(self.scale);
        let (digits, exponent) = if self.times.is_empty() {
            if magnitude(&size) > MOST_DIGITS as i64 {
                return None;
            }
            (rounded(&size, places, is_cut), String::new())
        } else {
            let (digits, power) = scientific(&size, places, is_cut);
            (digits, exponent_like(self.exponent, power))
        };
        let is_zero = !digits.contains(|c| ('1'..='9').contains(&c));
        let sign = match self.sign {
            _ if *number < 0.into() && (is_cut || !is_zero) => "−",
            "+" => "+",
            _ => "",
        };
        let (whole, places) = digits.split_at(digits.find('.').unwrap_or(digits.len()));
        let whole = match whole {
            "0" if self.whole.is_empty() => String::new(),
            _ => grouped(whole, self.group),
        };
        let parts = [
            sign,
            self.currency,
            &whole,
            places,
            self.dots,
            self.times,
            &exponent,
            self.ending,
        ];
        Some(parts.concat())
    }

    /// For a whole number after `≈`: the value, rounded where that was.
    pub(super) fn write_approximate(&self, value: &Value) -> Option<String> {
        if self.places > 0 || !self.times.is_empty() || !self.ending.is_empty() {
            return None;
        }
        let (number, _) = bounds(value)?;
        let digits: String = self.whole.matches(char::is_numeric).collect();
        let zeros = digits.len() - digits.trim_end_matches('0').len();
        // Zero is read as a rounding at the units, so a smaller value needs a nearer place.
        let zeros = (zeros as i64).min(magnitude(&number.clone().max(-&number)).max(0));
        let kept = (&number / ten_to(zeros)).decimal(0);
        quote(value, &format!("{kept}e{zeros}")).ok()?;
        self.write(&(kept.parse::<Surd>().ok()? * ten_to(zeros)), 0)
    }
}

fn ten_to(power: i64) -> Surd {
    Pow::pow(ratio(10, 1), power).into()
}

/// The power of ten of the first digit of a number that is not negative.
fn magnitude(size: &Surd) -> i64 {
    if *size == 0.into() {
        return 0;
    }
    let estimate = match size.as_rational() {
        Some(exact) => (exact.numer().bits() as f64 - exact.denom().bits() as f64) * LOG10_2,
        None => size.to_f64().log10().clamp(-400.0, 400.0),
    };
    let near = estimate as i64;
    let mut powers = (near - 2..=near + 1).rev();
    powers.find(|power| *size >= ten_to(*power)).unwrap_or(near)
}

/// A number that is not negative, rounded or cut off after some places.
fn rounded(size: &Surd, places: usize, is_cut: bool) -> String {
    if !is_cut {
        return size.decimal(places);
    }
    let half = ten_to(-(places as i64)) / 2;
    (size - &half).max(0.into()).decimal(places)
}

/// The digits and the exponent of a number that is not negative.
fn scientific(size: &Surd, places: usize, is_cut: bool) -> (String, i64) {
    let digits = |power| rounded(&(size / &ten_to(power)), places, is_cut);
    let mut power = magnitude(size);
    // 9.99 may round up to ten.
    if digits(power).starts_with("10") {
        power += 1;
    }
    (digits(power), power)
}

/// An exponent, raised or led by `^` or `+` if the old one was.
pub(super) fn exponent_like(old: &str, exponent: i64) -> String {
    let plain = exponent.to_string();
    if !old.ends_with(|c: char| c.is_ascii_digit()) {
        return plain.chars().map(raised).collect();
    }
    let caret = if old.starts_with('^') { "^" } else { "" };
    let plus = if old.contains('+') && exponent >= 0 {
        "+"
    } else {
        ""
    };
    let minus = if old.contains('−') { "−" } else { "-" };
    format!("{caret}{plus}{}", plain.replace('-', minus))
}

fn grouped(digits: &str, mark: &str) -> String {
    let mut text = String::new();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text += mark;
        }
        text.push(digit);
    }
    text
}

/// A fraction, with commas to mark its thousands.
pub(super) fn with_commas(fraction: &str) -> String {
    static DIGITS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("[0-9]+").expect("a valid pattern"));
    let group = |digits: &Captures<'_>| grouped(&digits[0], ",");
    DIGITS.replace_all(fraction, group).into_owned()
}
