//! A block that rustdoc tests, and its place in a chapter.
//!
//! A cell's lines are counted on from that of its fence, as if all were written in the chapter.
//! [`Place`] turns such a line into the one that the author wrote.

use std::fmt;
use std::ops::Range;

use super::chapter::Chapter;
use super::claim::Claim;
use super::map::Spot;
use crate::problems::{Problem, Span};
use crate::shared::code::Code;
use crate::shared::fence::Fence;

pub(crate) struct Cell {
    /// Where it stands in the text, fences included.
    pub span: Range<usize>,
    /// The line of the opening fence.
    pub line: usize,
    /// Its id on the page.
    pub anchor: String,
    pub info: String,
    pub fence: Fence,
    /// What is between the fences.
    pub source: String,
    /// The same without a claim's opening comment.
    pub written: String,
    pub code: Code,
    /// One for each line of the code.
    pub origins: Vec<CodeLine>,
    pub claim: Option<Claim>,
}

/// Where one line of a cell was written.
pub(crate) struct CodeLine {
    /// In the chapter. For included code, it is the line of the directive.
    pub(super) line: usize,
    pub(super) included: Option<Spot>,
}

impl Cell {
    /// A whole program for a reader to copy, without a claim's opening comment.
    pub(crate) fn program(&self) -> String {
        let (code, comment) = (&self.code, self.claim.as_ref().map_or(0, |it| it.lines));
        let comment = code.text.split_inclusive('\n').take(comment);
        let text = code.text[comment.map(str::len).sum()..].trim_start_matches('\n');
        let skipped = code.text.len() - text.len();
        let (preamble, body) = text.split_at(code.preamble().saturating_sub(skipped));
        let (open, close) = match self.fence.test_harness {
            true => ("", ""),
            false => code.wrapper(),
        };
        let open = open.replace("::std::result::", "").replace("::std", "std");
        let parts = [preamble, &open, body.trim_matches('\n'), close];
        let lines = parts.iter().filter(|part| !part.is_empty());
        lines.map(|part| format!("{part}\n")).collect()
    }

    fn origin(&self, line: usize) -> Option<&CodeLine> {
        self.origins.get(line.checked_sub(self.line + 1)?)
    }
}

/// A cell, and the chapter that holds it.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub chapter: &'a Chapter,
    pub cell: &'a Cell,
}

impl<'a> Place<'a> {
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
