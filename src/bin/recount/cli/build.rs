//! `recount build`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::output::{Printout, cell_bar, report_site, warn};
use super::summary::{self, Blocks};
use crate::html::Pass;
use crate::project::Project;
use crate::site::Output;

#[derive(clap::Args, Default)]
pub(super) struct BuildArgs {
    /// Where to put the book: a new or empty folder, or an earlier build [default: the `build-dir`
    /// of book.toml, which for the puzzles is target/book]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Open the book in a browser
    #[arg(long)]
    open: bool,
}

pub(super) fn run(args: &BuildArgs) -> Result<Printout> {
    let project = Project::open()?;
    let (book, settings) = (&project.book, &project.book.settings);
    let out = args.out.clone().unwrap_or(project.root.output(settings));
    let out = Output::new(&out, settings)?;

    let (checked, mut problems) = project.check(&cell_bar("Running the cells"))?;
    let site = project.render(&checked, Pass::Whole, &mut problems)?;
    let site = report_site(site, problems)?;
    site.warnings.iter().for_each(warn);
    let (index, notes) = site.publish(&out)?;

    if args.open
        && let Err(error) = open::that_detached(&index)
    {
        warn(format!("cannot open a browser: {error}"));
    }
    let (claims, ties) = (book.claims().count(), checked.tally.results);
    let summary = summary::sound(claims, ties);
    let (index, blocks) = (index.display().to_string(), Blocks::count(&checked));
    Ok(Printout {
        text: format!("{notes}The book is at {index}\n{summary}{blocks}"),
        json: json!({
            "claims": claims,
            "ties": ties,
            "ran": blocks.ran,
            "unrun": blocks.unrun,
            "index": index,
        }),
    })
}
