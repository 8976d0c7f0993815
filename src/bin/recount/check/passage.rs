//! Checks a piece of text, and works out what each of its marks stands for.

use std::fmt::Display;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::formulas::{Link, Typeset, Unchecked};
use super::names::Names;
use super::remedy::Edit;
use super::tally::{self, Tally};
use super::unfinished::Unfinished;
use crate::problems::{Mend, Problem, Problems};
use crate::source::{Book, Chapter, Content, Place, Setting, Text, is_escaped};

/// Signs that some markup was not read as its writer meant it.
static UNREAD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\]\s*\(\s*=|\\(?:tie|unchecked)(?-u:\b)|\\(?:eq)?ref\{|\\begin\{|\]\[[^\]\[\n]*[^\]\[\n0-9][^\]\[\n]*\]|\$")
        .expect("a valid pattern")
});

/// Text that has been checked.
pub(crate) struct Passage<'a> {
    pub markdown: String,
    pub pieces: Vec<Piece<'a>>,
}

pub(crate) struct Piece<'a> {
    pub span: Range<usize>,
    pub setting: Setting,
    pub meaning: Meaning<'a>,
}

pub(crate) enum Meaning<'a> {
    /// An input leads to no row.
    Tie {
        label: String,
        link: Option<Link<'a>>,
    },
    Maths(Typeset<'a>),
    Count(usize),
    Tally(tally::Counter),
    Ledger,
    Errata,
}

/// Where some text stands.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Prose(&'a Chapter),
    /// In a cell's opening comment.
    Cell(Comment<'a>),
    /// On the Printed line of that comment.
    Printed(Comment<'a>),
    Caption(Place<'a>),
}

/// A claim's statement, or one of its fields.
#[derive(Clone, Copy)]
pub(super) struct Comment<'a> {
    pub place: Place<'a>,
    pub text: &'a Text,
}

pub(super) struct Checker<'a, 'b> {
    pub book: &'a Book,
    pub names: &'b Names<'a>,
    pub unfinished: &'b Unfinished<'a>,
    /// Whether every cell that may write a letter for this text has run to its end.
    pub complete: bool,
    pub tally: Tally,
    pub unchecked: Vec<Unchecked>,
    pub problems: Problems,
}

/// A passage, and what was found in it.
pub(super) struct Reading<'a> {
    pub passage: Passage<'a>,
    /// For each tie, whether it quotes what a `differs` check refutes.
    pub refuted: Vec<bool>,
    pub loose: Vec<Loose>,
}

/// A number that looks like a result, and is not tied.
pub(super) struct Loose {
    /// In the Markdown.
    pub span: Range<usize>,
    pub number: String,
    pub is_latex: bool,
    /// What the migration of an older book makes of it.
    pub edit: Option<Edit>,
}

impl<'a> Origin<'a> {
    pub(super) fn chapter(self) -> &'a Chapter {
        match self {
            Self::Prose(chapter) => chapter,
            Self::Cell(Comment { place, .. })
            | Self::Printed(Comment { place, .. })
            | Self::Caption(place) => place.chapter,
        }
    }

    /// The cell that holds the text.
    fn place(self) -> Option<Place<'a>> {
        match self {
            Self::Prose(_) => None,
            Self::Cell(comment) | Self::Printed(comment) => Some(comment.place),
            Self::Caption(place) => Some(place),
        }
    }

    /// The text, if it was written in a file. A caption is computed.
    fn written(self) -> Option<&'a Text> {
        match self {
            Self::Prose(chapter) => Some(&chapter.text),
            Self::Cell(comment) | Self::Printed(comment) => Some(comment.text),
            Self::Caption(_) => None,
        }
    }

    pub(super) fn line(self, offset: usize) -> usize {
        match self.place() {
            Some(place) => place.cell.line,
            None => self.chapter().line_at(offset),
        }
    }

    /// An error at an offset of some prose, or at the fence of a cell.
    pub(super) fn error(self, offset: usize, cause: impl Display) -> Problem {
        match self.place() {
            Some(place) => place.error(place.cell.line, cause),
            None => self.error_at(offset..offset, cause),
        }
    }

    /// An error at some bytes of the Markdown that is being read.
    pub(super) fn error_at(self, bytes: Range<usize>, cause: impl Display) -> Problem {
        let Some(place) = self.place() else {
            return self.chapter().error_at(bytes, cause);
        };
        match self.written().and_then(|text| text.map.locate(&bytes)) {
            Some(span) => Problem::at(span, cause)
                .strict(place.chapter.strict)
                .in_cell(&place.cell.anchor, None),
            None => place.error(place.cell.line, cause),
        }
    }

    /// Has `recount update` put `new` in the place of some bytes of the Markdown, if they stand in
    /// a file as they are read.
    pub(super) fn mend(
        self,
        problem: Problem,
        mend: Mend,
        bytes: Range<usize>,
        new: impl AsRef<str>,
    ) -> Problem {
        let replace = |text: &Text| text.map.replace(&text.markdown, &bytes, new.as_ref());
        match self.written().and_then(replace) {
            Some((span, new)) => problem.replace(mend, span, new),
            None => problem,
        }
    }
}

