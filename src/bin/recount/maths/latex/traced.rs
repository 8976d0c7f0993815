//! Text in which each byte remembers where in the source it came from.

use std::ops::Range;

use super::LatexSpan;

#[derive(Default)]
pub(super) struct Traced {
    pub text: String,
    /// For each byte, its character in the source, or the whole use of the macro that gave it.
    sources: Vec<LatexSpan>,
}

impl Traced {
    pub(super) fn new(source: &str) -> Self {
        let mut traced = Self::default();
        for (at, character) in source.char_indices() {
            let span = at..at + character.len_utf8();
            traced.push(&source[span.clone()], &span);
        }
        traced
    }

    /// Adds text that stands for this span of the source.
    pub(super) fn push(&mut self, text: &str, source: &LatexSpan) {
        self.insert(self.text.len(), text, source);
    }

    pub(super) fn insert(&mut self, at: usize, text: &str, source: &LatexSpan) {
        self.text.insert_str(at, text);
        self.sources
            .splice(at..at, vec![source.clone(); text.len()]);
    }

    pub(super) fn copy(&mut self, other: &Self, range: Range<usize>) {
        self.text += &other.text[range.clone()];
        self.sources.extend_from_slice(&other.sources[range]);
    }

    /// All of the source that has a part in these bytes.
    pub(super) fn source(&self, range: Range<usize>) -> LatexSpan {
        let sources = &self.sources[range];
        let start = sources.iter().map(|span| span.start).min();
        let end = sources.iter().map(|span| span.end).max();
        start.unwrap_or(0)..end.unwrap_or(0)
    }
}
