//! Has the formulas of a passage judged against their cells, and sets them as MathML.

use std::sync::Arc;

use super::named::{Named, Row};
use super::names::GIVEN;
use super::passage::{Checker, Loose, Meaning, Origin, Reading};
use super::remedy::Placed;
use crate::maths::{self, Backing, Comparison, Context, Formula, Marks, Refusal, Report, mathml};
use crate::problems::Problem;
use crate::source::{Text, Written};

/// A formula that is ready for the page.
pub(crate) struct Typeset<'a> {
    /// In which each checked part is marked with its index in `links`, unless `whole` is set.
    pub mathml: String,
    /// For where no markup can go.
    pub latex: String,
    pub displayed: bool,
    pub links: Vec<Option<Link<'a>>>,
    /// The one link for all of it.
    pub whole: Option<Link<'a>>,
}

#[derive(Clone)]
pub(crate) struct Link<'a> {
    pub row: Row<'a>,
    /// What was found of a formula. A lone number needs none.
    pub comparison: Option<Arc<Comparison>>,
    /// Whether it is a relation that was shown to fail.
    pub is_refuted: bool,
}

/// A part of a formula that nothing checks.
pub(crate) struct Unchecked {
    /// It points at the part, and gives the reason.
    pub problem: Problem,
    pub file: String,
    pub line: usize,
    pub displayed: bool,
    /// All of the formula.
    pub latex: String,
}

impl<'a> Checker<'a, '_> {
    /// The meaning of each mark that is a formula, if it is ours to set and can be set.
    pub(super) fn formulas(
        &mut self,
        text: &Text,
        origin: Origin<'a>,
        reading: &mut Reading<'a>,
    ) -> Vec<Option<Meaning<'a>>> {
        let sources: Vec<_> = Placed::all(text, origin).collect();
        let plain = sources.iter().map(|source| match &source.written.formula {
            Ok(formula) if self.is_ours(source) => formula.drawn(&[]),
            _ => String::new(),
        });
        let plain: Vec<_> = plain.collect();
        let mut marked = plain.clone();
        let mut typeset = Vec::new();
        for (index, mathml) in convert(&sources, &plain).into_iter().enumerate() {
            let source = &sources[index];
            let Some((formula, mathml)) = self.readable(source, mathml) else {
                typeset.push(None);
                continue;
            };
            let (marks, links) = self.formula(source, formula, reading);
            let whole = links.first().filter(|_| marks.is_whole).cloned().flatten();
            if whole.is_none() && self.is_ours(source) {
                marked[index] = formula.drawn(&marks.parts);
            }
            typeset.push(self.is_ours(source).then(|| Typeset {
                mathml,
                latex: plain[index].clone(),
                displayed: source.written.displayed,
                links,
                whole,
            }));
        }
        // Equations are numbered through the chapter, so all are set again, with their marks.
        if marked != plain {
            for (typeset, marked) in typeset.iter_mut().zip(convert(&sources, &marked)) {
                if let (Some(typeset), Ok(marked)) = (typeset, marked) {
                    typeset.mathml = marked;
                }
            }
        }
        let meanings = typeset.into_iter().map(|it| it.map(Meaning::Maths));
        meanings.collect()
    }

    /// Whether we set a formula, and do not leave it to the book's own means.
    fn is_ours(&self, source: &Placed<'a, '_>) -> bool {
        let is_caption = matches!(source.origin, Origin::Caption(_));
        self.book.settings.maths || is_caption || has_our_commands(source.written)
    }

    /// A formula that is to be judged, and its MathML. In a strict chapter, that is every one.
    fn readable<'s>(
        &mut self,
        source: &Placed<'a, 's>,
        mathml: Result<String, String>,
    ) -> Option<(&'s Formula, String)> {
        let problem = match (&source.written.formula, mathml) {
            (Ok(formula), Ok(mathml)) => {
                let is_judged = self.is_ours(source) || source.origin.chapter().strict;
                return is_judged.then_some((formula, mathml));
            }
            _ if !self.is_ours(source) => return None,
            (Err(error), _) => source.error(&error.span, error),
            (_, Err(cause)) => source.origin.error_at(source.mark.clone(), cause),
        };
        // Outside a strict chapter, two dollar signs may have been meant as that.
        let is_maths = has_our_commands(source.written);
        self.problems.add(problem.lint_unless(is_maths));
        None
    }

    fn formula(
        &mut self,
        source: &Placed<'a, '_>,
        formula: &Formula,
        reading: &mut Reading<'a>,
    ) -> (Marks, Vec<Option<Link<'a>>>) {
        let origin = source.origin;
        if source.written.ambiguous {
            let problem = origin.error_at(source.mark.clone(), r"in a table `\|` is one bar");
            let hint = r"write \lvert and \rvert, or \lVert and \rVert for a norm";
            self.problems.add(problem.hint(hint).lint());
        }
        let mut named = Vec::new();
        for tie in &formula.ties {
            let opener = source
                .written
                .locate(&formula.tokens[tie.tokens.start].source);
            named.push(self.resolve((origin, opener), &tie.name));
        }
        let report = maths::judge(formula, &self.context(source, formula, &named));

        for refusal in report.refusals() {
            self.problems.add(problem(source, refusal, &named));
        }
        for untied in &report.untied {
            reading.loose.push(Loose {
                span: source.written.locate(&untied.span),
                number: untied.number.clone(),
                is_latex: true,
                edit: untied
                    .remedy
                    .as_ref()
                    .and_then(|it| source.edit(it, &named)),
            });
        }
        for (index, tie) in formula.ties.iter().enumerate() {
            let is_refuted = |named: &Named<'_>| match origin {
                Origin::Printed(_) if tie.is_relation => true,
                _ => !tie.is_relation && named.is_refuted(),
            };
            reading
                .refuted
                .extend(named[index].as_ref().map(is_refuted));
        }
        self.count(source, formula, &report);

        let marks = report.marks(formula);
        let links = marks.links.iter().map(|support| {
            Some(Link {
                row: named[support.tie?].as_ref()?.row,
                comparison: support.comparison.clone(),
                is_refuted: support.is_refuted,
            })
        });
        let links = links.collect();
        (marks, links)
    }

    fn context(
        &self,
        source: &Placed<'a, '_>,
        formula: &Formula,
        named: &[Option<Named<'a>>],
    ) -> Context<'_> {
        let evidence = formula
            .ties
            .iter()
            .zip(named)
            .map(|(tie, named)| match named {
                Some(named) => Backing::Cell {
                    table: named.table.clone(),
                    letters: self.names.letters.of_cell(named.row.place),
                },
                None if tie.name == GIVEN => Backing::Given,
                None => Backing::Missing,
            });
        let chapter = source.origin.chapter();
        Context {
            evidence: evidence.collect(),
            letters: self.names.letters.of_chapter(chapter),
            is_strict: chapter.strict,
            is_displayed: source.written.displayed,
            is_quoted: matches!(source.origin, Origin::Printed(_)),
            is_complete: self.complete,
        }
    }

    /// Adds a formula to the tally, and its open parts to the listing.
    fn count(&mut self, source: &Placed<'a, '_>, formula: &Formula, report: &Report) {
        let displayed = source.written.displayed;
        if displayed && !formula.statements.is_empty() {
            self.tally.formulas.push(report.coverage());
        }
        if !displayed && report.is_quotation() {
            return;
        }
        for (span, reason) in report.open_parts() {
            let offset = source.written.locate(&span).start;
            self.unchecked.push(Unchecked {
                problem: source.error(&span, reason),
                file: source.origin.chapter().file.clone(),
                line: source.origin.line(offset),
                displayed,
                latex: Vec::from_iter(formula.drawn(&[]).split_whitespace()).join(" "),
            });
        }
    }
}

