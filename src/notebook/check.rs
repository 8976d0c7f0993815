//! The checks: each compares, and records what it compared.

use std::panic::Location;

use super::by_input::Inputs;
use super::compare::{Relation, expected_bounds, holds};
use super::record::{self, Check, Output};
use super::sides::written;
use super::value::Value;
use super::{Quotable, digits};
use crate::exact::Surd;

/// The expected side of a check: any [`Value`], perhaps marked as [`published`].
#[derive(Clone, Debug)]
pub struct Expected {
    pub(super) value: Value,
    published: bool,
}

impl<T: Into<Value>> From<T> for Expected {
    fn from(value: T) -> Self {
        Self {
            value: value.into(),
            published: false,
        }
    }
}

/// Marks a value as one that the source prints, or that its printed formula gives.
///
/// Only the expected side of a check accepts it:
///
/// ```compile_fail,E0277
/// use recount::notebook::*;
///
/// equal("frontier", published(106), 106);
/// ```
pub fn published(value: impl Into<Value>) -> Expected {
    Expected {
        value: value.into(),
        published: true,
    }
}

macro_rules! checks {
    ($($(#[$doc:meta])+ $name:ident => $relation:ident;)+) => {$(
        $(#[$doc])+
        #[track_caller]
        pub fn $name(
            label: impl AsRef<str>,
            computed: impl Into<Value>,
            expected: impl Into<Expected>,
        ) -> Quotable {
            check(label.as_ref(), computed.into(), Relation::$relation, expected.into())
        }
    )+};
}

checks! {
    /// Checks exact equality. Floats are refused. A number may be expected as text, like `"19/2"`.
    equal => Equal;
    /// Checks every digit of text like `"0.4892"`, `"49.30%"` or `"2.5e-8"`, with no epsilon.
    /// A tie rounds away from zero, and a bracket passes only if both its ends do.
    rounds_to => RoundsTo;
    /// Checks that `computed` ≤ `expected`.
    at_most => AtMost;
    /// Checks that `computed` ≥ `expected`.
    at_least => AtLeast;
    /// Checks that `computed` < `expected`.
    below => Below;
    /// Checks that `computed` > `expected`.
    above => Above;
    /// Checks that `computed` is not `expected` or, if that is decimal text, does not round to it.
    /// Two spellings of one number do not differ, even if both are text. A list needs one
    /// counterexample, which the page shows.
    differs => Differs;
}

#[track_caller]
fn check(label: &str, computed: Value, relation: Relation, expected: Expected) -> Quotable {
    let mut check = begin(label, &computed, relation, &expected);
    let tamper = record::is_tampering();
    let holds = |ours: &Value, theirs: &Value| holds(ours, relation, theirs, tamper);
    if let Err(why) = compare(&mut check, &computed, &expected.value, &holds) {
        check.faults.push(why);
    }
    finish(check)
}

/// Checks that two numbers, such as floats, are at most `tolerance` apart.
///
/// ```
/// recount::notebook::close_to("a tenth, thrice", 0.1 * 3.0, 0.3, 1e-15);
/// ```
#[track_caller]
pub fn close_to(
    label: impl AsRef<str>,
    computed: impl Into<Value>,
    expected: impl Into<Expected>,
    tolerance: f64,
) -> Quotable {
    let (computed, expected) = (computed.into(), expected.into());
    let label = format!("{}, to within {tolerance:e}", label.as_ref());
    let mut check = begin(&label, &computed, Relation::CloseTo, &expected);
    let holds = |ours: &Value, theirs: &Value| {
        let margin = Value::from(tolerance).bounds().filter(|_| tolerance >= 0.0);
        let (margin, _) = margin.ok_or("the tolerance must be finite, and not negative")?;
        let (low, high) = ours.bounds().ok_or("the computed side is not a number")?;
        let (least, mut most) = expected_bounds(theirs)?;
        if record::is_tampering() {
            most = &low + &margin + Surd::from(1);
        }
        Ok(high - least <= margin && most - low <= margin)
    };
    if let Err(why) = compare(&mut check, &computed, &expected.value, &holds) {
        check.faults.push(why);
    }
    finish(check)
}

/// The record of a check that has found no fault yet.
#[track_caller]
pub(super) fn begin(
    label: &str,
    computed: &Value,
    relation: Relation,
    expected: &Expected,
) -> Check {
    Check {
        label: label.to_owned(),
        computed: computed.to_string(),
        relation,
        expected: expected.value.to_string(),
        published: expected.published,
        cases: computed.elements().len().max(1),
        faults: Vec::new(),
        line: Location::caller().line(),
        column: Location::caller().column(),
        row: record::next_row(),
        values: vec![computed.clone(), expected.value.clone()],
        cases_by_input: None,
    }
}

/// Compares the sides pair by pair, or says why they cannot be paired.
fn compare(
    check: &mut Check,
    computed: &Value,
    expected: &Value,
    holds: &dyn Fn(&Value, &Value) -> Result<bool, String>,
) -> Result<(), String> {
    let inputs = Inputs::shared(computed, expected)?;
    let (ours, theirs) = (computed.elements(), expected.elements());
    if ours.is_empty() || (expected.is_list() && ours.len() != theirs.len()) {
        let (ours, theirs) = (ours.len(), theirs.len());
        return Err(match ours.max(theirs) {
            0 => "both lists are empty, so nothing is compared".to_owned(),
            _ => format!("computed {ours} values, expected {theirs}"),
        });
    }
    let partner = |i: usize| &theirs[if expected.is_list() { i } else { 0 }];
    let relation = check.relation;
    let texts = |i: usize| written(&ours[i], relation, partner(i));
    let place = |i: usize| match inputs {
        Some(inputs) => format!("at {}, ", inputs.place(i)),
        None if ours.len() > 1 => format!("at index {i}, "),
        None => String::new(),
    };
    let verdicts: Vec<_> = (0..ours.len())
        .map(|i| holds(&ours[i], partner(i)))
        .collect();

    // Lists that differ only in places are shown by their first counterexample.
    if relation == Relation::Differs
        && verdicts.iter().all(Result::is_ok)
        && verdicts.contains(&Ok(false))
        && let Some(i) = verdicts.iter().position(|verdict| *verdict == Ok(true))
    {
        let (ours, theirs) = texts(i);
        (check.computed, check.expected) = (place(i) + &ours, theirs);
        return Ok(());
    }
    for (i, verdict) in verdicts.into_iter().enumerate() {
        let fault = match verdict {
            Ok(true) => continue,
            Ok(false) => complaint(&ours[i], relation, partner(i)),
            // The two were never compared, so nothing is said of how they stand.
            Err(why) => {
                let (ours, theirs) = texts(i);
                format!("{why} (computed {ours}, against {theirs})")
            }
        };
        check.faults.push(format!("{}{fault}", place(i)));
    }
    check.computed = digits::list(ours.len(), |i| texts(i).0);
    check.expected = digits::list(theirs.len(), |i| texts(i).1);
    check.cases_by_input = inputs.map(|inputs| inputs.table(texts));
    Ok(())
}

/// Expected beside computed, for a message.
fn complaint(computed: &Value, relation: Relation, expected: &Value) -> String {
    let (ours, theirs) = written(computed, relation, expected);
    let wanted = match relation {
        Relation::Equal => String::new(),
        _ => format!("a value that {} ", relation.words()),
    };
    format!("expected {wanted}{theirs}, computed {ours}")
}

/// Records a check, or raises its failure if nothing is being recorded.
#[track_caller]
pub(super) fn finish(check: Check) -> Quotable {
    let row = check.row;
    match check.failure() {
        Some(message) if !record::is_recording() => panic!("{message}"),
        _ => record::push(Output::Check(check)),
    }
    Quotable { row }
}
