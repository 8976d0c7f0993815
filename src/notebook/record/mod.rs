//! What a cell produced, and all else that only the `recount` command needs of the notebook. Not
//! part of the public interface.
#![allow(missing_docs)]

mod format;
mod frames;
mod terminal;

pub use format::*;
pub use frames::{FRAME, VARIABLE, decode};
pub(super) use frames::{enter, is_recording, is_tampering, next_row, push};
pub use terminal::columns;

pub use super::chart::{Axis, Coordinate, Guide, Plot, Series, Stroke};
pub use super::compare::Relation;
pub use super::sides::compare;
pub use super::value::Kind;
use super::value::Value;
use crate::exact::Surd;

pub fn kind(value: &Value) -> &Kind {
    &value.0
}

/// Exact bounds on a number, or `None` for anything else.
pub fn bounds(value: &Value) -> Option<(Surd, Surd)> {
    value.bounds()
}

/// A value as a card shows it: exactly if that is short, and as a decimal if it is not whole.
pub fn in_brief(value: &Value) -> String {
    match kind(value) {
        Kind::Exact(x) => super::digits::brief(x),
        _ => value.to_string(),
    }
}

/// The elements of a list, the values of a `ByInput`, or any other value alone.
pub fn elements(value: &Value) -> &[Value] {
    value.elements()
}
