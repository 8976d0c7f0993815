//! What the referee shows a plan, and how it scores one.

use super::*;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use recount::hats::*;
use std::collections::HashSet;
use std::sync::Mutex;

/// A small line with the colourblind anywhere, and any feedback.
#[derive(Clone, Debug)]
struct Rules {
    colours: usize,
    blind: Vec<bool>,
    feedback: Feedback,
}

impl Rules {
    fn line(&self) -> Line {
        let places = (0..self.blind.len()).filter(|&place| self.blind[place]);
        let line = line(self.blind.len(), self.colours).with_feedback(self.feedback);
        line.with_blind_at(places).unwrap()
    }

    /// All that the prisoner at `place` may know, written out from the rules alone.
    fn knowledge(&self, deal: &[usize], guesses: &[usize], place: usize) -> String {
        let right: Vec<_> = (0..place).map(|p| deal[p] == guesses[p]).collect();
        let known = (
            deal.len(),
            place,
            Some(&deal[place + 1..]).filter(|_| !self.blind[place]),
            &guesses[..place],
            Some(right).filter(|_| self.feedback != Feedback::Silent),
            Some(&deal[..place]).filter(|_| self.feedback == Feedback::Reveal),
        );
        format!("{known:?}")
    }
}

fn describe(v: &View) -> String {
    let (size, place) = (v.prisoners(), v.place());
    let known = (
        size,
        place,
        v.ahead(),
        v.heard(),
        v.verdicts(),
        v.revealed(),
    );
    format!("{known:?}")
}

