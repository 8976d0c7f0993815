//! Whether a cell did what its fence and its claim say.

use recount::notebook::record::Relation;

use super::unrun;
use crate::problems::Problems;
use crate::run::{Ending, Outcome};
use crate::source::Mode;

/// What is wrong with the cells themselves, apart from all text.
pub(crate) fn cell_problems<'a>(outcomes: impl Iterator<Item = &'a Outcome<'a>>) -> Problems {
    let mut problems = Problems::default();
    for outcome in outcomes {
        judge(outcome, &mut problems);
    }
    problems
}

/// Reports what is wrong with a cell, and says whether it gave all that it has to give.
pub(super) fn judge(outcome: &Outcome<'_>, problems: &mut Problems) -> bool {
    let (place, cell) = (outcome.place, outcome.place.cell);
    let mut failed = outcome
        .checks()
        .filter_map(|it| Some((it.line as usize, it.failure()?)));
    let warnings = outcome.warnings.iter();
    problems
        .extend(warnings.map(|it| place.error(cell.line, it).lint_unless(cell.claim.is_some())));
    let mut fail = |line, cause: &str| problems.add(place.error(line, cause));
    match (cell.fence.mode, &outcome.ending) {
        (_, Ending::Refused(cause)) => fail(cell.line, cause),
        (_, Ending::Ignored | Ending::Untried) if cell.claim.is_some() => {
            fail(cell.line, "this claim did not run");
        }
        (_, Ending::Ignored | Ending::Untried) => return true,
        (Mode::CompileFail, Ending::Compiled) => fail(cell.line, "it compiles, and should not"),
        (Mode::CompileFail, _) | (Mode::ShouldPanic, Ending::Failed(..)) => return true,
        (_, Ending::Rejected(errors)) => problems.extend(errors.iter().cloned()),
        // Under rustdoc a failed check is a panic.
        (Mode::ShouldPanic, _) if failed.next().is_some() => return true,
        (Mode::ShouldPanic, _) => fail(cell.line, "it should panic, and did not"),
        (_, ending) => {
            failed.for_each(|(line, cause)| fail(line, &cause));
            if let Ending::Failed(line, cause) = ending {
                fail(*line, cause);
                return false;
            }
            if *ending == Ending::Left {
                let problem = place.error(cell.line, "it ends the process before its last line");
                problems.add(problem.lint_unless(cell.claim.is_some()));
                return cell.claim.is_none();
            }
            let fault = claim_fault(outcome);
            problems.extend(fault.map(|cause| place.error(cell.line, cause)));
            problems.extend(unrun::find(outcome));
            return true;
        }
    }
    false
}

fn claim_fault(outcome: &Outcome<'_>) -> Option<&'static str> {
    let cell = outcome.place.cell;
    let verdict = cell.claim.as_ref()?.verdict;
    let witnesses = outcome
        .checks()
        .filter(|it| it.relation == Relation::Differs);
    let (witnesses, all) = (witnesses.count(), outcome.checks().count());
    let asserts = cell.code.tokens.iter().any(|it| it.text.contains("assert"));
    let mut ties = cell.claim.as_ref()?.statement.tied_names();
    match all {
        0 if verdict != "erratum" && ties.any(|name| name != super::GIVEN) => None,
        0 if asserts => Some(
            "this claim made no check, for an assertion leaves no record: add recount as a \
             dependency, and call `recount::notebook::equal(\"label\", computed, expected)`, or \
             `rounds_to` for a float",
        ),
        0 => Some("this claim made no check: call one from `recount::notebook`, such as `equal`"),
        _ if verdict == "erratum" && (witnesses == 0 || witnesses == all) => Some(
            "an erratum needs `differs` against the printed form, and another check of the \
             corrected one",
        ),
        _ => None,
    }
}
