//! Floating point that carries a bound: a centre on the real line, and a radius.
//!
//! While a function is analytic, the radius bounds it for complex arguments too. That is what lets
//! `quadrature` bound its error between samples. Otherwise it bounds the real values alone.

use std::f64::consts::FRAC_PI_2;

use crate::maths::latex::{Function, Operation};

/// How a value depends on the variable that ranges over a disc, from the tamest up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Fixed,
    Analytic,
    /// An integral whose own integrand is rough.
    Averaged,
    /// It may have a corner, a step or a pole.
    Rough,
}

/// The centre is NaN where there is certainly no value, and the radius infinite if none is known.
#[derive(Clone, Copy, Debug)]
pub(super) struct Disc {
    pub centre: f64,
    pub radius: f64,
    pub shape: Shape,
}

impl Disc {
    pub(super) const fn fixed(centre: f64, radius: f64) -> Self {
        let shape = Shape::Fixed;
        Self {
            centre,
            radius,
            shape,
        }
    }

    pub(super) fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    pub(super) fn size(self) -> f64 {
        self.centre.abs() + self.radius
    }

    /// The result of an operation on `self`, with room for its rounding.
    fn becomes(self, centre: f64, radius: f64) -> Self {
        let radius = radius + f64::EPSILON * (centre.abs() + 4.0 * radius);
        match (self.centre.is_nan(), radius.is_finite()) {
            (true, _) => self,
            (_, true) => Self::fixed(centre, radius).shaped(self.shape),
            (_, false) => Self::fixed(0.0, f64::INFINITY).shaped(self.shape),
        }
    }

    /// The result of an operation on `self` that is not analytic there, from its range.
    fn breaks(self, low: f64, high: f64) -> Self {
        let range = self.becomes(f64::midpoint(low, high), (high - low) / 2.0);
        match self.shape {
            Shape::Fixed => range,
            _ => range.shaped(Shape::Rough),
        }
    }

    /// One value or the other, as the variable ranges.
    pub(super) fn either(self, other: Self) -> Self {
        let low = (self.centre - self.radius).min(other.centre - other.radius);
        let high = (self.centre + self.radius).max(other.centre + other.radius);
        self.breaks(low, high)
    }

    fn unbounded(self) -> Self {
        self.breaks(f64::NEG_INFINITY, f64::INFINITY)
    }

    pub(super) fn operate(self, operation: Operation, b: Self) -> Self {
        if self.centre.is_nan() || b.centre.is_nan() {
            return UNDEFINED;
        }
        let a = self.shaped(self.shape.max(b.shape));
        let (c, r, d, s) = (a.centre, a.radius, b.centre, b.radius);
        match operation {
            Operation::Add => a.becomes(c + d, r + s),
            Operation::Subtract => a.becomes(c - d, r + s),
            Operation::Multiply => a.becomes(c * d, c.abs() * s + d.abs() * r + r * s),
            Operation::Divide if s < d.abs() => {
                a.becomes(c / d, (r + s * (c / d).abs()) / (d.abs() - s))
            }
            Operation::Divide | Operation::Choose => a.unbounded(),
            Operation::Gcd | Operation::Lcm | Operation::Remainder => a.unbounded(),
            Operation::Power => self.power(b),
            Operation::Root => {
                let exponent = Self::fixed(1.0, 0.0).operate(Operation::Divide, b);
                let root = |x: Self| x.power(exponent);
                match s == 0.0 && d % 2.0 == 1.0 {
                    true if c < -r => root(self.negated()).negated(),
                    true if c <= r => {
                        let most = root(self.apply(Function::Absolute)).size();
                        a.breaks(-most, most)
                    }
                    _ => root(self),
                }
            }
            Operation::Logarithm => {
                let [top, bottom] = [self, b].map(|x| x.apply(Function::Ln));
                top.operate(Operation::Divide, bottom)
            }
            Operation::Min if c + r < d - s => self,
            Operation::Min if d + s < c - r => b,
            Operation::Min => a.breaks((c - r).min(d - s), (c + r).min(d + s)),
            Operation::Max => (self.negated().operate(Operation::Min, b.negated())).negated(),
        }
    }

    fn negated(self) -> Self {
        let centre = -self.centre;
        Self { centre, ..self }
    }

    fn power(self, exponent: Self) -> Self {
        let (c, r, p) = (self.centre, self.radius, exponent.centre);
        if exponent.radius == 0.0 && p.fract() == 0.0 {
            if p < 0.0 {
                let one = Self::fixed(1.0, 0.0);
                return one.operate(Operation::Divide, self.power(exponent.negated()));
            }
            // (|c| + r)ᵖ − |c|ᵖ, in a form that does not cancel.
            let share = -libm::expm1(-p * libm::log1p(r / c.abs()));
            let radius = libm::pow(self.size(), p) * if share.is_nan() { 0.0 } else { share };
            return self.becomes(libm::pow(c, p), radius);
        }
        let both = self.shaped(self.shape.max(exponent.shape));
        if c.abs() <= r && p > exponent.radius {
            let [low, high] = [-1.0, 1.0].map(|side| libm::pow(c + r, p + side * exponent.radius));
            return both.breaks(0.0, low.max(high));
        }
        let logarithm = self.apply(Function::Ln);
        (logarithm.operate(Operation::Multiply, exponent)).apply(Function::Exp)
    }

