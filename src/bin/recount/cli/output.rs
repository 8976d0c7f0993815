//! Reports on standard output, and problems and progress on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::adapter::strip_str;
use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
pub(super) use recount::notebook::record::columns;

use crate::problems::Problems;
use crate::site::Site;

/// A longer fraction is printed only as JSON.
pub(super) const LONGEST_FRACTION: usize = 200;

/// Whether `--json` was given.
static IS_JSON: AtomicBool = AtomicBool::new(false);

pub(super) fn set_json(is_json: bool) {
    IS_JSON.store(is_json, Ordering::Relaxed);
}

fn is_json() -> bool {
    IS_JSON.load(Ordering::Relaxed)
}

/// What a command has to say, in both of its forms.
pub(super) struct Printout {
    pub text: String,
    pub json: serde_json::Value,
}

pub(super) fn print(report: &Printout) -> Result<()> {
    let text = if is_json() {
        &report.json.to_string()
    } else {
        report.text.trim_end()
    };
    let mut out = io::stdout().lock();
    match writeln!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}

pub(super) fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}

/// Draws each problem, or writes it as a line of JSON.
pub(super) fn print_problems(problems: &Problems) {
    // This keeps the colours only for a terminal that wants them.
    let mut out = anstream::stderr().lock();
    for problem in problems.shown() {
        let text = match is_json() {
            true => problem.json().to_string(),
            false => problem.draw() + "\n",
        };
        let _ = writeln!(out, "{text}");
    }
}

/// Some text for standard output, without its colours unless that is a terminal that wants them.
pub(super) fn for_stdout(coloured: String) -> String {
    match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => strip_str(&coloured).to_string(),
        _ => coloured,
    }
}

/// Fails if there are errors, which `main` prints. Otherwise it prints the warnings.
pub(super) fn report_problems(problems: Problems) -> Result<()> {
    print_problems(&problems.into_result()?);
    Ok(())
}

/// The same for a book that has been rendered, if it could be. Gives its site.
pub(super) fn report_site(site: Option<Site>, problems: Problems) -> Result<Site> {
    report_problems(problems)?;
    site.context("the book has problems, and was not rendered")
}

/// A count with its noun, as in `1 file` and `2 files`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// What to call after each cell, with the number of cells.
pub(super) fn cell_bar(message: &'static str) -> impl Fn(usize) + Sync {
    let bar = bar(message, 1);
    bar.tick();
    move |cells| {
        bar.set_length(cells as u64);
        bar.inc(1);
    }
}

/// A progress bar, drawn only on a terminal and cleared when it is dropped.
pub(super) fn bar(message: &'static str, steps: u64) -> ProgressBar {
    let bar = ProgressBar::new(steps)
        .with_message(message)
        .with_finish(ProgressFinish::AndClear);
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
