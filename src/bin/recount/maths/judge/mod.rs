//! Statements and cells go in, and a verdict comes out for each relation and each tie. The rules are
//! those of `book/appendix/ties.md`.
//!
//! | Job | Modules |
//! |---|---|
//! | What goes in, and what comes out | `context`, `verdict`, `cause`, `report` |
//! | What each side is | `statement`, `sides` |
//! | Equal sides answer to the cell | `runs`, `cell` |
//! | Any other relation is tested between its neighbours | `signs`, `neighbours`, `relation` |
//! | A relation that is tied whole | `whole` |
//! | The inputs at which to test, and their conditions | `trial`, `conditions` |
//! | Two values | `compare`, `comparison` |
//! | Numbers that still need a tie | `untied` |
//! | A number among words, and a stale one written anew | `quote`, `restate` |

mod cause;
mod cell;
mod compare;
mod comparison;
mod conditions;
mod context;
mod neighbours;
mod quote;
mod relation;
mod report;
mod restate;
mod runs;
mod sides;
mod signs;
mod statement;
mod trial;
mod untied;
mod verdict;
mod whole;

pub(crate) use comparison::{Accuracy, Comparison, Sample};
pub(crate) use context::{Backing, Context};
pub(crate) use quote::quote;
pub(crate) use report::{Coverage, Marks, Report};
pub(crate) use restate::{Script, restate};
pub(crate) use verdict::{Refusal, Remedy};

use self::cause::Exemption;
use self::statement::Judge;
use self::verdict::{Finding, Verdict};
use super::latex::{Formula, Kind};
use super::value::Calculator;

pub(crate) fn judge(formula: &Formula, context: &Context<'_>) -> Report {
    let mut report = Report::default();
    let mut calculator = Calculator::new();
    // Arithmetic that nobody asked for must not use up the allowance of the ties.
    let mut spare = Calculator::new();
    let has_cell = |statement: &_| !context.cells(formula, statement).is_empty();
    let statements = formula.statements.iter().enumerate();
    let (tied, untied): (Vec<_>, Vec<_>) = statements.partition(|(_, it)| has_cell(it));

    let groups = conditions::groups(formula, context, &untied);
    let mut conditions = Vec::new();
    for &(index, statement) in &tied {
        let mut judge = Judge::new(formula, context, statement, &mut calculator);
        let candidates = conditions::of((index, statement), &groups, &tied);
        conditions.extend(judge.take_conditions(candidates));
        judge.finish(&mut report);
    }
    for (index, statement) in untied {
        if conditions.contains(&index) {
            report.add(statement.tokens(), Finding::Supposed);
        } else {
            Judge::new(formula, context, statement, &mut spare).finish(&mut report);
        }
    }
    report.verdicts.extend(implications(formula, context));
    whole::demand_refutations(formula, context, &mut report);
    report.untied.extend(untied::in_words(formula));
    report
}

/// The statements on either side of an implication are checked, but not that one follows.
fn implications(formula: &Formula, context: &Context<'_>) -> Vec<Verdict> {
    let units = formula.units(0..formula.tokens.len());
    let starts = units.iter().map(|unit| unit.start);
    let arrows = starts.filter(|at| formula.tokens[*at].kind == Kind::Implication);
    let verdict = |at: usize| Verdict {
        tokens: vec![at],
        finding: if context.is_given(formula.tie_at(at)) {
            Finding::Supposed
        } else {
            Finding::Unchecked(formula.source(&[at]), Exemption::Implication)
        },
    };
    arrows.map(verdict).collect()
}
