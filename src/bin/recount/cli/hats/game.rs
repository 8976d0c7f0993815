//! Making the plan that was asked for, and playing it.

use std::cell::Cell;

use anyhow::{Result, anyhow, bail, ensure};
use indicatif::ProgressBar;
use recount::exact::{Rational, ratio};
use recount::hats::{
    Coin, Commonest, Error, Gamble, Guess, Guessing, Line, Pairs, Parity, Plan, Ranks, Relay,
    Score, Signalling, Sum, Trembling, View, Vote, Wary, Wizard, spell,
};

use super::{Dealer, HatsArgs, Name, word};
use crate::cli::output::bar;

/// With more deals than this, the sum plan is answered by its formula: the same, but at once.
const WORTH_PLAYING: usize = 1 << 20;

/// The most placings of the colourblind, and the most deals in all of them together.
const MAX_PLACINGS: usize = 10_000;
const MAX_ROUNDS: usize = 100_000_000;

/// How a game went.
pub(super) struct Answer {
    pub survivors: Rational,
    pub chances: Vec<Rational>,
    /// The deal, unless it was random.
    pub deal: Option<String>,
    /// What was said, if one deal was played with no coins.
    pub guesses: Option<String>,
    /// How all this was found.
    pub method: &'static str,
}

impl Answer {
    fn of(score: &Score, method: &'static str) -> Self {
        Self {
            survivors: score.survivors().clone(),
            chances: score.chances().to_vec(),
            deal: score.deal().map(spell),
            guesses: None,
            method,
        }
    }
}

/// A plan, with all that it takes to make it.
pub(super) struct Game<'a> {
    pub args: &'a HatsArgs,
    pub name: Name,
}

