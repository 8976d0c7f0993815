//! A book on its way through the five steps.

use std::io::Read;

use anyhow::Result;
use mdbook_driver::book::Book as Contents;

use crate::check::{self, Checked, GIVEN};
use crate::html::{self, Pass};
use crate::problems::Problems;
use crate::run::{Ending, Inquiry, Outcome, Progress, Runner};
use crate::settings::{self, Settings};
use crate::site::{self, Root, Site};
use crate::source::{Book, Place};

/// How many errors the cells themselves have, apart from all text.
pub(crate) fn cell_errors(checked: &Checked<'_>) -> usize {
    let outcomes = checked.cells.iter().map(|cell| &cell.outcome);
    check::cell_problems(outcomes).errors().count()
}

/// A book that has been read.
pub(crate) struct Project {
    pub book: Book,
    pub root: Root,
    /// The chapters as they are on disk, and as the preprocessors before us leave them.
    saved: Contents,
    contents: Contents,
    /// What was found in the reading.
    problems: Problems,
    inquiry: Inquiry,
}

impl Project {
    /// The book in this folder or above, or else our own.
    pub(crate) fn open() -> Result<Self> {
        let root = Root::find()?;
        let (settings, warnings) = root.settings()?;
        let mut project = Self::read(root, settings, None)?;
        project.problems.extend(warnings);
        Ok(project)
    }

    /// The book that stock mdBook sends to a preprocessor.
    pub(crate) fn receive(input: impl Read) -> Result<Self> {
        let (settings, contents) = site::receive(input)?;
        let inquiry = Inquiry::start(&settings, &contents);
        let project = Self::read(Root::Here(settings.root.clone()), settings, Some(contents))?;
        Ok(Self { inquiry, ..project })
    }

    fn read(root: Root, settings: Settings, sent: Option<Contents>) -> Result<Self> {
        let saved = site::load(&settings)?;
        site::check_build_dir(&settings, &saved)?;
        let contents = sent.map_or_else(|| site::preprocess(&settings, &saved), Ok)?;
        let mut problems = Problems::with_strict(settings.strict_paths());
        problems.extend(site::check_order(&settings.config)?);
        let book = Book::read(settings, (&contents, &saved), &mut problems);
        Ok(Self {
            book,
            root,
            saved,
            contents,
            problems,
            inquiry: Inquiry::default(),
        })
    }

    pub(crate) fn runner<'a>(&'a self, progress: Progress<'a>) -> Runner<'a> {
        Runner {
            book: &self.book,
            inquiry: &self.inquiry,
            embedded: matches!(self.root, Root::Embedded(_)),
            tamper: false,
            progress,
        }
    }

    /// Runs and checks the whole book.
    pub(crate) fn check(&self, progress: Progress<'_>) -> Result<(Checked<'_>, Problems)> {
        let places: Vec<_> = self.book.cells().collect();
        Ok(self.judge(self.runner(progress).run(&places)?))
    }

    /// Checks some claims, with their statements and all text that is tied to them.
    pub(crate) fn check_claims(
        &self,
        ids: &[&str],
        progress: Progress<'_>,
    ) -> Result<(Checked<'_>, Problems)> {
        let is_chosen = |place: &Place<'_>| ids.contains(&&*place.cell.anchor);
        let claims = self.book.claims().filter(|(place, _)| is_chosen(place));
        let texts = claims.flat_map(|(_, claim)| claim.texts());
        let mut names: Vec<_> = texts.flat_map(|(_, text)| text.tied_names()).collect();
        names.retain(|name| name != GIVEN);

        // A statement may quote another cell, which most often spells the name out.
        let stem = |name: &str| name.split(['.', '@']).next().unwrap_or_default().to_owned();
        let literals: Vec<_> = names.iter().map(|it| format!("{:?}", stem(it))).collect();
        let literals: Vec<_> = literals.iter().map(String::as_str).collect();
        // It may also use the letters that its chapter's cells write.
        let is_needed = |place: &Place<'_>| {
            let code = &place.cell.code;
            let is_near = || Place::all_in(place.chapter).any(|it| is_chosen(&it));
            is_chosen(place) || code.mentions(&literals) || code.mentions(&["written"]) && is_near()
        };
        let run = |places: Vec<_>| self.runner(progress).run(&places);
        let mut outcomes = run(self.book.cells().filter(is_needed).collect())?;
        let found = outcomes.iter().flat_map(|it| &it.names);
        let found: Vec<_> = found.map(|it| stem(&it.name)).collect();
        let finished = outcomes.iter().all(|it| it.ending == Ending::Finished);
        if finished && names.iter().any(|name| !found.contains(&stem(name))) {
            outcomes = run(self.book.cells().collect())?;
        }

        // A quoted cell that fails leaves the statement unchecked, so its problems count too.
        let (checked, mut problems) = self.judge(outcomes);
        let anchors = || checked.cells.iter().map(|it| &it.outcome.place.cell.anchor);
        problems.retain(|problem| anchors().any(|anchor| problem.concerns(anchor)));
        Ok((checked, problems))
    }

    fn judge<'a>(&'a self, outcomes: Vec<Outcome<'a>>) -> (Checked<'a>, Problems) {
        let mut problems = self.problems.clone();
        (check::check(&self.book, outcomes, &mut problems), problems)
    }

    /// Has mdBook render a whole book, and checks its links. There is a site only if the book is
    /// then found to have no error.
    pub(crate) fn render(
        &self,
        checked: &Checked<'_>,
        pass: Pass,
        problems: &mut Problems,
    ) -> Result<Option<Site>> {
        let render = |pass, problems: &mut Problems| {
            let contents = self.write(checked, pass);
            Site::render(&self.book, &self.saved, contents, pass, problems)
        };
        let errors = problems.errors().count();
        if errors == 0 {
            let site = render(pass, problems)?;
            return Ok(problems.errors().next().is_none().then_some(site));
        }
        // A cell that fails leaves the text sound, so it need not hide a broken link. If mdBook
        // fails too, that can wait.
        if errors == cell_errors(checked) {
            let _ = render(Pass::Trial, problems);
        }
        Ok(None)
    }

    /// What mdBook is to be given for such a book.
    pub(crate) fn write(&self, checked: &Checked<'_>, pass: Pass) -> Contents {
        let mut contents = self.contents.clone();
        let mut written =
            Vec::from_iter(self.book.chapters.iter().zip(html::chapters(checked, pass)));
        contents.for_each_chapter_mut(|chapter| {
            let page = chapter
                .path
                .as_ref()
                .map(|path| settings::slashed(&path.with_extension("html")));
            if let Some(at) = written
                .iter()
                .position(|(it, _)| Some(&it.page) == page.as_ref())
            {
                chapter.content = written.remove(at).1;
            }
        });
        contents
    }
}
