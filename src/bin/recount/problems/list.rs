//! All that is wrong with a book.

use std::collections::{BTreeSet, btree_set};
use std::fmt;
use std::path::{Path, PathBuf};

use super::{Mend, Problem, Replacement, Severity};

/// A longer list helps nobody, and a broken chapter can make a very long one.
const MOST_SHOWN: usize = 500;

/// Errors and warnings, each once, in the order of their files and lines.
#[derive(Clone, Debug, Default)]
pub(crate) struct Problems {
    found: BTreeSet<Problem>,
    /// The files and folders, from the book's root, in which a lint is an error.
    strict: Vec<PathBuf>,
}

impl Problems {
    /// The list for a whole book. Any other list leaves its lints undecided, until it is added here.
    pub(crate) fn with_strict(strict: Vec<PathBuf>) -> Self {
        let found = BTreeSet::new();
        Self { found, strict }
    }

    pub(crate) fn add(&mut self, mut problem: Problem) {
        let holds_it = |path: &PathBuf| Path::new(&problem.file).starts_with(path);
        let is_strict = (problem.is_strict).unwrap_or_else(|| self.strict.iter().any(holds_it));
        if problem.severity == Severity::Lint && is_strict {
            problem.severity = Severity::Error;
        }
        self.found.insert(problem);
    }

    pub(crate) fn retain(&mut self, keep: impl FnMut(&Problem) -> bool) {
        self.found.retain(keep);
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = &Problem> {
        (self.found.iter()).filter(|problem| problem.severity == Severity::Error)
    }

    pub(crate) fn warnings(&self) -> impl Iterator<Item = &Problem> {
        (self.found.iter()).filter(|problem| problem.severity != Severity::Error)
    }

    /// The warnings and then the errors, as many as are worth printing.
    pub(crate) fn shown(&self) -> impl Iterator<Item = &Problem> {
        let warnings = self.warnings().take(MOST_SHOWN);
        warnings.chain(self.errors().take(MOST_SHOWN))
    }

    pub(crate) fn replacements(&self, mend: Mend) -> impl Iterator<Item = &Replacement> {
        let all = self.found.iter().filter_map(|it| it.replacement.as_ref());
        all.filter(move |replacement| replacement.mend == mend)
    }

    /// Fails if there is an error.
    pub(crate) fn into_result(self) -> Result<Self, Self> {
        if self.errors().next().is_some() {
            return Err(self);
        }
        Ok(self)
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        let mut problems = Self::default();
        problems.add(problem);
        problems
    }
}

impl IntoIterator for Problems {
    type Item = Problem;
    type IntoIter = btree_set::IntoIter<Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.found.into_iter()
    }
}

impl Extend<Problem> for Problems {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        problems.into_iter().for_each(|problem| self.add(problem));
    }
}

/// The line that follows the errors.
impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.errors().count();
        let plural = if count == 1 { "" } else { "s" };
        write!(f, "the book has {count} problem{plural}")?;
        if count > MOST_SHOWN {
            write!(f, ", of which the first {MOST_SHOWN} are shown")?;
        }
        for mend in [Mend::Stale, Mend::Unchecked] {
            let mends = self.errors().filter_map(|it| it.replacement.as_ref());
            let which = match mends.filter(|it| it.mend == mend).count() {
                0 => continue,
                _ if count == 1 => "it".into(),
                mended if mended == count => "them".into(),
                mended => format!("{mended} of them"),
            };
            write!(f, "; `{}` mends {which}", mend.command())?;
        }
        Ok(())
    }
}

impl std::error::Error for Problems {}
