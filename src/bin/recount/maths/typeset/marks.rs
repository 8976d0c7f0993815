//! The LaTeX that is drawn: a formula without its ties, and with its checked parts marked.

use std::ops::Range;

use super::mathml;
use crate::markup::splice;
use crate::maths::latex::{Formula, Group, Kind};

impl Formula {
    /// Each of these runs of tokens is marked with its number.
    pub(crate) fn drawn(&self, marks: &[(Range<usize>, usize)]) -> String {
        let mut edits = Vec::new();
        let mut openings = Vec::new();
        for (run, number) in marks {
            for piece in self.markable(run.clone()) {
                let seen = self.seen(piece.clone());
                let Some((&first, &last)) = seen.first().zip(seen.last()) else {
                    continue;
                };
                // An empty group keeps the space around a sign that has something on either side.
                let lead = if self.joins_on(first, piece.start) {
                    "{}"
                } else {
                    ""
                };
                let trail = if self.is_spaced(last) { "{}" } else { "" };
                let start = self.tokens[piece.start].place.start;
                let end = self.tokens[piece.end - 1].place.end;
                edits.push((end..end, format!("{trail}}}")));
                openings.push((start..start, format!("{{{}{lead}", mathml::mark(*number))));
            }
        }
        edits.extend(openings);
        let ties = self.ties.iter().map(|tie| &tie.tokens);
        for ours in ties.chain(&self.unchecked) {
            let [open, close] = if self.is_group(ours.start) {
                ["{", "}"]
            } else {
                [" ", " "]
            };
            edits.push((self.tokens[ours.start].place.clone(), open.into()));
            edits.push((self.tokens[ours.end - 1].place.clone(), close.into()));
        }
        splice(&self.latex, edits)
    }

    /// Whether TeX sets space around a token that has something on either side.
    fn is_spaced(&self, token: usize) -> bool {
        let kind = self.tokens[token].kind;
        kind.is_relation() || matches!(kind, Kind::Plus | Kind::Minus | Kind::Times)
    }

    /// Whether the first drawn token of a piece goes on from what stands before it.
    fn joins_on(&self, first: usize, piece: usize) -> bool {
        let opens_a_side = || {
            let mut sides = self
                .statements
                .iter()
                .flat_map(|statement| &statement.sides);
            sides.any(|side| self.seen(side.iter().copied()).first() == Some(&first))
        };
        let is_tie = self.tokens[piece].kind == Kind::Enter(Group::Tie);
        self.tokens[first].kind.is_relation() || self.is_spaced(first) && !is_tie && !opens_a_side()
    }

    /// Whether a token opens a group that is drawn. Ours may run over rows, as no group can, and
    /// `\unchecked{=}` must keep the space of a relation.
    fn is_group(&self, open: usize) -> bool {
        let token = &self.tokens[open];
        let Some(close) = token.partner.filter(|close| *close > open) else {
            return false;
        };
        match token.kind {
            Kind::Enter(Group::Unchecked) => token.is_argument,
            Kind::Enter(Group::Tie) => !self.has_rows(open + 1..close),
            _ => true,
        }
    }

    fn has_rows(&self, tokens: Range<usize>) -> bool {
        let mut at = tokens.start;
        while at < tokens.end {
            let token = &self.tokens[at];
            if matches!(token.kind, Kind::Ampersand | Kind::NewRow) {
                return true;
            }
            at = token.partner.unwrap_or(at).max(at) + 1;
        }
        false
    }

    /// The longest parts of a range that can each be put in braces.
    fn markable(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let mut pieces = Vec::new();
        let mut piece: Option<Range<usize>> = None;
        let mut at = range.start;
        while at < range.end {
            let token = &self.tokens[at];
            let close = token
                .partner
                .filter(|close| *close < range.end && self.is_group(at));
            let next = close.unwrap_or(at) + 1;
            let is_edge =
                token.partner.is_some() || matches!(token.kind, Kind::Ampersand | Kind::NewRow);
            if close.is_none() && is_edge {
                pieces.extend(piece.take());
            } else if close.is_some() || !matches!(token.kind, Kind::Gap | Kind::Quad) {
                piece = Some(piece.map_or(at, |piece| piece.start)..next);
            }
            at = next;
        }
        pieces.extend(piece);
        pieces
    }
}
