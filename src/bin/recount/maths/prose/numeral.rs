//! A number as it is written, in words or in a formula, with all that touches it.

use std::ops::Range;
use std::sync::LazyLock;

use num_traits::Pow;
use recount::exact::{Decimal, Surd, parse_number};
use recount::notebook::Value;
use recount::notebook::record::{Relation, compare};
use regex::{Captures, Regex};

use crate::raised::lowered;

pub(super) const CURRENCIES: [char; 4] = ['$', '£', '€', '¥'];

const SCALES: [(&str, i32); 11] = [
    ("%", -2),
    ("‰", -3),
    ("cent", -2),
    ("hundred", 2),
    ("thousand", 3),
    ("k", 3),
    ("million", 6),
    ("m", 6),
    ("billion", 9),
    ("bn", 9),
    ("trillion", 12),
];

/// The edge of a word is taken as in ASCII: Unicode's rule needs a much slower search.
static NUMERAL: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)
        (?: (?<digits> [0-9]{1,3} (?: _ [0-9]{3})+ EDGE (?: [.,][0-9]+)*
                     | [0-9]+ (?: [.,\x5f][0-9]+)*
                     | (?-u:\B) \.[0-9]+ )
            (?: [eE] (?<exponent> [-−+]?[0-9]+)
              | _? [×·] _? 10 (?<times> POWER)
              | (?<power> POWER)
              | _? [/⁄] _? (?<below> [0-9]+ (?: [.,][0-9]+)*)
              | _? (?<part> VULGAR) )?
          | (?<alone> VULGAR) )
        (?<scale> _? [%‰] | _ (?i-u: per) _? (?i-u: cent) EDGE | (?: k|K|M|bn) EDGE
                | (?: _|-) (?i-u: hundred|thousand|million|billion|trillion) EDGE )?";
    let parts = [
        ("_", r"[\x20\u{a0}\u{2009}\u{202f}]"),
        ("EDGE", r"(?-u:\b)"),
        ("POWER", r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+|\^[-−]?[0-9]+"),
        ("VULGAR", "[¼-¾⅐-⅞↉]"),
    ];
    let pattern = (parts.iter()).fold(pattern.to_owned(), |it, (from, to)| it.replace(from, to));
    Regex::new(&pattern).expect("a valid pattern")
});

/// What a number's digits claim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Exactness {
    Exact,
    /// `10⁶` and `2 billion` are exact if the value is, and otherwise rounded.
    Round,
    Rounded,
    /// More digits follow.
    Cut,
}

#[derive(Clone, Debug)]
pub(crate) struct Numeral {
    pub value: Surd,
    pub claim: Exactness,
    /// As a check would be given it, if it is in decimal notation.
    pub digits: Option<String>,
}

/// Where each number stands in some words, without its sign.
pub(crate) fn find(words: &str) -> impl Iterator<Item = Range<usize>> {
    NUMERAL.find_iter(words).map(|found| found.range())
}

impl Numeral {
    pub(crate) fn exact(value: Surd) -> Self {
        let (claim, digits) = (Exactness::Exact, None);
        Self {
            value,
            claim,
            digits,
        }
    }

    /// The number that is the whole of this text, or `None` if the text is something else.
    pub(crate) fn read(text: &str) -> Option<Result<Self, String>> {
        let size = text.trim_start_matches(['-', '−', '–', '+']);
        let sign = &text[..text.len() - size.len()];
        let plain = size.trim_start_matches(CURRENCIES).replace('…', "");
        let found = NUMERAL.captures(&plain);
        let found = found.filter(|it| it[0].len() == plain.len() && sign.chars().count() < 2)?;
        let numeral = Self::of(&found).map_err(|why| format!("cannot read `{text}`: {why}"));
        Some(numeral.map(|mut numeral| {
            if size.contains('…') && numeral.digits.is_some() {
                numeral.claim = Exactness::Cut;
            }
            if ["", "+"].contains(&sign) {
                numeral
            } else {
                numeral.negated()
            }
        }))
    }

