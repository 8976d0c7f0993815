//! Gathers a formula's pieces into statements, and cuts each statement into sides.
//!
//! A piece that opens with a relation or an operator goes on from its own column above. A remark
//! is dropped. Other words part two statements if each has a relation. If not, they stay in their
//! side, which then cannot be read.

use std::ops::{Range, RangeInclusive};

use super::formula::Formula;
use super::layout::Piece;
use super::token::Kind;
use crate::maths::prose::words;

/// Sides, with a relation between each and the next. Each part is a list of tokens.
pub(crate) struct Statement {
    pub sides: Vec<Vec<usize>>,
    /// One fewer than the sides.
    pub signs: Vec<usize>,
    /// A `\pmod` at the end, with its argument.
    pub modulus: Vec<usize>,
    pub rows: RangeInclusive<usize>,
    pub opens_its_row: bool,
    /// Whether it follows "for", "if" or "when".
    pub follows_for: bool,
}

impl Statement {
    /// All of it, in order.
    pub(crate) fn tokens(&self) -> Vec<usize> {
        let mut tokens = [&self.sides.concat()[..], &self.signs, &self.modulus].concat();
        tokens.sort_unstable();
        tokens
    }
}

/// A statement to which later pieces may still be added.
struct Draft {
    pieces: Vec<Piece>,
    opens_its_row: bool,
    follows_for: bool,
    /// Whether it follows words within a row, as a reason does. No row goes on from it.
    is_aside: bool,
}

/// What the words before a piece have said of it.
#[derive(Clone, Copy, PartialEq)]
enum Lead {
    Nothing,
    /// A remark that opens the row.
    Remark,
    Condition,
    /// Words between two statements.
    Words,
    /// Words that are not understood, and hold on to what follows them.
    Stray,
}

pub(super) fn gather(formula: &Formula, pieces: Vec<Piece>) -> Vec<Statement> {
    let mut drafts: Vec<Draft> = Vec::new();
    let mut lead = Lead::Nothing;
    let mut pieces = pieces.into_iter().enumerate().peekable();
    while let Some((index, piece)) = pieces.next() {
        let opens_row = index == 0 || piece.gap.has_row;
        let row_is_empty = drafts.iter().all(|draft| draft.row() < *piece.rows.start());
        let before = std::mem::replace(&mut lead, Lead::Nothing);
        let before = if opens_row { Lead::Nothing } else { before };
        if piece.is_words {
            let next = pieces.peek().map(|(_, next)| next);
            lead = role_of_words(formula, &piece, opens_row, drafts.last(), next);
            if lead != Lead::Stray {
                continue;
            }
        }

        let starts_column = opens_row || piece.gap.has_column || before == Lead::Remark;
        let earlier = match () {
            () if before == Lead::Stray || lead == Lead::Stray && !row_is_empty => {
                drafts.last_mut()
            }
            () if piece.goes_on && starts_column => column_above(&mut drafts, &piece),
            () => None,
        };
        match earlier {
            Some(draft) => draft.pieces.push(piece),
            None => drafts.push(Draft {
                pieces: vec![piece],
                opens_its_row: opens_row,
                follows_for: before == Lead::Condition,
                is_aside: !row_is_empty && before != Lead::Nothing,
            }),
        }
    }
    drafts.iter().map(|draft| draft.finish(formula)).collect()
}

fn role_of_words(
    formula: &Formula,
    piece: &Piece,
    opens_row: bool,
    last: Option<&Draft>,
    next: Option<&Piece>,
) -> Lead {
    let tokens = formula.tokens[piece.tokens()].iter();
    let texts = tokens.filter(|token| token.kind == Kind::Text);
    let text: String = texts.map(|token| &*token.text).collect();
    let next_in_row = next.filter(|next| !next.gap.has_row);
    let is_set_off = opens_row || piece.gap.has_quad || piece.gap.ampersands > 0;
    let has_relation = |piece: &Piece| piece.signs(formula).next().is_some();
    let last_has_relation = last.is_some_and(|last| last.pieces.iter().any(has_relation));
    match next_in_row {
        _ if words::scales(&text) => Lead::Stray,
        None if is_set_off => Lead::Nothing,
        Some(_) if is_condition(&text) => Lead::Condition,
        Some(next) if next.is_words && is_set_off => Lead::Nothing,
        Some(next) if opens_row && next.gap.has_quad => Lead::Remark,
        Some(next) if last_has_relation && has_relation(next) => Lead::Words,
        _ => Lead::Stray,
    }
}

/// Whether some words are such as "for" or "for all".
pub(super) fn is_condition(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    matches!(
        words[..],
        ["for" | "if" | "when"] | ["for", "all" | "any" | "each" | "every"]
    )
}

/// The statement from which a piece goes on: the lowest in its column, or else the last so far.
fn column_above<'a>(drafts: &'a mut [Draft], piece: &Piece) -> Option<&'a mut Draft> {
    let cell = *piece.cells.start();
    let rank = |draft: &Draft| {
        let is_in_column = draft.pieces.iter().any(|it| it.column == piece.column);
        let is_aligned = |it: &Piece| *it.cells.start() < cell && cell <= *it.cells.end();
        let is_aligned = draft.pieces.iter().any(is_aligned);
        (is_in_column, draft.row(), is_aligned)
    };
    let chains = drafts.iter_mut().filter(|draft| !draft.is_aside);
    chains.max_by_key(|draft| rank(draft))
}

impl Piece {
    fn tokens(&self) -> Range<usize> {
        let start = self.units.first().map_or(0, |unit| unit.start);
        start..self.units.last().map_or(0, |unit| unit.end)
    }

    fn signs(&self, formula: &Formula) -> impl Iterator<Item = usize> {
        let starts = self.units.iter().map(|unit| unit.start);
        starts.filter(|at| formula.tokens[*at].kind.is_relation())
    }
}

impl Draft {
    /// The last row that it has reached.
    fn row(&self) -> usize {
        self.pieces.last().map_or(0, |piece| *piece.rows.end())
    }

    fn finish(&self, formula: &Formula) -> Statement {
        let signs = self.pieces.iter().flat_map(|piece| piece.signs(formula));
        let signs: Vec<_> = signs.collect();
        let mut tokens: Vec<_> = self.pieces.iter().flat_map(Piece::tokens).collect();
        let modulus = match self.pieces.last().map(|piece| &piece.units[..]) {
            Some([.., command, _]) if formula.tokens[command.start].kind == Kind::Modulus => {
                tokens.split_off(tokens.partition_point(|at| *at < command.start))
            }
            _ => Vec::new(),
        };
        let sides = tokens.split(|at| signs.binary_search(at).is_ok());
        Statement {
            sides: sides.map(<[usize]>::to_vec).collect(),
            signs,
            modulus,
            rows: *self.pieces[0].rows.start()..=self.row(),
            opens_its_row: self.opens_its_row,
            follows_for: self.follows_for,
        }
    }
}
