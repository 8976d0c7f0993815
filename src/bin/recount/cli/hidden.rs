//! Hidden commands, for mdBook and for CI.

use std::{io, mem};

use anyhow::{Result, ensure};

use super::output::{Printout, cell_bar, report_problems, report_site};
use crate::check::tamper;
use crate::html::Pass;
use crate::project::Project;
use crate::source::Place;

#[derive(clap::Subcommand)]
pub(super) enum HiddenCommand {
    /// Act as mdBook's preprocessor
    #[command(hide = true)]
    Preprocess {
        /// mdBook may ask `supports RENDERER`
        question: Vec<String>,
    },
    /// Test the comparer: spoil the expected side of every check, and see each one fail
    #[command(hide = true)]
    Tamper,
    /// List the cells as FILE:LINE
    #[command(hide = true)]
    Cells {
        /// Print instead a program that holds each cell as a reader would copy it
        #[arg(long)]
        program: bool,
    },
}

pub(super) fn run(command: &HiddenCommand) -> Result<Printout> {
    let text = match command {
        HiddenCommand::Preprocess { question } if question.is_empty() => preprocess()?,
        HiddenCommand::Preprocess { question } => {
            let is_html = question == &["supports", "html"];
            ensure!(is_html, "only the html renderer is supported");
            String::new()
        }
        HiddenCommand::Tamper => tamper()?,
        HiddenCommand::Cells { program: false } => Project::open()?
            .book
            .cells()
            .map(|it| format!("{it}\n"))
            .collect(),
        HiddenCommand::Cells { program: true } => program()?,
    };
    Ok(Printout {
        json: text.as_str().into(),
        text,
    })
}

fn preprocess() -> Result<String> {
    let project = Project::receive(io::stdin().lock())?;
    let (checked, mut problems) = project.check(&cell_bar("Running the cells"))?;
    let is_sound = problems.errors().next().is_none();
    // mdBook will give its own warnings, when it renders the book in earnest.
    let (trial, contents) = rayon::join(
        || project.render(&checked, Pass::Trial, &mut problems),
        || serde_json::to_string(&is_sound.then(|| project.write(&checked, Pass::Whole))),
    );
    report_site(trial?, problems)?.check_stock()?;
    // mdBook waits for this process to end, which frees a long book sooner than dropping it does.
    mem::forget(checked);
    Ok(contents?)
}

fn tamper() -> Result<String> {
    let project = Project::open()?;
    report_problems(project.check(&cell_bar("Running the cells"))?.1)?;
    let progress = cell_bar("Tampering");
    let mut runner = project.runner(&progress);
    runner.tamper = true;
    let outcomes = runner.run(&project.book.cells().collect::<Vec<_>>())?;
    let (checks, comparisons) = tamper::all_fail(&outcomes)?;
    Ok(format!(
        "All {checks} checks ({comparisons} comparisons) fail when their expected side is spoilt."
    ))
}

fn program() -> Result<String> {
    let project = Project::open()?;
    let cells = project.book.cells().filter(|it| it.cell.fence.mode.runs());
    let block = |place: Place<'_>| {
        let program = place.cell.program();
        format!("// {place}\n{{\n{program}assert_eq!(main().report(), ExitCode::SUCCESS);\n}}\n")
    };
    let blocks: String = cells.map(block).collect();
    Ok(format!(
        "use std::process::{{ExitCode, Termination}};\nfn main() {{\n{blocks}}}"
    ))
}
