//! What a cell printed, made fit for the page, and the panics in it.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::diagnostics::Layout;
use super::{pattern, screen};
use crate::source::Place;

/// How `std` starts its report of a panic. Only our messages depend on that, and no verdict.
static PANIC: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\nthread '.*'(?: \([0-9]+\))? panicked at (.*):([0-9]+):[0-9]+:\n"));

const NOTE: &str =
    "note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace\n";

/// What a test harness says of its speed, which would change the page at every build.
static TIMING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^(test result: .*); finished in .*$"));

pub(super) struct Printer<'a> {
    pub place: Place<'a>,
    pub layout: &'a Layout,
    /// The line and the message of the panic that is most to blame.
    pub panic: Option<(usize, String)>,
}

impl Printer<'_> {
    /// The text for the page.
    pub(super) fn print(&mut self, bytes: &[u8]) -> String {
        let mut text = String::from_utf8_lossy(bytes).into_owned();
        if text.contains(" panicked at ") {
            let messages = PANIC.split(&text).skip(1);
            for (header, rest) in PANIC.captures_iter(&text).zip(messages) {
                self.panicked(&header, rest.split(NOTE).next().unwrap_or(rest));
            }
            text = PANIC.replace_all(&text, "panicked: ").replace(NOTE, "");
        }
        if self.place.cell.fence.test_harness {
            text = TIMING.replace_all(&text, "$1").trim_start().into();
        }
        screen::shown(&self.with_sources(&text))
    }

    fn panicked(&mut self, header: &Captures<'_>, message: &str) {
        let message = screen::shown(message.trim_end());
        // A thread that passes on another's panic has nothing to add.
        let echo = message.contains("Any { .. }") || message == "a scoped thread panicked";
        if echo && self.panic.is_some() {
            return;
        }
        let (cell, file, line) = (self.place.cell, &header[1], &header[2]);
        self.panic = Some(match line.parse() {
            Ok(line) if file == self.layout.file => {
                (self.layout.line(cell, line), format!("panicked: {message}"))
            }
            _ => (cell.line, format!("panicked at {file}:{line}: {message}")),
        });
    }

    /// Puts the author's lines for those of the program, as `dbg!` and a `Location` print them.
    fn with_sources(&self, text: &str) -> String {
        let file = format!("{}:", self.layout.file);
        let mut pieces = text.split(&file);
        let mut mapped = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (number, rest) = piece.split_once(':').unwrap_or_default();
            mapped += &match number.parse() {
                Ok(line) => {
                    let (file, line) = self.place.source(self.layout.line(self.place.cell, line));
                    format!("{file}:{line}:{rest}")
                }
                Err(_) => format!("{file}{piece}"),
            };
        }
        mapped
    }
}
