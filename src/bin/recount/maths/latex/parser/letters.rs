//! Letters, and calls of the functions that cells write.

use super::{LetterRole, LetterUse, Parser, Parsing, Within};
use crate::maths::latex::error::ErrorKind;
use crate::maths::latex::lexer;
use crate::maths::latex::token::{Bracket, Kind, Token};
use crate::maths::latex::traced::Traced;
use crate::maths::latex::tree::{Call, Tree};

/// A letter with its subscript and primes, such as `x_1'`.
pub(in crate::maths::latex) struct LetterName<'a> {
    /// `x_1'`
    pub name: String,
    /// `x'`
    pub stem: String,
    subscript: &'a [&'a Token],
}

/// A name as the parser spells it, so that `t_{-}` and `t_-` are one, or `None` if it is no letter.
pub(crate) fn spelling(name: &str) -> Option<String> {
    let tokens = lexer::tokens(&Traced::new(name));
    let tokens: Vec<_> = tokens.iter().collect();
    let mut parser = Parser::for_names(&tokens);
    let letter = parser.letter_name()?;
    parser.peek().is_none().then_some(letter.name)
}

/// The letter that starts these tokens.
pub(in crate::maths::latex) fn letter_name<'a>(tokens: &'a [&'a Token]) -> Option<LetterName<'a>> {
    Parser::for_names(tokens).letter_name()
}

impl<'a> Parser<'a> {
    fn for_names(tokens: &'a [&'a Token]) -> Self {
        Self {
            rest: tokens,
            last: 0..0,
            role: &|_| LetterRole::Unknown,
            depth: 0,
            within: Within::default(),
            letters: Vec::new(),
        }
    }

    /// Takes a letter, if one is next.
    pub(super) fn letter_name(&mut self) -> Option<LetterName<'a>> {
        let letter = self.peek().filter(|token| token.kind == Kind::Letter)?;
        self.next();
        let mut primes = String::new();
        let mut subscript: &[&Token] = &[];
        loop {
            if self.sees(Kind::Primes) {
                primes += &self.next()?.text;
            } else if subscript.is_empty() && self.eat(Kind::Underscore) {
                subscript = self.argument_tokens();
            } else {
                break;
            }
        }
        let mut name = letter.text.clone();
        if let Some(last) = subscript.last() {
            let seen = subscript.iter().filter(|token| token.is_seen());
            name.push('_');
            name.extend(seen.map(|token| token.text.trim().trim_start_matches('\\')));
            self.last.end = self.last.end.max(last.source.end);
        }
        self.last.start = self.last.start.min(letter.source.start);
        Some(LetterName {
            name: name + &primes,
            stem: format!("{}{primes}", letter.text),
            subscript,
        })
    }

    /// A letter is a call only if a cell has made it a function. Otherwise `h(h - 1)` is a product.
    pub(super) fn letter(&mut self) -> Parsing {
        let Some(letter) = self.letter_name() else {
            return Err(self.error(ErrorKind::NoOperand));
        };
        let LetterName {
            name,
            stem,
            subscript,
        } = letter;
        let unprimed = name.trim_end_matches('\'');
        let primes = name.len() - unprimed.len();
        match (self.role)(&name) {
            LetterRole::Function(_) => return self.call(&name, Vec::new()),
            LetterRole::Number => {}
            LetterRole::Unknown if let LetterRole::Function(parameters) = (self.role)(unprimed) => {
                let advice = r"write \frac{\partial}{\partial x}";
                let what = "a prime on a function of several variables";
                return match &parameters[..] {
                    [only] => self.call(unprimed, vec![only.clone(); primes]),
                    _ => Err(self.ambiguous(what, advice)),
                };
            }
            LetterRole::Unknown if let LetterRole::Function(_) = (self.role)(&stem) => {
                self.note(&stem);
                return Ok(Tree::Call(Call {
                    name: stem,
                    arguments: self.part(subscript, Self::list)?.entries(),
                    slopes: Vec::new(),
                }));
            }
            LetterRole::Unknown => {}
        }
        self.note(&name);
        Ok(Tree::Letter(name))
    }

    pub(super) fn call(&mut self, name: &str, slopes: Vec<String>) -> Parsing {
        self.note(name);
        let mut scout = self.scout();
        if scout.eat(Kind::Caret) && !scout.argument_tokens().is_empty() && scout.at_bracket() {
            return Err(self.ambiguous("a power before a call, as in F^2(n),", "write F(n)^2"));
        }
        let arguments = if self.sees(Kind::Open(Bracket::Round)) {
            self.bracketed()?.entries()
        } else if self.at_bracket() {
            let advice = r"write F(n), or F \cdot [n]";
            return Err(self.ambiguous("a bracket after a function, as in F[n],", advice));
        } else {
            Vec::new()
        };
        let name = name.to_owned();
        Ok(Tree::Call(Call {
            name,
            arguments,
            slopes,
        }))
    }

    /// Notes that the letter which has just been taken needs a meaning.
    pub(super) fn note(&mut self, name: &str) {
        self.letters.push(LetterUse {
            name: name.to_owned(),
            span: self.last.clone(),
        });
    }

    /// Gives a variable its meaning, in all but the first `before` of the letters that are noted.
    pub(super) fn bind(&mut self, variable: &str, before: usize) {
        let mut within = self.letters.split_off(before);
        within.retain(|letter| letter.name != variable);
        self.letters.extend(within);
    }
}
