//! What a formula is judged against.

use std::sync::Arc;

use crate::maths::latex::{Formula, Statement};
use crate::maths::value::{Letters, Table};

/// What stands behind a tie.
pub(crate) enum Backing<'a> {
    /// Nothing: it marks an input, a supposition or a definition.
    Given,
    /// Its name is unknown, which is reported elsewhere.
    Missing,
    Cell {
        table: Arc<Table>,
        /// Those that its cell writes.
        letters: &'a Letters,
    },
}

pub(crate) struct Context<'a> {
    /// One for each of the formula's ties.
    pub evidence: Vec<Backing<'a>>,
    /// Those of the chapter.
    pub letters: &'a Letters,
    pub is_strict: bool,
    pub is_displayed: bool,
    /// Whether its relations are quoted from a source, as on an erratum's Printed line.
    pub is_quoted: bool,
    /// Whether every cell that may write a letter has run, so that one with no meaning is a fault.
    pub is_complete: bool,
}

impl Context<'_> {
    pub(super) fn table(&self, tie: usize) -> Option<&Table> {
        match &self.evidence[tie] {
            Backing::Cell { table, .. } => Some(table),
            _ => None,
        }
    }

    pub(super) fn is_given(&self, tie: Option<usize>) -> bool {
        tie.is_some_and(|tie| matches!(self.evidence[tie], Backing::Given))
    }

    /// The ties in a statement that are meant to lead to a cell, in order.
    pub(super) fn cells(&self, formula: &Formula, statement: &Statement) -> Vec<usize> {
        let mut ties = formula.ties_in(&statement.tokens());
        ties.retain(|tie| !self.is_given(Some(*tie)));
        ties
    }
}
