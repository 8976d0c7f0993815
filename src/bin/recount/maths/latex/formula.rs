//! A whole formula: its tokens, its ties and its statements.

use std::ops::Range;

use super::LatexSpan;
use super::definitions::Macros;
use super::error::{ErrorKind, SyntaxError};
use super::macros::{TIE_USAGE, expand};
use super::statements::{self, Statement};
use super::token::{Group, Kind, Sign, Token};
use super::{layout, lexer};

/// A formula that has been read. Its parts refer to its tokens by their indices.
pub(crate) struct Formula {
    /// With its macros expanded.
    pub latex: String,
    pub tokens: Vec<Token>,
    /// In order, and apart from one another.
    pub ties: Vec<Tie>,
    /// The tokens of each `\unchecked{…}`, braces included.
    pub unchecked: Vec<Range<usize>>,
    pub statements: Vec<Statement>,
}

pub(crate) struct Tie {
    pub name: String,
    /// Braces included.
    pub tokens: Range<usize>,
    /// Whether it holds a relation, and not just one value or list.
    pub is_relation: bool,
}

impl Formula {
    /// Reads a formula, and adds its definitions to its chapter's macros.
    pub(crate) fn read(source: &str, macros: &mut Macros) -> Result<Self, SyntaxError> {
        let latex = expand(source, macros)?;
        let mut formula = Self {
            tokens: lexer::tokens(&latex),
            latex: latex.text,
            ties: Vec::new(),
            unchecked: Vec::new(),
            statements: Vec::new(),
        };
        formula.find_marks()?;
        formula.statements = statements::gather(&formula, layout::fragments(&formula));
        Ok(formula)
    }

    fn find_marks(&mut self) -> Result<(), SyntaxError> {
        for (at, token) in self.tokens.iter().enumerate() {
            let Kind::Enter(group @ (Group::Tie | Group::Unchecked)) = token.kind else {
                continue;
            };
            if self.tie_at(at).is_some() {
                return Err(ErrorKind::WithinTie.at(token.source.clone()));
            }
            let is_closer = |end: &usize| self.tokens[*end].kind == Kind::Leave(group);
            let Some(end) = token.partner.filter(is_closer) else {
                return Err(ErrorKind::usage(TIE_USAGE).at(token.source.clone()));
            };
            if group == Group::Unchecked {
                self.unchecked.push(at..end + 1);
                continue;
            }
            let contents = self.units(at + 1..end);
            let mut kinds = contents.iter().map(|unit| self.tokens[unit.start].kind);
            self.ties.push(Tie {
                name: token.text.clone(),
                tokens: at..end + 1,
                is_relation: kinds.any(Kind::is_relation),
            });
        }
        Ok(())
    }

    /// The index of the tie that holds a token.
    pub(crate) fn tie_at(&self, token: usize) -> Option<usize> {
        let next = self.ties.partition_point(|tie| tie.tokens.end <= token);
        let tie = self.ties.get(next)?;
        tie.tokens.contains(&token).then_some(next)
    }

    /// The tie that holds all that these tokens draw.
    pub(in crate::maths) fn tie_around(&self, tokens: &[usize]) -> Option<usize> {
        let seen = self.seen(tokens.iter().copied());
        let tie = self.tie_at(*seen.first()?)?;
        (self.tie_at(*seen.last()?) == Some(tie)).then_some(tie)
    }

    /// The ties that draw one of these tokens, or are empty and stand among them, in order.
    pub(in crate::maths) fn ties_in(&self, tokens: &[usize]) -> Vec<usize> {
        let tie = |at: &usize| {
            let tie = self.tie_at(*at)?;
            (self.tokens[*at].is_seen() || !self.ties[tie].is_relation).then_some(tie)
        };
        let mut ties: Vec<_> = tokens.iter().filter_map(tie).collect();
        ties.dedup();
        ties
    }

    /// The relation that a token is.
    pub(in crate::maths) fn sign(&self, token: usize) -> Sign {
        match self.tokens[token].kind {
            Kind::Relation(sign) => sign,
            _ => Sign::Other,
        }
    }

    /// The `\unchecked{…}` that holds a token.
    pub(crate) fn unchecked_at(&self, token: usize) -> Option<Range<usize>> {
        let mut parts = self.unchecked.iter();
        parts.find(|part| part.contains(&token)).cloned()
    }

