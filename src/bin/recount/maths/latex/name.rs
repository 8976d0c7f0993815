//! Whether a side has the shape of a name, as `\hat p`, `\sigma^2` and `P(\text{win})` have.

use std::ops::Range;

use super::formula::Formula;
use super::parser::letter_name;
use super::token::{Bracket, Command, Kind};
use super::vocabulary;

/// The symbol at the head of a name.
pub(crate) enum Head {
    /// One that may have a meaning already.
    Letter {
        /// `x'`, in `x_1'`.
        stem: String,
        /// `x_1'`.
        name: String,
        /// Whether it has no power and no brackets.
        is_bare: bool,
    },
    Text,
    /// An accented letter, an upright word or angle brackets, none of which can have a value.
    Other,
}

impl Formula {
    /// The head of a side that is one symbol, with any accents, scripts and one list in brackets.
    pub(in crate::maths) fn head(&self, side: &[usize]) -> Option<Head> {
        let (&first, &last) = side.first().zip(side.last())?;
        let mut units = self.units(first..last + 1);
        units.retain(|unit| unit.len() > 1 || self.tokens[unit.start].is_seen());
        let kinds: Vec<_> = units.iter().map(|it| self.tokens[it.start].kind).collect();

        let is_accent = |kind: &&Kind| **kind == Kind::Command(Command::Accent);
        let accents = kinds.iter().take_while(is_accent).count();
        let mut rest = kinds.get(accents + 1..)?;
        while let [Kind::Primes, after @ ..] | [Kind::Caret | Kind::Underscore, _, after @ ..] =
            rest
        {
            rest = after;
        }
        let has_list = match rest {
            [] => false,
            [Kind::Open(Bracket::Round | Bracket::Square | Bracket::Curly)] => true,
            _ => return None,
        };
        let symbol = &units[accents];
        let bracketed = units.last().filter(|_| has_list);
        if bracketed.is_some_and(|list| !self.is_closed(list)) {
            return None;
        }

        let token = &self.tokens[symbol.start];
        match token.kind {
            _ if accents > 0 => self.is_one_letter(symbol).then_some(Head::Other),
            Kind::Open(Bracket::Angle) if !has_list => {
                self.is_closed(symbol).then_some(Head::Other)
            }
            Kind::Text | Kind::Word if vocabulary::function(token.text.trim()).is_some() => None,
            Kind::Text if token.text.contains(char::is_alphabetic) => Some(Head::Text),
            Kind::Word => Some(Head::Other),
            Kind::Letter => {
                let tokens: Vec<_> = side.iter().map(|at| &self.tokens[*at]).collect();
                let spelt = letter_name(&tokens)?;
                Some(Head::Letter {
                    stem: spelt.stem,
                    name: spelt.name,
                    is_bare: !has_list && !kinds.iter().any(|kind| kind.is_script()),
                })
            }
            _ => None,
        }
    }

    fn is_closed(&self, brackets: &Range<usize>) -> bool {
        let mut depth = 0;
        for token in &self.tokens[brackets.clone()] {
            depth += i32::from(matches!(token.kind, Kind::Open(_)));
            depth -= i32::from(matches!(token.kind, Kind::Close(_)));
        }
        depth == 0
    }

    /// Whether the argument of an accent is a letter, perhaps with a subscript.
    fn is_one_letter(&self, argument: &Range<usize>) -> bool {
        let seen = self.seen(argument.clone());
        let kinds: Vec<_> = seen.iter().map(|at| self.tokens[*at].kind).collect();
        matches!(
            kinds[..],
            [Kind::Letter] | [Kind::Letter, Kind::Underscore, _]
        )
    }
}
