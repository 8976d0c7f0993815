//! The further rules for a relation that is tied whole.

use super::cause::Cause;
use super::context::{Backing, Context};
use super::report::Report;
use super::sides::Side;
use super::statement::Judge;
use super::trial::Tried;
use super::verdict::{Refusal, Verdict};
use crate::maths::latex::{Formula, Sign};

impl Judge<'_> {
    /// A tie of a relation holds whole sides, and nothing but relations.
    pub(super) fn misshapen_tie(&self) -> Option<Refusal> {
        let is_tied = |tie: &usize| self.tied_relation(Some(*tie)).is_some();
        for (index, side) in self.statement.sides.iter().enumerate() {
            let Some(tie) = self.formula.ties_in(side).into_iter().find(is_tied) else {
                continue;
            };
            let beside = index.saturating_sub(1)..(index + 1).min(self.statement.signs.len());
            let mut signs = self.statement.signs[beside].iter();
            let cause = if self.formula.tie_around(side) != Some(tie) {
                Cause::PartOfASide
            } else if !signs.any(|sign| self.formula.tie_at(*sign) == Some(tie)) {
                Cause::InNoRelation
            } else {
                continue;
            };
            return Some(self.refusal(self.formula.source(side), cause));
        }
        None
    }

    /// A tied relation that holds must take something from its cell.
    pub(super) fn unused_cell(&self, sides: &[Side], signs: &[Verdict]) -> Option<Verdict> {
        if !signs.iter().all(|sign| sign.finding.holds()) {
            return None;
        }
        self.cells.iter().find_map(|&tie| {
            let Backing::Cell { table, letters } =
                &self.context.evidence[self.tied_relation(Some(tie))?]
            else {
                return None;
            };
            let is_own = |name: &str| {
                let is_written =
                    letters.contains_key(name) && self.meanings.letters.contains_key(name);
                is_written || table.inputs().iter().any(|input| input == name)
            };
            let within = sides
                .iter()
                .filter(|side| self.formula.tie_around(&side.tokens) == Some(tie));
            if within
                .filter_map(Side::tree)
                .any(|tree| tree.mentions(&is_own))
            {
                return None;
            }
            let tokens = self.statement.tokens();
            let refusal = self.refusal(self.formula.source(&tokens), Cause::UsesNothing);
            let finding = refusal.into();
            Some(Verdict { tokens, finding })
        })
    }

    /// A bound that is never met would pass with almost any digit.
    pub(super) fn is_slack(&self, tie: Option<usize>, sign: Sign, tried: &Tried) -> bool {
        let is_bound = matches!(sign, Sign::AtMost | Sign::AtLeast);
        tie.is_some() && is_bound && !tried.is_met && !self.context.is_quoted
    }
}

/// On a Printed line, a relation that is tied whole must fail somewhere.
pub(super) fn demand_refutations(formula: &Formula, context: &Context<'_>, report: &mut Report) {
    if !context.is_quoted || !context.is_complete || !report.refusals().is_empty() {
        return;
    }
    for (index, tie) in formula.ties.iter().enumerate() {
        if tie.is_relation && context.table(index).is_some() && !report.refutes(index) {
            let tokens: Vec<_> = tie.tokens.clone().collect();
            let refusal = Refusal {
                span: formula.source(&tokens),
                cause: Cause::NotRefuted,
                ties: vec![index],
                is_lint: false,
                remedy: None,
            };
            report.add(tokens, refusal.into());
        }
    }
}
