//! Judges one statement: first each tie by itself, then each run of equal sides, then the rest.

use super::cause::{Cause, Exemption};
use super::conditions::Condition;
use super::context::{Backing, Context};
use super::report::Report;
use super::sides::{Role, Side};
use super::trial::{Mismatch, Setback};
use super::untied;
use super::verdict::{Finding, Refusal, Remedy};
use crate::maths::latex::{Formula, LatexSpan, Statement};
use crate::maths::value::{Calculator, Failure, Meanings};

pub(super) struct Judge<'a> {
    pub formula: &'a Formula,
    pub context: &'a Context<'a>,
    pub statement: &'a Statement,
    /// Its ties that lead to a cell.
    pub cells: Vec<usize>,
    pub meanings: Meanings,
    pub conditions: Vec<Condition>,
    pub calculator: &'a mut Calculator,
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        formula: &'a Formula,
        context: &'a Context<'a>,
        statement: &'a Statement,
        calculator: &'a mut Calculator,
    ) -> Self {
        let cells = context.cells(formula, statement);
        let mut meanings = Meanings::default();
        if !cells.is_empty() {
            meanings.letters = context.letters.clone();
        }
        for tie in &cells {
            if let Backing::Cell { letters, .. } = context.evidence[*tie] {
                meanings.letters.extend(letters.clone());
            }
        }
        for table in cells.iter().filter_map(|tie| context.table(*tie)) {
            meanings.add(table);
        }
        let conditions = Vec::new();
        Self {
            formula,
            context,
            statement,
            cells,
            meanings,
            conditions,
            calculator,
        }
    }

    pub(super) fn finish(mut self, report: &mut Report) {
        let tokens = self.statement.tokens();
        let obstacles = self.obstacles(&tokens);
        if !obstacles.is_empty() {
            for finding in obstacles {
                report.add(tokens.clone(), finding);
            }
            return;
        }
        let first = report.verdicts.len();
        let indices = 0..self.statement.sides.len();
        let mut sides: Vec<_> = indices.map(|index| self.side(index)).collect();
        self.inner_ties(&sides, report);
        let signs = self.signs(&mut sides);

        for side in &sides {
            match &side.role {
                Role::Open(finding) => report.add(side.tokens.clone(), finding.clone()),
                Role::Given(_) => report.add(side.tokens.clone(), Finding::Supposed),
                Role::Name => report.add(side.tokens.clone(), Finding::Names),
                _ if let Some(held) = &side.held => report.add(side.tokens.clone(), held.clone()),
                _ => {}
            }
        }
        if let [side] = &sides[..] {
            self.lone_side(side, report);
        }
        report.verdicts.extend(signs);

        // One slip gives one problem.
        let mut verdicts = report.verdicts[first..].iter();
        if !verdicts.any(|verdict| verdict.finding.is_refused()) {
            report.untied.extend(untied::in_sides(&self, &sides));
        }
    }

    /// What keeps anything from being said of the statement.
    fn obstacles(&self, tokens: &[usize]) -> Vec<Finding> {
        let mut obstacles = Vec::new();
        for tie in self.formula.ties_in(tokens) {
            let range = self.formula.ties[tie].tokens.clone();
            let opener = self.formula.tokens[range.start].source.clone();
            let closer = self.formula.tokens[range.end - 1].source.clone();
            if matches!(self.context.evidence[tie], Backing::Missing) {
                obstacles.push(Finding::Unchecked(opener, Exemption::MissingValue));
            } else if self.formula.seen(range).is_empty() {
                let span = opener.end..closer.start.max(opener.end);
                let remedy = Remedy::Restate {
                    span,
                    tie,
                    is_about: false,
                };
                let refusal = self.refusal(opener.start..closer.end, Cause::EmptyTie);
                obstacles.push(refusal.remedy(Some(remedy)).into());
            }
        }
        if obstacles.is_empty() {
            obstacles.extend(self.misshapen_tie().map(Finding::from));
        }
        obstacles
    }

    /// Checks by itself each tie of a value that is not a whole side.
    fn inner_ties(&mut self, sides: &[Side], report: &mut Report) {
        for tie in self.cells.clone() {
            let range = self.formula.ties[tie].tokens.clone();
            if self.formula.ties[tie].is_relation || sides.iter().any(|side| side.tie == Some(tie))
            {
                continue;
            }
            let tokens: Vec<_> = range.clone().collect();
            let mut around = self.statement.sides.iter().chain([&self.statement.modulus]);
            let around = around.find(|side| side.contains(&range.start));
            let finding = match around {
                Some(side) if !self.formula.stands_apart(&range, side) => {
                    let cause = Cause::NotApart {
                        side: self.formula.quote(side),
                        tie: self.formula.quote(&tokens),
                    };
                    self.refusal(self.formula.source(&tokens), cause)
                        .lint()
                        .into()
                }
                _ => {
                    let side = self.value(&tokens);
                    self.hold_to_own_cell(&side, tie)
                }
            };
            report.add(tokens, finding);
        }
    }

    /// A side that is a statement by itself asserts nothing, unless it hides a relation.
    fn lone_side(&self, side: &Side, report: &mut Report) {
        let is_bare = matches!(side.role, Role::Value(_) | Role::Bare) && side.held.is_none();
        if is_bare && self.context.is_displayed || !self.statement.modulus.is_empty() {
            let tokens = self.statement.tokens();
            let finding = Finding::Unchecked(self.formula.source(&tokens), Exemption::InNoRelation);
            report.add(tokens, finding);
        }
    }

    /// An error that counts against the statement's cells.
    pub(super) fn refusal(&self, span: LatexSpan, cause: Cause) -> Refusal {
        Refusal {
            span,
            cause,
            ties: self.cells.clone(),
            is_lint: false,
            remedy: None,
        }
    }

    /// Refuses tokens that are not understood. Within a tie to a cell, that fails any chapter.
    pub(super) fn not_understood(
        &self,
        tokens: &[usize],
        span: LatexSpan,
        cause: Cause,
    ) -> Finding {
        let refusal = self.refusal(span, cause);
        match self
            .formula
            .tie_around(tokens)
            .filter(|tie| self.cells.contains(tie))
        {
            Some(tie) => {
                let tokens = self.formula.ties[tie].tokens.clone();
                let contents = self.formula.tokens[tokens.start].source.end;
                let span = self.formula.source_of(tokens);
                refusal
                    .remedy(Some(Remedy::Untie { span, contents }))
                    .into()
            }
            None => {
                let around = self.formula.source_with_ties(tokens);
                refusal.lint().remedy(Some(Remedy::Uncheck(around))).into()
            }
        }
    }

    /// What becomes of a part that was not found to hold. `fails` is for one that is false.
    pub(super) fn set_back(
        &self,
        setback: Setback,
        (tokens, part): (&[usize], String),
        fails: impl FnOnce(Mismatch) -> Finding,
    ) -> Finding {
        let span = self.formula.source(tokens);
        match setback {
            Setback::Fails(mismatch) => fails(*mismatch),
            Setback::TooFew { tried, all, why } => self.not_understood(
                tokens,
                span,
                Cause::TooFewInputs {
                    part,
                    tried,
                    all,
                    why,
                },
            ),
            Setback::NoValue {
                failure: Failure::NoMeaning(_),
                ..
            } if !self.context.is_complete => Finding::Unchecked(span, Exemption::MissingValue),
            Setback::NoValue { inputs, failure } => {
                let is_wrong = matches!(failure, Failure::Arithmetic(_)) && !self.cells.is_empty();
                let cause = Cause::NoValue {
                    part,
                    inputs,
                    failure,
                };
                if is_wrong {
                    return self.refusal(span, cause).into();
                }
                self.not_understood(tokens, span, cause)
            }
        }
    }

    /// The verdict on a statement with no tie, if it cannot be checked unasked.
    pub(super) fn untested(&self) -> Finding {
        let tokens = self.statement.tokens();
        let span = self.formula.source_with_ties(&tokens);
        match self.context {
            Context {
                is_quoted: true, ..
            } => Finding::Unchecked(span, Exemption::Quoted),
            Context {
                is_strict: true,
                is_displayed: true,
                ..
            } => self.not_understood(&tokens, span, Cause::NoTie),
            _ => Finding::Unchecked(span, Exemption::NoTie),
        }
    }
}
