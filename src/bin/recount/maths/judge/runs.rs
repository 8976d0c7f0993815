//! Equal sides answer to the cell, and not to their neighbours.
//!
//! A run is the sides that `=` and `≈` join. If one of them is a tie, each is held to that tie's
//! cell. If none is, each is compared with the nearest that is no rounding. Either way, this is the
//! one place that decides what digits are a rounding of.

use std::ops::Range;
use std::sync::Arc;

use recount::notebook::record::{Kind, elements, kind};

use super::cause::Cause;
use super::cell::Holding;
use super::comparison::Comparison;
use super::relation::Rounding;
use super::sides::{Role, Side};
use super::statement::Judge;
use super::trial::{Mismatch, Setback, Trial, Tried};
use super::verdict::{Finding, Remedy, Support};
use crate::maths::latex::{Sign, Tree};
use crate::maths::value::Scope;

impl Side {
    pub(super) fn rounding(&self) -> Option<Rounding> {
        Rounding::of(self.tree()?, self.is_about)
    }
}

impl Judge<'_> {
    /// Judges the sides of a run, and gives a verdict to each sign in it that has two values.
    pub(super) fn run(
        &mut self,
        sides: &mut [Side],
        run: Range<usize>,
        signs: &mut [Option<Finding>],
    ) {
        for index in run.clone() {
            sides[index].is_about = self.is_about(sides, index, &run);
        }
        let values: Vec<_> = run
            .clone()
            .filter(|at| sides[*at].tree().is_some())
            .collect();
        let is_anchored = values.iter().any(|at| sides[*at].tie.is_some());
        if is_anchored {
            self.hold_to_cells(sides, &values, signs);
        } else {
            self.hold_to_each_other(sides, &values, signs);
        }
        for left in run.start..run.end - 1 {
            if is_anchored && signs[left].is_none() {
                signs[left] = shared_verdict(&sides[left], &sides[left + 1]);
            }
            if self.sign(left) == Sign::Equal
                && signs[left].as_ref().is_some_and(Finding::holds)
                && let Some(refusal) = self.unequal(sides, left)
            {
                signs[left] = Some(refusal);
            }
        }
    }

    /// A whole number is a rounding if `≈` stands beside it, and `=` does not.
    fn is_about(&self, sides: &[Side], index: usize, run: &Range<usize>) -> bool {
        let follows_a_name = index == 1 && matches!(sides[0].role, Role::Name);
        let before = (index > run.start || follows_a_name).then(|| self.sign(index - 1));
        let after = (index + 1 < run.end).then(|| self.sign(index));
        match (before, after) {
            (Some(Sign::About), after) => after != Some(Sign::Equal),
            (None, Some(Sign::About)) => sides[index].tie.is_none(),
            _ => false,
        }
    }

    fn hold_to_cells(
        &mut self,
        sides: &mut [Side],
        values: &[usize],
        signs: &mut [Option<Finding>],
    ) {
        // The sides whose cells are known to agree.
        let mut anchors: Vec<usize> = Vec::new();
        let tied: Vec<_> = values
            .iter()
            .filter_map(|at| Some((*at, sides[*at].tie?)))
            .collect();
        for &(index, tie) in &tied {
            let held = self.hold_to_own_cell(&sides[index], tie);
            let name = |side: &Side| side.tie.map(|tie| &self.formula.ties[tie].name);
            let is_new = anchors
                .iter()
                .all(|at| name(&sides[*at]) != name(&sides[index]));
            if held.holds() && is_new {
                let clash = anchors.iter().find_map(|at| self.clash(sides, *at, index));
                match clash {
                    Some(clash) => signs[index - 1] = Some(clash),
                    None => anchors.push(index),
                }
            }
            sides[index].held = Some(held);
        }
        if anchors.is_empty() {
            anchors.push(tied[0].0);
        }
        for &index in values {
            sides[index].is_tied = true;
            if sides[index].tie.is_some() {
                continue;
            }
            let mut findings = Vec::new();
            for anchor in &anchors {
                findings.push(self.hold_beside(sides, index, *anchor));
            }
            sides[index].held = findings.into_iter().min_by_key(Finding::holds);
        }
    }

    fn hold(&mut self, side: &Side, tie: usize) -> Result<Support, Setback> {
        let (Some(tree), Some(table)) = (side.tree(), self.context.table(tie)) else {
            unreachable!("only a value is held, and only to a cell");
        };
        let holding = Holding::new(tree, &table.value, side.is_about, side.tie == Some(tie));
        let trial = Trial {
            table: Some(table),
            trees: &[tree],
            meanings: &self.meanings,
            conditions: &self.conditions,
        };
        let test =
            |scope: &Scope<'_>, row, calculator: &mut _| holding.test(scope, row, calculator);
        let Tried {
            samples,
            count,
            accuracy,
            ..
        } = trial.run(self.calculator, test)?;
        let is_quoted_whole = table.len() == 1 || matches!(tree, Tree::List(_));
        let is_number = tree.is_number() || matches!(tree, Tree::Spelling(_));
        let comparison = Comparison {
            sign: if side.rounding().is_some() {
                "≈"
            } else {
                "="
            },
            modulus: None,
            is_with_cell: true,
            samples,
            tried: (!table.inputs().is_empty()).then_some(count),
            accuracy,
        };
        Ok(Support {
            tie: Some(tie),
            comparison: (!is_number || !is_quoted_whole).then(|| Arc::new(comparison)),
            is_refuted: false,
        })
    }

    pub(super) fn hold_to_own_cell(&mut self, side: &Side, tie: usize) -> Finding {
        if let Role::Open(finding) = &side.role {
            return finding.clone();
        }
        match self.hold(side, tie) {
            Ok(support) => Finding::Holds(support),
            Err(setback) => {
                self.side_set_back(setback, side, |it| self.differs(side, tie, it, true))
            }
        }
    }

    /// Holds a side with no tie of its own to the cell of another.
    fn hold_beside(&mut self, sides: &[Side], index: usize, anchor: usize) -> Finding {
        let side = &sides[index];
        let tie = sides[anchor].tie.unwrap_or_default();
        let setback = match self.hold(side, tie) {
            Ok(support) => return Finding::Holds(support),
            Err(setback) => setback,
        };
        self.side_set_back(setback, side, |mismatch| {
            let sign = if index < anchor { index } else { index - 1 };
            let is_digits = side.tree().is_some_and(|tree| tree.numeral().is_some());
            let unknown = self.about_without_digits(sides, sign);
            unknown.unwrap_or_else(|| self.differs(side, tie, mismatch, is_digits))
        })
    }

    fn side_set_back(
        &self,
        setback: Setback,
        side: &Side,
        fails: impl FnOnce(Mismatch) -> Finding,
    ) -> Finding {
        let part = self.formula.quote(&side.tokens);
        self.set_back(setback, (&side.tokens, part), fails)
    }

    fn differs(&self, side: &Side, tie: usize, mismatch: Mismatch, may_restate: bool) -> Finding {
        let span = self.formula.source(&side.tokens);
        let name = self.formula.ties[tie].name.clone();
        let mut refusal = self.refusal(
            span.clone(),
            Cause::Differs {
                tie: name,
                mismatch,
            },
        );
        refusal.ties = vec![tie];
        let is_about = side.is_about;
        refusal
            .remedy(may_restate.then_some(Remedy::Restate {
                span,
                tie,
                is_about,
            }))
            .into()
    }

    /// Two tied sides are each held to the other's cell too. The fault is their sign's.
    fn clash(&mut self, sides: &[Side], left: usize, right: usize) -> Option<Finding> {
        let setback = match self.hold(&sides[left], sides[right].tie?) {
            Ok(_) => match self.hold(&sides[right], sides[left].tie?).err()? {
                Setback::Fails(mut mismatch) => {
                    std::mem::swap(&mut mismatch.left, &mut mismatch.right);
                    Setback::Fails(mismatch)
                }
                setback => setback,
            },
            Err(setback) => setback,
        };
        let sign = [self.statement.signs[right - 1]];
        let relation = self.quote_between(left, right);
        Some(
            self.set_back(setback, (&sign, relation.clone()), |mismatch| {
                let mut trees = [left, right].into_iter().filter_map(|at| sides[at].tree());
                let has_variable = trees.any(|tree| !self.meanings.is_constant(tree));
                let span = self.formula.source(&sign);
                let may_stand = has_variable || self.sign(right - 1) == Sign::About;
                let remedy = may_stand.then(|| Remedy::Uncheck(span.clone()));
                let cause = Cause::Fails {
                    relation,
                    mismatch,
                    has_variable,
                };
                self.refusal(span, cause).remedy(remedy).into()
            }),
        )
    }

    /// With no cell to answer to, the first exact side stands in for one, or else the finest digits.
    fn hold_to_each_other(
        &mut self,
        sides: &mut [Side],
        values: &[usize],
        signs: &mut [Option<Finding>],
    ) {
        let coarseness = |at: &usize| sides[*at].rounding().map(|it| it.numeral.unit());
        let Some(reference) = values.iter().copied().min_by_key(coarseness) else {
            return;
        };
        let is_exact = |at: &usize| *at == reference || sides[*at].rounding().is_none();
        for &index in values.iter().filter(|at| **at != reference) {
            let mut earlier = values.iter().copied().filter(|at| *at < index).rev();
            let (sign, pair) = match earlier.find(is_exact).filter(|_| index > reference) {
                Some(exact) => (index - 1, [exact, index]),
                None => (index, [index, reference]),
            };
            let finding = self.test_sign(sides, sign, pair, Some(index));
            // Past an `\unchecked` side the sign stays open, unless the two ends differ.
            if sides[sign].tree().and(sides[sign + 1].tree()).is_some() || !finding.holds() {
                signs[sign] = Some(finding);
            }
        }
        let has_tie = |at: &usize| {
            self.formula
                .ties_in(&sides[*at].tokens)
                .iter()
                .any(|tie| self.cells.contains(tie))
        };
        if values.len() > 1 && values.iter().any(has_tie) {
            for index in values {
                sides[*index].is_tied = true;
            }
        }
    }

    /// Two sides can each agree with a cell and still differ: as roundings, or within its error.
    fn unequal(&mut self, sides: &[Side], left: usize) -> Option<Finding> {
        match [left, left + 1].map(|at| sides[at].rounding()) {
            [Some(a), Some(b)] if a.numeral.value != b.numeral.value => {
                let cause = Cause::UnequalRoundings(self.quote_between(left, left + 1));
                let span = self.formula.source(&[self.statement.signs[left]]);
                Some(self.refusal(span, cause).into())
            }
            [None, None] if sides[left].held.is_some() && self.has_inexact_cell() => {
                let finding = self.test_sign(sides, left, [left, left + 1], None);
                let is_false = matches!(&finding, Finding::Refused(it) if matches!(it.cause, Cause::Fails { .. }));
                is_false.then_some(finding)
            }
            _ => None,
        }
    }

    fn has_inexact_cell(&self) -> bool {
        let tables = self.cells.iter().filter_map(|tie| self.context.table(*tie));
        let mut values = tables.flat_map(|table| elements(&table.value));
        values.any(|value| !matches!(kind(value), Kind::Exact(_) | Kind::Polynomial(_)))
    }

    /// `≈` between two unequal values says nothing that can be tested, unless one has digits.
    pub(super) fn about_without_digits(&self, sides: &[Side], sign: usize) -> Option<Finding> {
        let has_digits = |side: &Side| side.rounding().is_some();
        if self.sign(sign) != Sign::About || sides[sign..=sign + 1].iter().any(has_digits) {
            return None;
        }
        let cause = Cause::AboutWithoutDigits(self.quote_between(sign, sign + 1));
        Some(self.unknown_sign(sign, cause))
    }
}

/// The sign between two sides that were held to a cell is as sound as both of them.
fn shared_verdict(left: &Side, right: &Side) -> Option<Finding> {
    let both = [right.held.as_ref()?, left.held.as_ref()?];
    both.into_iter().min_by_key(|held| held.holds()).cloned()
}
