//! The third step. A book and what came of its cells go in. Out come its problems, and a
//! [`Checked`] book, in which each tie has its row and each formula its MathML, so that writing it
//! cannot fail.

mod cell;
mod figure;
mod formulas;
mod letters;
mod named;
mod names;
mod passage;
mod remedy;
mod tally;
pub(crate) mod tamper;
mod ties;
mod unfinished;
mod unrun;

use rayon::prelude::*;
use recount::notebook::record::{self, Caption, Output};

pub(crate) use cell::cell_problems;
pub(crate) use formulas::{Link, Typeset, Unchecked};
pub(crate) use named::Pick;
pub(crate) use names::GIVEN;
pub(crate) use passage::{Meaning, Passage, Piece};

use self::figure::Typed;
use self::names::Names;
use self::passage::{Checker, Comment, Loose, Origin, Reading};
use self::tally::Tally;
use self::unfinished::Unfinished;
use crate::maths::{quote, words};
use crate::problems::{Problem, Problems, Severity};
use crate::run::Outcome;
use crate::source::{Book, Chapter, Text, Written};

pub(crate) struct Checked<'a> {
    pub book: &'a Book,
    /// The text of each chapter.
    pub prose: Vec<Passage<'a>>,
    /// The cells that were run, in order.
    pub cells: Vec<CheckedCell<'a>>,
    pub tally: Tally,
    /// In the order of the book.
    pub unchecked: Vec<Unchecked>,
}

pub(crate) struct CheckedCell<'a> {
    pub outcome: Outcome<'a>,
    /// A claim's statement, which has no name, and then its fields.
    pub opening: Vec<(&'static str, Passage<'a>)>,
    /// For each output, its caption if it has one.
    pub captions: Vec<Option<Passage<'a>>>,
    /// For each output, its number if it is a row. Ties lead to these.
    pub rows: Vec<Option<usize>>,
}

/// Checks a book, given what came of some or all of its cells.
pub(crate) fn check<'a>(
    book: &'a Book,
    outcomes: Vec<Outcome<'a>>,
    problems: &mut Problems,
) -> Checked<'a> {
    let failed = outcomes.iter().filter(|it| !cell::judge(it, problems));
    let unfinished = Unfinished::new(failed, outcomes.len() < book.cells().count());
    let rows: Vec<_> = outcomes.iter().map(names::number_rows).collect();
    let names = Names::collect(&outcomes, &rows, problems);
    let checker = |chapter| Checker {
        book,
        names: &names,
        unfinished: &unfinished,
        complete: !unfinished.may_write_for(chapter),
        tally: Tally::default(),
        unchecked: Vec::new(),
        problems: Problems::default(),
    };
    let prose = book.chapters.par_iter().map(|chapter| {
        let mut checker = checker(chapter);
        (checker.prose(chapter), checker)
    });
    let cells = outcomes.into_par_iter().zip(rows).map(|(outcome, rows)| {
        let mut checker = checker(outcome.place.chapter);
        let cell = CheckedCell {
            opening: checker.opening(&outcome),
            captions: checker.captions(&outcome),
            outcome,
            rows,
        };
        (cell, checker)
    });
    let (prose, mut checkers): (Vec<_>, Vec<_>) = prose.unzip();
    let (cells, more): (Vec<_>, Vec<_>) = cells.unzip();
    checkers.extend(more);

    let (mut tally, mut unchecked) = (Tally::default(), Vec::new());
    for checker in checkers {
        tally.add(&checker.tally);
        unchecked.extend(checker.unchecked);
        problems.extend(checker.problems);
    }
    unchecked.sort_by_cached_key(|it| {
        (
            book.chapters
                .iter()
                .position(|chapter| chapter.file == it.file),
            it.line,
        )
    });
    let errata = book.claims().filter(|(_, it)| it.verdict == "erratum");
    tally.mistakes = errata.filter(|(_, it)| it.follows.is_none()).count();
    Checked {
        book,
        prose,
        cells,
        tally,
        unchecked,
    }
}

