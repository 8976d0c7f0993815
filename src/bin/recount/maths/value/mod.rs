//! A tree and the meanings of its letters go in, and a value or a failure comes out.
//!
//! | Job | Modules |
//! |---|---|
//! | The walk over a tree | `evaluate`, `lookup` |
//! | What letters mean | `scope`, `table` |
//! | Arithmetic, exact where it can be | `quantity`, `functions`, `transcendental` |
//! | Sums and products | `series` |
//! | Derivatives | `derivative` |
//! | Integrals | `integral`, which hands what is no polynomial to `quadrature` and `disc` |

mod derivative;
mod disc;
mod evaluate;
mod failure;
mod functions;
mod integral;
mod lookup;
mod quadrature;
mod quantity;
mod scope;
mod series;
mod table;
mod transcendental;

pub(super) use evaluate::{Estimate, Source, evaluate, evaluate_cell};
pub(super) use failure::{Evaluated, Failure};
pub(super) use quantity::{Calculator, PRECISIONS, Quantity};
pub(crate) use scope::{Letter, Letters};
pub(super) use scope::{Meanings, Scope};
pub(crate) use table::{Table, key_of_text};
