//! Finds the value that a tie names, and checks the ties and the numbers that stand in words.

use std::ops::Range;

use recount::notebook::Value;
use recount::notebook::record::{Kind, kind};

use super::formulas::Link;
use super::named::{Miss, Named};
use super::names::GIVEN;
use super::passage::{Checker, Loose, Origin, Reading};
use crate::maths::{Script, quote, restate, words};
use crate::problems::{Mend, Problem};
use crate::source::label::{self, EMPHASIS};
use crate::source::{Content, Mark, Text};

impl<'a> Checker<'a, '_> {
    /// Counts a tie, and gives its value unless it is an input or is at fault.
    pub(super) fn resolve(
        &mut self,
        (origin, span): (Origin<'a>, Range<usize>),
        name: &str,
    ) -> Option<Named<'a>> {
        if name == GIVEN {
            self.tally.inputs += 1;
            return None;
        }
        self.tally.results += 1;
        let error = |cause| origin.error_at(span, cause);
        let problem = match self.names.find(name) {
            Ok(named) => return Some(named),
            Err(Miss::Ambiguous) => return None,
            Err(Miss::Unknown) if self.unfinished.may_name(name) => return None,
            Err(Miss::Unknown) => {
                let hint = self
                    .names
                    .nearest(name)
                    .map(|near| format!("is it `{near}`?"));
                error(format!("no cell names a value `{name}`")).hints(hint)
            }
            Err(Miss::Part(cause, hint)) => error(format!("`{name}`: {cause}")).hints(hint),
        };
        self.problems.add(problem);
        None
    }

    /// Checks a tie in words, and gives its link.
    pub(super) fn tie(
        &mut self,
        text: &Text,
        (origin, span): (Origin<'a>, Range<usize>),
        name: &str,
        label: &str,
        reading: &mut Reading<'a>,
    ) -> Option<Link<'a>> {
        let quoted = label.trim_matches(EMPHASIS).trim();
        if name == GIVEN && quoted.is_empty() {
            let problem = origin.error_at(span.clone(), "this input has no value");
            self.problems
                .add(problem.hint("no cell computes it, so write it in the brackets"));
        }
        let named = self.resolve((origin, span.clone()), name)?;
        if let Err(computed) = quote(named.plain(), quoted) {
            let number = label::number_in(&text.markdown, &span);
            let at = if quoted.is_empty() {
                span
            } else {
                number.clone()
            };
            let mut problem = misquoted((origin, at), name, named.plain(), quoted, &computed);
            if let Some(new) = restate(quoted, named.plain(), Script::Words) {
                let new = label::respelt(&text.markdown[number.clone()], &new);
                problem = origin.mend(problem, Mend::Stale, number, new);
            }
            let place = named.row.place;
            let problem = problem.note(format!("its cell is at {place}"));
            self.problems
                .add(problem.against([place.cell.anchor.clone()]));
        }
        reading.refuted.push(named.is_refuted());
        Some(Link {
            row: named.row,
            comparison: None,
            is_refuted: false,
        })
    }

    /// Reads each number of the words with all that touches it. One that runs out of a tie is not
    /// the number that was checked, and one that is in no mark may need a tie.
    pub(super) fn numbers(&mut self, text: &Text, origin: Origin<'a>, reading: &mut Reading<'a>) {
        for words::Found { span, is_result } in words::numbers(&text.words) {
            let first = text.marks.partition_point(|it| it.words.end <= span.start);
            let marks = text.marks[first..]
                .iter()
                .take_while(|it| it.words.start < span.end);
            let marks: Vec<_> = marks.collect();
            let is_outside = |at: usize| {
                marks
                    .iter()
                    .all(|it| !it.words.contains(&(span.start + at)))
            };
            let chars = text.words[span.clone()].char_indices();
            let outside: String = chars.filter(|it| is_outside(it.0)).map(|it| it.1).collect();
            let last = text.offsets[span.end - 1];
            let written = text.offsets[span.start]..text.markdown.ceil_char_boundary(last + 1);
            let is_within =
                |mark: &&Mark| mark.words.start <= span.start && span.end <= mark.words.end;
            // Two ties can make a fraction.
            if marks.iter().any(is_within) || marks.len() == 2 && outside.trim() == "/" {
                continue;
            }
            if marks.iter().any(|mark| is_tied_at(mark, &span)) {
                let piece = if outside.is_empty() {
                    "what stands beside it".into()
                } else {
                    format!("`{}`", outside.trim())
                };
                let problem =
                    origin.error_at(written, format!("{piece} reads as part of the tied number"));
                self.problems
                    .add(problem.hint("put it within the tie").lint());
            } else if is_result && words::numbers(&outside).any(|it| it.is_result) {
                reading.loose.push(Loose {
                    span: written,
                    number: outside.trim().to_owned(),
                    is_latex: false,
                    edit: None,
                });
            }
        }
    }
}

/// The problem of a tie in words. `computed` is what `quote` said of it: the value, and then in
/// brackets any reason why the two could not be compared.
fn misquoted(
    (origin, span): (Origin<'_>, Range<usize>),
    name: &str,
    value: &Value,
    quoted: &str,
    computed: &str,
) -> Problem {
    let error = |cause: &str| origin.error_at(span, cause);
    let is_list = matches!(kind(value), Kind::List(_) | Kind::ByInput { .. });
    let brackets = computed.strip_prefix(&format!("{value} ("));
    match brackets.and_then(|rest| rest.strip_suffix(')')) {
        _ if quoted.is_empty() => error(&format!("this tie is empty, and `{name}` is {value}")),
        Some(reason) if !is_list => error(reason).note(format!("`{name}` is {value}")),
        _ => error(&format!(
            "the text has {quoted}, but `{name}` is {computed}"
        )),
    }
}

/// Whether a tie to a cell stands at an edge of this mark that a number crosses.
fn is_tied_at(mark: &Mark, number: &Range<usize>) -> bool {
    match &mark.content {
        Content::Tie { name, .. } => name != GIVEN,
        Content::Maths(written) => written.formula.iter().any(|formula| {
            let [first, last] = formula.ties_at_edges();
            let first = first.filter(|_| number.start < mark.words.start);
            let last = last.filter(|_| number.end > mark.words.end);
            first.into_iter().chain(last).any(|name| name != GIVEN)
        }),
        Content::Directive { .. } => false,
    }
}