impl<'a> Checker<'a, '_> {
    fn prose(&mut self, chapter: &'a Chapter) -> Passage<'a> {
        let origin = Origin::Prose(chapter);
        let reading = self.read(&chapter.text, origin);
        for loose in reading.loose {
            if chapter.strict || words::is_long(&loose.number) {
                self.problems.add(untied(origin, &loose));
            }
        }
        reading.passage
    }

    fn opening(&mut self, outcome: &Outcome<'a>) -> Vec<(&'static str, Passage<'a>)> {
        let (place, mut passages) = (outcome.place, Vec::new());
        for (name, text) in place.cell.claim.iter().flat_map(|claim| claim.texts()) {
            let origin = if name == "Printed" {
                Origin::Printed(Comment { place, text })
            } else {
                Origin::Cell(Comment { place, text })
            };
            let Reading {
                passage,
                refuted,
                loose,
            } = self.read(text, origin);
            for loose in loose {
                if place.chapter.strict
                    || (words::is_long(&loose.number) && !shows(outcome, &loose.number))
                {
                    self.problems.add(untied(origin, &loose));
                }
            }
            let problem = match name {
                "Printed" if !refuted.is_empty() && !refuted.contains(&true) => Some(
                    origin
                        .error_at(
                            0..text.markdown.len(),
                            "Printed must quote what a `differs` check refutes",
                        )
                        .hint("tie it to `name.printed`"),
                ),
                "" | "Correct" if !refuted.is_empty() && !refuted.contains(&false) => {
                    Some(origin.error_at(
                        0..text.markdown.len(),
                        "the correction quotes only what a `differs` check refutes",
                    ))
                }
                _ => None,
            };
            self.problems.extend(problem.map(Problem::lint));
            passages.push((name, passage));
        }
        passages
    }

    fn captions(&mut self, outcome: &Outcome<'a>) -> Vec<Option<Passage<'a>>> {
        let (place, origin) = (outcome.place, Origin::Caption(outcome.place));
        let typed = Typed::new(&place.cell.code);
        let caption = |output: &Output| {
            self.problems
                .extend(figure::fault(output).map(|it| origin.error(0, it)));
            let Caption {
                text: caption,
                has_maths,
            } = figure::caption(output)?;
            let text = if *has_maths {
                Text::line(caption, &place.chapter.text.notation)
            } else {
                Text::plain(caption)
            };
            let reading = self.read(&text, origin);
            let is_latex = |it: &Written| it.latex.contains(['\\', '^', '_']);
            if !has_maths
                && Text::line(caption, &place.chapter.text.notation)
                    .formulas()
                    .any(is_latex)
            {
                let problem = origin
                    .error(0, "a caption shows its LaTeX as text")
                    .hint("wrap it in `with_maths(…)`");
                self.problems.add(problem.severity(Severity::Warning));
            }

            let loose = reading.loose.iter().map(|it| &*it.number);
            let mut loose: Vec<_> = loose.filter(|it| typed.holds(caption, it)).collect();
            for (_, words) in figure::pictures(output) {
                loose.extend(typed.numbers(words));
            }
            for number in loose.into_iter().filter(|_| place.chapter.strict) {
                let cause = format!("{number} is typed into a caption or a text alternative");
                self.problems.add(
                    origin
                        .error(0, cause)
                        .hint("build it from a computed value, with `format!`"),
                );
            }
            Some(reading.passage)
        };
        outcome.outputs.iter().map(caption).collect()
    }
}

fn untied(origin: Origin<'_>, loose: &Loose) -> Problem {
    let number = &loose.number;
    let tie = match loose.is_latex {
        true => format!(r"\tie{{name}}{{{number}}}"),
        false => format!("[{number}](=name)"),
    };
    let cause = format!("{number} is not tied to a cell");
    let mut problem = origin.error_at(loose.span.clone(), cause);
    if let Some(edit) = loose.edit.clone() {
        problem = origin.mend(problem, edit.mend, edit.bytes, edit.new);
    }
    problem
        .hint(format!("write {tie}. For an input, the name is `{GIVEN}`"))
        .lint()
}

/// Whether a cell compares or shows a value that rounds to `number`.
fn shows(outcome: &Outcome<'_>, number: &str) -> bool {
    let values = outcome.outputs.iter().flat_map(|output| match output {
        Output::Check(check) => check.values.as_slice(),
        Output::Shown { value, .. } => std::slice::from_ref(value),
        _ => &[],
    });
    let (mut values, number) = (values.flat_map(record::elements), number.replace('\\', ""));
    values.any(|value| quote(value, &number).is_ok())
}
