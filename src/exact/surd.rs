//! The field of numbers a + b√5.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

use dashu_int::{UBig, ops::Gcd};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::Rational;
use super::digits::with_point;
use super::operators::forward;

/// A number a + b√5 with rational a and b. Arithmetic, order and rounding are all exact.
///
/// ```
/// use recount::exact::Surd;
///
/// let c = (Surd::root_five() - 1) / 2;
/// assert_eq!(&c * &c, 1 - &c);
/// assert_eq!(c.to_string(), "(√5 − 1)/2");
/// assert_eq!(c.decimal(8), "0.61803399");
/// ```
///
/// Dividing by zero with `/` panics, as it does for integers; [`Surd::checked_div`] does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Surd {
    a: Rational,
    b: Rational,
}

impl Surd {
    /// The number a + b√5.
    pub fn new(a: Rational, b: Rational) -> Self {
        Self { a, b }
    }

    /// √5.
    pub fn root_five() -> Self {
        Self::new(Rational::zero(), Rational::one())
    }

    /// The number as a fraction, if it is one.
    pub fn as_rational(&self) -> Option<&Rational> {
        self.b.is_zero().then_some(&self.a)
    }

    /// The quotient, or `None` if `divisor` is zero.
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        let Whole { p, q, r } = divisor.whole();
        let norm: BigInt = &p * &p - 5 * &q * &q;
        (!norm.is_zero()).then(|| {
            let inverse = Whole {
                p: p * &r,
                q: -q * &r,
                r: norm,
            };
            self.whole().times(&inverse).reduce()
        })
    }

    /// The number raised to a power.
    pub fn pow(&self, exponent: u32) -> Self {
        (0..exponent).fold(1.into(), |power: Self, _| power * self)
    }

    /// The nearest `f64`, or its neighbour, however nearly the two terms cancel.
    pub fn to_f64(&self) -> f64 {
        self.close_fraction().to_f64().unwrap_or(f64::NAN)
    }

    /// A fraction, not in lowest terms, that shares about the first 60 bits of the number.
    pub(super) fn close_fraction(&self) -> Rational {
        let Whole { p, q, r } = self.whole();
        // A non-zero p + q√5 is at least about 1/(5q) in size, since p² − 5q² is a whole number.
        let shift = q.bits() + 64;
        let numerator = (p << shift) + floor_root_five(&(q << shift));
        Rational::new_raw(numerator, r << shift)
    }

    /// The number rounded to `places` decimal places, halves away from zero, in ASCII.
    pub fn decimal(&self, places: usize) -> String {
        let Whole { p, q, r } = self.whole();
        let negative = sign(&p, &q).is_lt();
        let scale = num_traits::pow(BigInt::from(10), places) * if negative { -2 } else { 2 };
        let doubled: BigInt = p * &scale + floor_root_five(&(q * &scale));
        let rounded: BigInt = (doubled + &r) / (r * 2);
        let mut text = with_point(&rounded.to_string(), places);
        if negative && !rounded.is_zero() {
            text.insert(0, '-');
        }
        text
    }

    /// a and b.
    pub(crate) fn parts(&self) -> [&Rational; 2] {
        [&self.a, &self.b]
    }

    /// The length of the longest whole number in it. Not part of the public interface.
    #[doc(hidden)]
    pub fn bits(&self) -> u64 {
        let length = |x: &Rational| x.numer().bits().max(x.denom().bits());
        length(&self.a).max(length(&self.b))
    }

    /// ⌊self · 2^bits⌋.
    pub(crate) fn floor_shifted(&self, bits: usize) -> BigInt {
        let Whole { p, q, r } = self.whole();
        ((p << bits) + floor_root_five(&(q << bits))).div_floor(&r)
    }

    fn whole(&self) -> Whole {
        if self.b.is_zero() || self.a.denom() == self.b.denom() {
            let [p, q, r] = [self.a.numer(), self.b.numer(), self.a.denom()].map(BigInt::clone);
            return Whole { p, q, r };
        }
        Whole {
            p: self.a.numer() * self.b.denom(),
            q: self.b.numer() * self.a.denom(),
            r: self.a.denom() * self.b.denom(),
        }
    }
}

/// (p + q√5)/r, not in lowest terms. Working in this form costs two reductions an operation,
/// where working in fractions would cost twenty.
struct Whole {
    p: BigInt,
    q: BigInt,
    r: BigInt,
}

impl Whole {
    fn plus(&self, other: &Self) -> Self {
        Self {
            p: &self.p * &other.r + &other.p * &self.r,
            q: &self.q * &other.r + &other.q * &self.r,
            r: &self.r * &other.r,
        }
    }

    fn times(&self, other: &Self) -> Self {
        Self {
            p: &self.p * &other.p + 5 * &self.q * &other.q,
            q: &self.p * &other.q + &self.q * &other.p,
            r: &self.r * &other.r,
        }
    }

