//! `recount javelin`.

use anyhow::Result;
use recount::exact::Surd;
use recount::javelin::{Spears, Threshold, best_spears, best_threshold, chance, golden};
use serde_json::json;

use super::output::{Printout, columns};

/// The puzzle asks for this many decimal places.
const PLACES: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "Each value lies in [0, 1]: 7/12, 0.58, 58%, or c for (√5 − 1)/2.")]
pub(super) struct JavelinArgs {
    /// Java-lin throws again below this [default: its best against Spears]
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    threshold: Option<Threshold>,

    /// Spears learns whether Java-lin's first throw is below this
    #[arg(
        long,
        value_name = "D",
        allow_hyphen_values = true,
        default_value = "c"
    )]
    leak: Threshold,

    /// Spears' threshold on hearing "below" [default: its best against c]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    low: Option<Threshold>,

    /// Spears' threshold on hearing "above" [default: its best against c]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    high: Option<Threshold>,
}

pub(super) fn run(args: &JavelinArgs) -> Result<Printout> {
    let best = best_spears(&golden(), &args.leak);
    let low = args.low.as_ref().unwrap_or(best.low());
    let high = args.high.as_ref().unwrap_or(best.high());
    let spears = Spears::new(&args.leak, low, high);
    let threshold = (args.threshold.clone()).unwrap_or_else(|| best_threshold(&spears));
    let wins = chance(&threshold, &spears);

    let row = |label: &str, x: &Surd| vec![label.to_owned(), x.decimal(PLACES), x.to_string()];
    // With the leak point at an end of the range, Spears never hears one of the two answers.
    let unless_leak_is = |end: i64, label: &str, threshold: &Threshold| {
        if *args.leak.value() == end.into() {
            vec![label.to_owned(), "never used".to_owned()]
        } else {
            row(label, threshold.value())
        }
    };
    let text = columns(&[
        row("Java-lin wins", &wins),
        row("Spears wins", &(1 - &wins)),
        Vec::new(),
        row("Java-lin's threshold", threshold.value()),
        row("Leak point", args.leak.value()),
        unless_leak_is(0, "Spears' threshold below it", low),
        unless_leak_is(1, "Spears' threshold above it", high),
    ]);
    let both = |t: &Threshold| json!({"value": t.value().to_f64(), "exact": t.to_string()});
    let json = json!({
        "chance": wins.to_f64(),
        "exact": wins.to_string(),
        "threshold": both(&threshold),
        "leak": both(&args.leak),
        "low": both(low),
        "high": both(high),
    });
    Ok(Printout { text, json })
}
