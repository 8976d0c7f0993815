//! Derivatives, by differentiating the tree. The result is evaluated like any other.

use super::evaluate::Walk;
use super::failure::{Evaluated, Failure};
use super::quantity::Quantity;
use crate::maths::latex::Function::{self, Cos, Ln, Negate, Sin};
use crate::maths::latex::Operation::{self, Add, Divide, Multiply, Power, Root, Subtract};
use crate::maths::latex::{Call, Operator, Over, Tree};

/// Each level of a tree is a level of recursion, and the stack is finite.
const DEEPEST: usize = 160;

/// The derivative of a tree, or `None` if it is zero.
type Slope = Evaluated<Option<Tree>>;

impl Walk<'_> {
    pub(super) fn derivative(&mut self, variable: &str, of: &Tree) -> Evaluated {
        self.with_slope(variable, of, Self::value)
    }

    /// Does something with the tree of a derivative.
    pub(super) fn with_slope<T>(
        &mut self,
        variable: &str,
        of: &Tree,
        work: impl FnOnce(&mut Self, &Tree) -> Evaluated<T>,
    ) -> Evaluated<T> {
        let slope = self.slope(of, variable)?;
        // One input does not depend on another, so `\frac{dy}{dx}` would pass for zero.
        let is_unrelated = slope.is_none() && !matches!(of, Tree::Derivative { .. });
        if is_unrelated
            && !of.mentions(&|name| name == variable)
            && !self.scope.meanings.is_constant(of)
        {
            let why = format!("what is differentiated does not depend on `{variable}`");
            return Err(Failure::NoMeaning(why));
        }
        let slope = slope.unwrap_or(Tree::whole(0));
        let checked = |walk: &mut Self| {
            // The slope of ln x is 1/x, but not where ln x has no value.
            match walk.value(of) {
                Ok(_) => work(walk, &slope),
                Err(Failure::NotPolynomial(_)) if !may_diverge(of) => work(walk, &slope),
                Err(failure) => Err(failure),
            }
        };
        if self.bound_value(variable).is_some() || self.scope.meanings.knows(variable) {
            return checked(self);
        }
        self.binding(variable, Quantity::variable(variable), checked)
    }

    fn slope(&mut self, tree: &Tree, by: &str) -> Slope {
        let slope = match tree {
            Tree::Number(_) | Tree::Infinity { .. } => None,
            Tree::Letter(name) => (name == by).then(|| Tree::whole(1)),
            Tree::Call(call) => self.slope_of_call(call, by)?,
            Tree::Chain(first, steps) => self.slope_of_chain(first, steps, by)?,
            Tree::Apply(function, inner) => match self.slope(inner, by)? {
                Some(slope) => Some(slope.then(Multiply, outer_slope(*function, inner)?)),
                None => None,
            },
            Tree::Over(over) => self.slope_of_over(over, by)?,
            Tree::Derivative { variable, of } => match self.slope(of, variable)? {
                Some(inner) => self.slope(&inner, by)?,
                None => None,
            },
            Tree::At {
                variable,
                value,
                of,
            } => self.slope_at(variable, value, of, by)?,
            Tree::Cases(_) => self.constant_or(tree, by, "`cases`")?,
            Tree::List(_) | Tree::Spelling(_) => return Err(no_derivative("a list")),
        };
        if let Some(slope) = &slope {
            self.pay_for(slope, 0)?;
        }
        Ok(slope)
    }

    /// Each derivative can double a tree, so each of its nodes counts as work.
    fn pay_for(&mut self, tree: &Tree, depth: usize) -> Evaluated<()> {
        if depth > DEEPEST {
            return Err(Failure::Limit("a derivative is nested too deep".into()));
        }
        self.calculator.spend(1, 0)?;
        let mut children = tree.children().into_iter();
        children.try_for_each(|child| self.pay_for(child, depth + 1))
    }

    /// Refuses what has no derivative, unless it does not depend on the variable at all.
    fn constant_or(&mut self, tree: &Tree, by: &str, what: &str) -> Slope {
        for child in tree.children() {
            if self.slope(child, by)?.is_some() {
                return Err(no_derivative(what));
            }
        }
        Ok(None)
    }

    /// A parameter for which the call has no argument keeps its own letter.
    fn slope_of_call(&mut self, call: &Call, by: &str) -> Slope {
        let letter = self.function(&call.name)?;
        let mut terms = Vec::new();
        for parameter in letter.table.inputs().iter().chain(letter.table.variables()) {
            let own = Tree::Letter(parameter.clone());
            let argument = letter.argument(parameter, &call.arguments).unwrap_or(&own);
            if let Some(slope) = self.slope(argument, by)? {
                let mut partial = call.clone();
                partial.slopes.push(parameter.clone());
                terms.push(Tree::Call(partial).then(Multiply, slope));
            }
        }
        Ok(sum(terms))
    }

    /// A chain is applied step by step, and so is its derivative, which keeps the tree shallow.
    fn slope_of_chain(&mut self, first: &Tree, steps: &[(Operation, Tree)], by: &str) -> Slope {
        let mut slope = self.slope(first, by)?;
        for (index, (operation, b)) in steps.iter().enumerate() {
            let slope_of_b = self.slope(b, by)?;
            if slope.is_none() && slope_of_b.is_none() {
                continue;
            }
            if let Add | Subtract = operation {
                slope = extended(slope, *operation, slope_of_b);
                continue;
            }
            let a = first.clone().chain(steps[..index].to_vec());
            self.pay_for(&a, 0)?;
            if let Some(slope_of_a) = slope {
                slope = times_partial_in_a(slope_of_a, &a, *operation, b)?;
            }
            if let Some(slope_of_b) = slope_of_b {
                let term = partial_in_b(a, *operation, b)?.then(Multiply, slope_of_b);
                slope = extended(slope, Add, Some(term));
            }
        }
        Ok(slope)
    }

    fn slope_of_over(&mut self, over: &Over, by: &str) -> Slope {
        let with_body = |operator, body| {
            let over = Over {
                operator,
                body,
                ..over.clone()
            };
            Tree::Over(over.into())
        };
        let mut terms = Vec::new();
        if over.variable != by
            && let Some(slope) = self.slope(&over.body, by)?
        {
            terms.push(match over.operator {
                Operator::Product => {
                    let shares = with_body(Operator::Sum, slope.then(Divide, over.body.clone()));
                    Tree::Over(over.clone().into()).then(Multiply, shares)
                }
                operator => with_body(operator, slope),
            });
        }
        for (limit, sign) in [(&over.to, 1), (&over.from, -1)] {
            let Some(slope) = self.slope(limit, by)? else {
                continue;
            };
            if over.operator != Operator::Integral {
                return Err(no_derivative("the limit of a sum or a product"));
            }
            let edge = at(&over.variable, limit, over.body.clone());
            terms.push(edge.chain(vec![(Multiply, slope), (Multiply, Tree::whole(sign))]));
        }
        Ok(sum(terms))
    }

    fn slope_at(&mut self, variable: &str, value: &Tree, of: &Tree, by: &str) -> Slope {
        let mut terms = Vec::new();
        if variable != by
            && let Some(direct) = self.slope(of, by)?
        {
            terms.push(at(variable, value, direct));
        }
        if let Some(inner) = self.slope(value, by)?
            && let Some(outer) = self.slope(of, variable)?
        {
            terms.push(at(variable, value, outer).then(Multiply, inner));
        }
        Ok(sum(terms))
    }
}

