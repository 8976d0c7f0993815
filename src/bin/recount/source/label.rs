//! The label of a tie in words: as it is written, and as it is shown and checked.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use recount::exact::RAISED;
use regex::{Captures, Regex};

use crate::raised::{lowered, raised};

/// What may stand round a label's number, to stress it.
pub(crate) const EMPHASIS: [char; 3] = ['*', '_', '`'];

/// What a label may hold that is not shown as it is written.
static CODED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"&#?[[:word:]]{1,30};|\\[[:punct:]]").expect("a valid pattern"));

static SUPERSCRIPT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"<sup>([-−0-9]+)</sup>").expect("a valid pattern"));

static RAISED_RUN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!("[⁻{}]+", String::from_iter(RAISED))).expect("a valid pattern")
});

/// The length of the `<sup>` element that starts some text, if it holds a whole number.
pub(super) fn superscript(text: &str) -> Option<usize> {
    let start = &text[..text.floor_char_boundary(40)];
    SUPERSCRIPT
        .find(start)
        .filter(|it| it.start() == 0)
        .map(|it| it.end())
}

/// A label as it is shown, which is also how it is checked.
pub(super) fn shown(label: &str) -> String {
    let label = CODED.replace_all(label, |found: &Captures<'_>| decode(&found[0]).to_string());
    let raise = |found: &Captures<'_>| found[1].chars().map(raised).collect::<String>();
    SUPERSCRIPT.replace_all(&label, raise).into_owned()
}

/// The character for an entity or an escape.
pub(super) fn decode(coded: &str) -> char {
    let mut events = pulldown_cmark::Parser::new(coded);
    match events.nth(1) {
        Some(pulldown_cmark::Event::Text(text)) => text.chars().next().unwrap_or(' '),
        _ => ' ',
    }
}

/// Where the number stands in a tie such as `[**0.5**](=half)`, which has this span of the Markdown.
pub(crate) fn number_in(markdown: &str, tie: &Range<usize>) -> Range<usize> {
    let (label, _) = markdown[tie.start + 1..tie.end]
        .rsplit_once("](")
        .unwrap_or_default();
    let is_padding = |c: char| EMPHASIS.contains(&c) || c.is_whitespace();
    let before = label.len() - label.trim_start_matches(is_padding).len();
    let start = tie.start + 1 + before;
    start..start + label.trim_matches(is_padding).len()
}

/// How to write a label that shows `new`, with the entities, escapes and line breaks of `old`.
pub(crate) fn respelt(old: &str, new: &str) -> String {
    let mut new = new.to_owned();
    if SUPERSCRIPT.is_match(old) {
        let minus = if old.contains("<sup>−") { "−" } else { "-" };
        let tag = |run: &Captures<'_>| {
            let digits: String = run[0].chars().map(lowered).collect();
            format!("<sup>{}</sup>", digits.replace('-', minus))
        };
        new = RAISED_RUN.replace_all(&new, tag).into_owned();
    }
    let codes = CODED.find_iter(old).map(|code| code.as_str());
    let codes: HashMap<_, _> = codes.map(|code| (decode(code), code)).collect();
    let mut gaps = gaps(old);
    let mut written = String::new();
    for c in new.chars() {
        match codes.get(&c) {
            Some(code) => written += code,
            None if c == ' ' => written += gaps.next().unwrap_or(" "),
            None => written.push(c),
        }
    }
    written
}

/// What is written for each space of a label: that, or a line's end and the margin after it.
fn gaps(label: &str) -> impl Iterator<Item = &str> {
    static GAP: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\n[ >]*| ").expect("a valid pattern"));
    GAP.find_iter(label).map(|gap| gap.as_str())
}
