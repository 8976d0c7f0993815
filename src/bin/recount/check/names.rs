//! Collects the values that cells name and the letters that they write, and finds one by its name.

use std::collections::{HashMap, HashSet};

use recount::notebook::Value;
use recount::notebook::record::{Name, Output, Relation};

use super::letters::Alphabet;
use super::named::{Miss, Named, Pick, Row};
use crate::problems::Problems;
use crate::run::Outcome;

/// The name that marks a number as an input, which no cell computes.
pub(crate) const GIVEN: &str = "given";

#[derive(Default)]
pub(super) struct Names<'a> {
    values: HashMap<String, Named<'a>>,
    /// Those that are given twice. No tie is held to either value, or updated to it.
    ambiguous: HashSet<String>,
    pub letters: Alphabet,
}

impl<'a> Names<'a> {
    pub(super) fn collect(
        outcomes: &[Outcome<'a>],
        numbers: &[Vec<Option<usize>>],
        problems: &mut Problems,
    ) -> Self {
        let mut names = Self::default();
        for (outcome, numbers) in outcomes.iter().zip(numbers) {
            let (place, rows) = (outcome.place, rows(outcome, numbers));
            for Name {
                name,
                is_letter,
                row,
                line,
            } in &outcome.names
            {
                let error = |cause: String| place.error(*line as usize, cause);
                let Some(&(number, value, expected)) = rows.get(row) else {
                    continue;
                };
                let pick = Pick::default();
                let named = Named::new(
                    Row {
                        place,
                        number,
                        pick,
                    },
                    value,
                    expected,
                );
                if *is_letter {
                    problems.extend(names.letters.add(place, name, named.table).err().map(error));
                } else if name == GIVEN {
                    problems.add(
                        error(format!(
                            "`{GIVEN}` marks an input, so no result may have that name"
                        ))
                        .lint(),
                    );
                } else if let Some(first) = names.values.get(name) {
                    let first = first.row.place;
                    names.ambiguous.insert(name.clone());
                    problems.add(error(format!(
                        "the name `{name}` is already used in the cell at {first}"
                    )));
                } else {
                    names.values.insert(name.clone(), named);
                }
            }
        }
        names
    }

    /// The name of which this may be a misspelling.
    pub(super) fn nearest(&self, name: &str) -> Option<&str> {
        let base = name.split(['.', '@']).next()?;
        let known = self.values.keys().map(String::as_str).chain([GIVEN]);
        let distances = known.map(|known| (strsim::damerau_levenshtein(base, known), known));
        let (distance, nearest) = distances.min()?;
        (1..=base.len() / 3).contains(&distance).then_some(nearest)
    }

    /// The value for `name`, `name.printed`, `name.2`, `name.0..2`, `name@5` or a chain of them.
    pub(super) fn find(&self, name: &str) -> Result<Named<'a>, Miss> {
        let starts = name.rmatch_indices(['.', '@']).map(|(at, _)| at);
        let mut splits = [name.len()]
            .into_iter()
            .chain(starts)
            .map(|at| name.split_at(at));
        let (base, parts) = splits
            .find(|(base, _)| self.values.contains_key(*base))
            .ok_or(Miss::Unknown)?;
        if self.ambiguous.contains(base) {
            return Err(Miss::Ambiguous);
        }
        let named = &self.values[base];
        match (parts.strip_prefix(".printed"), &named.printed) {
            (Some(parts), Some(printed)) => printed.part(parts),
            (Some(_), None) => Err(Miss::Part("only a check has a printed side".into(), None)),
            (None, _) => named.part(parts),
        }
    }
}

/// For each of a cell's outputs, its place among the checks and shown values, from 1.
pub(super) fn number_rows(outcome: &Outcome<'_>) -> Vec<Option<usize>> {
    let mut numbers = 1..;
    let number = |output: &Output| match output {
        Output::Check(_) | Output::Shown { .. } => numbers.next(),
        _ => None,
    };
    outcome.outputs.iter().map(number).collect()
}

type Sides<'a> = (usize, &'a Value, Option<(&'a Value, Relation)>);

/// Each check and shown value by its serial number: its place in the cell, and its sides.
fn rows<'a>(outcome: &'a Outcome<'_>, numbers: &[Option<usize>]) -> HashMap<usize, Sides<'a>> {
    let rows = outcome
        .outputs
        .iter()
        .zip(numbers)
        .filter_map(|(output, number)| match output {
            Output::Check(check) => {
                let expected = check.values.get(1).map(|value| (value, check.relation));
                Some((check.row, ((*number)?, check.values.first()?, expected)))
            }
            Output::Shown { row, value, .. } => Some((*row, ((*number)?, value, None))),
            _ => None,
        });
    rows.collect()
}
