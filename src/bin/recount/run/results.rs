//! What came of cells in earlier builds of the same `mdbook serve`.
//!
//! A result stands while nothing has changed but other chapters. So it is kept only if the cell
//! was seen to open no chapter.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use super::cache::{Cache, stamp};
use super::cargo::Crate;
use super::diagnostics::Layout;
use super::server::Server;
use crate::markup::concat_map;
use crate::source::{Book, Chapter, Place};

const SPARE: usize = 1000;
const RESULT: &str = "out";

/// A cell with one of these words may read anything, anywhere.
const READING: [&str; 3] = ["fs", "File", "Command"];

pub(super) struct Results<'a> {
    cache: Cache,
    server: Server,
    /// For each chapter's file, a hash that changes whenever the chapter is saved. It also changes
    /// with the server, the crate, and any file of the book or the crate that is no chapter.
    fingerprints: HashMap<&'a str, String>,
}

/// How a cell passed.
#[derive(Serialize, Deserialize)]
pub(super) enum Success {
    Finished {
        output: Vec<u8>,
        layout: Layout,
        warnings: Vec<String>,
    },
    /// It must not compile, and does not.
    Rejected,
}

/// The place for one cell's result. It is taken before the cell runs.
pub(super) struct Slot<'a> {
    results: &'a Results<'a>,
    name: String,
    openings: u64,
}

impl<'a> Results<'a> {
    /// `None` unless the book is being served, on a system that lets us watch it.
    pub(super) fn open(book: &'a Book, krate: &Crate, store: &Path) -> Result<Option<Self>> {
        if !book.settings.is_serving() {
            return Ok(None);
        }
        let path = |chapter: &Chapter| book.settings.root.join(&chapter.file);
        let real = book.chapters.iter().map(|it| path(it).canonicalize());
        let real: HashSet<_> = real.flatten().collect();
        let others = other_files(book, &real, krate);

        let linked_to = real.iter().filter_map(|file| file.parent());
        let folders = book.chapters.iter().map(|it| &*it.folder).chain(linked_to);
        // Another preprocessor may have made up a chapter.
        let folders = folders.filter(|folder| folder.exists()).collect();
        let Some(server) = Server::watch(&folders) else {
            return Ok(None);
        };

        let variables = format!("{:?}", krate.variables);
        let common = Cache::hash(&[&server.identity, &krate.fingerprint(), &variables, &others]);
        let fingerprints = book.chapters.iter().map(|chapter| {
            let parts = [&common, &stamp(&path(chapter)), &chapter.text.markdown];
            (&*chapter.file, Cache::hash(&parts))
        });
        Ok(Some(Self {
            cache: Cache::open(store.join("results"), SPARE)?,
            server,
            fingerprints: fingerprints.collect(),
        }))
    }

    /// `None` for a cell that must always run. A program's name is the hash of all that made it.
    pub(super) fn slot(&self, place: Place<'_>, program: Option<&Path>) -> Option<Slot<'_>> {
        let cell = place.cell;
        if cell.code.mentions(&READING) || cell.code.includes_files() {
            return None;
        }
        let chapter = self.fingerprints.get(&*place.chapter.file)?;
        let position = format!("{} {program:?}", cell.span.start);
        Some(Slot {
            results: self,
            name: Cache::hash(&[chapter, &position]),
            openings: self.server.openings()?,
        })
    }
}

impl Slot<'_> {
    pub(super) fn get(&self) -> Option<Success> {
        let kept = fs::read(self.results.cache.path(&self.name, RESULT)).ok()?;
        postcard::from_bytes(&kept).ok()
    }

    /// If another process opened a chapter meanwhile, the cell only runs once more than it need.
    pub(super) fn keep(&self, success: &Success) -> Result<()> {
        if self.results.server.openings() != Some(self.openings) {
            return Ok(());
        }
        let content = postcard::to_stdvec(success)?;
        self.results.cache.write(&self.name, RESULT, &content)
    }
}

/// The size and time of each file that a cell is likely to read, but for the chapters.
fn other_files(book: &Book, chapters: &HashSet<PathBuf>, krate: &Crate) -> String {
    let settings = &book.settings;
    let real = |path: PathBuf| path.canonicalize().ok();
    let outputs = krate.outputs.iter().cloned().chain([settings.build_dir()]);
    let outputs = Vec::from_iter(outputs.filter_map(real));

    let watched = settings.config.build.extra_watch_dirs.iter();
    let watched = watched.map(|folder| settings.root.join(folder));
    let folders = [&settings.root, &settings.source(), &krate.folder].map(PathBuf::clone);
    let mut folders: Vec<_> = watched.chain(folders).filter_map(real).collect();
    folders.sort();
    folders.dedup_by(|inner, outer| inner.starts_with(outer));

    let counts = |entry: &DirEntry| {
        let target = entry.path_is_symlink().then(|| real(entry.path().into()));
        let path = target.flatten().unwrap_or_else(|| entry.path().into());
        entry.file_name() != ".git" && !chapters.contains(&path) && !outputs.contains(&path)
    };
    let walk = |folder| WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let entries = folders
        .iter()
        .flat_map(|folder| walk(folder).into_iter().filter_entry(counts));
    let files = entries.flatten().filter(|it| !it.file_type().is_dir());
    concat_map(files, |file| stamp(file.path()))
}
