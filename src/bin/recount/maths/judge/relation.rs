//! Tests one relation at one input.

use std::cmp::Ordering;

use num_traits::Zero;
use recount::notebook::Value;

use super::compare::{Standing, fits, order, shown};
use super::comparison::Accuracy;
use super::trial::Test;
use crate::maths::latex::{Function, Sign, Tree};
use crate::maths::prose::Numeral;
use crate::maths::value::{Calculator, Estimate, Evaluated, Failure, Meanings, Quantity, Scope};
use crate::maths::value::{Source, evaluate, evaluate_cell};

pub(super) struct Relation<'a> {
    pub sides: [Operand<'a>; 2],
    pub sign: Sign,
    pub modulus: Option<&'a Tree>,
}

#[derive(Clone, Copy)]
pub(super) struct Operand<'a> {
    pub tree: &'a Tree,
    /// Whether its digits may be a rounding of the other side.
    pub may_round: bool,
    /// Whether they are so even if they are a whole number.
    pub is_about: bool,
    /// The cell's value, if they are a rounding of that.
    pub rounded_from: Option<&'a Value>,
}

impl Relation<'_> {
    pub(super) fn is_constant(&self, meanings: &Meanings) -> bool {
        let mut trees = self.sides.iter().map(|side| side.tree).chain(self.modulus);
        trees.all(|tree| meanings.is_constant(tree))
    }

    /// The side that is said to be a rounding of the other, and its digits. Of two, it is the one
    /// with fewer, unless a cell stands behind it.
    pub(super) fn rounding(&self) -> Option<(usize, Rounding)> {
        if !self.sign.is_equality() || self.modulus.is_some() {
            return None;
        }
        let digits = |index: usize| {
            let side = self.sides[index];
            let is_about = side.is_about || index == 1 && self.sign == Sign::About;
            let rounding = Rounding::of(side.tree, is_about).filter(|_| side.may_round)?;
            Some((index, rounding))
        };
        let rank = |(index, rounding): &(usize, Rounding)| {
            (
                self.sides[*index].rounded_from.is_none(),
                rounding.numeral.unit(),
            )
        };
        [0, 1].into_iter().filter_map(digits).max_by_key(rank)
    }

    pub(super) fn test(&self, scope: &Scope<'_>, calculator: &mut Calculator) -> Evaluated<Test> {
        if let Some((index, rounding)) = self.rounding() {
            let number = self.sides[1 - index].unrounded(scope, calculator)?;
            let test = rounding.test(number, calculator)?;
            return Ok(if index == 0 { test } else { test.swapped() });
        }
        let trees = self.sides.map(|side| side.tree);
        let printed = relate(trees, self.sign, self.modulus, scope, calculator)?;
        if !printed.holds || self.sides.iter().all(|side| side.rounded_from.is_none()) {
            return Ok(printed);
        }
        // What holds of two roundings must hold of the numbers themselves.
        let left = self.sides[0].unrounded(scope, calculator)?;
        let right = self.sides[1].unrounded(scope, calculator)?;
        compare([&left, &right], self.sign, self.modulus, scope, calculator)
    }
}

impl Operand<'_> {
    fn unrounded(&self, scope: &Scope<'_>, calculator: &mut Calculator) -> Evaluated<Estimate> {
        match self.rounded_from {
            Some(value) => evaluate_cell(value, scope, calculator),
            None => evaluate(self.tree, scope, calculator),
        }
    }
}

/// Digits that stand for a number which may have more.
#[derive(Clone)]
pub(super) struct Rounding {
    pub numeral: Numeral,
    /// Whether they count degrees, while the number is in radians.
    pub in_degrees: bool,
}

impl Rounding {
    /// A decimal is a rounding, and so is a whole number that `is_about`, as one after `≈` is.
    pub(super) fn of(tree: &Tree, is_about: bool) -> Option<Self> {
        let (digits, in_degrees) = match tree {
            Tree::Apply(Function::Degrees, digits) => (&**digits, true),
            _ => (tree, false),
        };
        let mut numeral = digits.numeral()?;
        if is_about {
            numeral = numeral.approximate()?;
        }
        numeral.is_rounding().then_some(Self {
            numeral,
            in_degrees,
        })
    }

    /// The digits are on the left of the result.
    pub(super) fn test(
        &self,
        mut number: Estimate,
        calculator: &mut Calculator,
    ) -> Evaluated<Test> {
        if self.in_degrees {
            let degree = calculator.apply(Function::Degrees, Quantity::whole(1))?;
            number.quantity = calculator.divide(&number.quantity, &degree)?;
        }
        let mut test = match fits(&self.numeral, &number, calculator)? {
            Ok(()) => Test::new(true, self.digits(), shown(&number)),
            Err(value) => Test::new(false, self.digits(), value),
        };
        if number.is_unbounded {
            test.accuracy = Accuracy::Estimated;
        }
        Ok(test)
    }

    pub(super) fn digits(&self) -> String {
        self.numeral.written()
    }
}

/// Two values, which `sign` says are in some order, or are congruent if there is a modulus.
pub(super) fn compare(
    [left, right]: [&Estimate; 2],
    sign: Sign,
    modulus: Option<&Tree>,
    scope: &Scope<'_>,
    calculator: &mut Calculator,
) -> Evaluated<Test> {
    let standing = match modulus {
        Some(tree) => {
            let modulus = evaluate(tree, scope, calculator)?;
            Some(congruence(left, right, &modulus)?)
        }
        None => order(left, right, calculator)?,
    };
    let mut test = Test::new(false, shown(left), shown(right));
    match standing {
        Some(Standing { order, accuracy }) => {
            test.holds = sign.allows(order);
            test.is_met = order.is_eq();
            test.accuracy = accuracy;
        }
        None if sign.is_equality() => {}
        None => {
            let why = "an inequality between polynomials can be tested only at some inputs";
            return Err(Failure::NotPolynomial(why));
        }
    }
    Ok(test)
}

/// The same for two trees.
pub(super) fn relate(
    [left, right]: [&Tree; 2],
    sign: Sign,
    modulus: Option<&Tree>,
    scope: &Scope<'_>,
    calculator: &mut Calculator,
) -> Evaluated<Test> {
    let left = evaluate(left, scope, calculator)?;
    let right = evaluate(right, scope, calculator)?;
    compare([&left, &right], sign, modulus, scope, calculator)
}

/// `Equal` for two numbers that are congruent.
fn congruence(left: &Estimate, right: &Estimate, modulus: &Estimate) -> Evaluated<Standing> {
    let whole = |estimate: &Estimate| {
        let whole = estimate.quantity.as_whole().cloned();
        whole.filter(|_| estimate.source != Source::Bracket)
    };
    match [left, right, modulus].map(whole) {
        [Some(a), Some(b), Some(m)] if !m.is_zero() => {
            let is_congruent = ((a - b) % m).is_zero();
            let order = if is_congruent {
                Ordering::Equal
            } else {
                Ordering::Less
            };
            Ok(Standing::exactly(order))
        }
        _ => Err(Failure::NoMeaning(r"`\pmod` needs whole numbers".into())),
    }
}
