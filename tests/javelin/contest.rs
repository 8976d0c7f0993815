//! The honest contest with any number of robots and throws, and the proof that robots play alike.

use approx::assert_abs_diff_eq;
use proptest::prelude::*;
use proptest::sample::subsequence;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use recount::exact::{Rational, ratio};
use recount::javelin::*;

use crate::{any_threshold, assert_agrees, seeded};

/// The proof's thresholds and distances are whole numbers of steps, of one over this.
const STEPS: i64 = 24;

/// The distance at which a robot with this plan finishes.
fn finish(plan: &[f64], rng: &mut ChaCha8Rng) -> f64 {
    for &threshold in plan {
        let throw = rng.random();
        if throw > threshold {
            return throw;
        }
    }
    rng.random()
}

/// The chance of finishing short of `x`, with these thresholds, the lowest and last first.
fn short_of(thresholds: &[i64], x: i64) -> Rational {
    thresholds.iter().fold(ratio(x, STEPS), |later, &t| {
        ratio(t, STEPS) * later + ratio((x - t).max(0), STEPS)
    })
}

/// The greatest ratio of A's chance of finishing short to B's, and all the steps that have it.
fn peak(a: &[i64], b: &[i64]) -> (Rational, Vec<i64>) {
    let at = |x| short_of(a, x) / short_of(b, x);
    let greatest = (1..=STEPS).map(at).max().unwrap();
    let places = (1..=STEPS).filter(|&x| at(x) == greatest).collect();
    (greatest, places)
}

fn any_two_plans() -> impl Strategy<Value = [Vec<i64>; 2]> {
    (1..=4usize).prop_flat_map(|decisions| {
        let plan = subsequence(Vec::from_iter(1..STEPS), decisions);
        [plan.clone(), plan]
    })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_equilibrium_is_its_own_best_reply(robots in 2..=30usize, throws in 2..=8usize) {
        let contest = Contest::new(robots, throws).unwrap();
        let plan = contest.equilibrium();
        let reply = contest.best_reply(&vec![plan.clone(); robots - 1]).unwrap();
        assert_abs_diff_eq!(plan[..], reply[..], epsilon = 1e-7);
    }

    #[test]
    fn with_two_throws_the_best_reply_is_the_exact_one(rival in any_threshold()) {
        let plans = [vec![rival.value().to_f64()]];
        let reply = Contest::new(2, 2).unwrap().best_reply(&plans).unwrap();
        let exact = best_threshold(&Spears::honest(&rival));
        assert_abs_diff_eq!(reply[0], exact.value().to_f64(), epsilon = 1e-7);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_ratio_over_one_peaks_at_a_threshold_of_its_denominator([a, b] in any_two_plans()) {
        let (greatest, places) = peak(&a, &b);
        prop_assume!(greatest > ratio(1, 1));
        prop_assert!(b.iter().any(|threshold| places.contains(threshold)));
    }

    /// In an equilibrium A's threshold there could not be the lower, which is the contradiction.
    #[test]
    fn at_the_lowest_such_peak_the_other_threshold_is_lower([a, b] in any_two_plans()) {
        let (a, b) = if short_of(&a, 1) <= short_of(&b, 1) { (a, b) } else { (b, a) };
        let b_need_not_copy = |m: usize| a[..m] == b[..m] || peak(&a[..m], &b[..m]).0 > ratio(1, 1);
        prop_assume!(a != b && (1..=a.len()).all(b_need_not_copy));
        let (_, places) = peak(&a, &b);
        let m = b.iter().position(|threshold| places.contains(threshold)).unwrap();
        prop_assert!(a[m] < b[m]);
    }
}

#[test]
fn played_out_a_robot_is_torn_at_each_threshold() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let plan = Contest::new(3, 4).unwrap().equilibrium();
    let games = 400_000;
    for (decision, &threshold) in plan.iter().enumerate() {
        let mut by_keeping = 0;
        let mut by_carrying_on = 0;
        for _ in 0..games {
            let longest = f64::max(finish(&plan, &mut rng), finish(&plan, &mut rng));
            by_keeping += u64::from(threshold > longest);
            by_carrying_on += u64::from(finish(&plan[decision + 1..], &mut rng) > longest);
        }
        let beats_one = (plan.iter().rev()).fold(threshold, |later, t| {
            t * later + f64::max(threshold - t, 0.0)
        });
        assert_agrees(by_keeping, games, beats_one * beats_one);
        assert_agrees(by_carrying_on, games, beats_one * beats_one);
    }
}

#[test]
fn every_contest_has_a_falling_threshold_for_each_decision() {
    for robots in 2..=30 {
        for throws in 2..=30 {
            let plan = Contest::new(robots, throws).unwrap().equilibrium();
            assert_eq!(plan.len(), throws - 1);
            assert!(plan.is_sorted_by(|earlier, later| earlier > later));
            assert!(plan[0] < 1.0 && plan[throws - 2] > 0.6, "{plan:?}");
        }
    }
}

#[test]
fn the_smallest_contest_is_the_fair_game() {
    let plan = Contest::new(2, 2).unwrap().equilibrium();
    assert_abs_diff_eq!(plan[0], golden().value().to_f64(), epsilon = 1e-15);
}

#[test]
fn sizes_and_plans_that_do_not_fit_are_refused() {
    for (robots, throws) in [(1, 2), (2, 1), (0, 0), (31, 2), (2, usize::MAX)] {
        let error = Contest::new(robots, throws).unwrap_err().to_string();
        assert!(error.contains("from 2 to 30"), "{error}");
    }
    let contest = Contest::new(2, 3).unwrap();
    for rivals in [
        vec![],
        vec![vec![0.7, 0.6]; 2],
        vec![vec![0.7]],
        vec![vec![0.7, 1.5]],
        vec![vec![f64::NAN, 0.6]],
    ] {
        let error = contest.best_reply(&rivals).unwrap_err().to_string();
        assert!(error.contains("1 rival plan(s), of 2"), "{error}");
    }
}
