//! Which files beside the chapters are published: the public ones, and the private ones that are
//! asked for. mdBook would copy every one.

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::{DirEntry, WalkDir};

use super::links::{BadLink, Pages};
use super::privacy::{Policy, Privacy, Reason};
use crate::settings::{Settings, slashed};

/// How many of the files that are left out get named.
const MOST_NAMED: usize = 8;

/// All paths here start from the source folder.
pub(super) struct Assets<'a> {
    settings: &'a Settings,
    policy: Policy<'a>,
    published: BTreeSet<PathBuf>,
    /// Files, and folders that were not entered. Some of them may have been asked for since.
    passed_over: BTreeMap<PathBuf, Privacy>,
}

/// What stock mdBook would copy, and we would not.
#[derive(Clone)]
pub(super) struct Withheld {
    /// From the book's root.
    pub name: String,
    pub privacy: Privacy,
}

impl<'a> Assets<'a> {
    /// The public files, and those that `book.toml` asks for.
    pub(super) fn new(settings: &'a Settings) -> Result<Self> {
        let mut assets = Self {
            settings,
            policy: Policy::new(settings)?,
            published: BTreeSet::new(),
            passed_over: BTreeMap::new(),
        };
        assets.add("".as_ref(), |privacy| privacy == Privacy::Public)?;
        for path in &settings.publish {
            let refusal = || format!("`publish` in book.toml lists {}", settings.name(path));
            assets.add_listed(path).with_context(refusal)?;
        }
        let html = &settings.html;
        for file in html.additional_css.iter().chain(&html.additional_js) {
            let file = settings.root.join(file);
            if let Ok(path) = file.strip_prefix(settings.source())
                && assets.is_held_back(path)
            {
                let refusal = || format!("[output.html] in book.toml lists {}", file.display());
                assets.add_listed(path).with_context(refusal)?;
            }
        }
        Ok(assets)
    }

    fn add_listed(&mut self, path: &Path) -> Result<()> {
        let file = self.settings.source().join(path);
        ensure!(is_within(path), "it is not in the chapters' folder");
        ensure!(file.exists(), "there is no such file or folder");
        ensure!(!is_markdown(&file), "mdBook copies no `.md` file");
        ensure!(!self.is_secret(path), "a secret is never published");
        self.add(path, Privacy::comes_with_its_folder)?;
        Ok(())
    }

    /// Puts the published files among the pages, with each private one that a page or a style sheet
    /// names, and so on from there. Gives a link to each secret that is named.
    pub(super) fn join(&mut self, pages: &mut Pages, chapters: &[String]) -> Result<Vec<BadLink>> {
        let source = self.settings.source();
        for path in &self.published {
            pages.insert(slashed(path), source.join(path));
        }
        let mut to_secrets = Vec::new();
        if self.passed_over.is_empty() {
            return Ok(to_secrets);
        }
        // A link is blamed on the first file that has it, and mdBook repeats a chapter in others.
        let mut unread = VecDeque::from([chapters, &pages.names()].concat());
        let mut seen = HashSet::new();
        while let Some(file) = unread.pop_front() {
            for (address, target) in pages.targets(&file, self.settings.html.site_url.as_deref()) {
                if !self.is_held_back(&target) || !seen.insert(target.clone()) {
                    continue;
                }
                if self.is_secret(&target) {
                    to_secrets.push(BadLink::to_secret(&file, address));
                    continue;
                }
                for path in self.add(&target, Privacy::comes_with_its_folder)? {
                    pages.insert(slashed(&path), source.join(&path));
                    unread.push_back(slashed(&path));
                }
            }
        }
        Ok(to_secrets)
    }

    /// Whether there is something at this path that is not public.
    fn is_held_back(&self, path: &Path) -> bool {
        is_within(path)
            && path.ancestors().any(|it| self.passed_over.contains_key(it))
            && self.settings.source().join(path).exists()
    }

    /// Whether this is a secret, or within one.
    fn is_secret(&self, path: &Path) -> bool {
        let source = self.settings.source();
        let mut steps = path.ancestors().filter(|it| it.file_name().is_some());
        steps.any(|step| self.policy.is_secret(&source.join(step)))
    }

