//! What a formula evaluates to, and the four operations on it.

use num_bigint::BigInt;
use recount::exact::interval::Interval;
use recount::exact::{Polynomial, Rational, Surd};

use super::failure::{Evaluated, Failure};

/// The binary places that are tried in turn, until an enclosure is narrow enough to decide.
pub(crate) const PRECISIONS: [u64; 3] = [192, 1024, 4096];
/// Arithmetic on longer numbers would not be quick.
const MOST_BITS: u64 = 100_000;

/// A number or a function of the variables, held as exactly as it can be.
#[derive(Clone, Debug)]
pub(crate) enum Quantity {
    Exact(Surd),
    Enclosed(Interval),
    /// One polynomial over another that is not zero.
    Quotient(Polynomial, Polynomial),
}

use Quantity::{Enclosed, Exact, Quotient};

impl Quantity {
    pub(crate) fn whole(number: impl Into<BigInt>) -> Self {
        Exact(Rational::from_integer(number.into()).into())
    }

    pub(crate) fn variable(name: &str) -> Self {
        Quotient(Polynomial::variable(name), 1.into())
    }

    /// NaN for a function of variables.
    pub(crate) fn to_f64(&self) -> f64 {
        match self {
            Exact(x) => x.to_f64(),
            Enclosed(x) => Surd::from(x.bracket().low().clone()).to_f64(),
            Quotient(..) => f64::NAN,
        }
    }

    pub(crate) fn as_rational(&self) -> Option<&Rational> {
        match self {
            Exact(x) => x.as_rational(),
            _ => None,
        }
    }

    pub(crate) fn as_whole(&self) -> Option<&BigInt> {
        let whole = self.as_rational().filter(|x| x.is_integer());
        whole.map(Rational::numer)
    }

    pub(crate) fn negated(self) -> Self {
        match self {
            Exact(x) => Exact(-x),
            Enclosed(x) => Enclosed(x.negated()),
            Quotient(top, bottom) => Quotient(-top, bottom),
        }
    }

    /// The numerator and the denominator, as polynomials.
    pub(crate) fn polynomials(&self) -> Evaluated<(Polynomial, Polynomial)> {
        match self {
            Exact(x) => Ok((x.into(), 1.into())),
            Quotient(top, bottom) => Ok((top.clone(), bottom.clone())),
            Enclosed(_) => Err(Failure::NotPolynomial(
                "an identity of polynomials needs numbers of the form a + b√5",
            )),
        }
    }

    /// A constant denominator is divided out, and a constant result becomes a number.
    pub(crate) fn quotient(top: Polynomial, bottom: Polynomial) -> Evaluated {
        let Some(constant) = bottom.as_constant() else {
            return Ok(Quotient(top, bottom));
        };
        let inverse = Surd::from(1).checked_div(&constant).ok_or(BY_ZERO)?;
        let top = top * Polynomial::from(inverse);
        Ok(match top.as_constant() {
            Some(number) => Exact(number),
            None => Quotient(top, 1.into()),
        })
    }

    /// How many terms it has, and the binary digits in the longest.
    pub(crate) fn size(&self) -> (u64, u64) {
        match self {
            Exact(x) => (1, x.bits()),
            Enclosed(x) => (1, length(x).max(x.bits)),
            Quotient(top, bottom) => {
                let terms = top.terms().chain(bottom.terms());
                terms.fold((0, 0), |(count, longest), (factors, coefficient)| {
                    let bits = coefficient.bits() + 8 * factors.len() as u64;
                    (count + 1, longest.max(bits))
                })
            }
        }
    }
}

/// The binary digits in the larger end, counting those after the point.
pub(crate) fn length(x: &Interval) -> u64 {
    x.low.bits().max(x.high.bits())
}

const BY_ZERO: &str = "the formula divides by zero";
pub(crate) const NEAR_ZERO: &str =
    "the formula takes a root or a logarithm of a number that cannot be told from zero";

/// Does arithmetic at one precision, and stops when its allowance of work is spent.
pub(crate) struct Calculator {
    /// The binary places of an enclosure.
    pub bits: u64,
    /// The work that is left, counted in operations on short fractions.
    pub allowance: u64,
    /// The same, for trying again at the highest precision what was equal at a lower.
    reserve: u64,
    /// Whether a long product of fractions may be enclosed, as it may in an infinite sum.
    pub is_rounding: bool,
}

impl Calculator {
    /// With a formula's allowance, which is a second or two's worth.
    pub(crate) fn new() -> Self {
        Self {
            bits: PRECISIONS[0],
            allowance: 1_000_000,
            reserve: 2_000_000,
            is_rounding: false,
        }
    }

    /// Adds the allowance for one more value, so that a simple formula can be held at any number.
    pub(crate) fn allow_a_value(&mut self) {
        self.allowance += if self.allowance > 0 { 200 } else { 0 };
    }

