//! Plans in which the colourblind simply guess, and the rest work round them.

use super::sighted::missing;
use super::{Feedback, Guess, Line, Plan, View};

const BLUE: usize = 0;
const RED: usize = 1;

/// For the colourblind at known places: the first sighted prisoner announces the sum.
///
/// The colourblind say blue, except that one in last place can solve the sum. With two colours and
/// heard verdicts, the others correct for their wrong guesses. Otherwise a wrong guess does not
/// give a hat away, so their hats are left out of the sum.
#[derive(Clone, Debug)]
pub struct Relay {
    colours: usize,
    announcer: usize,
    /// For each place, whether its prisoner can only guess.
    must_guess: Vec<bool>,
    fates_give_hats_away: bool,
}

impl Line {
    /// The place of the first sighted prisoner, or of the last prisoner if none is sighted.
    pub(super) fn announcer(&self) -> usize {
        let sighted = self.blind.iter().position(|&blind| !blind);
        sighted.unwrap_or(self.prisoners() - 1)
    }

    /// For each place, whether its prisoner lacks the eyes to finish a sum. The last needs none.
    pub(super) fn guessers(&self) -> Vec<bool> {
        let mut guessers = self.blind.clone();
        guessers[self.prisoners() - 1] = false;
        guessers
    }
}

impl Relay {
    /// The plan for this line's colours, feedback and colourblind.
    pub fn new(line: &Line) -> Self {
        Self {
            colours: line.colours,
            announcer: line.announcer(),
            must_guess: line.guessers(),
            fates_give_hats_away: line.colours == 2 && line.feedback != Feedback::Silent,
        }
    }
}

/// The sum of the colours that he has heard and seen from place `first` on, less the `skipped`.
pub(super) fn sum_from(first: usize, view: &View, skipped: &[bool]) -> usize {
    let sum = |start: usize, colours: &[usize]| -> usize {
        let colours = colours.iter().zip(skipped.iter().skip(start));
        colours.map(|(&c, &skip)| if skip { 0 } else { c }).sum()
    };
    let heard = view.heard().get(first..).unwrap_or_default();
    sum(first, heard) + sum(view.place() + 1, view.seen())
}

impl Plan for Relay {
    // ANCHOR: relay
    fn guess(&self, view: &View) -> Guess {
        if self.must_guess.get(view.place()) != Some(&false) {
            return Guess::sure(BLUE);
        }
        // He adds up the other hats in front of the announcer.
        let first = self.announcer + 1;
        let known = if self.fates_give_hats_away {
            view.parity_from(first)
        } else {
            sum_from(first, view, &self.must_guess)
        };
        Guess::sure(match view.heard().get(self.announcer) {
            None => known % self.colours,
            Some(&total) => missing(total, known, self.colours),
        })
    }
    // ANCHOR_END: relay
}

/// The [`Coin`](super::Coin) plan for the colourblind, who stand first and last if they can.
///
/// Whoever must guess tosses a coin. The first sighted prisoner adds the words behind him to the
/// sum of the hats that the others can work out, so the listening wizard cannot aim at him either.
/// With b ≥ 2 colourblind, one of them first and one last, that guarantees N − b + b/k.
#[derive(Clone, Debug)]
pub struct Gamble(Relay);

impl Gamble {
    /// The plan for this line's colours and colourblind.
    pub fn new(line: &Line) -> Self {
        Self(Relay::new(line))
    }
}

impl Plan for Gamble {
    fn guess(&self, view: &View) -> Guess {
        let Self(relay) = self;
        if relay.must_guess.get(view.place()) != Some(&false) {
            return Guess::toss(vec![1; relay.colours]);
        }
        let (coins, since) = view.heard().split_at(relay.announcer);
        let hats = sum_from(relay.announcer + 1, view, &relay.must_guess);
        let known = hats + coins.iter().sum::<usize>();
        Guess::sure(match since.first() {
            None => known % relay.colours,
            Some(&total) => missing(total, known, relay.colours),
        })
    }
}

/// For two colours and one colourblind prisoner whose place the others do not know.
///
/// It is the parity plan, in which he counts no hats ahead. If the second prisoner dies,
/// either he was the colourblind one or the parity was a blind guess. The third must bet on one
/// of these, and his fate tells the rest which it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wary {
    /// The third bets that the parity is right.
    Trusting,
    /// The third bets that it is wrong.
    Distrusting,
    /// The colourblind prisoner says blue unless he is last, and the third bets that the parity is
    /// wrong only if he has heard blue and then red. If every place is as likely as any other, no
    /// plan for three or more saves more on average.
    Shrewd,
}

impl Plan for Wary {
    fn guess(&self, view: &View) -> Guess {
        Guess::sure(match self {
            Self::Trusting => wary(view, false),
            Self::Distrusting => wary(view, true),
            Self::Shrewd => shrewd(view),
        })
    }
}

// ANCHOR: wary
fn wary(view: &View, third_distrusts: bool) -> usize {
    // Places count from 0. If the third dies too, his bet was wrong.
    let flip = view.died(1) && third_distrusts != view.died(2);
    let announced = view.heard().first().unwrap_or(&BLUE);
    let parity = announced + usize::from(flip);
    missing(parity, view.parity_from(1), 2)
}
// ANCHOR_END: wary

// ANCHOR: shrewd
fn shrewd(view: &View) -> usize {
    let colourblind = view.ahead().is_none();
    let last = view.place() + 1 == view.prisoners();
    if colourblind && !last {
        return BLUE;
    }
    let third_distrusts = view.heard().starts_with(&[BLUE, RED]);
    wary(view, third_distrusts)
}
// ANCHOR_END: shrewd
