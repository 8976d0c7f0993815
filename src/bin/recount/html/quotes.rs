//! The rows that ties lead to, and the ways in which the text quotes each. A quote has a place of
//! its own in its row, at which its link ends.

use std::collections::HashMap;

use recount::notebook::record::Output;

use super::flat::flat;
use crate::check::{Checked, Link, Meaning, Pick, Piece};
use crate::markup::escape;
use crate::maths::mathml::wrap_marks;
use crate::source::Place;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Quote {
    pub pick: Pick,
    /// As HTML with no tags.
    pub text: String,
}

/// A check or a shown value.
pub(super) struct QuotedRow<'a> {
    pub output: &'a Output,
    /// Each with its number, which counts from 1 in the order of the book.
    pub quotes: HashMap<Quote, usize>,
}

#[derive(PartialEq, Eq, Hash)]
struct RowKey<'a> {
    page: &'a str,
    anchor: &'a str,
    number: usize,
}

impl<'a> RowKey<'a> {
    fn new(place: Place<'a>, number: usize) -> Self {
        Self {
            page: &place.chapter.page,
            anchor: &place.cell.anchor,
            number,
        }
    }
}

#[derive(Default)]
pub(super) struct QuotedRows<'a>(HashMap<RowKey<'a>, QuotedRow<'a>>);

impl<'a> QuotedRows<'a> {
    pub(super) fn of(checked: &'a Checked<'a>) -> Self {
        let mut rows = Self::default();
        for cell in &checked.cells {
            for (output, number) in cell.outcome.outputs.iter().zip(&cell.rows) {
                if let Some(number) = *number {
                    let key = RowKey::new(cell.outcome.place, number);
                    let quotes = HashMap::new();
                    rows.0.insert(key, QuotedRow { output, quotes });
                }
            }
        }
        let in_cells = checked.cells.iter().flat_map(|cell| {
            let opening = cell.opening.iter().map(|(_, passage)| passage);
            opening.chain(cell.captions.iter().flatten())
        });
        for passage in checked.prose.iter().chain(in_cells) {
            for piece in &passage.pieces {
                rows.add_ties(piece);
            }
        }
        rows
    }

    pub(super) fn get(&self, place: Place<'a>, number: usize) -> Option<&QuotedRow<'a>> {
        self.0.get(&RowKey::new(place, number))
    }

    fn add_ties(&mut self, piece: &Piece<'a>) {
        match &piece.meaning {
            Meaning::Tie {
                label,
                link: Some(link),
            } => self.add(link, escape(unstyled(label))),
            Meaning::Maths(formula) => {
                if let Some(link) = &formula.whole {
                    self.add(link, flat(&formula.mathml));
                }
                wrap_marks(&formula.mathml, |index, part| {
                    self.add(formula.links.get(index)?.as_ref()?, flat(&part));
                    None
                });
            }
            _ => {}
        }
    }

    fn add(&mut self, link: &Link<'a>, text: String) {
        let key = RowKey::new(link.row.place, link.row.number);
        if let Some(row) = self.0.get_mut(&key) {
            let next = row.quotes.len() + 1;
            let pick = link.row.pick;
            row.quotes.entry(Quote { pick, text }).or_insert(next);
        }
    }
}

/// A tie's label without its emphasis or its backticks.
pub(super) fn unstyled(label: &str) -> &str {
    label.trim_matches(['*', '_', '`'])
}