impl<'a> Checker<'a, '_> {
    pub(super) fn read(&mut self, text: &Text, origin: Origin<'a>) -> Reading<'a> {
        let mut reading = Reading {
            passage: Passage {
                markdown: text.markdown.clone(),
                pieces: Vec::new(),
            },
            refuted: Vec::new(),
            loose: Vec::new(),
        };
        self.numbers(text, origin, &mut reading);
        let has_maths = text.formulas().next().is_some();
        let formulas = has_maths.then(|| self.formulas(text, origin, &mut reading));
        let mut formulas = formulas.into_iter().flatten();
        for mark in &text.marks {
            let at = (origin, mark.span.clone());
            let meaning = match &mark.content {
                Content::Tie { label, name } => {
                    let link = self.tie(text, at, name, label, &mut reading);
                    let label = label.clone();
                    Some(Meaning::Tie { label, link })
                }
                Content::Maths(_) => formulas.next().flatten(),
                Content::Directive { name, argument } => self.directive(at, name, argument),
            };
            reading.passage.pieces.extend(meaning.map(|meaning| Piece {
                span: mark.span.clone(),
                setting: mark.setting,
                meaning,
            }));
        }
        // In a guide with no maths, `$HOME` and a prompt are no slips.
        let maths = self.book.settings.maths;
        let dollars = maths && (origin.chapter().strict || has_maths);
        self.problems.extend(unread(text, origin, (maths, dollars)));
        if text.has_links && !matches!(origin, Origin::Prose(_)) {
            let cause = "an opening comment or a caption holds no links but ties";
            self.problems.add(origin.error(0, cause));
        }
        reading
    }

    fn directive(
        &mut self,
        (origin, span): (Origin<'a>, Range<usize>),
        name: &str,
        words: &str,
    ) -> Option<Meaning<'a>> {
        let meaning = match name {
            "count" => tally::count(self.book, words).map(Meaning::Count),
            "tally" => words.parse().map(Meaning::Tally),
            "ledger" => Ok(Meaning::Ledger),
            "errata" => Ok(Meaning::Errata),
            // These are mdBook's, and an include that is still here has been reported.
            "title" | "include" | "rustdoc_include" | "playground" | "playpen" => return None,
            _ if self.book.settings.has_other_preprocessors() => return None,
            _ => {
                let cause = format!("unknown directive `#{name}`");
                self.problems.add(origin.error_at(span, cause).lint());
                return None;
            }
        };
        let refuse = |cause| {
            let hint = (name == "tally").then_some(tally::COUNTERS);
            self.problems.add(origin.error_at(span, cause).hints(hint));
        };
        meaning.map_err(refuse).ok()
    }
}

/// Each tie, link and formula that Markdown has left as words.
fn unread(
    text: &Text,
    origin: Origin<'_>,
    (maths, dollars): (bool, bool),
) -> impl Iterator<Item = Problem> {
    UNREAD.find_iter(&text.words).filter_map(move |found| {
        let offset = text.offsets[found.start()];
        let written = &text.markdown[offset..];
        let is_mark = text
            .marks
            .binary_search_by_key(&offset, |it| it.span.start)
            .is_ok();
        if is_mark || is_escaped(&text.markdown, offset) || written.starts_with('&') {
            return None;
        }
        let span = offset..text.offsets[found.end() - 1] + 1;
        let digit = |c: char| c.is_ascii_digit();
        let is_price =
            || written[1..].starts_with(digit) || text.markdown[..offset].ends_with(digit);
        let (cause, hint) = match found.as_str() {
            r"\begin{" if !maths => return None,
            r"\begin{" => (
                "this environment is shown as text",
                "put it between `$$` and `$$`",
            ),
            r"\ref{" | r"\eqref{" if !maths => return None,
            r"\ref{" | r"\eqref{" => (
                "this reference is shown as text",
                r"put it in maths, as `$\eqref{label}$`",
            ),
            r"\unchecked" => (r"`\unchecked` is shown as text", "it belongs in maths"),
            "$" if !dollars || is_price() => return None,
            "$" => (
                "this `$` opens no formula",
                r"close it, with no space just inside `$…$`. For a dollar sign, write `\$`",
            ),
            link if link.starts_with("][") => {
                let cause = format!("broken link: this chapter does not define `{}`", &link[1..]);
                return Some(origin.error_at(span, cause).lint());
            }
            _ => (
                "this tie is not read",
                r"write [value](=name), or \tie{name}{value} in maths",
            ),
        };
        Some(origin.error_at(span, cause).hint(hint).lint())
    })
}
