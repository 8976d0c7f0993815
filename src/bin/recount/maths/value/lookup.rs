//! Gives a letter its value: from a sum or an integral, from a tie's inputs, or from a cell.

use recount::exact::interval::Interval;
use recount::exact::{Decimal, Polynomial};
use recount::notebook::Value;
use recount::notebook::record::{Kind, bounds, elements, kind};

use super::evaluate::{Source, Walk};
use super::failure::{Evaluated, Failure};
use super::quantity::Quantity;
use super::scope::Letter;
use super::table::{key, spelt};
use crate::maths::latex::{Call, Function, Operation, Tree};

impl<'a> Walk<'a> {
    /// The input of that name, unless a sum or an integral has taken the name.
    fn input(&self, name: &str) -> Option<&'a Value> {
        let (_, value) = self.scope.point.iter().rfind(|(input, _)| input == name)?;
        self.bound_value(name).is_none().then_some(*value)
    }

    pub(super) fn letter(&mut self, name: &str) -> Evaluated {
        let meanings = self.scope.meanings;
        match name {
            _ if let Some(value) = self.bound_value(name) => Ok(value.clone()),
            _ if let Some(input) = self.input(name) => {
                let what = format!("the input `{name}`");
                match kind(input) {
                    Kind::Polynomial(_) => Err(no_number(&what)),
                    _ => self.read(input, &[], &what),
                }
            }
            _ if meanings.letters.contains_key(name) => self.call(&Call {
                name: name.to_owned(),
                arguments: Vec::new(),
                slopes: Vec::new(),
            }),
            _ if meanings.variables.iter().any(|it| it == name) => Ok(Quantity::variable(name)),
            "e" if !meanings.knows(name) => {
                self.calculator.apply(Function::Exp, Quantity::whole(1))
            }
            "π" if !meanings.knows(name) => self.calculator.pi(),
            _ => Err(Failure::NoMeaning(meanings.lack(name))),
        }
    }

    pub(super) fn function(&self, name: &str) -> Evaluated<&'a Letter> {
        let letter = self.scope.meanings.letters.get(name);
        let letter = letter.filter(|_| self.bound_value(name).is_none());
        letter.ok_or_else(|| {
            Failure::NoMeaning(format!("`{name}` is both a function and a variable"))
        })
    }

    /// Whatever the arguments leave open is as it is here.
    pub(super) fn call(&mut self, call: &Call) -> Evaluated {
        let Call {
            name,
            arguments,
            slopes,
        } = call;
        let letter = self.function(name)?;
        if arguments.len() > letter.parameters.len() {
            let parameters = letter.parameters.join(", ");
            let why = format!("`{name}` is a function of {parameters} alone");
            return Err(Failure::NoMeaning(why));
        }
        if slopes.iter().any(|it| letter.table.inputs().contains(it)) {
            return Err(not_smooth(name));
        }
        let mut given = Vec::new();
        for variable in letter.table.variables() {
            if let Some(tree) = letter.argument(variable, arguments) {
                given.push((&**variable, self.value(tree)?));
            }
        }
        let value = self.row(call, letter)?;
        match kind(value) {
            _ if slopes.is_empty() => self.read(value, &given, &format!("`{name}`")),
            Kind::Polynomial(polynomial) => {
                let slope = slopes.iter().fold(polynomial.clone(), differentiated);
                self.substitute(&slope, &given)
            }
            _ => Ok(Quantity::whole(0)),
        }
    }

    /// The value in the row that a call's arguments pick.
    fn row(&mut self, call: &Call, letter: &'a Letter) -> Evaluated<&'a Value> {
        let name = &call.name;
        let mut keys = Vec::new();
        for input in letter.table.inputs() {
            let own = Tree::Letter(input.clone());
            let is_here = self.input(input).is_some() || self.bound_value(input).is_some();
            keys.push(match letter.argument(input, &call.arguments) {
                Some(argument) => Some(self.key_of(argument, name)?),
                None if is_here || call.arguments.is_empty() => Some(self.key_of(&own, name)?),
                None => None,
            });
        }
        let rows = if keys.is_empty() {
            vec![0]
        } else {
            letter.table.find(&keys)
        };
        self.calculator.spend(1 + rows.len() as u64, 0)?;
        let all = elements(&letter.table.value);
        let values: Vec<_> = rows.iter().filter_map(|row| all.get(*row)).collect();
        let at = || Vec::from_iter(keys.iter().flatten().cloned()).join(", ");
        match values[..] {
            [] => Err(Failure::NoRow(format!("`{name}` has no value at {}", at()))),
            [value, ref rest @ ..] if rest.iter().all(|it| key(it) == key(value)) => Ok(value),
            _ if keys.contains(&None) => {
                Err(Failure::NoMeaning(format!("`{name}` needs more arguments")))
            }
            _ => Err(Failure::NoMeaning(format!(
                "`{name}` has several values at {}",
                at()
            ))),
        }
    }

    /// An argument only picks a row, so it makes the result no less exact.
    fn key_of(&mut self, argument: &Tree, function: &str) -> Evaluated<String> {
        if let Tree::Letter(name) = argument
            && let Some(value) = self.input(name)
        {
            return Ok(key(value));
        }
        let before = std::mem::replace(&mut self.source, Source::Exact);
        let quantity = self.value(argument)?;
        match (std::mem::replace(&mut self.source, before), &quantity) {
            (_, Quantity::Quotient(..)) => Err(not_smooth(function)),
            (Source::Exact, Quantity::Exact(x)) => Ok(key(&x.into())),
            _ => Ok(key(&quantity.to_f64().into())),
        }
    }

    /// A cell's value, with some variables `given` if it is a polynomial.
    pub(super) fn read(
        &mut self,
        value: &Value,
        given: &[(&str, Quantity)],
        what: &str,
    ) -> Evaluated {
        let (quantity, source) = match (kind(value), bounds(value)) {
            (Kind::Polynomial(polynomial), _) => return self.substitute(polynomial, given),
            // The float 0.3 stands for 3/10, although it is a little less: ⌊10 × 0.3⌋ must be 3.
            (Kind::Float(x), _) if let Ok(decimal) = Decimal::parse_far(&format!("{x:e}")) => {
                (Quantity::Exact(decimal.value.into()), Source::Float)
            }
            (_, Some((low, high))) if low == high => (Quantity::Exact(low), Source::Exact),
            (_, Some((low, high))) => (
                Quantity::Enclosed(Interval::new(&low, &high, self.calculator.bits)),
                Source::Bracket,
            ),
            _ => return Err(no_number(what)),
        };
        self.source = self.source.max(source);
        Ok(quantity)
    }

    fn substitute(&mut self, polynomial: &Polynomial, given: &[(&str, Quantity)]) -> Evaluated {
        let mut sum = Quantity::whole(0);
        for (factors, coefficient) in polynomial.terms() {
            let mut term = Quantity::Exact(coefficient.clone());
            for run in factors.chunk_by(|a, b| a == b) {
                let name = spelt(&run[0]);
                let is_constant = |it: &Letter| it.table.variables().is_empty();
                let factor = match given.iter().find(|it| it.0 == name) {
                    Some((_, quantity)) => quantity.clone(),
                    None if self.bound_value(&name).is_none()
                        && !self.scope.meanings.knows(&name) =>
                    {
                        Quantity::variable(&name)
                    }
                    // One polynomial must not lead to another, which could lead back.
                    None if self
                        .scope
                        .meanings
                        .letters
                        .get(&name)
                        .is_none_or(is_constant) =>
                    {
                        self.letter(&name)?
                    }
                    None => return Err(Failure::NoMeaning(self.scope.meanings.lack(&name))),
                };
                let power = self.operate(factor, Operation::Power, Quantity::whole(run.len()))?;
                term = self.operate(term, Operation::Multiply, power)?;
            }
            sum = self.operate(sum, Operation::Add, term)?;
        }
        Ok(sum)
    }
}

/// The derivative by a variable, whose name is as the parser spells it.
fn differentiated(polynomial: Polynomial, by: &String) -> Polynomial {
    let mut names = polynomial.terms().flat_map(|(factors, _)| factors);
    let name = names.find(|name| spelt(name) == *by);
    name.map_or(0.into(), |name| polynomial.derivative(name))
}

fn no_number(what: &str) -> Failure {
    Failure::NoMeaning(format!("{what} is not a number"))
}

fn not_smooth(name: &str) -> Failure {
    Failure::NoMeaning(format!(
        "`{name}` is a table of values, so it cannot be integrated, differentiated or given a variable"
    ))
}
