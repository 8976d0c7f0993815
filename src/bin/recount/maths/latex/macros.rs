//! The first thing done to a formula: its macros are expanded, and what `math-core` would set
//! wrongly is respelt. The checker and the page both take the result, so they cannot disagree.

use std::ops::Range;

use super::LatexSpan;
use super::definitions::{LONGEST, Macros, gap, is_definer};
use super::error::{ErrorKind, SyntaxError};
use super::tex::{argument, closes, environment, first, is_text, opens};
use super::traced::Traced;

const MOST_EXPANSIONS: usize = 2000;

pub(super) const TIE_USAGE: &str = r"a tie as \tie{name}{value}";

/// The formula without its macros and comments. Its definitions are added to `macros`.
pub(super) fn expand(source: &str, macros: &mut Macros) -> Result<Traced, SyntaxError> {
    let too_long = ErrorKind::TooLong {
        bytes: LONGEST,
        macros: MOST_EXPANSIONS,
    };
    if source.len() > LONGEST {
        return Err(too_long.at(0..source.len()));
    }
    let mut expander = Expander {
        macros,
        done: Traced::default(),
        groups: vec![Nesting::default()],
        has_rows: false,
        expansions: 0,
    };
    let mut pending = Traced::new(source);
    let mut at = 0;
    while at < pending.text.len() {
        let length = expander.done.text.len() + pending.text.len() - at;
        if length > LONGEST || expander.expansions > MOST_EXPANSIONS {
            return Err(too_long.at(0..source.len()));
        }
        let mut input = Input {
            all: &pending,
            start: at,
            rest: &pending.text[at..],
        };
        let instead = expander.step(&mut input);
        let instead = instead.map_err(|kind| kind.at(input.source()))?;
        at = input.position();
        if let Some(mut instead) = instead {
            instead.copy(&pending, at..pending.text.len());
            pending = instead;
            at = 0;
        }
    }
    expander.close_group();
    let mut done = expander.done;
    if expander.has_rows {
        done.insert(0, r"\begin{gathered}", &(0..0));
        done.push(r"\end{gathered}", &(source.len()..source.len()));
    }
    Ok(done)
}

struct Expander<'a> {
    macros: &'a mut Macros,
    done: Traced,
    /// Those that are open, from the whole formula inwards.
    groups: Vec<Nesting>,
    /// Whether a line breaks outside every environment.
    has_rows: bool,
    expansions: usize,
}

#[derive(Default)]
struct Nesting {
    /// Such as `{` or `\begin{aligned}`. It is empty for the whole formula.
    opener: String,
    /// Where its contents start in the expanded text.
    start: usize,
    /// The `\over` or `\choose` that parts it, if one does.
    infix: Option<LatexSpan>,
}

/// The text that is still to be expanded, during one step.
struct Input<'a> {
    all: &'a Traced,
    start: usize,
    rest: &'a str,
}

impl<'a> Input<'a> {
    fn position(&self) -> usize {
        self.all.text.len() - self.rest.len()
    }

    /// The source of what this step has taken.
    fn source(&self) -> LatexSpan {
        self.all.source(self.start..self.position())
    }

    fn lexeme(&mut self) -> &'a str {
        let lexeme;
        (lexeme, self.rest) = first(self.rest);
        lexeme
    }

    /// Takes an argument, and says where its contents stand.
    fn argument(&mut self) -> Option<Range<usize>> {
        let is_braced = first(self.rest.trim_start()).0 == "{";
        let length = argument(&mut self.rest)?.len();
        let end = self.position() - usize::from(is_braced);
        Some(end - length..end)
    }

    /// The last byte that was taken, which is the brace that ends an argument.
    fn last_source(&self) -> LatexSpan {
        self.all.source(self.position() - 1..self.position())
    }
}

/// What is to be read next, in the place of what a step has taken.
type Instead = Result<Option<Traced>, ErrorKind>;