    /// Cuts tokens into what nothing can part: a pair of brackets, an argument, a matrix, the tie
    /// of a value, or else one token.
    pub(in crate::maths) fn units(&self, tokens: Range<usize>) -> Vec<Range<usize>> {
        let mut units: Vec<Range<usize>> = Vec::new();
        let mut brackets = 0_usize;
        let mut at = tokens.start;
        while at < tokens.end {
            let token = &self.tokens[at];
            let is_closed = match token.kind {
                Kind::Enter(_) if token.is_argument => true,
                Kind::Enter(Group::Tie) => {
                    let tie = self.tie_at(at);
                    tie.is_some_and(|tie| !self.ties[tie].is_relation)
                }
                Kind::Begin(_) => token.is_seen(),
                _ => false,
            };
            let last = token.partner.filter(|_| is_closed).unwrap_or(at);
            let end = (last + 1).min(tokens.end);
            match units.last_mut() {
                Some(unit) if brackets > 0 => unit.end = end,
                _ => units.push(at..end),
            }
            match token.kind {
                Kind::Open(_) => brackets += 1,
                Kind::Close(_) => brackets = brackets.saturating_sub(1),
                _ => {}
            }
            at = end;
        }
        units
    }

    /// Those of some tokens that draw something.
    pub(crate) fn seen(&self, tokens: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let tokens = tokens.into_iter();
        tokens.filter(|at| self.tokens[*at].is_seen()).collect()
    }

    /// Whether the formula holds a `\text`, which may change what its relations mean.
    pub(in crate::maths) fn has_words(&self) -> bool {
        self.tokens.iter().any(|token| token.kind == Kind::Text)
    }

    /// Where some tokens stand in the source, with both ends of each group that they open or close.
    pub(in crate::maths) fn source(&self, tokens: &[usize]) -> LatexSpan {
        let seen = self.seen(tokens.iter().copied());
        let tokens = if seen.is_empty() { tokens } else { &seen };
        match tokens.first().zip(tokens.last()) {
            Some((first, last)) => self.source_of(*first..last + 1),
            None => 0..0,
        }
    }

    /// The same, with all of any tie that they touch.
    pub(in crate::maths) fn source_with_ties(&self, tokens: &[usize]) -> LatexSpan {
        let mut span = self.source(tokens);
        for tie in self.ties_in(tokens) {
            let tie = self.source_of(self.ties[tie].tokens.clone());
            span = span.start.min(tie.start)..span.end.max(tie.end);
        }
        span
    }

    pub(in crate::maths) fn source_of(&self, tokens: Range<usize>) -> LatexSpan {
        let mut whole = tokens.clone();
        for token in &self.tokens[tokens] {
            let partner = token.partner.unwrap_or(whole.start);
            whole = whole.start.min(partner)..whole.end.max(partner + 1);
        }
        let sources = || self.tokens[whole.clone()].iter().map(|token| &token.source);
        let start = sources().map(|span| span.start).min();
        let end = sources().map(|span| span.end).max();
        start.unwrap_or(0)..end.unwrap_or(0)
    }

    /// The LaTeX of some tokens, on one line and without its ties, for a message.
    pub(in crate::maths) fn quote(&self, tokens: &[usize]) -> String {
        let mut text = String::new();
        for token in tokens.iter().map(|at| &self.tokens[*at]) {
            let is_spaced = self.latex[..token.place.start].ends_with(char::is_whitespace);
            if is_spaced || token.kind.is_relation() {
                text.push(' ');
            }
            match token.kind {
                Kind::Enter(_) if token.is_argument => text.push('{'),
                Kind::Leave(_) if token.is_argument => text.push('}'),
                Kind::Gap if token.text.starts_with('\\') => text += &token.text,
                _ if token.is_seen() => text += &self.latex[token.place.clone()],
                Kind::Enter(_) | Kind::Leave(_) if !text.ends_with(char::is_alphabetic) => {}
                _ => text.push(' '),
            }
            if token.kind.is_relation() {
                text.push(' ');
            }
        }
        crate::maths::brief(Vec::from_iter(text.split_whitespace()).join(" "))
    }
}
