//! Holds one side to the value that a cell computed.

use recount::notebook::Value;
use recount::notebook::record::{Kind, elements, kind};

use super::compare::{agrees, shown};
use super::relation::{Rounding, compare};
use super::trial::Test;
use crate::maths::latex::{Sign, Tree};
use crate::maths::prose::{Exactness, Numeral};
use crate::maths::value::{Calculator, Evaluated, Quantity, Scope, Source};
use crate::maths::value::{evaluate, evaluate_cell};

/// A side, and the result that it must agree with.
pub(super) struct Holding<'a> {
    tree: &'a Tree,
    value: &'a Value,
    /// The side's formula for each input, if it lists them.
    entries: Option<&'a [Tree]>,
    /// Whether a whole number in it is a rounding.
    is_about: bool,
    /// Whether the side is this result's own tie, and not only equal to it.
    is_own: bool,
    /// The size of the largest float in the result, which says what may be taken for zero.
    scale: f64,
}

impl<'a> Holding<'a> {
    pub(super) fn new(tree: &'a Tree, value: &'a Value, is_about: bool, is_own: bool) -> Self {
        let sizes = elements(value).iter().map(|element| match kind(element) {
            Kind::Float(x) if x.is_finite() => x.abs(),
            _ => 0.0,
        });
        let scale = sizes.fold(0.0, f64::max);
        Self {
            tree,
            value,
            entries: entries(tree, elements(value)),
            is_about,
            is_own,
            scale,
        }
    }

    /// The formula is on the left of the result, and the cell on the right.
    pub(super) fn test(
        &self,
        scope: &Scope<'_>,
        row: usize,
        calculator: &mut Calculator,
    ) -> Evaluated<Test> {
        if !matches!(kind(self.value), Kind::ByInput { .. }) {
            return self.any(self.tree, self.value, scope, calculator);
        }
        let values = values_to_compare(self.value)?;
        match self.entries {
            Some(entries) if entries.len() != values.len() => Ok(lengths(entries, values)),
            Some(entries) => self.any(&entries[row], &values[row], scope, calculator),
            None => self.any(self.tree, &values[row], scope, calculator),
        }
    }

    /// Checks one formula against every value, or a list of formulas against one value each.
    fn any(
        &self,
        tree: &Tree,
        value: &Value,
        scope: &Scope<'_>,
        calculator: &mut Calculator,
    ) -> Evaluated<Test> {
        if !is_list(value) {
            return self.single(tree, value, scope, calculator);
        }
        let values = values_to_compare(value)?;
        let entries = entries(tree, values);
        if let Some(entries) = entries.filter(|entries| entries.len() != values.len()) {
            return Ok(lengths(entries, values));
        }
        let mut all = Test::new(true, value, value);
        for (index, value) in values.iter().enumerate() {
            calculator.allow_a_value();
            let entry = entries.map_or(tree, |entries| &entries[index]);
            let mut test = self.any(entry, value, scope, calculator)?;
            if !test.holds {
                test.places.insert(0, format!("element {index}"));
                return Ok(test);
            }
            all.accuracy = all.accuracy.and(test.accuracy);
        }
        Ok(all)
    }

    fn single(
        &self,
        tree: &Tree,
        value: &Value,
        scope: &Scope<'_>,
        calculator: &mut Calculator,
    ) -> Evaluated<Test> {
        match (kind(value), Rounding::of(tree, self.is_about)) {
            (Kind::Text(text), rounding) => self.text(tree, rounding, text, scope, calculator),
            (Kind::Polynomial(_), Some(rounding))
            | (
                _,
                Some(
                    rounding @ Rounding {
                        in_degrees: true, ..
                    },
                ),
            ) => rounding.test(evaluate_cell(value, scope, calculator)?, calculator),
            (Kind::Polynomial(_), None) => {
                let formula = evaluate(tree, scope, calculator)?;
                let polynomial = evaluate_cell(value, scope, calculator)?;
                compare(
                    [&formula, &polynomial],
                    Sign::Equal,
                    None,
                    scope,
                    calculator,
                )
            }
            (_, Some(rounding)) => Ok(match rounding.numeral.fits(value) {
                Ok(()) => Test::new(true, rounding.digits(), value),
                Err(computed) => Test::new(false, rounding.digits(), computed),
            }),
            (_, None) => self.number(tree, value, scope, calculator),
        }
    }

    fn number(
        &self,
        tree: &Tree,
        computed: &Value,
        scope: &Scope<'_>,
        calculator: &mut Calculator,
    ) -> Evaluated<Test> {
        let formula = evaluate(tree, scope, calculator)?;
        let standing = agrees(&formula, computed, self.scale, calculator)?;
        let mut test = Test::new(standing.order.is_eq(), shown(&formula), computed);
        test.accuracy = standing.accuracy;
        Ok(test)
    }

    /// A published number is kept as text, and is not rounded a second time. Its own tie must spell
    /// or equal it, unless that is a formula with no exact value. Any other side must round to it.
    fn text(
        &self,
        tree: &Tree,
        rounding: Option<Rounding>,
        text: &str,
        scope: &Scope<'_>,
        calculator: &mut Calculator,
    ) -> Evaluated<Test> {
        if let Tree::Spelling(spelling) = tree {
            return Ok(Test::new(spelling == text, spelling, text));
        }
        let printed = Numeral::read(text.trim()).and_then(Result::ok);
        let Some(printed) = printed.or_else(|| text.parse().ok().map(Numeral::exact)) else {
            return Ok(Test::new(false, "something else", text));
        };
        if let Some(rounding) = rounding {
            let ours = &rounding.numeral;
            let fits =
                |digits: &Numeral, number: &Numeral| digits.fits(&(&number.value).into()).is_ok();
            let is_near = !self.is_own && (fits(ours, &printed) || fits(&printed, ours));
            return Ok(Test::new(
                ours.value == printed.value || is_near,
                rounding.digits(),
                text,
            ));
        }
        let formula = evaluate(tree, scope, calculator)?;
        let is_exact =
            matches!(formula.quantity, Quantity::Exact(_)) && formula.source == Source::Exact;
        if is_exact && self.is_own || printed.claim == Exactness::Exact {
            let mut test = self.number(tree, &printed.value.into(), scope, calculator)?;
            test.right = text.into();
            return Ok(test);
        }
        let rounding = Rounding {
            numeral: printed,
            in_degrees: false,
        };
        let mut test = rounding.test(formula, calculator)?.swapped();
        test.right = text.into();
        Ok(test)
    }
}

fn is_list(value: &Value) -> bool {
    matches!(kind(value), Kind::List(_) | Kind::ByInput { .. })
}

fn values_to_compare(list: &Value) -> Evaluated<&[Value]> {
    match elements(list) {
        [] => Err("the cell computed no values to compare".into()),
        values => Ok(values),
    }
}

/// The formulas for some values, one each, or `None` if the tree is one formula for them all.
fn entries<'a>(tree: &'a Tree, values: &[Value]) -> Option<&'a [Tree]> {
    let Tree::List(entries) = tree else {
        return None;
    };
    // Against a list at each input, `(n, n^2)` is one formula for them all.
    let is_flat = entries.iter().all(|entry| !matches!(entry, Tree::List(_)));
    (!is_flat || !values.iter().all(is_list)).then_some(entries)
}

fn lengths(entries: &[Tree], values: &[Value]) -> Test {
    let list = |length: usize| format!("a list of {length}");
    Test::new(false, list(entries.len()), list(values.len()))
}
