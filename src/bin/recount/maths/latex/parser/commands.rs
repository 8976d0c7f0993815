//! Fractions, roots and named functions.

use super::{Parser, Parsing, unexpected};
use crate::maths::latex::error::ErrorKind;
use crate::maths::latex::token::{Bracket, Command, Kind};
use crate::maths::latex::tree::{Function, Operation, Operator, Tree};

impl Parser<'_> {
    /// What the command that is next makes of the tokens after it.
    pub(super) fn command(&mut self, command: Command) -> Parsing {
        let Some(token) = self.next() else {
            return Err(self.error(ErrorKind::NoOperand));
        };
        let name = &*token.text;
        match command {
            Command::Frac => self.fraction(name),
            Command::Binom => Ok(self
                .argument(name)?
                .then(Operation::Choose, self.argument(name)?)),
            Command::Sqrt => self.root(),
            Command::Radical => self.radical(),
            Command::Sum => self.series(name, Operator::Sum),
            Command::Product => self.series(name, Operator::Product),
            Command::Integral => self.integral(),
            Command::Fold(operation) => self.fold(name, operation),
            Command::Log if self.eat(Kind::Underscore) => {
                let base = self.argument("_")?;
                self.function(|of| of.then(Operation::Logarithm, base), None)
            }
            Command::Log => self.function(|of| of.apply(Function::Ln), None),
            Command::Function(function) => self.function(|of| of.apply(function), inverse(command)),
            Command::Reciprocal(function) => {
                self.function(|of| reciprocal(function, of), inverse(command))
            }
            Command::Partial | Command::Infinity | Command::Accent => Err(unexpected(token)),
        }
    }

    fn fraction(&mut self, name: &str) -> Parsing {
        if let Some(derivative) = self.derivative()? {
            return Ok(derivative);
        }
        let top = self.numerator(name)?;
        Ok(top.then(Operation::Divide, self.argument(name)?))
    }

    fn root(&mut self) -> Parsing {
        let degree = match self.rest.first().map(|token| token.kind) {
            Some(Kind::Open(Bracket::Square)) => self.bracketed()?,
            _ => Tree::whole(2),
        };
        Ok(self.argument(r"\sqrt")?.then(Operation::Root, degree))
    }

    /// The bare sign has no bar, so it reaches over one number or bracket, and no further.
    fn radical(&mut self) -> Parsing {
        let radicand = self.deeper(Self::atom)?;
        if self.sees(Kind::Caret) || self.sees(Kind::Bang) {
            return Err(self.ambiguous("the reach of `√`", r"use \sqrt"));
        }
        Ok(radicand.then(Operation::Root, Tree::whole(2)))
    }

    fn fold(&mut self, name: &str, operation: Operation) -> Parsing {
        let usage = self.error(ErrorKind::Usage(format!("`{name}` as {name}(a, b)")));
        if !self.at_bracket() {
            return Err(usage);
        }
        let Tree::List(mut entries) = self.bracketed()? else {
            return Err(usage);
        };
        let first = entries.remove(0);
        let steps = entries.into_iter().map(|entry| (operation, entry));
        Ok(first.chain(steps.collect()))
    }

    /// The power and the operand of a function such as `\sin`. A power of −1 is its inverse.
    fn function(
        &mut self,
        apply: impl FnOnce(Tree) -> Tree,
        inverse: Option<fn(Tree) -> Tree>,
    ) -> Parsing {
        let name = self.last.clone();
        let is_circular = inverse.is_some();
        let power = if self.eat(Kind::Caret) {
            Some(self.argument("^")?)
        } else {
            None
        };
        let Some(operand) = self.operand(is_circular)? else {
            let advice = r"bracket its operand, as in \ln(2x), and write a power as (\ln x)^2";
            return Err(ErrorKind::Ambiguous("the reach of this function", advice).at(name));
        };
        let is_inverse = |power: &Tree| power.numeral().is_some_and(|it| it.value == (-1).into());
        match (power, inverse) {
            (None, _) => Ok(apply(operand)),
            (Some(power @ Tree::Number(_)), _) => Ok(apply(operand).then(Operation::Power, power)),
            (Some(power), Some(inverse)) if is_inverse(&power) => Ok(inverse(operand)),
            _ => Err(ErrorKind::Ambiguous("this power of a function", "use brackets").at(name)),
        }
    }

    /// What a function applies to, if that is clear. `\sin 2\theta` is, and `\ln 2x` is not.
    fn operand(&mut self, is_circular: bool) -> Parsing<Option<Tree>> {
        if self.at_bracket() {
            let operand = self.bracketed()?;
            let is_clear = !self.sees(Kind::Caret) && !self.sees(Kind::Bang);
            return Ok(is_clear.then_some(operand));
        }
        let mut operand = self.power()?;
        let mut letters = Vec::new();
        let is_multiple = is_circular && matches!(operand, Tree::Number(_));
        while is_multiple && self.sees(Kind::Letter) && self.at_factor() {
            letters.push((Operation::Multiply, self.power()?));
        }
        operand = operand.chain(letters);
        let is_function_next = self.peek().is_some_and(|token| {
            use Command::{Function, Log, Reciprocal};
            matches!(token.kind, Kind::Command(Log | Function(_) | Reciprocal(_)))
        });
        let runs_on = self.at_factor() && !is_function_next || self.sees(Kind::Slash);
        Ok((!runs_on).then_some(operand))
    }
}

fn reciprocal(function: Function, of: Tree) -> Tree {
    if function == Function::Tan {
        // The cotangent has a value where the tangent has none.
        let quarter_turn = Tree::whole(0).apply(Function::Arccos);
        return quarter_turn.then(Operation::Subtract, of).apply(function);
    }
    Tree::whole(1).then(Operation::Divide, of.apply(function))
}

/// The inverse cotangent is left out, since books do not agree on its range.
fn inverse(command: Command) -> Option<fn(Tree) -> Tree> {
    fn one_over(tree: Tree) -> Tree {
        Tree::whole(1).then(Operation::Divide, tree)
    }
    Some(match command {
        Command::Function(Function::Sin) => |of| of.apply(Function::Arcsin),
        Command::Function(Function::Cos) => |of| of.apply(Function::Arccos),
        Command::Function(Function::Tan) => |of| of.apply(Function::Arctan),
        Command::Reciprocal(Function::Sin) => |of| one_over(of).apply(Function::Arcsin),
        Command::Reciprocal(Function::Cos) => |of| one_over(of).apply(Function::Arccos),
        _ => return None,
    })
}
