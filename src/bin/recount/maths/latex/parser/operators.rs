//! Sums, products and integrals.

use super::{LetterRole, Parser, Parsing, Within};
use crate::maths::latex::error::ErrorKind;
use crate::maths::latex::token::{Command, Kind};
use crate::maths::latex::tree::{Operator, Over, Tree};

const INTEGRAL_USAGE: &str = r"an integral with its limits and its differential, as \int_a^b f\,dx or \int_a^b \mathrm{d}x\,f";

impl Parser<'_> {
    /// The term of a sum or a product reaches to the next `+` or `−`.
    pub(super) fn series(&mut self, name: &str, operator: Operator) -> Parsing {
        let usage = self.error(ErrorKind::Usage(format!(
            "`{name}` as {name}_{{k=a}}^{{b}}"
        )));
        let limits = self.limits(|parser| {
            let index = parser.letter_name().ok_or(usage.clone())?;
            if parser.next().is_none_or(|sign| sign.text != "=") {
                return Err(usage.clone());
            }
            Ok((index.name, parser.list()?))
        })?;
        let ((variable, from), to) = limits.ok_or(usage.clone())?;
        let may_be_infinite = operator == Operator::Sum;
        if matches!(to, Tree::Infinity { is_negative } if is_negative || !may_be_infinite) {
            return Err(ErrorKind::Infinite(name.into()).at(usage.span));
        }

        let before = self.letters.len();
        let first = self.power()?;
        let factors = self.factors()?;
        let is_product =
            |tree: &Tree| matches!(tree, Tree::Over(over) if over.operator == operator);
        if operator == Operator::Product && factors.iter().any(|(_, factor)| is_product(factor)) {
            let kind = ErrorKind::Ambiguous(r"one `\prod` after another", "use brackets");
            return Err(kind.at(usage.span));
        }
        self.bind(&variable, before);
        let body = first.chain(factors);
        Ok(Tree::Over(
            Over {
                operator,
                variable,
                from,
                to,
                body,
            }
            .into(),
        ))
    }

    /// The scripts of a large operator, in either order.
    fn limits<T>(&mut self, below: impl Fn(&mut Self) -> Parsing<T>) -> Parsing<Option<(T, Tree)>> {
        let mut from = None;
        let mut to = None;
        for _ in 0..2 {
            if self.eat(Kind::Underscore) {
                from = Some(self.argument_with("_", &below)?);
            } else if self.eat(Kind::Caret) {
                to = Some(self.argument_with("^", Self::limit)?);
            }
        }
        Ok(from.zip(to))
    }

    fn limit(&mut self) -> Parsing {
        let mut scout = self.scout();
        let is_negative = !scout.eat(Kind::Plus) && scout.eat(Kind::Minus);
        if !scout.eat(Kind::Command(Command::Infinity)) {
            return self.list();
        }
        self.rest = scout.rest;
        Ok(Tree::Infinity { is_negative })
    }

    pub(super) fn integral(&mut self) -> Parsing {
        let usage = self.error(ErrorKind::usage(INTEGRAL_USAGE));
        let (from, to) = self.limits(Self::limit)?.ok_or(usage.clone())?;
        let before = self.letters.len();
        let (variable, body) = if self.at_first_differential() {
            let variable = self.differential();
            (variable, Tree::whole(1).chain(self.factors()?))
        } else {
            let within = Within {
                integrals: self.within.integrals + 1,
                bars: self.within.bars,
                differential: None,
            };
            self.nested(within, Self::integrand)?
        };
        let variable = variable.ok_or(usage)?;
        self.bind(&variable, before);
        let operator = Operator::Integral;
        Ok(Tree::Over(
            Over {
                operator,
                variable,
                from,
                to,
                body,
            }
            .into(),
        ))
    }

    /// An integrand whose differential follows it, or stands above the line of a fraction in it.
    fn integrand(&mut self) -> Parsing<(Option<String>, Tree)> {
        if self.at_last_differential() {
            return Ok((self.differential(), Tree::whole(1)));
        }
        let first = self.signed(Self::product)?;
        if let Some(variable) = self.within.differential.take() {
            return Ok((Some(variable), first));
        }
        let body = self.sum_after(first)?;
        let is_closed = self.within.differential.is_none() && self.at_last_differential();
        Ok((is_closed.then(|| self.differential()).flatten(), body))
    }

    /// The top of a fraction, which may end with the differential of the integral that is open.
    pub(super) fn numerator(&mut self, command: &str) -> Parsing {
        if self.within.integrals == 0 || self.within.differential.is_some() {
            return self.argument(command);
        }
        let (variable, top) = self.argument_with(command, |parser| {
            let has_upright = parser.ahead().any(|token| token.kind == Kind::UprightD);
            parser.within.integrals = usize::from(has_upright || !parser.d_has_a_meaning());
            if parser.at_last_differential() {
                return Ok((parser.differential(), Tree::whole(1)));
            }
            let top = parser.sum()?;
            let is_closed = parser.at_last_differential();
            Ok((is_closed.then(|| parser.differential()).flatten(), top))
        })?;
        self.within.differential = variable;
        Ok(top)
    }

    /// Whether a cell has given the letter `d` a value.
    pub(super) fn d_has_a_meaning(&self) -> bool {
        (self.role)("d") != LetterRole::Unknown
    }

    /// Takes a `d`, upright or not, and its letter.
    fn differential(&mut self) -> Option<String> {
        let is_d = self.sees(Kind::Letter) && self.peek()?.text == "d";
        if !is_d && !self.sees(Kind::UprightD) {
            return None;
        }
        self.next();
        Some(self.letter_name()?.name)
    }

    /// Where `d` has a value, `\int_0^1 dx\,dx` integrates d times x.
    fn at_first_differential(&self) -> bool {
        let may_be_factor = self.d_has_a_meaning() && !self.sees(Kind::UprightD);
        !may_be_factor && self.scout().differential().is_some()
    }

    /// A `d` closes an integral only if no factor follows its letter, but for another integral or
    /// the differential of an outer one.
    pub(super) fn at_last_differential(&self) -> bool {
        if self.within.integrals == 0 {
            return false;
        }
        let mut scout = self.scout();
        scout.differential().is_some()
            && scout.peek().is_none_or(|next| match next.kind {
                Kind::Letter | Kind::UprightD => next.text == "d" && self.within.integrals > 1,
                Kind::Bar => self.within.bars,
                Kind::Close(_) | Kind::Comma | Kind::Command(Command::Integral) => true,
                kind => kind.is_operator() || kind.is_relation(),
            })
    }
}
