//! Reads a chapter, or a file that one includes.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use crate::shared::saved::normalise;

/// The most bytes in a chapter, and in all that it includes.
pub(super) const LARGEST: usize = 8 << 20;

pub(super) fn too_large() -> String {
    let size = LARGEST >> 20;
    format!("a chapter may hold {size} MiB, and include as much again")
}

/// Refuses a file that would take too long to read.
pub(super) fn check(path: &Path) -> Result<()> {
    // A pipe or a device would never end.
    let about = fs::metadata(path)?;
    ensure!(about.is_file(), "it is not a plain file");
    ensure!(about.len() <= LARGEST as u64, too_large());
    Ok(())
}

/// What a saved file is read as: with no byte-order mark, and with `\n` for any line's end.
pub(crate) fn plain(saved: &str) -> String {
    normalise(saved).replace('\r', "\n")
}

pub(super) fn read(path: &Path) -> Result<String> {
    check(path)?;
    let text = String::from_utf8(fs::read(path)?);
    let text = text.map_err(|_| anyhow!("it is not UTF-8: save it as UTF-8"))?;
    Ok(normalise(&text))
}
