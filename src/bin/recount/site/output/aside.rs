//! Makes room in a book's own output folder, where no record says whose its files are.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The folder, beside `book.toml`, that takes them. We never delete anything in it.
const SET_ASIDE: &str = ".recount-old";

/// Moves all that is in `folder` to a new place in the book at `root`, and gives that place.
pub(super) fn set_aside(folder: &Path, root: &Path) -> Result<PathBuf> {
    let shelf = root.join(SET_ASIDE);
    let mut places = (1..u32::MAX).map(|number| shelf.join(number.to_string()));
    let place = places.find(|it| it.symlink_metadata().is_err());
    let place = place.unwrap_or_default();
    let move_all = || -> std::io::Result<()> {
        fs::create_dir_all(&shelf)?;
        // An old site may hold what its author has since withdrawn.
        fs::write(shelf.join(".gitignore"), "*\n")?;
        fs::create_dir(&place)?;
        for entry in Vec::from_iter(fs::read_dir(folder)?) {
            let entry = entry?;
            fs::rename(entry.path(), place.join(entry.file_name()))?;
        }
        Ok(())
    };
    let moved = move_all().inspect_err(|_| _ = fs::remove_dir(&place));
    moved.with_context(|| {
        format!(
            "{} holds files that recount has no record of, and they cannot be moved to {}: empty \
             it yourself",
            folder.display(),
            place.display()
        )
    })?;
    Ok(place)
}
