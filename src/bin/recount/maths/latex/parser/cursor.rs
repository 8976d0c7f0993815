//! Moves through the tokens, past all that is not drawn.

use super::{Parser, Parsing, Within};
use crate::maths::latex::error::ErrorKind;
use crate::maths::latex::token::{Command, Kind, Token};

impl<'a> Parser<'a> {
    /// The drawn tokens that are left.
    pub(super) fn ahead(&self) -> impl Iterator<Item = &'a Token> + use<'a> {
        self.rest.iter().copied().filter(|token| token.is_seen())
    }

    pub(super) fn peek(&self) -> Option<&'a Token> {
        self.ahead().next()
    }

    pub(super) fn next(&mut self) -> Option<&'a Token> {
        let at = self.rest.iter().position(|token| token.is_seen())?;
        let token = self.rest[at];
        self.rest = &self.rest[at + 1..];
        self.last = token.source.clone();
        Some(token)
    }

    pub(super) fn sees(&self, kind: Kind) -> bool {
        self.peek().is_some_and(|token| token.kind == kind)
    }

    pub(super) fn eat(&mut self, kind: Kind) -> bool {
        self.sees(kind) && self.next().is_some()
    }

    /// A parser with which to look ahead, and which leaves this one as it is.
    pub(super) fn scout(&self) -> Self {
        Self {
            last: self.last.clone(),
            within: self.within.clone(),
            letters: Vec::new(),
            ..*self
        }
    }

    /// Takes the tokens of the next argument, as TeX does: `\frac12` has two.
    pub(super) fn argument_tokens(&mut self) -> &'a [&'a Token] {
        let length = argument_length(self.rest);
        let argument;
        (argument, self.rest) = self.rest.split_at(length);
        argument
    }

    pub(super) fn argument(&mut self, command: &str) -> Parsing {
        self.argument_with(command, Self::list)
    }

    pub(super) fn argument_with<T>(
        &mut self,
        command: &str,
        read: impl FnOnce(&mut Self) -> Parsing<T>,
    ) -> Parsing<T> {
        let tokens = self.argument_tokens();
        if !tokens.iter().any(|token| token.is_seen()) {
            return Err(self.error(ErrorKind::NoArgument(command.into())));
        }
        self.part(tokens, read)
    }

    /// Reads all of some tokens that have been taken already.
    pub(super) fn part<T>(
        &mut self,
        tokens: &'a [&'a Token],
        read: impl FnOnce(&mut Self) -> Parsing<T>,
    ) -> Parsing<T> {
        let after = std::mem::replace(&mut self.rest, tokens);
        let result = self.nested(Within::default(), |parser| {
            parser.deeper(|parser| parser.whole(read))
        });
        self.rest = after;
        result
    }

    pub(super) fn nested<T>(&mut self, within: Within, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.within, within);
        let result = read(self);
        self.within = outer;
        result
    }
}

/// How many tokens the argument that starts these takes. In `x^\frac12` it is the whole fraction.
fn argument_length(tokens: &[&Token]) -> usize {
    let mut due = 1;
    let mut depth = 0_usize;
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Enter(_) => depth += 1,
            Kind::Leave(_) if depth == 0 => return index,
            Kind::Leave(_) => depth -= 1,
            Kind::Command(Command::Frac) if depth == 0 => due += 2,
            _ => {}
        }
        due -= usize::from(depth == 0);
        if due == 0 {
            return index + 1;
        }
    }
    tokens.len()
}
