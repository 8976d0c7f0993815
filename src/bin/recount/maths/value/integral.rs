//! Definite integrals: exact if the integrand is a polynomial, and otherwise by `quadrature`.

use recount::exact::interval::Interval;
use recount::exact::{Polynomial, Rational, Surd};

use super::disc::Disc;
use super::evaluate::{Source, Walk};
use super::failure::{Evaluated, Failure};
use super::quadrature::{Integral, Integrand, UNSETTLED, area};
use super::quantity::Quantity;
use super::series::has_corner;
use crate::maths::latex::{Case, Function, LetterRole, Operation, Operator, Over, Tree};

const NOT_POLYNOMIAL: &str = "in an identity of polynomials, an integrand must be a polynomial";

impl Walk<'_> {
    pub(super) fn integral(&mut self, over: &Over) -> Evaluated {
        if !is_infinite(over) {
            match self.exactly(over) {
                Err(Failure::NotPolynomial(_)) => {}
                exact => return exact,
            }
        }
        let integral = self.prepare_integral(over, &[])?;
        let area = area(&integral, self.calculator)?;
        self.source = Source::Float;
        self.scale = self.scale.max(area.size);
        self.is_unbounded |= area.is_unbounded;
        let end = |x| Rational::from_float(x).map(Surd::from).ok_or(UNSETTLED);
        let low = end(area.value.centre - area.value.radius)?;
        let high = end(area.value.centre + area.value.radius)?;
        Ok(Quantity::Enclosed(Interval::new(
            &low,
            &high,
            self.calculator.bits,
        )))
    }

    /// A name for the variable of an integral. No letter is spelt so, and no outer variable.
    fn fresh_name(&self) -> String {
        format!("#{}", self.bound.len())
    }

    fn exactly(&mut self, over: &Over) -> Evaluated {
        let limits = [self.value(&over.from)?, self.value(&over.to)?];
        let fresh = self.fresh_name();
        let variable = Quantity::variable(&fresh);
        let integrand = self.binding(&over.variable, variable, |walk| walk.value(&over.body))?;
        let (top, bottom) = integrand.polynomials()?;
        if bottom.coefficients(&fresh).len() > 1 {
            return Err(Failure::NotPolynomial(NOT_POLYNOMIAL));
        }
        let mut ends = [0, 0].map(Quantity::whole);
        for (power, coefficient) in top.coefficients(&fresh).into_iter().enumerate().rev() {
            let term = Quantity::quotient(coefficient / (power as i64 + 1), bottom.clone())?;
            for (end, limit) in ends.iter_mut().zip(&limits) {
                let sum = self.calculator.add(end, &term)?;
                *end = self.calculator.multiply(&sum, limit)?;
            }
        }
        self.calculator.subtract(&ends[1], &ends[0])
    }

    /// `open` names the variables of the integrals around this one.
    fn prepare_integral(&mut self, over: &Over, open: &[&str]) -> Evaluated<Integral> {
        if is_infinite(over) && has_corner(&over.body, &over.variable) {
            let why = "an integrand over an infinite range may have no step, corner or `cases`";
            return Err(Failure::Limit(why.into()));
        }
        let fresh = self.fresh_name();
        let all_open = [open, &[&*fresh]].concat();
        let variable = Quantity::variable(&fresh);
        Ok(Integral {
            from: self.prepare(&over.from, open)?,
            to: self.prepare(&over.to, open)?,
            of: self.binding(&over.variable, variable, |walk| {
                walk.prepare(&over.body, &all_open)
            })?,
        })
    }

    /// Works out once whatever does not depend on the integrals' variables.
    fn prepare(&mut self, tree: &Tree, open: &[&str]) -> Evaluated<Integrand> {
        self.calculator.spend(1, 0)?;
        let varies = tree.mentions(&|name| match self.bound_value(name) {
            Some(quantity) => matches!(quantity, Quantity::Quotient(..)),
            None => matches!(self.scope.meanings.role(name), LetterRole::Function(_)),
        });
        Ok(match tree {
            Tree::Infinity { is_negative: true } => Integrand::Infinity(-1.0),
            Tree::Infinity { is_negative: false } => Integrand::Infinity(1.0),
            _ if !varies => self.prepare_value(tree, open)?,
            Tree::Chain(first, steps) if steps.iter().all(|(operation, _)| !operation.counts()) => {
                let first = self.prepare(first, open)?;
                let mut prepared = Vec::new();
                for (operation, operand) in steps {
                    prepared.push((*operation, self.prepare(operand, open)?));
                }
                Integrand::Chain(first.into(), prepared)
            }
            Tree::Apply(function, inner) if *function != Function::Factorial => {
                Integrand::Apply(*function, self.prepare(inner, open)?.into())
            }
            Tree::Over(over) if over.operator == Operator::Integral => {
                Integrand::Integral(self.prepare_integral(over, open)?.into())
            }
            Tree::Over(over) => self.prepare_series(over, open)?,
            Tree::Derivative { variable, of } => {
                self.with_slope(variable, of, |walk, slope| walk.prepare(slope, open))?
            }
            Tree::At {
                variable,
                value,
                of,
            } => {
                let value = self.value(value)?;
                self.binding(variable, value, |walk| walk.prepare(of, open))?
            }
            Tree::Cases(cases) => self.prepare_cases(cases, open)?,
            _ => self.prepare_value(tree, open)?,
        })
    }

    fn prepare_series(&mut self, over: &Over, open: &[&str]) -> Evaluated<Integrand> {
        if is_infinite(over) {
            return Err(Failure::Limit(
                "an infinite sum cannot be integrated".into(),
            ));
        }
        let (operation, start) = over.operator.fold();
        let mut steps = Vec::new();
        for index in self.indices(over)? {
            let index = Quantity::whole(index);
            let term = self.binding(&over.variable, index, |walk| walk.prepare(&over.body, open));
            steps.push((operation, term?));
        }
        let start = self.constant(&Quantity::whole(start))?;
        Ok(Integrand::Chain(start.into(), steps))
    }

    fn prepare_cases(&mut self, cases: &[Case], open: &[&str]) -> Evaluated<Integrand> {
        let mut rows = Vec::new();
        for case in cases {
            // Each row counts for as much of the integral as it covers.
            case.is_taken.set(true);
            let mut conditions = Vec::new();
            for (gap, sign) in &case.conditions {
                conditions.push((self.prepare(gap, open)?, *sign));
            }
            rows.push((self.prepare(&case.value, open)?, conditions));
        }
        Ok(Integrand::Cases(rows))
    }

    /// A tree that is a number, or a quotient of polynomials in the integrals' variables.
    fn prepare_value(&mut self, tree: &Tree, open: &[&str]) -> Evaluated<Integrand> {
        let (top, bottom) = match self.value(tree)? {
            Quantity::Quotient(top, bottom) => (top, bottom),
            number => return self.constant(&number),
        };
        let depth = open.iter().position(|it| top == Polynomial::variable(it));
        if let Some(depth) = depth.filter(|_| bottom == 1.into()) {
            return Ok(Integrand::Variable(depth));
        }
        let divisor = (Operation::Divide, self.expand(&bottom, open)?);
        Ok(Integrand::Chain(
            self.expand(&top, open)?.into(),
            vec![divisor],
        ))
    }

    fn expand(&self, polynomial: &Polynomial, open: &[&str]) -> Evaluated<Integrand> {
        let mut terms = Vec::new();
        for (factors, coefficient) in polynomial.terms() {
            let factors = factors.iter().map(|name| {
                let depth = open.iter().position(|it| **it == **name)?;
                Some((Operation::Multiply, Integrand::Variable(depth)))
            });
            let factors = factors.collect::<Option<_>>();
            let factors = factors.ok_or(Failure::NotPolynomial(NOT_POLYNOMIAL))?;
            let coefficient = self.constant(&Quantity::Exact(coefficient.clone()))?;
            terms.push((
                Operation::Add,
                Integrand::Chain(coefficient.into(), factors),
            ));
        }
        let zero = self.constant(&Quantity::whole(0))?;
        Ok(Integrand::Chain(zero.into(), terms))
    }

    fn constant(&self, number: &Quantity) -> Evaluated<Integrand> {
        let centre = number.to_f64();
        let near =
            Rational::from_float(centre).ok_or("an integrand has a number that is too large")?;
        let radius = match number {
            Quantity::Exact(x) => (x - &Surd::from(near)).to_f64().abs(),
            _ => {
                let ends = self.calculator.enclose(number)?.bracket();
                Surd::from(ends.high() - ends.low()).to_f64() + f64::EPSILON * centre.abs()
            }
        };
        Ok(Integrand::Constant(Disc::fixed(centre, radius)))
    }
}

fn is_infinite(over: &Over) -> bool {
    let limits = [&over.from, &over.to];
    limits
        .iter()
        .any(|limit| matches!(limit, Tree::Infinity { .. }))
}
