//! Integrates in floating point, with a bound on the error, by Petras's method.
//!
//! A stretch on which the integrand is analytic takes the Clenshaw–Curtis rule, whose error is
//! bounded by the integrand's size on a disc around it (Trefethen, *Approximation Theory and
//! Approximation Practice*, theorem 19.3). Any other is halved until its range bounds it well
//! enough. The crates for quadrature only compare samples, and so can miss a narrow peak.

use std::collections::VecDeque;
use std::f64::consts::PI;
use std::sync::LazyLock;

use super::disc::{Disc, Shape};
use super::failure::{Evaluated, Failure};
use super::quantity::Calculator;
use crate::maths::latex::{Function, Operation, Sign};

/// The error allowed to a stretch and to the whole, as shares of the area under the integrand's size.
const TOLERANCES: [f64; 2] = [1e-14, 4e-11];
/// Smaller floats soon lose their digits.
const LEAST_SIZE: f64 = 1e-280;
const MOST_STRETCHES: usize = 5000;
/// The rule has so many gaps between its samples.
const GAPS: usize = 32;
/// Its error on [−1, 1], if the integrand moves by at most 1 within 2 of the middle:
/// 64/15 × ρ^(1 − GAPS)/(ρ² − 1), where ρ = 2 + √3.
const RULE_ERROR: f64 = 6.2e-19;
/// An inner integral is bounded by its integrand's range on so many cells.
const CELLS: u32 = 16;

pub(super) const UNSETTLED: &str = "an integral does not settle to ten digits";
const INFINITE: &str = "an integrand is infinite or has no value between its limits";

/// An infinite range is taken in stretches that double, until so many in a row add nothing.
const QUIET_STRETCHES: usize = 3;
/// Then one sample is taken that is so many times further out.
const FAR: f64 = 16.0;
const MOST_DOUBLINGS: usize = 120;
/// An inner integrand that is too small for a float is followed for only so many.
const EMPTY_DOUBLINGS: usize = 16;

/// A formula in which only the integrals' variables are left.
pub(super) enum Integrand {
    Constant(Disc),
    /// Of the integral at this depth.
    Variable(usize),
    Chain(Box<Self>, Vec<(Operation, Self)>),
    Apply(Function, Box<Self>),
    Integral(Box<Integral>),
    /// Each value, with how some differences must stand to zero for it to apply.
    Cases(Vec<(Self, Vec<(Self, Sign)>)>),
    /// A limit, with its sign.
    Infinity(f64),
}

pub(super) struct Integral {
    pub from: Integrand,
    pub to: Integrand,
    pub of: Integrand,
}

pub(super) struct Quadrature {
    pub value: Disc,
    /// The area under the integrand's size.
    pub size: f64,
    /// Whether a part of the error is estimated from samples.
    pub is_unbounded: bool,
}

pub(super) fn area(integral: &Integral, calculator: &mut Calculator) -> Evaluated<Quadrature> {
    let mut sampler = Sampler {
        calculator,
        variables: Vec::new(),
        steps: 0,
        is_unbounded: false,
    };
    let (value, size) = sampler.integral(integral)?;
    // With no size, every sample may have been too small for a float.
    let from = sampler.value(&integral.from)?.centre;
    let is_empty = from == sampler.value(&integral.to)?.centre;
    if value.radius > TOLERANCES[1] * size || size == 0.0 && !is_empty {
        return Err(Failure::Limit(UNSETTLED.into()));
    }
    let is_unbounded = sampler.is_unbounded;
    Ok(Quadrature {
        value,
        size,
        is_unbounded,
    })
}

struct Sampler<'a> {
    calculator: &'a mut Calculator,
    variables: Vec<Disc>,
    steps: u64,
    is_unbounded: bool,
}

