//! A heat map's cells, the values in them, and its key.

use std::iter;

use recount::notebook::record::Plot;

use super::area::Area;
use super::axes::row;
use super::scale::{Scale, edges};
use super::svg::{Rectangle, WIDTH};
use super::text::{self, Block, LINE, width};
use super::ticks::{Ticks, short};
use crate::markup::concat_map;

/// The ends of the key, and the number of shades in it.
const KEY: (f64, f64) = (60.0, WIDTH - 60.0);
const SHADES: u32 = 60;
/// The least room between the values in neighbouring cells.
const GAP: f64 = 6.0;
/// The most decimal places of a value that has no room for three figures, and the fewest steps of
/// its last place that must lie between the least value and the greatest.
const MOST_PLACES: i32 = 4;
const FEWEST_STEPS: f64 = 20.0;

/// Viridis grows steadily lighter, so it can be read in grey and on any background.
fn shade(part: f64) -> String {
    format!("#{:x}", colorous::VIRIDIS.eval_continuous(part))
}

fn scale(plot: &Plot) -> Scale<'static> {
    Scale::holding(&plot.heat.iter().map(|cell| cell.2).collect::<Vec<_>>())
}

/// The cells that can be seen, each with its value.
fn cells(plot: &Plot, area: &Area) -> Vec<(Rectangle, f64)> {
    let grids = [0, 1].map(|axis| {
        let scale = &area.scales[axis];
        let positions = match scale.names.len() {
            0 => scale.of_cells(plot, axis),
            count => (0..count).map(|index| index as f64).collect(),
        };
        (edges(&positions), positions)
    });
    let cells = plot.heat.iter().filter_map(|(x, y, value)| {
        let spans = [0, 1].map(|axis| {
            let (edges, positions) = &grids[axis];
            let position = area.scales[axis].position([x, y][axis]);
            let index = positions.partition_point(|other| *other < position);
            let edge = |index: usize| area.along(axis, edges[index]);
            (edge(index), edge(index + 1))
        });
        Some((area.cut_rectangle(spans)?, *value))
    });
    cells.collect()
}

/// The cells, and to lie over any other data their values, if all of those fit.
pub(super) fn draw(plot: &Plot, area: &Area) -> (String, String) {
    let cells = cells(plot, area);
    let shades = scale(plot);
    let shapes = concat_map(&cells, |(cell, value)| {
        cell.write(&shade(shades.part(*value)))
    });
    let labels = cells.iter().zip(labels(&cells));
    let values = concat_map(labels, |((cell, value), label)| {
        let is_dark = shades.part(*value) < 0.44;
        let ground = if is_dark { "dark" } else { "light" };
        text::line(&format!("middle on-{ground}"), cell.centre(), &label)
    });
    (shapes, values)
}

/// Each cell's value, to three figures if those fit, or else to as many decimal places as do. There
/// are no labels if so few places would hardly tell the cells apart.
fn labels(cells: &[(Rectangle, f64)]) -> Vec<String> {
    let values = || cells.iter().map(|(_, value)| *value);
    let spread = values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min);
    let to_places = (0..=MOST_PLACES)
        .rev()
        .filter(|places| spread * 10_f64.powi(*places) >= FEWEST_STEPS)
        .map(|places| values().map(|value| fixed(value, places)).collect());
    let all_fit = |labels: &Vec<String>| {
        cells.iter().zip(labels).all(|((cell, _), label)| {
            let (across, down) = cell.size;
            down >= LINE && across >= width(label) + GAP
        })
    };
    iter::once(values().map(short).collect())
        .chain(to_places)
        .find(all_fit)
        .unwrap_or_default()
}

/// A number to so many decimal places, with a half rounded away from zero as a reader would.
fn fixed(number: f64, places: i32) -> String {
    let steps = 10_f64.powi(places);
    let size = number.abs().trunc() + (number.abs().fract() * steps).round() / steps;
    let sign = if number < 0.0 && size > 0.0 {
        "−"
    } else {
        ""
    };
    format!("{sign}{size:.0$}", places as usize)
}

/// The key, under a chart that ends at height `above`, and the height at which it ends.
pub(super) fn key(plot: &Plot, above: f64) -> (String, f64) {
    if plot.heat.is_empty() {
        return (String::new(), above);
    }
    let (top, length) = (above + 6.0, KEY.1 - KEY.0);
    let step = length / f64::from(SHADES);
    let strip = concat_map((0..SHADES).map(f64::from), |index| {
        let (corner, size) = ((KEY.0 + index * step, top), (step, 14.0));
        Rectangle { corner, size }.write(&shade((index + 0.5) / f64::from(SHADES)))
    });
    let ticks = Ticks::in_a_row(&scale(plot), length);
    let note = Block::wrapped(&ticks.title(""), WIDTH);
    let end = top + 26.0 + LINE;
    let markup = strip
        + &row(&ticks, KEY, top + 14.0)
        + &note.write("middle", (WIDTH / 2.0, end + note.height() / 2.0));
    (markup, end + note.height() + 3.0)
}
