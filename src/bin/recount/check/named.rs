//! A value that a cell has named, and the ways to pick a part of it.

use std::ops::Range;
use std::sync::Arc;

use recount::exact::Surd;
use recount::notebook::record::{Kind, Relation, compare, elements, kind};
use recount::notebook::{ByInput, Value};

use crate::maths::{Table, key_of_text};
use crate::source::Place;

/// The result on a page that a tie leads to.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub place: Place<'a>,
    /// Its place among the cell's checks and shown values, from 1.
    pub number: usize,
    pub pick: Pick,
}

/// Which of a row's values a tie quotes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pick {
    pub is_printed: bool,
    /// The start and the end of a range of elements.
    pub part: Option<(usize, usize)>,
}

impl Pick {
    /// One expected value stands beside every computed one.
    pub(crate) fn of<T>(self, all: &[T]) -> &[T] {
        let part = self.part.and_then(|(from, to)| all.get(from..to));
        part.unwrap_or(all)
    }
}

#[derive(Clone)]
pub(super) struct Named<'a> {
    pub row: Row<'a>,
    /// With its inputs, if it has any, for they are a formula's variables.
    pub table: Arc<Table>,
    /// Whether that stands for one value, even if it is given by input.
    single: bool,
    /// For each element, whether it is what a `differs` check has shown to be wrong.
    refuted: Arc<[bool]>,
    pub printed: Option<Box<Self>>,
}

pub(super) enum Miss {
    /// Perhaps only because its cell has not run.
    Unknown,
    /// Two results have the name, which is reported where it is given.
    Ambiguous,
    /// A cause, and perhaps a hint.
    Part(String, Option<&'static str>),
}

impl<'a> Named<'a> {
    pub(super) fn new(row: Row<'a>, value: &Value, expected: Option<(&Value, Relation)>) -> Self {
        let named = |value, single, refuted: Vec<bool>, printed| {
            let (table, refuted) = (Arc::new(Table::new(value)), refuted.into());
            Self {
                row,
                table,
                single,
                refuted,
                printed,
            }
        };
        // The expected side takes the inputs of the computed one.
        let printed = expected.map(|(expected, relation)| {
            let values: Vec<_> = elements(expected).iter().map(as_number).collect();
            let single = !matches!(kind(expected), Kind::List(_) | Kind::ByInput { .. });
            let pairs = elements(value)
                .iter()
                .zip(elements(expected).iter().cycle());
            let differs = |(ours, theirs)| {
                relation == Relation::Differs && compare(ours, relation, theirs).is_ok()
            };
            let value = match (kind(expected), kind(value)) {
                (Kind::ByInput { names, inputs, .. }, _)
                | (_, Kind::ByInput { names, inputs, .. }) => {
                    by_input(names, inputs.iter().zip(values.iter().cycle()))
                }
                _ if single => as_number(expected),
                _ => values.into(),
            };
            let mut printed = named(value, single, pairs.map(differs).collect(), None);
            printed.row.pick.is_printed = true;
            Box::new(printed)
        });
        named(value.clone(), false, Vec::new(), printed)
    }

    /// The value as words would quote it.
    pub(super) fn plain(&self) -> &Value {
        let value = &self.table.value;
        let first = elements(value).first();
        first
            .filter(|_| self.single && matches!(kind(value), Kind::ByInput { .. }))
            .unwrap_or(value)
    }

    pub(super) fn is_refuted(&self) -> bool {
        self.refuted.contains(&true)
    }

    pub(super) fn part(&self, parts: &str) -> Result<Self, Miss> {
        let (value, indices) = (
            &self.table.value,
            parts.strip_prefix('.').unwrap_or_default(),
        );
        let index = |text: &str| text.parse::<usize>().ok();
        let (range, single): (Option<Range<usize>>, _) =
            match (parts.strip_prefix('@'), indices.split_once("..")) {
                _ if parts.is_empty() => return Ok(self.clone()),
                (Some(wanted), _) => (
                    Some(position(&self.table, wanted).map(|at| at..at + 1)?),
                    true,
                ),
                (_, Some((from, to))) => {
                    (index(from).zip(index(to)).map(|(from, to)| from..to), false)
                }
                _ => (index(indices).map(|at| at..at.saturating_add(1)), true),
            };
        let (all, range) = (elements(value), range.unwrap_or_default());
        let Some(values @ [first, ..]) = all.get(range.clone()) else {
            let cause = format!(
                "it has no part `{parts}`, but {} elements, counted from 0",
                all.len()
            );
            let has_inputs = !self.table.inputs().is_empty();
            return Err(Miss::Part(
                cause,
                has_inputs.then_some("`@` picks a value by its input"),
            ));
        };
        let part = match kind(value) {
            Kind::ByInput { names, inputs, .. } => {
                by_input(names, inputs.iter().skip(range.start).zip(values))
            }
            _ if single => first.clone(),
            _ => values.into(),
        };
        let mut row = self.row;
        row.pick.part = Some((range.start, range.end));
        let (table, refuted) = (
            Arc::new(Table::new(part)),
            self.refuted.get(range).unwrap_or_default().into(),
        );
        Ok(Self {
            row,
            table,
            single,
            refuted,
            printed: None,
        })
    }
}

fn by_input<'a>(
    names: &[String],
    rows: impl Iterator<Item = (&'a Vec<Value>, &'a Value)>,
) -> Value {
    let mut table = ByInput::new(names.join(","));
    rows.for_each(|(inputs, value)| table.push(inputs, value));
    table.into()
}

/// Text such as `"19/2"` is an exact number. Rounded digits stay text, and must be quoted whole.
fn as_number(value: &Value) -> Value {
    match kind(value) {
        Kind::Text(text) if !text.contains(['.', '%', 'e', 'E']) => {
            text.parse::<Surd>().map_or(value.clone(), Value::from)
        }
        _ => value.clone(),
    }
}

/// The index of the one value whose first inputs are these.
fn position(table: &Table, wanted: &str) -> Result<usize, Miss> {
    let keys: Vec<_> = wanted
        .split(',')
        .map(|it| Some(key_of_text(it.trim())))
        .collect();
    let names = table.inputs().join(", ");
    let (cause, hint) = match table.find(&keys)[..] {
        _ if names.is_empty() => ("only values by input can be picked with `@`".into(), None),
        [index] => return Ok(index),
        [] => (
            format!("it has no value at {names} = {wanted}"),
            wanted
                .contains('=')
                .then_some("after `@`, write only the inputs, with no name or `=`"),
        ),
        _ => (format!("it has several values at {names} = {wanted}"), None),
    };
    Err(Miss::Part(cause, hint))
}
