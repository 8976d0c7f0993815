//! Applies the replacements that a book's problems have. This is all that ever writes to a chapter.

mod rewrite;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use self::rewrite::rewrite;
use crate::problems::{Mend, Problem, Problems, Replacement};

/// Mending one part may bring the next to light, but no formula has this many.
const MOST_ROUNDS: usize = 50;

/// The work of one command, which reads the book again after each round of changes.
pub(crate) struct Update {
    mend: Mend,
    rounds: usize,
    /// What has been changed, in order.
    pub changes: Vec<Replacement>,
    /// Why some files were left alone.
    pub refusals: Vec<Problem>,
    /// Those files, which no later round touches.
    refused: BTreeSet<PathBuf>,
    /// Where the last round's texts now stand: the file, the start and the end.
    written: BTreeSet<(PathBuf, usize, usize)>,
}

impl Update {
    pub(crate) fn new(mend: Mend) -> Self {
        Self {
            mend,
            rounds: 0,
            changes: Vec::new(),
            refusals: Vec::new(),
            refused: BTreeSet::new(),
            written: BTreeSet::new(),
        }
    }

    /// Makes a round of changes to the book in `root`, and says whether it made any.
    pub(crate) fn apply(&mut self, root: &Path, problems: &Problems) -> bool {
        self.rounds += 1;
        let last_written = std::mem::take(&mut self.written);
        let before = self.changes.len();
        for (path, replacements) in by_file(root, problems.replacements(self.mend)) {
            if self.refused.contains(&path) {
                continue;
            }
            let is_ours = |it: &&&Replacement| {
                let Range { start, end } = it.span.bytes;
                self.mend == Mend::Stale && last_written.contains(&(path.clone(), start, end))
            };
            let first = replacements[0];
            let refusal = if let Some(again) = replacements.iter().find(is_ours) {
                let cause = "this number is stale again, as soon as it is written";
                let hint = "have its cell give the same value each time, as with a fixed seed";
                Problem::at(again.span.clone(), cause).hint(hint)
            } else if self.rounds > MOST_ROUNDS {
                let cause = format!("this is still not mended after {MOST_ROUNDS} rounds");
                Problem::at(first.span.clone(), cause)
            } else if let Err(error) = rewrite(&path, &replacements) {
                let name = &first.span.file.name;
                Problem::new(name, 1, format!("{name} is left alone: {error:#}"))
            } else {
                self.record(&path, &replacements);
                continue;
            };
            self.refusals.push(refusal);
            self.refused.insert(path);
        }
        self.changes.len() > before
    }

    fn record(&mut self, path: &Path, replacements: &[&Replacement]) {
        let (mut added, mut removed) = (0, 0);
        for &replacement in replacements {
            let start = replacement.span.bytes.start + added - removed;
            let end = start + replacement.text.len();
            self.written.insert((path.to_owned(), start, end));
            added += replacement.text.len();
            removed += replacement.span.bytes.len();
            self.changes.push(replacement.clone());
        }
    }
}

/// The replacements in each file, by the path that its links lead to. They are in order, and of
/// two that touch, the second waits for the next round. A file that is included twice has each twice.
fn by_file<'a>(
    root: &Path,
    replacements: impl Iterator<Item = &'a Replacement>,
) -> BTreeMap<PathBuf, Vec<&'a Replacement>> {
    let mut by_name = BTreeMap::<&str, Vec<_>>::new();
    for replacement in replacements.filter(|it| it.span.text() != it.text) {
        let name = &replacement.span.file.name;
        by_name.entry(name).or_default().push(replacement);
    }
    let mut files = BTreeMap::<PathBuf, Vec<&Replacement>>::new();
    for (name, replacements) in by_name {
        let path = root.join(name);
        let path = path.canonicalize().unwrap_or(path);
        files.entry(path).or_default().extend(replacements);
    }
    for replacements in files.values_mut() {
        replacements.sort_by_key(|it| it.span.bytes.start);
        replacements.dedup_by(|next, kept| next.span.bytes.start <= kept.span.bytes.end);
    }
    files
}
