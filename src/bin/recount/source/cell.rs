//! A block that rustdoc tests.

use std::ops::Range;

use super::claim::Claim;
use super::map::Spot;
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

    pub(super) fn origin(&self, line: usize) -> Option<&CodeLine> {
        self.origins.get(line.checked_sub(self.line + 1)?)
    }
}
