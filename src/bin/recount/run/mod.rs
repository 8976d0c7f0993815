//! The second step. Cells go in, and for each an [`Outcome`] comes out: what it printed and
//! recorded, and how it ended.
//!
//! Cargo says how the crate's doctests are built. Plain cells are compiled in that way, many to a
//! program, and rustdoc itself builds any other cell, and any that fails to compile there. Each
//! cell then runs in a process of its own.

mod arguments;
mod build;
mod cache;
mod cargo;
mod child;
mod config;
mod diagnostics;
pub(crate) mod embedded;
mod frames;
mod group;
mod inputs;
mod inquiry;
mod library;
mod name;
mod outcome;
mod printed;
mod programs;
mod results;
mod rustdoc;
mod screen;
mod server;
mod toolchain;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use rayon::prelude::*;
use recount::notebook::record;
use regex::Regex;

pub(crate) use inquiry::Inquiry;
pub(crate) use outcome::{CHECKS, Ending, Outcome};

use self::build::Build;
use self::child::End;
use crate::source::{Book, Place};

/// Called after each cell, with the number of cells.
pub(crate) type Progress<'a> = &'a (dyn Fn(usize) + Sync);

#[derive(Clone, Copy)]
pub(crate) struct Runner<'a> {
    pub book: &'a Book,
    pub inquiry: &'a Inquiry,
    /// Whether the cells are those within this command.
    pub embedded: bool,
    /// Whether every check is to spoil its expected side.
    pub tamper: bool,
    pub progress: Progress<'a>,
}

impl Runner<'_> {
    /// Runs cells side by side. The outcomes keep their order.
    pub(crate) fn run<'a>(self, places: &[Place<'a>]) -> Result<Vec<Outcome<'a>>> {
        if !self.embedded && !places.is_empty() {
            return Build::open(self)?.run_all(places);
        }
        let cells = places.par_iter().with_max_len(1);
        let outcomes = cells.map(|place| self.run_embedded(*place));
        let done = |_: &Result<_>| (self.progress)(places.len());
        outcomes.inspect(done).collect()
    }

    fn run_embedded(self, place: Place<'_>) -> Result<Outcome<'_>> {
        let Some((command, layout)) = embedded::command(place.cell)? else {
            return Ok(Outcome::unrun(place, Ending::Untried));
        };
        let program = PathBuf::from(command.get_program());
        let (output, end) = self.start(place, command, &program)?;
        Ok(Outcome::read(place, &output, end, &layout))
    }

    /// Gives all that the cell wrote, and how it ended. The command may run `program` by a runner.
    fn start(
        self,
        place: Place<'_>,
        mut command: Command,
        program: &Path,
    ) -> Result<(Vec<u8>, End)> {
        let mode = if self.tamper { "tamper" } else { "check" };
        command.env(record::VARIABLE, mode);
        // So that a page does not depend on who builds it.
        command.envs([("RUST_BACKTRACE", "0"), ("RUST_TEST_THREADS", "1")]);
        name::give(&mut command, program);
        let ran = child::run(command, self.book.settings.timeout);
        let (output, end) = ran.with_context(|| format!("cannot run the cell at {place}"))?;
        Ok((name::restore(&output, program), end))
    }
}

/// Does the work of a cell, of rustdoc or of its runtool, if this process was started for that.
pub(crate) fn stand_in() -> Option<Result<ExitCode>> {
    if let Some(code) = embedded::run_if_asked() {
        return Some(Ok(code));
    }
    let done = match rustdoc::keep_if_asked() {
        Some(kept) => kept,
        None => cargo::answer_as_rustdoc()?.map(|line| println!("{line}")),
    };
    Some(done.map(|()| ExitCode::SUCCESS))
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}
