//! mdBook, at both ends of a build. First this module finds the book and has mdBook load it. Last,
//! in goes the Markdown that `html` wrote. mdBook renders it in a temporary folder, where the links
//! of its pages are checked, and out comes a [`Site`] that can be copied into the output folder.

mod assets;
mod later;
mod links;
mod mdbook;
mod order;
mod output;
mod privacy;
mod report;
mod root;
mod stock;
mod warnings;

use std::path::PathBuf;

use anyhow::Result;
use mdbook_driver::book::Book as Contents;

pub(crate) use mdbook::{load, preprocess};
pub(crate) use order::{check_order, place};
pub(crate) use output::Output;
pub(crate) use root::Root;
pub(crate) use stock::{check_build_dir, receive};

use crate::html::Pass;
use crate::problems::Problems;
use crate::source::Book;
use crate::staging::Staging;
use assets::{Assets, Withheld};
use links::Pages;

/// What mdBook has made of a book, in a temporary folder.
pub(crate) struct Site {
    staged: Staging,
    /// The folder of the pages, within that. It is the whole of it, unless there is a second backend.
    pages: PathBuf,
    /// What must not reach the output folder, of the files beside the chapters.
    withheld: Vec<Withheld>,
    /// What mdBook warned of.
    pub warnings: Vec<String>,
}

impl Site {
    /// Has mdBook render the contents, and checks the links of what it writes.
    pub(crate) fn render(
        book: &Book,
        saved: &Contents,
        contents: Contents,
        pass: Pass,
        problems: &mut Problems,
    ) -> Result<Self> {
        let settings = &book.settings;
        let mut assets = Assets::new(settings)?;
        let staged = Staging::new()?;
        let render = || mdbook::render(settings, saved, contents, pass, staged.path());
        let (folder, warnings) = warnings::collect(render);
        let folder = folder?;

        let chapters: Vec<_> = book.chapters.iter().map(|it| it.page.clone()).collect();
        let mut pages = Pages::read(&folder, &chapters)?;
        let mut bad_links = assets.join(&mut pages, &chapters)?;
        bad_links.extend(pages.check(&chapters)?);
        report::bad_links(book, bad_links, problems);

        if pass == Pass::Whole {
            assets.copy_to(&folder)?;
        }
        // What `mdbook serve` builds is only for its author to see, but it stays on the disk.
        let withheld = match settings.is_serving() {
            true => assets.secrets()?,
            false => assets.withheld()?,
        };
        Ok(Self {
            pages: folder.strip_prefix(staged.path())?.to_owned(),
            staged,
            withheld,
            warnings,
        })
    }

    /// Fails if stock mdBook, which copies every file, must not build this site.
    pub(crate) fn check_stock(&self) -> Result<()> {
        stock::check_withheld(&self.withheld)
    }

    /// Brings the output folder up to date. Gives the path of the first page, and lines that tell
    /// the user what was left out or moved.
    pub(crate) fn publish(&self, output: &Output) -> Result<(PathBuf, String)> {
        // The `build-dir` is laid out as mdBook would have it. Any other folder is for a host.
        let (from, pages) = match output.is_build_dir() {
            true => (self.staged.path().into(), output.folder().join(&self.pages)),
            false => (self.staged.path().join(&self.pages), output.folder().into()),
        };
        let mut notes = String::new();
        if let Some(place) = output.publish(&from)? {
            let (folder, place) = (output.folder().display(), place.display());
            notes += &format!(
                "{folder} held files that recount has no record of, as it does after mdBook has \
                 built there. They are now in {place}: delete that if you do not need them.\n"
            );
        }
        let news = Vec::from_iter(self.withheld.iter().filter(|it| it.is_news()).cloned());
        if !news.is_empty() {
            notes += &format!("Left out, as private: {}.\n", Withheld::list(&news));
        }
        Ok((pages.join("index.html"), notes))
    }
}
