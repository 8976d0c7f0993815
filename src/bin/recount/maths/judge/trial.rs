//! Tries something at each input of a cell that the conditions allow.

use recount::notebook::Value;

use super::compare::hidden_gap;
use super::comparison::{Accuracy, Sample, short};
use super::conditions::Condition;
use crate::maths::brief;
use crate::maths::latex::Tree;
use crate::maths::value::{Calculator, Evaluated, Failure, Meanings, PRECISIONS, Scope, Table};

/// If any input is left out, so many must remain.
pub(super) const FEWEST_INPUTS: usize = 3;

/// What was found at one input.
#[derive(Clone)]
pub(super) struct Test {
    pub holds: bool,
    /// Whether the two sides are equal.
    pub is_met: bool,
    pub left: Value,
    pub right: Value,
    pub accuracy: Accuracy,
    /// Where in a list they differ, such as `element 2`.
    pub places: Vec<String>,
}

/// What was found of something that held wherever it was tried.
pub(super) struct Tried {
    pub samples: Vec<Sample>,
    pub count: usize,
    pub is_met: bool,
    pub accuracy: Accuracy,
}

pub(super) enum Setback {
    Fails(Box<Mismatch>),
    NoValue {
        inputs: String,
        failure: Failure,
    },
    TooFew {
        tried: usize,
        all: usize,
        why: String,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Mismatch {
    pub inputs: String,
    pub left: Value,
    pub right: Value,
    /// By how much they differ, if they are shown alike.
    pub gap: String,
}

pub(super) struct Trial<'a> {
    /// With none, it is tried once.
    pub table: Option<&'a Table>,
    /// What is being tried.
    pub trees: &'a [&'a Tree],
    pub meanings: &'a Meanings,
    pub conditions: &'a [Condition],
}

impl Trial<'_> {
    /// `test` is given the number of the row too.
    pub(super) fn run(
        &self,
        calculator: &mut Calculator,
        test: impl Fn(&Scope<'_>, usize, &mut Calculator) -> Evaluated<Test>,
    ) -> Result<Tried, Setback> {
        let all = self.table.map_or(1, Table::len);
        let mut tried = Tried {
            samples: Vec::new(),
            count: 0,
            is_met: false,
            accuracy: Accuracy::Exact,
        };
        let mut kept: Vec<(usize, Test)> = Vec::new();
        let mut left_out = String::new();
        for row in 0..all {
            let scope = self.scope(row);
            calculator.allow_a_value();
            let found = self
                .admit(&scope, calculator)
                .and_then(|()| decide(calculator, |calculator| test(&scope, row, calculator)));
            match found {
                Ok(test) if test.holds => {
                    tried.count += 1;
                    tried.is_met |= test.is_met;
                    tried.accuracy = tried.accuracy.and(test.accuracy);
                    keep(&mut kept, row, test);
                }
                Ok(test) => return Err(Setback::Fails(mismatch(&scope, test).into())),
                Err(Failure::NoRow(why)) if all > 1 => left_out = why,
                Err(failure) => {
                    let inputs = scope.describe();
                    return Err(Setback::NoValue { inputs, failure });
                }
            }
        }
        if tried.count < all.min(FEWEST_INPUTS) {
            return Err(Setback::TooFew {
                tried: tried.count,
                all,
                why: left_out,
            });
        }
        if self.trees.iter().any(|tree| tree.has_untaken_case()) {
            let failure = Failure::NoRow("a row of `cases` applies at none of the inputs".into());
            let inputs = String::new();
            return Err(Setback::NoValue { inputs, failure });
        }
        for (row, test) in kept {
            tried.samples.push(Sample {
                inputs: self.scope(row).describe(),
                left: short(&test.left),
                right: short(&test.right),
            });
        }
        Ok(tried)
    }

    fn scope(&self, row: usize) -> Scope<'_> {
        Scope {
            meanings: self.meanings,
            point: self.table.map_or(Vec::new(), |table| table.point(row)),
        }
    }

    /// An input that a condition rules out is left out, like one at which there is no value.
    fn admit(&self, scope: &Scope<'_>, calculator: &mut Calculator) -> Evaluated<()> {
        for condition in self.conditions {
            if !condition.allows(scope, calculator)? {
                return Err(Failure::NoRow("its condition rules out the rest".into()));
            }
        }
        Ok(())
    }
}

/// What is equal only to so many bits is tried again with the most, for as long as that is quick.
pub(super) fn decide(
    calculator: &mut Calculator,
    test: impl Fn(&mut Calculator) -> Evaluated<Test>,
) -> Evaluated<Test> {
    let first = calculator.refine(&test)?;
    if matches!(first.accuracy, Accuracy::Bits(_)) && calculator.bits < PRECISIONS[2] {
        return Ok(calculator.at_highest_precision(&test).unwrap_or(first));
    }
    Ok(first)
}

/// Keeps the first row, the last so far, and between them one at which the sides are equal.
fn keep(kept: &mut Vec<(usize, Test)>, row: usize, test: Test) {
    if let [(_, first), (_, middle), (_, last)] = &kept[..] {
        let only_last_is_met = last.is_met && !first.is_met && !middle.is_met;
        kept.remove(if only_last_is_met { 1 } else { 2 });
    }
    kept.push((row, test));
}

fn mismatch(scope: &Scope<'_>, test: Test) -> Mismatch {
    let mut places = test.places;
    if !scope.point.is_empty() {
        places.insert(0, scope.describe());
    }
    let cut = |value: Value| match brief(value.to_string()) {
        text if text.ends_with('…') => text.into(),
        _ => value,
    };
    Mismatch {
        inputs: places.join(", "),
        gap: hidden_gap(&test.left, &test.right),
        left: cut(test.left),
        right: cut(test.right),
    }
}

impl Test {
    pub(super) fn new(holds: bool, left: impl Into<Value>, right: impl Into<Value>) -> Self {
        Self {
            holds,
            is_met: holds,
            left: left.into(),
            right: right.into(),
            accuracy: Accuracy::Exact,
            places: Vec::new(),
        }
    }

    pub(super) fn swapped(self) -> Self {
        Self {
            left: self.right,
            right: self.left,
            ..self
        }
    }
}
