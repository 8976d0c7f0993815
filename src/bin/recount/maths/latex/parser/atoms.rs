//! Numbers and brackets.

use super::{Parser, Parsing, Within, unexpected};
use crate::maths::latex::LatexSpan;
use crate::maths::latex::digits::Digits;
use crate::maths::latex::error::ErrorKind;
use crate::maths::latex::token::{Bracket, Command, Environment, Kind};
use crate::maths::latex::tree::{Function, Tree};
use crate::maths::prose::Numeral;

impl Parser<'_> {
    pub(super) fn atom(&mut self) -> Parsing {
        let Some(token) = self.peek() else {
            return Err(self.error(ErrorKind::NoOperand));
        };
        match token.kind {
            kind if kind.is_numeric() => self.number(),
            Kind::Letter => self.letter(),
            Kind::Open(bracket) if bracket != Bracket::Angle => self.bracketed(),
            Kind::Bar => self.bracketed(),
            Kind::Command(command) => self.command(command),
            Kind::Begin(Environment::Cases) => self.cases(),
            _ => Err(unexpected(token)),
        }
    }

    /// Whether a bracket is next that only groups.
    pub(super) fn at_bracket(&self) -> bool {
        let brackets = [Bracket::Round, Bracket::Square, Bracket::Curly];
        brackets.map(Kind::Open).into_iter().any(|it| self.sees(it))
    }

    /// What stands in the pair of brackets or bars that is next.
    pub(super) fn bracketed(&mut self) -> Parsing {
        let (bracket, closer) = match self.next().map(|token| token.kind) {
            Some(Kind::Open(bracket)) => (bracket, Kind::Close(bracket)),
            _ => (Bracket::Absolute, Kind::Bar),
        };
        let opener = self.last.clone();
        let within = Within {
            bars: closer == Kind::Bar,
            ..Within::default()
        };
        let inner = self.nested(within, Self::list)?;
        if !self.eat(closer) {
            let unclosed = || ErrorKind::Unclosed(bracket.closer()).at(opener);
            let stray = self.peek().filter(|it| !matches!(it.kind, Kind::Close(_)));
            return Err(stray.map_or_else(unclosed, unexpected));
        }
        Ok(match bracket {
            Bracket::Floor => inner.apply(Function::Floor),
            Bracket::Ceiling => inner.apply(Function::Ceiling),
            Bracket::Absolute => inner.apply(Function::Absolute),
            _ => inner,
        })
    }

    fn number(&mut self) -> Parsing {
        let start = self.rest.iter().take_while(|it| !it.is_seen()).count();
        let digits = Digits::read(&self.rest[start..]);
        let (taken, rest) = self.rest[start..].split_at(digits.length);
        self.rest = rest;
        self.last = taken[0].source.start..taken[taken.len() - 1].source.end;

        let next: Vec<_> = self.ahead().take(2).collect();
        if let [e, digit] = next[..]
            && matches!(&*e.text, "e" | "E")
            && digit.kind == Kind::Digit
        {
            let usage = r"1e6 as 1 \times 10^6, within a formula";
            return Err(self.error(ErrorKind::usage(usage)));
        }
        if self.at_plain_fraction() {
            let what = r"a mixed number, as in 2\frac14,";
            return Err(self.ambiguous(what, r"write `+` or `\cdot`"));
        }
        self.numeral(&digits.text, self.last.clone())
    }

    pub(super) fn numeral(&self, text: &str, span: LatexSpan) -> Parsing {
        let numeral = Numeral::read(text).unwrap_or(Err(format!("cannot read `{text}`")));
        let numeral = numeral.map_err(|why| ErrorKind::Number(why).at(span))?;
        Ok(Tree::Number(numeral))
    }

    /// Whether a fraction of two numbers is next.
    fn at_plain_fraction(&self) -> bool {
        let mut scout = self.scout();
        let is_fraction = scout.eat(Kind::Command(Command::Frac));
        is_fraction && {
            let arguments = [scout.argument_tokens(), scout.argument_tokens()].concat();
            let mut seen = arguments.iter().filter(|token| token.is_seen());
            seen.all(|token| token.kind.is_numeric())
        }
    }
}
