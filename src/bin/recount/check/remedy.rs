//! From a part of a formula to its place in the Markdown, and from a remedy to an edit there.

use std::fmt::Display;
use std::ops::Range;

use super::named::Named;
use super::names::GIVEN;
use super::passage::Origin;
use crate::maths::{LatexSpan, Remedy, Script, restate};
use crate::problems::{Mend, Problem};
use crate::source::{Content, Text, Written};

/// A formula, and where it was written.
pub(super) struct Placed<'a, 't> {
    pub origin: Origin<'a>,
    pub written: &'t Written,
    markdown: &'t str,
    /// All of it in the Markdown, delimiters included.
    pub mark: Range<usize>,
}

/// What `recount update` is to write in the Markdown.
#[derive(Clone)]
pub(super) struct Edit {
    pub mend: Mend,
    pub bytes: Range<usize>,
    pub new: String,
}

impl<'a, 't> Placed<'a, 't> {
    pub(super) fn all(text: &'t Text, origin: Origin<'a>) -> impl Iterator<Item = Self> {
        text.marks
            .iter()
            .filter_map(move |mark| match &mark.content {
                Content::Maths(written) => Some(Self {
                    origin,
                    written,
                    markdown: &text.markdown,
                    mark: mark.span.clone(),
                }),
                _ => None,
            })
    }

    pub(super) fn error(&self, span: &LatexSpan, cause: impl Display) -> Problem {
        self.origin.error_at(self.written.locate(span), cause)
    }

    /// `named` has the value of each of the formula's ties.
    pub(super) fn edit(&self, remedy: &Remedy, named: &[Option<Named<'_>>]) -> Option<Edit> {
        let latex = &self.written.latex;
        let (span, new) = match remedy {
            Remedy::Restate {
                span,
                tie,
                is_about,
            } => {
                return self.restated(span, named[*tie].as_ref()?, *is_about);
            }
            Remedy::Uncheck(span) => (span, format!(r"\unchecked{{{}}}", self.as_written(span)?)),
            Remedy::Give(span) => (
                span,
                format!(r"\tie{{{GIVEN}}}{{{}}}", self.as_written(span)?),
            ),
            Remedy::Untie { span, contents } => {
                let is_braced = latex[..*contents].ends_with('{');
                let contents = self
                    .as_written(&(*contents..span.end - 1))
                    .filter(|_| is_braced)?;
                (span, format!(r"\unchecked{{{contents}}}"))
            }
        };
        let mend = Mend::Unchecked;
        if self.written.is_link {
            let new = format!("${}{new}{}$", &latex[..span.start], &latex[span.end..]);
            return Some(Edit {
                mend,
                bytes: self.mark.clone(),
                new,
            });
        }
        Some(Edit {
            mend,
            bytes: self.written.locate(span),
            new,
        })
    }

    fn as_written(&self, span: &LatexSpan) -> Option<&str> {
        self.markdown.get(self.written.locate(span))
    }

    /// A number is rewritten only where the Markdown holds its LaTeX with no escape.
    fn restated(&self, span: &LatexSpan, named: &Named<'_>, is_about: bool) -> Option<Edit> {
        let old = &self.written.latex[span.clone()];
        let script = if is_about {
            Script::Approximate
        } else {
            Script::Latex
        };
        let new = restate(old, named.plain(), script)?;
        (self.as_written(span)? == old && new != old).then(|| Edit {
            mend: Mend::Stale,
            bytes: self.written.locate(span),
            new,
        })
    }
}
