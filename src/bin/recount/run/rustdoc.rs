//! Has rustdoc itself build a cell that is not plain. Its runtool is this command, which only
//! takes a copy of the program: that is then run as any other cell is, within the same limits.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use anyhow::{Context, Result};
use recount::notebook::record;
use regex::Regex;

use super::cargo::Crate;
use super::diagnostics::{self, Layout};
use super::outcome::{Ending, Outcome};
use super::{arguments, child, pattern};
use crate::markup::{concat_map, splice};
use crate::problems::Problem;
use crate::shared::code::Code;
use crate::shared::harness;
use crate::source::{Mode, Place};
use crate::staging::Staging;

/// The hidden command by which rustdoc hands us a program.
const RUNTOOL: &str = "keep-doctest";

/// An item that makes the compiler say where it stands in rustdoc's program.
const PROBE: &str = r#"const _: () = compile_error!(concat!("probe ", line!(), " ", file!())); "#;

static ANSWER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"error: probe ([0-9]+) (.*)\n *--> .*:([0-9]+):[0-9]+"));

/// How a panic and `dbg!` name a line and a column.
static POSITION: LazyLock<Regex> = LazyLock::new(|| pattern(":[0-9]+:[0-9]+"));

/// One cell, in rustdoc's hands.
pub(super) struct Doctest<'a> {
    krate: &'a Crate,
    place: Place<'a>,
    /// Where the cell finds the files that it includes, if it includes any.
    includes_from: Option<&'a Path>,
    scratch: Staging,
}

pub(super) enum Built {
    /// What is to be run, and what rustdoc warned of.
    Program(PathBuf, Vec<String>),
    Unrun(Ending),
}

impl<'a> Doctest<'a> {
    /// `file` is the chapter's.
    pub(super) fn new(krate: &'a Crate, place: Place<'a>, file: &Path, scratch: Staging) -> Self {
        let code = &place.cell.code;
        let folder = krate.library.folder_for(file);
        let folder = folder.unwrap_or(&place.chapter.folder);
        // Another crate's macro may include a file that it is given.
        let mut strings = (0..code.tokens.len()).filter_map(|at| code.string(at));
        let includes = code.includes_files() || strings.any(|it| folder.join(it).is_file());
        Self {
            krate,
            place,
            includes_from: includes.then_some(folder),
            scratch,
        }
    }

    /// `earlier` are the errors that the cell caused among its neighbours, if it was tried there.
    pub(super) fn build(&self, earlier: Vec<Problem>) -> Result<Built> {
        let cell = self.place.cell;
        let program = self.scratch.path().join("cell.exe");
        let mut tested = None;
        if cell.claim.is_some() && !cell.fence.test_harness {
            tested = Some(self.test(&cell.info, &reporting_its_end(&cell.code), &program)?);
        }
        // An error is to show the cell as it was written.
        let (report, passed) = match tested {
            Some(tested) if program.exists() => tested,
            _ => self.test(&cell.info, &cell.source, &program)?,
        };
        if program.exists() {
            let about_the_block = diagnostics::warnings(&report).filter(|it| it.contains("<anon>"));
            let headlines = about_the_block.filter_map(|it| it.lines().next()?.split_once(": "));
            let warnings = headlines.map(|(_, words)| format!("rustdoc warns: {words}"));
            return Ok(Built::Program(program, warnings.collect()));
        }
        let has_errors = diagnostics::errors(&report).next().is_some();
        Ok(Built::Unrun(match cell.fence.mode {
            _ if passed && report.contains(" 1 ignored") => Ending::Ignored,
            _ if passed && !report.contains(" 1 passed") => Ending::Untried,
            Mode::CompileFail if passed => Ending::Rejected(Vec::new()),
            Mode::CompileFail if !has_errors => Ending::Compiled,
            Mode::NoRun if passed => Ending::Compiled,
            Mode::Run | Mode::ShouldPanic | Mode::NoRun if has_errors => {
                Ending::Rejected(self.problems(&report, earlier)?)
            }
            _ => Ending::Refused(format!("rustdoc could not test it\n{}", report.trim())),
        }))
    }

    fn problems(&self, report: &str, earlier: Vec<Problem>) -> Result<Vec<Problem>> {
        // Those are clearer: what rustdoc cannot parse it does not wrap, and it misses the cause.
        // But in the first edition, a path that is sound for rustdoc may fail among neighbours.
        if !earlier.is_empty() && self.krate.arguments.edition != "2015" {
            return Ok(earlier);
        }
        let layout = (self.probe()?).map_or_else(unwrapped, |(_, in_errors)| in_errors);
        let problem = |error| layout.problem(self.place, error, self.krate);
        Ok(diagnostics::errors(report).map(problem).collect())
    }

    /// Whether a cell that succeeded, and did not say that it came to its end, is taken to have.
    /// Any but a claim is built just as it was written, and so cannot say.
    pub(super) fn may_have_finished(&self, outcome: &Outcome<'_>) -> bool {
        let cell = self.place.cell;
        let has_summary = || outcome.last_words().starts_with("test result: ok");
        cell.claim.is_none() || (cell.fence.test_harness && has_summary())
    }

