//! `recount hats`.

use super::{assert_refused, json, text};

fn args(options: &str) -> Vec<&str> {
    ["hats"]
        .into_iter()
        .chain(options.split_whitespace())
        .collect()
}

#[test]
fn each_game_gets_its_plan_and_its_value() {
    for (options, plan, survivors) in [
        ("", "sum", "19/2"),
        ("--colors 3", "sum", "28/3"),
        ("--colours 1", "sum", "10"),
        ("--prisoners 1", "sum", "1/2"),
        ("--wizard listening", "sum", "9"),
        (
            "--prisoners 10,000 --colours 1e3 --blind 1",
            "sum",
            "9999001/1000",
        ),
        ("--blind 2", "colourblind", "9"),
        ("--blind 3", "optimal", "35/4"),
        ("--blind 10", "optimal", "5"),
        ("--blind 8 --wizard listening", "optimal", "5"),
        ("--blind 10 --prisoners 12", "optimal", "517/64"),
        (
            "--blind 4 --colours 3 --plan colourblind",
            "colourblind",
            "22/3",
        ),
        ("--blind 4 --colours 3 --prisoners 6", "commonest", "100/27"),
        ("--blind 3 --colours 3 --prisoners 3", "colourblind", "1"),
        ("--blind 5 --colours 3 --wizard listening", "sacrifice", "7"),
        ("--blind 3 --plan majority", "majority", "35/4"),
        ("--blind 2 --plan gamble --wizard listening", "gamble", "9"),
        (
            "--blind 3 --plan gamble --wizard listening",
            "gamble",
            "17/2",
        ),
        ("--blind 3 --plan vote", "vote", "1339/160"),
        ("--blind 2 --plan vote --wizard listening", "vote", "352/45"),
        ("--plan vote", "vote", "19/2"),
        ("--blind-at 2,3", "vote", "35/4"),
        ("--blind-at 10,9", "colourblind", "9"),
        (
            "--blind-at 1,2 --colours 3 --wizard listening",
            "colourblind",
            "7",
        ),
        ("--blind 4 --plan colourblind", "colourblind", "8"),
        ("--blind 1 --plan shrewd", "shrewd", "361/40"),
        ("--blind 1 --plan shrewd --prisoners 3", "shrewd", "25/12"),
        // All three live if he is first or last. If he is second, he alone dies.
        ("--blind 1 --plan shrewd --deal BRR", "shrewd", "8/3"),
        ("--repeated", "sum", "9217/1024"),
        ("--repeated --colours 3", "sum", "474440/59049"),
        ("--repeated --prisoners 30", "sum", "31138512897/1073741824"),
        ("--repeated --prisoners 1e4 --colours 1", "sum", "10000"),
        ("--repeated --wizard listening", "sum", "0"),
        ("--repeated --wizard listening --plan coin", "coin", "1/2"),
        ("--plan guessing", "guessing", "5"),
        ("--plan pairs", "pairs", "15/2"),
        ("--plan parity", "parity", "19/2"),
        ("--plan ranks --prisoners 2", "ranks", "3/2"),
        (
            "--plan trembling --wizard listening",
            "trembling",
            "5189853515626/576650390625",
        ),
        (
            "--plan trembling --wizard listening --prisoners 2 --tremble 25%",
            "trembling",
            "17/16",
        ),
        ("--plan coin --deal BRG", "coin", "5/3"),
    ] {
        let report = json(&args(options));
        assert_eq!(
            [&report["plan"], &report["survivors"]],
            [plan, survivors],
            "{options}"
        );
    }
}

#[test]
fn the_text_gives_each_place_and_a_worst_deal() {
    let expected = "\
Prisoners    10
Colours      2
Colourblind  0
Wizard       listening
Plan         sum
Found by     every deal
Survivors    9
Worst deal   BBBBBBBBBR

Place    Chance of living
1        0
2 to 10  1
";
    assert_eq!(text(&args("--wizard listening")), expected);
    let long = text(&args("--repeated --prisoners 1e4 --colours 1e3"));
    assert!(long.contains("about 9001.045") && long.contains("on day one"));
    assert!(text(&args("--colours 3")).contains("28/3 (about 9.333333333333333)"));
    let daily = text(&args("--repeated --wizard listening --plan trembling"));
    assert!(daily.contains("(about 1.199"), "{daily}");
}