impl Expander<'_> {
    fn step(&mut self, input: &mut Input<'_>) -> Instead {
        let lexeme = input.lexeme();
        match lexeme {
            "%" if self.done.text.ends_with(|c: char| c.is_ascii_digit()) => {
                return Err(ErrorKind::BarePercent);
            }
            "%" => input.rest = input.rest.trim_start_matches(|c| c != '\n'),
            _ if is_definer(lexeme) => self.macros.define(lexeme, &mut input.rest)?,
            _ if let Some(definition) = self.macros.get(lexeme) => {
                self.expansions += 1;
                let body = definition.substitute(&mut input.rest);
                let body = body.ok_or_else(|| ErrorKind::NoArgument(lexeme.into()))?;
                let spaced = format!("{}{body}{}", gap(&self.done.text), gap(&body));
                let mut instead = Traced::default();
                instead.push(&spaced, &input.source());
                return Ok(Some(instead));
            }
            r"\tie" | r"\unchecked" => return self.mark(lexeme, input),
            // `math-core` lets text that is a script reach over what stands before it.
            "^" | "_" if is_text(first(input.rest.trim_start()).0) => {
                self.done.push(lexeme, &input.source());
                let start = input.position();
                let command = argument(&mut input.rest).unwrap_or_default();
                let words = input.argument();
                words.ok_or_else(|| ErrorKind::NoArgument(command.into()))?;
                return Ok(Some(braced(input, start..input.position())));
            }
            _ if is_text(lexeme) => return self.text(lexeme, input),
            r"\tag" if !self.is_numbered() => {
                let tag = argument(&mut input.rest);
                let tag = tag.ok_or_else(|| ErrorKind::NoArgument(lexeme.into()))?;
                let beside = format!(r"\eqno{{\text{{({tag})}}}}");
                self.done.push(&beside, &input.source());
            }
            // As in KaTeX, a label where there is no number is passed over.
            r"\label" if !self.is_numbered() => _ = input.argument(),
            // `math-core` draws no double rule.
            r"\hline" if self.done.text.trim_end().ends_with(lexeme) => {}
            r"\over" => self.infix(r"\frac{", input)?,
            r"\choose" => self.infix(r"\binom{", input)?,
            r"\\" => self.row(input)?,
            _ => self.copy(lexeme, input),
        }
        Ok(None)
    }

    fn copy(&mut self, lexeme: &str, input: &mut Input<'_>) {
        if closes(lexeme) && self.groups.len() > 1 {
            self.close_group();
        }
        if lexeme == r"\left" {
            input.rest = input.rest.trim_start();
            input.lexeme();
        }
        self.done.copy(input.all, input.start..input.position());
        if opens(lexeme) {
            self.open_group(lexeme);
        }
    }

    fn open_group(&mut self, opener: &str) {
        self.groups.push(Nesting {
            opener: opener.into(),
            start: self.done.text.len(),
            infix: None,
        });
    }

    fn close_group(&mut self) {
        if let Some(source) = self.groups.pop().and_then(|group| group.infix) {
            self.done.push("}", &source);
        }
    }

    /// Whether `math-core` sets a `\tag` or a `\label` here.
    fn is_numbered(&self) -> bool {
        let mut names = self.groups.iter().map(|group| environment(&group.opener));
        names.any(|name| matches!(name, Some("equation" | "align" | "gather" | "multline")))
    }

    /// Gives `\tie` and `\unchecked` their braces, even if their argument was one token.
    fn mark(&mut self, command: &str, input: &mut Input<'_>) -> Instead {
        let mut head = command.to_owned();
        if command == r"\tie" {
            let name = argument(&mut input.rest).ok_or(ErrorKind::usage(TIE_USAGE))?;
            head += &format!("{{{name}}}");
        }
        self.done.push(&head, &input.source());
        let start = input.position();
        let contents = input.argument().ok_or_else(|| match command {
            r"\tie" => ErrorKind::usage(TIE_USAGE),
            _ => ErrorKind::NoArgument(command.into()),
        })?;
        let brace = input.all.source(start..contents.start.max(start + 1));
        self.done.push("{", &brace);
        self.open_group(r"\tie");

        let mut instead = Traced::default();
        instead.copy(input.all, contents);
        instead.push("}", &input.last_source());
        Ok(Some(instead))
    }

    /// Takes the first `$…$` or tie out of a text, so that it is read as maths.
    fn text(&mut self, command: &str, input: &mut Input<'_>) -> Instead {
        let words = input.argument();
        let words = words.ok_or_else(|| ErrorKind::NoArgument(command.into()))?;
        let mut inner = Input {
            all: input.all,
            start: words.start,
            rest: &input.all.text[words.start..],
        };
        let mut maths = None;
        let mut end = words.start;
        while maths.is_none() && inner.position() < words.end {
            maths = take_maths(&mut inner, words.end)?;
            if maths.is_none() {
                end = inner.position();
            }
        }
        if end > words.start {
            let before = &input.all.text[words.start..end];
            let text = format!("{command}{{{before}}}");
            self.done.push(&text, &input.source());
        }
        Ok(maths.map(|maths| {
            let mut instead = Traced::default();
            instead.push(gap(&self.done.text), &input.source());
            instead.copy(input.all, maths);
            let after = &input.all.text[inner.position()..words.end];
            instead.push(&format!("{command}{{{after}}}"), &input.source());
            instead
        }))
    }

    /// Turns `{a \over b}` into `{\frac{a}{b}}`.
    fn infix(&mut self, opening: &str, input: &Input<'_>) -> Result<(), ErrorKind> {
        let is_plain =
            |group: &&mut Nesting| group.infix.is_none() && environment(&group.opener).is_none();
        let group = self.groups.last_mut().filter(is_plain);
        let group = group.ok_or(ErrorKind::usage(r"`\over` in braces, as {a \over b}"))?;
        let source = input.source();
        self.done.insert(group.start, opening, &source);
        self.done.push("}{", &source);
        group.infix = Some(source);
        Ok(())
    }

    fn row(&mut self, input: &mut Input<'_>) -> Result<(), ErrorKind> {
        let mut openers = self.groups.iter().rev().map(|group| &*group.opener);
        match openers.find(|opener| *opener != r"\tie") {
            Some("") => self.has_rows = true,
            Some(opener) if environment(opener).is_some() => {}
            _ => return Err(ErrorKind::BreakInGroup),
        }
        // The height in `\\[2pt]` would be drawn.
        if let Some((height, after)) = input.rest.split_once(']')
            && height.starts_with('[')
            && height.ends_with(['t', 'm', 'x'])
            && height.len() < 10
        {
            input.rest = after;
        }
        self.done.push(r"\\", &input.source());
        Ok(())
    }
}

/// Takes one lexeme of a text that ends at `end`. If it opens maths, takes all of that.
fn take_maths(input: &mut Input<'_>, end: usize) -> Result<Option<Range<usize>>, ErrorKind> {
    let start = input.position();
    match input.lexeme() {
        "$" => {
            let within = &input.rest[..end - input.position()];
            let length = within.find('$').ok_or(ErrorKind::OpenDollar)?;
            input.rest = &input.rest[length + 1..];
            Ok(Some(start + 1..start + 1 + length))
        }
        r"\tie" => {
            let value = input.argument().and(input.argument());
            let value = value.filter(|_| input.position() <= end);
            value.ok_or(ErrorKind::usage(TIE_USAGE))?;
            Ok(Some(start..input.position()))
        }
        _ if input.position() > end => Err(ErrorKind::NoArgument(r"\text".into())),
        _ => Ok(None),
    }
}

fn braced(input: &Input<'_>, range: Range<usize>) -> Traced {
    let source = input.all.source(range.clone());
    let mut group = Traced::default();
    group.push("{", &source);
    group.copy(input.all, range);
    group.push("}", &source);
    group
}
