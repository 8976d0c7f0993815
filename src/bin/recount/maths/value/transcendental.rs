//! Enclosures of eˣ, ln x, π and the circular functions, from `dashu_float`'s rounded values.

use dashu_float::FBig;
use dashu_int::IBig;
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};
use recount::exact::interval::Interval;

use super::failure::Evaluated;
use super::quantity::Quantity::{self, Enclosed};
use super::quantity::{Calculator, NEAR_ZERO, length};

/// An angle, and an exponent of e, stay below 2 to this power.
const ARGUMENT_BITS: u64 = 16;

impl Calculator {
    pub(super) fn exponential(&mut self, exponent: &Quantity) -> Evaluated {
        if exponent.as_whole().is_some_and(Zero::is_zero) {
            return Ok(Quantity::whole(1));
        }
        let x = self.enclose(exponent)?;
        let whole_bits = length(&x).saturating_sub(self.bits);
        if whole_bits > ARGUMENT_BITS {
            return Err("the formula has an exponent that is too large".into());
        }
        self.spend(1, 1 << whole_bits)?;
        self.rising(&x, FBig::exp)
    }

    pub(super) fn logarithm(&mut self, x: &Quantity) -> Evaluated {
        if self.sign(x)? <= 0 {
            return Err("the formula takes the logarithm of a number that is not positive".into());
        }
        if x.as_whole().is_some_and(One::is_one) {
            return Ok(Quantity::whole(0));
        }
        let x = self.enclose(x)?;
        x.sign().ok_or(NEAR_ZERO)?;
        self.rising(&x, FBig::ln)
    }

    pub(super) fn pi(&mut self) -> Evaluated {
        self.spend(self.bits / 4, self.bits)?;
        Ok(Enclosed(self.around(FBig::pi(self.precision()))))
    }

    pub(super) fn sine_and_cosine(&mut self, angle: &Quantity) -> Evaluated<[Quantity; 2]> {
        if angle.as_whole().is_some_and(Zero::is_zero) {
            return Ok([0, 1].map(Quantity::whole));
        }
        let x = self.enclose(angle)?;
        if length(&x) > self.bits + ARGUMENT_BITS {
            return Err("the formula has an angle that is too large".into());
        }
        self.spend(self.bits / 4, self.bits)?;
        // Neither changes faster than the angle.
        let width = &x.high - &x.low;
        Ok(
            <[FBig; 2]>::from(self.float(&x.low).sin_cos()).map(|value| {
                let mut y = self.around(value);
                (y.low, y.high) = (y.low - &width, y.high + &width);
                Enclosed(y)
            }),
        )
    }

    pub(super) fn arctangent(&mut self, x: &Quantity) -> Evaluated {
        self.rising(&self.enclose(x)?, FBig::atan)
    }

    /// arcsin x = 2 arctan(x/(1 + √(1 − x²))), which refuses what may be outside its domain.
    pub(super) fn arcsine(&mut self, x: &Quantity) -> Evaluated {
        let ([one, two], square) = ([1, 2].map(Quantity::whole), self.multiply(x, x)?);
        let rest = self.subtract(&one, &square)?;
        let cosine = self.root(&rest, &two)?;
        let below = self.add(&one, &cosine)?;
        let slope = self.divide(x, &below)?;
        let half = self.arctangent(&slope)?;
        self.multiply(&half, &two)
    }

    /// A function that rises is enclosed by its values at the two ends.
    fn rising(&mut self, x: &Interval, function: fn(&FBig) -> FBig) -> Evaluated {
        self.spend(self.bits / 2, self.bits)?;
        self.spend(4, length(x))?;
        let [low, high] = [&x.low, &x.high].map(|end| self.around(function(&self.float(end))));
        let high = high.high;
        Ok(Enclosed(Interval { high, ..low }))
    }

    fn precision(&self) -> usize {
        self.bits as usize + 64
    }

    /// An end of an interval, exactly.
    fn float(&self, units: &BigInt) -> FBig {
        let significand = IBig::from_le_bytes(&units.to_signed_bytes_le());
        let float = FBig::from_parts(significand, -(self.bits as isize));
        let precision = self.precision().max(units.bits() as usize);
        float.with_precision(precision).value()
    }

    /// Holds any number that rounds to `value`, with some sixty binary digits to spare.
    fn around(&self, value: FBig) -> Interval {
        let units = (value << self.bits as isize).to_int().value();
        let units = BigInt::from_signed_bytes_le(&units.to_le_bytes());
        let doubt = (units.abs() >> self.bits) + 2;
        Interval {
            low: &units - &doubt,
            high: units + doubt,
            bits: self.bits,
        }
    }
}
