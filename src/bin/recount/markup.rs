//! Escaping and joining markup.

use std::fmt::Write;
use std::ops::Range;

/// Text that stays text through mdBook's includes, its Markdown parser and the browser.
///
/// Line ends are escaped too, since a blank line would end a block of HTML within Markdown.
pub(crate) fn escape(text: &str) -> String {
    escape_where(text, |c| {
        matches!(c, '<' | '>' | '&' | '"' | '\'' | '{' | '\n' | '\r')
    })
}

/// Writes the chosen characters as character references.
pub(crate) fn escape_where(text: &str, chosen: impl Fn(char) -> bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if chosen(c) {
            let _ = write!(escaped, "&#{};", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// The markup for each item, joined.
pub(crate) fn concat_map<T>(
    items: impl IntoIterator<Item = T>,
    markup: impl FnMut(T) -> String,
) -> String {
    items.into_iter().map(markup).collect()
}

/// Two hexadecimal digits for each byte.
pub(crate) fn hex(bytes: &[u8]) -> String {
    concat_map(bytes, |byte| format!("{byte:02x}"))
}

/// The text with each span replaced. Of two spans that overlap, the one that starts first wins.
pub(crate) fn splice(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(span, _)| span.start);
    let (mut spliced, mut done) = (String::with_capacity(text.len()), 0);
    for (span, replacement) in edits {
        if span.start >= done {
            spliced.extend([&text[done..span.start], &replacement]);
            done = span.end;
        }
    }
    spliced + &text[done..]
}