impl Game<'_> {
    fn wizard(&self) -> Wizard {
        match self.args.wizard {
            Dealer::Random => Wizard::Random,
            Dealer::Listening => Wizard::Listening,
        }
    }

    fn plan(&self, line: &Line) -> Result<Box<dyn Plan>> {
        let prisoners = line.prisoners();
        Ok(match self.name {
            Name::Parity | Name::Trembling | Name::Majority | Name::Vote | Name::Shrewd
                if line.colours() != 2 =>
            {
                bail!("the {} plan needs two colours", word(self.name))
            }
            Name::Guessing => Box::new(Guessing::new(line)),
            Name::Pairs => Box::new(Pairs),
            Name::Parity => Box::new(Parity),
            Name::Sum => Box::new(Sum::new(line)),
            Name::Coin => Box::new(Coin::new(line)),
            Name::Trembling => Box::new(Trembling::new(&vec![self.tremble(line); prisoners])?),
            Name::Colourblind => Box::new(Relay::new(line)),
            Name::Majority | Name::Commonest => Box::new(Commonest::new(line)?),
            Name::Sacrifice => Box::new(Commonest::with_deaths(line)?),
            Name::Gamble => Box::new(Gamble::new(line)),
            Name::Vote => Box::new(Vote::new(line)),
            Name::Optimal => Box::new(Signalling::new(line, self.wizard()).map_err(|error| {
                anyhow!("{error}: --plan colourblind is a simpler plan that may serve")
            })?),
            Name::Shrewd => Box::new(Wary::Shrewd),
            Name::Ranks => Box::new(Ranks),
        })
    }

    fn tremble(&self, line: &Line) -> Rational {
        match (&self.args.tremble, self.args.repeated, line.prisoners()) {
            (Some(chance), ..) => chance.clone(),
            (None, true, 1) => ratio(1, 2),
            (None, true, _) => ratio(9, 20),
            (None, false, prisoners) => ratio(1, (3 * prisoners).div_ceil(2) as i64),
        }
    }

    pub(super) fn on_one_deal(&self, line: &Line, deal: &[usize]) -> Result<Answer> {
        let plan = self.plan(line)?;
        let round = match line.play(&*plan, deal) {
            Err(Error::TossesCoins) => {
                return Ok(Answer::of(&line.score_deal(&*plan, deal)?, "one deal"));
            }
            round => round?,
        };
        let fates = round.lived().iter().map(|&lived| ratio(lived.into(), 1));
        Ok(Answer {
            survivors: fates.clone().sum(),
            chances: fates.collect(),
            deal: Some(spell(deal)),
            guesses: Some(spell(round.guesses())),
            method: "one deal",
        })
    }

    /// The mean of `play` over every placing of the colourblind.
    pub(super) fn over_places(
        &self,
        line: &Line,
        play: impl Fn(&Line) -> Result<Answer>,
    ) -> Result<Answer> {
        let (prisoners, blind) = (line.prisoners(), self.args.blind);
        ensure!(
            self.name != Name::Shrewd || blind == 1 && self.wizard() == Wizard::Random,
            "the shrewd plan needs --blind 1 and a random wizard"
        );
        // A plan that does not fit the line is refused for that, and not for its size.
        self.plan(line)?;
        let most = MAX_PLACINGS.min(MAX_ROUNDS / line.deals()?.len());
        let placings = Vec::from_iter(placings(prisoners, blind).take(most + 1));
        ensure!(
            placings.len() <= most,
            "the {} plan is played at every placing of the colourblind, and the limits are 10,000 \
             placings and 100,000,000 deals in all",
            word(self.name)
        );
        let (mut chances, mut deal) = (vec![ratio(0, 1); prisoners], None);
        for places in &placings {
            let answer = play(&line.with_blind_at(places.iter().copied())?)?;
            for (mean, chance) in chances.iter_mut().zip(answer.chances) {
                *mean += chance / ratio(placings.len() as i64, 1);
            }
            // A listener has another worst deal for each placing.
            deal = answer.deal.filter(|_| self.args.deal.is_some());
        }
        Ok(Answer {
            survivors: chances.iter().sum(),
            chances,
            deal,
            guesses: None,
            method: "every place",
        })
    }

    pub(super) fn against_the_wizard(&self, line: &Line) -> Result<Answer> {
        let plan = self.plan(line)?;
        let (wizard, repeated) = (self.wizard(), self.args.repeated);
        let few = line
            .deals()
            .is_ok_and(|d| (2..=WORTH_PLAYING).contains(&d.len()));
        let all_see = line.with_blind_last(self.args.blind().min(1))? == *line;
        if self.name == Name::Sum && all_see && !few {
            let score = match repeated {
                true => line.repeated_sum_formula(wizard),
                false => line.sum_formula(wizard),
            };
            return Ok(Answer::of(&score?, "formula"));
        }
        let all = line.deals()?.len() as u64;
        // The shorter lines of the repeated game add a geometric series.
        let shorter = if repeated {
            all / (line.colours() as u64 - 1).max(1)
        } else {
            0
        };
        let progress = bar("Playing every deal", all + shorter);
        let score = if repeated {
            let shorter = |line: &Line| {
                let plan = self
                    .plan(line)
                    .expect("a plan for a line fits a shorter one");
                let progress = &progress;
                move |view: &View| watched(&*plan, view, progress)
            };
            line.repeat(wizard, shorter)?.remove(line.prisoners() - 1)
        } else {
            line.score(&|view: &View| watched(&*plan, view, &progress), wizard)?
        };
        Ok(Answer::of(&score, "every deal"))
    }
}

/// Every way to choose this many places in a line of at most 26.
fn placings(prisoners: usize, blind: usize) -> impl Iterator<Item = Vec<usize>> {
    let sets = (0..1_u32 << prisoners).filter(move |set| set.count_ones() as usize == blind);
    sets.map(move |set| {
        (0..prisoners)
            .filter(|place| (set >> place) % 2 == 1)
            .collect()
    })
}

/// The plan's guess. The first prisoner is asked about once a deal, which tells the progress.
fn watched(plan: &dyn Plan, view: &View, progress: &ProgressBar) -> Guess {
    const STRIDE: u64 = 4096;
    thread_local!(static DEALS: Cell<u64> = const { Cell::new(0) });
    if view.place() == 0 && DEALS.replace((DEALS.get() + 1) % STRIDE) == 0 {
        progress.inc(STRIDE);
    }
    plan.guess(view)
}
