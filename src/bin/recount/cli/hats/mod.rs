//! `recount hats`: its arguments, and the game that they ask for.

mod deal;
mod game;
mod report;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use recount::exact::{Rational, parse_count, parse_number};
use recount::hats::Line;

use super::output::Printout;
use game::Game;

#[derive(clap::Args)]
pub(super) struct HatsArgs {
    /// How many prisoners, up to 10,000 [default: 10, or as many as --deal has]
    #[arg(long, value_name = "N", value_parser = count, allow_hyphen_values = true)]
    prisoners: Option<usize>,

    /// How many colours, up to 1,000 [default: 2, or as many as --deal needs]
    #[arg(long, visible_alias = "colors", value_name = "K")]
    #[arg(value_parser = count, allow_hyphen_values = true)]
    colours: Option<usize>,

    /// How many are colourblind. They stand last, unless the plan says otherwise
    #[arg(long, value_name = "B", default_value = "0")]
    #[arg(value_parser = count, allow_hyphen_values = true)]
    blind: usize,

    /// Where the colourblind stand, counting the first speaker as 1: 2,3
    #[arg(
        long,
        value_name = "PLACES",
        value_delimiter = ',',
        conflicts_with = "blind"
    )]
    #[arg(value_parser = count, allow_hyphen_values = true)]
    blind_at: Vec<usize>,

    /// How the hats are dealt
    #[arg(long, default_value = "random")]
    wizard: Dealer,

    /// What the prisoners do [default: the best plan here that tosses no coin]
    #[arg(long, value_name = "NAME")]
    plan: Option<Name>,

    /// After any death, the survivors play again
    #[arg(long)]
    repeated: bool,

    /// Play this one deal, first speaker first: BRRG, 0,1,1,2 or 0112
    #[arg(long, value_name = "HATS", conflicts_with = "repeated")]
    deal: Option<String>,

    /// The trembling plan's chance [default: 1/⌈3N/2⌉, or 9/20 with --repeated]
    #[arg(long, value_name = "CHANCE", value_parser = parse_number, allow_hyphen_values = true)]
    tremble: Option<Rational>,
}

fn count(text: &str) -> Result<usize> {
    Ok(parse_count(text)?.try_into()?)
}

#[derive(Clone, Copy, ValueEnum)]
enum Dealer {
    /// Every deal is equally likely
    Random,
    /// He knows the plan, and picks the worst deal for it
    Listening,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Name {
    /// Everyone picks a colour at random
    #[value(alias = "guess")]
    Guessing,
    /// One of each pair names the other's hat
    Pairs,
    /// The first says whether the blue hats are even in number (two colours)
    Parity,
    /// The first names the sum of the hats that he sees
    Sum,
    /// The first guesses at random, and the second passes on the sum
    Coin,
    /// All assume an even parity, but each may tremble (two colours)
    Trembling,
    /// The sum plan, in which the colourblind guess
    #[value(alias = "colorblind")]
    Colourblind,
    /// The colourblind all say the colour that most of them wear (two colours)
    Majority,
    /// The colourblind all say their commonest colour
    Commonest,
    /// The commonest colour, or more if the sighted die to say it (ten prisoners, three colours)
    Sacrifice,
    /// One colourblind prisoner stands first, and whoever must guess tosses a coin
    Gamble,
    /// At known random places, the first sighted prisoner announces a vote (two colours)
    Vote,
    /// The sighted signal to the colourblind by dying (two colours, 14 prisoners at most)
    Optimal,
    /// One colourblind prisoner, at a secret random place, always says blue (two colours)
    Shrewd,
    /// The sum plan for prisoners who do not know the colours
    Ranks,
}

impl Name {
    fn best(line: &Line, blind: usize) -> Self {
        let stand_last = line.with_blind_last(blind).as_ref() == Ok(line);
        match (blind, line.colours(), line.prisoners()) {
            (_, 2, _) if !stand_last => Self::Vote,
            _ if !stand_last => Self::Colourblind,
            (0 | 1, ..) => Self::Sum,
            (3.., 2, _) => Self::Optimal,
            (3..10, 3, 10) => Self::Sacrifice,
            (3.., 3.., prisoners) if blind < prisoners => Self::Commonest,
            _ => Self::Colourblind,
        }
    }
}

impl HatsArgs {
    /// How many are colourblind.
    fn blind(&self) -> usize {
        self.blind + self.blind_at.len()
    }

    /// The line with its colourblind where they are asked to stand, or else where the plan has them.
    fn place_the_blind(&self, line: &Line) -> Result<Line> {
        let (prisoners, places) = (line.prisoners(), &self.blind_at);
        for (index, place) in places.iter().enumerate() {
            ensure!(
                (1..=prisoners).contains(place),
                "--blind-at has no place {place}: they run from 1 to {prisoners}"
            );
            ensure!(
                !places[..index].contains(place),
                "--blind-at names place {place} twice"
            );
        }
        let last = line.with_blind_last(self.blind)?;
        Ok(match (self.plan, self.blind) {
            (_, 0) => line.with_blind_at(places.iter().map(|place| place - 1))?,
            (Some(Name::Gamble), blind @ 2..) => {
                line.with_blind_at((prisoners - blind + 1..prisoners).chain([0]))?
            }
            _ => last,
        })
    }
}

fn word(value: impl ValueEnum) -> String {
    let value = value.to_possible_value();
    value.map_or_else(String::new, |value| value.get_name().into())
}

pub(super) fn run(args: &HatsArgs) -> Result<Printout> {
    let read = |text| deal::read(text, args.prisoners, args.colours);
    let given = args.deal.as_deref().map(read).transpose()?;
    let highest = given.iter().flatten().fold(1, |most, &hat| hat.max(most));
    let prisoners = args.prisoners.or(given.as_ref().map(Vec::len));
    let colours = args.colours.unwrap_or(highest.saturating_add(1));
    let line = args.place_the_blind(&Line::new(prisoners.unwrap_or(10), colours)?)?;
    ensure!(
        !args.repeated || args.blind() == 0,
        "there is no plan for the repeated game with colourblind prisoners"
    );
    let name = args.plan.unwrap_or(Name::best(&line, args.blind()));
    ensure!(
        args.tremble.is_none() || name == Name::Trembling,
        "--tremble needs --plan trembling"
    );
    let game = Game { args, name };
    let play = |line: &Line| match &given {
        Some(deal) => game.on_one_deal(line, deal),
        None => game.against_the_wizard(line),
    };
    let answer = match name {
        Name::Shrewd => game.over_places(&line, play)?,
        Name::Vote if args.blind > 0 => game.over_places(&line, play)?,
        _ => play(&line)?,
    };
    Ok(report::write(&game, &line, &answer))
}
