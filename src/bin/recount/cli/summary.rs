//! The closing lines of `build` and `verify`, which must read well for any count.

use std::fmt;

use super::output::counted;
use crate::check::Checked;
use crate::maths::Coverage;
use crate::run::Ending;

/// How many of some claims hold. Of none, there is nothing to say.
pub(super) fn claims(held: usize, all: usize) -> Option<String> {
    Some(match (held, all) {
        (_, 0) => return None,
        (0, 1) => "The one claim fails".into(),
        (_, 1) => "The one claim holds".into(),
        (0, 2) => "Both claims fail".into(),
        (2, 2) => "Both claims hold".into(),
        (0, _) => format!("All {all} claims fail"),
        (1, _) => format!("1 of {all} claims holds"),
        _ if held == all => format!("All {all} claims hold"),
        _ => format!("{held} of {all} claims hold"),
    })
}

/// What is known of a book with no errors, ready for another sentence to follow.
pub(super) fn sound(claim_count: usize, ties: usize) -> String {
    let quoted = match ties {
        0 => None,
        1 => Some("one result quoted in prose is right".to_owned()),
        _ => Some(format!("{ties} results quoted in prose are right")),
    };
    match (claims(claim_count, claim_count), quoted) {
        (None, None) => String::new(),
        (None, Some(quoted)) => format!("The {quoted}. "),
        (Some(claims), None) => format!("{claims}. "),
        (Some(claims), Some(quoted)) => format!("{claims}, and the {quoted}. "),
    }
}

/// How much of a book's formulas is checked.
pub(super) fn formulas(checked: &Checked<'_>) -> String {
    let listed = match checked.unchecked.len() {
        0 => "No formula has an unchecked part.".to_owned(),
        1 => "One part of a formula is unchecked.".to_owned(),
        count => format!("{count} parts of formulas are unchecked."),
    };
    let kinds = [
        (Coverage::Whole, "checked whole"),
        (Coverage::Part, "checked in part"),
        (Coverage::Not, "not checked"),
        (Coverage::Given, "given"),
    ];
    let counts = kinds.into_iter().filter_map(|(coverage, words)| {
        let count = checked.tally.formulas(coverage);
        (count > 0).then(|| format!("{count} {words}"))
    });
    match Vec::from_iter(counts).join(", ") {
        counts if counts.is_empty() => listed,
        counts => format!("{listed} Displayed formulas: {counts}."),
    }
}

/// How many of a book's blocks of Rust were run.
#[derive(Default)]
pub(super) struct Blocks {
    pub ran: usize,
    /// Those that are meant only to compile, or not to.
    compiled: usize,
    /// Those that rustdoc would run, and we did not.
    pub unrun: usize,
}

impl Blocks {
    pub(super) fn count(checked: &Checked<'_>) -> Self {
        let mut blocks = Self::default();
        for outcome in checked.cells.iter().map(|it| &it.outcome) {
            match (&outcome.ending, outcome.place.cell.fence.mode.runs()) {
                (Ending::Ignored, _) | (Ending::Untried, false) => {}
                (Ending::Untried | Ending::Rejected(_), true) => blocks.unrun += 1,
                (_, true) => blocks.ran += 1,
                (_, false) => blocks.compiled += 1,
            }
        }
        let chapters = checked.book.chapters.iter();
        blocks.unrun += chapters.map(|it| it.unmarked).sum::<usize>();
        blocks
    }
}

impl fmt::Display for Blocks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.ran + self.unrun == 0 {
            return match self.compiled {
                0 => write!(f, "There is no block to run."),
                count => write!(f, "{} had only to be compiled.", counted(count, "block")),
            };
        }
        write!(f, "{} ran", counted(self.ran, "block"))?;
        if self.compiled > 0 {
            write!(f, " ({} more had only to be compiled)", self.compiled)?;
        }
        match self.unrun {
            0 => write!(f, ": every one that rustdoc would run."),
            unrun => write!(f, ", and {unrun} that rustdoc would run did not."),
        }
    }
}
