//! A cell, in its chapter.
//!
//! A cell's lines are counted on from that of its fence, as if all were written in the chapter.
//! [`Place`] turns such a line into the one that the author wrote.

use std::fmt;

use super::cell::Cell;
use super::chapter::Chapter;
use crate::problems::{Problem, Span};

/// A cell, and the chapter that holds it.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub chapter: &'a Chapter,
    pub cell: &'a Cell,
}

impl<'a> Place<'a> {
    pub(crate) fn all_in(chapter: &'a Chapter) -> impl Iterator<Item = Self> {
        chapter.cells.iter().map(move |cell| Self { chapter, cell })
    }

    /// The file and the line where one of the cell's lines was written.
    pub(crate) fn source(self, line: usize) -> (&'a str, usize) {
        match self.cell.origin(line) {
            Some(origin) if let Some(spot) = &origin.included => (&spot.file.name, spot.line()),
            origin => (&self.chapter.file, origin.map_or(line, |it| it.line)),
        }
    }

    /// An error on one of the cell's lines. It names the chapter's line, and any included one.
    pub(crate) fn error(self, line: usize, cause: impl fmt::Display) -> Problem {
        let origin = self.cell.origin(line);
        let included = match origin {
            Some(origin) => origin.included.as_ref(),
            None => (self.cell.origins.iter()).find_map(|it| it.included.as_ref()),
        };
        let included = included.and_then(|spot| Span::of_line(&spot.file, spot.line()));
        let line = origin.map_or(self.cell.line, |it| it.line);
        let problem = self.chapter.error(line, cause);
        problem.in_cell(&self.cell.anchor, included)
    }
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.chapter.file, self.cell.line)
    }
}
