//! What a relation was found to be at a few of its inputs, for its card.

use recount::notebook::Value;
use recount::notebook::record::bounds;

/// A longer exact form is given as a decimal.
const LONGEST_NUMBER: usize = 24;

pub(crate) struct Comparison {
    pub sign: &'static str,
    pub modulus: Option<String>,
    /// Whether the left is a formula's value and the right its cell's. Otherwise they are the two
    /// sides of a printed relation.
    pub is_with_cell: bool,
    /// Up to three, with one at which a bound is met. A refuted relation has one at which it fails.
    pub samples: Vec<Sample>,
    /// At how many inputs it was tried. A constant and an identity have none.
    pub tried: Option<usize>,
    pub accuracy: Accuracy,
}

pub(crate) struct Sample {
    /// Such as `N = 3, k = 2`.
    pub inputs: String,
    pub left: String,
    pub right: String,
}

/// How far two values were found to agree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Accuracy {
    Exact,
    Bits(usize),
    Digits(usize),
    /// To ten digits, if a tail or a sliver that was only estimated is as small as it seems.
    Estimated,
}

impl Accuracy {
    /// The lesser of two.
    pub(super) fn and(self, other: Self) -> Self {
        let bits = |accuracy: &Self| match *accuracy {
            Self::Exact => usize::MAX,
            Self::Bits(bits) => bits,
            Self::Digits(digits) => 1 + digits * 10 / 3,
            Self::Estimated => 0,
        };
        std::cmp::min_by_key(self, other, bits)
    }
}

/// A value as a card shows it.
pub(super) fn short(value: &Value) -> String {
    let text = value.to_string();
    let is_long = text.starts_with('≈') || text.chars().count() > LONGEST_NUMBER;
    let float = bounds(value).map(|(low, _)| low.to_f64());
    let Some(x) = float.filter(|x| is_long && x.is_normal()) else {
        return text.trim_start_matches("≈ ").to_owned();
    };
    // Without its zeros, 9 + 15⁻¹⁰ would pass for a whole number.
    match Value::from(x).to_string() {
        whole if !whole.contains(['.', 'e']) && x.abs() < 1e9 => {
            let places = 9 - x.abs().log10() as usize;
            format!("{x:.places$}")
        }
        decimal => decimal,
    }
}
