//! What is private among the files beside the chapters. Our own build and stock mdBook's both ask
//! [`Policy::privacy`], and differ only in what they can do about the answer.

mod git;
mod names;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result};
use regex::bytes::Regex;

use crate::settings::Settings;
use git::IgnoreRules;

/// How much of a file is searched for a private key.
const KEY_SEARCH_BYTES: u64 = 32 * 1024;

/// From the least guarded to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Privacy {
    Public,
    /// Of no use to a reader, and no harm to the author: `.DS_Store`.
    Harmless,
    /// Published only if it is asked for.
    Private(Reason),
    /// Never published: `.env`.
    Secret,
}

/// Why a file is private. Where several reasons hold, the last is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    Ignored,
    Markdown,
    Hidden,
    Backup,
    Outside,
    Built,
    History,
    Key,
}

impl Privacy {
    /// Whether to ask for a folder is to ask for this within it.
    pub(super) fn comes_with_its_folder(self) -> bool {
        match self {
            Self::Harmless | Self::Secret | Self::Private(Reason::History | Reason::Key) => false,
            Self::Public | Self::Private(_) => true,
        }
    }
}

impl fmt::Display for Privacy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Public => "public",
            Self::Harmless => "harmless",
            Self::Private(Reason::Ignored) => "ignored by git",
            Self::Private(Reason::Markdown) => "Markdown that is no chapter",
            Self::Private(Reason::Hidden) => "hidden",
            Self::Private(Reason::Backup) => "a backup",
            Self::Private(Reason::Outside) => "a link that leaves the book",
            Self::Private(Reason::Built) => "build output",
            Self::Private(Reason::History) => "a repository's history",
            Self::Private(Reason::Key) => "a private key",
            Self::Secret => "a secret",
        })
    }
}

pub(super) struct Policy<'a> {
    settings: &'a Settings,
    /// The real path of the book's folder.
    root: PathBuf,
    /// The real path of the chapters' folder.
    source: PathBuf,
    rules: IgnoreRules,
}

impl<'a> Policy<'a> {
    pub(super) fn new(settings: &'a Settings) -> Result<Self> {
        let root = real_path(&settings.root)?;
        let source = real_path(&settings.source())?;
        let rules = IgnoreRules::new(&root, &source)?;
        Ok(Self {
            settings,
            root,
            source,
            rules,
        })
    }

    /// How private a file or a folder is in itself, whichever folder holds it. A symbolic link is
    /// also as private as what it leads to.
    pub(super) fn privacy(&self, path: &Path) -> Result<Privacy> {
        let folder = real_path(path.parent().unwrap_or(path))?;
        let mut privacy = self.at(&folder.join(path.file_name().unwrap_or_default()))?;
        if path.is_symlink() {
            let target = real_path(path)?;
            for step in self.way_to(&target) {
                privacy = privacy.max(self.at(step)?);
            }
            if !target.starts_with(&self.root) && !target.starts_with(&self.source) {
                privacy = privacy.max(Privacy::Private(Reason::Outside));
            }
        }
        Ok(privacy)
    }

    /// Whether [`Self::privacy`] would say `Secret`. This opens no file, and so suits a big folder.
    pub(super) fn is_secret(&self, path: &Path) -> bool {
        let has_secret_name = |path: &Path| names::privacy(path) == Some(Privacy::Secret);
        let leads_to_secret = |target: PathBuf| self.way_to(&target).any(has_secret_name);
        has_secret_name(path)
            || (path.is_symlink() && path.canonicalize().is_ok_and(leads_to_secret))
    }

    /// A real path and its folders, but for those that hold the chapters too.
    fn way_to<'p>(&self, target: &'p Path) -> impl Iterator<Item = &'p Path> {
        let steps = target.ancestors();
        steps.take_while(|step| !self.source.starts_with(step))
    }

    /// The privacy of what is at this place, whose folder is given by its real path.
    fn at(&self, place: &Path) -> Result<Privacy> {
        let by_name = names::privacy(place);
        if let Some(settled @ (Privacy::Public | Privacy::Harmless | Privacy::Secret)) = by_name {
            return Ok(settled);
        }
        let by_nature = if holds_key(place) {
            Privacy::Private(Reason::Key)
        } else if self.settings.is_build_output(place) {
            Privacy::Private(Reason::Built)
        } else if self.rules.ignore(place)? {
            Privacy::Private(Reason::Ignored)
        } else {
            Privacy::Public
        };
        Ok(by_nature.max(by_name.unwrap_or(Privacy::Public)))
    }
}

fn real_path(path: &Path) -> Result<PathBuf> {
    let real = path.canonicalize();
    real.with_context(|| format!("cannot find {}", path.display()))
}

/// Whether a file has an armoured private key near its start, bare or as a string in JSON. A file
/// that cannot be read cannot be published either.
fn holds_key(file: &Path) -> bool {
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        let armour = r"(?-u)-----BEGIN [A-Z0-9 ]*PRIVATE KEY( BLOCK)?-----(\s|\\r|\\n)+\w";
        Regex::new(armour).expect("the pattern is valid")
    });
    let mut start = Vec::new();
    let read = |file: File| file.take(KEY_SEARCH_BYTES).read_to_end(&mut start);
    file.is_file() && File::open(file).and_then(read).is_ok() && KEY.is_match(&start)
}
