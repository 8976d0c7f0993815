//! The honest contest, for any number of robots and throws, in floating point.
//!
//! A *plan* is a robot's thresholds, the first throw's first. It has one fewer than there are
//! throws, since the last throw stands.

use super::error::{Error, MAX_CONTEST};

/// How many equal slices of the range [`Contest::best_reply`] averages over.
const SLICES: u32 = 20_000;

/// A contest with no leak, in which the longest distance wins.
///
/// ```
/// use recount::javelin::Contest;
///
/// let plan = Contest::new(3, 3)?.equilibrium();
/// assert_eq!(format!("{plan:.3?}"), "[0.797, 0.729]");
/// # Ok::<(), recount::javelin::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contest {
    robots: usize,
    throws: usize,
}

/// What follows from a guess at the lowest threshold of a plan that all robots share.
struct Trial {
    /// The thresholds, lowest first, as far as they are under 1.
    thresholds: Vec<f64>,
    /// The worth of a last throw, in units of the worth of keeping the lowest threshold.
    last_throw: f64,
}

impl Contest {
    /// The contest among this many robots, each of which may throw this many times.
    ///
    /// # Errors
    ///
    /// Unless each number is from 2 to 30.
    pub fn new(robots: usize, throws: usize) -> Result<Self, Error> {
        let allowed = 2..=MAX_CONTEST;
        if !allowed.contains(&robots) || !allowed.contains(&throws) {
            return Err(Error::ContestSize { robots, throws });
        }
        Ok(Self { robots, throws })
    }

    /// The plan that every robot uses in the contest's one equilibrium, to about 12 places.
    ///
    /// The lowest threshold fixes all the others, and the higher it is, the less a last throw is
    /// worth beside it. So bisection finds the one place at which a robot is torn.
    pub fn equilibrium(self) -> Vec<f64> {
        let lowest = bisect(|guess| self.trial(guess).last_throw > 1.0);
        let mut plan = self.trial(lowest).thresholds;
        plan.reverse();
        plan
    }

    /// Walks up the range from `lowest`, a threshold at a time.
    ///
    /// `height` is the chance of beating one rival, over that chance at `lowest`. It is straight
    /// between thresholds, and a distance is worth its power. `area` is the integral of that worth.
    fn trial(self, lowest: f64) -> Trial {
        let robots = self.robots as f64;
        let rivals = robots - 1.0;
        let mut thresholds = Vec::new();
        let mut distance = lowest;
        let mut height = 1.0;
        let mut area = lowest / robots;
        let mut slope = 1.0 / lowest;
        let mut bend = slope;
        while distance < 1.0 {
            thresholds.push(distance);
            bend /= distance;
            slope += bend;

            let next = if thresholds.len() + 1 == self.throws {
                1.0
            } else {
                let shortfall = distance * libm::pow(height, rivals) - area;
                let torn_at = libm::pow(1.0 + shortfall, 1.0 / rivals);
                f64::min(distance + (torn_at - height) / slope, 1.0)
            };
            let next_height = height + slope * (next - distance);
            area += (libm::pow(next_height, robots) - libm::pow(height, robots)) / (robots * slope);
            distance = next;
            height = next_height;
        }
        Trial {
            thresholds,
            last_throw: area,
        }
    }

    /// The best plan against these plans, one for each rival, to about 7 places.
    ///
    /// It works back from the last throw by the rules alone, and shares no formula with
    /// [`equilibrium`](Self::equilibrium).
    ///
    /// # Errors
    ///
    /// Unless each rival has a plan, with a threshold from 0 to 1 for each throw but the last.
    pub fn best_reply(self, rivals: &[Vec<f64>]) -> Result<Vec<f64>, Error> {
        let is_distance = |threshold: &f64| (0.0..=1.0).contains(threshold);
        let fits = |plan: &Vec<f64>| plan.len() + 1 == self.throws && plan.iter().all(is_distance);
        if rivals.len() + 1 != self.robots || !rivals.iter().all(fits) {
            return Err(Error::Plans {
                rivals: self.robots - 1,
                thresholds: self.throws - 1,
            });
        }

        let keeping = |x: f64| -> f64 { rivals.iter().map(|plan| falls_short(plan, x)).product() };
        let middles = (0..SLICES).map(|slice| (f64::from(slice) + 0.5) / f64::from(SLICES));
        let worths = Vec::from_iter(middles.map(keeping));
        let mut plan = Vec::new();
        let mut carrying_on = 0.0;
        for _ in 1..self.throws {
            let best_choices = worths.iter().map(|worth| worth.max(carrying_on));
            carrying_on = best_choices.sum::<f64>() / f64::from(SLICES);
            plan.insert(0, bisect(|x| keeping(x) < carrying_on));
        }
        Ok(plan)
    }
}

/// The chance that a robot with this plan finishes short of `x`.
fn falls_short(plan: &[f64], x: f64) -> f64 {
    match plan {
        [] => x,
        [threshold, rest @ ..] => threshold * falls_short(rest, x) + f64::max(x - threshold, 0.0),
    }
}

/// The distance at which `is_too_short` turns from true to false.
fn bisect(is_too_short: impl Fn(f64) -> bool) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = f64::midpoint(low, high);
        if is_too_short(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}
