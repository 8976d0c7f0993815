//! Arguments and printing. The mathematics is the library's.

mod battle;
mod build;
mod errata;
mod hats;
mod hidden;
mod javelin;
mod maze;
mod output;
mod scaffold;
mod summary;
mod update;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::problems::Problems;
use output::{print, print_problems, report_problems};

/// A puzzle book in which no number has to be taken on trust.
///
/// With no command, checks and renders the book in this folder or above, or else the puzzles.
/// For live reload, run `mdbook serve`.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,

    /// Print JSON instead of text
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Check every claim and render the book
    Build(build::BuildArgs),
    /// Check the book or some of its claims, and write nothing
    Verify(verify::VerifyArgs),
    /// Rewrite each tied number that no longer agrees with its cell, and fill each empty tie
    Update(update::UpdateArgs),
    /// The errata as Markdown, ready to send to a source's author
    Errata(errata::ErrataArgs),
    /// Start a book of your own, with its crate
    New(scaffold::NewArgs),
    /// Add recount to the mdBook in this folder, or refresh its theme
    Init(scaffold::InitArgs),
    /// The chance that the living beat the Night King's dead
    Battle(battle::BattleArgs),
    /// The smallest living army that has a given chance
    Frontier(battle::FrontierArgs),
    /// How many of a line of prisoners guess their own hats
    Hats(hats::HatsArgs),
    /// Java-lin's chance in Robot Javelin, for any policies
    Javelin(Box<javelin::JavelinArgs>),
    /// The shortest route through a colour maze, for each colour
    Maze(maze::MazeArgs),
    #[command(flatten)]
    Hidden(hidden::HiddenCommand),
}

pub(crate) fn main() -> ExitCode {
    let done = crate::run::stand_in().unwrap_or_else(|| {
        let cli = Cli::parse();
        output::set_json(cli.json);
        run(cli.command).map(|()| ExitCode::SUCCESS)
    });
    let error = match done {
        Ok(code) => return code,
        Err(error) => error,
    };
    if let Some(problems) = error.downcast_ref() {
        print_problems(problems);
    }
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::from(if error.is::<Problems>() { 1 } else { 2 })
}

fn run(command: Option<CliCommand>) -> Result<()> {
    let report = match command.unwrap_or(CliCommand::Build(build::BuildArgs::default())) {
        CliCommand::Build(args) => build::run(&args)?,
        CliCommand::Verify(args) => {
            // The report is printed even if claims fail.
            let (report, problems) = verify::run(&args)?;
            print(&report)?;
            return report_problems(problems);
        }
        CliCommand::Update(args) => {
            let (report, problems) = update::run(&args);
            report.as_ref().map(print).transpose()?;
            return report_problems(problems?);
        }
        CliCommand::New(args) => scaffold::new(&args)?,
        CliCommand::Init(args) => scaffold::init(&args)?,
        CliCommand::Errata(args) => errata::run(&args)?,
        CliCommand::Battle(args) => battle::battle(&args)?,
        CliCommand::Frontier(args) => battle::frontier(&args)?,
        CliCommand::Hats(args) => hats::run(&args)?,
        CliCommand::Javelin(args) => javelin::run(&args)?,
        CliCommand::Maze(args) => maze::run(&args)?,
        CliCommand::Hidden(command) => hidden::run(&command)?,
    };
    print(&report)
}
