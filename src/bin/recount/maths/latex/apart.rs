//! Whether a reader takes a tie or a box for one value. Its braces are not drawn, so in
//! `1 - \tie{a}{x - y}` and `1\tie{a}{5}` what is read is not what was checked.

use std::ops::Range;

use super::formula::Formula;
use super::token::{Command, Kind, Token};
use crate::maths::prose::words;

/// How firmly the contents of a group hold together, from the loosest up.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    /// `a + b`
    Sum,
    /// `2a`
    Product,
    /// `a^2`
    Power,
    /// `25`, `a_1`, `(a + b)`
    Atom,
}

impl Formula {
    /// Whether a group reads as one value among the other tokens of its side.
    pub(in crate::maths) fn stands_apart(&self, group: &Range<usize>, side: &[usize]) -> bool {
        let contents = self.seen(group.clone());
        let (Some(&first), Some(&last)) = (contents.first(), contents.last()) else {
            return true;
        };
        if self.tokens[group.start].is_argument {
            return true;
        }
        let is_neighbour =
            |at: &&usize| self.tokens[**at].is_seen() || self.tokens[**at].is_argument;
        let earlier = side.iter().rev().filter(|at| **at < group.start);
        let earlier: Vec<_> = earlier.filter(is_neighbour).take(2).copied().collect();
        let mut later = side.iter().filter(|at| **at >= group.end);
        let before = earlier.first().copied();
        let after = later.find(is_neighbour).copied();

        let kind = |at: Option<usize>| at.map(|at| self.tokens[at].kind);
        let is_signed = matches!(self.tokens[first].kind, Kind::Minus | Kind::Plus);
        let only_unit_follows = kind(after).is_none_or(Kind::is_words);
        let sign_is_outside = match earlier[..] {
            [sign] => self.tokens[sign].kind == Kind::Minus,
            [currency, sign] => {
                let kinds = [sign, currency].map(|at| self.tokens[at].kind);
                kinds == [Kind::Minus, Kind::Currency]
            }
            _ => false,
        };
        let follows_a_value = before.is_some_and(|at| ends_a_value(&self.tokens[at]));
        let is_raised = matches!(kind(after), Some(Kind::Caret | Kind::Bang));

        let touches = before.is_some_and(|before| self.runs_into(before, first))
            || after.is_some_and(|after| self.runs_into(last, after) || self.scales(after));
        let changes_sign =
            sign_is_outside && only_unit_follows || is_signed && (follows_a_value || is_raised);
        let needed = needed_after(kind(before), follows_a_value);
        let binding = self.binding(group);
        !touches && !changes_sign && binding >= needed && binding >= needed_before(kind(after))
    }

    /// Whether two neighbours read as one number, as in `15` and the mixed number `2\frac14`.
    fn runs_into(&self, left: usize, right: usize) -> bool {
        let is_digit = |token: &Token| token.kind.is_numeric() && !token.is_argument;
        let joins = is_digit(&self.tokens[right]) || self.is_plain_fraction(right);
        is_digit(&self.tokens[left]) && joins
    }

    fn is_plain_fraction(&self, at: usize) -> bool {
        if self.tokens[at].kind != Kind::Command(Command::Frac) {
            return false;
        }
        let arguments = self.units(at + 1..self.tokens.len()).into_iter().take(2);
        let seen = self.seen(arguments.flatten());
        seen.iter().all(|at| self.tokens[*at].kind.is_numeric())
    }

    /// Whether a token changes the number before it, as `\%` and `\text{ million}` do.
    fn scales(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        token.kind == Kind::Percent || token.kind.is_words() && words::scales(&token.text)
    }

    fn binding(&self, group: &Range<usize>) -> Binding {
        let mut binding = Binding::Atom;
        let mut previous: Option<Kind> = None;
        for unit in self.units(group.start + 1..group.end - 1) {
            let token = &self.tokens[unit.start];
            if token.is_argument || unit.len() == 1 && !token.is_seen() {
                continue;
            }
            let here = match token.kind {
                Kind::Minus | Kind::Plus if previous.is_none() => continue,
                Kind::Minus | Kind::Plus | Kind::Comma | Kind::Remainder => Binding::Sum,
                Kind::Caret | Kind::Bang | Kind::Degree => Binding::Power,
                Kind::Underscore | Kind::Primes => Binding::Atom,
                kind if kind.is_numeric() && previous.is_some_and(Kind::is_numeric) => {
                    Binding::Atom
                }
                _ if previous.is_none() => Binding::Atom,
                _ => Binding::Product,
            };
            if here < binding {
                binding = here;
            }
            previous = Some(token.kind);
        }
        binding
    }
}

fn ends_a_value(token: &Token) -> bool {
    use Kind::{Bang, Close, Digit, Leave, Letter, Primes};
    matches!(
        token.kind,
        Digit | Letter | Primes | Bang | Close(_) | Leave(_)
    )
}

/// How firmly a value must hold together after a token of this kind.
fn needed_after(before: Option<Kind>, is_value: bool) -> Binding {
    match before {
        Some(Kind::Slash | Kind::Remainder | Kind::Command(_)) => Binding::Power,
        Some(Kind::Minus | Kind::PlusOrMinus | Kind::Times) => Binding::Product,
        _ if is_value => Binding::Product,
        _ => Binding::Sum,
    }
}

/// The same, before one.
fn needed_before(after: Option<Kind>) -> Binding {
    use Kind::{Bang, Caret, Degree, Digit, Letter, Open, Remainder, Slash, Times, Underscore};
    match after {
        Some(Caret | Underscore | Bang | Degree) => Binding::Atom,
        Some(Times | Slash | Remainder | Digit | Letter | Open(_)) => Binding::Product,
        Some(Kind::Command(_)) => Binding::Product,
        _ => Binding::Sum,
    }
}
