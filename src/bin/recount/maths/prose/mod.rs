//! Numbers among words. A formula's digits are read here too, so that the two cannot disagree.

mod numeral;
pub(crate) mod words;

pub(super) use numeral::{Exactness, Numeral};