    /// Publishes a file, or as much of a folder as it `takes`. Gives the files that are new.
    fn add(&mut self, start: &Path, takes: fn(Privacy) -> bool) -> Result<Vec<PathBuf>> {
        let source = self.settings.source();
        let mut added = Vec::new();
        let mut entries = walk(self.settings, start);
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                // A link that leads nowhere, or round in a circle.
                Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
                Err(error) => return Err(error).context("cannot list the book's files"),
            };
            let path = entry.path().strip_prefix(&source)?.to_owned();
            if entry.depth() > 0 {
                let privacy = self.policy.privacy(entry.path())?;
                if !takes(privacy) {
                    if entry.file_type().is_dir() {
                        entries.skip_current_dir();
                    }
                    self.passed_over.insert(path, privacy);
                    continue;
                }
            }
            if entry.file_type().is_file() && self.published.insert(path.clone()) {
                added.push(path);
            }
        }
        Ok(added)
    }

    pub(super) fn copy_to(&self, folder: &Path) -> Result<()> {
        let source = self.settings.source();
        let copy = |path| copy_file(&source.join(path), &folder.join(path));
        self.published.iter().try_for_each(copy)
    }

    /// The private files and the secrets that are left out. A folder stands for all its files,
    /// unless some are published. Then only enough of the others are given to fill a message.
    pub(super) fn withheld(&self) -> Result<Vec<Withheld>> {
        let source = self.settings.source();
        let mut found = BTreeMap::new();
        for (start, &privacy) in &self.passed_over {
            let is_whole = !self.published.iter().any(|it| it.starts_with(start));
            for entry in walk(self.settings, start).flatten() {
                let path = entry.path().strip_prefix(&source)?;
                if !entry.file_type().is_file() || self.published.contains(path) {
                    continue;
                }
                let own = self.policy.privacy(entry.path())?;
                if own == Privacy::Harmless && privacy != Privacy::Secret {
                    continue;
                }
                if is_whole {
                    found.insert(start.clone(), privacy);
                    break;
                }
                found.insert(path.to_owned(), privacy.max(own));
                if found.len() > MOST_NAMED {
                    break;
                }
            }
        }
        let named = found.into_iter().map(|(path, privacy)| Withheld {
            name: self.settings.name(&path),
            privacy,
        });
        Ok(named.collect())
    }

    /// Every secret, however deep it lies in a private folder.
    pub(super) fn secrets(&self) -> Result<Vec<Withheld>> {
        let source = self.settings.source();
        let mut found = BTreeSet::new();
        for start in self.passed_over.keys() {
            let mut entries = walk(self.settings, start).flatten();
            if let Some(secret) = entries.find(|it| self.policy.is_secret(it.path())) {
                found.insert(self.settings.name(secret.path().strip_prefix(&source)?));
            }
        }
        let privacy = Privacy::Secret;
        let named = found.into_iter().map(|name| Withheld { name, privacy });
        Ok(named.collect())
    }
}

impl Withheld {
    /// Whether an author could have expected to find it in the site.
    pub(super) fn is_news(&self) -> bool {
        self.privacy != Privacy::Private(Reason::Built)
    }

    /// The first few, as in `src/.env (a secret), src/a.bak (a backup) and more`.
    pub(super) fn list(all: &[Self]) -> String {
        let describe = |it: &Self| format!("{} ({})", it.name, it.privacy);
        let named = Vec::from_iter(all.iter().take(MOST_NAMED).map(describe)).join(", ");
        let more = if all.len() > MOST_NAMED {
            " and more"
        } else {
            ""
        };
        named + more
    }
}

/// What mdBook would copy from a file or a folder: all but its output and the `.md` files.
fn walk(
    settings: &Settings,
    start: &Path,
) -> walkdir::FilterEntry<walkdir::IntoIter, impl FnMut(&DirEntry) -> bool + use<>> {
    let build_dir = settings.build_dir();
    // With a slash at its end, the path of a symbolic link would not be seen as one.
    let start = PathBuf::from_iter(settings.source().join(start).components());
    let entries = WalkDir::new(start).follow_links(true).sort_by_file_name();
    let is_copied = move |entry: &DirEntry| entry.path() != build_dir && !is_markdown(entry.path());
    entries.into_iter().filter_entry(is_copied)
}

fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "md") && !path.is_dir()
}

/// Whether a path can only lead down from the folder where it starts.
fn is_within(path: &Path) -> bool {
    let mut parts = path.components();
    parts.all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// Copies the content alone, so that the copy of a read-only file can be replaced.
pub(super) fn copy_file(from: &Path, to: &Path) -> Result<()> {
    let copy = || {
        fs::create_dir_all(to.parent().unwrap_or(to))?;
        std::io::copy(&mut fs::File::open(from)?, &mut fs::File::create(to)?)
    };
    copy().with_context(|| format!("cannot copy {}", from.display()))?;
    Ok(())
}
