//! `recount errata`.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::output::{Printout, cell_bar, report_problems};
use crate::project::Project;
use crate::source::{Book, Claim, Place};

#[derive(clap::Args)]
pub(super) struct ErrataArgs {
    /// The first word of its claims' ids, such as `javelin` [default: every puzzle]
    puzzle: Option<String>,
}

pub(super) fn run(args: &ErrataArgs) -> Result<Printout> {
    let project = Project::open()?;
    let (book, mut puzzles) = (&project.book, project.book.puzzles());
    if let Some(wanted) = &args.puzzle {
        let known = Vec::from_iter(puzzles.iter().map(|it| it.0)).join(", ");
        puzzles.retain(|(id, _)| id == wanted);
        ensure!(
            !puzzles.is_empty(),
            "there is no puzzle `{wanted}`: the book has {known}"
        );
    }

    let (mut text, mut entries, mut ids) = (String::new(), Vec::new(), Vec::new());
    for (puzzle, title) in puzzles {
        let errata = book
            .claims()
            .filter(|(_, it)| it.verdict == "erratum" && it.puzzle() == puzzle);
        for (index, (place, claim)) in errata.enumerate() {
            if index == 0 {
                text += &format!("# Errata: {title}\n\n");
            }
            let (markdown, json) = entry(book, place, claim);
            text += &markdown;
            entries.push(json);
            ids.push(&*claim.id);
        }
    }
    // Nobody should be sent a correction that does not hold.
    report_problems(
        project
            .check_claims(&ids, &cell_bar("Checking the errata"))?
            .1,
    )?;
    Ok(Printout {
        text: if ids.is_empty() {
            "There are no errata.".into()
        } else {
            text
        },
        json: entries.into(),
    })
}

fn entry(book: &Book, place: Place<'_>, claim: &Claim) -> (String, Value) {
    let mut fields: Vec<_> = claim
        .fields
        .iter()
        .map(|(name, text)| (*name, text.untied()))
        .collect();
    if let Some((address, title)) = book.source(place.chapter)
        && fields.iter().all(|(name, _)| *name != "Source")
    {
        fields.push(("Source", format!("[{title}]({address})")));
    }
    fields.extend(claim.follows.clone().map(|id| ("Follows", id)));

    let statement = claim.statement.untied();
    let mut markdown = format!("## {}\n\n{statement}\n\n", claim.id);
    let mut json = json!({
        "id": claim.id,
        "puzzle": claim.puzzle(),
        "file": place.chapter.file,
        "line": place.cell.line,
        "statement": statement,
    });
    for (name, text) in fields {
        markdown += &format!("- **{name}:** {text}\n");
        json[name.to_lowercase()] = text.into();
    }
    (markdown + "\n", json)
}
