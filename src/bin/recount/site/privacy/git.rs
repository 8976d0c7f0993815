//! What a repository's own rules ignore. Git's global rules are not read, since a site must not
//! depend on the machine that builds it. Nor is git run: a copy with no `.git` gives the same site.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::shared::saved::normalise;

/// All paths here are real ones.
#[derive(Default)]
pub(super) struct IgnoreRules {
    /// The highest folder whose rules count, or `None` if none do.
    top: Option<PathBuf>,
    /// The rules of each folder that has been asked about.
    by_folder: RefCell<HashMap<PathBuf, Gitignore>>,
}

impl IgnoreRules {
    /// The rules for the book at `root`. There are none if they ignore the whole of `source`, as
    /// they may a generated folder, since they then tell no file in it from another.
    pub(super) fn new(root: &Path, source: &Path) -> Result<Self> {
        let repository = source.ancestors().find(|it| it.join(".git").exists());
        let top = repository.or(source.ancestors().find(|it| root.starts_with(it)));
        let rules = Self {
            top: top.map(Path::to_owned),
            ..Self::default()
        };
        for folder in source.ancestors() {
            if rules.ignore(folder)? {
                return Ok(Self::default());
            }
        }
        // A rule such as `src/*` leaves the folder, and ignores any name within it.
        let ignores_all =
            rules.ignore(&source.join("SUMMARY.md"))? && rules.ignore(&source.join("any name"))?;
        Ok(if ignores_all { Self::default() } else { rules })
    }

    /// Whether a rule ignores this very path, whatever the rules say of its folders.
    pub(super) fn ignore(&self, path: &Path) -> Result<bool> {
        let Some(top) = &self.top else {
            return Ok(false);
        };
        let is_folder = path.is_dir();
        let mut by_folder = self.by_folder.borrow_mut();
        let folders = path.ancestors().skip(1);
        for folder in folders.take_while(|it| it.starts_with(top)) {
            let rules = match by_folder.entry(folder.to_owned()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => unknown.insert(read_rules(folder)?),
            };
            let nearest = rules.matched(path, is_folder);
            if !nearest.is_none() {
                return Ok(nearest.is_ignore());
            }
        }
        Ok(false)
    }
}

fn read_rules(folder: &Path) -> Result<Gitignore> {
    let mut rules = GitignoreBuilder::new(folder);
    // A later rule overrides an earlier one.
    let files = [
        git_folder(folder).join("info/exclude"),
        folder.join(".gitignore"),
    ];
    for file in files.iter().filter(|file| file.is_file()) {
        let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        // The builder's own reader would stop at a comment in Latin-1, and lose the later rules.
        for line in normalise(&String::from_utf8_lossy(&bytes)).lines() {
            // Git too passes over a line that is no pattern.
            let _ = rules.add_line(None, line);
        }
    }
    Ok(rules.build()?)
}

/// Where git keeps a checkout's own files. In a linked worktree, two short files lead there.
fn git_folder(checkout: &Path) -> PathBuf {
    let mut folder = checkout.join(".git");
    if let Ok(pointer) = fs::read_to_string(&folder) {
        folder = checkout.join(pointer.trim_start_matches("gitdir:").trim());
    }
    let common = fs::read_to_string(folder.join("commondir")).unwrap_or_default();
    folder.join(common.trim())
}
