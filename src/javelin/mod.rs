//! Robot Javelin, in exact arithmetic.
//!
//! Two robots, Java-lin and Spears, each throw a distance uniform on [0, 1], and may discard it
//! for a second throw, which stands. The longer distance wins. Before it decides, Spears learns
//! whether Java-lin's first throw was below a *leak point*. Every chance here is Java-lin's.
//!
//! ```
//! use recount::javelin::{best_spears, best_threshold, chance, golden};
//!
//! let spears = best_spears(&golden(), &golden());
//! let threshold = best_threshold(&spears);
//! assert_eq!(threshold.to_string(), "7/12");
//! assert_eq!(chance(&threshold, &spears).to_string(), "(229 − 60√5)/192");
//! ```
//!
//! The model of the game is [`keep`], [`rethrow`] and their average, [`chance`]; every best reply
//! is read from it. [`formula`] gives the same chances as polynomials, and [`simulate`] shares
//! nothing with either but the rules. [`Contest`] is the honest game with more robots or throws.

mod contest;
mod error;
pub mod formula;
mod full_leak;
#[doc(hidden)]
pub mod game;
mod model;
mod picture;
mod policy;
mod reply;
mod simulation;
mod tower;

pub use contest::Contest;
pub use error::Error;
pub use full_leak::{FullLeak, full_leak};
pub use model::{chance, chance_when, keep, keep_in_crowd, rethrow, rethrow_in_crowd};
pub use picture::diagram;
pub use policy::{Side, Spears, Threshold, golden};
pub use reply::{best_spears, best_threshold};
pub use simulation::{simulate, simulate_rules};
pub use tower::{Leak, Level, equilibrium, tower};
