//! The one reader of numbers and formulas, and their values. LaTeX or words go in, with the values
//! that cells computed. Out come faults, the parts that were checked, and MathML.
//!
//! | Step | Modules |
//! |---|---|
//! | LaTeX to ties, statements and sides | `tex`, `macros`, `tokens`, `formula`, `split` |
//! | A side to a tree that covers all of it | `parse`, `tree` |
//! | A tree to a number or a polynomial | `scope`, `table`, `evaluate`, `lookup`, and the arithmetic of `quantity`, `functions` and `transcendental` |
//! | An integral | `integral`, which hands what is no polynomial to `quadrature` and `disc` |
//! | Values to verdicts | `compare`, `tie`, `relation` |
//! | The rules for a statement | `statement`, `chain`, `whole`, `coverage`, which fill a `report` |
//! | The page | `marks`, `mathml` |
//! | Words | `numeral`, which also reads a formula's digits, `words` and `quote` |

mod chain;
mod compare;
mod coverage;
mod disc;
mod evaluate;
mod formula;
mod functions;
mod integral;
mod lookup;
mod macros;
mod marks;
pub(crate) mod mathml;
mod numeral;
mod parse;
mod quadrature;
mod quantity;
mod quote;
mod relation;
mod report;
mod restate;
mod scope;
mod split;
mod statement;
mod table;
#[cfg(test)]
mod tests;
mod tex;
mod tie;
mod tokens;
mod transcendental;
mod tree;
mod whole;
pub(crate) mod words;

pub(crate) use self::formula::Formula;
pub(crate) use self::macros::Macros;
pub(crate) use self::quote::quote;
pub(crate) use self::report::{Context, Coverage, Evidence, Report};
pub(crate) use self::restate::{Script, restate};
pub(crate) use self::scope::{Letter, Letters};
pub(crate) use self::statement::check;
pub(crate) use self::table::{Table, key_of_text};

/// Reads a formula without its chapter's macros, for something that does not depend on them.
pub(crate) fn skim<T>(latex: &str, look: impl FnOnce(&Formula<'_>) -> T) -> Option<T> {
    let latex = Macros::default().expand(latex).ok()?;
    Formula::read(&latex).ok().as_ref().map(look)
}

/// As much of some text as a message should hold.
fn brief(text: String) -> String {
    match text.char_indices().nth(200) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
