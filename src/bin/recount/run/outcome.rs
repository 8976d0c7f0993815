//! What came of a cell, read from the frames among its output.

use recount::notebook::record::{self, Check, Entry, Name, Output};

use super::child::{End, MOST_PRINTED, MOST_WRITTEN};
use super::diagnostics::Layout;
use super::frames::{self, Message, Segment};
use super::printed::Printer;
use crate::problems::Problem;
use crate::source::Place;

/// The notebook's functions that record a check.
pub(crate) const CHECKS: [&str; 10] = [
    "equal",
    "rounds_to",
    "at_most",
    "at_least",
    "below",
    "above",
    "differs",
    "close_to",
    "agrees",
    "agrees_on_average",
];

pub(crate) struct Outcome<'a> {
    pub place: Place<'a>,
    /// In these and in the names, each line is the cell's.
    pub outputs: Vec<Output>,
    pub names: Vec<Name>,
    pub ending: Ending,
    /// What rustdoc said of the block.
    pub warnings: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// It ran to its end.
    Finished,
    /// It ended the process early, with success.
    Left,
    /// It panicked or returned an error, or its process died: on which line, and how.
    Failed(usize, String),
    /// We stopped it, or could not read its record.
    Refused(String),
    /// It compiles, and was not run.
    Compiled,
    /// Rustdoc passes over it on this target.
    Ignored,
    /// There is no compiler to try it with, or rustdoc saw no test in it.
    Untried,
    /// It does not compile.
    Rejected(Vec<Problem>),
}

impl<'a> Outcome<'a> {
    pub(crate) fn unrun(place: Place<'a>, ending: Ending) -> Self {
        Self {
            place,
            outputs: Vec::new(),
            names: Vec::new(),
            ending,
            warnings: Vec::new(),
        }
    }

    /// Reads what a cell's process wrote.
    pub(crate) fn read(place: Place<'a>, output: &[u8], end: End, layout: &Layout) -> Self {
        let refused = |cause| Self::unrun(place, Ending::Refused(cause));
        let failure = match end {
            End::TooLoud => {
                let (printed, written) = (MOST_PRINTED >> 20, MOST_WRITTEN >> 20);
                return refused(format!(
                    "it was stopped: a cell may print {printed} MiB, and record {written} MiB"
                ));
            }
            End::TooSlow(limit) => {
                let seconds = limit.as_secs_f64();
                return refused(format!(
                    "it was stopped after {seconds} s: if it needs longer, raise `timeout` in \
                     book.toml"
                ));
            }
            End::Exited(status) => Some(status).filter(|it| !it.success()),
        };
        let mut outcome = Self::unrun(place, Ending::Left);
        let mut printer = Printer {
            place,
            layout,
            panic: None,
        };
        for segment in frames::split(output) {
            match segment {
                Segment::Printed(bytes) => outcome.print(printer.print(bytes)),
                Segment::Frame(_, Message::Done) => outcome.ending = Ending::Finished,
                Segment::Frame(_, Message::Entry(body))
                    if let Some(entry) = record::decode(body) =>
                {
                    outcome.take(entry, layout);
                }
                Segment::Frame(..) => {
                    let cause = "its record cannot be read: the crate and this command must have \
                                 the same version of recount";
                    return refused(cause.into());
                }
            }
        }

        if let Some(status) = failure {
            let returned = outcome.ending == Ending::Finished;
            let (line, cause) = printer.panic.filter(|_| !returned).unwrap_or_else(|| {
                let how = if returned {
                    "it returned an error"
                } else {
                    "its process died"
                };
                let cause = format!("{how} ({status}) {}", outcome.last_words());
                (place.cell.line, cause.trim_end().into())
            });
            outcome.ending = Ending::Failed(line, cause);
        }
        outcome
    }

    pub(crate) fn checks(&self) -> impl Iterator<Item = &Check> {
        self.outputs.iter().filter_map(|output| match output {
            Output::Check(check) => Some(check),
            _ => None,
        })
    }

    /// The last line that it printed, unless a record followed.
    pub(super) fn last_words(&self) -> String {
        let Some(Output::Printed(text)) = self.outputs.last() else {
            return String::new();
        };
        let line = text.trim_end().lines().last().unwrap_or_default();
        line.chars().take(500).collect()
    }

    fn take(&mut self, entry: Entry, layout: &Layout) {
        let line = |line: u32| layout.line(self.place.cell, line as usize) as u32;
        match entry {
            Entry::Name(mut name) => {
                name.line = line(name.line);
                self.names.push(name);
            }
            Entry::Output(mut output) => {
                if let Output::Check(check) = &mut output {
                    check.line = line(check.line);
                }
                self.outputs.push(output);
            }
        }
    }

    fn print(&mut self, text: String) {
        match self.outputs.last_mut() {
            _ if text.is_empty() => {}
            Some(Output::Printed(earlier)) => earlier.push_str(&text),
            _ => self.outputs.push(Output::Printed(text)),
        }
    }
}
