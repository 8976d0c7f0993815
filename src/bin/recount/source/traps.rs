//! Blocks that look like cells but that rustdoc skips in silence, and the other way round.

use super::claim::is_labelled;
use super::expansion::Expansion;
use super::outline::{CodeBlock, Outline, lines, within};
use crate::shared::fence::{Fence, words};

pub(super) struct Trap {
    pub offset: usize,
    pub cause: String,
    pub hint: Option<&'static str>,
    /// Whether a claim is lost by it.
    pub claim: bool,
    /// Whether the fault lies with an include, and not in the text that it gave.
    pub is_of_directive: bool,
}

/// A cause, and what to do about it.
type Complaint = (String, Option<&'static str>);

fn complaint(cause: impl Into<String>, hint: &'static str) -> Complaint {
    (cause.into(), Some(hint))
}

pub(super) fn find(text: &str, outline: &Outline, expansions: &[Expansion]) -> Vec<Trap> {
    let (mut traps, mut broken) = (Vec::new(), Vec::new());
    for expansion in expansions {
        if let (Some(file), Some(block)) = (&expansion.file, expansion.broken_block(outline)) {
            traps.push(Trap {
                offset: expansion.span.start,
                cause: format!("the text of {file} breaks out of this block"),
                hint: Some(
                    "mdBook does not indent or quote the lines that it includes, so move the block \
                     out of any list or quotation, and make its fence longer than any in the file",
                ),
                claim: false,
                is_of_directive: true,
            });
            broken.push(block);
        }
    }
    let mut trap = |offset, line: &str, (cause, hint): Complaint| {
        let claim = is_labelled(line);
        // The pieces of a broken block are no news.
        if claim || !broken.iter().any(|it| it.contains(&offset)) {
            traps.push(Trap {
                offset,
                cause,
                hint,
                claim,
                is_of_directive: false,
            });
        }
    };
    for block in &outline.blocks {
        let info = block.info.as_deref().unwrap_or_default();
        if let Some(complaint) = misread(block) {
            trap(block.span.start, info, complaint);
        }
        if let Some((offset, line, cause)) = unclosed(text, block) {
            trap(offset, line, (cause.into(), None));
        }
    }
    for block in &outline.html_blocks {
        let seen = |(at, line): &(usize, &str)| is_fence(line) && !within(&outline.comments, *at);
        if let Some((offset, line)) = lines(text, block).find(seen) {
            let cause = "this fence is swallowed by the HTML above it";
            trap(offset, line, complaint(cause, "leave a blank line between"));
        }
    }
    let blocks: Vec<_> = outline.blocks.iter().map(|it| it.span.clone()).collect();
    for (offset, line) in lines(text, &(0..text.len())) {
        // One backtick opens an ordinary code span, as does any number closed on the same line.
        let info = line.trim_start().trim_start_matches(['`', '~']);
        let meant = is_fence(line) && info.starts_with("rust") && !info.contains('`');
        let inside = offset + line.len() - info.len();
        if meant && !within(&blocks, inside) && !within(&outline.html_blocks, inside) {
            let hint = "open a cell with three backticks, on their own line";
            trap(offset, line, complaint("this is not a fence", hint));
        }
    }
    traps
}

fn is_fence(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("``") || line.starts_with("~~~")
}

/// Whether a block names no language, so that rustdoc takes it for Rust.
pub(super) fn is_unmarked(block: &CodeBlock) -> bool {
    (block.info.as_deref()).is_none_or(|info| words(info).next().is_none())
}

/// Why rustdoc would not treat the block as its looks suggest.
fn misread(block: &CodeBlock) -> Option<Complaint> {
    let Some(info) = &block.info else {
        return Some(complaint(
            "rustdoc runs an indented block as Rust",
            "use a fence, such as ```text",
        ));
    };
    let Some(language) = words(info).next().map(str::to_lowercase) else {
        return Some(complaint(
            "rustdoc runs a bare fence as Rust",
            "write ```rust, or ```text",
        ));
    };
    let ignored = words(info).any(|word| word == "ignore");
    if Fence::read(info).is_some() || (ignored && !is_labelled(info)) {
        return None;
    }
    let mistyped = strsim::damerau_levenshtein(&language, "rust") <= 1
        && !["rst", "just"].contains(&language.as_str());
    (mistyped || language == "rs" || is_labelled(info)).then(|| {
        complaint(
            format!("unknown fence ```{info}, which rustdoc skips in silence"),
            "write rust, rust,VERDICT:ID or rust,ignore, and put rustdoc's own words before any others",
        )
    })
}

/// A fence that is never closed, or that swallows the opening of another.
fn unclosed<'a>(text: &'a str, block: &CodeBlock) -> Option<(usize, &'a str, &'static str)> {
    block.info.as_ref()?;
    let lines: Vec<_> = lines(text, &block.span).collect();
    let first = lines[0].1.trim_start();
    let fence = &first[..first.len() - first.trim_start_matches(['`', '~']).len()];
    let opens = |line: &str| line.trim_start_matches([' ', '\t', '>']).starts_with(fence);
    let mut fences = lines[1..].iter().filter(|(_, line)| opens(line));
    // A longer fence may quote a shorter one. One of the same length is a missing close.
    match fences.next() {
        None => Some((block.span.start, first, "this fence is never closed")),
        Some((offset, line)) if line.trim_end().ends_with(char::is_alphanumeric) => {
            let cause = "a fence opens before the one above it is closed";
            Some((*offset, line, cause))
        }
        Some(_) => None,
    }
}
