//! Derivatives in the manner of Leibniz: `\frac{d}{dt} f`, `\frac{\partial^2 G}{\partial x \partial y}`.

use super::{Parser, Reading, Role};
use crate::maths::latex::error::ErrorKind;
use crate::maths::latex::token::{Command, Kind, Token};
use crate::maths::latex::tree::Tree;

/// A higher derivative would take too much work anyway.
const HIGHEST_ORDER: usize = 20;

impl Parser<'_> {
    /// What follows `\frac`, if it is a derivative. Its operand reaches to the next `+` or `−`.
    pub(super) fn derivative(&mut self) -> Reading<Option<Tree>> {
        let fraction = self.last.clone();
        let mut after = self.scout();
        let mut top = self.scout();
        top.rest = after.argument_tokens();
        let mut bottom = self.scout();
        bottom.rest = after.argument_tokens();

        let is_letter = top.sees(Kind::Letter);
        let Some((order, variables)) = top.order().zip(bottom.variables()) else {
            return Ok(None);
        };
        if is_letter && self.d_has_a_meaning() {
            if order != variables.len() {
                return Ok(None);
            }
            let what = "where `d` has a value, this fraction";
            let advice = r"for a derivative, write \mathrm{d} or \partial";
            return Err(ErrorKind::Ambiguous(what, advice).at(fraction));
        }
        if order != variables.len() {
            let usage = r"the same order above and below, as in \frac{d^2}{dt^2}";
            return Err(ErrorKind::usage(usage).at(fraction));
        }

        self.rest = after.rest;
        let before = self.letters.len();
        let mut tree = match top.peek() {
            Some(_) => self.part(top.rest, Self::product)?,
            None => self.operand_of_derivative()?,
        };
        // One input does not depend on another, so `\frac{dy}{dx}` would be zero.
        if let Tree::Letter(name) = &tree
            && !variables.contains(name)
            && (self.role)(name) != Role::Unknown
        {
            let usage = format!("the formula for `{name}`: as it stands, it depends on nothing");
            return Err(ErrorKind::Usage(usage).at(fraction));
        }
        for variable in variables.into_iter().rev() {
            match (self.role)(&variable) {
                Role::Unknown => self.bind(&variable, before),
                _ => self.note(&variable),
            }
            let of = tree.into();
            tree = Tree::Derivative { variable, of };
        }
        Ok(Some(tree))
    }

    fn operand_of_derivative(&mut self) -> Reading {
        let first = self.power()?;
        let factors = self.factors()?;
        let is_derivative = |tree: &Tree| matches!(tree, Tree::Derivative { .. });
        if factors.iter().any(|(_, factor)| is_derivative(factor)) {
            return Err(self.ambiguous("one derivative after another", "use brackets"));
        }
        Ok(first.chain(factors))
    }

    /// Takes `d` or `d^2`, and gives its power.
    fn order(&mut self) -> Option<usize> {
        self.next().filter(|token| is_d(token))?;
        self.small_power()
    }

    /// Takes all of `dx\,dy^2`, and gives x, y and y.
    fn variables(&mut self) -> Option<Vec<String>> {
        let mut variables = Vec::new();
        while let Some(token) = self.next() {
            if !is_d(token) || variables.len() > HIGHEST_ORDER {
                return None;
            }
            let variable = self.letter_name()?.name;
            variables.extend(vec![variable; self.small_power()?]);
        }
        (!variables.is_empty()).then_some(variables)
    }

    fn small_power(&mut self) -> Option<usize> {
        if !self.eat(Kind::Caret) {
            return Some(1);
        }
        let seen = self.argument_tokens().iter().filter(|it| it.is_seen());
        let digits: String = seen.map(|token| &*token.text).collect();
        let power = digits.parse().ok()?;
        (1..=HIGHEST_ORDER).contains(&power).then_some(power)
    }
}

fn is_d(token: &Token) -> bool {
    match token.kind {
        Kind::Letter => token.text == "d",
        kind => matches!(kind, Kind::UprightD | Kind::Command(Command::Partial)),
    }
}
