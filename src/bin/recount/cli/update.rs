//! `recount update`.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use serde_json::json;

use super::output::{Printout, cell_bar, counted, warn};
use crate::html::Pass;
use crate::problems::{Mend, Problems, Replacement};
use crate::project::{Project, cell_errors};
use crate::site::Root;
use crate::update::Update;

#[derive(clap::Args)]
pub(super) struct UpdateArgs {
    /// Change no number, but mark as `\unchecked` each part of a formula that cannot be checked
    #[arg(long)]
    unchecked: bool,
}

/// What was changed, which is to be printed whatever else happened, and the problems that remain.
pub(super) fn run(args: &UpdateArgs) -> (Option<Printout>, Result<Problems>) {
    let mend = match args.unchecked {
        true => Mend::Unchecked,
        false => Mend::Stale,
    };
    let mut update = Update::new(mend);
    let left = mend_all(&mut update);
    let has_news = left.is_ok() || !update.changes.is_empty();
    (has_news.then(|| report(&update.changes)), left)
}

/// Reads and mends the book until nothing changes. The last reading is a whole `verify`.
fn mend_all(update: &mut Update) -> Result<Problems> {
    loop {
        let project = Project::open()?;
        ensure!(
            matches!(project.root, Root::Here(_)),
            "there is no book.toml here or above: go to the book that you want to update"
        );
        let (checked, mut problems) = project.check(&cell_bar("Running the cells"))?;
        if cell_errors(&checked) > 0 {
            warn("a cell fails, and nothing is updated until all of them pass");
        } else if update.apply(&project.book.settings.root, &problems) {
            continue;
        }
        if let Some(site) = project.render(&checked, Pass::Trial, &mut problems)? {
            site.warnings.iter().for_each(warn);
        }
        problems.extend(update.refusals.drain(..));
        return Ok(problems);
    }
}

fn report(changes: &[Replacement]) -> Printout {
    let mut text = String::new();
    let mut entries = Vec::new();
    let mut files = BTreeSet::new();
    for change in changes {
        let file = &change.span.file.name;
        let line = change.span.line();
        let old = change.span.text();
        text += &format!(
            "{file}:{line}: {} → {}\n",
            on_one_line(old),
            on_one_line(&change.text)
        );
        entries.push(json!({ "file": file, "line": line, "old": old, "new": change.text }));
        files.insert(file);
    }
    text += &match changes.len() {
        0 => "Nothing was changed.".to_owned(),
        count => format!(
            "Made {} in {}.",
            counted(count, "change"),
            counted(files.len(), "file")
        ),
    };
    Printout {
        text,
        json: entries.into(),
    }
}

fn on_one_line(text: &str) -> String {
    match text {
        "" => "(empty)".into(),
        _ => text.replace('\n', " "),
    }
}
