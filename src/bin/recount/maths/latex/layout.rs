//! Cuts a formula into fragments, wherever a statement may end, and says where each fragment stands.
//! `statements` then decides which fragments go on from others.

use std::ops::{Range, RangeInclusive};

use super::formula::Formula;
use super::token::{Environment, Group, Kind, Token};

/// Tokens with no comma, `\quad`, column's edge or new row between them, unless a sign joins them.
pub(super) struct Fragment {
    pub units: Vec<Range<usize>>,
    pub rows: RangeInclusive<usize>,
    /// How many `&`s of its row stand before its first token, and before its last.
    pub cells: RangeInclusive<usize>,
    /// The cells of the column in which it starts.
    pub column: RangeInclusive<usize>,
    /// What stands between it and the fragment before.
    pub gap: Gap,
    /// Whether it opens with a relation or an operator, and so needs something before it.
    pub goes_on: bool,
    /// Whether it is only words, perhaps in brackets, or a `\vdots`.
    pub is_words: bool,
}

/// What stands between two things that are drawn.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    /// A comma, a full stop or an implication.
    pub has_stop: bool,
    pub has_quad: bool,
    pub has_row: bool,
    pub has_column: bool,
    pub ampersands: usize,
}

pub(super) fn fragments(formula: &Formula) -> Vec<Fragment> {
    let units = formula.units(0..formula.tokens.len());
    let kind = |unit: &Range<usize>| formula.tokens[unit.start].kind;
    let mut layout = Cutter {
        formula,
        has_relation: units.iter().map(kind).any(Kind::is_relation),
        is_array: false,
        row: 0,
        cell: 0,
        gap: Gap::default(),
        follows_words: false,
        fragments: Vec::new(),
    };
    for at in 0..units.len() {
        layout.take(&units[at], &units[at + 1..]);
    }
    layout.fragments
}

struct Cutter<'a> {
    formula: &'a Formula,
    /// With no relation, a row that opens with a minus is only another entry of a table.
    has_relation: bool,
    is_array: bool,
    row: usize,
    cell: usize,
    gap: Gap,
    /// Whether the last unit was a text that stands between two things.
    follows_words: bool,
    fragments: Vec<Fragment>,
}

