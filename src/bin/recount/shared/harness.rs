//! Runs one plain cell. This file is compiled into every program of cells, so it keeps to `std`.

use std::io::{self, Write};
use std::process::{ExitCode, Termination};

/// The environment variable that holds the id of the cell to run.
pub(crate) const CELL: &str = "RECOUNT_CELL";

/// The frame which tells a cell that came to its end from one that ended the process.
pub(crate) const DONE: &str = "\0recount:done 0\n";

pub(crate) fn chosen() -> Option<u64> {
    std::env::var(CELL).ok()?.parse().ok()
}

#[allow(dead_code, reason = "a command with no book in it has no cell to run")]
pub(crate) fn run<T: Termination>(cell: fn() -> T) -> ExitCode {
    let code = cell().report();
    // Both streams lead to one pipe, where another thread's text would split the frame.
    let (mut stdout, _stderr) = (io::stdout().lock(), io::stderr().lock());
    let _ = stdout.write_all(DONE.as_bytes());
    let _ = stdout.flush();
    code
}
