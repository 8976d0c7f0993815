//! Gives each relation of a statement its verdict, by what stands on either side of it.

use std::ops::Range;

use super::cause::{Cause, Exemption};
use super::sides::{Role, Side};
use super::statement::Judge;
use super::verdict::{Finding, Verdict};
use crate::maths::latex::Sign;

impl Judge<'_> {
    /// One verdict for each sign, in order.
    pub(super) fn signs(&mut self, sides: &mut [Side]) -> Vec<Verdict> {
        let mut findings = vec![None; self.statement.signs.len()];
        for run in self.runs(sides) {
            self.run(sides, run, &mut findings);
        }
        let mut verdicts = Vec::new();
        for (index, finding) in findings.into_iter().enumerate() {
            verdicts.push(Verdict {
                tokens: self.marked_with(sides, index),
                finding: finding.unwrap_or_else(|| self.judge_sign(sides, index)),
            });
        }
        if !verdicts.is_empty() {
            verdicts.extend(self.stray_modulus());
        }
        verdicts.extend(self.unused_cell(sides, &verdicts));
        verdicts
    }

    pub(super) fn sign(&self, index: usize) -> Sign {
        self.formula.sign(self.statement.signs[index])
    }

    /// The tie that holds a sign.
    pub(super) fn tie_of(&self, index: usize) -> Option<usize> {
        self.formula.tie_at(self.statement.signs[index])
    }

    /// `\pmod` belongs to each `≡` or, if there is none, to each `=` and `≠`.
    pub(super) fn is_modular(&self, index: usize) -> bool {
        let mut all = (0..self.statement.signs.len()).map(|index| self.sign(index));
        let is_plain = matches!(self.sign(index), Sign::Equal | Sign::Unequal);
        !self.statement.modulus.is_empty()
            && (self.sign(index).is_congruence() || is_plain && !all.any(Sign::is_congruence))
    }

    /// The sides, cut into runs. One on the edge of a tied relation is in two.
    fn runs(&self, sides: &[Side]) -> Vec<Range<usize>> {
        let mut runs = Vec::new();
        let mut start = 0;
        for index in 0..self.statement.signs.len() {
            if !self.joins(sides, index) {
                runs.push(start..index + 1);
                start = index + 1;
            } else if index > start && self.tie_of(index) != self.tie_of(index - 1) {
                runs.push(start..index + 1);
                start = index;
            }
        }
        runs.push(start..sides.len());
        runs
    }

    fn joins(&self, sides: &[Side], index: usize) -> bool {
        let carries_on = |side: &Side| matches!(side.role, Role::Value(_) | Role::Open(_));
        self.sign(index).is_equality()
            && !self.is_modular(index)
            && self.untestable(index).is_none()
            && sides[index..=index + 1].iter().all(carries_on)
            && !self.units_differ(sides, index)
    }

    /// A side that is no lone number has the unit of the last that was.
    fn units_differ(&self, sides: &[Side], index: usize) -> bool {
        let is_joined = |side: &usize| *side == index || self.untestable(*side).is_none();
        let mut earlier = (0..=index).rev().take_while(is_joined);
        let left = earlier.find_map(|side| sides[side].unit.as_ref());
        let units = left.zip(sides[index + 1].unit.as_ref());
        units.is_some_and(|(left, right)| left != right)
    }

    /// The verdict on a sign that its author has put beyond any test.
    fn untestable(&self, index: usize) -> Option<Finding> {
        let token = self.statement.signs[index];
        let tie = self.tie_of(index);
        if self.tied_relation(tie).is_some() {
            return None;
        }
        if let Some(marked) = self.formula.unchecked_at(token) {
            return Some(Finding::Unchecked(
                self.formula.source_of(marked),
                Exemption::Marked,
            ));
        }
        if self.context.is_given(tie) {
            return Some(Finding::Supposed);
        }
        self.context.is_quoted.then(|| self.untested())
    }

    fn judge_sign(&mut self, sides: &[Side], index: usize) -> Finding {
        if let Some(finding) = self.untestable(index) {
            return finding;
        }
        let sign = self.sign(index);
        let relation = || self.quote_between(index, index + 1);
        let symbol = || self.formula.quote(&[self.statement.signs[index]]);
        let is_constant = |side: &Side| match &side.role {
            Role::Value(tree) => self.meanings.is_constant(tree),
            role => matches!(role, Role::Given(Some(_))),
        };
        let is_asked = !self.cells.is_empty() || self.checks_unasked();
        let can_suppose = !is_asked
            || !sides[index..=index + 1].iter().all(is_constant)
            || self.units_differ(sides, index);
        let is_known = sign != Sign::Other && (!sign.is_congruence() || self.is_modular(index));

        match (&sides[index].role, &sides[index + 1].role) {
            (Role::Open(finding), _) | (_, Role::Open(finding)) => finding.clone(),
            (Role::Given(_), _) | (_, Role::Given(_)) if can_suppose => Finding::Supposed,
            (Role::Unread(finding), _) | (_, Role::Unread(finding)) => finding.clone(),
            (Role::Empty, _) | (_, Role::Empty) => {
                self.unknown_sign(index, Cause::EmptySide(symbol()))
            }
            _ if !is_known => self.unknown_sign(index, Cause::UnknownRelation(symbol())),
            (Role::Name, _) if sign.is_equality() && !self.is_modular(index) => Finding::Names,
            (Role::Name, _) if matches!(sign, Sign::Unequal | Sign::Incongruent) => {
                self.unknown_sign(index, Cause::DeniesAName(relation()))
            }
            (Role::Name, _) => {
                let span = self.formula.source(&[self.statement.signs[index]]);
                Finding::Unchecked(span, Exemption::BesideAName)
            }
            _ if self.units_differ(sides, index) => {
                self.unknown_sign(index, Cause::Units(relation()))
            }
            _ => self.test_sign(sides, index, [index, index + 1], None),
        }
    }

    pub(super) fn unknown_sign(&self, index: usize, cause: Cause) -> Finding {
        if self.cells.is_empty() {
            return self.untested();
        }
        let sign = [self.statement.signs[index]];
        self.not_understood(&sign, self.formula.source(&sign), cause)
    }

    fn stray_modulus(&self) -> Option<Verdict> {
        let tokens = self.statement.modulus.clone();
        let first = *tokens.first()?;
        let is_excused = self.cells.is_empty()
            || self.context.is_quoted
            || self.formula.unchecked_at(first).is_some();
        if is_excused || (0..self.statement.signs.len()).any(|index| self.is_modular(index)) {
            return None;
        }
        let finding =
            self.not_understood(&tokens, self.formula.source(&tokens), Cause::StrayModulus);
        Some(Verdict { tokens, finding })
    }

    /// A sign is marked with the sides that follow from it: those of a tied relation, and those that
    /// are equal to a tie's arithmetic.
    fn marked_with(&self, sides: &[Side], index: usize) -> Vec<usize> {
        let tie = self.tied_relation(self.tie_of(index));
        let mut tokens = vec![self.statement.signs[index]];
        for side in &sides[index..=index + 1] {
            let has_no_tie = self.formula.ties_in(&side.tokens).is_empty();
            let follows =
                side.is_tied && side.held.is_none() && has_no_tie && self.joins(sides, index);
            if tie.is_some() || follows {
                tokens.extend(&side.tokens);
            }
        }
        if self.is_modular(index)
            && (tie.is_some() || self.formula.ties_in(&self.statement.modulus).is_empty())
        {
            tokens.extend(&self.statement.modulus);
        }
        tokens
    }

    /// The LaTeX from one side to another, for a message.
    pub(super) fn quote_between(&self, left: usize, right: usize) -> String {
        let mut tokens = self.statement.sides[left].clone();
        for index in left..right {
            tokens.push(self.statement.signs[index]);
            tokens.extend(&self.statement.sides[index + 1]);
        }
        self.formula.quote(&tokens)
    }
}
