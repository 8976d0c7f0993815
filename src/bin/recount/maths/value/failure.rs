//! Why a tree has no value.

use super::quantity::Quantity;

pub(crate) type Evaluated<T = Quantity> = Result<T, Failure>;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// A function's table, or `cases`, lacks this input. The formula may have values at others.
    #[error("{0}")]
    NoRow(String),
    /// A variable of a polynomial stands where only a number can.
    #[error("{0}")]
    NotPolynomial(&'static str),
    /// A letter has no meaning here, or not that of a number.
    #[error("{0}")]
    NoMeaning(String),
    /// The arithmetic has no result, or none that this precision can decide.
    #[error("{0}")]
    Arithmetic(String),
    /// More precision would not help.
    #[error("{0}")]
    Limit(String),
}

impl From<&str> for Failure {
    fn from(why: &str) -> Self {
        Self::Arithmetic(why.into())
    }
}
