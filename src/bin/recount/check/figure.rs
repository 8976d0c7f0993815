//! Whether a table, a figure or an explorer can be shown, and whether its words are computed.

use recount::notebook::record::{Caption, Graphic, Output};

use crate::chart;
use crate::maths::words;
use crate::run::CHECKS;
use crate::source::Code;

pub(super) fn caption(output: &Output) -> Option<&Caption> {
    match output {
        Output::Table { caption, .. }
        | Output::Figure { caption, .. }
        | Output::Explorer { caption, .. } => Some(caption),
        _ => None,
    }
}

/// Each picture, with the words that stand in for it.
pub(super) fn pictures(output: &Output) -> Vec<(&Graphic, &str)> {
    match output {
        Output::Figure {
            graphic,
            alternative,
            ..
        } => vec![(graphic, alternative)],
        Output::Explorer { frames, .. } => frames
            .iter()
            .map(|it| (&it.graphic, &*it.description))
            .collect(),
        _ => Vec::new(),
    }
}

pub(super) fn fault(output: &Output) -> Option<String> {
    if caption(output)?.text.trim().is_empty() {
        return Some("a figure needs a caption".into());
    }
    if let Output::Table { head, rows, .. } = output
        && let Some(row) = rows.iter().find(|row| row.len() != head.len())
    {
        let (head, row) = (head.len(), row.len());
        return Some(format!("a table has {head} headings but a row of {row}"));
    }
    if let Output::Explorer { controls, .. } = output
        && let Some(control) = controls.iter().find(|it| it.start >= it.options.len())
    {
        let (label, start) = (&control.label, control.start);
        return Some(format!(
            "the control `{label}` has no option at index {start}"
        ));
    }
    pictures(output)
        .into_iter()
        .find_map(|(graphic, words)| match graphic {
            _ if words.trim().is_empty() => Some("a picture needs a text alternative".into()),
            Graphic::Plot(plot) => chart::fault(plot),
            Graphic::Svg(svg) if svg.trim_start().starts_with("<svg") => None,
            Graphic::Svg(_) => Some("a drawing must start with `<svg`".into()),
        })
}

/// The strings in a cell's code, but for the labels of its results.
pub(super) struct Typed(Vec<String>);

impl Typed {
    pub(super) fn new(code: &Code) -> Self {
        let is_label = |at: usize| {
            let before = code.tokens[..at].iter().rev().map(|token| &*token.text);
            let mut words = before.filter(|text| !["(", "!", "&", "format"].contains(text));
            words
                .next()
                .is_some_and(|word| word == "show" || CHECKS.contains(&word))
        };
        let tokens = code.tokens.iter().enumerate();
        let strings =
            tokens.filter(|(at, token)| token.text.ends_with(['"', '#']) && !is_label(*at));
        Self(strings.map(|(_, token)| squeezed(&token.text)).collect())
    }

    /// Whether a number of this text was typed as a part of it. A number that is a string by
    /// itself is the expected side of a check.
    pub(super) fn holds(&self, text: &str, number: &str) -> bool {
        let (text, number) = (squeezed(text), squeezed(number));
        text.match_indices(&number).any(|(at, _)| {
            let (before, after) = (&text[..at], &text[at + number.len()..]);
            let from = before
                .char_indices()
                .rev()
                .take(2)
                .last()
                .map(|(from, _)| from);
            let tail: String = after.chars().take(2).collect();
            let leading = from.map(|from| format!("{}{number}", &before[from..]));
            let trailing = (!tail.is_empty()).then(|| format!("{number}{tail}"));
            let is_typed = |piece: &String| self.0.iter().any(|string| string.contains(piece));
            leading.iter().chain(&trailing).any(is_typed)
        })
    }

    /// The numbers of some plain text that look like results, and were typed.
    pub(super) fn numbers<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let numbers = words::numbers(text)
            .filter(|it| it.is_result)
            .map(|it| &text[it.span]);
        numbers.filter(move |number| self.holds(text, number))
    }
}

/// Without what an escape, a broken line or a doubled brace may have changed.
fn squeezed(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || "\\{}".contains(c), "")
}