    fn of(found: &Captures<'_>) -> Result<Self, String> {
        let part = |name| found.name(name).map(|it| it.as_str());
        let number = |text: &str| parse_number(text).map_err(|why| why.to_string());
        let exponent = |text: &str| {
            let text: String = text.trim_start_matches('^').chars().map(lowered).collect();
            text.parse::<i32>()
                .map_err(|_| "the exponent is too large".to_owned())
        };
        let digits = part("digits").unwrap_or("0");
        let word = part("scale").unwrap_or_default().to_lowercase();
        let scale = SCALES.iter().find(|(name, _)| word.ends_with(name));
        let scale = scale.map_or(0, |(_, power)| *power);
        let value = match (part("below"), part("part").or(part("alone")), part("power")) {
            (Some(below), ..) => number(&format!("{digits}/{below}"))?,
            (_, Some(fraction), _) => number(digits)? + number(fraction)?,
            (.., Some(power)) if digits != "10" => {
                match (digits.parse::<u16>(), exponent(power)?) {
                    (Ok(1..), power @ -1000..=1000) => Pow::pow(number(digits)?, power),
                    _ => return Err("write this power as a formula".into()),
                }
            }
            (.., power) => {
                let digits = power.map_or(digits, |_| "1");
                let times = part("exponent").or(part("times"));
                let shift = times.or(power).map(exponent).transpose()?;
                let text = match (shift, scale) {
                    (None, 0) => digits.to_owned(),
                    (None, -2) => format!("{digits}%"),
                    _ => format!("{digits}e{}", shift.unwrap_or(0).saturating_add(scale)),
                };
                let claim = match () {
                    () if digits.contains('.') || times.is_some() || scale < 0 => {
                        Exactness::Rounded
                    }
                    () if text.contains('e') => Exactness::Round,
                    () => Exactness::Exact,
                };
                let numeral = Self::decimal(text, claim)?;
                return Ok(if times.is_some() {
                    numeral.scientific()
                } else {
                    numeral
                });
            }
        };
        Ok(Self::exact((value * number(&format!("1e{scale}"))?).into()))
    }

    fn decimal(text: String, claim: Exactness) -> Result<Self, String> {
        let value = Decimal::parse_far(&text)
            .map_err(|why| why.to_string())?
            .value
            .into();
        let digits = Some(text);
        Ok(Self {
            value,
            claim,
            digits,
        })
    }

    /// `0 × 10⁹` and `0.00e+00` read as zero, for any other number would have other digits.
    fn scientific(self) -> Self {
        if self.value == 0.into() {
            return Self::exact(self.value);
        }
        self
    }

    pub(crate) fn negated(self) -> Self {
        let negated = |it: String| it.strip_prefix('-').map_or(format!("-{it}"), String::from);
        Self {
            value: -self.value,
            digits: self.digits.map(negated),
            ..self
        }
    }

    /// This as the digits of scientific notation, which is a rounding. `12 × 10²` is only a product.
    pub(crate) fn times_ten_to(self, exponent: &str) -> Option<Self> {
        let claim = match self.claim {
            Exactness::Exact if self.value.to_f64().abs() >= 10.0 => Exactness::Round,
            Exactness::Cut => Exactness::Cut,
            _ => Exactness::Rounded,
        };
        let numeral = Self::decimal(format!("{}e{exponent}", self.digits?), claim);
        numeral.ok().map(Self::scientific)
    }

    /// This as `≈` takes it: a whole number is rounded at its last digit that is not zero.
    pub(crate) fn approximate(self) -> Option<Self> {
        let digits = self.digits.as_ref()?.replace([',', ' '], "");
        let kept = digits.trim_end_matches('0');
        match self.claim {
            Exactness::Exact if self.value == 0.into() => {
                Self::decimal(digits, Exactness::Rounded).ok()
            }
            Exactness::Exact => Self::decimal(
                format!("{kept}e{}", digits.len() - kept.len()),
                Exactness::Rounded,
            )
            .ok(),
            Exactness::Round => Some(Self {
                claim: Exactness::Rounded,
                ..self
            }),
            _ => Some(self),
        }
    }

    pub(crate) fn is_rounding(&self) -> bool {
        matches!(self.claim, Exactness::Rounded | Exactness::Cut)
    }

    /// Its digits, or else its exact form.
    pub(crate) fn written(&self) -> String {
        // `approximate` gives a whole number an exponent.
        let digits = self.digits.clone().filter(|digits| !digits.contains('e'));
        digits.unwrap_or_else(|| Value::from(&self.value).to_string())
    }

    /// The place value of the last digit.
    pub(crate) fn unit(&self) -> Surd {
        let decimal = self
            .digits
            .as_ref()
            .and_then(|it| Decimal::parse_far(it).ok());
        decimal.map_or(0.into(), |it| it.unit.into())
    }

    /// Whether these digits are right for a value. The error says what that is.
    pub(crate) fn fits(&self, value: &Value) -> Result<(), String> {
        match (self.claim, &self.digits) {
            (Exactness::Cut, Some(digits)) if digits.starts_with('-') => {
                compare(value, Relation::AtMost, &(&self.value).into())?;
                compare(value, Relation::Above, &(&self.value - self.unit()).into())
            }
            (Exactness::Cut, _) => {
                compare(value, Relation::AtLeast, &(&self.value).into())?;
                compare(value, Relation::Below, &(&self.value + self.unit()).into())
            }
            (Exactness::Rounded | Exactness::Round, Some(digits)) => {
                compare(value, Relation::RoundsTo, &digits.into())
            }
            _ => compare(value, Relation::Equal, &(&self.value).into()),
        }
    }
}
