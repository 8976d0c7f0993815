//! The fourth step. In goes a book that has been checked, with what each cell produced and what
//! each tie and formula means. Out comes each chapter's Markdown for mdBook: the author's text,
//! with HTML in the place of the cells, listings, ties and formulas. This step reads no file, and
//! cannot fail.

mod card;
mod cell;
mod evidence;
mod figure;
mod flat;
mod ledger;
mod printed;
mod quotes;
mod results;
mod table;
mod teaser;
mod text;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use rayon::prelude::*;

use self::quotes::QuotedRows;
use crate::check::{Checked, CheckedCell};
use crate::markup::{escape, splice};
use crate::source::{Cell, Chapter, Place};

/// What may not stand as it is in the path of a link.
const UNSAFE: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'%').add(b'?');

/// What the chapters are written for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pass {
    /// Only so that their links can be checked.
    Trial,
    /// Every output that `book.toml` asks for.
    Whole,
}

impl Pass {
    /// Markup that holds no address, and no id that a link should name. A trial does without it.
    fn unlinked(self, markup: impl FnOnce() -> String) -> String {
        match self {
            Self::Trial => String::new(),
            Self::Whole => markup(),
        }
    }
}

/// Writes one chapter.
struct Writer<'a> {
    checked: &'a Checked<'a>,
    chapter: &'a Chapter,
    /// Empty in a trial, where no tie is made a link.
    quoted: &'a QuotedRows<'a>,
    pass: Pass,
}

/// The Markdown for each chapter, in order.
pub(crate) fn chapters(checked: &Checked<'_>, pass: Pass) -> Vec<String> {
    let quoted = &match pass {
        Pass::Trial => QuotedRows::default(),
        Pass::Whole => QuotedRows::of(checked),
    };
    let chapters = checked.book.chapters.par_iter().zip(&checked.prose);
    let written = chapters.map(|(chapter, prose)| {
        let writer = Writer {
            checked,
            chapter,
            quoted,
            pass,
        };
        let is_own = |cell: &&CheckedCell<'_>| std::ptr::eq(cell.outcome.place.chapter, chapter);
        let mut edits = writer.prose(prose);
        let mut blocks = Vec::new();
        // Without `listings`, a block that only prints stays mdBook's, and its output follows it.
        let frames = checked.book.settings.listings;
        for it in checked.cells.iter().filter(is_own) {
            let Cell { span, claim, .. } = it.outcome.place.cell;
            let stays = !frames && claim.is_none();
            match stays
                .then(|| printed::after(&prose.markdown[span.clone()], it))
                .flatten()
            {
                Some(output) => edits.push((span.end..span.end, output)),
                None => blocks.push((span, writer.cell(it))),
            }
        }
        let listings = chapter.listings.iter().filter(|_| frames);
        blocks.extend(listings.map(|it| (&it.span, pass.unlinked(|| cell::listing(it)))));
        for (span, html) in blocks {
            // After a comment, Markdown takes just the one line for HTML, even within a list.
            let end = if prose.markdown[span.clone()].ends_with('\n') {
                "\n"
            } else {
                ""
            };
            edits.push((span.clone(), format!("<!-- -->{html}{end}")));
        }
        splice(&prose.markdown, edits)
    });
    written.collect()
}

impl Writer<'_> {
    /// The address of an id on a cell's page, ready for an attribute.
    fn link(&self, place: Place<'_>, id: &str) -> String {
        let up = "../".repeat(self.chapter.page.matches('/').count());
        let page = utf8_percent_encode(&place.chapter.page, UNSAFE);
        escape(&format!("{up}{page}#{id}"))
    }
}

/// A verdict as a word and a sign, so that its colour is never the only cue.
fn badge(verdict: &str) -> String {
    format!(r#"<span class="verdict {verdict}">{verdict}</span>"#)
}