impl Sampler<'_> {
    /// An integral, and the area under its integrand's size.
    fn integral(&mut self, integral: &Integral) -> Evaluated<(Disc, f64)> {
        let limits = [self.value(&integral.from)?, self.value(&integral.to)?];
        let finite = limits.into_iter().find(|limit| limit.centre.is_finite());
        let f = &integral.of;
        if limits.iter().all(|limit| limit.centre.is_finite()) {
            return self.between(limits, f, 0.0);
        }
        let start = finite.unwrap_or(Disc::fixed(0.0, 0.0));
        let mut total = Disc::fixed(0.0, 0.0);
        let mut sizes = 0.0;
        for (limit, operation) in limits
            .into_iter()
            .zip([Operation::Subtract, Operation::Add])
        {
            if limit.centre.is_infinite() {
                let (half, size) = self.outwards(start, limit.centre.signum(), f)?;
                total = total.operate(operation, half);
                sizes += size;
            }
        }
        Ok((total, sizes))
    }

    /// From a number to an infinity. The tail is taken to be no more than the last stretch.
    fn outwards(&mut self, start: Disc, direction: f64, f: &Integrand) -> Evaluated<(Disc, f64)> {
        self.is_unbounded = true;
        let mut total = Disc::fixed(0.0, 0.0);
        let mut sizes = 0.0;
        let mut from = start;
        let mut last = f64::INFINITY;
        let mut quiet = 0;
        for doublings in 0..MOST_DOUBLINGS {
            let reach = direction * 2_f64.powi(doublings as i32);
            let mut to = start.operate(Operation::Add, Disc::fixed(reach, 0.0));
            if start.shape == Shape::Fixed {
                to.radius = 0.0;
            }
            let (stretch, size) = self.between([from, to], f, sizes)?;
            if stretch.radius.is_infinite() {
                return Ok((stretch, sizes));
            }
            total = total.operate(Operation::Add, stretch);
            sizes += size;
            let most = size.max(stretch.size());
            let adds_nothing = most < 10.0 * TOLERANCES[0] * sizes && size <= 0.8 * last
                || most < LEAST_SIZE && doublings > EMPTY_DOUBLINGS;
            quiet = if adds_nothing { quiet + 1 } else { 0 };
            if quiet >= QUIET_STRETCHES && !self.revives(start, reach, f) {
                total.radius += 4.0 * most;
                return Ok((total.shaped(total.shape.min(Shape::Averaged)), sizes));
            }
            last = most;
            from = to;
        }
        Err(Failure::Limit(UNSETTLED.into()))
    }

    /// Whether the integrand falls too slowly after all. A small part that does so may not show
    /// until the rest has gone.
    fn revives(&mut self, start: Disc, reach: f64, f: &Integrand) -> bool {
        let [near, far] = [reach, FAR * reach]
            .map(|reach| self.at(f, start.operate(Operation::Add, Disc::fixed(reach, 0.0))));
        match (near, far) {
            (Ok(near), Ok(far)) => 2.0 * FAR * (far.centre.abs() - far.radius) > near.size(),
            _ => false,
        }
    }

    /// Between two numbers. `sizes` is the area so far, beside which an error may be negligible.
    fn between(&mut self, limits: [Disc; 2], f: &Integrand, sizes: f64) -> Evaluated<(Disc, f64)> {
        if self.variables.iter().all(|x| x.shape == Shape::Fixed) {
            return self.by_halving(limits, f, sizes.max(LEAST_SIZE));
        }
        let range = self.by_cells(limits, f)?;
        Ok((range, range.size()))
    }

    fn by_halving(
        &mut self,
        limits: [Disc; 2],
        f: &Integrand,
        mut largest: f64,
    ) -> Evaluated<(Disc, f64)> {
        let ends = limits.map(|limit| limit.centre);
        let mut total = Disc::fixed(0.0, 0.0);
        let mut sizes = 0.0;
        for limit in limits.into_iter().filter(|limit| limit.radius > 0.0) {
            total.radius += limit.radius * self.bound(f, limit)?.size();
        }
        let mut pending = VecDeque::from([ends]);
        for _ in 0..MOST_STRETCHES {
            let Some([from, to]) = pending.pop_front() else {
                return Ok((total, sizes));
            };
            let (middle, half) = (f64::midpoint(from, to), (to - from) / 2.0);
            let width = 2.0 * half.abs();
            let range = self.bound(f, Disc::fixed(middle, width))?;
            let (mut value, mut size) = (2.0 * half * range.centre, 0.0);
            // What halving can lessen, and what it cannot.
            let (mut error, mut rounding) = (width * range.radius, 0.0);
            if range.shape != Shape::Rough && error.is_finite() && error > TOLERANCES[0] * largest {
                let [fine, coarse, unsigned, doubt] = self.rule(f, middle, half)?;
                (value, size, rounding) = (fine, unsigned, doubt);
                error = match range.shape {
                    // Nothing bounds the error here, so two spacings must agree, and no peak stand out.
                    Shape::Averaged if error < 8.0 * largest.max(size) => {
                        self.is_unbounded = true;
                        ((fine - coarse).abs() - doubt).max(0.0)
                    }
                    Shape::Averaged => error,
                    _ => error * RULE_ERROR,
                };
            } else if range.radius < range.centre.abs() {
                size = width * (range.centre.abs() - range.radius);
            }
            largest = largest.max(size);
            // Only a pole at zero is followed further than the limits' own precision.
            let scale = if error.is_finite() {
                ends[1] - ends[0]
            } else {
                1e-180
            };
            let is_shortest = width <= 8.0 * f64::EPSILON * middle.abs().max(scale.abs());
            if error > rounding.max(TOLERANCES[0] * largest) && !is_shortest {
                pending.extend([[from, middle], [middle, to]]);
                continue;
            }
            if error.is_infinite() {
                // Such as ln x at 0. What is left beside the limit is judged by one sample.
                let is_at_limit = ends.iter().any(|end| (end - middle).abs() <= 2.0 * width);
                is_at_limit.then_some(()).ok_or(INFINITE)?;
                self.is_unbounded = true;
                error = 8.0 * width * self.at(f, Disc::fixed(middle, 0.0))?.size();
            }
            total = total.operate(Operation::Add, Disc::fixed(value, error + rounding));
            sizes += size;
        }
        Err(Failure::Limit(UNSETTLED.into()))
    }

    /// The rule, the rule on every other sample, the rule for the size, and the first one's rounding.
    fn rule(&mut self, f: &Integrand, middle: f64, half: f64) -> Evaluated<[f64; 4]> {
        static NODES: LazyLock<Vec<[f64; 3]>> = LazyLock::new(|| {
            let coarse = |k: usize| f64::from(k.is_multiple_of(2)) * weight(k / 2, GAPS / 2);
            let node = |k| {
                [
                    libm::cos(PI * k as f64 / GAPS as f64),
                    weight(k, GAPS),
                    coarse(k),
                ]
            };
            (0..=GAPS).map(node).collect()
        });
        let mut sums = [0.0; 4];
        for [place, fine, coarse] in NODES.iter().copied() {
            let rounding = f64::EPSILON * (middle.abs() + 2.0 * half.abs());
            let y = self.at(f, Disc::fixed(middle + half * place, rounding))?;
            sums[0] += half * fine * y.centre;
            sums[1] += half * coarse * y.centre;
            sums[2] += half.abs() * fine * y.centre.abs();
            sums[3] += half.abs() * fine * (y.radius + 16.0 * f64::EPSILON * y.centre.abs());
        }
        Ok(sums)
    }

    /// The integrand's range as its variable ranges over a disc.
    fn bound(&mut self, f: &Integrand, x: Disc) -> Evaluated<Disc> {
        self.at(f, x.shaped(Shape::Analytic))
    }

    fn at(&mut self, f: &Integrand, x: Disc) -> Evaluated<Disc> {
        self.variables.push(x);
        let y = self.value(f);
        self.variables.pop();
        y
    }

    fn value(&mut self, f: &Integrand) -> Evaluated<Disc> {
        self.steps += 1;
        if self.steps.is_multiple_of(32) {
            self.calculator.spend(1, 0)?;
        }
        let y = match f {
            Integrand::Constant(disc) => *disc,
            Integrand::Variable(depth) => self.variables[*depth],
            Integrand::Chain(first, steps) => {
                let mut total = self.value(first)?;
                for (operation, operand) in steps {
                    total = total.operate(*operation, self.value(operand)?);
                }
                total
            }
            Integrand::Apply(function, inner) => self.value(inner)?.apply(*function),
            Integrand::Integral(integral) => self.integral(integral)?.0,
            Integrand::Cases(rows) => self.cases(rows)?,
            Integrand::Infinity(sign) => Disc::fixed(sign * f64::INFINITY, 0.0),
        };
        (!y.centre.is_nan()).then_some(y).ok_or(INFINITE.into())
    }

    /// The range of all the rows that may apply. Where none may, it is wide enough to be halved.
    fn cases(&mut self, rows: &[(Integrand, Vec<(Integrand, Sign)>)]) -> Evaluated<Disc> {
        let mut shape = Shape::Fixed;
        let mut candidates: Option<Disc> = None;
        for (value, conditions) in rows {
            let mut may_apply = true;
            let mut must_apply = true;
            for (gap, sign) in conditions {
                let gap = self.value(gap)?;
                if gap.centre.abs() > gap.radius || gap.radius == 0.0 {
                    may_apply &= sign.allows((gap.centre + 0.0).total_cmp(&0.0));
                } else {
                    must_apply = false;
                    shape = shape.max(gap.shape);
                }
            }
            if may_apply {
                let value = self.value(value)?;
                let value = value.shaped(value.shape.max(shape));
                let range = candidates.map_or(value, |earlier| value.either(earlier));
                if must_apply {
                    return Ok(range);
                }
                candidates = Some(range);
            }
        }
        let range = candidates.ok_or(INFINITE)?;
        Ok(range.either(Disc::fixed(0.0, 2.0 * range.size() + 1.0)))
    }

    /// The range of an inner integral, while an outer one's variable ranges.
    fn by_cells(&mut self, [from, to]: [Disc; 2], f: &Integrand) -> Evaluated<Disc> {
        let length = to.operate(Operation::Subtract, from);
        let (cell, mut sum) = (1.0 / f64::from(CELLS), Disc::fixed(0.0, 0.0));
        for k in 0..CELLS {
            let share = Disc::fixed((f64::from(k) + 0.5) * cell, cell / 2.0);
            let x = from.operate(Operation::Add, length.operate(Operation::Multiply, share));
            sum = sum.operate(Operation::Add, self.at(f, x)?);
        }
        let mean = sum.operate(Operation::Multiply, Disc::fixed(cell, 0.0));
        let mean = mean.shaped(mean.shape.min(Shape::Averaged));
        Ok(mean.operate(Operation::Multiply, length))
    }
}

/// The weight of sample `k` in the rule with `n` gaps.
fn weight(k: usize, n: usize) -> f64 {
    let twice = |is_end: bool| if is_end { 1.0 } else { 2.0 };
    let wave = |j: usize| {
        twice(2 * j == n) * libm::cos(2.0 * PI * (j * k) as f64 / n as f64) / (4 * j * j - 1) as f64
    };
    twice(k == 0 || k == n) * (1.0 - (1..=n / 2).map(wave).sum::<f64>()) / n as f64
}
