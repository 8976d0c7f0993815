//! What one side of a formula says. A side that has a tree has been understood whole.

use std::cell::Cell;
use std::rc::Rc;

use recount::exact::Surd;

use super::token::Sign;
use crate::maths::prose::Numeral;

#[derive(Clone, Debug)]
pub(crate) enum Tree {
    Number(Numeral),
    /// With its subscript and primes, as in `x_1'`.
    Letter(String),
    Call(Call),
    /// A first operand, and the operations that are applied to it in turn.
    Chain(Box<Tree>, Vec<(Operation, Tree)>),
    Apply(Function, Box<Tree>),
    Over(Box<Over>),
    /// Only as the limit of a sum or an integral.
    Infinity {
        is_negative: bool,
    },
    Derivative {
        variable: String,
        of: Box<Tree>,
    },
    /// `of`, where `variable` has this value. The derivative of an integral needs it.
    At {
        variable: String,
        value: Box<Tree>,
        of: Box<Tree>,
    },
    Cases(Vec<Case>),
    List(Vec<Tree>),
    /// Symbols that spell the text that a cell computed, as in `\tie{hats}{RRB}`.
    Spelling(String),
}

/// A letter that a cell has made a function or a sequence, as in `F(n - 1)`.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub name: String,
    pub arguments: Vec<Tree>,
    /// The variables by which it is differentiated, in turn.
    pub slopes: Vec<String>,
}

/// A sum, a product or an integral.
#[derive(Clone, Debug)]
pub(crate) struct Over {
    pub operator: Operator,
    pub variable: String,
    pub from: Tree,
    pub to: Tree,
    pub body: Tree,
}

/// A row of `cases`.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub value: Tree,
    /// Each holds if its tree, which is one side less the other, stands so to zero.
    pub conditions: Vec<(Tree, Sign)>,
    /// Whether it has ever been evaluated. If not, nothing has checked it.
    pub is_taken: Rc<Cell<bool>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    /// The second operand is the degree.
    Root,
    /// The second operand is the base.
    Logarithm,
    Choose,
    Min,
    Max,
    Gcd,
    Lcm,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Function {
    Negate,
    Absolute,
    Floor,
    Ceiling,
    Factorial,
    /// From degrees to radians.
    Degrees,
    Exp,
    Ln,
    Sin,
    Cos,
    Tan,
    Arcsin,
    Arccos,
    Arctan,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Sum,
    Product,
    Integral,
}

impl Operator {
    /// What joins the terms, and the value of none.
    pub(crate) fn fold(self) -> (Operation, u8) {
        match self {
            Self::Product => (Operation::Multiply, 1),
            _ => (Operation::Add, 0),
        }
    }
}

impl Operation {
    /// Whether it is only for whole numbers.
    pub(crate) fn counts(self) -> bool {
        matches!(self, Self::Choose | Self::Gcd | Self::Lcm | Self::Remainder)
    }
}

impl Tree {
    pub(crate) fn whole(number: i64) -> Self {
        Self::exact(number.into())
    }

    pub(crate) fn exact(number: Surd) -> Self {
        Self::Number(Numeral::exact(number))
    }

    pub(crate) fn then(self, operation: Operation, operand: Self) -> Self {
        self.chain(vec![(operation, operand)])
    }

    pub(crate) fn chain(self, steps: Vec<(Operation, Self)>) -> Self {
        if steps.is_empty() {
            return self;
        }
        Self::Chain(self.into(), steps)
    }

    pub(crate) fn apply(self, function: Function) -> Self {
        Self::Apply(function, self.into())
    }

    /// The entries of a list, or anything else alone.
    pub(crate) fn entries(self) -> Vec<Self> {
        match self {
            Self::List(entries) => entries,
            one => vec![one],
        }
    }

    pub(crate) fn children(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Letter(_) | Self::Infinity { .. } | Self::Spelling(_) => vec![],
            Self::Call(call) => call.arguments.iter().collect(),
            Self::List(entries) => entries.iter().collect(),
            Self::Chain(first, steps) => {
                let operands = steps.iter().map(|(_, operand)| operand);
                [&**first].into_iter().chain(operands).collect()
            }
            Self::Apply(_, of) | Self::Derivative { of, .. } => vec![of],
            Self::At { value, of, .. } => vec![value, of],
            Self::Over(over) => vec![&over.from, &over.to, &over.body],
            Self::Cases(cases) => cases.iter().flat_map(Case::trees).collect(),
        }
    }

    /// Whether it has a letter that passes this test, and that no sum or integral in it binds.
    pub(crate) fn mentions(&self, test: &dyn Fn(&str) -> bool) -> bool {
        let within =
            |body: &Self, variable: &str| body.mentions(&|name| name != variable && test(name));
        match self {
            Self::Letter(name) => test(name),
            Self::Call(call) if test(&call.name) => true,
            Self::Over(over) => {
                over.from.mentions(test)
                    || over.to.mentions(test)
                    || within(&over.body, &over.variable)
            }
            Self::At {
                variable,
                value,
                of,
            } => value.mentions(test) || within(of, variable),
            _ => self
                .children()
                .into_iter()
                .any(|child| child.mentions(test)),
        }
    }

    pub(crate) fn has_untaken_case(&self) -> bool {
        matches!(self, Self::Cases(cases) if cases.iter().any(|case| !case.is_taken.get()))
            || self.children().into_iter().any(Self::has_untaken_case)
    }

    /// Whether this ends with an operator that reaches over what follows it, as a sum does.
    pub(crate) fn reaches_on(&self) -> bool {
        match self {
            Self::Chain(_, steps) => steps.last().is_some_and(|(_, last)| last.reaches_on()),
            _ => matches!(self, Self::Over(_) | Self::Derivative { .. }),
        }
    }

    /// The number that this is as it stands, such as `-0.5` or `2.5 \times 10^{-8}`.
    pub(crate) fn numeral(&self) -> Option<Numeral> {
        match self {
            Self::Number(numeral) => Some(numeral.clone()),
            Self::Apply(Function::Negate, inner) => Some(inner.numeral()?.negated()),
            Self::Chain(digits, steps) => {
                let [(Operation::Multiply, Self::Chain(ten, power))] = &steps[..] else {
                    return None;
                };
                let [(Operation::Power, exponent)] = &power[..] else {
                    return None;
                };
                if ten.numeral()?.value != 10.into() {
                    return None;
                }
                let exponent = exponent.numeral()?.value.to_string();
                digits.numeral()?.times_ten_to(&exponent)
            }
            _ => None,
        }
    }

    /// Whether this is a lone number: a numeral, a fraction of two, or a list of such.
    pub(crate) fn is_number(&self) -> bool {
        match self {
            Self::Apply(Function::Negate, inner) => inner.is_number(),
            Self::Chain(top, steps) if let [(Operation::Divide, bottom)] = &steps[..] => {
                top.numeral().is_some() && bottom.numeral().is_some()
            }
            Self::List(entries) => entries.iter().all(Self::is_number),
            _ => self.numeral().is_some(),
        }
    }
}

impl Case {
    fn trees(&self) -> impl Iterator<Item = &Tree> {
        let conditions = self.conditions.iter().map(|(gap, _)| gap);
        [&self.value].into_iter().chain(conditions)
    }
}
