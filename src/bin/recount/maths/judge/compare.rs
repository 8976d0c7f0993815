//! Decides how two values stand to one another, each as exactly as it is known.

use std::cmp::Ordering;

use num_bigint::BigInt;
use recount::exact::{Rational, Surd, ratio};
use recount::notebook::Value;
use recount::notebook::record::{Kind, bounds, kind};

use super::comparison::Accuracy;
use crate::maths::brief;
use crate::maths::prose::Numeral;
use crate::maths::value::{Calculator, Estimate, Evaluated, Failure, PRECISIONS, Quantity, Source};

/// A float is taken for zero within this share of the numbers around it: some fifty roundings.
const NOISE: f64 = 1e-14;

/// Two numbers that need roots or logarithms are equal if they agree to one of so many bits.
const EQUAL_BITS: [u64; 2] = [PRECISIONS[2] - 512, 128];

/// How one value stands to another, and how surely.
pub(super) struct Standing {
    pub order: Ordering,
    pub accuracy: Accuracy,
}

impl Standing {
    pub(super) fn exactly(order: Ordering) -> Self {
        let accuracy = Accuracy::Exact;
        Self { order, accuracy }
    }
}

/// Where a number lies.
struct Enclosure {
    low: Surd,
    high: Surd,
    source: Source,
    scale: f64,
    /// Whether it is a cell's bracket, any point of which will do.
    is_target: bool,
    /// Whether it is a whole number by its nature, and not as every large float is.
    is_whole: bool,
    is_unbounded: bool,
}

impl Enclosure {
    fn of(estimate: &Estimate, calculator: &mut Calculator) -> Evaluated<Self> {
        let Estimate {
            quantity,
            source,
            scale,
            is_unbounded,
        } = estimate;
        calculator.spend_on(quantity, quantity)?;
        let (low, high) = match quantity {
            Quantity::Exact(x) => (x.clone(), x.clone()),
            _ => {
                let interval = calculator.enclose(quantity)?;
                let end =
                    |units| Surd::from(Rational::from_integer(units)) / power_of_two(interval.bits);
                (end(interval.low.clone()), end(interval.high.clone()))
            }
        };
        let is_whole = quantity.as_whole().is_some() && *source == Source::Exact;
        Ok(Self {
            low,
            high,
            source: *source,
            scale: *scale,
            is_target: false,
            is_whole,
            is_unbounded: *is_unbounded,
        })
    }

    fn width(&self) -> Surd {
        &self.high - &self.low
    }

    fn holds_zero(&self) -> bool {
        self.low <= 0.into() && self.high >= 0.into()
    }
}

/// How the first stands to the second. `None` is for functions that differ by more than a constant.
pub(super) fn order(
    a: &Estimate,
    b: &Estimate,
    calculator: &mut Calculator,
) -> Evaluated<Option<Standing>> {
    if [a, b]
        .iter()
        .any(|it| matches!(it.quantity, Quantity::Quotient(..)))
    {
        let difference = calculator.subtract(&a.quantity, &b.quantity)?;
        let (top, _) = difference.polynomials()?;
        return Ok(match difference {
            Quantity::Exact(x) => Some(Standing::exactly(x.cmp(&0.into()))),
            _ => (top == 0.into()).then(|| Standing::exactly(Ordering::Equal)),
        });
    }
    decide(
        &Enclosure::of(a, calculator)?,
        &Enclosure::of(b, calculator)?,
        calculator.bits,
    )
    .map(Some)
}

/// How a formula stands to a cell's value. `scale` is the size of the other values of that result.
pub(super) fn agrees(
    formula: &Estimate,
    computed: &Value,
    scale: f64,
    calculator: &mut Calculator,
) -> Evaluated<Standing> {
    let no_number = || {
        Failure::Arithmetic(format!(
            "the cell computed {computed}, which is not a number"
        ))
    };
    let (low, high) = bounds(computed).ok_or_else(no_number)?;
    let is_float = matches!(kind(computed), Kind::Float(_));
    let source = if is_float {
        Source::Float
    } else {
        Source::Exact
    };
    let is_whole = !is_float && low == high && low.as_rational().is_some_and(Rational::is_integer);
    let target = Enclosure {
        low,
        high,
        source,
        scale,
        is_target: true,
        is_whole,
        is_unbounded: false,
    };
    if matches!(formula.quantity, Quantity::Quotient(..)) {
        let constant = Estimate {
            quantity: Quantity::Exact(target.low),
            source,
            scale,
            is_unbounded: false,
        };
        let unequal = Standing::exactly(Ordering::Less);
        return Ok(order(formula, &constant, calculator)?.unwrap_or(unequal));
    }
    decide(
        &Enclosure::of(formula, calculator)?,
        &target,
        calculator.bits,
    )
}

