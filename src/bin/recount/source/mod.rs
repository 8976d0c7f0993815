//! The first step. The chapters go in as mdBook has loaded them, and a [`Book`] comes out: for each
//! chapter, its text with the includes expanded, and the cells, claims, ties and formulas in it.

mod cell;
mod chapter;
mod claim;
mod expansion;
mod file;
mod include;
pub(crate) mod label;
mod map;
mod maths;
mod outline;
mod place;
mod summary;
mod text;
mod traps;
mod written;

use std::collections::HashMap;

use mdbook_driver::book::{Book as Contents, BookItem};
use rayon::prelude::*;

pub(crate) use cell::Cell;
pub(crate) use chapter::{Chapter, Listing};
pub(crate) use claim::{Claim, VERDICTS};
pub(crate) use file::plain;
pub(crate) use maths::is_escaped;
pub(crate) use outline::Setting;
pub(crate) use place::Place;
pub(crate) use summary::check_listed;
pub(crate) use text::{Content, Mark, Text};
pub(crate) use written::Written;

pub(crate) use crate::shared::code::Code;
pub(crate) use crate::shared::fence::{Mode, words};

use crate::problems::Problems;
use crate::settings::Settings;

pub(crate) struct Book {
    pub settings: Settings,
    /// In the order of the summary, without drafts.
    pub chapters: Vec<Chapter>,
}

impl Book {
    /// Reads the chapters as mdBook hands them to a preprocessor. `saved` is how it found them.
    pub(crate) fn read(
        settings: Settings,
        (contents, saved): (&Contents, &Contents),
        problems: &mut Problems,
    ) -> Self {
        let (mut found, mut part) = (Vec::new(), None);
        for item in contents.iter() {
            match item {
                BookItem::PartTitle(title) => part = Some(title),
                BookItem::Chapter(it) if let Some(page) = &it.path => found.push((it, page, part)),
                _ => {}
            }
        }
        let read = found.into_par_iter().map(|(it, page, part)| {
            let path = it.source_path.as_ref().unwrap_or(page);
            let mut problems = Problems::default();
            let mut files = saved.chapters();
            let file = files.find(|file| file.source_path.as_ref() == Some(path));
            let texts = (&*it.content, file.map(|file| &*file.content));
            let mut chapter = Chapter::read(&settings, (path, page), texts, &mut problems);
            if let Some(part) = part {
                let top = it.parent_names.first().unwrap_or(&it.name);
                chapter.headings = vec![part.clone(), top.clone()];
            }
            (chapter, problems)
        });
        let (chapters, faults): (Vec<_>, Vec<_>) = read.unzip();
        problems.extend(faults.into_iter().flatten());
        let included = chapters.iter().flat_map(|it| &it.included).map(|it| &**it);
        let listed = chapters
            .iter()
            .map(|it| &*it.file)
            .chain(included)
            .collect();
        summary::check_unlisted(&settings, &listed, problems);
        summary::check_strict(&settings, problems);
        let book = Self { settings, chapters };
        book.check_ids(problems);
        book
    }

    fn check_ids(&self, problems: &mut Problems) {
        let mut seen = HashMap::new();
        for (place, claim) in self.claims() {
            if let Some(first) = seen.insert(&claim.id, place) {
                let cause = format!("duplicate id, first used at {first}");
                problems.add(place.error(place.cell.line, cause));
            }
            if let Some(id) = &claim.follows
                && (self.claim(id)).is_none_or(|(_, it)| it.verdict != "erratum" || *id == claim.id)
            {
                let cause = format!("it follows `{id}`, which is not another erratum");
                problems.add(place.error(place.cell.line, cause));
            }
        }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Place<'_>> {
        self.chapters.iter().flat_map(Place::all_in)
    }

    pub(crate) fn claims(&self) -> impl Iterator<Item = (Place<'_>, &Claim)> {
        self.cells()
            .filter_map(|place| Some((place, place.cell.claim.as_ref()?)))
    }

    pub(crate) fn claim(&self, id: &str) -> Option<(Place<'_>, &Claim)> {
        self.claims().find(|(_, claim)| claim.id == id)
    }

    /// The first word of each claim's id, in the order that the book comes to them, with a title:
    /// that of its part of the summary, or else of its top-level chapter there, if no other
    /// puzzle has the same.
    pub(crate) fn puzzles(&self) -> Vec<(&str, &str)> {
        let mut found: Vec<(&str, &[String])> = Vec::new();
        for (place, claim) in self.claims() {
            let headings = &place.chapter.headings;
            match found.iter_mut().find(|(id, _)| *id == claim.puzzle()) {
                Some((_, known)) if known.is_empty() => *known = headings,
                Some(_) => {}
                None => found.push((claim.puzzle(), headings)),
            }
        }
        let is_shared = |title: &String| {
            let holders = found.iter().filter(|(_, known)| known.contains(title));
            holders.count() > 1
        };
        let titled = found.iter().map(|&(id, headings)| {
            let title = headings.iter().find(|title| !is_shared(title));
            (id, title.map_or(id, String::as_str))
        });
        titled.collect()
    }

    /// The address and title of the `[source]` that a chapter defines, or else another in its
    /// folder.
    pub(crate) fn source<'a>(&'a self, chapter: &'a Chapter) -> Option<&'a (String, String)> {
        let mut neighbours = self
            .chapters
            .iter()
            .filter(|it| it.folder == chapter.folder);
        let shared = || neighbours.find_map(|it| it.source.as_ref());
        chapter.source.as_ref().or_else(shared)
    }
}
