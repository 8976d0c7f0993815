//! Words the compiler's errors for an author, who has written a cell and not the program round it.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};

use super::cargo::Crate;
use super::{CHECKS, pattern};
use crate::problems::Problem;
use crate::source::{Cell, Place};

/// A diagnostic runs to the next empty line.
static DIAGNOSTIC: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^(?:error|warning)(?:\[\w+\])?: .*(?:\n.+)*"));

/// The line of a diagnostic that says which file the code below it is from.
static ARROW: LazyLock<Regex> = LazyLock::new(|| pattern(r"^ *(?:-->|:::) (.*):(\d+)(:\d+)$"));

/// A line's number, or the blanks in its place, and what follows.
static GUTTER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^ *(\d*)( [|=+~-](?: .*|_.*)?)$"));

/// What we or rustdoc put round a cell. It is shown as blanks, so the carets stay in place.
static WRAPPING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"pub mod cell_\d+ \{| pub fn _run\(.*|(?:fn main\(\) \{ \S+ fn|\}) _doctest_main.*")
});

/// What else a cell often uses from `recount`, besides the checks.
const EXPORTS: &str = "published|show|table|row|figure|drawing|with_maths|explore|explore_two|\
    slider|choice|ByInput|Chart|Frame|ratio|Rational|Surd|Bracket|Polynomial";

/// Patterns for an error's first line, and what to do about it in a book.
static ADVICE: LazyLock<[(Regex, &str); 4]> = LazyLock::new(|| {
    [
        (
            pattern(r"the `\?` operator can only be used in a function that returns"),
            "in a cell with no `fn main`, end with the line \
             `# Ok::<(), Box<dyn std::error::Error>>(())`",
        ),
        (
            pattern(&format!("cannot find .*`({}|{EXPORTS})`", CHECKS.join("|"))),
            "cells share nothing, so each needs its own `use recount::{exact::*, notebook::*};`",
        ),
        (
            pattern(
                r"no method named `to_f64` found for .*Ratio<|cannot \w+ .*`(&?\{integer\}.*Ratio<|.*Ratio<.*`\{integer\})",
            ),
            "`Surd::from(x)` is the same number, with `to_f64` and arithmetic with integers",
        ),
        (
            pattern("^error: couldn't read `"),
            "the path is taken from the chapter's folder or, before edition 2024, from that of a \
             lib.rs which has the chapter as its documentation",
        ),
    ]
});

/// Where a cell stands in a program.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Layout {
    /// What the compiler calls the program.
    pub file: String,
    /// The number there of the line before the cell's first.
    start: isize,
}

impl Layout {
    pub(crate) fn new(file: &str, start: isize) -> Self {
        let file = file.to_owned();
        Self { file, start }
    }

    /// The cell's line for one of the program, or else that of its fence.
    pub(crate) fn line(&self, cell: &Cell, line: usize) -> usize {
        cell.line + self.within(cell, line).unwrap_or(0)
    }

    fn within(&self, cell: &Cell, line: usize) -> Option<usize> {
        let below_fence = line.checked_add_signed(-self.start)?;
        (below_fence <= cell.origins.len() + 1).then_some(below_fence)
    }

    /// The first line of the program that an error points to.
    fn first_line(&self, error: &str) -> Option<usize> {
        let mut arrows = error.lines().filter_map(|line| ARROW.captures(line));
        arrows.find(|it| it[1] == self.file)?[2].parse().ok()
    }

    pub(crate) fn is_about(&self, error: &str, cell: &Cell) -> bool {
        (self.first_line(error)).is_some_and(|line| self.within(cell, line).is_some())
    }

    /// An error as the compiler renders it, on the author's lines, and with any advice that we have.
    pub(super) fn problem(&self, place: Place<'_>, error: &str, krate: &Crate) -> Problem {
        let source =
            |number: &str| place.source(self.line(place.cell, number.parse().unwrap_or(0)));
        // Each line, as what is to stand in the gutter and the rest.
        let (mut lines, mut is_ours) = (Vec::new(), false);
        for line in error.lines() {
            let blanks = |found: &Captures<'_>| " ".repeat(found[0].len());
            let line = WRAPPING.replace_all(line, blanks);
            // A suggestion names no file, if it is for the one that has the error.
            is_ours |= line.starts_with("help:");
            lines.push(match (ARROW.captures(&line), GUTTER.captures(&line)) {
                (Some(arrow), _) => {
                    is_ours = arrow[1] == self.file;
                    let (file, number) = source(&arrow[2]);
                    let ours = format!("{} {file}:{number}{}", &line.trim()[..3], &arrow[3]);
                    let rest = if is_ours { ours } else { line.trim().into() };
                    (Some(String::new()), rest)
                }
                (_, Some(it)) if is_ours && !it[1].is_empty() => {
                    (Some(source(&it[1]).1.to_string()), it[2].into())
                }
                (_, Some(it)) => (Some(it[1].into()), it[2].into()),
                _ => (None, line.to_string()),
            });
        }
        let numbers = lines.iter().filter_map(|(number, _)| number.as_ref());
        let width = numbers.map(String::len).max().unwrap_or(0);
        let lines = lines.iter().map(|(number, rest)| match number {
            Some(number) => format!("{number:>width$}{}", rest.trim_end()),
            None => rest.trim_end().to_owned(),
        });
        let line = self.first_line(error).map(|it| self.line(place.cell, it));
        let problem = place.error(
            line.unwrap_or(place.cell.line),
            Vec::from_iter(lines).join("\n"),
        );
        problem.hints(advice(error, krate))
    }
}

fn advice<'a>(error: &str, krate: &'a Crate) -> Option<&'a str> {
    let headline = error.lines().next()?;
    let known = ADVICE.iter().find(|(error, _)| error.is_match(headline));
    let lacks_crate = ["unlinked crate", "missing crate", "find crate for"];
    let lacks_crate = lacks_crate.iter().any(|words| error.contains(words));
    (known.map(|(_, advice)| *advice)).or(lacks_crate.then_some(&krate.how_to_depend))
}

/// Each error among a compiler's messages.
pub(super) fn errors(messages: &str) -> impl Iterator<Item = &str> {
    let all = DIAGNOSTIC.find_iter(messages).map(|it| it.as_str());
    all.filter(|it| it.starts_with("error") && !it.starts_with("error: aborting"))
}

pub(super) fn warnings(messages: &str) -> impl Iterator<Item = &str> {
    let all = DIAGNOSTIC.find_iter(messages).map(|it| it.as_str());
    all.filter(|it| it.starts_with("warning"))
}