fn decide(a: &Enclosure, b: &Enclosure, bits: u64) -> Evaluated<Standing> {
    let source = a.source.max(b.source);
    if source == Source::Exact && a.low == a.high && b.low == b.high {
        return Ok(Standing::exactly(a.low.cmp(&b.low)));
    }
    let zero = Surd::from(0);
    let size = |it: &Enclosure| (-&it.low).max(it.high.clone());
    let size = size(a).min(size(b));
    let scale = Surd::from(Rational::from_float(a.scale.max(b.scale)).unwrap_or_default());
    // A float is trusted to ten digits, but a whole number is held to its last if the float has it.
    let margin = match source {
        Source::Float if size == zero => {
            &scale * &Surd::from(Rational::from_float(NOISE).unwrap_or_default())
        }
        Source::Float if (a.is_whole || b.is_whole) && size < power_of_two(53) => {
            (&size / 10_000_000_000).min(ratio(1, 4).into())
        }
        Source::Float => &size / 10_000_000_000,
        _ => zero.clone(),
    };
    let standing = |order, accuracy| Standing {
        order,
        accuracy: if a.is_unbounded || b.is_unbounded {
            Accuracy::Estimated
        } else {
            accuracy
        },
    };
    if &a.high + &margin < b.low {
        return Ok(standing(Ordering::Less, Accuracy::Exact));
    }
    if &b.high + &margin < a.low {
        return Ok(standing(Ordering::Greater, Accuracy::Exact));
    }
    // A wide enclosure overlaps wrong values too. A number is pinned down to 128 bits, or to fewer
    // digits where an inexact input limits it. Zero has no digits, so it is held to some places.
    let widest = match (source, a.holds_zero() && b.holds_zero()) {
        (Source::Exact, false) => &size / &power_of_two(EQUAL_BITS[1]),
        (Source::Exact, true) if bits < PRECISIONS[2] => zero,
        (Source::Exact, true) => 1 / power_of_two(EQUAL_BITS[0]),
        (Source::Bracket, false) => &size / 1_000_000,
        (Source::Bracket, true) => ratio(1, 1_000_000_000_000).into(),
        (Source::Float, false) => &size / 1_000_000_000,
        (Source::Float, true) => {
            let share = (scale / 1_000_000_000).min(ratio(1, 1_000_000).into());
            share.max(1 / power_of_two(bits - 64))
        }
    };
    let is_narrow = match b.is_target {
        true => a.width() <= widest.max(b.width()),
        false => a.width().max(b.width()) <= widest,
    };
    if !is_narrow {
        return Err("its value is too vague to compare".into());
    }
    Ok(standing(Ordering::Equal, accuracy(a, b, size)))
}

/// How far two values of about this size agree, if they overlap. Zero is held to places.
fn accuracy(a: &Enclosure, b: &Enclosure, size: Surd) -> Accuracy {
    let width = a.width().max(b.width());
    let unit = if a.holds_zero() && b.holds_zero() {
        1.into()
    } else {
        size
    };
    let has_bracket = b.is_target && b.width() != 0.into();
    match a.source.max(b.source) {
        Source::Float => Accuracy::Digits(10),
        _ if width == 0.into() => Accuracy::Exact,
        Source::Exact if !has_bracket => {
            let is_finest = width * power_of_two(EQUAL_BITS[0]) <= unit;
            Accuracy::Bits(EQUAL_BITS[usize::from(!is_finest)] as usize)
        }
        _ => {
            let share = width.checked_div(&unit).map_or(1.0, |share| share.to_f64());
            Accuracy::Digits(-share.max(f64::MIN_POSITIVE).log10() as usize)
        }
    }
}

/// Whether some digits are right for an estimate.
pub(super) fn fits(
    numeral: &Numeral,
    estimate: &Estimate,
    calculator: &mut Calculator,
) -> Evaluated<Result<(), String>> {
    calculator.spend_on(&estimate.quantity, &estimate.quantity)?;
    match (&estimate.quantity, numeral.fits(&shown(estimate))) {
        (Quantity::Quotient(..), _) => Ok(Err(shown(estimate).to_string())),
        // A narrower enclosure may yet fit.
        (Quantity::Enclosed(_), Err(_)) if calculator.bits < PRECISIONS[1] => {
            Err("its digits are too close to call".into())
        }
        (_, verdict) => Ok(verdict),
    }
}

/// An estimate as the page would show it.
pub(super) fn shown(estimate: &Estimate) -> Value {
    match &estimate.quantity {
        Quantity::Exact(x) if estimate.source == Source::Float && x.to_f64().is_normal() => {
            x.to_f64().into()
        }
        Quantity::Exact(x) => x.into(),
        Quantity::Enclosed(x) => x.bracket().into(),
        Quantity::Quotient(top, bottom) if *bottom == 1.into() => brief(top.to_string()).into(),
        Quantity::Quotient(top, bottom) => brief(format!("({top})/({bottom})")).into(),
    }
}

/// For two values that differ and yet are shown alike, by how much they do.
pub(super) fn hidden_gap(a: &Value, b: &Value) -> String {
    let is_alike = a.to_string().trim_start_matches("≈ ") == b.to_string().trim_start_matches("≈ ");
    let ends = bounds(a).zip(bounds(b));
    let gap = ends.map(|((a_low, a_high), (b_low, b_high))| (a_low - b_high).max(b_low - a_high));
    match gap
        .filter(|gap| is_alike && *gap > 0.into())
        .map(|gap| gap.to_f64())
    {
        Some(gap) if gap.is_normal() => format!(" (they differ by {gap:.0e})"),
        Some(_) => " (they differ by less than 1e-300)".into(),
        None => String::new(),
    }
}

fn power_of_two(exponent: u64) -> Surd {
    Rational::from_integer(BigInt::from(1) << exponent).into()
}
