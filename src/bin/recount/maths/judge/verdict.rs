//! What is found of one relation or one tie. There is no case for "passed over".

use std::sync::Arc;

use super::cause::{Cause, Exemption};
use super::comparison::Comparison;
use crate::maths::latex::LatexSpan;

pub(crate) struct Verdict {
    /// What it answers for. If it holds, these are marked on the page.
    pub tokens: Vec<usize>,
    pub finding: Finding,
}

#[derive(Clone)]
pub(crate) enum Finding {
    Holds(Support),
    /// It is `given`, or a condition.
    Supposed,
    /// A name, or the `=` that joins one to its value.
    Names,
    /// Nothing checks this part, and the book may say so.
    Unchecked(LatexSpan, Exemption),
    Refused(Box<Refusal>),
}

/// Why something is known to hold.
#[derive(Clone)]
pub(crate) struct Support {
    /// The tie through which it was checked. Plain arithmetic has none.
    pub tie: Option<usize>,
    /// A lone number needs none: its cell's value says it all.
    pub comparison: Option<Arc<Comparison>>,
    /// Whether it is a Printed relation, which was shown to fail as it should.
    pub is_refuted: bool,
}

#[derive(Clone)]
pub(crate) struct Refusal {
    pub span: LatexSpan,
    pub cause: Cause,
    /// The ties whose cells it counts against.
    pub ties: Vec<usize>,
    /// Whether it fails only a strict chapter.
    pub is_lint: bool,
    pub remedy: Option<Remedy>,
}

/// An edit that would end a problem.
#[derive(Clone)]
pub(crate) enum Remedy {
    /// Write the number of this tie's cell here, as a rounding if it follows `\approx`.
    Restate {
        span: LatexSpan,
        tie: usize,
        is_about: bool,
    },
    /// Put `\unchecked` around this.
    Uncheck(LatexSpan),
    /// Put `\unchecked` in the place of this tie, whose `\tie{name}{` ends at `contents`.
    Untie { span: LatexSpan, contents: usize },
    /// Mark this as `given`.
    Give(LatexSpan),
}

impl Finding {
    pub(super) fn holds(&self) -> bool {
        matches!(self, Self::Holds(_))
    }

    pub(super) fn is_refused(&self) -> bool {
        matches!(self, Self::Refused(_))
    }
}

impl Support {
    /// Whether it is a value that was held to its cell, and no relation between two sides.
    pub(super) fn is_with_cell(&self) -> bool {
        self.comparison.as_ref().is_none_or(|it| it.is_with_cell)
    }
}

impl Refusal {
    pub(super) fn lint(self) -> Self {
        Self {
            is_lint: true,
            ..self
        }
    }

    pub(super) fn remedy(self, remedy: Option<Remedy>) -> Self {
        Self { remedy, ..self }
    }
}

impl From<Refusal> for Finding {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal.into())
    }
}
