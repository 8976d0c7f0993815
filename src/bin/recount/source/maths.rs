//! Finds formulas, which mdBook knows nothing of.

use std::ops::Range;

use super::outline::{Class, Outline};

/// A formula as it stands in the Markdown.
pub(super) struct Delimited {
    /// Delimiters included.
    pub span: Range<usize>,
    pub latex: String,
    pub displayed: bool,
}

pub(crate) fn is_escaped(text: &str, offset: usize) -> bool {
    let before = text.as_bytes()[..offset].iter().rev();
    before.take_while(|byte| **byte == b'\\').count() % 2 == 1
}

/// The formula that opens at this offset, if one does.
pub(super) fn formula_at(text: &str, start: usize, outline: &Outline) -> Option<Delimited> {
    let rest = &text[start..];
    let delimiters = [(r"\\(", r"\\)"), (r"\\[", r"\\]"), ("$$", "$$"), ("$", "$")];
    let (open, close) = delimiters
        .into_iter()
        .find(|(open, _)| rest.starts_with(open) && !is_escaped(text, start))?;
    let (from, displayed) = (start + open.len(), ["$$", r"\\["].contains(&open));
    let length = if open == "$" {
        inline_length(&text[from..outline.block_end(start).max(from)])?
    } else {
        // Markdown may take a line of a displayed formula for a list, so its blocks are no guide.
        let room = text[from..].split(open).next()?;
        let length = room.find(close).unwrap_or(room.len());
        let whole = text[from + length..].starts_with(close) && !room[..length].contains("\n\n");
        // Only `\text{…}` can hold a dollar sign, so this is the shell's `$$` or the like.
        let inner = &room[..length];
        let mut dollars = inner.match_indices('$');
        let stray = dollars.any(|(at, _)| !is_escaped(inner, at)) && !has_text(inner);
        (whole && !stray).then_some(length)?
    };
    let end = from + length + close.len();
    if matches!(outline.classes[end - 1], Class::Code | Class::Tag) || length == 0 {
        return None;
    }
    let mut latex = unquoted(text, from..from + length);
    if open.starts_with('\\') {
        latex = unescaped(&latex);
    }
    Some(Delimited {
        span: start..end,
        latex,
        displayed,
    })
}

fn has_text(latex: &str) -> bool {
    [r"\text", r"\mbox", r"\hbox"]
        .iter()
        .any(|it| latex.contains(it))
}

/// How much of `rest`, which follows a `$`, is a formula. The rules are Pandoc's.
fn inline_length(rest: &str) -> Option<usize> {
    let dollars = rest.match_indices('$').map(|(at, _)| at);
    // A formula may hold another, within `\text{…}`.
    let balanced =
        |at: &usize| rest[..*at].matches('{').count() <= rest[..*at].matches('}').count();
    let mut closers = dollars
        .filter(|at| !is_escaped(rest, *at))
        .take(5)
        .peekable();
    let first = *closers.peek()?;
    let nested = has_text(&rest[..first]);
    let length = closers.find(|at| !nested || balanced(at))?;

    let (inner, after) = (&rest[..length], &rest[length + 1..]);
    let digit = |c: char| c.is_ascii_digit();
    let prices = inner.starts_with(digit) && after.starts_with(digit);
    let variables = inner.ends_with(['/', ':', '-']) && after.starts_with(char::is_alphanumeric);
    (inner.trim() == inner && !prices && !variables).then_some(length)
}

/// The text of a span, without the `>` that a quotation puts before each further line.
fn unquoted(text: &str, span: Range<usize>) -> String {
    let inner = &text[span.clone()];
    if !inner.contains('\n') {
        return inner.to_owned();
    }
    let line = text[..span.start].rsplit('\n').next().unwrap_or_default();
    let margin = line.chars().take_while(|c| " >".contains(*c));
    let depth = margin.filter(|c| *c == '>').count();
    let lines = inner.split('\n').enumerate().map(|(index, line)| {
        let marks = if index == 0 { 0 } else { depth };
        (0..marks).fold(line, |line, _| {
            line.trim_start().strip_prefix('>').unwrap_or(line)
        })
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// What is left once Markdown has read its escapes, as it does before MathJax sees a formula.
pub(super) fn unescaped(latex: &str) -> String {
    let mut chars = latex.chars().peekable();
    let mut plain = String::new();
    while let Some(c) = chars.next() {
        let escaped = chars.next_if(|next| c == '\\' && next.is_ascii_punctuation());
        plain.push(escaped.unwrap_or(c));
    }
    plain
}
