//! Checks, on the pages that mdBook wrote, that every address leads somewhere.

mod address;
mod page;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::settings::slashed;
use address::{Flaw, Target, decode, locate, tidy};
use page::{Page, Reference};

/// More redirects in a row than this are taken for a circle.
const MOST_REDIRECTS: usize = 20;

/// An address that is dead, or depends on where the book is served.
#[derive(Debug)]
pub(super) struct BadLink {
    /// The page that holds it.
    pub page: String,
    /// As it stands in the page: mdBook has turned a link's `.md` into `.html`.
    pub address: String,
    /// A whole message, which names the address.
    pub cause: String,
    pub hint: Option<&'static str>,
    /// If the address may well work, the kind of doubt. Only a strict chapter fails for that.
    pub doubt: Option<&'static str>,
}

impl BadLink {
    pub(super) fn to_secret(page: &str, address: String) -> Self {
        Self {
            page: page.to_owned(),
            cause: format!("`{address}` leads to a secret, which is never published"),
            address,
            hint: Some("if it holds none, put `example` in its name"),
            doubt: None,
        }
    }

    fn new(page: &str, reference: &Reference, flaw: Flaw) -> Self {
        let address = &reference.address;
        let (cause, hint, doubt) = match flaw {
            Flaw::Dead(why, hint) if reference.loaded => {
                (format!("cannot load `{address}`: {why}"), hint, None)
            }
            Flaw::Dead(why, hint) => (format!("broken link `{address}`: {why}"), hint, None),
            Flaw::Fragile(why, hint) => (format!("`{address}` {why}"), hint, Some(why)),
        };
        Self {
            page: page.to_owned(),
            address: address.clone(),
            cause,
            hint,
            doubt,
        }
    }
}

/// Every file of a site, by its exact name there.
#[derive(Default)]
pub(super) struct Pages(BTreeMap<String, SiteFile>);

struct SiteFile {
    /// Where it is now. A file beside the chapters is read where it lies.
    path: PathBuf,
    /// It is parsed when it is first needed.
    parsed: OnceLock<Result<Page, String>>,
}

impl Pages {
    /// The files in a folder, with the pages of the `chapters` parsed.
    pub(super) fn read(folder: &Path, chapters: &[String]) -> Result<Self> {
        let mut pages = Self::default();
        for entry in WalkDir::new(folder) {
            let entry = entry.context("cannot list the finished pages")?;
            if !entry.file_type().is_dir() {
                let name = slashed(entry.path().strip_prefix(folder)?);
                pages.insert(name, entry.into_path());
            }
        }
        chapters.par_iter().for_each(|file| _ = pages.page(file));
        Ok(pages)
    }

    pub(super) fn insert(&mut self, name: String, path: PathBuf) {
        let parsed = OnceLock::new();
        self.0.insert(name, SiteFile { path, parsed });
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }

    /// Checks the content of each of these pages.
    pub(super) fn check(&self, chapters: &[String]) -> Result<Vec<BadLink>> {
        let mut bad = Vec::new();
        for file in chapters {
            let page = self.page(file).map_err(|cause| anyhow!(cause))?;
            let mut seen = HashSet::new();
            for reference in page.references.iter().filter(|it| seen.insert(*it)) {
                if let Err(flaw) = self.follow(file, &reference.address, reference.loaded) {
                    bad.push(BadLink::new(file, reference, flaw));
                }
            }
        }
        Ok(bad)
    }