impl Cutter<'_> {
    fn take(&mut self, unit: &Range<usize>, ahead: &[Range<usize>]) {
        let token = &self.formula.tokens[unit.start];
        match token.kind {
            Kind::Begin(environment) | Kind::End(environment) if !token.is_seen() => {
                self.is_array |= environment == Environment::Array;
                self.start_row();
            }
            Kind::NewRow => self.start_row(),
            Kind::Ampersand => {
                self.cell += 1;
                self.gap.ampersands += 1;
                self.gap.has_column |= self.is_array || self.cell.is_multiple_of(2);
            }
            Kind::Quad => self.gap.has_quad = true,
            Kind::Comma | Kind::Stop | Kind::Implication => self.gap.has_stop = true,
            _ if unit.len() == 1 && !token.is_seen() => {}
            _ => self.add(unit, ahead),
        }
    }

    fn start_row(&mut self) {
        self.row += 1;
        self.cell = 0;
        self.gap.has_row = true;
    }

    fn add(&mut self, unit: &Range<usize>, ahead: &[Range<usize>]) {
        let gap = std::mem::take(&mut self.gap);
        let goes_on = self.goes_on(unit, gap, ahead);
        let is_words = self.is_words(unit);
        let stands_between = self.stands_between(unit, ahead);
        let follows_words = std::mem::take(&mut self.follows_words);

        let parts = self.fragments.last().is_none_or(|last| {
            if gap.has_stop || self.awaits_operand(last) {
                gap.has_stop
            } else if gap.has_row || gap.ampersands > 1 || gap.has_quad && last.is_words {
                true
            } else if gap.has_quad || gap.has_column {
                !goes_on
            } else {
                (stands_between || follows_words) && !(is_words && last.is_words)
            }
        });
        if parts {
            self.fragments.push(Fragment {
                units: Vec::new(),
                rows: self.row..=self.row,
                cells: self.cell..=self.cell,
                column: self.column(),
                gap,
                goes_on,
                is_words,
            });
        }
        if let Some(fragment) = self.fragments.last_mut() {
            fragment.units.push(unit.clone());
            fragment.rows = *fragment.rows.start()..=self.row;
            fragment.cells =
                self.cell.min(*fragment.cells.start())..=self.cell.max(*fragment.cells.end());
            fragment.is_words &= is_words;
            self.follows_words = stands_between && fragment.is_words;
        }
    }

    /// A column of `aligned` has two cells, one on each side of the `&` that lines it up.
    fn column(&self) -> RangeInclusive<usize> {
        if self.is_array {
            return self.cell..=self.cell;
        }
        let left = self.cell - self.cell % 2;
        left..=left + 1
    }

    fn first_seen(&self, unit: &Range<usize>) -> Option<&Token> {
        let mut tokens = self.formula.tokens[unit.clone()].iter();
        tokens.find(|token| token.is_seen())
    }

    fn awaits_operand(&self, fragment: &Fragment) -> bool {
        fragment.units.last().is_some_and(|unit| {
            let kind = self.formula.tokens[unit.start].kind;
            kind.is_relation() || kind.is_operator() || kind.is_script()
        })
    }

    fn is_words(&self, unit: &Range<usize>) -> bool {
        let tokens = &self.formula.tokens[unit.clone()];
        let is_words = |token: &Token| matches!(token.kind, Kind::Text | Kind::DotsDown);
        let is_plain = |token: &Token| match token.kind {
            Kind::Enter(Group::Tie) => false,
            Kind::Open(_) | Kind::Close(_) => true,
            _ => is_words(token) || !token.is_seen(),
        };
        !tokens[0].is_argument && tokens.iter().any(is_words) && tokens.iter().all(is_plain)
    }

    /// A minus opens a new statement only if that has a relation of its own, and it either follows
    /// a comma or stands at the left of a column, with an `&` still to come.
    fn goes_on(&self, unit: &Range<usize>, gap: Gap, ahead: &[Range<usize>]) -> bool {
        match self.first_seen(unit).map(|token| token.kind) {
            Some(Kind::Minus) => {
                let kinds = ahead
                    .iter()
                    .map(|unit| self.formula.tokens[unit.start].kind);
                let is_end = |kind: &Kind| matches!(kind, Kind::NewRow | Kind::Comma | Kind::Text);
                let kinds: Vec<_> = kinds.take_while(|kind| !is_end(kind)).collect();
                let is_at_left = if self.is_array {
                    self.cell == 0 || gap.ampersands > 1
                } else {
                    self.cell.is_multiple_of(2) && (gap.has_row || gap.has_column)
                };
                let is_new = kinds.iter().any(|kind| kind.is_relation())
                    && (gap.has_stop || is_at_left && kinds.contains(&Kind::Ampersand));
                self.has_relation && !is_new
            }
            Some(kind) => kind.is_relation() || kind.is_operator(),
            None => false,
        }
    }

    /// Whether this is a text with maths after it, as in `a = b \text{ and } c = d`. A unit is
    /// not, nor is a name, as in `\text{Var}(X)`.
    fn stands_between(&self, unit: &Range<usize>, ahead: &[Range<usize>]) -> bool {
        let token = &self.formula.tokens[unit.start];
        let next = ahead.iter().find(|unit| {
            let kind = self.formula.tokens[unit.start].kind;
            unit.len() > 1 || !matches!(kind, Kind::Gap | Kind::Enter(_) | Kind::Leave(_))
        });
        let next = next.and_then(|unit| self.first_seen(unit));
        let is_text = token.kind == Kind::Text && !token.is_argument;
        is_text
            && next.is_some_and(|next| match next.kind {
                Kind::Open(_) | Kind::Minus => token.text.ends_with(' '),
                Kind::Comma | Kind::Stop | Kind::Implication => false,
                kind => !kind.is_relation() && !kind.is_operator() && !kind.is_script(),
            })
    }
}
