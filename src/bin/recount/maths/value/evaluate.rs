//! Walks a formula's tree, to a number or a quotient of polynomials.

use recount::notebook::Value;

use super::failure::{Evaluated, Failure};
use super::quantity::{Calculator, Quantity};
use super::scope::Scope;
use crate::maths::latex::{Case, Function, Operation, Operator, Tree};

/// The least exact input that a result depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Exact,
    Bracket,
    Float,
}

pub(crate) struct Estimate {
    pub quantity: Quantity,
    pub source: Source,
    /// The size of the largest inexact term in it, which says how near to zero it can cancel.
    pub scale: f64,
    /// Whether a part of its error, such as an infinite tail, is estimated and not bounded.
    pub is_unbounded: bool,
}

pub(super) struct Walk<'a> {
    pub scope: &'a Scope<'a>,
    /// The variables of the sums and integrals that are open, with their values.
    pub bound: Vec<(String, Quantity)>,
    pub source: Source,
    pub scale: f64,
    pub is_unbounded: bool,
    pub calculator: &'a mut Calculator,
}

pub(crate) fn evaluate(
    tree: &Tree,
    scope: &Scope<'_>,
    calculator: &mut Calculator,
) -> Evaluated<Estimate> {
    estimate(scope, calculator, |walk| walk.value(tree))
}

/// A value that a cell computed.
pub(crate) fn evaluate_cell(
    value: &Value,
    scope: &Scope<'_>,
    calculator: &mut Calculator,
) -> Evaluated<Estimate> {
    estimate(scope, calculator, |walk| {
        walk.read(value, &[], "the cell's value")
    })
}

fn estimate(
    scope: &Scope<'_>,
    calculator: &mut Calculator,
    work: impl FnOnce(&mut Walk<'_>) -> Evaluated,
) -> Evaluated<Estimate> {
    let mut walk = Walk {
        scope,
        bound: Vec::new(),
        source: Source::Exact,
        scale: 0.0,
        is_unbounded: false,
        calculator,
    };
    Ok(Estimate {
        quantity: work(&mut walk)?,
        source: walk.source,
        scale: walk.scale,
        is_unbounded: walk.is_unbounded,
    })
}

impl Walk<'_> {
    pub(super) fn value(&mut self, tree: &Tree) -> Evaluated {
        match tree {
            Tree::Number(numeral) => Ok(Quantity::Exact(numeral.value.clone())),
            Tree::Letter(name) => self.letter(name),
            Tree::Call(call) => self.call(call),
            Tree::Chain(first, steps) => {
                let mut total = self.value(first)?;
                for (operation, operand) in steps {
                    let operand = self.value(operand)?;
                    total = self.operate(total, *operation, operand)?;
                }
                Ok(total)
            }
            Tree::Apply(function, inner) => {
                let before = self.source;
                let x = self.value(inner)?;
                // A whole number is held to every digit, whatever went into it.
                if matches!(function, Function::Floor | Function::Ceiling) {
                    self.source = before;
                }
                self.calculator.apply(*function, x)
            }
            Tree::Over(over) if over.operator == Operator::Integral => self.integral(over),
            Tree::Over(over) => self.series(over),
            Tree::Derivative { variable, of } => self.derivative(variable, of),
            Tree::At {
                variable,
                value,
                of,
            } => {
                let value = self.value(value)?;
                self.binding(variable, value, |walk| walk.value(of))
            }
            Tree::Cases(cases) => self.cases(cases),
            Tree::Infinity { .. } => Err(Failure::NoMeaning(r"`\infty` is no number".into())),
            Tree::List(_) => Err(Failure::NoMeaning("`,` is out of place".into())),
            Tree::Spelling(text) => Err(Failure::NoMeaning(format!("`{text}` is no number"))),
        }
    }

    /// Does something while a variable has this value.
    pub(super) fn binding<T>(
        &mut self,
        variable: &str,
        value: Quantity,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.bound.push((variable.to_owned(), value));
        let result = work(self);
        self.bound.pop();
        result
    }

    pub(super) fn bound_value(&self, name: &str) -> Option<&Quantity> {
        let found = self.bound.iter().rfind(|(variable, _)| variable == name);
        found.map(|(_, value)| value)
    }

    pub(super) fn operate(&mut self, a: Quantity, operation: Operation, b: Quantity) -> Evaluated {
        let may_cancel = matches!(operation, Operation::Add | Operation::Subtract);
        if may_cancel && self.source == Source::Float {
            self.scale = self.scale.max(b.to_f64().abs());
        }
        self.calculator.operate(a, operation, b)
    }

    fn cases(&mut self, cases: &[Case]) -> Evaluated {
        for case in cases {
            if self.applies(case)? {
                case.is_taken.set(true);
                return self.value(&case.value);
            }
        }
        Err(Failure::NoRow("no row of `cases` applies".into()))
    }

    /// A condition only picks a row, so it makes the result no less exact.
    fn applies(&mut self, case: &Case) -> Evaluated<bool> {
        let source = self.source;
        for (gap, sign) in &case.conditions {
            let gap = self.value(gap)?;
            self.source = source;
            self.calculator.enclose(&gap)?;
            let undecided = |_| Failure::from("a condition of `cases` is too close to be decided");
            if !sign.allows(self.calculator.sign(&gap).map_err(undecided)?.cmp(&0)) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
