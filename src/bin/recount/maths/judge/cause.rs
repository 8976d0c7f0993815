//! The words for what is refused, and for what is left unchecked.

use std::fmt;

use super::trial::{FEWEST_INPUTS, Mismatch};
use crate::maths::latex::SyntaxError;
use crate::maths::value::Failure;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Syntax(SyntaxError),
    #[error("{0}")]
    UnknownLetter(String),
    #[error("this tie is empty")]
    EmptyTie,
    #[error("`{0}` has nothing on one side")]
    EmptySide(String),
    #[error("in `{side}`, what stands beside `{tie}` reads as part of the tied number")]
    NotApart { side: String, tie: String },
    #[error("the formula gives {}{}, but `{tie}` is {}{}", mismatch.left, At(&mismatch.inputs), mismatch.right, mismatch.gap)]
    Differs { tie: String, mismatch: Mismatch },
    #[error("`{relation}` fails{}: the left side is {}, and the right is {}{}", At(&mismatch.inputs), mismatch.left, mismatch.right, mismatch.gap)]
    Fails {
        relation: String,
        mismatch: Mismatch,
        has_variable: bool,
    },
    #[error("`{part}` cannot be tested{}: {failure}", At(inputs))]
    NoValue {
        part: String,
        inputs: String,
        failure: Failure,
    },
    #[error(
        "`{part}` can be tested at only {tried} of its cell's {all} inputs, and needs {FEWEST_INPUTS}: {why}"
    )]
    TooFewInputs {
        part: String,
        tried: usize,
        all: usize,
        why: String,
    },
    #[error("cannot test the relation `{0}`")]
    UnknownRelation(String),
    #[error(r"`\pmod` needs an `\equiv` or an `=` to belong to")]
    StrayModulus,
    #[error("`{0}` has a name on one side, so nothing checks its `≠`")]
    DeniesAName(String),
    #[error("`{0}` has no digits to be a rounding, and its sides are not equal")]
    AboutWithoutDigits(String),
    #[error("`{0}` sets two unequal roundings equal")]
    UnequalRoundings(String),
    #[error("the sides of `{0}` have different units")]
    Units(String),
    #[error("this displayed relation has no tie, so nothing checks it")]
    NoTie,
    #[error("a tie with a relation in it must hold whole sides")]
    PartOfASide,
    #[error("a part of this tie is in no relation")]
    InNoRelation,
    #[error("this relation uses nothing from its cell")]
    UsesNothing,
    #[error("`{0}` is never met with equality, so a wrong bound could pass too")]
    SlackBound(String),
    #[error("what is printed must fail somewhere, but this holds wherever it is tested")]
    NotRefuted,
}

impl Cause {
    /// What the author can do about it.
    pub(crate) fn hint(&self) -> Option<&'static str> {
        Some(match self {
            Self::UnknownLetter(_) => {
                "a cell gives a letter its meaning with `.written(…)`, or as an input"
            }
            Self::NotApart { .. } => "put it within the tie, or the tie in brackets",
            Self::Fails {
                has_variable: true, ..
            } => {
                r"if it is an equation to be solved, mark one side `given`, or write `\unchecked{=}`"
            }
            Self::TooFewInputs { .. } => "give the cell more inputs",
            Self::UnequalRoundings(_) => r"write `\approx`",
            Self::NoTie => {
                r"tie one side to a cell, or mark it `\tie{given}{…}` or `\unchecked{…}`"
            }
            Self::InNoRelation => "put it outside the tie",
            Self::UsesNothing => "use one of its inputs, or give it a letter with `.written(…)`",
            Self::SlackBound(_) => {
                "add an input at which its sides are equal, or write a strict inequality"
            }
            _ => return None,
        })
    }
}

/// Why nothing checks a part that is allowed to stand.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Exemption {
    #[error(r"this is marked `\unchecked`")]
    Marked,
    #[error("this relation has no tie")]
    NoTie,
    #[error("a name has no value to test this relation with")]
    BesideAName,
    #[error("nothing checks that one statement follows from the other")]
    Implication,
    #[error("this is in no relation, and is not tied whole")]
    InNoRelation,
    #[error("this is quoted from a source")]
    Quoted,
    #[error("a value that this needs is missing")]
    MissingValue,
}

/// Such as ` at n = 3`, or nothing if there are no inputs.
struct At<'a>(&'a str);

impl fmt::Display for At<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            "" => Ok(()),
            inputs => write!(f, " at {inputs}"),
        }
    }
}
