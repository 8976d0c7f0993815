//! `recount battle` and `recount frontier`.

use anyhow::{Context, Result};
use rayon::prelude::*;
use recount::battle::{Battle, frontier_for};
use recount::exact::{Rational, parse_count, parse_number};
use serde_json::json;

use super::output::{LONGEST_FRACTION, Printout, bar, columns};

#[derive(clap::Args)]
pub(super) struct BattleArgs {
    /// The size of the living army, up to 1e15
    #[arg(value_parser = parse_count, allow_negative_numbers = true)]
    living: u64,

    /// The size of the dead army, up to 1e7
    #[arg(value_parser = parse_count, allow_negative_numbers = true)]
    dead: u64,

    #[command(flatten)]
    simulation: Simulation,
}

#[derive(clap::Args)]
pub(super) struct FrontierArgs {
    /// The size of each dead army, up to 1e7
    #[arg(required = true, value_parser = parse_count, allow_negative_numbers = true)]
    dead: Vec<u64>,

    /// The chance of winning that the living want
    #[arg(long, default_value = "1/2", value_parser = parse_number, allow_hyphen_values = true)]
    chance: Rational,

    #[command(flatten)]
    simulation: Simulation,
}

#[derive(clap::Args)]
struct Simulation {
    /// Also fight this many random battles
    #[arg(long, value_name = "TRIALS", value_parser = parse_count, allow_hyphen_values = true)]
    simulate: Option<u64>,

    /// The simulation's seed
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_count)]
    #[arg(allow_hyphen_values = true)]
    seed: u64,
}

impl Simulation {
    /// The wins in each battle, if they are wanted. All are held to the limit before any starts.
    fn wins(&self, battles: &[Battle]) -> Result<Vec<Option<u64>>> {
        let Some(trials) = self.simulate else {
            return Ok(vec![None; battles.len()]);
        };
        battles
            .iter()
            .try_for_each(|battle| battle.check_trials(trials))?;
        let progress = bar("Fighting", trials * battles.len() as u64);
        let done = |trials| progress.inc(trials);
        let wins = |it: &Battle| Ok(Some(it.simulate_with_progress(trials, self.seed, &done)?));
        battles.par_iter().map(wins).collect()
    }

    fn describe(&self, wins: Option<u64>) -> Option<String> {
        let (wins, trials) = wins.zip(self.simulate)?;
        Some(format!(
            "{:.4} ({wins} of {trials})",
            wins as f64 / trials as f64
        ))
    }
}

/// The fields that both commands give, and the chance as text.
fn summary(battle: Battle, wins: Option<u64>) -> (serde_json::Value, String) {
    let scientific = battle.scientific_chance();
    let json = json!({
        "living": battle.living(),
        "dead": battle.dead(),
        "chance": battle.chance(),
        "log10": scientific.log10(),
        "wins": wins,
    });
    (json, scientific.to_string())
}

pub(super) fn battle(args: &BattleArgs) -> Result<Printout> {
    let battle = Battle::new(args.living, args.dead)?;
    let wins = args.simulation.wins(&[battle])?[0];
    let (mut json, chance) = summary(battle, wins);
    let exact = battle.exact_chance().map(|fraction| fraction.to_string());
    json["exact"] = exact.clone().ok().into();
    let exact = match exact {
        Ok(text) if text.len() <= LONGEST_FRACTION => text,
        Ok(text) => format!(
            "a fraction of {} digits, which --json prints",
            text.len() - 1
        ),
        Err(limit) => format!("not computed: {limit}"),
    };

    let mut rows = vec![
        vec!["Living".into(), args.living.to_string()],
        vec!["Dead".into(), args.dead.to_string()],
        vec!["Chance that the living win".into(), chance],
        vec!["Exactly".into(), exact],
    ];
    rows.extend(
        args.simulation
            .describe(wins)
            .map(|wins| vec!["Simulated".into(), wins]),
    );
    Ok(Printout {
        text: columns(&rows),
        json,
    })
}

pub(super) fn frontier(args: &FrontierArgs) -> Result<Printout> {
    let find =
        |dead: &u64| frontier_for(*dead, &args.chance).with_context(|| format!("{dead} dead"));
    let battles = args.dead.iter().map(find).collect::<Result<Vec<_>>>()?;
    let wins = args.simulation.wins(&battles)?;

    let head = ["Dead", "Living", "Chance", "L/D²"].into_iter();
    let head = head.chain(args.simulation.simulate.map(|_| "Simulated"));
    let (mut rows, mut entries) = (vec![head.map(String::from).collect()], Vec::new());
    for (battle, wins) in battles.into_iter().zip(wins) {
        let (json, chance) = summary(battle, wins);
        let (living, dead) = (battle.living(), battle.dead());
        let ratio = match dead {
            0 => "-".into(),
            _ => format!("{:.6}", living as f64 / (dead * dead) as f64),
        };
        let row = [dead.to_string(), living.to_string(), chance, ratio];
        rows.push(
            row.into_iter()
                .chain(args.simulation.describe(wins))
                .collect(),
        );
        entries.push(json);
    }
    Ok(Printout {
        text: columns(&rows),
        json: entries.into(),
    })
}
