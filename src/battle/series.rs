//! The dead's chance from two short series, in floating point with an error bound.
//!
//! The closed form is an incomplete beta integral, of (1 − u²)^(L−1) (1 + u)^D over part of
//! [−1, 1]. Expanding (1 + u)^D and integrating term by term gives
//!
//! ```text
//! 1 − p = D · c · (1 + r₁ + r₁r₃ + …) / (1 + r₀ + r₀r₂ + …)
//! rⱼ = (D − j)(D − j − 1) / ((j + 2)(2L + j + 1))        c = C(2L, L) / 4^L
//! ```
//!
//! Every term is positive and the ratios fall, so a series can be cut with a known error. Near
//! the frontier a dozen terms do the work of the closed form's D. For large L, c comes from
//! Brouncker's continued fraction: with s = 4L + 1,
//!
//! ```text
//! 4 / (πc²) = s + 1² / (2s + 3² / (2s + 5² / (2s + …)))
//! ```

use std::f64::consts::PI;

use super::Battle;

impl Battle {
    /// The ratios r for j = `first`, `first` + 2, …, as numerator and denominator.
    pub(super) fn ratios(self, first: u64) -> impl Iterator<Item = (u64, u128)> {
        let Self { living, dead } = self;
        (first..dead).step_by(2).map(move |j| {
            let below = u128::from(j + 2) * u128::from(2 * living + j + 1);
            ((dead - j) * (dead - j - 1), below)
        })
    }

    /// The dead's chance and a bound on its error. Neither is finite if a series overflows.
    pub(super) fn estimate_defeat(self) -> (f64, f64) {
        let (odd, odd_terms) = self.sum(1);
        let (even, even_terms) = self.sum(0);
        // Overflow must not pass for a chance of zero.
        let even = if even.is_finite() { even } else { f64::NAN };
        let chance = self.dead as f64 * central(self.living) * odd / even;
        // Each rounding is a relative error of at most EPSILON / 2, and nothing is subtracted, so
        // the errors at worst add up. A term brings four: turning its denominator into a float,
        // dividing, multiplying and adding. `central`, the cut tails and the line above bring fewer
        // than 80. Charging a whole EPSILON for each leaves room for the errors' own products.
        let roundings = 4 * (odd_terms + even_terms) + 80;
        (chance, chance * f64::from(roundings) * f64::EPSILON)
    }

    fn sum(self, first: u64) -> (f64, u32) {
        let (mut sum, mut term, mut terms) = (1.0, 1.0, 0);
        for (above, below) in self.ratios(first) {
            // The same float, without the slow conversion of a `u128`.
            let below = u64::try_from(below).map_or_else(|_| below as f64, |it| it as f64);
            let ratio = above as f64 / below;
            term *= ratio;
            sum += term;
            terms += 1;
            // From here the rest is less than this term, which no longer moves the sum.
            if ratio < 0.5 && sum + term == sum {
                break;
            }
        }
        (sum, terms)
    }
}

/// C(2L, L) / 4^L, within 64 roundings.
pub(super) fn central(living: u64) -> f64 {
    if living <= 32 {
        return (1..=living)
            .map(|k| (2 * k - 1) as f64 / (2 * k) as f64)
            .product();
    }
    let s = (4 * living + 1) as f64;
    let odd = [11.0, 9.0, 7.0, 5.0, 3.0, 1.0];
    let rest = odd.iter().fold(0.0, |rest, k| k * k / (2.0 * s + rest));
    (4.0 / (PI * (s + rest))).sqrt()
}

#[cfg(test)]
mod tests {
    use num_traits::{Signed, ToPrimitive};

    use super::*;
    use crate::exact::Rational;

    #[test]
    fn the_error_bound_holds_and_is_small() {
        for living in (1..80).chain([500, 2000]) {
            for dead in [1, 2, 3, 10, 33, 90] {
                let battle = Battle { living, dead };
                let (estimate, bound) = battle.estimate_defeat();
                let sum = battle.exact_chance().unwrap() + Rational::from_float(estimate).unwrap();
                let error = (sum - Rational::from_integer(1.into()))
                    .abs()
                    .to_f64()
                    .unwrap();
                assert!(
                    error <= bound / 2.0 && bound < 1e-13,
                    "{battle:?}: {error} {bound}"
                );
            }
        }
    }

    #[test]
    fn the_bound_counts_every_rounding() {
        // Six dead give each series three terms.
        let (chance, bound) = Battle { living: 5, dead: 6 }.estimate_defeat();
        approx::assert_relative_eq!(bound / chance / f64::EPSILON, 104.0, max_relative = 1e-12);
    }

    #[test]
    fn a_long_series_is_cut_short() {
        let (_, terms) = Battle {
            living: 1_000_000,
            dead: 1000,
        }
        .sum(0);
        assert!(terms < 16, "{terms}");
    }

    #[test]
    fn overflow_gives_no_estimate() {
        for dead in 1000..1100 {
            let (chance, _) = Battle { living: 1, dead }.estimate_defeat();
            assert!(
                !chance.is_finite() || (chance - 1.0).abs() < 1e-9,
                "{dead}: {chance}"
            );
        }
    }
}
