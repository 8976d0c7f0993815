//! A condition narrows the inputs. It is a relation in a tie's inputs that is `given`, or that
//! follows "for", "if" or "when".

use super::context::Context;
use super::relation::relate;
use super::statement::Judge;
use super::trial::decide;
use crate::maths::latex::{Formula, Lead, Sign, Statement, Tree, parse};
use crate::maths::value::{Calculator, Evaluated, Scope};

/// A statement, after its index in the formula.
type Indexed<'a> = (usize, &'a Statement);

pub(super) struct Condition {
    sides: Vec<Tree>,
    signs: Vec<Sign>,
    modulus: Option<Tree>,
    inputs: Vec<String>,
}

/// Statements that have the form of a condition, and stand together.
pub(super) type Clause<'a> = Vec<Indexed<'a>>;

/// `untied` are the statements with no cell.
pub(super) fn groups<'a>(
    formula: &Formula,
    context: &Context<'_>,
    untied: &[Indexed<'a>],
) -> Vec<Clause<'a>> {
    let is_given = |side: &[usize]| context.is_given(formula.tie_around(side));
    let is_candidate = |(_, statement): &Indexed<'_>| {
        let mut pairs = statement.sides.windows(2);
        let is_supposed = pairs.all(|pair| is_given(&pair[0]) || is_given(&pair[1]));
        let mut tokens = statement.tokens().into_iter();
        let is_unchecked = tokens.any(|token| formula.unchecked_at(token).is_some());
        !statement.signs.is_empty()
            && !is_unchecked
            && (statement.lead == Lead::Condition || is_supposed)
    };
    let are_together = |(a, first): &Indexed<'_>, (b, second): &Indexed<'_>| {
        a + 1 == *b && first.rows == second.rows
    };
    // Words such as "unless" and "or" give a relation another meaning.
    let is_plain = |group: &&[Indexed<'_>]| group.iter().all(|(_, it)| it.lead != Lead::Words);
    let groups = untied.chunk_by(are_together).filter(is_plain);
    let groups = groups.map(|group| group.iter().copied().filter(is_candidate).collect());
    groups
        .filter(|group: &Clause<'_>| !group.is_empty())
        .collect()
}

/// The conditions of a statement are the next that follow it, or the formula's only ones. They stand
/// in its last row, or in a row with no tie. A chain that has others in an earlier row has none.
pub(super) fn of<'g, 'a>(
    (index, statement): Indexed<'_>,
    groups: &'g [Clause<'a>],
    tied: &[Indexed<'_>],
) -> &'g [Indexed<'a>] {
    let row = |group: &Clause<'_>| *group[0].1.rows.start();
    let leads = groups.first().is_some_and(|group| group[0].0 < tied[0].0);
    let group = match groups {
        [only] => Some(only),
        _ if leads => None,
        _ => groups.iter().find(|group| group[0].0 > index),
    };
    let is_ours = |group: &&Clause<'_>| {
        let has_own_row = tied.iter().all(|(_, it)| !it.rows.contains(&row(group)));
        has_own_row || row(group) == *statement.rows.end()
    };
    group.filter(is_ours).map_or(&[], Vec::as_slice)
}

impl Judge<'_> {
    /// Takes those of some statements that are in its ties' inputs, and gives their indices.
    pub(super) fn take_conditions(&mut self, candidates: &[Indexed<'_>]) -> Vec<usize> {
        let mut taken = Vec::new();
        for (index, candidate) in candidates {
            if let Some(condition) = self.condition(candidate) {
                self.conditions.push(condition);
                taken.push(*index);
            }
        }
        taken
    }

    fn condition(&self, statement: &Statement) -> Option<Condition> {
        let meanings = &self.meanings;
        let mut inputs = Vec::new();
        let mut read = |tokens: &[usize]| {
            let parsed = parse(self.formula, tokens, &|name| meanings.role(name)).ok()?;
            for letter in parsed.letters {
                if meanings.inputs.contains(&letter.name) {
                    inputs.push(letter.name);
                } else if meanings.is_free(&letter.name) || !meanings.gives_value(&letter.name) {
                    return None;
                }
            }
            Some(parsed.tree)
        };
        let sides = statement.sides.iter().map(|side| read(side));
        let sides = sides.collect::<Option<_>>()?;
        let modulus = match statement.modulus.split_first() {
            Some((_, argument)) => Some(read(argument)?),
            None => None,
        };
        let signs: Vec<_> = statement
            .signs
            .iter()
            .map(|at| self.formula.sign(*at))
            .collect();
        let is_testable = |sign: &Sign| match modulus {
            Some(_) => signs.len() == 1 && (sign.is_congruence() || *sign == Sign::Equal),
            None => !sign.is_congruence() && !matches!(sign, Sign::About | Sign::Other),
        };
        let is_condition = !inputs.is_empty() && signs.iter().all(is_testable);
        is_condition.then_some(Condition {
            sides,
            signs,
            modulus,
            inputs,
        })
    }
}

impl Condition {
    /// It says nothing of a point that lacks its inputs, which is that of another tie.
    pub(super) fn allows(&self, scope: &Scope<'_>, calculator: &mut Calculator) -> Evaluated<bool> {
        let is_here = |name: &String| scope.point.iter().any(|(input, _)| input == name);
        if !self.inputs.iter().all(is_here) {
            return Ok(true);
        }
        for (pair, sign) in self.sides.windows(2).zip(&self.signs) {
            let sides = [&pair[0], &pair[1]];
            let test =
                |calculator: &mut _| relate(sides, *sign, self.modulus.as_ref(), scope, calculator);
            if !decide(calculator, test)?.holds {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