    pub(super) fn apply(self, function: Function) -> Self {
        let (c, r) = (self.centre, self.radius);
        let rising = |f: fn(f64) -> f64| self.breaks(f(c - r), f(c + r));
        let step = |f: fn(f64) -> f64| match f(c - r) == f(c + r) {
            true => Self::fixed(f(c), 0.0),
            false => rising(f),
        };
        match function {
            Function::Negate => self.negated(),
            Function::Absolute => self.operate(Operation::Max, self.negated()),
            Function::Floor => step(f64::floor),
            Function::Ceiling => step(f64::ceil),
            Function::Factorial => self.unbounded(),
            Function::Degrees => self.operate(Operation::Multiply, DEGREE),
            Function::Exp => self.becomes(libm::exp(c), -libm::exp(c + r) * libm::expm1(-r)),
            Function::Ln if r < c => self.becomes(libm::log(c), -libm::log1p(-r / c)),
            Function::Ln if c + r < 0.0 => UNDEFINED,
            Function::Ln => self.unbounded(),
            Function::Sin | Function::Cos if self.shape == Shape::Rough && r > 1.0 => {
                self.breaks(-1.0, 1.0)
            }
            Function::Sin => self.becomes(libm::sin(c), libm::expm1(r)),
            Function::Cos => self.becomes(libm::cos(c), libm::expm1(r)),
            Function::Tan => {
                (self.apply(Function::Sin)).operate(Operation::Divide, self.apply(Function::Cos))
            }
            Function::Arcsin if self.size() < 1.0 => {
                self.becomes(libm::asin(c), r / (1.0 - self.size().powi(2)).sqrt())
            }
            Function::Arcsin if c.abs() - r > 1.0 => UNDEFINED,
            Function::Arcsin => rising(|x| libm::asin(x.clamp(-1.0, 1.0))),
            Function::Arccos => Self::fixed(FRAC_PI_2, f64::EPSILON)
                .operate(Operation::Subtract, self.apply(Function::Arcsin)),
            // The poles of its slope are at ±i.
            Function::Arctan if r < c.hypot(1.0) => {
                self.becomes(libm::atan(c), r / (c.hypot(1.0) - r).powi(2))
            }
            Function::Arctan => rising(libm::atan),
        }
    }
}

const DEGREE: Disc = Disc::fixed(FRAC_PI_2 / 90.0, f64::EPSILON / 90.0);
const UNDEFINED: Disc = Disc::fixed(f64::NAN, 0.0);

#[cfg(test)]
mod tests {
    use super::{Disc, Function::*, Operation::*, Shape};

    /// Discs on both sides of zero, each with some of its real points.
    fn discs() -> impl Iterator<Item = (Disc, f64)> + Clone {
        let centres = [-3.0, -0.9, -0.1, 0.0, 0.25, 1.0, 2.0, 7.5].into_iter();
        let discs = centres.flat_map(|c| [0.0, 0.01, 0.25, 2.0].map(|r| Disc::fixed(c, r)));
        let discs = discs.map(|disc| disc.shaped(Shape::Analytic));
        discs.flat_map(|it| [-0.999, -0.3, 0.5, 0.999].map(|t| (it, it.centre + t * it.radius)))
    }

    fn holds(disc: Disc, y: f64) -> bool {
        !y.is_finite() || (y - disc.centre).abs() <= disc.radius + 4.0 * f64::EPSILON * y.abs()
    }

    #[test]
    fn a_disc_holds_every_value_that_its_points_give() {
        for (disc, x) in discs() {
            for (function, y) in [
                (Absolute, x.abs()),
                (Floor, x.floor()),
                (Ceiling, x.ceil()),
                (Exp, x.exp()),
                (Ln, x.ln()),
                (Sin, x.sin()),
                (Cos, x.cos()),
                (Tan, x.tan()),
                (Arcsin, x.asin()),
                (Arccos, x.acos()),
                (Arctan, x.atan()),
            ] {
                assert!(holds(disc.apply(function), y), "{function:?} {disc:?}");
            }
            for (other, z) in discs() {
                for (operation, y) in [
                    (Subtract, x - z),
                    (Multiply, x * z),
                    (Divide, x / z),
                    (
                        Power,
                        if x > 0.0 || other.radius == 0.0 {
                            x.powf(z)
                        } else {
                            f64::NAN
                        },
                    ),
                    (Max, x.max(z)),
                ] {
                    let result = disc.operate(operation, other);
                    assert!(holds(result, y), "{disc:?} {operation:?} {other:?}");
                }
            }
        }
    }
}