    /// Each address anywhere in a page or a style sheet, with the file of the site that it names,
    /// whether or not there is one.
    pub(super) fn targets(&self, file: &str, site_url: Option<&str>) -> Vec<(String, PathBuf)> {
        let can_link = matches!(
            file.rsplit('.').next(),
            Some("html" | "htm" | "svg" | "css")
        );
        // The page for print only repeats the others.
        if !can_link || file == "print.html" {
            return Vec::new();
        }
        let Ok(page) = self.page(file) else {
            return Vec::new();
        };
        let target = |reference: &Reference| {
            let address = tidy(&reference.address);
            let target = match site_url.and_then(|base| address.strip_prefix(base)) {
                _ if address.starts_with("//") => return None,
                Some(within) => locate("", within, false),
                None if address.starts_with('/') => locate("", &address[1..], false),
                None => locate(file, &address, false),
            };
            Some((reference.address.clone(), target.ok()??.file.into()))
        };
        let references = page.references.iter().chain(&page.around);
        references.filter_map(target).collect()
    }

    fn page(&self, name: &str) -> Result<&Page, String> {
        let file = self.0.get(name);
        let file = file.ok_or_else(|| format!("there is no {name}"))?;
        let page = file.parsed.get_or_init(|| {
            let bytes = fs::read(&file.path).map_err(|why| format!("cannot read {name}: {why}"))?;
            let text = String::from_utf8_lossy(&bytes);
            Ok(match name.ends_with(".css") {
                true => Page::parse_style_sheet(&text),
                false => Page::parse(&text),
            })
        });
        page.as_ref().map_err(String::clone)
    }

    /// Goes where a browser would, from the page `from`.
    fn follow(&self, from: &str, address: &str, loaded: bool) -> Result<(), Flaw> {
        let address = tidy(address);
        if loaded && address.is_empty() {
            return Err(Flaw::dead("the address is empty"));
        }
        let Some(target) = locate(from, &address, loaded)? else {
            return Ok(());
        };
        self.arrive(target)
    }

    /// Looks for the file and its anchor, through any redirects.
    fn arrive(&self, mut target: Target) -> Result<(), Flaw> {
        for _ in 0..MOST_REDIRECTS {
            let Target { file, fragment } = target;
            if file == "print.html" {
                return Ok(());
            }
            let file = self.find(file)?;
            if !file.ends_with(".html") && !file.ends_with(".htm") {
                return Ok(());
            }
            let page = self.page(&file).map_err(Flaw::dead)?;
            let Some(next) = page.redirect(&fragment) else {
                if page.has_anchor(&fragment) {
                    return Ok(());
                }
                return Err(Flaw::dead(format!(
                    "{file} has no `#{}`",
                    decode(&fragment)
                )));
            };
            match locate(&file, &tidy(&next), false) {
                Ok(Some(next)) => target = next,
                // Where a redirect leads out of the book is no fault of the chapter's.
                Ok(None) | Err(Flaw::Fragile(..)) => return Ok(()),
                Err(dead) => return Err(dead),
            }
        }
        Err(Flaw::dead("its redirects go round in a circle"))
    }

    /// The file itself, or a folder's `index.html`.
    fn find(&self, file: String) -> Result<String, Flaw> {
        if self.0.contains_key(&file) {
            return Ok(file);
        }
        let is_folder = file.is_empty() || file.ends_with('/');
        let index = format!("{file}{}index.html", if is_folder { "" } else { "/" });
        if self.0.contains_key(&index) {
            return Ok(index);
        }
        Err(self.missing(if is_folder { &index } else { &file }))
    }

    /// Says that there is no such file and, where we can tell, what was meant.
    fn missing(&self, file: &str) -> Flaw {
        let lower = file.to_lowercase();
        let alike = self.0.keys().filter(|it| it.to_lowercase() == lower);
        let (but, hint) = if let Some(name) = alike.min() {
            (
                format!(", but there is {name}"),
                Some("servers tell capitals from small letters"),
            )
        } else if lower.rsplit('/').next() == Some("readme.html") {
            (
                String::new(),
                Some("mdBook makes index.html of a README, so link to index.md"),
            )
        } else {
            (
                String::new(),
                file.contains('\\').then_some("write / between folders"),
            )
        };
        Flaw::Dead(format!("there is no {file}{but}"), hint)
    }
}