/// The slope of `a`, times the derivative of `a ∘ b` in `a`.
fn times_partial_in_a(slope: Tree, a: &Tree, operation: Operation, b: &Tree) -> Slope {
    let (a, b) = (a.clone(), b.clone());
    let steps = match operation {
        Multiply | Divide => vec![(operation, b)],
        // A whole exponent is lowered here, so that the second derivative of x has a value at 0.
        Power => match b.numeral().map(|numeral| numeral.value) {
            Some(power) if power == 0.into() => return Ok(None),
            Some(power) => vec![
                (Multiply, b),
                (Multiply, a.then(Power, Tree::exact(power - 1))),
            ],
            None => {
                let lower = b.clone().then(Subtract, Tree::whole(1));
                vec![(Multiply, b), (Multiply, a.then(Power, lower))]
            }
        },
        Root => vec![
            (Multiply, a.clone().then(Root, b.clone())),
            (Divide, a),
            (Divide, b),
        ],
        Operation::Logarithm => vec![(Divide, a), (Divide, b.apply(Ln))],
        _ => return Err(no_derivative(ROUGH_OPERATIONS)),
    };
    let extend = |slope, (operation, operand)| extended(slope, operation, Some(operand));
    Ok(steps.into_iter().fold(Some(slope), extend))
}

