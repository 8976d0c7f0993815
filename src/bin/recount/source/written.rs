//! A formula as it stands in the Markdown, read once with its chapter's macros.

use std::ops::Range;

use super::maths::unescaped;
use crate::maths::{Formula, LatexSpan, Macros, SyntaxError};
use crate::settings::Settings;

/// How a book for MathJax keeps Markdown from reading its formulas.
const ESCAPES: [&str; 6] = [r"\_", r"\*", r"\\{", r"\\}", r"\\,", r"\\\\"];

/// What the reading of a chapter's formulas depends on.
#[derive(Clone, Default)]
pub(crate) struct Notation {
    macros: Macros,
    is_for_mathjax: bool,
}

impl Notation {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            macros: Macros::default(),
            is_for_mathjax: settings.html.mathjax_support,
        }
    }
}

pub(crate) struct Written {
    pub latex: String,
    pub formula: Result<Formula, SyntaxError>,
    pub displayed: bool,
    /// It holds `\|` in a table, where that is also how to write `|`.
    pub ambiguous: bool,
    /// Whether it was written as `[$x$](=name)`, so that its `\tie` is not in the Markdown.
    pub is_link: bool,
    /// For each byte of the LaTeX, and for its end, the offset in the Markdown.
    offsets: Vec<usize>,
}

/// A formula that has been found, and not yet read.
pub(super) struct Unread {
    pub latex: String,
    pub displayed: bool,
    pub ambiguous: bool,
    /// The name in `[$x$](=name)`.
    pub tie: Option<String>,
}

impl Unread {
    /// `span` is all of it in the Markdown, delimiters included.
    pub(super) fn read(
        self,
        markdown: &str,
        span: &Range<usize>,
        notation: &mut Notation,
    ) -> Written {
        let mut latex = self.latex;
        let written = &markdown[span.clone()];
        let is_escaped = || ESCAPES.iter().any(|escape| latex.contains(escape));
        if notation.is_for_mathjax && written.starts_with("$$") && is_escaped() {
            latex = unescaped(&latex);
        }
        let opener = [r"\\(", r"\\[", "$$", "[$", "$"]
            .into_iter()
            .find(|it| written.starts_with(it));
        let mut offsets = align(
            &latex,
            markdown,
            span.start + opener.map_or(0, str::len)..span.end,
        );
        if let Some(name) = &self.tie {
            let head = format!(r"\tie{{{name}}}{{");
            offsets.splice(..0, vec![span.start; head.len()]);
            offsets.push(span.end);
            latex = format!("{head}{latex}}}");
        }
        Written {
            formula: Formula::read(&latex, &mut notation.macros),
            latex,
            displayed: self.displayed,
            ambiguous: self.ambiguous,
            is_link: self.tie.is_some(),
            offsets,
        }
    }
}

/// Where each byte of some LaTeX stands in the Markdown, which has escapes and margins among them.
fn align(latex: &str, markdown: &str, within: Range<usize>) -> Vec<usize> {
    let mut offsets = Vec::new();
    let mut at = within.start;
    for byte in latex.bytes() {
        let is_same = |other: &u8| *other == byte || other.is_ascii_whitespace() && byte == b' ';
        let rest = markdown.as_bytes()[at..within.end].iter();
        at += rest.take_while(|other| !is_same(other)).count();
        offsets.push(at.min(within.end - 1));
        at = (at + 1).min(within.end);
    }
    offsets.push(at);
    offsets
}

impl Written {
    /// Where a part of the LaTeX stands in the Markdown.
    pub(crate) fn locate(&self, span: &LatexSpan) -> Range<usize> {
        let start = self.offsets[span.start];
        if span.is_empty() {
            return start..start;
        }
        start..self.offsets[span.end - 1] + 1
    }
}
