//! Finds the checks and the tests that a cell holds, and that never ran.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::problems::Problem;
use crate::run::{CHECKS, Outcome};
use crate::source::Code;

pub(super) fn find(outcome: &Outcome<'_>) -> Vec<Problem> {
    let (place, cell, code) = (outcome.place, outcome.place.cell, &outcome.place.cell.code);
    let mut ran: BTreeMap<usize, BTreeSet<u32>> = BTreeMap::new();
    for check in outcome.checks() {
        let columns = ran.entry(check.line as usize - cell.line).or_default();
        columns.insert(check.column);
    }
    let checks = match ran.is_empty() && !code.mentions(&["notebook"]) {
        true => Vec::new(),
        false => checks(code),
    };

    // A check in a macro or a `#[track_caller]` function is recorded where that is called.
    let holds_one = |(_, body): &(&str, Range<usize>)| checks.iter().any(|at| body.contains(at));
    let wrappers: Vec<_> = wrappers(code).filter(holds_one).collect();
    let is_wrapped = |at: &usize| wrappers.iter().any(|(_, body)| body.contains(at));
    let calls_one = |at: &usize| {
        wrappers.iter().any(|(name, _)| code.word(*at) == *name)
            && code.word(at.wrapping_sub(1)) != "fn"
            && ["(", "!"].contains(&code.word(at + 1))
    };
    let calls = (0..code.tokens.len()).filter(calls_one);
    let mut written: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for at in checks.iter().copied().chain(calls) {
        written.entry(code.tokens[at].line).or_default().push(at);
    }

    let error = |line: usize, cause: &str| place.error(cell.line + line, cause);
    // The compiler counts a tab or a wide character as several columns, so they are only counted.
    written.retain(|line, calls| ran.get(line).map_or(0, BTreeSet::len) < calls.len());
    let is_called = |at: &usize| {
        let mut around = wrappers.iter().filter(|(_, body)| body.contains(at));
        around.any(|(name, _)| code.find(&[name]).count() > 1)
    };
    let checks = written.iter().map(|(line, calls)| {
        if calls.iter().all(|at| is_wrapped(at) && is_called(at)) {
            let problem = error(*line, "this check is not seen to run").lint();
            return problem.hint("write it outside any macro or `#[track_caller]` function");
        }
        error(*line, "this check is written, but never runs").lint_unless(cell.claim.is_some())
    });
    let tests = code.find(&["#", "[", "test", "]"]);
    let tests = tests.filter(|_| !cell.fence.test_harness).map(|at| {
        let problem = error(code.tokens[at].line, "a `#[test]` in a cell never runs");
        let problem = problem.hint("add `test_harness` to the fence");
        problem.lint_unless(cell.claim.is_some())
    });
    checks.chain(tests).collect()
}

/// The token that starts each call of a check.
fn checks(code: &Code) -> Vec<usize> {
    let mut names = BTreeSet::from(CHECKS);
    for at in 0..code.tokens.len() {
        if CHECKS.contains(&code.word(at)) && code.word(at + 1) == "as" {
            names.insert(code.word(at + 2));
        }
    }
    let is_call = |&at: &usize| {
        let (name, before) = (code.word(at), code.word(at.wrapping_sub(1)));
        if !names.contains(name) || code.word(at + 1) != "(" || before == "." {
            return false;
        }
        let inside = code.tokens[at + 1..code.closing(at + 1)].iter();
        let commas = inside.filter(|it| it.text == "," && it.depth == code.tokens[at].depth + 1);
        let shadows: [&[&str]; 2] = [&["fn", name], &["let", name, "=", "|"]];
        let is_own = shadows.iter().any(|row| code.find(row).next().is_some());
        commas.count() >= 2 && !is_own
    };
    (0..code.tokens.len()).filter(is_call).collect()
}

/// The name and the body of each macro, and of each `#[track_caller]` function.
fn wrappers(code: &Code) -> impl Iterator<Item = (&str, Range<usize>)> {
    let next =
        |from: usize, word: &str| (from..code.tokens.len()).find(|at| code.word(*at) == word);
    (0..code.tokens.len()).filter_map(move |at| {
        let (name, open) = match code.word(at) {
            "macro_rules" => (at + 2, Some(at + 3).filter(|it| *it < code.tokens.len())?),
            "track_caller" => (next(at, "fn")? + 1, next(at, "{")?),
            _ => return None,
        };
        Some((code.word(name), open..code.closing(open)))
    })
}
