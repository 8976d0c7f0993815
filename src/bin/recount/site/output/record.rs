//! The record of the files that we wrote into an output folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use sha2::{Digest, Sha256};

use crate::markup::hex;
pub(super) use crate::settings::RECORD;

/// Each file is written under this name and then renamed, so that none is ever half written.
pub(super) const PARTIAL: &str = ".recount-partial";

const HEADING: &str = "# recount wrote these files, and replaces or removes only these.";

/// With these escaped, any name fits on a line.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%');

/// The hashes that a file of ours may have: one or, in the midst of a publication, two.
#[derive(Clone, Default)]
pub(super) struct Record(BTreeMap<PathBuf, BTreeSet<String>>);

impl Record {
    /// The folder's record, less any line that is damaged or leads out of the folder.
    pub(super) fn read(folder: &Path) -> Option<Self> {
        let text = fs::read_to_string(folder.join(RECORD)).ok()?;
        let mut record = Self::default();
        for line in text.strip_prefix(HEADING)?.lines() {
            if let Some((hash, name)) = line.split_once("  ") {
                let file = PathBuf::from(&*percent_decode_str(name).decode_utf8_lossy());
                if file
                    .components()
                    .all(|it| matches!(it, Component::Normal(_)))
                {
                    record.add(&file, hash);
                }
            }
        }
        Some(record)
    }

    pub(super) fn write(&self, folder: &Path) -> Result<()> {
        let mut text = format!("{HEADING}\n");
        for (file, hashes) in &self.0 {
            let parts: Vec<_> = file.iter().map(|part| part.to_string_lossy()).collect();
            let name = parts.join("/");
            for hash in hashes {
                writeln!(text, "{hash}  {}", utf8_percent_encode(&name, ESCAPED))?;
            }
        }
        let path = folder.join(RECORD);
        if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            return Ok(());
        }
        put(text.as_bytes(), &path, folder)
    }

    pub(super) fn add(&mut self, file: &Path, hash: &str) {
        self.0.entry(file.into()).or_default().insert(hash.into());
    }

    pub(super) fn holds(&self, file: &Path, hash: &str) -> bool {
        self.0.get(file).is_some_and(|hashes| hashes.contains(hash))
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }
}

/// The SHA-256 of a file, in hexadecimal.
pub(super) fn hash(file: &Path) -> Result<String> {
    let unreadable = || format!("cannot read {}", file.display());
    let mut reader = BufReader::new(File::open(file).with_context(unreadable)?);
    let mut hasher = Sha256::new();
    while let chunk @ [_, ..] = reader.fill_buf().with_context(unreadable)? {
        hasher.update(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(hex(&hasher.finalize()))
}

/// Writes the file `to`, somewhere in `folder`, wholly or not at all.
pub(super) fn put(mut content: impl Read, to: &Path, folder: &Path) -> Result<()> {
    let partial = folder.join(PARTIAL);
    let _ = fs::remove_file(&partial);
    let written = File::create_new(&partial)
        .and_then(|mut file| io::copy(&mut content, &mut file))
        .and_then(|_| fs::create_dir_all(to.parent().unwrap_or(folder)))
        .and_then(|()| fs::rename(&partial, to));
    written
        .inspect_err(|_| _ = fs::remove_file(&partial))
        .with_context(|| unwritable(to))
}

pub(super) fn unwritable(path: &Path) -> String {
    format!("cannot write the book to {}", path.display())
}
