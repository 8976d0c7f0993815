//! Sums and products. An infinite sum is added up until a long run of terms adds nothing.

use std::ops::RangeInclusive;

use num_traits::ToPrimitive;
use recount::exact::interval::Interval;
use recount::exact::{Rational, Surd};

use super::evaluate::{Source, Walk};
use super::failure::{Evaluated, Failure};
use super::quantity::Quantity;
use crate::maths::latex::{Function, Operation, Over, Tree};

/// The most terms in a finite sum or product.
const MOST_TERMS: i64 = 100_000;

/// An infinite sum is taken in runs. The first has so many terms, and each later one as many as
/// all before it.
const FIRST_RUN: i64 = 16;
const LONGEST_RUN: i64 = 8192;
/// A run adds nothing if the sizes of its terms are this share of the sizes of all so far.
const NEGLIGIBLE: f64 = 1e-16;
/// Once a sum seems to have settled, a term is tried that is so many times further out.
const FAR: i64 = 16;

impl Walk<'_> {
    pub(super) fn series(&mut self, over: &Over) -> Evaluated {
        if matches!(over.to, Tree::Infinity { .. }) {
            return self.infinite_sum(over);
        }
        let (operation, start) = over.operator.fold();
        let mut total = Quantity::whole(start);
        for index in self.indices(over)? {
            let term = self.term(over, index)?;
            total = self.operate(total, operation, term)?;
        }
        Ok(total)
    }

    /// What a finite sum or product runs over.
    pub(super) fn indices(&mut self, over: &Over) -> Evaluated<RangeInclusive<i64>> {
        let from = self.index(&over.from)?;
        let to = self.index(&over.to)?;
        if to - from >= MOST_TERMS {
            let why = format!("a sum or a product may have at most {MOST_TERMS} terms");
            return Err(Failure::Limit(why));
        }
        Ok(from..=to)
    }

    fn index(&mut self, limit: &Tree) -> Evaluated<i64> {
        let limit = self.value(limit)?;
        self.calculator.enclose(&limit)?;
        let limit = limit.as_whole().and_then(ToPrimitive::to_i64);
        let limit = limit.filter(|limit| limit.unsigned_abs() < 1 << 60);
        limit.ok_or("the limits of a sum or a product must be small whole numbers".into())
    }

    fn term(&mut self, over: &Over, index: i64) -> Evaluated {
        let index = Quantity::whole(index);
        self.binding(&over.variable, index, |walk| walk.value(&over.body))
    }

    fn infinite_sum(&mut self, over: &Over) -> Evaluated {
        if has_corner(&over.body, &over.variable) {
            let why = "the term of an infinite sum may have no step, corner or `cases`";
            return Err(Failure::Limit(why.into()));
        }
        let was_rounding = std::mem::replace(&mut self.calculator.is_rounding, true);
        let sum = self.sum_until_settled(over);
        self.calculator.is_rounding = was_rounding;
        sum
    }

    fn sum_until_settled(&mut self, over: &Over) -> Evaluated {
        let from = self.index(&over.from)?;
        let mut total = self.calculator.enclose(&Quantity::whole(0))?;
        let mut sizes = 0.0;
        let mut taken = 0;
        let mut least = 2 * FIRST_RUN;
        while taken <= LONGEST_RUN {
            let mut run = Vec::new();
            for index in taken..(2 * taken).max(FIRST_RUN) {
                let term = self.term(over, from + index)?;
                self.calculator.spend_on(&term, &term)?;
                total = total.plus(&self.calculator.enclose(&term)?);
                run.push(size(&term));
            }
            taken += run.len() as i64;
            let added: f64 = run.iter().sum();
            sizes += added;
            if taken < least || added > NEGLIGIBLE * sizes || !sizes.is_normal() {
                continue;
            }
            // A part that falls slowly, or has yet to rise, may not show beside one that is fast.
            let latest = run[run.len() * 7 / 8..].iter().copied().fold(0.0, f64::max);
            let most = latest / (FAR * FAR) as f64 + NEGLIGIBLE.powi(3) * sizes;
            match self.term(over, from + FAR * taken) {
                Ok(far) if size(&far) > most => least = FAR * taken,
                _ => return self.with_tail(total, added, sizes),
            }
        }
        Err(Failure::Limit(
            "an infinite sum does not settle quickly".into(),
        ))
    }

    /// The terms that are left are taken to be no more than the last run.
    fn with_tail(&mut self, total: Interval, last_run: f64, sizes: f64) -> Evaluated {
        self.source = Source::Float;
        self.scale = self.scale.max(sizes);
        self.is_unbounded = true;
        let tail = Surd::from(Rational::from_float(last_run).unwrap_or_default());
        let tail = Interval::new(&-&tail, &tail, self.calculator.bits);
        Ok(Quantity::Enclosed(total.plus(&tail)))
    }
}

fn size(term: &Quantity) -> f64 {
    term.to_f64().abs()
}

/// Whether a tree may change its manner at some value of a variable, however far out.
pub(super) fn has_corner(tree: &Tree, variable: &str) -> bool {
    use Function::{Absolute, Ceiling, Floor};
    use Operation::{Gcd, Lcm, Max, Min, Remainder};
    let is_rough = match tree {
        Tree::Apply(Absolute | Floor | Ceiling, _) | Tree::Cases(_) => true,
        Tree::Chain(_, steps) => {
            let mut operations = steps.iter().map(|(operation, _)| operation);
            operations.any(|operation| matches!(operation, Min | Max | Gcd | Lcm | Remainder))
        }
        // What an inner sum runs over may depend on the variable.
        Tree::Over(over) => has_corner(&over.body, &over.variable),
        _ => false,
    };
    let mut children = tree.children().into_iter();
    is_rough && tree.mentions(&|name| name == variable)
        || children.any(|child| has_corner(child, variable))
}
