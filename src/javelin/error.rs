//! What can be wrong with a request.

use crate::exact::NumberError;

/// The most games that one simulation plays: a few seconds' work.
pub(super) const MAX_GAMES: u64 = 100_000_000;

/// The most robots, and the most throws, in a contest. Up to here no worth overflows an `f64`.
pub(super) const MAX_CONTEST: usize = 30;

/// Why a threshold, a formula, a contest or a simulation was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Text that is neither `c` nor a number.
    #[error(transparent)]
    Number(#[from] NumberError),
    /// A threshold below 0.
    #[error("a threshold or leak point cannot be negative: throws run from 0 to 1")]
    Negative,
    /// A threshold above 1.
    #[error("a threshold or leak point cannot be more than 1, the longest throw")]
    AboveOne,
    /// An order that does not list the formula's letters.
    #[error("an order lists each letter once, smallest first, as in \"{example}\"")]
    #[non_exhaustive]
    Order {
        /// An order that would have been accepted.
        example: &'static str,
    },
    /// A formula whose vertex in this letter is no polynomial.
    #[error("the formula must be a parabola in {0}, with a plain number before {0}²")]
    NoVertex(char),
    /// More than 10⁸ games.
    #[error("cannot simulate {0} games: the limit is {MAX_GAMES}")]
    TooManyGames(u64),
    /// A contest with too few or too many robots or throws.
    #[error("robots and throws must each be from 2 to {MAX_CONTEST}, not {robots} and {throws}")]
    #[non_exhaustive]
    ContestSize {
        /// The robots that were asked for.
        robots: usize,
        /// The throws that were asked for.
        throws: usize,
    },
    /// Rivals' plans that do not fit their contest.
    #[error("this contest needs {rivals} rival plan(s), of {thresholds} threshold(s) from 0 to 1")]
    #[non_exhaustive]
    Plans {
        /// How many plans are needed.
        rivals: usize,
        /// How many thresholds each needs.
        thresholds: usize,
    },
}