    fn reduce(&self) -> Surd {
        let lowest = |numerator: &BigInt| {
            if numerator.is_zero() {
                return Rational::zero();
            }
            let common = BigInt::from_biguint(self.r.sign(), gcd(numerator, &self.r));
            Rational::new_raw(numerator / &common, &self.r / &common)
        };
        Surd::new(lowest(&self.p), lowest(&self.q))
    }
}

/// The greatest common divisor. For large numbers `dashu` is many times faster at it than
/// `num-bigint`.
fn gcd(x: &BigInt, y: &BigInt) -> BigUint {
    if let (Some(x), Some(y)) = (x.magnitude().to_u64(), y.magnitude().to_u64()) {
        return Integer::gcd(&x, &y).into();
    }
    // The end of a bracket has a power of two below it, which leaves nothing to do.
    let odd_part = |n: &BigInt| {
        let words = Vec::from_iter(n.iter_u64_digits().map(u64::to_le_bytes));
        UBig::from_le_bytes(words.as_flattened()) >> n.trailing_zeros().unwrap_or(0) as usize
    };
    let twos = [x, y].into_iter().filter_map(BigInt::trailing_zeros).min();
    BigUint::from_bytes_le(&odd_part(x).gcd(odd_part(y)).to_le_bytes()) << twos.unwrap_or(0)
}

/// ⌊q√5⌋.
fn floor_root_five(q: &BigInt) -> BigInt {
    let size = (q * q * 5u8).sqrt();
    if q.is_negative() { -size - 1 } else { size }
}

/// How p + q√5 compares with zero: x·|x| rises with x, so compare that for p and for −q√5.
fn sign(p: &BigInt, q: &BigInt) -> Ordering {
    if q.is_zero() {
        // Spares the squaring of a fraction with thousands of digits.
        return p.cmp(q);
    }
    (p * p.abs()).cmp(&(q * q.abs() * -5))
}

impl From<Rational> for Surd {
    fn from(a: Rational) -> Self {
        Self::new(a, Rational::zero())
    }
}

impl From<&Surd> for Surd {
    fn from(number: &Surd) -> Self {
        number.clone()
    }
}

impl From<i64> for Surd {
    fn from(n: i64) -> Self {
        Rational::from_integer(n.into()).into()
    }
}

impl Ord for Surd {
    fn cmp(&self, other: &Self) -> Ordering {
        let Whole { p, q, .. } = self.whole().plus(&(-other).whole());
        sign(&p, &q)
    }
}

impl PartialOrd for Surd {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for &Surd {
    type Output = Surd;
    fn neg(self) -> Surd {
        Surd::new(-&self.a, -&self.b)
    }
}

impl Neg for Surd {
    type Output = Surd;
    fn neg(self) -> Surd {
        -&self
    }
}

impl Add for &Surd {
    type Output = Surd;
    fn add(self, other: Self) -> Surd {
        self.whole().plus(&other.whole()).reduce()
    }
}

impl Sub for &Surd {
    type Output = Surd;
    fn sub(self, other: Self) -> Surd {
        self + &-other
    }
}

impl Mul for &Surd {
    type Output = Surd;
    fn mul(self, other: Self) -> Surd {
        self.whole().times(&other.whole()).reduce()
    }
}

impl Div for &Surd {
    type Output = Surd;
    fn div(self, other: Self) -> Surd {
        self.checked_div(other).expect("division by zero")
    }
}

forward!(Surd: Add add, Sub sub, Mul mul, Div div);

/// Over one denominator, with a positive term first if there is one: `(√5 − 1)/2`.
impl fmt::Display for Surd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Whole { p, q, r } = self.whole();
        let common = BigInt::from(gcd(&gcd(&p, &r).into(), &q));
        let [p, q, r] = [p, q, r].map(|n| n / &common);
        let whole = p.abs().to_string();
        let root = match q.abs() {
            one if one.is_one() => "√5".to_owned(),
            many => format!("{many}√5"),
        };
        let minus = |n: &BigInt| if n.is_negative() { "−" } else { "" };
        let top = if q.is_zero() {
            format!("{}{whole}", minus(&p))
        } else if p.is_zero() {
            format!("{}{root}", minus(&q))
        } else {
            let sum = match (p.is_negative(), q.is_negative()) {
                (false, false) => format!("{whole} + {root}"),
                (false, true) => format!("{whole} − {root}"),
                (true, false) => format!("{root} − {whole}"),
                (true, true) => format!("−{whole} − {root}"),
            };
            if r.is_one() { sum } else { format!("({sum})") }
        };
        f.pad(&if r.is_one() {
            top
        } else {
            format!("{top}/{r}")
        })
    }
}
