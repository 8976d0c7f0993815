//! The operations and the functions that a formula may use: exact where they can be.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};
use recount::exact::interval::Interval;
use recount::exact::{Rational, Surd};

use super::failure::Evaluated;
use super::quantity::Quantity::{self, Enclosed, Exact};
use super::quantity::{Calculator, NEAR_ZERO};
use crate::maths::latex::{Function, Operation};

/// A root of higher degree is quicker through its logarithm.
const HIGHEST_DEGREE: u32 = 16;
const LARGEST_FACTORIAL: u32 = 5000;

impl Calculator {
    pub(super) fn operate(&mut self, a: Quantity, operation: Operation, b: Quantity) -> Evaluated {
        match operation {
            Operation::Add => self.add(&a, &b),
            Operation::Subtract => self.subtract(&a, &b),
            Operation::Multiply => self.multiply(&a, &b),
            Operation::Divide => self.divide(&a, &b),
            Operation::Power => self.power(&a, &b),
            Operation::Root => self.root(&a, &b),
            Operation::Logarithm => self.logarithm_to(&a, &b),
            Operation::Choose => self.choose(&a, &b),
            Operation::Min => self.min(a, b),
            Operation::Max => Ok(self.min(a.negated(), b.negated())?.negated()),
            Operation::Gcd => self.on_whole_numbers(&a, &b, |a, b| a.gcd(b)),
            Operation::Lcm => self.on_whole_numbers(&a, &b, |a, b| a.lcm(b)),
            Operation::Remainder => self.remainder(&a, &b),
        }
    }

    pub(crate) fn apply(&mut self, function: Function, x: Quantity) -> Evaluated {
        match function {
            Function::Negate => Ok(x.negated()),
            Function::Absolute => self.operate(x.clone(), Operation::Max, x.negated()),
            Function::Floor => self.floor(&x),
            Function::Ceiling => Ok(self.floor(&x.negated())?.negated()),
            Function::Factorial => self.factorial(&x),
            Function::Degrees => {
                let half_turns = self.divide(&x, &Quantity::whole(180))?;
                let pi = self.pi()?;
                self.multiply(&half_turns, &pi)
            }
            Function::Exp => self.exponential(&x),
            Function::Ln => self.logarithm(&x),
            Function::Sin => self.sine_and_cosine(&x).map(|[sine, _]| sine),
            Function::Cos => self.sine_and_cosine(&x).map(|[_, cosine]| cosine),
            Function::Tan => {
                let [sine, cosine] = self.sine_and_cosine(&x)?;
                self.divide(&sine, &cosine)
            }
            Function::Arcsin => self.arcsine(&x),
            Function::Arccos => {
                let (right_angle, rest) = (self.arcsine(&Quantity::whole(1))?, self.arcsine(&x)?);
                self.subtract(&right_angle, &rest)
            }
            Function::Arctan => self.arctangent(&x),
        }
    }

    fn on_whole_numbers(
        &mut self,
        a: &Quantity,
        b: &Quantity,
        operation: fn(&BigInt, &BigInt) -> BigInt,
    ) -> Evaluated {
        self.spend_on(a, b)?;
        let whole = a.as_whole().zip(b.as_whole());
        let (a, b) = whole.ok_or("a common divisor or multiple needs whole numbers")?;
        Ok(Quantity::whole(operation(a, b)))
    }

    /// From zero up to the modulus, even if `a` is negative.
    fn remainder(&mut self, a: &Quantity, modulus: &Quantity) -> Evaluated {
        if self.sign(modulus)? <= 0 {
            return Err(r"`\bmod` needs a positive modulus".into());
        }
        let quotient = self.divide(a, modulus)?;
        let times = self.floor(&quotient)?;
        let multiple = self.multiply(&times, modulus)?;
        self.subtract(a, &multiple)
    }

    fn factorial(&mut self, n: &Quantity) -> Evaluated {
        self.enclose(n)?;
        let n = n.as_whole().and_then(ToPrimitive::to_u32);
        let why = format!("`!` needs a whole number from 0 to {LARGEST_FACTORIAL}");
        let n = n.filter(|n| *n <= LARGEST_FACTORIAL).ok_or(&*why)?;
        self.spend(1, 12 * u64::from(n))?;
        Ok(Quantity::whole((1..=n).product::<BigInt>()))
    }

    /// Exact if `x` is a whole power of the base, so that it can be rounded up or down.
    fn logarithm_to(&mut self, x: &Quantity, base: &Quantity) -> Evaluated {
        let (top, bottom) = (self.logarithm(x)?, self.logarithm(base)?);
        let quotient = self.divide(&top, &bottom)?;
        let nearest = quotient.to_f64().round();
        if let (Exact(x), true) = (x, (quotient.to_f64() - nearest).abs() < 1e-9)
            && matches!(self.whole_power(base, &(nearest as i64).into())?, Exact(it) if it == *x)
        {
            return Ok(Quantity::whole(nearest as i64));
        }
        Ok(quotient)
    }

