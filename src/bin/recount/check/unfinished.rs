//! What the cells that did not run to their end might have named. Only a problem that could come
//! of that is held back.

use crate::run::Outcome;
use crate::source::{Chapter, Code, Place};

pub(super) struct Unfinished<'a> {
    /// Each cell that stopped early, and whether it had named anything by then.
    failed: Vec<(Place<'a>, bool)>,
    /// Whether some cells were not started, of which nothing is known.
    has_unstarted: bool,
}

impl<'a> Unfinished<'a> {
    pub(super) fn new<'b>(
        failed: impl Iterator<Item = &'b Outcome<'a>>,
        has_unstarted: bool,
    ) -> Self
    where
        'a: 'b,
    {
        Self {
            failed: failed.map(|it| (it.place, !it.names.is_empty())).collect(),
            has_unstarted,
        }
    }

    /// Whether one of them may have been about to name the value of this tie.
    pub(super) fn may_name(&self, tie: &str) -> bool {
        let mut codes = self.failed.iter().map(|(place, _)| &place.cell.code);
        self.has_unstarted || codes.any(|code| spells(code, tie) || computes_a_name(code))
    }

    /// Whether one of them may have been about to write a letter that this chapter can use: as one
    /// of its cells, or as a cell that it may be tied to.
    pub(super) fn may_write_for(&self, chapter: &Chapter) -> bool {
        let may_write = |(place, has_named): &(Place<'_>, bool)| {
            let code = &place.cell.code;
            let is_near = *has_named || std::ptr::eq(place.chapter, chapter);
            is_near && (code.mentions(&["written"]) || !code.lexes)
        };
        self.has_unstarted || self.failed.iter().any(may_write)
    }
}

/// Whether some code holds a string that is this tie's name, with or without its parts.
fn spells(code: &Code, tie: &str) -> bool {
    let ends = tie.match_indices(['.', '@']).map(|(at, _)| at);
    let mut names = ends.chain([tie.len()]).map(|end| &tie[..end]);
    names.any(|name| code.mentions(&[&format!("{name:?}")]))
}

/// Whether some code may give a name that it does not spell out.
fn computes_a_name(code: &Code) -> bool {
    let is_spelt = |at: usize| code.word(at + 2).starts_with('"') && code.word(at + 3) == ")";
    !code.lexes || !code.find(&["named", "("]).all(is_spelt)
}
