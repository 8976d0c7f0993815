//! Builds and runs the cells of a book on disk, each in the quickest way that is sure to be right.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::Runner;
use super::cargo::Crate;
use super::child::End;
use super::diagnostics::Layout;
use super::outcome::{Ending, Outcome};
use super::programs::{self, Member, Membership, Programs};
use super::results::{Results, Success};
use super::rustdoc::{Built, Doctest};
use crate::problems::Problem;
use crate::shared::harness;
use crate::source::{Book, Mode, Place};

/// What the cells of one build share.
pub(super) struct Build<'a> {
    runner: Runner<'a>,
    krate: &'a Crate,
    programs: Programs<'a>,
    results: Option<Results<'a>>,
}

/// What came of a cell and, if it passed, what to keep of that.
struct Attempt<'a> {
    outcome: Outcome<'a>,
    success: Option<Success>,
}

impl<'a> Build<'a> {
    pub(super) fn open(runner: Runner<'a>) -> Result<Self> {
        let krate = runner.inquiry.answer(&runner.book.settings)?;
        let store = store(runner.book, krate)?;
        let results = match runner.tamper {
            true => None,
            false => Results::open(runner.book, krate, &store)?,
        };
        Ok(Self {
            runner,
            krate,
            programs: Programs::open(krate, &store)?,
            results,
        })
    }

    /// The cells that wait for no program run while the others are being compiled.
    pub(super) fn run_all<'b>(&self, places: &[Place<'b>]) -> Result<Vec<Outcome<'b>>> {
        let mut ready = Vec::new();
        let mut waiting = Vec::new();
        for (at, membership) in self.programs.find(places).into_iter().enumerate() {
            match membership {
                Some(membership) => ready.push((at, membership)),
                None => waiting.push(at),
            }
        }

        let run = |(at, membership): (usize, Membership)| {
            let outcome = self.run(places[at], membership)?;
            (self.runner.progress)(places.len());
            Ok((at, outcome))
        };
        let run_each = |cells: Vec<_>| -> Result<Vec<_>> {
            cells.into_par_iter().with_max_len(1).map(run).collect()
        };
        let build_and_run = |batch: &[usize]| {
            let cells = Vec::from_iter(batch.iter().map(|at| places[*at]));
            let memberships = self.programs.build(&cells)?;
            run_each(batch.iter().copied().zip(memberships).collect())
        };
        let batches = waiting.par_chunks(programs::batch_size(waiting.len()));
        let batches = batches.with_max_len(1).map(build_and_run);
        let (fresh, kept) = rayon::join(|| batches.collect::<Result<Vec<_>>>(), || run_each(ready));

        let mut outcomes = Vec::from_iter(fresh?.into_iter().flatten().chain(kept?));
        outcomes.sort_by_key(|(at, _)| *at);
        Ok(outcomes.into_iter().map(|(_, outcome)| outcome).collect())
    }

    fn run<'b>(&self, place: Place<'b>, membership: Membership) -> Result<Outcome<'b>> {
        let program = match &membership {
            Membership::In(member) => Some(&*member.program),
            Membership::Out(_) => None,
        };
        let slot = self.results.as_ref().and_then(|it| it.slot(place, program));
        if let Some(success) = slot.as_ref().and_then(|slot| slot.get()) {
            return Ok(recall(place, success));
        }
        let attempt = match membership {
            Membership::In(member) => self.run_member(place, member)?,
            Membership::Out(errors) => self.run_doctest(place, errors)?,
        };
        if let (Some(slot), Some(success)) = (slot, attempt.success) {
            slot.keep(&success)?;
        }
        Ok(attempt.outcome)
    }

    fn run_member<'b>(&self, place: Place<'b>, member: Member) -> Result<Attempt<'b>> {
        if !place.cell.fence.mode.runs() {
            return Ok(Attempt::unrun(place, Ending::Compiled));
        }
        let mut command = self.command(&member.program);
        command.env(harness::CELL, member.id.to_string());
        let (output, end) = self.runner.start(place, command, &member.program)?;
        let outcome = Outcome::read(place, &output, end, &member.layout);
        Ok(Attempt::ran(outcome, output, member.layout))
    }

    fn run_doctest<'b>(&self, place: Place<'b>, errors: Vec<Problem>) -> Result<Attempt<'b>> {
        let file = self.runner.book.settings.root.join(&place.chapter.file);
        let doctest = Doctest::new(self.krate, place, &file, self.programs.scratch()?);
        let (program, warnings) = match doctest.build(errors)? {
            Built::Program(program, warnings) => (program, warnings),
            Built::Unrun(ending) => return Ok(Attempt::unrun(place, ending)),
        };
        let (output, end) = self.runner.start(place, self.command(&program), &program)?;
        let layout = doctest.layout(&output)?;
        let mut outcome = Outcome::read(place, &output, end, &layout);
        if outcome.ending == Ending::Left && doctest.may_have_finished(&outcome) {
            outcome.ending = Ending::Finished;
        }
        outcome.warnings = warnings;
        Ok(Attempt::ran(outcome, output, layout))
    }

    /// Runs a program as rustdoc would, through any runner that cargo is configured with.
    fn command(&self, program: &Path) -> Command {
        let given = &self.krate.arguments;
        let mut words = given.runner.iter().map(Path::new).chain([program]);
        let mut command = self.krate.command(words.next().unwrap_or(program));
        command.current_dir(given.run_in.as_ref().unwrap_or(&self.krate.folder));
        command.args(words);
        command
    }
}

impl<'a> Attempt<'a> {
    fn unrun(place: Place<'a>, ending: Ending) -> Self {
        let is_rejected = matches!(ending, Ending::Rejected(_));
        let passed = is_rejected && place.cell.fence.mode == Mode::CompileFail;
        Self {
            outcome: Outcome::unrun(place, ending),
            success: passed.then_some(Success::Rejected),
        }
    }

    fn ran(outcome: Outcome<'a>, output: Vec<u8>, layout: Layout) -> Self {
        let success = (outcome.ending == Ending::Finished).then(|| Success::Finished {
            output,
            layout,
            warnings: outcome.warnings.clone(),
        });
        Self { outcome, success }
    }
}

/// The outcome that an earlier build had.
fn recall(place: Place<'_>, success: Success) -> Outcome<'_> {
    match success {
        Success::Rejected => Outcome::unrun(place, Ending::Rejected(Vec::new())),
        Success::Finished {
            output,
            layout,
            warnings,
        } => Outcome {
            ending: Ending::Finished,
            warnings,
            ..Outcome::read(place, &output, End::Exited(ExitStatus::default()), &layout)
        },
    }
}

/// Where programs are kept: with cargo's, unless mdBook would publish them from there.
fn store(book: &Book, krate: &Crate) -> Result<PathBuf> {
    let source = book.settings.source().canonicalize()?;
    let is_apart = |folder: &&PathBuf| {
        let mut existing = folder.ancestors().filter_map(|it| it.canonicalize().ok());
        existing.next().is_some_and(|it| !it.starts_with(&source))
    };
    let folder = krate.outputs.first().filter(is_apart).cloned();
    let folder = folder.or_else(dirs::cache_dir);
    let folder = folder.context("this user has no folder for caches")?;
    Ok(folder.join("recount"))
}