/// The derivative of `a ∘ b` in `b`.
fn partial_in_b(a: Tree, operation: Operation, b: &Tree) -> Evaluated<Tree> {
    let whole = a.clone().then(operation, b.clone());
    Ok(match operation {
        Multiply => a,
        Divide => whole.then(Divide, b.clone()).apply(Negate),
        Power => whole.then(Multiply, a.apply(Ln)),
        Operation::Logarithm => {
            let steps = vec![(Divide, b.clone()), (Divide, b.clone().apply(Ln))];
            whole.chain(steps).apply(Negate)
        }
        Root => return Err(no_derivative("the degree of a root")),
        _ => return Err(no_derivative(ROUGH_OPERATIONS)),
    })
}

const ROUGH_OPERATIONS: &str = r"`\min`, `\max` or an operation on whole numbers";

/// The derivative of a function, at `x`.
fn outer_slope(function: Function, x: &Tree) -> Evaluated<Tree> {
    let x = x.clone();
    let one = || Tree::whole(1);
    let squared = |x: Tree| x.then(Power, Tree::whole(2));
    let cosine_of_arcsine = |x| one().then(Subtract, squared(x)).then(Root, Tree::whole(2));
    Ok(match function {
        Negate => Tree::whole(-1),
        // At the corner this divides by zero, as it should.
        Function::Absolute => x.clone().then(Divide, x.apply(function)),
        Function::Degrees => one().apply(function),
        Function::Exp => x.apply(function),
        Ln => one().then(Divide, x),
        Sin => x.apply(Cos),
        Cos => x.apply(Sin).apply(Negate),
        Function::Tan => one().then(Divide, squared(x.apply(Cos))),
        Function::Arcsin => one().then(Divide, cosine_of_arcsine(x)),
        Function::Arccos => Tree::whole(-1).then(Divide, cosine_of_arcsine(x)),
        Function::Arctan => one().then(Divide, one().then(Add, squared(x))),
        Function::Floor | Function::Ceiling | Function::Factorial => {
            return Err(no_derivative("a floor, a ceiling or a factorial"));
        }
    })
}

/// One more step on a tree, where `None` is zero.
fn extended(tree: Option<Tree>, operation: Operation, operand: Option<Tree>) -> Option<Tree> {
    let Some(operand) = operand else {
        return tree;
    };
    Some(match tree.unwrap_or(Tree::whole(0)) {
        Tree::Chain(first, mut steps) => {
            steps.push((operation, operand));
            Tree::Chain(first, steps)
        }
        tree => tree.then(operation, operand),
    })
}

fn may_diverge(tree: &Tree) -> bool {
    matches!(tree, Tree::Infinity { .. }) || tree.children().into_iter().any(may_diverge)
}

fn sum(terms: Vec<Tree>) -> Option<Tree> {
    terms.into_iter().reduce(|sum, term| sum.then(Add, term))
}

fn at(variable: &str, value: &Tree, of: Tree) -> Tree {
    Tree::At {
        variable: variable.to_owned(),
        value: value.clone().into(),
        of: of.into(),
    }
}

fn no_derivative(what: &str) -> Failure {
    Failure::NoMeaning(format!("{what} cannot be differentiated"))
}
