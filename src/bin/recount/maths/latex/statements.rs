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
    pub lead: Lead,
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
    lead: Lead,
    /// Whether it follows words within a row, as a reason does. No row goes on from it.
    is_aside: bool,
}

/// What the words before a piece have said of it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Lead {
    Nothing,
    /// A remark that opens the row.
    Remark,
    /// "for", "if" or "when".
    Condition,
    /// Words between two statements.
    Words,
    /// Words that are not understood, and hold on to what follows them.
    Stray,
}

pub(super) fn gather(formula: &Formula, pieces: Vec<Piece>) -> Vec<Statement> {
    let mut drafts: Vec<Draft> = Vec::new();
    // The draft that took the last piece.
    let mut current: Option<usize> = None;
    let mut lead = Lead::Nothing;
    let mut pieces = pieces.into_iter().enumerate().peekable();
    while let Some((index, piece)) = pieces.next() {
        let opens_row = index == 0 || piece.gap.has_row;
        let last = current.map(|at| &drafts[at]);
        let row_is_empty = last.is_none_or(|last| last.row() < *piece.rows.start());
        let before = std::mem::replace(&mut lead, Lead::Nothing);
        let before = if opens_row { Lead::Nothing } else { before };
        if piece.is_words {
            let next = pieces.peek().map(|(_, next)| next);
            lead = role_of_words(formula, &piece, opens_row, last, next);
            if lead != Lead::Stray {
                continue;
            }
        }

        let is_stray = before == Lead::Stray || lead == Lead::Stray && !row_is_empty;
        let starts_column = opens_row || piece.gap.has_column || before == Lead::Remark;
        // After several statements, a `\pmod` may be meant for them all.
        let is_for_all =
            formula.tokens[piece.tokens().start].kind == Kind::Modulus && drafts.len() > 1;
        current = match () {
            () if is_stray => current,
            () if piece.goes_on && starts_column && !is_for_all => column_above(&drafts, &piece),
            () => None,
        };
        match current {
            Some(at) => drafts[at].pieces.push(piece),
            None => {
                current = Some(drafts.len());
                drafts.push(Draft {
                    pieces: vec![piece],
                    opens_its_row: opens_row,
                    lead: before,
                    is_aside: !row_is_empty && before != Lead::Nothing,
                });
            }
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
    let adds_a_condition =
        text.trim() == "and" && last.is_some_and(|it| it.lead == Lead::Condition);
    match next_in_row {
        _ if is_maths(&text) => Lead::Stray,
        None if is_set_off => Lead::Nothing,
        Some(_) if is_condition(&text) || adds_a_condition => Lead::Condition,
        Some(next) if next.is_words && is_set_off => Lead::Nothing,
        Some(next) if opens_row && next.gap.has_quad => Lead::Remark,
        Some(next) if last_has_relation && has_relation(next) => Lead::Words,
        _ => Lead::Stray,
    }
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty())
}

/// Whether some words go on with the formula, as "million", "mod 5" and "= 8" do.
fn is_maths(text: &str) -> bool {
    let is_modulus = matches!(words_of(text).next(), Some("mod" | "modulo"));
    let has_sign = text.trim_start().starts_with(['=', '<', '>', '+']);
    words::scales(text) || is_modulus || has_sign
}

/// Whether some words are such as "for" or "for all".
pub(super) fn is_condition(text: &str) -> bool {
    matches!(
        Vec::from_iter(words_of(text))[..],
        ["for" | "if" | "when" | "whenever"] | ["for", "all" | "any" | "each" | "every"]
    )
}

/// The statement from which a piece goes on: the lowest in its column, or else the last so far.
fn column_above(drafts: &[Draft], piece: &Piece) -> Option<usize> {
    let cell = *piece.cells.start();
    let rank = |draft: &Draft| {
        let is_in_column = draft.pieces.iter().any(|it| it.column == piece.column);
        let is_aligned = |it: &Piece| *it.cells.start() < cell && cell <= *it.cells.end();
        let is_aligned = draft.pieces.iter().any(is_aligned);
        (is_in_column, draft.row(), is_aligned)
    };
    let chains = (0..drafts.len()).filter(|at| !drafts[*at].is_aside);
    chains.max_by_key(|at| rank(&drafts[*at]))
}

impl Piece {
    fn tokens(&self) -> Range<usize> {
        let start = self.units.first().map_or(0, |unit| unit.start);
        start..self.units.last().map_or(0, |unit| unit.end)
    }

    /// The `\pmod` at its end, with the argument.
    fn modulus(&self, formula: &Formula) -> Vec<usize> {
        match &self.units[..] {
            [.., command, argument] if formula.tokens[command.start].kind == Kind::Modulus => {
                (command.start..argument.end).collect()
            }
            _ => Vec::new(),
        }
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
        let last = self.pieces.last();
        let modulus = last.map_or(Vec::new(), |piece| piece.modulus(formula));
        let mut tokens = Vec::new();
        for piece in &self.pieces {
            // Each row may repeat the modulus.
            let own = piece.modulus(formula);
            let is_repeated = formula.quote(&own) == formula.quote(&modulus);
            tokens.extend(
                piece
                    .tokens()
                    .filter(|at| !is_repeated || !own.contains(at)),
            );
        }
        let sides = tokens.split(|at| signs.binary_search(at).is_ok());
        Statement {
            sides: sides.map(<[usize]>::to_vec).collect(),
            signs,
            modulus,
            rows: *self.pieces[0].rows.start()..=self.row(),
            opens_its_row: self.opens_its_row,
            lead: self.lead,
        }
    }
}
