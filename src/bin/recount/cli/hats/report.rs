//! How a game went, as text and as JSON.

use recount::exact::{Rational, Surd, parse_number};
use recount::hats::Line;
use serde_json::json;

use super::game::{Answer, Game};
use super::word;
use crate::cli::output::{LONGEST_FRACTION, Printout, columns};

pub(super) fn write(game: &Game, line: &Line, answer: &Answer) -> Printout {
    let args = game.args;
    let exact = answer.survivors.to_string();
    let first_day = if args.repeated { " on day one" } else { "" };
    let row = |label: &str, value: String| vec![label.into(), value];
    let mut rows = vec![
        row("Prisoners", line.prisoners().to_string()),
        row("Colours", line.colours().to_string()),
        row("Colourblind", args.blind().to_string()),
        row("Wizard", word(args.wizard)),
        row("Plan", word(game.name)),
        row("Found by", answer.method.into()),
        row("Survivors", describe(&answer.survivors, &exact)),
    ];
    if let Some(deal) = &answer.deal {
        let label = match args.deal {
            Some(_) => "Deal".into(),
            None => format!("Worst deal{first_day}"),
        };
        rows.push(row(&label, deal.clone()));
    }
    if let Some(guesses) = &answer.guesses {
        rows.push(row("Guesses", guesses.clone()));
    }
    let json = json!({
        "prisoners": line.prisoners(),
        "colours": line.colours(),
        "blind": args.blind(),
        "wizard": word(args.wizard),
        "repeated": args.repeated,
        "plan": word(game.name),
        "method": answer.method,
        "survivors": exact,
        "chances": answer.chances.iter().map(Rational::to_string).collect::<Vec<_>>(),
        "deal": answer.deal,
        "guesses": answer.guesses,
    });
    let text = columns(&rows) + "\n" + &places(&answer.chances, first_day);
    Printout { text, json }
}

/// A fraction with its decimal value.
fn describe(value: &Rational, exact: &str) -> String {
    // A float's last digit may be wrong, so the digits come from the fraction.
    let zeros = value.denom().bits().saturating_sub(value.numer().bits()) * 3 / 10;
    let digits = Surd::from(value.clone()).decimal(15 + zeros as usize);
    let shortest = digits.trim_end_matches('0').trim_end_matches('.');
    let rounded = parse_number(shortest).as_ref() != Ok(value);
    let decimal = if rounded { &digits } else { shortest };
    if value.is_integer() {
        exact.into()
    } else if exact.len() <= LONGEST_FRACTION {
        format!("{exact} ({}{decimal})", if rounded { "about " } else { "" })
    } else {
        format!("about {decimal} (--json prints the fraction)")
    }
}

/// Each place's chance, with a run of equal chances on one line.
fn places(chances: &[Rational], when: &str) -> String {
    let mut rows = vec![vec!["Place".into(), format!("Chance of living{when}")]];
    let mut last = 0;
    for run in chances.chunk_by(|a, b| a == b) {
        let first = last + 1;
        last += run.len();
        let places = match run.len() {
            1 => first.to_string(),
            _ => format!("{first} to {last}"),
        };
        rows.push(vec![places, describe(&run[0], &run[0].to_string())]);
    }
    columns(&rows)
}
