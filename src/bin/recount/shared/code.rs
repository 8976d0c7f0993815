//! A cell's Rust, read as tokens, so that comments and strings mislead nobody.

use std::ops::Range;

use proc_macro2::{Delimiter, LineColumn, Span, TokenStream, TokenTree};

/// Brackets nested deeper than this are left to the compiler.
const DEEPEST: usize = 200;

#[derive(Clone, Debug, Default)]
pub(crate) struct Code {
    /// What the compiler sees: hidden lines included, without their `#`.
    pub text: String,
    /// The tokens, with every group opened out.
    pub tokens: Vec<RustToken>,
    /// False if the text is not even tokens, as when a bracket is never closed.
    pub lexes: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct RustToken {
    /// A word, a literal, one mark of punctuation or one bracket.
    pub text: String,
    pub bytes: Range<usize>,
    /// The line within the cell, from 1.
    pub line: usize,
    /// How many brackets are open around it.
    pub depth: usize,
}

/// The offset of each character, by line and column. `Span::byte_range` is several times slower.
struct Offsets(Vec<Vec<usize>>);

impl Offsets {
    fn new(text: &str) -> Self {
        let mut start = 0;
        let line = |line: &str| {
            let columns = line.char_indices().map(|(at, _)| at).chain([line.len()]);
            let offsets = columns.map(|at| start + at).collect();
            start += line.len() + 1;
            offsets
        };
        Self(text.split('\n').map(line).collect())
    }

    fn of(&self, span: Span) -> Range<usize> {
        let offset = |at: LineColumn| self.0[at.line - 1][at.column];
        offset(span.start())..offset(span.end())
    }
}

/// The code on a line that starts with `# `, which the page does not show.
pub(crate) fn hidden(line: &str) -> Option<&str> {
    match line.trim() {
        "#" => Some(""),
        line => line.strip_prefix("# "),
    }
}

impl Code {
    pub(crate) fn read(written: &str) -> Self {
        let mut text = String::new();
        for line in written.lines() {
            match hidden(line) {
                Some(rest) => text += rest,
                None if line.trim_start().starts_with("##") => text += &line.replacen("##", "#", 1),
                None => text += line,
            }
            text.push('\n');
        }
        Self::lex(text)
    }

    /// Reads Rust that has no hidden lines.
    pub(crate) fn lex(text: String) -> Self {
        let mut code = Self {
            text,
            ..Self::default()
        };
        if let Ok(stream) = code.text.parse() {
            code.lexes = true;
            code.open_out(stream, &Offsets::new(&code.text), 0);
        }
        code
    }

    fn open_out(&mut self, stream: TokenStream, offsets: &Offsets, depth: usize) {
        for tree in stream {
            let token = |text: &str, span: Span| RustToken {
                text: text.to_owned(),
                bytes: offsets.of(span),
                line: span.start().line,
                depth,
            };
            // A doc comment arrives as the tokens of an attribute.
            let written = self.text.get(offsets.of(tree.span())).unwrap_or_default();
            if written.starts_with("//") || written.starts_with("/*") {
                continue;
            }
            let TokenTree::Group(group) = &tree else {
                self.tokens.push(token(&tree.to_string(), tree.span()));
                continue;
            };
            let (open, close) = match group.delimiter() {
                Delimiter::Brace => ("{", "}"),
                Delimiter::Bracket => ("[", "]"),
                _ => ("(", ")"),
            };
            self.tokens.push(token(open, group.span_open()));
            if depth < DEEPEST {
                self.open_out(group.stream(), offsets, depth + 1);
            }
            self.tokens.push(token(close, group.span_close()));
        }
    }

    /// The token at this index, or nothing.
    pub(crate) fn word(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &token.text)
    }

    /// What is between the quotation marks, if the token at this index is a string.
    pub(crate) fn string(&self, index: usize) -> Option<&str> {
        let quoted = self.word(index).trim_start_matches('r').trim_matches('#');
        quoted.strip_prefix('"')?.strip_suffix('"')
    }

    /// Whether these tokens stand in a row from `index` on.
    pub(crate) fn has_at(&self, index: usize, row: &[&str]) -> bool {
        let found = self.tokens.iter().skip(index).map(|token| &token.text);
        found.take(row.len()).eq(row)
    }

    /// Each place where these tokens stand in a row.
    pub(crate) fn find<'a>(&'a self, row: &'a [&str]) -> impl Iterator<Item = usize> + 'a {
        (0..self.tokens.len()).filter(move |index| self.has_at(*index, row))
    }

    pub(crate) fn mentions(&self, words: &[&str]) -> bool {
        let mut tokens = self.tokens.iter();
        tokens.any(|token| words.contains(&token.text.as_str()))
    }

    /// Whether it has the compiler read a file, by one of the standard macros or as a module.
    pub(crate) fn includes_files(&self) -> bool {
        self.mentions(&["include", "include_str", "include_bytes"])
            || self.find(&["mod"]).any(|at| self.word(at + 2) == ";")
    }

    /// The index of the bracket that closes the one at `open`.
    pub(crate) fn closing(&self, open: usize) -> usize {
        let level = |index: &usize| self.tokens[*index].depth == self.tokens[open].depth;
        (open + 1..self.tokens.len()).find(level).unwrap_or(open)
    }

    /// The index of the name in the cell's own `fn main`. With `cfg`, there may be several.
    pub(crate) fn mains(&self) -> impl Iterator<Item = usize> {
        let names = self.find(&["fn", "main"]).map(|at| at + 1);
        names.filter(|name| self.tokens[*name].depth == 0)
    }

    pub(crate) fn main(&self) -> Option<usize> {
        self.mains().next()
    }

    /// What goes before and after the code to make a `main` of it, unless it has its own.
    pub(crate) fn wrapper(&self) -> (&'static str, &'static str) {
        // By this ending rustdoc knows that the code uses `?`.
        let ending = self.tokens.last().map(|last| &self.text[..last.bytes.end]);
        match self.main() {
            Some(_) => ("", ""),
            None if ending.is_some_and(|text| text.ends_with("(())")) => (
                "fn main() -> ::std::result::Result<(), impl ::std::fmt::Debug> {",
                "}",
            ),
            None => ("fn main() {", "}"),
        }
    }

    /// The length of the attributes and `extern crate`s that must stay at the top of a crate.
    pub(crate) fn preamble(&self) -> usize {
        let (mut next, mut end) = (0, 0);
        loop {
            let last = if self.has_at(next, &["#", "!", "["]) {
                self.closing(next + 2)
            } else if self.has_at(next, &["#", "["]) {
                next = self.closing(next + 1) + 1;
                continue;
            } else if self.has_at(next, &["extern", "crate"]) {
                self.find(&[";"]).find(|at| *at > next).unwrap_or(next)
            } else {
                return end;
            };
            (next, end) = (last + 1, self.tokens[last].bytes.end);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_knows_its_bytes_among_wide_characters() {
        let code = Code::read("\u{feff}/// √5\nlet é = (\"𝑥\n\ty\", ['√']); /* ½ */ é\r");
        let written = code.tokens.iter().map(|it| &code.text[it.bytes.clone()]);
        let expected = "let|é|=|(|\"𝑥\n\ty\"|,|[|'√'|]|)|;|é";
        assert_eq!(Vec::from_iter(written).join("|"), expected);
    }
}
