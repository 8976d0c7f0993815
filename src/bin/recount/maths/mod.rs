//! The one reader of numbers and formulas. A formula is understood whole, or it is refused.
//!
//! | Folder | In | Out |
//! |---|---|---|
//! | `latex` | Text | Statements and trees, or an error |
//! | `value` | A tree, and its letters | A value, or a failure |
//! | `judge` | Statements, and cells | A verdict for each relation |
//! | `typeset` | A formula, and its marks | MathML |
//! | `prose` | Words | The numbers among them |

mod judge;
mod latex;
mod prose;
#[cfg(test)]
mod tests;
mod typeset;
mod value;

pub(crate) use self::judge::{Accuracy, Comparison, Sample};
pub(crate) use self::judge::{Backing, Context, Coverage, Marks, Refusal, Remedy, Report};
pub(crate) use self::judge::{Script, judge, quote, restate};
pub(crate) use self::latex::{Formula, LatexSpan, Macros, SyntaxError};
pub(crate) use self::prose::words;
pub(crate) use self::typeset::mathml;
pub(crate) use self::value::{Letter, Letters, Table, key_of_text};

/// As much of some text as a message should hold.
fn brief(text: String) -> String {
    match text.char_indices().nth(200) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