fn has_our_commands(written: &Written) -> bool {
    written.latex.contains(r"\tie") || written.latex.contains(r"\unchecked")
}

fn convert(sources: &[Placed<'_, '_>], latex: &[String]) -> Vec<Result<String, String>> {
    let Some(first) = sources.first() else {
        return Vec::new();
    };
    let is_prose = matches!(first.origin, Origin::Prose(_));
    let blocks = sources
        .iter()
        .map(|source| is_prose && source.written.displayed);
    let formulas: Vec<_> = latex.iter().cloned().zip(blocks).collect();
    mathml::convert(
        &formulas,
        first.origin.chapter().page.trim_end_matches(".html"),
    )
}

fn problem(source: &Placed<'_, '_>, refusal: &Refusal, named: &[Option<Named<'_>>]) -> Problem {
    let mut problem = source.error(&refusal.span, &refusal.cause);
    let cells = refusal.ties.iter().filter_map(|tie| named[*tie].as_ref());
    let places: Vec<_> = cells.map(|named| named.row.place).collect();
    if let ([place], false) = (&places[..], refusal.is_lint) {
        problem = problem.note(format!("its cell is at {place}"));
    }
    if let Some(edit) = refusal
        .remedy
        .as_ref()
        .and_then(|it| source.edit(it, named))
    {
        problem = source.origin.mend(problem, edit.mend, edit.bytes, edit.new);
    }
    let anchors = places.iter().map(|place| place.cell.anchor.clone());
    let problem = problem.hints(refusal.cause.hint()).against(anchors);
    problem.lint_unless(!refusal.is_lint)
}
