//! One deal, played once. The tests hold the faster referee of `referee.rs` to this one.

use super::{Error, Line, Plan, View};

/// The record of one deal played by a plan that tosses no coin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub(super) line: Line,
    pub(super) hats: Vec<usize>,
    pub(super) guesses: Vec<usize>,
    pub(super) lived: Vec<bool>,
}

impl Line {
    /// Plays one deal, however long the line.
    ///
    /// # Errors
    ///
    /// If the deal does not fit the line, or the plan tosses a coin or names no colour of the game.
    pub fn play(&self, plan: &dyn Plan, deal: &[usize]) -> Result<Round, Error> {
        self.check_deal(deal)?;
        // ANCHOR: round
        let (mut guesses, mut fates) = (Vec::new(), Vec::new());
        for &hat in deal {
            let view = View::new(self, deal, &guesses, &fates);
            let guess = plan.guess(&view).without_a_toss()?;
            self.check_colour(guess)?;
            guesses.push(guess);
            fates.push(guess == hat);
        }
        // ANCHOR_END: round
        if self.slays_all(deal, &guesses) {
            fates.fill(false);
        }
        Ok(Round {
            line: self.clone(),
            hats: deal.to_vec(),
            guesses,
            lived: fates,
        })
    }
}

impl Round {
    /// The deal.
    pub fn hats(&self) -> &[usize] {
        &self.hats
    }

    /// What each prisoner said.
    pub fn guesses(&self) -> &[usize] {
        &self.guesses
    }

    /// Whether each prisoner lived.
    pub fn lived(&self) -> &[bool] {
        &self.lived
    }

    /// How many lived.
    pub fn survivors(&self) -> usize {
        self.lived.iter().filter(|&&lived| lived).count()
    }
}
