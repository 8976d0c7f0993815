//! Seeded simulation, 64 duels at a time, and its twin that fights them one by one.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::error::{Error, MOST_SIMULATED};
use super::{Battle, Side};

/// The trials that share one random stream. Threads take whole batches, so the result does not
/// depend on how many threads there are.
const BATCH: u64 = 1024;

impl Battle {
    /// How many of `trials` random battles the living win. One seed always gives one answer.
    ///
    /// trials × (2L + D) is limited to 10¹¹.
    pub fn simulate(self, trials: u64, seed: u64) -> Result<u64, Error> {
        self.simulate_with_progress(trials, seed, &|_| {})
    }

    /// As [`Battle::simulate`], calling `done` with each number of trials that are newly finished.
    pub fn simulate_with_progress(
        self,
        trials: u64,
        seed: u64,
        done: &(dyn Fn(u64) + Sync),
    ) -> Result<u64, Error> {
        self.count_wins(trials, seed, done, |rng, size| {
            let mut words = Words::new(rng);
            (0..size)
                .map(|_| u64::from(self.fight_by_words(&mut words)))
                .sum()
        })
    }

    /// The same answer as [`Battle::simulate`], from the same coins, by calling [`Battle::duel`]
    /// for each one.
    pub fn simulate_duel_by_duel(self, trials: u64, seed: u64) -> Result<u64, Error> {
        self.count_wins(trials, seed, &|_| {}, |mut rng, size| {
            let mut fight = || {
                let (mut word, mut used) = (0, 0);
                self.living_win(|| {
                    word = if used % 64 == 0 {
                        rng.next_u64()
                    } else {
                        word >> 1
                    };
                    used += 1u64;
                    Side::from_bit(word)
                })
            };
            (0..size).map(|_| u64::from(fight())).sum()
        })
    }

    /// Checks that a simulation of this many trials is within the limit, without running it.
    pub fn check_trials(self, trials: u64) -> Result<(), Error> {
        match trials.saturating_mul(self.budget()) {
            0 => Err(Error::NoTrials),
            1..=MOST_SIMULATED => Ok(()),
            _ => Err(Error::TooManyTrials),
        }
    }

    fn count_wins(
        self,
        trials: u64,
        seed: u64,
        done: &(dyn Fn(u64) + Sync),
        wins_in: impl Fn(ChaCha8Rng, u64) -> u64 + Sync,
    ) -> Result<u64, Error> {
        self.check_trials(trials)?;
        let batch = |index: u64| {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            rng.set_stream(index);
            let size = BATCH.min(trials - index * BATCH);
            let wins = wins_in(rng, size);
            done(size);
            wins
        };
        Ok((0..trials.div_ceil(BATCH)).into_par_iter().map(batch).sum())
    }

    /// Whether the living win one battle. Each bit of a word is a duel, lowest first, and a one is
    /// a win for the living.
    fn fight_by_words(self, words: &mut Words) -> bool {
        let (mut living, mut dead) = (self.living as i64, self.dead as i64);
        if let Some(side) = self.winner() {
            return side == Side::Living;
        }
        loop {
            let (word, wins) = words.next_close_call(&mut living, &mut dead);
            let losses = 64 - wins;
            if losses >= living {
                // This word has enough losses to finish the living, so they win only if they lead
                // by D before their last soldier falls. With l losses that lead takes 2l + D duels,
                // and l is at most L − 1. So only the first 2L + D − 2 bits count.
                let duels = (2 * living + dead - 2).min(64);
                return ever_leads_by(word & (u64::MAX >> (64 - duels)), dead);
            }
            if ever_leads_by(word, dead) {
                return true;
            }
            living -= losses;
            dead += losses - wins;
        }
    }
}

const BLOCK: usize = 256;

/// Random words and their counts of ones. Both are made a block at a time, so that the compiler
/// can work on several words with one instruction.
struct Words {
    rng: ChaCha8Rng,
    words: [[u8; 8]; BLOCK],
    ones: [i64; BLOCK],
    used: usize,
}

impl Words {
    fn new(rng: ChaCha8Rng) -> Self {
        Self {
            rng,
            words: [[0; 8]; BLOCK],
            ones: [0; BLOCK],
            used: BLOCK,
        }
    }

    /// Plays whole words by their counts alone, while a word has too few wins to finish the dead
    /// and too few losses to finish the living. The first word in which the order of the duels
    /// might matter is not played, but returned with its number of wins.
    #[inline]
    fn next_close_call(&mut self, living: &mut i64, dead: &mut i64) -> (u64, i64) {
        loop {
            for index in self.used..BLOCK {
                let wins = self.ones[index];
                if wins >= *dead || 64 - wins >= *living {
                    self.used = index + 1;
                    return (u64::from_le_bytes(self.words[index]), wins);
                }
                *living -= 64 - wins;
                *dead += 64 - 2 * wins;
            }
            self.rng.fill_bytes(self.words.as_flattened_mut());
            for (ones, word) in self.ones.iter_mut().zip(&self.words) {
                *ones = u64::from_le_bytes(*word).count_ones().into();
            }
            self.used = 0;
        }
    }
}

/// Whether wins ever get this far ahead of losses within a word.
fn ever_leads_by(word: u64, mut lead: i64) -> bool {
    // To stop at the first such byte would take a branch that the processor cannot foresee.
    let mut reached = false;
    for byte in word.to_le_bytes() {
        let (peak, net) = BYTES[usize::from(byte)];
        reached |= i64::from(peak) >= lead;
        lead -= i64::from(net);
    }
    reached
}

/// For each byte of eight duels: the greatest lead on the way, and the lead at the end.
static BYTES: [(i8, i8); 256] = {
    let mut table = [(0, 0); 256];
    let mut step = 0;
    while step < 256 * 8 {
        let (byte, bit) = (step / 8, step % 8);
        let (peak, net) = &mut table[byte];
        *net += if (byte >> bit) & 1 == 1 { 1 } else { -1 };
        if *net > *peak {
            *peak = *net;
        }
        step += 1;
    }
    table
};
