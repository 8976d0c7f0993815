//! Tests a relation between two sides that have values. That ties neither of them.

use std::sync::Arc;

use recount::notebook::record::{bounds, elements};

use super::cause::{Cause, Exemption};
use super::comparison::{Accuracy, Comparison, Sample, short};
use super::relation::{Operand, Relation};
use super::sides::{Role, Side};
use super::statement::Judge;
use super::trial::{Mismatch, Setback, Trial, Tried};
use super::verdict::{Finding, Support};
use crate::maths::latex::{Sign, Tree};
use crate::maths::value::{Failure, Table};

impl<'a> Judge<'a> {
    /// Tests a sign between two sides with values. Within a run, `rounded` is the one that may be
    /// a rounding of the other.
    pub(super) fn test_sign(
        &mut self,
        sides: &[Side],
        index: usize,
        pair: [usize; 2],
        rounded: Option<usize>,
    ) -> Finding {
        let sign = self.sign(index);
        let modulus = match self.modulus(index) {
            Ok(modulus) => modulus,
            Err(finding) => return finding,
        };
        let relation = Relation {
            sides: pair.map(|side| self.term(&sides[side], rounded.is_none_or(|it| it == side))),
            sign,
            modulus: modulus.as_ref(),
        };
        let tie = self.tied_relation(self.tie_of(index));
        let mut comparison = Comparison {
            sign: sign.symbol(),
            modulus: modulus.as_ref().map(|_| self.quote_modulus()),
            is_with_cell: false,
            samples: Vec::new(),
            tried: None,
            accuracy: Accuracy::Exact,
        };
        if relation.rounding().is_some() {
            comparison.sign = Sign::About.symbol();
        }
        let mut text = self.quote_between(pair[0], pair[1]);
        if let Some(modulus) = &comparison.modulus {
            text += &format!(r" \pmod{{{modulus}}}");
        }
        let token = [self.statement.signs[index]];
        let span = self.formula.source(&token);
        let is_refutation = self.context.is_quoted && tie.is_some();

        let (cell, found) = self.try_relation(&relation, tie);
        let is_refuted = match found {
            Ok(tried) if self.is_slack(tie, sign, &tried) => {
                return self.refusal(span, Cause::SlackBound(text)).into();
            }
            Ok(tried) => {
                let has_inputs = tried.samples.iter().any(|it| !it.inputs.is_empty());
                comparison.tried = has_inputs.then_some(tried.count);
                comparison.samples = tried.samples;
                comparison.accuracy = tried.accuracy;
                false
            }
            Err(Setback::Fails(mismatch)) if is_refutation => {
                comparison.samples.push(Sample::from(*mismatch));
                true
            }
            Err(setback) => {
                return self.set_back(setback, (&token, text.clone()), |mismatch| {
                    let has_variable = sign == Sign::Equal
                        && tie.is_none()
                        && !relation.is_constant(&self.meanings);
                    let cause = Cause::Fails {
                        relation: text,
                        mismatch,
                        has_variable,
                    };
                    let unknown = self.about_without_digits(sides, index);
                    let unknown = unknown.filter(|_| relation.rounding().is_none());
                    unknown.unwrap_or_else(|| self.refusal(span, cause).into())
                });
            }
        };
        let comparison = Some(Arc::new(comparison));
        Finding::Holds(Support {
            tie: cell,
            comparison,
            is_refuted,
        })
    }

    fn quote_modulus(&self) -> String {
        let argument = self.formula.quote(&self.statement.modulus[1..]);
        argument.trim_matches(['{', '}']).to_owned()
    }

    fn modulus(&self, index: usize) -> Result<Option<Tree>, Finding> {
        if !self.is_modular(index) {
            return Ok(None);
        }
        let tokens = &self.statement.modulus;
        if let Some(marked) = tokens.iter().find_map(|at| self.formula.unchecked_at(*at))
            && self.tied_relation(self.tie_of(index)).is_none()
        {
            return Err(Finding::Unchecked(
                self.formula.source_of(marked),
                Exemption::Marked,
            ));
        }
        match self.value(&tokens[1..]).role {
            Role::Value(tree) => Ok(Some(tree)),
            Role::Open(finding) if !self.cells.is_empty() => Err(finding),
            _ => Err(self.untested()),
        }
    }

    fn term<'s>(&self, side: &'s Side, may_round: bool) -> Operand<'s>
    where
        'a: 's,
    {
        let (Role::Value(tree) | Role::Given(Some(tree))) = &side.role else {
            unreachable!("only sides with values are tested");
        };
        let context = self.context;
        let table = match &side.held {
            Some(Finding::Holds(Support { tie: Some(tie), .. })) => context.table(*tie),
            _ => None,
        };
        let rounded_from = match table.map(|table| elements(&table.value)) {
            Some([value]) if side.rounding().is_some() && bounds(value).is_some() => Some(value),
            _ => None,
        };
        Operand {
            tree,
            may_round,
            is_about: side.is_about,
            rounded_from,
        }
    }

    /// Tries it at the inputs of its own tie, or else of each tie that gives its letters values.
    /// Gives the tie that is its evidence too.
    fn try_relation(
        &mut self,
        relation: &Relation<'_>,
        own: Option<usize>,
    ) -> (Option<usize>, Result<Tried, Setback>) {
        let ties = own.map_or(self.cells.clone(), |tie| vec![tie]);
        let try_at = |judge: &mut Self, table: Option<&Table>| {
            let trial = Trial {
                table,
                trees: &relation.sides.map(|side| side.tree),
                meanings: &judge.meanings,
                conditions: &judge.conditions,
            };
            trial.run(judge.calculator, |scope, _, calculator| {
                relation.test(scope, calculator)
            })
        };
        if relation.is_constant(&self.meanings) {
            return (ties.first().copied(), try_at(self, None));
        }
        let mut best = None;
        for tie in ties {
            let context = self.context;
            match try_at(self, context.table(tie)) {
                lack @ Err(Setback::NoValue {
                    failure: Failure::NoMeaning(_),
                    ..
                }) => {
                    best.get_or_insert((Some(tie), lack));
                }
                Ok(_) if matches!(best, Some((_, Ok(_)))) => {}
                Ok(tried) => best = Some((Some(tie), Ok(tried))),
                setback => return (Some(tie), setback),
            }
        }
        best.unwrap_or_else(|| (None, try_at(self, None)))
    }
}

impl From<Mismatch> for Sample {
    fn from(mismatch: Mismatch) -> Self {
        Self {
            inputs: mismatch.inputs,
            left: short(&mismatch.left),
            right: short(&mismatch.right),
        }
    }
}
