//! A plan that tosses coins to outwit the listening wizard.

use super::line::needs;
use super::sighted::missing;
use super::{Error, Guess, Line, Plan, View};
use crate::exact::{Rational, ratio};
use num_traits::ToPrimitive;

/// For heard verdicts: with two colours, the plan that beats N − 1 against the listening wizard.
///
/// Each prisoner makes the guesses so far, his own, and the hats that he sees add up to 0 modulo
/// the number of colours. But until someone dies, each has a chance of trembling, and naming any
/// other colour instead.
#[derive(Clone, Debug)]
pub struct Trembling {
    colours: usize,
    /// For each place, the weight of the steady guess and that of each other colour.
    odds: Vec<(u32, u32)>,
}

impl Trembling {
    /// The plan for two colours with these chances of trembling, place by place. Later places
    /// never tremble.
    ///
    /// # Errors
    ///
    /// If a chance is not in [0, 1], or its denominator is 2³² or more.
    pub fn new(chances: &[Rational]) -> Result<Self, Error> {
        Self::with_colours(2, chances)
    }

    /// The plan for this line's colours. A chance of trembling is shared evenly among all the
    /// colours but the steady one.
    ///
    /// # Errors
    ///
    /// If there is only one colour, a chance is not in [0, 1], or the denominator of its shares is
    /// 2³² or more.
    pub fn for_line(line: &Line, chances: &[Rational]) -> Result<Self, Error> {
        needs("trembling", "two colours or more", line.colours > 1)?;
        Self::with_colours(line.colours, chances)
    }

    fn with_colours(colours: usize, chances: &[Rational]) -> Result<Self, Error> {
        let others = colours as u32 - 1;
        let odds = |chance: &Rational| {
            let share = chance * ratio(1, others.into());
            let (each, all) = (share.numer().to_u32()?, share.denom().to_u32()?);
            Some((all.checked_sub(each.checked_mul(others)?)?, each))
        };
        let odds: Option<_> = chances.iter().map(odds).collect();
        let odds = odds.ok_or(Error::Chance)?;
        Ok(Self { colours, odds })
    }
}

// ANCHOR: trembling
impl Plan for Trembling {
    fn guess(&self, view: &View) -> Guess {
        let known = view.heard().iter().chain(view.seen()).sum();
        let steady = missing(0, known, self.colours);
        let all_live = || (0..view.place()).all(|i| !view.died(i));
        match self.odds.get(view.place()) {
            Some(&(keep, tremble @ 1..)) if all_live() => {
                let mut weights = vec![tremble; self.colours];
                weights[steady] = keep;
                Guess::toss(weights)
            }
            _ => Guess::sure(steady),
        }
    }
}
// ANCHOR_END: trembling
