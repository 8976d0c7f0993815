//! What is wrong with a book, where that stands, and what would mend it.

mod drawing;
mod json;
mod list;
mod span;

use std::fmt;
use std::sync::Arc;

pub(crate) use list::Problems;
pub(crate) use span::{File, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    /// It fails the book.
    Error,
    /// An error in a strict chapter, and a warning elsewhere.
    Lint,
    Warning,
}

/// Which command applies a replacement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mend {
    /// `recount update`: a number is written as its cell now has it.
    Stale,
    /// `recount update --unchecked`: a part of a formula is marked as not checked.
    Unchecked,
}

impl Mend {
    fn command(self) -> &'static str {
        match self {
            Self::Stale => "recount update",
            Self::Unchecked => "recount update --unchecked",
        }
    }
}

/// What to write in the place of a span.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Replacement {
    pub span: Span,
    pub text: String,
    pub mend: Mend,
}

/// The cell that a problem stands in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct InCell {
    anchor: String,
    /// The line at fault, if the cell includes it from another file.
    included: Option<Span>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Problem {
    /// From the book's root, as in `book/battle/puzzle.md`.
    file: String,
    line: usize,
    /// The part at fault, if its file has been read.
    span: Option<Span>,
    cause: String,
    /// What else the author should know.
    notes: Vec<String>,
    /// What the author can do about it.
    hints: Vec<String>,
    replacement: Option<Replacement>,
    severity: Severity,
    /// Whether its chapter is strict, if it has one. Included text answers to its chapter.
    is_strict: Option<bool>,
    cell: Option<InCell>,
    /// The anchors of the cells that this counts against.
    cells: Vec<String>,
}

impl Problem {
    /// An error on a line, from 1, of a file that is not at hand to be shown.
    pub(crate) fn new(file: &str, line: usize, cause: impl fmt::Display) -> Self {
        Self {
            file: file.to_owned(),
            line,
            span: None,
            cause: cause.to_string(),
            notes: Vec::new(),
            hints: Vec::new(),
            replacement: None,
            severity: Severity::Error,
            is_strict: None,
            cell: None,
            cells: Vec::new(),
        }
    }

    /// An error on a line, from 1.
    pub(crate) fn on_line(file: &Arc<File>, line: usize, cause: impl fmt::Display) -> Self {
        let mut problem = Self::new(&file.name, line, cause);
        problem.span = Span::of_line(file, line);
        problem
    }

    /// An error at a span.
    pub(crate) fn at(span: Span, cause: impl fmt::Display) -> Self {
        let mut problem = Self::new(&span.file.name, span.line(), cause);
        problem.span = Some(span);
        problem
    }

    pub(crate) fn strict(mut self, is_strict: bool) -> Self {
        self.is_strict = Some(is_strict);
        self
    }

    /// Says that this stands in the cell with this anchor, and counts it against that.
    pub(crate) fn in_cell(mut self, anchor: &str, included: Option<Span>) -> Self {
        let anchor = anchor.to_owned();
        self.cells.push(anchor.clone());
        self.cell = Some(InCell { anchor, included });
        self
    }

    pub(crate) fn replace(mut self, mend: Mend, span: Span, text: String) -> Self {
        self.replacement = Some(Replacement { span, text, mend });
        self
    }

    pub(crate) fn note(mut self, note: impl fmt::Display) -> Self {
        self.notes.push(note.to_string());
        self
    }

    pub(crate) fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    pub(crate) fn lint(self) -> Self {
        self.severity(Severity::Lint)
    }

    /// A lint, unless it is `grave` enough to fail any chapter.
    pub(crate) fn lint_unless(self, grave: bool) -> Self {
        if grave { self } else { self.lint() }
    }

    pub(crate) fn hint(self, hint: impl fmt::Display) -> Self {
        self.hints([hint])
    }

    pub(crate) fn hints(mut self, hints: impl IntoIterator<Item = impl fmt::Display>) -> Self {
        (self.hints).extend(hints.into_iter().map(|hint| hint.to_string()));
        self
    }

    /// Counts this against the cells with these anchors.
    pub(crate) fn against(mut self, anchors: impl IntoIterator<Item = String>) -> Self {
        self.cells.extend(anchors);
        self
    }

    pub(crate) fn concerns(&self, anchor: &str) -> bool {
        self.cells.iter().any(|cell| cell == anchor)
    }

    fn included(&self) -> Option<&Span> {
        self.cell.as_ref()?.included.as_ref()
    }
}

/// On one line, as in `src/a.md:3: cell-1: the cause (a note): a hint`.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: ", self.file, self.line)?;
        if let Some(cell) = &self.cell {
            write!(f, "{}: ", cell.anchor)?;
            if let Some(span) = &cell.included {
                write!(f, "{}:{}: ", span.file.name, span.line())?;
            }
        }
        f.write_str(&self.cause)?;
        (self.notes.iter()).try_for_each(|note| write!(f, " ({note})"))?;
        // After a compiler's message of several lines, a hint needs a line of its own.
        let lead = match self.cause.contains('\n') {
            true => "\nrecount: ",
            false => ": ",
        };
        (self.hints.iter()).try_for_each(|hint| write!(f, "{lead}{hint}"))
    }
}
