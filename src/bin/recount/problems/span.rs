//! A file as it was read, and a stretch of it.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A file's text, without a byte-order mark or Windows line ends.
pub(crate) struct File {
    /// From the book's root, as in `book/battle/puzzle.md`.
    pub name: String,
    pub text: String,
    /// The offset of each line.
    starts: Vec<usize>,
}

impl File {
    pub(crate) fn new(name: &str, text: String) -> Arc<Self> {
        let ends = text.match_indices('\n').map(|(at, _)| at + 1);
        let starts = [0].into_iter().chain(ends).collect();
        let name = name.to_owned();
        Arc::new(Self { name, text, starts })
    }

    /// The line, from 1, that holds an offset.
    pub(crate) fn line_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|start| *start <= offset)
    }

    /// The bytes of a line, from 1, without its end.
    pub(crate) fn line(&self, line: usize) -> Option<Range<usize>> {
        let start = *self.starts.get(line.checked_sub(1)?)?;
        let next = self.starts.get(line);
        Some(start..next.map_or(self.text.len(), |next| next - 1))
    }

    /// The line and the column of an offset. Both count from 1, and a column is a character.
    pub(super) fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line_at(offset);
        let before = &self.text[self.starts[line - 1]..offset];
        (line, before.chars().count() + 1)
    }
}

#[derive(Clone)]
pub(crate) struct Span {
    pub file: Arc<File>,
    pub bytes: Range<usize>,
}

impl Span {
    /// What is written on a line, from 1, without the space round it.
    pub(crate) fn of_line(file: &Arc<File>, line: usize) -> Option<Self> {
        let whole = file.line(line)?;
        let written = file.text[whole.clone()].trim_start();
        let start = whole.end - written.len();
        Some(Self {
            file: file.clone(),
            bytes: start..start + written.trim_end().len(),
        })
    }

    pub(crate) fn text(&self) -> &str {
        &self.file.text[self.bytes.clone()]
    }

    /// The line on which it starts.
    pub(crate) fn line(&self) -> usize {
        self.file.line_at(self.bytes.start)
    }

    /// The bytes of the lines that it touches.
    pub(super) fn whole_lines(&self) -> Range<usize> {
        let around = |offset| self.file.line(self.file.line_at(offset));
        let start = around(self.bytes.start).map_or(0, |line| line.start);
        start..around(self.bytes.end).map_or(start, |line| line.end)
    }

    fn key(&self) -> (&str, usize, usize) {
        (&self.file.name, self.bytes.start, self.bytes.end)
    }
}

impl Ord for Span {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Span {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Span {}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.key().fmt(f)
    }
}