    /// 0⁰ is 1, as it is in a sum of powers.
    fn power(&mut self, base: &Quantity, exponent: &Quantity) -> Evaluated {
        if let Some(whole) = exponent.as_whole() {
            return self.whole_power(base, whole);
        }
        // An exponent with a variable in it is refused here.
        let positive = self.enclose(exponent)?.sign() == Some(true);
        match self.sign(base)? {
            0 if positive => return Ok(Quantity::whole(0)),
            0 => return Err("the formula divides by zero".into()),
            ..0 => return Err("the formula takes a root of a negative number".into()),
            _ => {}
        }
        if let Some(fraction) = exponent.as_rational()
            && let Some(degree @ ..=HIGHEST_DEGREE) = fraction.denom().to_u32()
        {
            let root = self.positive_root(base, degree)?;
            return self.whole_power(&root, fraction.numer());
        }
        let logarithm = self.logarithm(base)?;
        let product = self.multiply(&logarithm, exponent)?;
        self.exponential(&product)
    }

    pub(super) fn root(&mut self, radicand: &Quantity, degree: &Quantity) -> Evaluated {
        let whole = degree.as_whole().filter(|degree| degree.is_positive());
        let whole = whole.ok_or("the degree of a root must be a positive whole number")?;
        let exponent = self.divide(&Quantity::whole(1), degree)?;
        if whole.bit(0) && self.sign(radicand)? < 0 {
            let size = radicand.clone().negated();
            return Ok(self.power(&size, &exponent)?.negated());
        }
        self.power(radicand, &exponent)
    }

    /// n(n − 1)⋯(n − k + 1)/k!, which is 0 for a negative k.
    fn choose(&mut self, n: &Quantity, k: &Quantity) -> Evaluated {
        self.enclose(k)?;
        let k = k.as_whole();
        let k = k.ok_or(r"the lower part of `\binom` must be a whole number")?;
        let natural = n.as_whole().filter(|n| !n.is_negative());
        let k = natural.map_or(k.clone(), |n| (n - k).min(k.clone()));
        if k.is_negative() {
            return Ok(Quantity::whole(0));
        }
        let k = k.to_u64().unwrap_or(u64::MAX);
        if let Some(n) = natural {
            // Whole numbers need no reducing, which makes a step many times cheaper.
            let mut ways = BigInt::one();
            for taken in 0..k {
                if taken % 32 == 0 || n.bits() > 64 {
                    self.spend(1, ways.bits() + n.bits())?;
                }
                ways = ways * (n - taken) / (taken + 1);
            }
            return Ok(Quantity::whole(ways));
        }
        (0..k).try_fold(Quantity::whole(1), |ways, taken| {
            let factor = self.subtract(n, &Quantity::whole(taken))?;
            let product = self.multiply(&ways, &factor)?;
            self.divide(&product, &Quantity::whole(taken + 1))
        })
    }

    fn min(&mut self, a: Quantity, b: Quantity) -> Evaluated {
        let (x, y) = (self.enclose(&a)?, self.enclose(&b)?);
        let difference = self.subtract(&a, &b)?;
        Ok(match self.sign(&difference) {
            Ok(..0) => a,
            Ok(_) => b,
            Err(_) => Enclosed(Interval {
                low: x.low.min(y.low),
                high: x.high.min(y.high),
                bits: self.bits,
            }),
        })
    }

    fn floor(&mut self, x: &Quantity) -> Evaluated {
        self.spend_on(x, x)?;
        if let Exact(x) = x {
            return Ok(Quantity::whole(Interval::new(x, x, 0).low));
        }
        let Interval { low, high, bits } = self.enclose(x)?;
        let floor = low >> bits;
        if floor != high >> bits {
            return Err("a floor or ceiling is too near a whole number to be decided".into());
        }
        Ok(Quantity::whole(floor))
    }

    /// −1, 0 or 1.
    pub(super) fn sign(&self, x: &Quantity) -> Evaluated<i8> {
        if let Exact(x) = x {
            return Ok(x.cmp(&0.into()) as i8);
        }
        let positive = self.enclose(x)?.sign().ok_or(NEAR_ZERO)?;
        Ok(if positive { 1 } else { -1 })
    }

    fn whole_power(&mut self, base: &Quantity, exponent: &BigInt) -> Evaluated {
        let one = Quantity::whole(1);
        let size = exponent.magnitude();
        let mut power = if size.is_zero() { &one } else { base }.clone();
        for place in (1..size.bits()).rev() {
            power = self.multiply(&power, &power)?;
            if size.bit(place - 1) {
                power = self.multiply(&power, base)?;
            }
        }
        if exponent.is_negative() {
            return self.divide(&one, &power);
        }
        Ok(power)
    }

    fn positive_root(&mut self, x: &Quantity, degree: u32) -> Evaluated {
        self.spend(8 * u64::from(degree), x.size().1.max(self.bits))?;
        let perfect = |x: &Rational| {
            let root = |n: &BigInt| Some(n.nth_root(degree)).filter(|root| root.pow(degree) == *n);
            Some(Rational::new_raw(root(x.numer())?, root(x.denom())?))
        };
        if let Some(fraction) = x.as_rational() {
            if let Some(root) = perfect(fraction) {
                return Ok(Exact(root.into()));
            }
            let fifth = Surd::from(fraction.clone()) / 5;
            if degree == 2
                && let Some(root) = fifth.as_rational().and_then(perfect)
            {
                return Ok(Exact(Surd::new(Rational::zero(), root)));
            }
        }
        Ok(Enclosed(self.enclose(x)?.root(degree)))
    }
}
