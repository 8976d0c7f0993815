//! `recount maze`: the shortest route for each colour, and a drawing.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use recount::maze::{Colour, Junction, Maze, Route, View};
use serde_json::{Map, Value, json};

use super::output::Printout;

/// The longest side of a maze whose routes are mapped: such a map fits in 80 columns.
const MAX_MAPPED: usize = 26;
/// How each of our drawings begins.
const DRAWING: &[u8] = br#"<svg class="recount-maze""#;

#[derive(clap::Args)]
pub(super) struct MazeArgs {
    /// A maze as text, or - for standard input [default: the Riddler's maze]
    file: Option<PathBuf>,
    /// Draw the maze into this file, which must be new or an earlier drawing
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Draw only this colour's edges, and its route if it has one
    #[arg(long, alias = "color", requires = "svg", ignore_case = true)]
    colour: Option<Traveller>,
}

/// The colours by name, in the order of [`Colour::ALL`].
#[derive(Clone, Copy, ValueEnum)]
enum Traveller {
    Blue,
    Yellow,
    Red,
}

pub(super) fn run(args: &MazeArgs) -> Result<Printout> {
    let maze = match args.file.as_deref() {
        None => Maze::riddler(),
        Some(path) if path == "-" => read(io::stdin()).context("standard input")?,
        Some(path) => open(path).with_context(|| path.display().to_string())?,
    };
    let routes = Colour::ALL.map(|colour| (colour, maze.shortest(colour)));
    if let Some(path) = &args.svg {
        let view = match args.colour.map(|name| &routes[name as usize]) {
            None => View::Whole,
            Some((colour, None)) => View::Open(*colour),
            Some((colour, Some(route))) => View::Route(*colour, route),
        };
        save(&maze.draw(view)?, path).with_context(|| format!("--svg {}", path.display()))?;
    }

    let mut text = format!("A maze of {} × {} junctions\n", maze.width(), maze.height());
    let mut json = Map::new();
    for (colour, route) in &routes {
        let answer = |route: &Route| json!({"moves": route.moves(), "route": route.to_string()});
        json.insert(
            colour.to_string(),
            route.as_ref().map_or(Value::Null, answer),
        );
        text += &describe(&maze, *colour, route.as_ref())?;
    }
    Ok(Printout {
        text,
        json: json.into(),
    })
}

fn open(path: &Path) -> Result<Maze> {
    ensure!(!path.is_dir(), "this is a folder, not a maze file");
    read(File::open(path)?)
}

fn read(input: impl Read) -> Result<Maze> {
    // One byte past the limit is enough to refuse an endless input.
    Ok(Maze::from_bytes(&head(input, Maze::MAX_BYTES + 1)?)?)
}

fn head(input: impl Read, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Judging a file by its contents protects the input maze under any name, link or redirection.
fn save(svg: &str, path: &Path) -> Result<()> {
    ensure!(
        path != "-",
        "give the name of a file: standard output is for the routes"
    );
    if path.is_file() {
        let start = head(File::open(path)?, DRAWING.len())?;
        ensure!(
            start.is_empty() || start == DRAWING,
            "the file exists and is not an earlier drawing, so it is left alone: choose another name"
        );
    }
    Ok(fs::write(path, svg)?)
}

/// One colour's answer: its length, its letters, its directions in words, and a map.
fn describe(maze: &Maze, colour: Colour, route: Option<&Route>) -> Result<String> {
    let open = count(maze.open_edges(colour), "open edge");
    let Some(route) = route else {
        return Ok(format!("\n{colour}: no route ({open})\n"));
    };
    let mut lines = vec![route.to_string()];
    let legs = route.steps().chunk_by(PartialEq::eq);
    let legs: Vec<_> = legs
        .map(|leg| format!("{} {}", leg[0], leg.len()))
        .collect();
    lines.extend(legs.chunks(8).map(|legs| legs.join(", ")));
    if maze.width().max(maze.height()) <= MAX_MAPPED {
        lines.extend(map(maze, &maze.referee(colour, route)?));
    }
    let moves = count(route.moves(), "move");
    Ok(format!(
        "\n{colour}: {moves} ({open})\n  {}\n",
        lines.join("\n  ")
    ))
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A route as a line through the grid, with a dot for each junction that it misses.
fn map(maze: &Maze, visited: &[Junction]) -> Vec<String> {
    let order: HashMap<Junction, usize> = visited.iter().copied().zip(0..).collect();
    let joined = |a, b| {
        order
            .get(&a)
            .zip(order.get(&b))
            .is_some_and(|(a, b)| a.abs_diff(*b) == 1)
    };
    let piece = |here @ (row, column): Junction| {
        let up = row > 0 && joined(here, (row - 1, column));
        let down = joined(here, (row + 1, column));
        let right = joined(here, (row, column + 1));
        let glyph = match (up, down, right) {
            _ if here == maze.start() => 'S',
            _ if here == maze.finish() => 'F',
            (true, true, _) => '│',
            (true, _, true) => '└',
            (true, _, _) => '┘',
            (_, true, true) => '┌',
            (_, true, _) => '┐',
            (_, _, true) => '─',
            _ => '·',
        };
        format!("{glyph}{}", if right { "──" } else { "  " })
    };
    let line = |row| {
        (0..maze.width())
            .map(|column| piece((row, column)))
            .collect::<String>()
    };
    (0..maze.height())
        .map(|row| line(row).trim_end().to_owned())
        .collect()
}
