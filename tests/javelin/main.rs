//! Robot Javelin: the model against the rules played out, and the replies against the model.

mod beyond;
#[path = "../common/mod.rs"]
mod common;
mod contest;
mod convergence;
mod crowd;
mod model;
mod policy;
mod reply;
mod unique;

use proptest::prelude::*;
use recount::exact::ratio;
use recount::javelin::{Spears, Threshold, golden};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        ..common::seeded_with(2025)
    }
}

fn at(numerator: i64, denominator: i64) -> Threshold {
    Threshold::new(ratio(numerator, denominator)).unwrap()
}

/// Coarse values, so that ties and both ends are common; fine ones; and c.
fn any_threshold() -> impl Strategy<Value = Threshold> {
    prop_oneof![
        3 => (0..=4i64).prop_map(|n| at(n, 4)),
        5 => (0..=1000i64).prop_map(|n| at(n, 1000)),
        1 => Just(golden()),
    ]
}

fn any_spears() -> impl Strategy<Value = Spears> {
    [any_threshold(), any_threshold(), any_threshold()]
        .prop_map(|[leak, low, high]| Spears::new(&leak, &low, &high))
}

/// By Hoeffding's inequality, a true chance fails this less than once in 10⁹ runs.
fn assert_agrees(wins: u64, games: u64, chance: f64) {
    let tolerance = (2e9f64.ln() / (2.0 * games as f64)).sqrt();
    approx::assert_abs_diff_eq!(wins as f64 / games as f64, chance, epsilon = tolerance);
}