    /// Where the cell stands in the program as it runs.
    pub(super) fn layout(&self, output: &[u8]) -> Result<Layout> {
        let output = String::from_utf8_lossy(output);
        let names_a_line = output.contains(record::FRAME) || POSITION.is_match(&output);
        let found = names_a_line.then(|| self.probe()).transpose()?;
        Ok(found
            .flatten()
            .map_or_else(unwrapped, |(running, _)| running))
    }

    /// Rustdoc numbers lines in one way at run time and in another in errors, and documents
    /// neither. So we ask it, with a copy of the cell that cannot compile.
    fn probe(&self) -> Result<Option<(Layout, Layout)>> {
        let (cell, code) = (self.place.cell, &self.place.cell.code);
        let (at, line) = start_of_body(code);
        let block = as_block(&splice(&code.text, vec![(at..at, PROBE.into())]));
        let info = cell.info.replace("compile_fail", "rust");
        let (report, _) = self.test(&info, &block, &self.scratch.path().join("probe.exe"))?;
        Ok(ANSWER.captures(&report).and_then(|found| {
            let layout = |number: &str| {
                let start = number.parse::<isize>().ok()? - line as isize;
                Some(Layout::new(&found[2], start))
            };
            layout(&found[1]).zip(layout(&found[3]))
        }))
    }

    /// Rustdoc's report on one block, and whether it passed.
    fn test(&self, info: &str, block: &str, program: &Path) -> Result<(String, bool)> {
        let fence = "~".repeat(3 + block.matches('~').count());
        let block = concat_map(block.lines(), |line| format!("{line}\n"));
        let markdown = format!("{fence}{info},standalone_crate\n{block}{fence}");
        let mut input = concat_map(markdown.lines(), |line| format!("//! {line}\n"));
        let given = &self.krate.arguments;
        input += match given.libraries.is_empty() {
            true => "#![doc(test(no_crate_inject))]",
            false => &self.krate.library.attributes,
        };

        let mut rustdoc = self.krate.command(self.krate.toolchain.rustdoc()?);
        // Code that is read from standard input includes its files from the current folder.
        let arguments = match self.includes_from {
            Some(folder) => {
                rustdoc.current_dir(folder);
                &given.rustdoc_away_from(&self.krate.start)
            }
            None => &given.rustdoc,
        };
        rustdoc.arg(arguments::in_file(arguments, self.scratch.path())?);
        rustdoc.args(["-", "--test", "--color=never", "--edition", &given.edition]);
        rustdoc.arg("--test-runtool").arg(env::current_exe()?);
        rustdoc.args(["--test-runtool-arg", RUNTOOL, "--test-runtool-arg"]);
        rustdoc.arg(program);
        child::compile(rustdoc, &input).context("cannot run rustdoc")
    }
}

/// The offset and the line of the first token that rustdoc may put within `main`.
fn start_of_body(code: &Code) -> (usize, usize) {
    let preamble = code.preamble();
    match code.tokens.iter().find(|it| it.bytes.start >= preamble) {
        Some(token) => (token.bytes.start, token.line),
        None => (code.text.len(), code.text.lines().count() + 1),
    }
}

/// The block from which rustdoc reads just this code, with no line taken for a hidden one.
fn as_block(code: &str) -> String {
    concat_map(code.lines(), |line| {
        match line.trim_start().starts_with('#') {
            true => format!("{}\n", line.replacen('#', "##", 1)),
            false => format!("{line}\n"),
        }
    })
}

/// A block whose `main` opens with one more statement, on a line that it has already. Its value
/// writes the harness's last frame when `main` returns, which `exit` does not let it do.
fn reporting_its_end(code: &Code) -> String {
    let statement = format!(
        "let _end = {{ extern crate std as _std; struct End; impl _std::ops::Drop for End {{ \
         fn drop(&mut self) {{ if !_std::thread::panicking() {{ _std::print!({:?}); }} }} }} \
         End }}; ",
        harness::DONE
    );
    let mut offsets = Vec::new();
    for name in code.mains() {
        let rest = name..code.tokens.len();
        let mut braces = rest.filter(|at| code.word(*at) == "{" && code.tokens[*at].depth == 0);
        let Some(mut before) = braces.next() else {
            continue;
        };
        while code.has_at(before + 1, &["#", "!", "["]) {
            before = code.closing(before + 3);
        }
        offsets.push(code.tokens[before + 1].bytes.start);
    }
    if offsets.is_empty() {
        offsets.push(start_of_body(code).0);
    }
    let edits = offsets.into_iter().map(|at| (at..at, statement.clone()));
    as_block(&splice(&code.text, edits.collect()))
}

/// Where a cell stands if rustdoc has added nothing to it.
fn unwrapped() -> Layout {
    Layout::new("doctest.rs", 1)
}

/// Takes the copy, if rustdoc has called this command as its runtool.
pub(super) fn keep_if_asked() -> Option<Result<()>> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    match &arguments[..] {
        [command, to, from] if command == RUNTOOL => Some(
            fs::copy(from, to)
                .map(drop)
                .context("cannot keep a doctest"),
        ),
        _ => None,
    }
}
