//! Our own book, which a release build carries within it, so that it needs no compiler.

use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::Result;

use super::diagnostics::Layout;
use crate::shared::harness;
use crate::source::Cell;
use crate::staging::Staging;

/// The hidden command by which this program runs one of those cells.
const COMMAND: &str = "cell";

/// `FILES`, each a path and its bytes, and `CELLS`, each some code, the line before it in `FILE`,
/// and a function that runs it.
#[allow(warnings, clippy::all, reason = "rustdoc holds cells to no lints")]
mod built {
    include!(concat!(env!("OUT_DIR"), "/embedded.rs"));
}

/// A temporary folder that holds the book's files, if this command has them.
pub(crate) fn extract() -> Result<Option<Staging>> {
    if built::FILES.is_empty() {
        return Ok(None);
    }
    let root = Staging::new()?;
    for (file, bytes) in built::FILES {
        let path = root.path().join(file);
        fs::create_dir_all(path.parent().unwrap_or(root.path()))?;
        fs::write(path, bytes)?;
    }
    Ok(Some(root))
}

/// The command that runs a cell, if this one holds it.
pub(super) fn command(cell: &Cell) -> Result<Option<(Command, Layout)>> {
    let Some(number) = built::CELLS.iter().position(|it| it.0 == cell.code.text) else {
        return Ok(None);
    };
    let mut command = Command::new(env::current_exe()?);
    command.arg(COMMAND).env(harness::CELL, number.to_string());
    let layout = Layout::new(built::FILE, built::CELLS[number].1);
    Ok(Some((command, layout)))
}

/// Runs the cell that this process was started for, if it was.
pub(super) fn run_if_asked() -> Option<ExitCode> {
    env::args_os().nth(1).filter(|word| word == COMMAND)?;
    let (_, _, run) = built::CELLS.get(usize::try_from(harness::chosen()?).ok()?)?;
    Some(run())
}
