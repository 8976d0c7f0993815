//! Derivatives in the manner of Leibniz: `\frac{d}{dt} f`, `\frac{\partial^2 G}{\partial x \partial y}`.

use super::{LetterRole, Parser, Parsing};
use crate::maths::latex::error::ErrorKind;
use crate::maths::latex::token::{Command, Kind, Token};
use crate::maths::latex::tree::Tree;

/// A higher derivative would take too much work anyway.
const HIGHEST_ORDER: usize = 20;

impl Parser<'_> {
    /// What follows `\frac`, if it is a derivative. Its operand reaches to the next `+` or `−`.
    pub(super) fn derivative(&mut self) -> Parsing<Option<Tree>> {
        let fraction = self.last.clone();
        let mut after = self.scout();
        let mut top = self.scout();
        top.rest = after.argument_tokens();
        let mut bottom = self.scout();
        bottom.rest = after.argument_tokens();

        let is_letter = top.sees(Kind::Letter);
        let is_partial = top.sees(Kind::Command(Command::Partial));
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
        if let Some(call) = self.derivative_of_function(top.scout(), &variables, is_partial)? {
            return Ok(Some(call));
        }
        // Each order is a level of the tree.
        self.depth += order;
        let before = self.letters.len();
        let mut tree = match top.peek() {
            Some(_) => self.part(top.rest, Self::product)?,
            None => self.operand_of_derivative()?,
        };
        self.depth -= order;
        for variable in variables.into_iter().rev() {
            match (self.role)(&variable) {
                LetterRole::Unknown => self.bind(&variable, before),
                _ => self.note(&variable),
            }
            let of = tree.into();
            tree = Tree::Derivative { variable, of };
        }
        Ok(Some(tree))
    }

    /// `\frac{dF}{du}` for a written function is `F'`, and a bracket after it holds its arguments.
    /// With none, it is at `u`.
    fn derivative_of_function(
        &mut self,
        mut top: Self,
        variables: &[String],
        is_partial: bool,
    ) -> Parsing<Option<Tree>> {
        let Some(function) = top.letter_name().filter(|_| top.peek().is_none()) else {
            return Ok(None);
        };
        let LetterRole::Function(parameters) = (self.role)(&function.name) else {
            return Ok(None);
        };
        self.last = top.last;
        if variables
            .iter()
            .all(|variable| parameters.contains(variable))
        {
            return self.call(&function.name, variables.to_vec()).map(Some);
        }
        let variable = &variables[0];
        let is_single = parameters.len() == 1 && variables.iter().all(|it| it == variable);
        let is_clear =
            self.at_bracket() || !matches!((self.role)(variable), LetterRole::Function(_));
        if is_partial || !is_single || !is_clear {
            let what = "a derivative by a letter that is not the function's own";
            return Err(self.ambiguous(what, "give the function its arguments"));
        }
        let slopes = vec![parameters[0].clone(); variables.len()];
        let mut call = self.call(&function.name, slopes)?;
        if let Tree::Call(call) = &mut call
            && call.arguments.is_empty()
        {
            self.note(variable);
            call.arguments.push(Tree::Letter(variable.clone()));
        }
        Ok(Some(call))
    }

    fn operand_of_derivative(&mut self) -> Parsing {
        let is_bracketed = self.at_bracket();
        let first = self.power()?;
        let factors = self.factors()?;
        if is_bracketed && !factors.is_empty() {
            let what = "a factor after the bracket of a derivative";
            return Err(self.ambiguous(what, "put it first, or within the brackets"));
        }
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