    /// Tries something at rising precision, until it gives no error.
    pub(crate) fn refine<T>(
        &mut self,
        mut attempt: impl FnMut(&mut Self) -> Evaluated<T>,
    ) -> Evaluated<T> {
        let [lower @ .., highest] = PRECISIONS;
        for bits in lower {
            self.bits = bits;
            match attempt(self) {
                Err(Failure::Arithmetic(_)) => {}
                result => return result,
            }
        }
        self.bits = highest;
        attempt(self)
    }

    /// Tries something at the highest precision, on an allowance of its own.
    pub(crate) fn at_highest_precision<T>(
        &mut self,
        attempt: impl FnOnce(&mut Self) -> Evaluated<T>,
    ) -> Evaluated<T> {
        let mut highest = Self {
            bits: PRECISIONS[2],
            allowance: self.reserve,
            reserve: 0,
            is_rounding: false,
        };
        highest.spend(1, 0)?;
        let result = attempt(&mut highest);
        self.reserve = highest.allowance;
        result
    }

    /// Pays in advance for so many operations on numbers with so many binary digits.
    pub(crate) fn spend(&mut self, operations: u64, bits: u64) -> Evaluated<()> {
        if bits > MOST_BITS {
            let why = "the formula reaches a number that is too long to work with";
            return Err(Failure::Limit(why.into()));
        }
        let cost = operations.saturating_mul((1 + bits / 1024).pow(2));
        self.allowance = self.allowance.saturating_sub(cost);
        match self.allowance {
            0 => Err(Failure::Limit(
                "the formula takes too much work to evaluate".into(),
            )),
            _ => Ok(()),
        }
    }

    pub(crate) fn enclose(&self, x: &Quantity) -> Evaluated<Interval> {
        match x {
            Exact(x) => Ok(Interval::new(x, x, self.bits)),
            Enclosed(x) => Ok(x.clone()),
            Quotient(..) => Err(Failure::NotPolynomial(
                "in an identity of polynomials, a variable can only be added, multiplied, divided \
                 and raised to a whole power",
            )),
        }
    }

    pub(crate) fn add(&mut self, a: &Quantity, b: &Quantity) -> Evaluated {
        self.spend_on(a, b)?;
        match (a, b) {
            (Exact(a), Exact(b)) => Ok(Exact(a + b)),
            (Quotient(..), _) | (_, Quotient(..)) => match (a.polynomials()?, b.polynomials()?) {
                ((p, q), (r, s)) if q == s => Quantity::quotient(p + r, q),
                ((p, q), (r, s)) => Quantity::quotient(p * &s + r * &q, q * s),
            },
            _ => Ok(Enclosed(self.enclose(a)?.plus(&self.enclose(b)?))),
        }
    }

    pub(crate) fn subtract(&mut self, a: &Quantity, b: &Quantity) -> Evaluated {
        self.add(a, &b.clone().negated())
    }

    pub(crate) fn multiply(&mut self, a: &Quantity, b: &Quantity) -> Evaluated {
        self.spend_on(a, b)?;
        match (a, b) {
            (Exact(x), Exact(y)) => {
                let product = Exact(x * y);
                let is_long = product.size().1 > 2 * self.bits && product.as_whole().is_none();
                if self.is_rounding && is_long {
                    return Ok(Enclosed(self.enclose(&product)?));
                }
                Ok(product)
            }
            (Quotient(..), _) | (_, Quotient(..)) => {
                let ((p, q), (r, s)) = (a.polynomials()?, b.polynomials()?);
                Quantity::quotient(p * r, q * s)
            }
            (Exact(zero), _) | (_, Exact(zero)) if *zero == 0.into() => Ok(Quantity::whole(0)),
            _ => Ok(Enclosed(self.enclose(a)?.times(&self.enclose(b)?))),
        }
    }

    pub(crate) fn divide(&mut self, a: &Quantity, b: &Quantity) -> Evaluated {
        self.spend_on(a, b)?;
        match (a, b) {
            (Exact(a), Exact(b)) => Ok(Exact(a.checked_div(b).ok_or(BY_ZERO)?)),
            (_, Exact(zero)) if *zero == 0.into() => Err(BY_ZERO.into()),
            (Quotient(..), _) | (_, Quotient(..)) => {
                let ((p, q), (r, s)) = (a.polynomials()?, b.polynomials()?);
                Quantity::quotient(p * s, q * r)
            }
            _ => match self.enclose(b)? {
                divisor if divisor.sign().is_none() => {
                    Err("the formula divides by a number that cannot be told from zero".into())
                }
                divisor => Ok(Enclosed(self.enclose(a)?.over(&divisor))),
            },
        }
    }

    pub(crate) fn spend_on(&mut self, a: &Quantity, b: &Quantity) -> Evaluated<()> {
        let ((a_terms, a_bits), (b_terms, b_bits)) = (a.size(), b.size());
        self.spend(a_terms * b_terms, a_bits.max(b_bits))
    }
}