fn rules(prisoners: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Rules> {
    let blind = prop::collection::vec(prop::bool::weighted(0.3), prisoners);
    (2..=3_usize, blind, 0..3_usize).prop_map(|(colours, blind, feedback)| Rules {
        colours,
        blind,
        feedback: FEEDBACKS[feedback],
    })
}

fn sure_table(line: &Line, seed: u64) -> Table {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    Table::new(line, || Guess::sure(rng.random_range(0..line.colours()))).unwrap()
}

fn tossing_table(line: &Line, seed: u64) -> Table {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let toss = || {
        let mut weights = vec![0; line.colours()];
        (0..6).for_each(|_| weights[rng.random_range(0..line.colours())] += 1);
        Guess::toss(weights)
    };
    Table::new(line, toss).unwrap()
}

/// Arbitrary weights, fixed by what a prisoner knows. Some are zero, and their totals differ.
fn weights(knowledge: &str, colours: usize, seed: u64) -> Vec<u32> {
    let mix = |hash: u64, byte| hash.wrapping_mul(131).wrapping_add(u64::from(byte));
    let mut rng = ChaCha8Rng::seed_from_u64(knowledge.bytes().fold(seed, mix));
    let mut weights: Vec<u32> = (0..colours).map(|_| rng.random_range(0..3)).collect();
    weights[rng.random_range(0..colours)] += 1;
    weights
}

/// The referee's naive twin: each place's chance on a deal, summed over every list of guesses.
fn naive_chances(rules: &Rules, fatal: bool, deal: &[usize], seed: u64) -> Vec<Rational> {
    let mut chances = vec![whole(0); deal.len()];
    for guesses in rules.line().deals().unwrap() {
        let step = |place: usize| {
            let weights = weights(&rules.knowledge(deal, &guesses, place), rules.colours, seed);
            let total: u32 = weights.iter().sum();
            ratio(weights[guesses[place]].into(), total.into())
        };
        let chance: Rational = (0..deal.len()).map(step).product();
        if !fatal || guesses.iter().all(|guess| deal.contains(guess)) {
            let right = (0..deal.len()).filter(|&place| guesses[place] == deal[place]);
            right.for_each(|place| chances[place] += &chance);
        }
    }
    chances
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn scores_match_the_naive_twin(rules in rules(1..=3), fatal: bool, seed: u64) {
        let line = if fatal { rules.line().with_absent_colours_fatal() } else { rules.line() };
        let plan = |view: &View| Guess::toss(weights(&describe(view), rules.colours, seed));
        let mut by_deal = Vec::new();
        for deal in line.deals().unwrap() {
            let chances = naive_chances(&rules, fatal, &deal, seed);
            let score = line.score_deal(&plan, &deal).unwrap();
            prop_assert_eq!((score.chances(), score.deal()), (&chances[..], Some(&deal[..])));
            by_deal.push((chances.iter().sum::<Rational>(), deal, chances));
        }
        let (least, deal, chances) = by_deal.iter().min().unwrap();
        let worst = line.score(&plan, Wizard::Listening).unwrap();
        prop_assert_eq!((worst.survivors(), worst.deal()), (least, Some(&deal[..])));
        prop_assert_eq!(worst.chances(), chances);
        prop_assert_eq!(&line.guarantee(&plan).unwrap(), least);
        let total: Rational = by_deal.iter().map(|(survivors, ..)| survivors).sum();
        let random = line.score(&plan, Wizard::Random).unwrap();
        prop_assert_eq!(random.survivors(), &(total / whole(by_deal.len())));
        prop_assert_eq!(random.survivors(), &random.chances().iter().sum());
        prop_assert_eq!(random.deal(), None);
    }

    #[test]
    fn scores_match_the_plain_round(rules in rules(1..=4), fatal: bool, seed: u64) {
        let line = if fatal { rules.line().with_absent_colours_fatal() } else { rules.line() };
        let plan = sure_table(&line, seed);
        for deal in line.deals().unwrap() {
            let round = line.play(&plan, &deal).unwrap();
            let lives: Vec<_> = round.lived().iter().map(|&lived| whole(lived.into())).collect();
            let score = line.score_deal(&plan, &deal).unwrap();
            prop_assert_eq!((score.chances(), score.survivors()), (&lives[..], &whole(round.survivors())));
        }
    }

    #[test]
    fn no_guess_depends_on_what_is_hidden(rules in rules(1..=5), seed: u64) {
        let line = rules.line();
        let mut plans: Vec<Box<dyn Plan>> = vec![
            Box::new(sure_table(&line, seed)), Box::new(Pairs), Box::new(Parity), Box::new(Ranks),
            Box::new(Sum::new(&line)), Box::new(Relay::new(&line)), Box::new(Wary::Trusting),
        ];
        let signalling = Signalling::new(&blind_last(rules.blind.len(), 2, 1), Wizard::Random);
        plans.push(Box::new(signalling.unwrap()));
        for plan in plans {
            let mut said = std::collections::HashMap::new();
            for deal in line.deals().unwrap() {
                let round = line.play(&*plan, &deal).unwrap();
                for (place, &guess) in round.guesses().iter().enumerate() {
                    let knowledge = rules.knowledge(&deal, round.guesses(), place);
                    prop_assert_eq!(*said.entry(knowledge).or_insert(guess), guess);
                }
            }
        }
    }

    #[test]
    fn no_table_beats_the_first_guess_or_the_counting_bound(rules in rules(1..=4), seed: u64) {
        let line = rules.line();
        let plan = sure_table(&line, seed);
        let score = line.score(&plan, Wizard::Random).unwrap();
        prop_assert_eq!(&score.chances()[0], &whole(rules.colours).recip());
        prop_assert!(score.survivors() <= &line.counting_bound(Wizard::Random));
        let guarantee = line.guarantee(&plan).unwrap();
        prop_assert!(guarantee <= whole(line.prisoners() - 1));
        prop_assert!(guarantee <= line.counting_bound(Wizard::Listening));
    }

    #[test]
    fn coins_stay_within_their_bounds(rules in rules(2..=3), seed: u64) {
        let line = rules.line();
        let guarantee = line.guarantee(&tossing_table(&line, seed)).unwrap();
        match (rules.feedback, rules.colours) {
            (Feedback::Silent, _) | (_, 3) => prop_assert!(guarantee <= whole(line.prisoners() - 1)),
            _ => prop_assert!(guarantee <= line.coin_bound().unwrap()),
        }
    }

    #[test]
    fn a_table_has_one_entry_for_each_view(rules in rules(1..=3)) {
        // Entry i is marked by a weight of i + 1.
        let (line, mut entries) = (rules.line(), 0);
        let table = Table::new(&line, || {
            entries += 1;
            Guess::toss([entries, 1])
        });
        let (table, met) = (table.unwrap(), Mutex::new(HashSet::new()));
        let spy = |view: &View| {
            met.lock().unwrap().insert((describe(view), format!("{:?}", table.guess(view))));
            Guess::toss(vec![1; rules.colours])
        };
        line.mean(&spy).unwrap();
        let (views, guesses): (HashSet<_>, HashSet<_>) = met.into_inner().unwrap().into_iter().unzip();
        prop_assert_eq!((views.len(), guesses.len()), (entries as usize, entries as usize));
        prop_assert!(guesses.iter().all(|guess| guess.contains("Toss")));
    }
}

#[test]
fn deals_come_in_dictionary_order() {
    let deals: Vec<_> = line(2, 3).deals().unwrap().map(|d| spell(&d)).collect();
    assert_eq!(deals.join(" "), "BB BR BG RB RR RG GB GR GG");
}

#[test]
fn a_round_is_recorded() {
    let round = line(4, 3).play(&Pairs, &[1, 1, 0, 2]).unwrap();
    assert_eq!(round.hats(), [1, 1, 0, 2]);
    assert_eq!(round.guesses(), [1, 1, 2, 2]);
    assert_eq!(round.lived(), [true, true, false, true]);
    assert_eq!(round.survivors(), 3);
}

#[test]
fn a_toss_with_one_outcome_is_no_toss() {
    assert_eq!(Guess::toss([0, 7, 0]), Guess::sure(1));
}

#[test]
fn one_planted_mistake_is_found_in_any_batch() {
    // 3^11 deals make three batches, the last of them short.
    let line = line(11, 3);
    for ahead in [[0; 10], [1; 10], [2; 10]] {
        let sum = Sum::new(&line);
        // The last prisoner errs after one run of guesses, whatever the first's hat.
        let flawed = |view: &View| match view.heard() {
            [first, rest @ ..] if rest == &ahead[1..] && *first == ahead[0] => {
                Guess::sure((ahead[0] + 1) % 3)
            }
            _ => sum.guess(view),
        };
        let worst = line.score(&flawed, Wizard::Listening).unwrap();
        assert_eq!(worst.survivors(), &whole(9));
        assert_eq!(worst.deal().unwrap()[1..], ahead);
        let random = line.score(&flawed, Wizard::Random).unwrap();
        assert_eq!(random.survivors(), &(ratio(31, 3) - ratio(1, 59_049)));
        assert_eq!(random.chances()[10], ratio(59_048, 59_049));
    }
}

#[test]
fn the_worst_deal_may_be_the_very_last() {
    let worst = line(17, 2).score(&|_: &View| Guess::sure(0), Wizard::Listening);
    assert_eq!(worst.unwrap().deal().unwrap(), [1; 17]);
}

#[test]
fn every_plan_is_listed_once() {
    let pair = line(2, 2);
    let plans: HashSet<_> = Table::every(&pair)
        .unwrap()
        .map(|t| format!("{t:?}"))
        .collect();
    assert_eq!(plans.len(), 64);
}
