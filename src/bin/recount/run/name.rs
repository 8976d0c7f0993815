//! Keeps the path of a cell's program off the page, where it would name the builder's folders.

use std::path::Path;
use std::process::Command;

use super::frames::{self, Segment};

/// What rustdoc calls a doctest's program.
const NEUTRAL: &str = "rust_out";

/// Has the program find the neutral name as its first argument, where the system allows.
pub(super) fn give(command: &mut Command, program: &Path) {
    // A runner may need its own name.
    if command.get_program() == program {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::arg0(command, NEUTRAL);
    }
}

/// Puts the neutral name wherever the cell has printed the path, as a runner or `current_exe` may.
pub(super) fn restore(output: &[u8], program: &Path) -> Vec<u8> {
    let real = program.canonicalize().unwrap_or_else(|_| program.into());
    let mut spellings = Vec::new();
    for path in [&real, program] {
        spellings.push(path.display().to_string());
        spellings.push(format!("{path:?}").trim_matches('"').to_owned());
    }
    // One may end with another.
    spellings.sort_by_key(|spelling| std::cmp::Reverse(spelling.len()));

    let mut restored = Vec::with_capacity(output.len());
    for segment in frames::split(output) {
        match segment {
            Segment::Frame(bytes, _) => restored.extend(bytes),
            Segment::Printed(bytes) => {
                let mut text = String::from_utf8_lossy(bytes).into_owned();
                for spelling in &spellings {
                    text = text.replace(spelling, NEUTRAL);
                }
                restored.extend(text.bytes());
            }
        }
    }
    restored
}
