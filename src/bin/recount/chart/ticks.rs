//! Round numbers along an axis, and how they are written.

use super::scale::Scale;
use super::text::width;
use crate::raised::raised;

/// The finest ticks divide an axis into at most this many parts.
const MOST_PARTS: f64 = 8.0;
/// The least room between two labels in a row.
const GAP: f64 = 12.0;

#[derive(Clone, Default)]
pub(super) struct Ticks {
    /// How far along the axis each tick is, and its label.
    pub marks: Vec<(f64, String)>,
    /// What was taken from every label, if they would share many digits.
    base: Option<String>,
}

impl Ticks {
    /// The finest ticks, which fit up the side of a chart.
    pub(super) fn finest(scale: &Scale) -> Self {
        choices(scale).into_iter().next().unwrap_or_default()
    }

    /// The finest ticks whose labels fit in a row of this length.
    pub(super) fn in_a_row(scale: &Scale, length: f64) -> Self {
        let fits = |ticks: &Self| {
            ticks.marks.windows(2).all(|pair| {
                let need = (width(&pair[0].1) + width(&pair[1].1)) / 2.0 + GAP;
                (pair[1].0 - pair[0].0) * length >= need
            })
        };
        choices(scale).into_iter().find(fits).unwrap_or_else(|| {
            let mut ends = Self::finest(scale);
            if ends.marks.len() > 2 {
                ends.marks.drain(1..ends.marks.len() - 1);
            }
            ends
        })
    }

    /// An axis's label, with what the reader must add to each tick.
    pub(super) fn title(&self, label: &str) -> String {
        match &self.base {
            Some(base) => format!("{label} (add {base})"),
            None => label.to_owned(),
        }
    }

    pub(super) fn widest(&self) -> f64 {
        self.marks
            .iter()
            .map(|(_, label)| width(label))
            .fold(0.0, f64::max)
    }
}

/// Sets of two ticks or more, from fine to coarse.
fn choices(scale: &Scale) -> Vec<Ticks> {
    let span = scale.to - scale.from;
    let mut choices: Vec<_> = if !scale.log {
        linear(scale, scale.from, scale.to)
    } else if span < 1.0 {
        linear(scale, libm::exp10(scale.from), libm::exp10(scale.to))
    } else {
        let fine = (span < 2.5).then(|| powers(scale, &[1, 2, 5], 1));
        let strides = steps((span / MOST_PARTS).max(1.0));
        let coarse =
            strides.map(|(digit, power)| powers(scale, &[1], digit * 10_i64.pow(power as u32)));
        fine.into_iter().chain(coarse).collect()
    };
    choices.retain(|ticks| ticks.marks.len() >= 2);
    choices
}

/// The first few round steps from `least` up, each as a digit and a power of ten.
fn steps(least: f64) -> impl Iterator<Item = (i64, i32)> {
    let first = libm::log10(least).floor() as i32;
    let all = (first..first + 3).flat_map(|power| [1, 2, 5].map(|digit| (digit, power)));
    all.filter(move |&(digit, power)| value(digit, power) >= least * (1.0 - 1e-9))
        .take(4)
}

fn linear(scale: &Scale, from: f64, to: f64) -> Vec<Ticks> {
    let least = (to - from) / MOST_PARTS;
    let least = if scale.whole && to - from >= 2.0 {
        least.max(1.0)
    } else {
        least
    };
    let ticks = |(digit, power)| {
        let step = value(digit, power);
        let indices = (from / step - 1e-3).ceil() as i64..=(to / step + 1e-3).floor() as i64;
        let counts: Vec<_> = indices.map(|index| index * digit).collect();
        let largest = counts.iter().map(|count| count.abs()).max().unwrap_or(0);
        let is_long = largest >= 10_000 && width(&written(-largest, power, largest)) > 95.0;
        let base = counts
            .first()
            .filter(|_| is_long)
            .map(|first| first.div_euclid(10) * 10);
        let excess = |count: i64| count - base.unwrap_or(0);
        let largest = counts
            .iter()
            .map(|&count| excess(count).abs())
            .max()
            .unwrap_or(0);
        let mark = |&count: &i64| {
            let part = scale.part(scale.of_number(value(count, power)));
            (part, written(excess(count), power, largest))
        };
        Ticks {
            marks: counts.iter().map(mark).collect(),
            base: base.map(|base| trimmed(base, power)),
        }
    };
    steps(least).map(ticks).collect()
}

/// These multiples of every `stride`th power of ten.
fn powers(scale: &Scale, digits: &[i64], stride: i64) -> Ticks {
    let is_plain = scale.from > -5.0 && scale.to < 6.0;
    let mut marks = Vec::new();
    for power in scale.from.floor() as i32..=scale.to.ceil() as i32 {
        for &digit in digits.iter().filter(|_| i64::from(power) % stride == 0) {
            let part = scale.part(f64::from(power) + libm::log10(digit as f64));
            let label = match digit {
                _ if is_plain || power == 0 => decimal(digit, power),
                1 => ten_to(power),
                _ => format!("{digit}×{}", ten_to(power)),
            };
            if (-1e-9..1.0 + 1e-9).contains(&part) {
                marks.push((part, label));
            }
        }
    }
    Ticks { marks, base: None }
}

fn value(count: i64, power: i32) -> f64 {
    count as f64 * libm::exp10(power.into())
}

/// `count` × 10^`power`, in the notation that suits the largest count beside it.
fn written(count: i64, power: i32, largest: i64) -> String {
    let shift = largest.checked_ilog10().unwrap_or(0) as i32;
    match shift + power {
        -4..=6 => decimal(count, power),
        _ if count == 0 => "0".into(),
        size => format!("{}×{}", decimal(count, -shift), ten_to(size)),
    }
}

/// `count` × 10^`power`, with no needless zeros.
fn trimmed(count: i64, power: i32) -> String {
    match count {
        0 => "0".into(),
        _ if count % 10 == 0 => trimmed(count / 10, power + 1),
        _ => written(count, power, count.abs()),
    }
}

/// A number to three significant digits, or in full if it is whole and short.
pub(super) fn short(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < 1e7 {
        return trimmed(number as i64, 0);
    }
    let text = format!("{number:.2e}").replace('.', "");
    let (count, power) = text.split_once('e').unwrap_or_default();
    trimmed(count.parse().unwrap_or(0), power.parse().unwrap_or(0) - 2)
}

/// `count` × 10^`power`, written out.
fn decimal(count: i64, power: i32) -> String {
    let (sign, size) = (if count < 0 { "−" } else { "" }, count.abs());
    let places = power.unsigned_abs() as usize;
    if power >= 0 {
        return format!(
            "{sign}{size}{}",
            "0".repeat(if count == 0 { 0 } else { places })
        );
    }
    let digits = format!("{size:0>0$}", places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    format!("{sign}{whole}.{fraction}")
}

fn ten_to(power: i32) -> String {
    "10".chars()
        .chain(power.to_string().chars().map(raised))
        .collect()
}
