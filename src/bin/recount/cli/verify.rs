//! `recount verify`.

use anyhow::{Result, ensure};
use recount::notebook::record::Check;
use serde_json::json;

use super::output::{Printout, cell_bar, columns, for_stdout, warn};
use super::summary::{self, Blocks};
use crate::check::Checked;
use crate::html::Pass;
use crate::problems::{Problem, Problems};
use crate::project::Project;

#[derive(clap::Args)]
pub(super) struct VerifyArgs {
    /// A claim's id, or the start of several, such as `battle-` [default: the whole book]
    filter: Option<String>,
    /// Point at each part of a formula that nothing checks, in the place of the claims
    #[arg(long, conflicts_with = "filter")]
    unchecked: bool,
}

pub(super) fn run(args: &VerifyArgs) -> Result<(Printout, Problems)> {
    let project = Project::open()?;
    if args.unchecked {
        let (checked, problems) = whole_book(&project)?;
        return Ok((unchecked(&checked), problems));
    }
    let filter = args.filter.as_deref().unwrap_or_default();
    let mut ids: Vec<_> = project.book.claims().map(|(_, claim)| &*claim.id).collect();
    let exact = ids.contains(&filter);
    ids.retain(|id| {
        if exact {
            *id == filter
        } else {
            id.starts_with(filter)
        }
    });

    let (checked, problems) = if filter.is_empty() {
        whole_book(&project)?
    } else {
        ensure!(
            !ids.is_empty(),
            "no claim has an id that starts with `{filter}`"
        );
        project.check_claims(&ids, &cell_bar("Checking the claims"))?
    };
    let report = report(&checked, &ids, &problems, filter.is_empty());
    Ok((report, problems))
}

/// All that a build checks.
fn whole_book(project: &Project) -> Result<(Checked<'_>, Problems)> {
    let (checked, mut problems) = project.check(&cell_bar("Checking the book"))?;
    if let Some(site) = project.render(&checked, Pass::Trial, &mut problems)? {
        site.warnings.iter().for_each(warn);
    }
    Ok((checked, problems))
}

fn unchecked(checked: &Checked<'_>) -> Printout {
    let mut text = String::new();
    let mut entries = Vec::new();
    for part in &checked.unchecked {
        text += &format!("{}\n\n", part.problem.draw_unchecked());
        let problem = part.problem.json();
        entries.push(json!({
            "file": part.file,
            "line": part.line,
            "displayed": part.displayed,
            "latex": part.latex,
            "span": problem["span"],
            "reason": problem["cause"],
        }));
    }
    Printout {
        text: for_stdout(text) + &summary::formulas(checked),
        json: entries.into(),
    }
}

fn report(
    checked: &Checked<'_>,
    ids: &[&str],
    problems: &Problems,
    is_whole_book: bool,
) -> Printout {
    let (mut rows, mut entries, mut held, mut alone) = (Vec::new(), Vec::new(), 0, None);
    for outcome in checked.cells.iter().map(|cell| &cell.outcome) {
        let place = outcome.place;
        let Some(claim) = place
            .cell
            .claim
            .as_ref()
            .filter(|it| ids.contains(&&*it.id))
        else {
            continue;
        };
        let failures = problems.errors().filter(|it| it.concerns(&claim.id));
        let failures: Vec<_> = failures.collect();
        let (passed, statement) = (failures.is_empty(), claim.statement.untied());
        held += usize::from(passed);
        let status = if passed { "ok" } else { "FAILED" };
        rows.push(
            [status, claim.verdict, &claim.id, &place.to_string()]
                .map(String::from)
                .into(),
        );
        entries.push(json!({
            "id": claim.id,
            "verdict": claim.verdict,
            "passed": passed,
            "file": place.chapter.file,
            "line": place.cell.line,
            "statement": statement,
            "failures": Vec::from_iter(failures.iter().map(ToString::to_string)),
            "problems": Vec::from_iter(failures.into_iter().map(Problem::json)),
        }));
        if ids.len() == 1 && !is_whole_book {
            let checks: String = outcome.checks().map(line).collect();
            alone = Some(format!("{statement}\n\n{checks}"));
        }
    }
    let hold = summary::claims(held, ids.len()).map_or(String::new(), |it| it + ". ");
    let summary = match (alone, is_whole_book) {
        (Some(alone), _) => alone,
        (None, false) => hold,
        (None, true) if problems.errors().next().is_some() => {
            format!("{hold}{}", Blocks::count(checked))
        }
        (None, true) => {
            let sound = summary::sound(ids.len(), checked.tally.results);
            format!("{sound}{}", Blocks::count(checked))
        }
    };
    Printout {
        text: format!("{}\n{summary}", columns(&rows)).trim_start().into(),
        json: entries.into(),
    }
}

fn line(check: &Check) -> String {
    let status = if check.faults.is_empty() {
        ""
    } else {
        "FAILED "
    };
    let tag = if check.published { " (published)" } else { "" };
    let (label, relation) = (&check.label, check.relation.words());
    format!(
        "{status}{label}: {} {relation} {}{tag}\n",
        check.computed, check.expected
    )
}
