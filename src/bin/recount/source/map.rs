//! From text that is put together out of files, back to where each part of it was written.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use crate::markup::splice;
use crate::problems::{File, Span};

/// Where some text came from.
#[derive(Clone)]
pub(crate) struct Spot {
    pub file: Arc<File>,
    pub offset: usize,
    /// Whether the text is the file's own from there on. If not, only the line is known.
    pub is_copy: bool,
}

impl Spot {
    pub(super) fn copy(file: &Arc<File>, offset: usize) -> Self {
        Self {
            file: file.clone(),
            offset,
            is_copy: true,
        }
    }

    /// The same place, for text that only stands for what is written there.
    pub(super) fn near(self) -> Self {
        Self {
            is_copy: false,
            ..self
        }
    }

    pub(super) fn line(&self) -> usize {
        self.file.line_at(self.offset)
    }
}

/// The offset at which each part of a text starts, in order, and where it came from. A caption
/// came from no file, and nor did the words that mdBook puts round a playground.
#[derive(Clone, Default)]
pub(crate) struct Map(Vec<(usize, Option<Spot>)>);

impl Map {
    pub(super) fn spot(&self, offset: usize) -> Option<Spot> {
        let next = self.0.partition_point(|(start, _)| *start <= offset);
        let (start, spot) = &self.0[next.checked_sub(1)?];
        let mut spot = spot.clone()?;
        if spot.is_copy {
            spot.offset = (spot.offset + offset - start).min(spot.file.text.len());
        }
        Some(spot)
    }

    /// Where to point for some bytes of the text: at them, or else at the line where they start.
    pub(crate) fn locate(&self, bytes: &Range<usize>) -> Option<Span> {
        self.between(bytes).or_else(|| {
            let spot = self.spot(bytes.start)?;
            Span::of_line(&spot.file, spot.line())
        })
    }

    /// All from the first of these bytes to the last, if both are copied from one file.
    fn between(&self, bytes: &Range<usize>) -> Option<Span> {
        let first = self.spot(bytes.start).filter(|spot| spot.is_copy)?;
        let mut end = first.offset;
        if !bytes.is_empty() {
            let last = self.spot(bytes.end - 1).filter(|spot| spot.is_copy)?;
            if !Arc::ptr_eq(&first.file, &last.file) {
                return None;
            }
            end = last.offset + 1;
        }
        first.file.text.get(first.offset..end)?;
        Some(Span {
            bytes: first.offset..end,
            file: first.file,
        })
    }

    /// What to replace in a file, and with what, for some bytes of `text` to become `new`.
    ///
    /// If they run over the lines of a comment, their words are replaced one for one, so that each
    /// `//` stays.
    pub(crate) fn replace(
        &self,
        text: &str,
        bytes: &Range<usize>,
        new: &str,
    ) -> Option<(Span, String)> {
        let whole = self.between(bytes)?;
        let old = text.get(bytes.clone())?;
        if whole.text() == old {
            return Some((whole, new.to_owned()));
        }
        if old.split(' ').count() != new.split(' ').count() {
            return None;
        }
        let mut edits = Vec::new();
        let mut start = bytes.start;
        for (old, new) in old.split(' ').zip(new.split(' ')) {
            let word = self.between(&(start..start + old.len()))?;
            if word.text() != old || !Arc::ptr_eq(&word.file, &whole.file) {
                return None;
            }
            let within = word.bytes.start.checked_sub(whole.bytes.start)?;
            whole.text().get(within..within + old.len())?;
            edits.push((within..within + old.len(), new.to_owned()));
            start += old.len() + 1;
        }
        let new = splice(whole.text(), edits);
        Some((whole, new))
    }

    /// Every file that has a part in the text.
    pub(super) fn files(&self) -> impl Iterator<Item = &File> {
        (self.0.iter()).filter_map(|(_, spot)| Some(&*spot.as_ref()?.file))
    }
}

/// Text, with its map.
#[derive(Default)]
pub(super) struct MappedText {
    pub text: String,
    pub map: Map,
}

impl MappedText {
    /// `text` is what the file holds, unless an earlier preprocessor has changed it.
    pub(super) fn of_file(text: &str, file: &Arc<File>) -> Self {
        let mut traced = Self::default();
        if text == file.text {
            traced.push(text, Some(Spot::copy(file, 0)));
            return traced;
        }
        let mut numbers: HashMap<&str, Vec<usize>> = HashMap::new();
        for (line, number) in file.text.split('\n').zip(1..) {
            numbers.entry(line).or_default().push(number);
        }
        let mut number = 0;
        let mut is_copy = true;
        traced.push("", Some(Spot::copy(file, 0).near()));
        for line in text.split_inclusive('\n') {
            // A line that the file holds just once shows where we are. Others follow the last.
            let same = numbers.get(line.trim_end_matches('\n'));
            (number, is_copy) = match same.map(Vec::as_slice).unwrap_or_default() {
                &[only] => (only, true),
                same => (
                    number + 1,
                    is_copy && same.binary_search(&(number + 1)).is_ok(),
                ),
            };
            let spot = Spot {
                file: file.clone(),
                offset: file.line(number).map_or(file.text.len(), |it| it.start),
                is_copy,
            };
            traced.push(line, Some(spot));
        }
        traced
    }

    pub(super) fn push(&mut self, text: &str, from: Option<Spot>) {
        self.map.0.push((self.text.len(), from));
        self.text += text;
    }

    /// Adds some bytes of another text.
    pub(super) fn append(&mut self, other: &Self, bytes: Range<usize>) {
        let parts = &other.map.0;
        let later = &parts[parts.partition_point(|(start, _)| *start <= bytes.start)..];
        let starts = later.iter().map(|(start, _)| *start);
        let mut done = bytes.start;
        for end in starts.take_while(|it| *it < bytes.end).chain([bytes.end]) {
            self.push(&other.text[done..end], other.map.spot(done));
            done = end;
        }
    }

    /// Adds what a directive stands for. Any part that came from no file is put down to that.
    pub(super) fn include(&mut self, included: &Self, directive: Option<Spot>) {
        let first = self.map.0.len();
        self.append(included, 0..included.text.len());
        for (_, spot) in &mut self.map.0[first..] {
            if spot.is_none() {
                *spot = directive.clone().map(Spot::near);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_another_preprocessor_only_an_unchanged_line_can_be_mended() {
        let file = File::new("a.md", "one\n{{two}}\n0.5\nthree\n0.5\n".into());
        let text = "one\nmade\n0.5\n0.5\nthree\n0.5\n";
        let map = MappedText::of_file(text, &file).map;
        let mended_line = |start| {
            let (span, _) = map.replace(text, &(start..start + 3), "0.6")?;
            Some(span.line())
        };
        assert_eq!(
            [0, 4, 9, 13, 23].map(mended_line),
            [Some(1), None, None, None, Some(5)]
        );
        assert_eq!(map.locate(&(4..8)).unwrap().text(), "{{two}}");
    }
}
