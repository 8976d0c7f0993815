//! Gathers a formula's fragments into statements, and cuts each statement into sides.
//!
//! A fragment that opens with a relation or an operator goes on from its own column above. A remark
//! is dropped. Other words part two statements if each has a relation. If not, they stay in their
//! side, which then cannot be read.

use std::ops::{Range, RangeInclusive};

use super::formula::Formula;
use super::layout::Fragment;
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

/// A statement to which later fragments may still be added.
struct Draft {
    fragments: Vec<Fragment>,
    opens_its_row: bool,
    lead: Lead,
    /// Whether it follows words within a row, as a reason does. No row goes on from it.
    is_aside: bool,
}

/// What the words before a fragment have said of it.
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

pub(super) fn gather(formula: &Formula, fragments: Vec<Fragment>) -> Vec<Statement> {
    let mut drafts: Vec<Draft> = Vec::new();
    // The draft that took the last fragment.
    let mut current: Option<usize> = None;
    let mut lead = Lead::Nothing;
    let mut fragments = fragments.into_iter().enumerate().peekable();
    while let Some((index, fragment)) = fragments.next() {
        let opens_row = index == 0 || fragment.gap.has_row;
        let last = current.map(|at| &drafts[at]);
        let row_is_empty = last.is_none_or(|last| last.row() < *fragment.rows.start());
        let before = std::mem::replace(&mut lead, Lead::Nothing);
        let before = if opens_row { Lead::Nothing } else { before };
        if fragment.is_words {
            let next = fragments.peek().map(|(_, next)| next);
            lead = role_of_words(formula, &fragment, opens_row, last, next);
            if lead != Lead::Stray {
                continue;
            }
        }

        let is_stray = before == Lead::Stray || lead == Lead::Stray && !row_is_empty;
        let starts_column = opens_row || fragment.gap.has_column || before == Lead::Remark;
        // After several statements, a `\pmod` may be meant for them all.
        let is_for_all =
            formula.tokens[fragment.tokens().start].kind == Kind::Modulus && drafts.len() > 1;
        if !is_stray {
            let continues = fragment.goes_on && starts_column && !is_for_all;
            current = continues
                .then(|| column_above(&drafts, &fragment))
                .flatten();
        }
        match current {
            Some(at) => drafts[at].fragments.push(fragment),
            None => {
                current = Some(drafts.len());
                drafts.push(Draft {
                    fragments: vec![fragment],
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
    fragment: &Fragment,
    opens_row: bool,
    last: Option<&Draft>,
    next: Option<&Fragment>,
) -> Lead {
    let tokens = formula.tokens[fragment.tokens()].iter();
    let texts = tokens.filter(|token| token.kind == Kind::Text);
    let text: String = texts.map(|token| &*token.text).collect();
    let next_in_row = next.filter(|next| !next.gap.has_row);
    let is_set_off = opens_row || fragment.gap.has_quad || fragment.gap.ampersands > 0;
    let has_relation = |fragment: &Fragment| fragment.signs(formula).next().is_some();
    let last_has_relation = last.is_some_and(|last| last.fragments.iter().any(has_relation));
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

/// The statement from which a fragment goes on: the lowest in its column, or else the last so far.
fn column_above(drafts: &[Draft], fragment: &Fragment) -> Option<usize> {
    let cell = *fragment.cells.start();
    let rank = |draft: &Draft| {
        let overlaps = |it: &Fragment| {
            it.cells.start() <= fragment.column.end() && fragment.column.start() <= it.cells.end()
        };
        let is_in_column = draft.fragments.iter().any(overlaps);
        let is_aligned = |it: &Fragment| *it.cells.start() < cell && cell <= *it.cells.end();
        let is_aligned = draft.fragments.iter().any(is_aligned);
        (is_in_column, draft.row(), is_aligned)
    };
    let chains = (0..drafts.len()).filter(|at| !drafts[*at].is_aside);
    chains.max_by_key(|at| rank(&drafts[*at]))
}

impl Fragment {
    fn tokens(&self) -> Range<usize> {
        let start = self.units.first().map_or(0, |unit| unit.start);
        start..self.units.last().map_or(0, |unit| unit.end)
    }

    /// The `\pmod` at its end, with the argument.
    fn modulus(&self, formula: &Formula) -> Vec<usize> {
        let [.., command, argument] = &self.units[..] else {
            return Vec::new();
        };
        let kinds = [command, argument].map(|unit| formula.tokens[unit.start].kind);
        if kinds[0] != Kind::Modulus || kinds[1].is_relation() {
            return Vec::new();
        }
        (command.start..argument.end).collect()
    }

    fn signs(&self, formula: &Formula) -> impl Iterator<Item = usize> {
        let starts = self.units.iter().map(|unit| unit.start);
        starts.filter(|at| formula.tokens[*at].kind.is_relation())
    }
}

impl Draft {
    /// The last row that it has reached.
    fn row(&self) -> usize {
        self.fragments
            .last()
            .map_or(0, |fragment| *fragment.rows.end())
    }

    fn finish(&self, formula: &Formula) -> Statement {
        let signs = self
            .fragments
            .iter()
            .flat_map(|fragment| fragment.signs(formula));
        let signs: Vec<_> = signs.collect();
        let last = self.fragments.last();
        let modulus = last.map_or(Vec::new(), |fragment| fragment.modulus(formula));
        let mut tokens = Vec::new();
        for fragment in &self.fragments {
            // Each row may repeat the modulus.
            let own = fragment.modulus(formula);
            let is_same = formula.quote(&own) == formula.quote(&modulus);
            let is_repeated = own == modulus || is_same && formula.ties_in(&own).is_empty();
            tokens.extend(
                fragment
                    .tokens()
                    .filter(|at| !is_repeated || !own.contains(at)),
            );
        }
        let sides = tokens.split(|at| signs.binary_search(at).is_ok());
        Statement {
            sides: sides.map(<[usize]>::to_vec).collect(),
            signs,
            modulus,
            rows: *self.fragments[0].rows.start()..=self.row(),
            opens_its_row: self.opens_its_row,
            lead: self.lead,
        }
    }
}
