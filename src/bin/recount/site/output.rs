//! The output folder: a finished site is copied into it, and nothing of the user's is lost.

mod aside;
mod plan;
mod record;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io;
use std::path::{self, Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use plan::Plan;
use record::{RECORD, Record, unwritable};

use crate::settings::Settings;

/// A folder that is to hold a site.
pub(crate) struct Output {
    /// Its real path.
    folder: PathBuf,
    /// The book's folder, if this is its own `build-dir`, which mdBook too may have written to.
    owner: Option<PathBuf>,
}

impl Output {
    /// Refuses, before any cell is run, a folder that cannot take the book.
    pub(crate) fn new(folder: &Path, settings: &Settings) -> Result<Self> {
        let real = resolve(folder).with_context(|| unwritable(folder))?;
        let is_own = real == resolve(&settings.build_dir())?;
        let source = resolve(&settings.source())?;
        // Where the chapters are in the book's own folder, everything else is among them.
        let is_among = real.starts_with(&source) && !resolve(&settings.root)?.starts_with(&source);
        ensure!(
            is_own || !is_among,
            "cannot write the book to {}: the chapters are in {}, so choose a folder outside that",
            folder.display(),
            source.display()
        );
        let owner = is_own.then(|| settings.root.clone());
        let output = Self {
            folder: real,
            owner,
        };
        output.must_make_room(&[])?;
        Ok(output)
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether this is the book's own `build-dir`.
    pub(super) fn is_build_dir(&self) -> bool {
        self.owner.is_some()
    }

    /// Brings the folder up to date with the finished site in `staged`, and gives the place of any
    /// files that it moved aside. If a file of the user's is in the way, it changes nothing.
    pub(crate) fn publish(&self, staged: &Path) -> Result<Option<PathBuf>> {
        let folder = &self.folder;
        fs::create_dir_all(folder).with_context(|| unwritable(folder))?;
        // Two builds take turns, on systems that can lock a folder.
        let _turn = File::open(folder).inspect(|handle| _ = handle.lock());

        // With several outputs, stock mdBook empties the folder of each, and so leaves our record
        // beside them. It takes this note with it.
        let outputs = outputs(staged)?;
        let notes = Vec::from_iter(outputs.iter().map(|it| it.join(RECORD)));
        for note in &notes {
            fs::write(staged.join(note), "See the folder above.\n")?;
        }
        let root = self.must_make_room(&notes)?;
        let moved = root.map(|it| aside::set_aside(folder, it)).transpose()?;
        Plan::new(staged, folder)?.carry_out(folder)?;
        Ok(moved)
    }

    /// If the folder holds files and no record of them, this gives its owner, or else fails.
    fn must_make_room(&self, notes: &[PathBuf]) -> Result<Option<&Path>> {
        let folder = &self.folder;
        let stranger = match Record::read(folder) {
            Some(record) => {
                let recorded = record.paths().filter(|it| it.ends_with(RECORD));
                let notes = notes.iter().map(PathBuf::as_path).chain(recorded);
                let lost = notes.map(|it| folder.join(it)).filter(|it| !it.exists());
                lost.filter_map(|note| first_entry(note.parent()?).ok()?)
                    .min()
            }
            None => first_entry(folder).with_context(|| unwritable(folder))?,
        };
        match (stranger, &self.owner) {
            (None, _) => Ok(None),
            (Some(_), Some(root)) => Ok(Some(root)),
            (Some(stranger), None) => bail!(
                "{} is not part of an earlier build by recount, so {} is left as it is: choose an \
                 empty or new folder with --out",
                stranger.display(),
                folder.display()
            ),
        }
    }
}

/// What keeps a folder from counting as empty. A host's or a file manager's files do not.
fn first_entry(folder: &Path) -> io::Result<Option<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        entries => entries?,
    };
    let is_clutter =
        |name: &str| name.starts_with('.') || ["CNAME", "Thumbs.db", "desktop.ini"].contains(&name);
    let entries = entries.flatten();
    let entries = entries.filter(|it| !is_clutter(&it.file_name().to_string_lossy()));
    Ok(entries.map(|it| it.path()).min())
}

/// Like `canonicalize`, for a path that need not exist yet.
pub(super) fn resolve(folder: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path::absolute(folder)?.components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            part => real.push(part),
        }
        if real.is_symlink() {
            real = real.canonicalize()?;
        }
    }
    Ok(real)
}

/// The folder of each output, if the book has several.
fn outputs(staged: &Path) -> io::Result<Vec<PathBuf>> {
    let mut outputs = Vec::new();
    for entry in fs::read_dir(staged)? {
        let entry = entry?;
        if !entry.file_type()?.is_dir() {
            return Ok(Vec::new());
        }
        outputs.push(entry.file_name().into());
    }
    Ok(outputs)
}
