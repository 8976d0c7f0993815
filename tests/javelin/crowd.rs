//! Honest robots in a crowd, each with a threshold of its own.

use proptest::collection::vec;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use recount::javelin::*;

use crate::{any_threshold, assert_agrees, seeded};

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_crowd_agrees_with_the_rules(
        throw in any_threshold(),
        rivals in vec(any_threshold(), 0..5),
        seed: u64,
    ) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let thresholds = Vec::from_iter(rivals.iter().map(|t| t.value().to_f64()));
        let (games, held) = (100_000, throw.value().to_f64());
        let (mut by_keeping, mut by_rethrowing) = (0, 0);
        for _ in 0..games {
            let finish = |&threshold: &f64| match rng.random::<f64>() {
                first if first > threshold => first,
                _ => rng.random(),
            };
            let longest = thresholds.iter().map(finish).fold(-1.0, f64::max);
            by_keeping += u64::from(held > longest);
            by_rethrowing += u64::from(rng.random::<f64>() > longest);
        }
        assert_agrees(by_keeping, games, keep_in_crowd(&throw, &rivals).to_f64());
        assert_agrees(by_rethrowing, games, rethrow_in_crowd(&rivals).to_f64());
    }

    #[test]
    fn one_rival_is_the_plain_model(rival in any_threshold()) {
        prop_assert_eq!(rethrow(&rival), rethrow_in_crowd(&[rival]));
    }
}
