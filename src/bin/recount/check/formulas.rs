//! Checks the formulas of a passage against their cells, and sets them as MathML.

use super::named::Row;
use super::names::GIVEN;
use super::passage::{Checker, Loose, Meaning, Origin, Reading};
use crate::maths::{self, Context, Evidence, Formula, Macros, Report, mathml};
use crate::source::{Content, Mark, Text, Written, unescaped};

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

#[derive(Clone, Copy)]
pub(crate) struct Link<'a> {
    pub row: Row<'a>,
    /// At how many inputs it was tested, if its value has several.
    pub points: Option<usize>,
    /// Whether it is a relation that was shown to fail.
    pub is_refuted: bool,
}

/// A formula with a relation that nothing checks.
pub(crate) struct Unchecked {
    pub file: String,
    pub line: usize,
    pub displayed: bool,
    pub latex: String,
}

/// How a book for MathJax keeps Markdown from reading its formulas.
const ESCAPES: [&str; 6] = [r"\_", r"\*", r"\\{", r"\\}", r"\\,", r"\\\\"];

impl<'a> Checker<'a, '_> {
    /// The meaning of each mark that is a formula, if it is ours to set and can be set.
    pub(super) fn formulas(
        &mut self,
        text: &Text,
        origin: Origin<'a>,
        reading: &mut Reading<'a>,
    ) -> Vec<Option<Meaning<'a>>> {
        let mut macros = Macros::default();
        if !matches!(origin, Origin::Prose(_)) && text.formulas().next().is_some() {
            let definitions = origin.chapter().text.formulas();
            let definitions = definitions
                .filter(|it| it.latex.contains("command") || it.latex.contains(r"\Declare"));
            definitions.for_each(|it| _ = macros.expand(&it.latex));
        }
        let written = text.marks.iter().filter_map(|mark| match &mark.content {
            Content::Maths(written) => Some((mark, written)),
            _ => None,
        });
        let written: Vec<_> = written.collect();
        let is_escaped = |latex: &str| {
            self.book.settings.html.mathjax_support && ESCAPES.iter().any(|it| latex.contains(it))
        };
        let expanded = written.iter().map(|(mark, Written { latex, .. })| {
            match text.markdown[mark.span.clone()].starts_with("$$") && is_escaped(latex) {
                true => macros.expand(&unescaped(latex)),
                false => macros.expand(latex),
            }
        });
        let expanded: Vec<_> = expanded.collect();
        let formulas: Vec<_> = expanded
            .iter()
            .map(|it| Formula::read(it.as_ref()?))
            .collect();

        let is_ours = |it: &Written| {
            self.book.settings.maths
                || matches!(origin, Origin::Caption(_))
                || it.latex.contains(r"\tie")
        };
        let ours: Vec<_> = written.iter().map(|it| is_ours(it.1)).collect();
        let convert = |latex: &[String]| {
            let blocks = written
                .iter()
                .map(|it| it.1.displayed && matches!(origin, Origin::Prose(_)));
            let all: Vec<_> = latex.iter().cloned().zip(blocks).collect();
            mathml::convert(&all, origin.chapter().page.trim_end_matches(".html"))
        };
        let plain = formulas
            .iter()
            .zip(&ours)
            .map(|(formula, is_ours)| match formula {
                Ok(formula) if *is_ours => formula.drawn(&[]),
                _ => String::new(),
            });
        let mut latex: Vec<_> = plain.collect();
        let (mut typeset, mut is_marked) = (Vec::new(), false);
        for (index, mathml) in convert(&latex).into_iter().enumerate() {
            let (mark, written) = written[index];
            typeset.push(
                match formulas[index]
                    .as_ref()
                    .map_err(String::clone)
                    .and_then(|it| Ok((it, mathml?)))
                {
                    // Its numbers are still a strict chapter's.
                    Ok((formula, _)) if !ours[index] && origin.chapter().strict => {
                        self.formula((text, mark), written, formula, origin, reading);
                        None
                    }
                    _ if !ours[index] => None,
                    Ok((formula, mathml)) => {
                        let (report, links) =
                            self.formula((text, mark), written, formula, origin, reading);
                        let whole = formula
                            .sole_evidence(&report.checked)
                            .and_then(|tie| links[tie]);
                        let plain = latex[index].clone();
                        if whole.is_none() && !report.checked.is_empty() {
                            (latex[index], is_marked) = (formula.drawn(&report.checked), true);
                        }
                        Some(Typeset {
                            mathml,
                            latex: plain,
                            displayed: written.displayed,
                            links,
                            whole,
                        })
                    }
                    // Outside a strict chapter, two dollar signs may have been meant as that.
                    Err(cause) => {
                        let problem = origin.error(mark.span.start, cause);
                        self.problems
                            .add(problem.lint_unless(written.latex.contains(r"\tie")));
                        None
                    }
                },
            );
        }
        // Equations are numbered through the chapter, so all are set again, with their marks.
        if is_marked {
            for (typeset, marked) in typeset.iter_mut().zip(convert(&latex)) {
                if let (Some(typeset), Ok(marked)) = (typeset, marked) {
                    typeset.mathml = marked;
                }
            }
        }
        typeset
            .into_iter()
            .map(|it| it.map(Meaning::Maths))
            .collect()
    }

    fn formula(
        &mut self,
        (text, mark): (&Text, &Mark),
        written: &Written,
        formula: &Formula<'_>,
        origin: Origin<'a>,
        reading: &mut Reading<'a>,
    ) -> (Report, Vec<Option<Link<'a>>>) {
        // An offset in the Markdown that is on the same line as a token.
        let offset = |token: usize| {
            let row = formula.latex[..formula.tokens[token].span.start]
                .matches('\n')
                .count();
            let ends = text.markdown[mark.span.clone()].match_indices('\n');
            mark.span.start + ends.take(row).last().map_or(0, |(at, _)| at + 1)
        };
        if written.ambiguous {
            let problem = origin.error(mark.span.start, r"in a table `\|` is one bar");
            self.problems.add(
                problem
                    .hint(r"write \lvert and \rvert, or \lVert and \rVert for a norm")
                    .lint(),
            );
        }
        let ties = formula.ties.iter();
        let named: Vec<_> = ties
            .map(|tie| {
                let at = offset(tie.range.start);
                self.resolve((origin, at..at), tie.name)
            })
            .collect();
        let evidence = formula
            .ties
            .iter()
            .zip(&named)
            .map(|(tie, named)| match named {
                Some(named) => Evidence::Cell {
                    table: named.table.clone(),
                    letters: self.names.letters.of_cell(named.row.place),
                },
                None if tie.name == GIVEN => Evidence::Given,
                None => Evidence::Missing,
            });
        let context = Context {
            evidence: evidence.collect(),
            letters: self.names.letters.of_chapter(origin.chapter()),
            is_strict: origin.chapter().strict,
            is_quoted: matches!(origin, Origin::Printed(_)),
            is_complete: self.complete,
        };
        let report = maths::check(formula, &context);

        for fault in &report.faults {
            let places: Vec<_> = fault
                .ties
                .iter()
                .filter_map(|it| Some(named[*it].as_ref()?.row.place))
                .collect();
            let cause = match (&fault.ties[..], &places[..]) {
                ([tie], [place]) if !fault.is_lint => format!(
                    "`{}`: {} (its cell is at {place})",
                    formula.ties[*tie].name, fault.cause
                ),
                _ => fault.cause.clone(),
            };
            let problem = origin.error(offset(fault.at), cause).hints(fault.hint);
            let anchors = places.iter().map(|it| it.cell.anchor.clone());
            self.problems
                .add(problem.against(anchors).lint_unless(!fault.is_lint));
        }
        reading
            .loose
            .extend(report.loose.iter().map(|(at, number)| Loose {
                span: offset(*at)..offset(*at),
                number: number.clone(),
                is_latex: true,
            }));
        if written.displayed && !formula.statements.is_empty() {
            self.tally.formulas.push(report.coverage());
        }
        if let Some(at) = report.unchecked.first() {
            self.unchecked.push(Unchecked {
                file: origin.chapter().file.clone(),
                line: origin.line(offset(*at)),
                displayed: written.displayed,
                latex: Vec::from_iter(formula.drawn(&[]).split_whitespace()).join(" "),
            });
        }
        let links =
            formula
                .ties
                .iter()
                .zip(&named)
                .zip(&report.points)
                .map(|((tie, named), points)| {
                    let (named, is_refuted) =
                        (named.as_ref()?, tie.is_relation && context.is_quoted);
                    reading
                        .refuted
                        .push(is_refuted || !tie.is_relation && named.is_refuted());
                    Some(Link {
                        row: named.row,
                        points: (named.table.len() > 1).then_some(*points),
                        is_refuted,
                    })
                });
        let links = links.collect();
        (report, links)
    }
}
