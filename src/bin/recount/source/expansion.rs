//! Decides which of a chapter's directives are includes, and what takes the place of each.

use std::ops::Range;
use std::path::Path;

use super::claim::is_labelled;
use super::include::{Directive, Includes, directives};
use super::map::{MappedText, Spot};
use super::outline::{CodeBlock, Outline, within};
use crate::markup::escape_where;
use crate::shared::code::Code;
use crate::shared::fence::Fence;

/// What takes the place of a directive.
pub(super) struct Expansion {
    pub span: Range<usize>,
    pub included: MappedText,
    /// The file that the directive names, from the book's root. `None` if it is only quoted.
    pub file: Option<String>,
    /// How many bytes of a code block stand before the directive and after it, if it is in one.
    pub block: Option<(usize, usize)>,
}

/// What replaces each include of the chapter `name`, in order. `root` is the book's.
pub(super) fn expand(
    markdown: &str,
    outline: &Outline,
    (root, name): (&Path, &str),
    mut blame: impl FnMut(Range<usize>, String),
) -> Vec<Expansion> {
    let (mut includes, mut expansions) = (Includes::new(root), Vec::<Expansion>::new());
    for directive in directives(markdown).filter(Directive::is_include) {
        let Range { start, end } = directive.span;
        let next = outline.blocks.partition_point(|it| it.span.end <= start);
        let block = outline.blocks.get(next).filter(|it| it.span.start < start);
        let quoting = block.filter(|it| only_quotes(it));
        let in_claim = quoting.is_some_and(|it| it.info.as_deref().is_some_and(is_labelled));
        if in_claim || expansions.last().is_some_and(|it| it.span.end > start) {
            continue;
        }
        let mut literal = |span, text: &str| {
            let mut included = MappedText::default();
            included.push(text, None);
            expansions.push(Expansion {
                span,
                included,
                file: None,
                block: None,
            });
        };
        if within(&outline.comments, start) {
            literal(start..start + 1, "&#123;");
            continue;
        }
        let next = outline.code_spans.partition_point(|it| it.0.end <= start);
        let code_span = outline.code_spans.get(next).filter(|it| it.0.start < start);
        match (includes.expand(&directive, name), code_span) {
            (Ok(included), _) => expansions.push(Expansion {
                span: start..end,
                included,
                file: Some(directive.file_from(name)),
                block: block.map(|it| (start - it.span.start, it.span.end.saturating_sub(end))),
            }),
            // A manual quotes directives that it does not mean.
            (Err(_), Some((span, code))) => {
                let code = escape_where(code, |c| c.is_ascii_punctuation());
                literal(span.clone(), &format!("<code>{code}</code>"));
            }
            (Err(_), None) if quoting.is_some() => {}
            (Err(error), None) => blame(start..end, format!("{error:#}")),
        }
    }
    expansions
}

/// The chapter with each expansion in its place, to which its span is moved.
pub(super) fn apply(chapter: &MappedText, expansions: &mut [Expansion]) -> MappedText {
    let mut expanded = MappedText::default();
    let mut done = 0;
    for expansion in expansions {
        let directive = expansion.span.clone();
        // A code span that is quoted whole may have held an earlier directive.
        if directive.start < done {
            expansion.span = expanded.text.len()..expanded.text.len();
            continue;
        }
        expanded.append(chapter, done..directive.start);
        let start = expanded.text.len();
        expanded.include(&expansion.included, chapter.map.spot(directive.start));
        expansion.span = start..expanded.text.len();
        done = directive.end;
    }
    expanded.append(chapter, done..chapter.text.len());
    expanded
}

/// Whether a block is a cell whose directives are all within its strings and comments.
fn only_quotes(block: &CodeBlock) -> bool {
    block.info.as_deref().and_then(Fence::read).is_some() && {
        let code = Code::read(&block.text);
        code.lexes && code.find(&["{", "{", "#"]).next().is_none()
    }
}

/// Those of some expansions, which are in order, that have a part in this span.
pub(super) fn overlapping<'a>(all: &'a [Expansion], span: &Range<usize>) -> &'a [Expansion] {
    let rest = &all[all.partition_point(|it| it.span.end <= span.start)..];
    &rest[..rest.partition_point(|it| it.span.start < span.end)]
}

/// Where the first included text of this span came from.
pub(super) fn source(all: &[Expansion], span: &Range<usize>) -> Option<Spot> {
    let first = overlapping(all, span).first()?;
    (first.included.map).spot(span.start.saturating_sub(first.span.start))
}

impl Expansion {
    /// The span of the block that held the directive, if the included text has broken out of it.
    pub(super) fn broken_block(&self, outline: &Outline) -> Option<Range<usize>> {
        let (before, after) = self.block?;
        let next = (outline.blocks).partition_point(|it| it.span.end <= self.span.start);
        let holder = outline.blocks.get(next)?;
        let is_cut = holder.span.start < self.span.start && holder.span.end < self.span.end;
        is_cut.then(|| self.span.start.saturating_sub(before)..self.span.end + after)
    }
}