#[test]
fn one_deal_is_played_out() {
    let report = json(&args("--plan parity --deal RBBR"));
    assert_eq!([&report["guesses"], &report["survivors"]], ["BBBR", "3"]);
    assert_eq!(report["chances"], serde_json::json!(["0", "1", "1", "1"]));
}

#[test]
fn digits_without_commas_are_read_as_the_options_allow() {
    for (options, deal) in [
        ("--deal 0110", "BRRB"),
        ("--deal 01", "BR"),
        ("--deal 1021", "RBGR"),
        ("--deal 110 --prisoners 3", "RRB"),
        ("--deal 110 --colours 110", "RRB"),
        ("--deal 110 --colours 111", "110"),
        ("--deal 110 --prisoners 1", "110"),
        ("--deal 7", "7"),
        ("--deal 01,10", "1,10"),
    ] {
        assert_eq!(json(&args(options))["deal"], deal, "{options}");
    }
    assert_refused(&args("--deal 110"), "ambiguous: write 1,1,0 for 3 hats");
}

#[test]
fn one_long_deal_may_be_played_with_coins() {
    let deal = "BRR".repeat(10);
    let coin = json(&args(&format!("--plan coin --deal {deal}")));
    assert_eq!([&coin["survivors"], &coin["deal"]], ["29", &deal]);
    // The reds are even, so two die unless all of the first 29 keep steady.
    let trembling = json(&args(&format!(
        "--plan trembling --tremble 1/2 --deal {deal}"
    )));
    let expected = format!("{}/{}", (28_u64 << 30) + 3, 1 << 30);
    assert_eq!(trembling["survivors"], expected);
    let guessing = format!("--plan guessing --deal {deal}");
    assert_refused(&args(&guessing), "outcomes of one deal");
}

#[test]
fn bad_input_is_refused_by_name() {
    for (options, cause) in [
        ("--prisoners 0", "number of prisoners"),
        ("--prisoners 10001", "10,000"),
        ("--prisoners -3", "negative"),
        ("--prisoners 2.5", "whole"),
        ("--colours 0", "number of colours"),
        ("--colours 1001", "1,000"),
        ("--blind 11", "more colourblind"),
        ("--plan nonsense", "possible values"),
        ("--plan pairs --prisoners 27", "100,000,000"),
        ("--plan guessing --prisoners 14", "100,000,000"),
        ("--plan coin --prisoners 26 --repeated", "100,000,000"),
        ("--blind 2 --prisoners 1e4 --colours 1e3", "100,000,000"),
        ("--blind 3 --prisoners 15", "limit of 14"),
        ("--plan optimal --colours 3", "two colours"),
        ("--plan parity --colours 3", "two colours"),
        ("--plan trembling --colours 3", "two colours"),
        ("--plan shrewd --blind 1 --colours 3", "two colours"),
        ("--plan shrewd", "--blind 1"),
        ("--plan shrewd --blind 1 --wizard listening", "random"),
        ("--plan shrewd --blind 1 --prisoners 23", "100,000,000"),
        ("--plan vote --blind 8 --prisoners 16", "10,000 placings"),
        ("--plan vote --blind 2 --prisoners 1e4", "100,000,000"),
        ("--plan vote --blind 2 --colours 3", "two colours"),
        ("--plan majority --colours 3", "two colours"),
        ("--plan commonest --blind 10", "a sighted prisoner"),
        ("--plan commonest --blind-at 2", "stand last"),
        ("--plan sacrifice --blind 3", "three colours"),
        ("--plan gamble --blind 11", "more colourblind"),
        ("--plan shrewd --blind-at 1", "--blind 1"),
        ("--blind-at 0", "from 1 to 10"),
        ("--blind-at 2,11", "no place 11"),
        ("--blind-at 2,2", "twice"),
        ("--blind-at 2 --blind 1", "cannot be used with"),
        ("--blind-at 2 --repeated", "no plan"),
        ("--plan trembling --tremble 2", "from 0 to 1"),
        (
            "--plan trembling --tremble 2 --repeated --prisoners 1",
            "from 0 to 1",
        ),
        ("--tremble 1/4", "--plan trembling"),
        ("--repeated --blind 1", "no plan"),
        ("--deal BRX", "letters"),
        ("--deal BRG --colours 2", "no colour 2"),
        ("--deal BR --prisoners 3", "2 hats"),
    ] {
        assert_refused(&args(options), cause);
    }
}
